"""Which of a proposal's feature edits can be applied. `diff` previews the plan that `accept` carries out."""

from collections.abc import Sequence
from dataclasses import dataclass

from gherkin.dialect import DIALECTS

from saffron.language.keywords import keywords, usual_keyword
from saffron.language.model import Location, Scenario, Step
from saffron.language.wording import quoted_values, shape
from saffron.printable import printable
from saffron.project.project import Project
from saffron.review.accept.added_steps import adds_steps, plan_additions
from saffron.review.accept.rewrite import NewLines, in_step, reworded_line, rewritten, source_line
from saffron.review.pending import Pending
from saffron.review.staleness.staleness import same_text, step_staleness
from saffron.values.tokens import find_tokens
from saffron_schema.diff import EditPreview
from saffron_schema.proposal import FeatureEdit
from saffron_schema.recording import Recording


@dataclass(frozen=True, slots=True)
class PlannedEdit:
    preview: EditPreview
    new_lines: NewLines
    """Empty when it is skipped."""
    keyword: str = ""

    def skipped(self, reason: str) -> "PlannedEdit":
        return PlannedEdit(self.preview.replace(skipped=reason), {})


def plan_edits(project: Project, pending: Pending) -> list[PlannedEdit]:
    proposal, scenario = pending.proposal, pending.scenario
    if proposal is None or not proposal.feature_edits:
        return []
    recording = proposal.recording
    if scenario is None or pending.stale:
        return [_unplaced(edit, recording).skipped("the proposal is stale") for edit in proposal.feature_edits]
    if adds_steps(proposal) and (additions := plan_additions(project, scenario, proposal.feature_edits)):
        return [PlannedEdit(preview, additions.new_lines) for preview in additions.previews]
    plan = without_clashes([_plan(project, scenario, recording, edit) for edit in proposal.feature_edits], {})
    if _harm(project, scenario, recording, _completed(project, scenario, recording, plan)):
        for index, edit in enumerate(plan):
            so_far = _completed(project, scenario, recording, plan[: index + 1])
            if edit.new_lines and (harm := _harm(project, scenario, recording, so_far)):
                plan[index] = edit.skipped(harm)
    return _completed(project, scenario, recording, plan)


def without_clashes(plan: Sequence[PlannedEdit], taken: dict[Location, str]) -> list[PlannedEdit]:
    """Of different rewrites of one line, the first stands. Adds to `taken`."""
    return [
        edit.skipped("another edit rewrites the same line")
        if any(taken.setdefault(place, text) != text for place, text in edit.new_lines.items())
        else edit
        for edit in plan
    ]


def _unplaced(edit: FeatureEdit, recording: Recording) -> PlannedEdit:
    keyword = recording.steps[edit.step].keyword.strip() if 0 <= edit.step < len(recording.steps) else ""
    before = "" if edit.original is None else f"{keyword} {edit.original}".strip()
    after = f"{(edit.keyword or keyword).strip()} {edit.text}".strip()
    blank = dict.fromkeys(("file", "line", "step_set", "skipped"))
    return PlannedEdit(EditPreview(step=edit.step, before=before, after=after, reason=edit.reason, **blank), {})


