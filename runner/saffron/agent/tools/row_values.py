"""An Outline's element is found by its row's value alone. What the page writes around that differs in other rows."""

import re

from saffron.locators.resolver import locator_for, root_of
from saffron.locators.text_match import matches
from saffron.record.recorder import Recorder
from saffron.values.candidates import Source, own_words, words
from saffron.values.operands import resolve_target
from saffron_schema.target import Target
from saffron_schema.target_kinds import is_box


async def by_row_value(recorder: Recorder, target: Target) -> Target:
    """The link "Puffin, from 20 euro" becomes the link that says `<boat>`, if that is the same one element."""
    narrowed = _narrowed(recorder, target)
    if narrowed == target:
        return target
    old, new = (resolve_target(recorder.values, each, recorder.index) for each in (target, narrowed))
    root = root_of(recorder.execution.page, old)
    before, after = (locator_for(root, each) for each in (old, new))
    is_same = await after.count() == 1 and await after.and_(before.or_(before.locator("*"))).count() == 1
    return narrowed if is_same else target


def _narrowed(recorder: Recorder, target: Target) -> Target:
    if target.within:
        target = target.replace(within=_narrowed(recorder, target.within))
    if target.match == "regex":
        return target
    if token := _token_in(recorder, target.has_text):
        return target.replace(has_text=token, match="words")
    if token := _token_in(recorder, target.text):
        return target.replace(text=token, match="words")
    if target.has_text or (target.meaning and is_box(target.meaning)) or target.kind in ("label", "placeholder"):
        return target
    # The other words of a button say what it does, as in "Remove Puffin".
    is_label = "button" not in (target.kind, target.role) or re.search(r"\d", target.name or "")
    if is_label and (token := _token_in(recorder, target.name)):
        if target.kind == "control":  # a text that only looks like one
            return target.replace(kind="text", name=None, form=None, text=token, match="words")
        return target.replace(name=None, has_text=token, match="words")
    return target


def _token_in(recorder: Recorder, template: str | None) -> str | None:
    """The one column of the step whose value the text has, among words that the step does not ask for."""
    values, index = recorder.values, recorder.index
    text = values.resolve(template or "", index)
    cells = [
        Source(token, values.resolve(token, index), "text")
        for column in values.row
        if (token := f"<{column}>") in recorder.step.text
    ]
    found = [cell for cell in cells if cell.value.strip() and matches(text, cell.value, "words")]
    if len(found) != 1 or found[0].is_weak:
        return None
    rest = text.replace(found[0].value, " ")
    is_asked_for = words(rest) <= words(own_words(values, index)) and not re.search(r"\d", rest)
    return None if is_asked_for else found[0].template
