"""A feature file as plain Gherkin, which is all that Cucumber's tools read.

A call of a StepSet gives way to the set's steps, and Examples from a data file get their table.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from uuid import uuid4

import cucumber_messages as cm
from gherkin.ast_builder import AstBuilder
from gherkin.parser import Parser
from gherkin.stream.id_generator import IdGenerator

from saffron.language.keywords import keywords
from saffron.language.model import Row, Scenario, Step
from saffron.language.syntax import STEP_SET, Document
from saffron.project.project import Project
from saffron.values.passwords import shown_cell, shown_row


def new_id() -> str:
    """Unique across runs too, so that the files of shards can be joined."""
    return str(uuid4())


class _Ids(IdGenerator):
    def get_next_id(self) -> str:
        return new_id()


@dataclass
class Nodes:
    """Where one scenario is in the tree."""

    scenario: cm.Scenario
    rule: cm.Rule | None
    tags: list[cm.Tag]
    """The Feature's and the Rule's too."""
    steps: list[cm.Step]
    """The Backgrounds' too. There is one for each of the scenario's steps."""
    rows: list[tuple[cm.Examples, cm.TableRow]] = field(default_factory=list)


class PlainFeature:
    def __init__(self, project: Project, path: str) -> None:
        document = project.index.document(path)
        lines = _without_passwords(document)
        self.path, self.source = path, "\n".join(lines)
        parsed = Parser(AstBuilder(_Ids())).parse("\n".join(_without_sets(document, lines)))
        self.tree: cm.GherkinDocument = cm.message_converter.from_dict({**parsed, "uri": path}, cm.GherkinDocument)
        assert self.tree.feature is not None
        self.feature: cm.Feature = self.tree.feature
        self.nodes: dict[int, Nodes] = {}
        """By the scenario's line."""
        self._project = project
        self._scenarios = {each.line: each for each in project.feature(path).scenarios}
        sets = project.index.sets()
        self._called: dict[int, list[Step]] = {
            step.location.line: [] for step in document.steps() if sets.called_by(step)
        }
        """The steps that each line which calls a set stands for."""
        self._called |= {
            call.line: list(steps)
            for scenario in self._scenarios.values()
            for call, steps in groupby(scenario.steps, lambda step: step.call)
            if call
        }
        self._walk(self.feature.children, None, self.feature.tags, [])

    def _walk(
        self,
        children: Sequence[cm.FeatureChild | cm.RuleChild],
        rule: cm.Rule | None,
        tags: list[cm.Tag],
        before: list[cm.Step],
    ) -> None:
        for child in children:
            if background := child.background:
                background.steps = list(self._inlined(background.steps))
                before = before + background.steps
            elif node := child.scenario:
                node.steps = list(self._inlined(node.steps))
                steps = before + node.steps if node.steps else []
                rows = list(self._rows(node, self._scenarios[node.location.line]))
                self.nodes[node.location.line] = Nodes(node, rule, tags + node.tags, steps, rows)
            elif isinstance(child, cm.FeatureChild) and child.rule:
                self._walk(child.rule.children, child.rule, tags + child.rule.tags, before)

    def _inlined(self, written: list[cm.Step]) -> Iterator[cm.Step]:
        for node in written:
            if node.location.line in self._called:
                yield from (self._step(step, node.location) for step in self._called[node.location.line])
            else:
                yield node

    def _step(self, step: Step, place: cm.Location) -> cm.Step:
        dialect = keywords(self.feature.language)
        keyword = step.keyword if step.keyword in dialect.steps else f"{step.keyword} "
        kind = "Conjunction" if keyword in dialect.conjunctions else step_type(step).value
        return cm.Step(
            id=new_id(),
            keyword=keyword,
            keyword_type=cm.StepKeywordType(kind),
            location=place,
            text=step.text,
            data_table=cm.DataTable(place, [_row(cells, place) for cells in step.table]) if step.table else None,
            doc_string=None if step.doc_string is None else cm.DocString(step.doc_string, '"""', place),
        )

    def _rows(self, node: cm.Scenario, scenario: Scenario) -> Iterator[tuple[cm.Examples, cm.TableRow]]:
        for examples in node.examples:
            if not examples.table_header:
                self._fill(examples, [row for row in scenario.rows if row.line == examples.location.line])
            yield from ((examples, row) for row in examples.table_body)

    def _fill(self, examples: cm.Examples, rows: Sequence[Row]) -> None:
        masker, place = self._project.masker(), examples.location
        shown = [shown_row(row, masker) for row in rows]
        if columns := list(dict.fromkeys(column for values in shown for column in values)):
            examples.table_header = _row(columns, place)
            examples.table_body = [_row([values.get(column, "") for column in columns], place) for values in shown]


def step_type(step: Step) -> cm.PickleStepType:
    return cm.PickleStepType("Outcome" if step.kind == "assertion" else "Action" if step.under_when else "Context")


def _row(cells: Sequence[str], place: cm.Location) -> cm.TableRow:
    return cm.TableRow([cm.TableCell(place, cell) for cell in cells], new_id(), place)


def _without_passwords(document: Document) -> list[str]:
    lines = list(document.lines)
    for examples in document.blocks("examples"):
        for row in examples.rows[1:]:
            cells = tuple(map(shown_cell, examples.rows[0].cells, row.cells))
            if cells != row.cells:
                escaped = (re.sub(r"[\\|]", r"\\\g<0>", cell).replace("\n", "\\n") for cell in cells)
                lines[row.line - 1] = f"{lines[row.line - 1].partition('|')[0]}| {' | '.join(escaped)} |"
    return lines


def _without_sets(document: Document, lines: Sequence[str]) -> list[str]:
    """Every other line keeps its number."""
    plain = list(lines)
    for step in document.steps():
        if step.keyword == STEP_SET:
            at = step.location.line - 1
            plain[at] = plain[at].replace(f"{STEP_SET} ", keywords(document.language).conjunctions[-1], 1)
    for block in document.blocks("set"):
        plain[block.start_line - 1 : block.end_line] = [""] * (block.end_line - block.start_line + 1)
    return plain
