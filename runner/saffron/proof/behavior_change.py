"""`behavior change`: a healed step no longer enters, picks or uploads what it did."""

import re
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.proof.targets import name_of, role_of
from saffron.review.diff.pairing import identity
from saffron.values.scope import leaves, scalar_text
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import Note

KIND = "behavior change"
_CHOICES = ("option", "radio", "menuitemradio")


def notes(candidate: Candidate) -> Iterator[Note]:
    for index, old, new in candidate.healed_steps():
        before, after = {*map(identity, old)}, {*map(identity, new)}
        added = [action for action in new if identity(action) not in before]
        for action in old:
            if identity(action) not in after and not _take_successor(action, added):
                yield candidate.hold(
                    KIND,
                    index,
                    f"The healed step no longer does this: {describe_action(action)}. "
                    "Accept it only if the scenario still tests what it says; otherwise mend the app or the step.",
                )


def _take_successor(old: a.Action, added: list[a.Action]) -> bool:
    """Each new action stands for one old one: filling a password once is not filling it twice."""
    if not _gives_something(old):
        return True
    for new in added:
        if _gives_the_same(old, new):
            added.remove(new)
            return True
    return isinstance(old, a.Enter) and _is_split(old.value, added)


def _gives_something(action: a.Action) -> bool:
    if isinstance(action, a.Dialog):
        return action.value is not None
    if isinstance(action, a.Request):
        return action.body is not None
    return does(action, Effect.ENTERS) or isinstance(action, a.Drag) or _picks(action)


def _picks(action: a.Action) -> bool:
    return action.action in ("click", "check") and role_of(a.target_of(action)) in _CHOICES


def _gives_the_same(old: a.Action, new: a.Action) -> bool:
    if old.action == "selectOption" or _picks(old):
        # A list may have become radio buttons. Another option is another choice, but not another spelling of it.
        return _words(_given(old)) == _words(_given(new))
    match old:
        case a.Enter() | a.Dialog():
            return (
                old.value == _given(new) if isinstance(new, a.Enter) else bool(old.value) and old.value == _given(new)
            )
        case a.UploadFile():
            return isinstance(new, a.UploadFile) and old.value == new.value
        case a.Request():
            return isinstance(new, a.Request) and _still_sends(old, new)
    return old.action == new.action


def _given(action: a.Action) -> str:
    if isinstance(action, a.Enter | a.Dialog):
        return action.value or ""
    return name_of(a.target_of(action)) if action.action in ("click", "check") else ""


def _words(text: str) -> list[str]:
    return re.findall(r"[\w<>{}+]+", text.casefold())


def _is_split(value: str, added: Sequence[a.Action]) -> bool:
    """One field may have become two, as a full name does."""
    parts = [action.value for action in added if isinstance(action, a.Enter)]
    return len(parts) > 1 and bool(_words(value)) and _words(" ".join(parts)) == _words(value)


def _still_sends(old: a.Request, new: a.Request) -> bool:
    """Keys may be renamed and values may move, even into the URL."""
    sent = [*_sent_values(new.body), *re.split(r"[/?&=]", new.url)]
    return all(value in sent for value in _sent_values(old.body))


def _sent_values(body: JsonValue) -> Iterator[str]:
    for text in map(scalar_text, leaves(body)):
        # It may be JSON as text, which its tokens may keep from parsing.
        inner = re.findall(r'"\s*:\s*("(?:\\.|[^"\\])*"|[^\s,\]}{\[]+)', text)
        yield from [value.strip('"') for value in inner] or [text]
