"""Feature edits that add steps. They go among the scenario's own lines, never into a Background or a StepSet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from saffron.language.keywords import keywords, usual_keyword
from saffron.language.model import Location, Scenario
from saffron.printable import printable
from saffron.project.project import Project
from saffron.review.accept.rewrite import NewLines, as_rewritten, reworded_line, source_line
from saffron.review.staleness.staleness import same_text
from saffron.values.tokens import find_tokens
from saffron_schema.diff import EditPreview
from saffron_schema.proposal import FeatureEdit, Proposal


@dataclass(frozen=True, slots=True)
class Additions:
    """What a scenario's file and the scenario become."""

    scenario: Scenario
    new_lines: NewLines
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
    if step.background or (index and steps[index - 1].own_location == step.own_location):
        return False
    # A call under `And` would hand a check's `Then` on to the steps of its set.
    return step.call is None or not _continues(project, scenario, source_line(project, step.call).strip())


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
    end_lines = {written.location.line: written.end_line for written in document.steps()}
    changed: dict[int, list[str]] = {}
    previews, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit.step):
        index, keyword = edit.step - shift, keywords(document.language).spelled(edit.keyword or "")
        if keyword is None or not 0 < index <= len(scenario.steps) or not _is_plain(project, scenario, edit.text):
            return None
        if edit.original is not None:
            step = scenario.steps[index] if index < len(scenario.steps) else None
            if step is None or step.call or step.background or not edit.original == edit.text == step.text:
                return None
            number, before = step.location.line, f"{step.keyword} {step.text}"
            changed.setdefault(number, [""])[-1] = reworded_line(project, step, keyword, edit.text)
        elif can_add_before(project, scenario, index):
            is_first = scenario.steps[index - 1].background
            neighbour = scenario.steps[index if is_first else index - 1].own_location
            number, before = neighbour.line if is_first else end_lines[neighbour.line], ""
            indent = source_line(project, neighbour)[: neighbour.column - 1]
            lines = changed.setdefault(number, [document.lines[number - 1]])
            lines.insert(len(lines) - is_first, indent + keyword + edit.text)
            shift += 1
        else:
            return None
        where = {"file": scenario.feature, "line": number, "stepSet": None, "skipped": None}
        texts = {"before": before, "after": keyword + edit.text, "reason": edit.reason}
        previews.append(EditPreview.from_json({"step": edit.step, **where, **texts}))
    new_lines = {Location(scenario.feature, number): "\n".join(lines) for number, lines in changed.items()}
    (after,) = as_rewritten(project, new_lines, [scenario])
    return Additions(after, new_lines, previews) if after and _only_gains(scenario, after, edits) else None


def _continues(project: Project, scenario: Scenario, line: str) -> bool:
    """Whether the line takes its kind from the step before it."""
    conjunctions = keywords(project.index.document(scenario.feature).language).conjunctions
    return line.startswith(conjunctions) or line.rstrip() in map(str.strip, conjunctions)


def _is_plain(project: Project, scenario: Scenario, text: str) -> bool:
    """One line, which reads no variable that the scenario does not name already."""
    variables = {token.name for token in find_tokens(text) if token.kind == "env"}
    is_one_line = text.splitlines() == [text] and printable(text) == text
    return is_one_line and (not variables or variables <= project.values(scenario).env_names)


def _only_gains(before: Scenario, after: Scenario, edits: Sequence[FeatureEdit]) -> bool:
    added = {edit.step for edit in edits if edit.original is None}
    kept = [step for index, step in enumerate(after.steps) if index not in added]
    if after.problems or len(kept) != len(before.steps) or len(after.steps) != len(kept) + len(added):
        return False
    return all(
        same_text(old.text, new.text) and (old.kind, old.session, old.table) == (new.kind, new.session, new.table)
        for old, new in zip(before.steps, kept, strict=True)
    )
