"""A Document's scenarios, with Backgrounds and StepSets inlined and Examples rows loaded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from saffron.language.examples import RowSource, outline_rows
from saffron.language.keywords import keywords
from saffron.language.model import Feature, Problem, Scenario, Step
from saffron.language.slugs import distinct, slug
from saffron.language.step_sets import Call, StepSets, bind
from saffron.language.syntax import STEP_SET, Block, Document, WrittenStep
from saffron.language.wording import split_session
from saffron_schema.recording import Kind

_MOST_STEPS = 10_000
_Callers = tuple[tuple[WrittenStep, Block], ...]
"""The calls that led to a step, outermost first, each with the set that it called."""


def expand(document: Document, feature_slug: str, sets: StepSets, source: RowSource) -> Feature:
    placed = list(_placed(document.feature, (), _Steps(sets))) if document.feature else []
    slugs = [slug(block.name) for block, _, _ in placed]
    problems = [*document.errors, *document.warnings]
    first_with: dict[str, Block] = {}
    scenarios = []
    for (block, tags, background), own, unique in zip(placed, slugs, distinct(slugs), strict=True):
        steps = background.followed_by(block)
        rows, of_rows = outline_rows(block, steps.steps, source)
        of_rows += [problem for examples in block.children for problem in examples.problems]
        errors = dict.fromkeys([*steps.problems, *(problem for problem in of_rows if problem.severity == "error")])
        problems += [*errors, *of_rows, *_warnings(document, block, first_with.setdefault(own, block))]
        scenarios.append(
            Scenario(
                feature=document.path,
                name=block.name,
                key=f"{feature_slug}/{unique}",
                line=block.location.line,
                end_line=block.end_line,
                tags=tags,
                steps=tuple(steps.steps) if block.steps else (),
                outline=bool(block.children),
                rows=rows,
                problems=tuple(errors),
            )
        )
    problems += [problem for block in document.blocks("set") for problem in sets.problems(block)]
    for block in document.blocks("background"):
        problems += _Steps(sets).followed_by(block).problems  # also when no scenario follows it yet
    return Feature(
        path=document.path,
        name=document.feature.name if document.feature else "",
        scenarios=tuple(scenarios),
        problems=tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.location.line)),
        error=document.errors[0] if document.errors else None,
    )


def _placed(
    parent: Block, inherited: tuple[str, ...], background: "_Steps"
) -> Iterator[tuple[Block, tuple[str, ...], "_Steps"]]:
    """Each scenario with all of its tags, and the Background steps that come before it."""
    tags = inherited + parent.tags
    for block in parent.children:
        if block.kind == "background":
            background = background.followed_by(block)
        elif block.kind == "rule":
            yield from _placed(block, tags, background)
        elif block.kind == "scenario":
            yield block, tags + block.tags, background


def _warnings(document: Document, block: Block, first: Block) -> Iterator[Problem]:
    if first is not block:
        message = (
            f'This name is too like "{first.name}" on line {first.location.line}: their recordings are told apart'
            if first.name != block.name
            else f"The scenario on line {first.location.line} has the same name: their recordings are told apart"
        )
        location = block.name_location if block.name else block.location
        yield Problem("duplicate-name", "warning", f"{message} only by order. Rename one.", location, first.location)
    if block.keyword in keywords(document.language).outlines and not block.children:
        yield Problem("syntax", "warning", "This Outline has no Examples, so it runs once, as written.", block.location)


@dataclass
class _Steps:
    """Steps so far, with the kind and the session that the next one inherits."""

    sets: StepSets
    steps: list[Step] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    kind: Kind = "action"
    session: str | None = None
    under_when: bool = False

    def followed_by(self, block: Block) -> "_Steps":
        longer = _Steps(
            self.sets, [*self.steps], [*self.problems, *block.problems], self.kind, self.session, self.under_when
        )
        for written in block.steps:
            longer._take(written, block.kind == "background", ())
        return longer

    def _take(self, written: WrittenStep, background: bool, callers: _Callers) -> None:
        if call := self.sets.called_by(written):
            self._inline(written, call, background, callers)
        elif written.keyword != STEP_SET:
            self._add(written, background, callers)
        elif not callers:  # inside a set, it is among that set's problems
            self.problems.append(self.sets.unknown(written))

    def _follow(self, written: WrittenStep) -> None:
        self.session = split_session(written.text)[0] or self.session
        if written.kind:
            self.kind, self.under_when = written.kind, written.is_when

    def _add(self, written: WrittenStep, background: bool, callers: _Callers) -> None:
        self._follow(written)
        self.steps.append(
            Step(
                written.keyword,
                written.text,
                split_session(written.text)[1],
                self.kind,
                written.location,
                written.table,
                written.doc_string,
                self.session,
                from_step_set=callers[-1][1].name if callers else None,
                call=callers[0][0].location if callers else None,
                background=background,
                inner_calls=tuple(caller.location for caller, _ in callers[1:]),
                under_when=self.under_when,
            )
        )

    def _inline(self, caller: WrittenStep, call: Call, background: bool, callers: _Callers) -> None:
        name, own = call.definition.name, callers[0][0] if callers else caller
        if not any(problem.location == own.location for problem in self.problems):
            self.problems += _of_call(caller, own, name, self.sets.problems(call.definition))
        if any(called is call.definition for _, called in callers) or len(self.steps) > _MOST_STEPS:
            if not self.problems:  # a cycle is among its sets' problems, unless only a parameter's value makes it
                message = (
                    f'The calls of the {STEP_SET} "{name}" go round in a circle, or make over {_MOST_STEPS} steps.'
                )
                self.problems.append(Problem("syntax", "error", message, own.location, caller.location))
            return
        self._follow(caller)
        kind, under_when = self.kind, self.under_when
        for written in call.definition.steps:
            self._take(_bound(written, call), background, (*callers, (caller, call.definition)))
        if caller.keyword != STEP_SET:  # the next `And` continues the keyword that its reader sees
            self.kind, self.under_when = kind, under_when


def _bound(written: WrittenStep, call: Call) -> WrittenStep:
    given = call.arguments
    return replace(
        written,
        text=bind(written.text, given, requote=True),
        rows=[replace(row, cells=tuple(bind(cell, given) for cell in row.cells)) for row in written.rows],
        doc_string=None if written.doc_string is None else bind(written.doc_string, given),
    )


def _of_call(caller: WrittenStep, own: WrittenStep, name: str, in_set: Sequence[Problem]) -> Iterator[Problem]:
    """On `own`, the scenario's line that leads to `caller`."""
    if caller.rows or caller.doc_string is not None:
        message = f'This calls the {STEP_SET} "{name}", and a call takes no table or doc string.'
        yield Problem("syntax", "error", message, own.location)
    if in_set:
        problem = in_set[0]
        message = f'The {STEP_SET} "{name}" cannot be used. {problem}'
        yield Problem(problem.code, "error", message, own.location, problem.location)
