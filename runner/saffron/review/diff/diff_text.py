"""The one rendering of a diff that the terminal, the editor and the report share. It reads as a unified diff."""

from collections.abc import Iterator

from saffron.describe.counts import counted
from saffron.review.baseline_changes import ADDED
from saffron.review.diff.field_words import describe_field
from saffron.review.lines import Line, Style, lines
from saffron.review.pending import PROOFS, Pending
from saffron_schema.diff import ActionDiff, ActionSide, Counts, EditPreview, FieldChange, ProposalDiff, StepDiff
from saffron_schema.proposal import Note

_BASELINE_STYLES: dict[str, tuple[Style, str]] = {
    "same": ("faint", " "),
    "added": ("added", "+"),
    "removed": ("removed", "-"),
}
_BLANK = Line("plain", "")


def diff_text(diff: ProposalDiff, *, heading: bool = True) -> str:
    return "\n".join(line.text for line in diff_lines(diff, heading=heading))


def diff_lines(diff: ProposalDiff, *, heading: bool = True) -> list[Line]:
    steps = {step.after for step in diff.steps} - {None}
    blocks = [
        [*(_heading(diff) if heading else ()), *_verdict(diff)],
        [*_account(diff)],
        [line for step in diff.steps for line in _step(step, diff)],
        [line for field in diff.fields for line in _field(field, "  ")],
        [line for note in diff.notes if note.step not in steps for line in _note(note, "")],
        [*_edits(diff.feature_edits)],
    ]
    return [line for block in blocks if block for line in (_BLANK, *block)][1:]


def listing(pending: Pending) -> list[Line]:
    """A proposal in brief."""
    proposal = pending.proposal
    state = [proposal.mode, PROOFS[proposal.verified]] if proposal else []
    holds = dict.fromkeys(note.kind for note in pending.notes if note.held)
    state += [f"HELD for {', '.join(holds)}"] if holds else []
    calm = proposal is not None and proposal.verified and not holds and not pending.stale
    return [
        *lines("good" if calm else "warning", f"{pending.name}  ({', '.join(state) or 'unreadable'})"),
        *lines("plain", f"{pending.file}#{pending.revision}", "  "),
        *(lines("error", pending.stale, "  STALE: ") if pending.stale else ()),
    ]


def summary_text(diff: ProposalDiff) -> str:
    """One sentence, such as `1 locator changed; no check changed.`"""
    summary = diff.summary
    if diff.first:
        sizes = f"{counted(summary.actions.added, 'action')} and {counted(summary.checks.added, 'check')}"
        return f"First recording, with nothing to compare against: {sizes}."
    if not summary.steps.total and not diff.fields:
        is_gained = any(note.kind == ADDED for note in diff.notes)
        return "The recording gains a baseline." if is_gained else "No change from the committed recording."
    actions = summary.actions.replace(changed=summary.actions.changed - summary.locators)
    reworded = sum(any(not field.path.startswith("baseline") for field in step.fields) for step in diff.steps)
    parts = [
        *([f"{counted(summary.locators, 'locator')} changed"] if summary.locators else []),
        *_counts(actions, "action"),
        *_counts(summary.steps.replace(changed=reworded), "step"),
    ]
    checks = ", ".join(_counts(summary.checks, "check")) or "no check changed"
    baselines = sum(step.has_another_baseline for step in diff.steps)
    baseline = f"; the baseline of {counted(baselines, 'step')} changed" * bool(baselines)
    return f"{', '.join(parts) or 'No action changed'}; {checks}{baseline}."


def _counts(counts: Counts, noun: str) -> list[str]:
    return [f"{counted(number, noun)} {change}" for change, number in counts.to_json().items() if number]


def _heading(diff: ProposalDiff) -> Iterator[Line]:
    where = f"{diff.feature}:{diff.line}" if diff.line else diff.feature
    yield from lines("heading", f"{diff.scenario}  ({where})" if where else diff.scenario)
    yield from lines("faint", f"{diff.file}#{diff.revision}")


def _verdict(diff: ProposalDiff) -> Iterator[Line]:
    if diff.mode:
        state = ["Heal" if diff.mode == "heal" else "Recording", PROOFS[diff.verified]]
        calm = diff.verified and not diff.held and not diff.stale
        yield Line("good" if calm else "warning", ", ".join([*state, *(["HELD"] if diff.held else [])]) + ".")
        yield Line("warning" if diff.summary.checks.total and not diff.first else "plain", summary_text(diff))
    if diff.stale:
        yield from lines("error", diff.stale, "! STALE: ")
    if diff.proof_error:
        yield from lines("warning", diff.proof_error, "! The proof failed: ")


