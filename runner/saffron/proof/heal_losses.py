"""What a healed step no longer does, or no longer asks of the app."""

import re
from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.proof.targets import name_of, record_of, role_of
from saffron.proof.weakened_checks import looser_reply
from saffron.review.diff.pairing import identity, pair_actions
from saffron.values.operands import action_tokens
from saffron.values.scope import leaves, scalar_text
from saffron_schema import actions as a
from saffron_schema.effects import Effect, captures_of, does
from saffron_schema.proposal import Note
from saffron_schema.target import with_scopes

_CHOICES = ("option", "radio", "menuitemradio")


def behavior_changes(candidate: Candidate) -> Iterator[Note]:
    """`behavior change`: it no longer enters, picks or uploads what it did."""
    for index, old, new in candidate.healed_steps():
        before, after = {*map(identity, old)}, {*map(identity, new)}
        added = [action for action in new if identity(action) not in before]
        for action in old:
            if identity(action) not in after and not _take_successor(action, added):
                yield candidate.hold(
                    "behavior change",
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
            return old.value == _given(new) and (bool(old.value) or isinstance(new, a.Enter))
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


def lost_requirements(candidate: Candidate) -> Iterator[Note]:
    """`requirement not kept`: it asks less of the app than the committed step did."""
    adapts_checks = candidate.project.config.assertion_policy == "adaptable-mid"
    for index, olds, news in candidate.healed_steps():
        for old, new in pair_actions(olds, news):
            if old is None or identity(old) in map(identity, news):
                continue
            if old.is_check and new and adapts_checks:
                continue  # the run has held that as a behavior change
            if old.is_check and new and _has_followed(old, new):
                continue  # and that as a changed check
            if lost := _lost(old, new, news):
                yield candidate.hold(
                    "requirement not kept",
                    index,
                    f"The committed step has `{describe_action(old)}`, and the healed one {lost}. "
                    "Accept it only if that is no longer required; otherwise mend the app.",
                )


def _has_followed(old: a.Action, new: a.Action) -> bool:
    target = a.target_of(old)
    is_alike = old.action == new.action and old.action in ("expectValue", "expectState")
    return is_alike and target is not None and identity(a.with_target(new, target)) == identity(old)


def _lost(old: a.Action, new: a.Action | None, step: Sequence[a.Action]) -> str | None:
    alike = new if new and new.action == old.action else None
    if old.is_check:
        return "does not make that check"
    if new and new.optional and not old.optional:
        return "skips it when its target is absent"
    match old, alike:
        case (a.Response() | a.Request() as was, a.Response() | a.Request() as now):
            return looser_reply(was, now, strictly=True) or _lost_capture(old, step)
        case a.Response(), _:
            return "does not wait for that response"
        case a.Request(), _:
            return "does not send that request"
        case a.WaitFor(state=state), _ if not (isinstance(alike, a.WaitFor) and alike.state == state):
            return "does not wait for that"
        case a.Dialog(optional=None | False), None:
            return "expects no dialog"
        case a.Dialog(accept=accept, message=message), a.Dialog() as dialog:
            if accept != dialog.accept:
                return "gives the other answer"
            return "does not require that message" if message and message not in (dialog.message or "") else None
    return _lost_capture(old, step) or (_lost_subject(old, step) if alike else None)


def _lost_capture(old: a.Action, step: Sequence[a.Action]) -> str | None:
    missing = captures_of(old) - {name for action in step for name in captures_of(action)}
    return f'does not capture "{min(missing)}"' if missing else None


def _lost_subject(old: a.Action, step: Sequence[a.Action]) -> str | None:
    """Which row or card an action was about. Without that, it takes whichever one is there."""
    targets = [target for action in step for target in with_scopes(a.target_of(action))]
    named = " ".join(f"{name_of(each)} {each.has_text or ''} {each.selector or ''}" for each in targets)
    for scope in with_scopes(a.target_of(old)):
        if (record := record_of(scope)) and record.casefold() not in named.casefold():
            return f'is not tied to "{record}"'
    followed = {token.text for action in step for token in action_tokens(action)}
    in_target = (token.text for token in action_tokens(old) if token.text in name_of(a.target_of(old)))
    return next((f"does not follow {token}" for token in in_target if token not in followed), None)