def _plan(project: Project, scenario: Scenario, recording: Recording, edit: FeatureEdit) -> PlannedEdit:
    planned = _unplaced(edit, recording)
    if edit.original is None or not 0 <= edit.step < len(scenario.steps):
        return planned.skipped("the scenario has no such step")
    step, text = scenario.steps[edit.step], edit.text.strip()
    where = step.location
    planned = PlannedEdit(planned.preview.replace(file=where.file, line=where.line, step_set=step.from_step_set), {})
    if not same_text(edit.original, step.text):
        if not same_text(edit.original, step.wording):
            return planned.skipped(f"the step reads otherwise: {step.text}")
        text = step.text.removesuffix(step.wording) + text
    if step.background:
        return planned.skipped("it is a Background step, which other scenarios share; edit it by hand")
    if text.splitlines() != [text] or printable(text) != text:
        return planned.skipped("the new text is not one line of plain text")
    if any(token.kind == "env" and token.text not in step.text for token in find_tokens(text)):
        return planned.skipped("it names an {env:} variable that the step does not")
    keyword = (edit.keyword or step.keyword).strip()
    if (spelled := keywords(project.index.document(where.file).language).spelled(keyword)) is None:
        return planned.skipped(f'"{keyword}" is not a step keyword in this file\'s language')
    written = source_line(project, where).strip().removeprefix(step.keyword).strip()
    if (unbound := _with_parameters(text, step, written)) is None:
        return planned.skipped("it would drop a parameter of the StepSet; edit the set by hand")
    new_lines = {Location(where.file, where.line): reworded_line(project, step, spelled, unbound)}
    return PlannedEdit(planned.preview, new_lines, keyword)


def _with_parameters(text: str, step: Step, written: str) -> str | None:
    """`text` with a StepSet's parameters back where this scenario's values stand."""
    if text == step.text:
        return written
    if written == step.text:
        return text
    given, declared = quoted_values(step.text), quoted_values(written)
    if len(given) != len(declared) or shape(step.text)[0] != shape(written)[0]:
        return None
    waiting = [(one.value, written[other.start : other.end]) for one, other in zip(given, declared, strict=True)]
    pieces, position = [], 0
    for quoted in quoted_values(text):
        if match := next((pair for pair in waiting if pair[0] == quoted.value), None):
            waiting.remove(match)
            pieces += [text[position : quoted.start], match[1]]
            position = quoted.end
    if any(quoted_values(source)[0].value != value for value, source in waiting):
        return None
    return "".join([*pieces, text[position:]])


def _completed(
    project: Project, scenario: Scenario, recording: Recording, plan: Sequence[PlannedEdit]
) -> list[PlannedEdit]:
    """Once `Then I click` is a `When`, the `And` of the check after it must become a `Then` to stay a check."""
    by_step = {edit.preview.step: edit for edit in plan if edit.new_lines}
    extra: dict[int, PlannedEdit] = {}
    lost = False
    for index, (step, was) in enumerate(zip(scenario.steps, recording.steps, strict=True)):
        language = project.index.document(step.location.file).language
        dialect, own = DIALECTS[language], by_step.get(index)
        keyword = own.keyword if own else step.keyword
        if keyword not in {word.strip() for word in (*dialect["and"], *dialect["but"])}:
            lost = step.kind == "assertion" and keyword not in {word.strip() for word in dialect["then"]}
        elif lost and was.kind == "assertion":
            then, lost = usual_keyword(language, "then"), False
            text = own.preview.after.removeprefix(keyword).strip() if own else step.text
            edit = FeatureEdit(step=index, original=step.text, text=text, keyword=then, reason="it stays a check")
            extra[index] = _plan(project, scenario, recording, edit)
    kept = [edit for edit in plan if not (edit.new_lines and edit.preview.step in extra)]
    return sorted([*kept, *extra.values()], key=lambda edit: edit.preview.step)


def _harm(project: Project, own: Scenario, recording: Recording, plan: Sequence[PlannedEdit]) -> str | None:
    """What the rewrites would change besides words. It is found by reading the files as they would then be."""
    for before, after in rewritten(project, {place: text for edit in plan for place, text in edit.new_lines.items()}):
        whose = "this scenario" if before.key == own.key else f'"{before.name}"'
        if after is None or after.problems != before.problems or _outline(after) != _outline(before):
            return f"it would change more than the step's words in {whose}"
        kept = recording if before.key == own.key else project.store.usable_recording(before.key)
        if kept and not step_staleness(before, kept) and step_staleness(after, in_step(kept, before, after)):
            return f"it would turn a check into an action, or an action into a check, in {whose}"
    return None


def _outline(scenario: Scenario) -> list[object]:
    return [(step.location.file, step.location.line, step.session, step.from_step_set) for step in scenario.steps]