def _account(diff: ProposalDiff) -> Iterator[Line]:
    if diff.narrative.strip():
        yield from lines("faint", diff.narrative.strip(), "  ")
    for adaptation in diff.adaptations:
        yield from lines("faint", adaptation, "  * ")


def _step(step: StepDiff, diff: ProposalDiff) -> Iterator[Line]:
    written = f"{step.keyword} {step.text}"
    was = {field.path: str(field.before) for field in step.fields if field.path in ("keyword", "gherkin")}
    before = f"{was.get('keyword', step.keyword).strip()} {was.get('gherkin', step.text)}"
    # Where the change would not show in the words, its fields spell it out.
    is_reworded = (before + written).isprintable() and before.split() != written.split()
    if is_reworded:
        yield from (*lines("removed", before, "- "), *lines("added", written, "+ "))
    elif step.change == "removed" or (step.change == "added" and not diff.first):
        yield from lines(step.change, written, "+ " if step.change == "added" else "- ")
    else:
        yield from lines("faint" if step.change == "same" else "plain", written, "  ")
    for field in step.fields:
        if not (is_reworded and field.path in was):
            yield from _field(field, "        ")
    if step.change != "same":
        yield from (line for action in step.actions for line in _action(action))
        if not step.actions:
            yield Line("warning", "      (nothing recorded)")
        for line in step.baseline:
            style, sign = _BASELINE_STYLES[line.change]
            yield from lines(style, line.text, f"{sign}       ")
    for picture in (each for each in diff.pictures if each.step == step.after):
        yield from lines("plain", f"picture for {picture.variant}{'' if picture.after else ', dropped'}", "        ")
        for side, file in picture.files.items():
            yield from lines("plain", f"{side}: {file}", "          ")
    if step.after is not None:
        yield from (line for note in diff.notes if note.step == step.after for line in _note(note, "    "))


def _action(action: ActionDiff) -> Iterator[Line]:
    if action.change == "same" and action.after:
        yield from lines("faint", action.after.text, "      ")
        return
    if action.after and action.fields and all(field.path.partition(".")[0] == "pictures" for field in action.fields):
        yield from lines("warning", f"{action.after.text}, and the picture changes", "!     ")
        return
    if action.before:
        yield from _side(action.before, "removed", "-     ", whole=not action.after)
    if action.after:
        yield from _side(action.after, "added", "+     ", whole=not action.before)
    for field in action.fields:
        yield from _field(field, "        ")
    if action.check and action.change in ("changed", "removed"):
        yield Line("warning", f"!       This check was {action.change}: it decides whether the scenario passes.")


def _side(side: ActionSide, style: Style, prefix: str, *, whole: bool) -> Iterator[Line]:
    yield from lines(style, side.text, prefix)
    if whole and side.alternatives:
        yield from lines("faint", ", ".join(side.alternatives), "        or else ")


def _field(field: FieldChange, prefix: str) -> list[Line]:
    label, before, after = describe_field(field)
    return [] if field.in_words else lines("plain", f"{label}: {before} -> {after}", prefix)


def note_text(note: Note) -> str:
    where = f" ({note.file}:{note.line})" if note.file and note.line else ""
    return f"{note.kind}: {note.message}{where}"


def _note(note: Note, indent: str) -> list[Line]:
    prefix = f"! {indent}HELD " if note.held else f"  {indent}advice, "
    return lines("warning" if note.held else "plain", note_text(note), prefix)


def are_optional(edits: list[EditPreview]) -> bool:
    """Where steps are added, accepting always applies the edits."""
    return all(edit.before for edit in edits)


def _edits(edits: list[EditPreview]) -> Iterator[Line]:
    if edits:
        flag = " --with-feature-edit" if are_optional(edits) else ""
        yield Line("heading", f"Feature edits, applied by accept{flag}:")
    for at, edit in enumerate(edits):
        shared = ", for every scenario that uses it" if edit.step_set else ""
        if edit.before or not at or edits[at - 1].line != edit.line:
            yield from lines("faint", edit.place + shared + (f" ({edit.reason})" if edit.reason else ""), "  ")
        yield from lines("removed", edit.before, "-   ") if edit.before else ()
        yield from lines("added", edit.after, "+   ")
        if edit.skipped:
            yield from lines("warning", edit.skipped, "!   Skipped: ")
