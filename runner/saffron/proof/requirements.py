"""`requirement not kept`: a healed step asks less of the app than the committed one did."""

from collections.abc import Iterator, Sequence

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.proof.looseness import looser_reply
from saffron.proof.targets import name_of, record_of
from saffron.review.diff.pairing import identity, pair_actions
from saffron.values.operands import action_tokens
from saffron_schema import actions as a
from saffron_schema.effects import captures_of
from saffron_schema.proposal import Note
from saffron_schema.target import with_scopes

KIND = "requirement not kept"


def notes(candidate: Candidate) -> Iterator[Note]:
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
                    KIND,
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
