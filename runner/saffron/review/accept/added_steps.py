"""Feature edits that add steps. They go among the scenario's own lines, never into a Background or a StepSet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from saffron.language.keywords import keywords, usual_keyword
from saffron.language.model import Location, Scenario, Step
from saffron.language.parser import parse
from saffron.language.scenarios import expand
from saffron.printable import printable
from saffron.project.project import Project
from saffron.review.staleness.staleness import same_text
from saffron.values.tokens import find_tokens
from saffron_schema.diff import EditPreview
from saffron_schema.proposal import FeatureEdit, Proposal


@dataclass(frozen=True, slots=True)
class Additions:
    """What a scenario's file and the scenario become."""

    scenario: Scenario
    lines: dict[int, str]
    """By its number, what takes the place of a line. That may be several lines."""
    previews: list[EditPreview]


def adds_steps(proposal: Proposal) -> bool:
    """Its recording then has those steps too, so it is never accepted without its feature edits."""
    return any(edit.original is None for edit in proposal.feature_edits)


def keyword_for(project: Project, scenario: Scenario, kind: Literal["given", "when", "then", "and"]) -> str:
    return usual_keyword(project.index.document(scenario.feature).language, kind).strip()


def can_add_before(project: Project, scenario: Scenario, index: int) -> bool:
    """`index` is a step's, or one past the last."""
    steps = scenario.steps
    if index == len(steps):
        return True
    step = steps[index]
    if step.background or (index and _own_line(steps[index - 1]) == _own_line(step)):
        return False
    # A call under `And` would hand a check's `Then` on to the steps of its set.
    line = project.index.document(scenario.feature).lines[_own_line(step).line - 1]
    return step.call is None or not _continues(project, scenario, line.strip())


def edits_for(project: Project, scenario: Scenario, added: Mapping[int, Sequence[str]]) -> list[FeatureEdit]:
    """`added` has steps under `When` or `Then`, by the index of the step that they go before."""
    edits: list[FeatureEdit] = []
    shift = 0
    for index, lines in sorted(added.items()):
        previous = scenario.steps[index - 1]
        follows_check = previous.kind == "assertion" and not (previous.background or previous.call)
        for line in lines:
            written, _, text = line.partition(" ")
            is_check = written == "Then"
            keyword = keyword_for(project, scenario, ("and" if follows_check else "then") if is_check else "when")
            edits.append(FeatureEdit(step=index + shift, text=text, keyword=keyword))
            follows_check, shift = is_check, shift + 1
        step = scenario.steps[index] if index < len(scenario.steps) else None
        if step and not step.call and step.kind == "action" and _continues(project, scenario, f"{step.keyword} "):
            keyword = keyword_for(project, scenario, "when" if step.under_when else "given")
            reason = "it stays an action"
            edits.append(
                FeatureEdit(step=index + shift, original=step.text, text=step.text, keyword=keyword, reason=reason)
            )
    return edits


def plan_additions(project: Project, scenario: Scenario, edits: Sequence[FeatureEdit]) -> Additions | None:
    """None unless all of them fit. An edit's `step` counts the added steps too."""
    document = project.index.document(scenario.feature)
    spelled = {word.strip(): word for word in keywords(document.language).steps}
    end_lines = {written.location.line: written.end_line for written in document.steps()}
    source = project.index.text(scenario.feature).split("\n")
    changed: dict[int, list[str]] = {}
    previews, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit.step):
        index, keyword = edit.step - shift, spelled.get(edit.keyword or "")
        if keyword is None or not 0 < index <= len(scenario.steps) or not _is_plain(project, scenario, edit.text):
            return None
        if edit.original is not None:
            step = scenario.steps[index] if index < len(scenario.steps) else None
            if step is None or step.call or step.background or not edit.original == edit.text == step.text:
                return None
            number, before = step.location.line, f"{step.keyword} {step.text}"
            changed.setdefault(number, [source[number - 1]])[-1] = _indent(source[number - 1]) + keyword + edit.text
        elif can_add_before(project, scenario, index):
            is_first = scenario.steps[index - 1].background
            neighbour = _own_line(scenario.steps[index if is_first else index - 1]).line
            number, before = neighbour if is_first else end_lines[neighbour], ""
            lines = changed.setdefault(number, [source[number - 1]])
            lines.insert(len(lines) - is_first, _indent(source[neighbour - 1]) + keyword + edit.text)
            shift += 1
        else:
            return None
        where = {"file": scenario.feature, "line": number, "stepSet": None, "skipped": None}
        texts = {"before": before, "after": keyword + edit.text, "reason": edit.reason}
        previews.append(EditPreview.from_json({"step": edit.step, **where, **texts}))
    joined = {number: "\n".join(lines) for number, lines in changed.items()}
    after = _scenario_in(project, scenario, with_lines("\n".join(source), joined))
    return Additions(after, joined, previews) if after and _only_gains(scenario, after, edits) else None


def with_lines(text: str, lines: Mapping[int, str]) -> str:
    return "\n".join(lines.get(number, line) for number, line in enumerate(text.split("\n"), 1))


def _own_line(step: Step) -> Location:
    return step.call or step.location


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _continues(project: Project, scenario: Scenario, line: str) -> bool:
    """Whether the line takes its kind from the step before it."""
    conjunctions = keywords(project.index.document(scenario.feature).language).conjunctions
    return line.startswith(conjunctions) or line.rstrip() in map(str.strip, conjunctions)


def _is_plain(project: Project, scenario: Scenario, text: str) -> bool:
    """One line, which reads no variable that the scenario does not name already."""
    variables = {token.name for token in find_tokens(text) if token.kind == "env"}
    is_one_line = text.splitlines() == [text] and printable(text) == text
    return is_one_line and (not variables or variables <= project.values(scenario).env_names)


def _scenario_in(project: Project, scenario: Scenario, text: str) -> Scenario | None:
    index, path = project.index, scenario.feature
    feature = expand(parse(path, text), index.slug(path), index.sets(), project.data.rows)
    return None if feature.error else next((each for each in feature.scenarios if each.key == scenario.key), None)


def _only_gains(before: Scenario, after: Scenario, edits: Sequence[FeatureEdit]) -> bool:
    added = {edit.step for edit in edits if edit.original is None}
    kept = [step for index, step in enumerate(after.steps) if index not in added]
    if after.problems or len(kept) != len(before.steps) or len(after.steps) != len(kept) + len(added):
        return False
    return all(
        same_text(old.text, new.text) and (old.kind, old.session, old.table) == (new.kind, new.session, new.table)
        for old, new in zip(before.steps, kept, strict=True)
    )
