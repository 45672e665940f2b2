"""`check weakened`: the same words, recorded again with a looser check than the committed one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import get_args

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.proof.targets import claimed_text, name_of, record_of, role_of
from saffron.review.diff.pairing import identity, pair_actions
from saffron.values.operands import action_tokens
from saffron_schema import actions as a
from saffron_schema.appearance import Appearance, ExpectAccessible, ExpectPicture, Impact
from saffron_schema.proposal import Note
from saffron_schema.recording import RecordedStep
from saffron_schema.target import Match, Target, with_scopes

_STRICTNESS = {"contains": 0, "regex": 0, "words": 1, "exact": 2}
_WHOLE_PAGE = ("body", "html")
_WILDCARD = re.compile(r"(?<!\\)(?:[.*+?|\[]|\\[dwSD])")


def notes(candidate: Candidate) -> Iterator[Note]:
    if candidate.mode == "heal" or candidate.committed is None:
        return
    earlier = defaultdict(list)
    for step in candidate.committed.steps:
        earlier[_words(step)].append(step)
    for index, step in enumerate(candidate.recording.steps):
        if same := earlier[_words(step)]:
            for message in _weakenings(_checks(same.pop(0)), _checks(step)):
                yield candidate.hold(
                    "check weakened",
                    index,
                    f"{message}. Accept it only if it still says what the step says; "
                    "otherwise reject it, and put what must hold into the step's words.",
                )


def _words(step: RecordedStep) -> tuple[str, str]:
    """A table is part of what a step says: one that lost a row rightly has fewer checks."""
    return step.gherkin, repr((step.table, step.doc_string))


def _checks(step: RecordedStep) -> list[a.Action]:
    return [action for action in step.actions if action.is_check]


def _weakenings(olds: Sequence[a.Action], news: Sequence[a.Action]) -> Iterator[str]:
    kept = {*map(identity, news)}
    for old, new in pair_actions(olds, news):
        if old is None or identity(old) in kept or any(_covers(old, other) for other in news):
            continue
        was = f"The committed check is `{describe_action(old)}`"
        if new is None:
            yield f"{was}, and the new recording has nothing in its place"
        elif reason := _looser(old, new):
            yield f"{was}. The new one, `{describe_action(new)}`, {reason}"


def _covers(old: a.Action, new: a.Action) -> bool:
    """Two checks may be merged into a stricter one."""
    text = claimed_text(old)
    return bool(text) and text in describe_action(new) and not _looser(old, new)


def _looser(old: a.Action, new: a.Action) -> str | None:
    """How `new` is looser than `old`. None when it is as strict, or only claims something else."""
    if (
        isinstance(old, a.ExpectPresence)
        and isinstance(new, a.ExpectPresence)
        and old.action == new.action == "expectHidden"
    ):
        narrowed = _looser_text(new, old) or _looser_target(new.target, old.target)
        return "rules out less" if narrowed else None
    if isinstance(old, a.Response | a.ExpectStatus) and isinstance(new, a.Response | a.ExpectStatus):
        return looser_reply(old, new)
    if reason := _looser_kind(old, new) or _looser_text(old, new):
        return reason
    if lost := {token.text for token in action_tokens(old)} - {token.text for token in action_tokens(new)}:
        return f"does not follow {min(lost)}"
    before, after = a.target_of(old), a.target_of(new)
    if before is None or after is None:
        return None
    reason = _looser_target(before, after) if old.action == new.action else None
    return reason or ("looks in more of the page" if _scopes(new) < _scopes(old) else None)


def looser_reply(
    old: a.Response | a.Request | a.ExpectStatus,
    new: a.Response | a.Request | a.ExpectStatus,
    *,
    strictly: bool = False,
) -> str | None:
    """With `strictly`, another status or body counts too."""
    was, now = (str(each.status or "xxx").lower() for each in (old, new))
    within = was == now or (
        len(was) == len(now) and all(one in ("x", other) for one, other in zip(was, now, strict=True))
    )
    if not within and (strictly or now.count("x") > was.count("x")):
        return f"does not require status {was}"
    if isinstance(old, a.Response):
        body = getattr(new, "body_pattern", None) or ""
        if old.body_pattern and old.body_pattern not in body and (strictly or body in old.body_pattern):
            return f"does not require /{old.body_pattern}/ in the body"
        if old.method and isinstance(new, a.Response) and not new.method:
            return f"does not require the method {old.method}"
    return None


def _looser_kind(old: a.Action, new: a.Action) -> str | None:
    match old, new:
        case a.ExpectCount() as was, a.ExpectCount() as now:
            numbers = isinstance(was.count, int) and isinstance(now.count, int) and was.bound == now.bound
            step = int(now.count) - int(was.count) if numbers else 0
            slack = (was.bound == "atLeast" and step < 0) or (was.bound == "atMost" and step > 0)
            return "allows other counts" if slack or (now.bound and not was.bound) else None
        case a.ExpectCount(count=0), a.ExpectPresence(action="expectHidden"):
            return None
        case a.ExpectPresence(action="expectHidden"), a.ExpectCount(count=0):
            return None
        case a.ExpectJson() as was, a.ExpectJson() as now:
            return next(filter(None, (_looser_claim(claim, now.checks) for claim in was.checks)), None)
        case a.ExpectDownload(filename=name), a.ExpectDownload(filename=None) if name:
            return "does not check the file's name"
        case (ExpectPicture() | ExpectAccessible() as was, ExpectPicture() | ExpectAccessible() as now):
            if reason := _looser_appearance(was, now):
                return reason
        case a.ExpectCount(bound="atLeast", count=1), _:
            return None
    if old.action != new.action and (lost := _ONLY_IT_CHECKS.get(old.action)):
        return f"does not check {lost}"
    return None


def _looser_appearance(old: Appearance, new: Appearance) -> str | None:
    if new.target and not old.target:
        return "looks at only a part of the page"
    if len(new.ignoring or ()) > len(old.ignoring or ()):
        return "leaves more out"
    if isinstance(old, ExpectAccessible) and isinstance(new, ExpectAccessible):
        was, now = (get_args(Impact).index(each.impact or "minor") for each in (old, new))
        if now > was or set(new.skip_rules or ()) - set(old.skip_rules or ()):
            return "lets more violations pass"
    return None


_ONLY_IT_CHECKS = {
    "expectPicture": "how it looks",
    "expectAccessible": "its accessibility",
    "expectHidden": "that it is absent",
    "expectCount": "how many there are",
    "expectState": "its state",
    "expectAttribute": "the attribute",
    "expectAmount": "the amount",
    "expectEach": "each entry of the list",
    "expectJson": "the body",
    "expectResponse": "the response",
    "expectDownload": "the download",
    "expectDiffers": "that it changed",
}


def _looser_claim(old: a.JsonCheck, claims: list[a.JsonCheck]) -> str | None:
    same = [claim for claim in claims if claim.path == old.path or old.path.startswith(f"{claim.path}/")]
    has_value = any(claim.claims_equal or claim.item is not None for claim in same)
    if has_value or (same and not old.claims_equal and old.item is None):
        return None
    return f"does not check the value at {old.path or 'the root'}"


def _looser_text(old: a.Action, new: a.Action) -> str | None:
    was, now = claimed_text(old), claimed_text(new)
    if not was or not isinstance(old, a.ExpectContent | a.ExpectPresence | a.ExpectPage | a.ExpectAttribute):
        lost = getattr(old, "value", None) and now in was and now != was
        return f'does not look for all of "{was}"' if lost else None
    if _match(new) == "regex" and _match(old) != "regex" and _WILDCARD.search(now):
        return f'takes a pattern in place of "{was}"'
    if was.casefold() not in now.casefold():
        # The element that held the text may be all that is left of the check.
        only_presence = hasattr(old, "value") and now == name_of(a.target_of(old))
        return f'does not look for all of "{was}"' if now.casefold() in was.casefold() or only_presence else None
    if was == now and _STRICTNESS[_match(new)] < _STRICTNESS[_match(old)]:
        return f'also passes when "{was}" is part of something longer'
    return None


def _match(check: a.Action) -> Match:
    if hasattr(check, "value"):
        return getattr(check, "match", None) or ("exact" if check.action == "expectValue" else "contains")
    target = a.target_of(check)
    if target is None or target.name:
        return "exact"
    return "regex" if target.name_regex else target.match or "contains"


def _scopes(check: a.Action) -> int:
    """How many elements narrow down where the check looks. `expectText` on a row is a text within that row."""
    target = a.target_of(check)
    scopes = [each for each in with_scopes(target) if each.selector not in _WHOLE_PAGE]
    is_own_text = target is not None and isinstance(check, a.ExpectPresence) and not role_of(target) and target.text
    return len(scopes) - bool(is_own_text)


def _looser_target(old: Target, new: Target) -> str | None:
    if role_of(old) and not role_of(new) and new.text:
        return f"takes any element, not only a {role_of(old)}"
    if (record := record_of(old)) and not record_of(new) and record not in name_of(new):
        return f'is not tied to "{record}"'
    if old.within and not new.within:
        return "looks in more of the page"
    return "takes any position" if old.nth is not None and new.nth is None and not name_of(new) else None
