"""The healed target, with the recorded one's tokens and scope, and the step's words to go with it."""

import re

from saffron.heal.candidates import Candidate
from saffron.heal.lost_element import Lost
from saffron.language.wording import in_quotes, quoted_values
from saffron.locators.generator import Use
from saffron.locators.text_match import plain
from saffron.record.builtin.declined import Declined
from saffron.record.recorder import Recorder
from saffron.values.parameterize import factor_target
from saffron.values.tokens import find_tokens, quote
from saffron.wording.english.terms import words
from saffron_schema.actions import CaptureText, Enter
from saffron_schema.target import Target, with_scopes

_NAMES = ("name", "text")


async def healed_target(recorder: Recorder, lost: Lost, candidate: Candidate, scope: Target | None) -> Target:
    old = lost.target
    # What is captured changes from run to run, so it cannot be what finds the element.
    use: Use = "read" if isinstance(lost.action, CaptureText) else "act"
    frame = next((one.frame for one in with_scopes(old) if one.frame), None)
    named = await recorder.name(candidate.reading, frame=frame, use=use, within=scope, nth=old.nth)
    if named.within != (scope and scope.replace(frame=None, seen=None)):
        raise Declined(f"there is more than one {candidate}")
    names = {key: _with_tokens(recorder, lost, text) for key in _NAMES if (text := getattr(named, key))}
    if lost.tokens and not names:
        raise Declined(f"{candidate} cannot be named with {', '.join(lost.tokens)}")
    target = factor_target(recorder.values, named.replace(within=None, frame=None, **names), recorder.index)
    target = target.replace(within=scope, frame=old.frame).with_unknown_fields_of(old)
    if old.has_text:
        target = target.replace(has_text=old.has_text, match=old.match)
    if (await recorder.look(target)).count != 1:
        raise Declined(f"{candidate} does not fit the rest of the target")
    # A step that says only `I click "Save"` still means any control of that name.
    as_said = target.replace(kind=old.kind)
    if (
        old.meaning
        and target.meaning
        and [one.ref for one in (await recorder.look(as_said)).readings] == [candidate.reading.ref]
    ):
        return as_said
    return target


def _with_tokens(recorder: Recorder, lost: Lost, template: str) -> str:
    if not lost.tokens:
        return template
    by_value = {value: token for token, value in lost.tokens.items()}
    anyone = "|".join(map(re.escape, sorted(by_value, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({anyone})(?!\w)", plain(recorder.values.resolve(template, recorder.index)))
    if len(by_value) < len(lost.tokens) or set(parts[1::2]) != set(by_value):
        raise Declined(f"the new name would not follow {', '.join(lost.tokens)}")
    return "".join(by_value[part] if at % 2 else quote(part) for at, part in enumerate(parts))


def suggest_edit(recorder: Recorder, lost: Lost, candidate: Candidate, target: Target) -> None:
    """When the step quotes the old name, offer the new one in its place."""
    text = next((edit.text for edit in recorder.edits if edit.step == recorder.index), recorder.step.text)
    start = len(recorder.step.text) - len(recorder.step.wording)  # past `As "name"`
    old = next(filter(None, (getattr(lost.target, key) for key in _NAMES)), quote(lost.name))
    new = next(filter(None, (getattr(target, key) for key in _NAMES)), "").rstrip(" :*")
    quoting = [one for one in quoted_values(text) if one.start >= start and words(one.value) == words(old)]
    if not new or not words(old) or len(quoting) != 1:
        return
    (quoted,) = quoting
    is_entered = isinstance(lost.action, Enter) and lost.action.value == quoted.value
    if is_entered or any(token.text not in text for token in find_tokens(new)):
        return
    rest = text[quoted.end :]
    if lost.role and {lost.role, candidate.role} == {"link", "button"}:
        rest = re.sub(rf"^ {lost.role}\b", f" {candidate.role}", rest)
    name = text[quoted.start : quoted.end] if quoted.value == new else in_quotes(new)
    if (edited := text[: quoted.start] + name + rest) != text:
        recorder.edit(edited, reason=f"the page now has {candidate}")
