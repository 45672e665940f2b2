"""The elements of the live page that could be the lost one."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from saffron.describe.target import describe_target
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, compare
from saffron.locators.element_state import Reading, read
from saffron.locators.query import Purpose
from saffron.locators.resolver import by_ref, locator_for, root_of
from saffron.locators.surroundings import Surroundings, Surveyed, surroundings_of, survey
from saffron.record.builtin.declined import Declined
from saffron.record.hints import shortened
from saffron.record.recorder import Recorder
from saffron.values.operands import resolve_target
from saffron.wording.english.terms import as_words
from saffron_schema import roles
from saffron_schema.actions import CaptureText
from saffron_schema.target import Target

_MOST_READ = 30
_MOST_SCOPES = 5
_MOST_NEWCOMERS = 6
_LEAST_MS = 10_000
_NEWCOMER = 30
"""Of elements that are all unlike the lost one, a new one is the likeliest to have taken its place."""
_SCOPE_FAMILIES = (roles.ITEMS, roles.DIALOGS, ("form", "search", "region", "group"))


@dataclass(frozen=True, eq=False)
class Candidate(Surveyed):
    reading: Reading
    around: Surroundings

    @property
    def names(self) -> list[str]:
        """Its accessible name, then the words on it, where those are others."""
        shown = self.reading.name
        return [self.name, *([shown] if shown != self.name and re.search(r"[^\W\d]{2}", shown) else [])]

    @property
    def same_handles(self) -> str:
        return "the same " + " and ".join("HTML name" if key == "name" else key for key in self.handles)

    def __str__(self) -> str:
        kind = self.reading.tag if self.role == "generic" else self.role
        return f'{kind} "{self.name}"' if self.name else kind


async def surviving_scope(recorder: Recorder, target: Target) -> Target | None:
    """Its scope, or the same row or dialog under another role: a table may have become a list."""
    if (scope := target.within) is None:
        return None
    family = next((family for family in _SCOPE_FAMILIES if scope.role in family), ())
    others = sorted({*family} - {scope.role}) if (scope.name or scope.has_text or family is roles.DIALOGS) else []
    for one in (scope, *(scope.replace(role=role) for role in others)):
        count = (await recorder.look(one.replace(frame=target.frame or one.frame))).count
        if count > _MOST_SCOPES and one is scope:
            raise Declined(f"what it was in now matches {count} elements")
        if count == 1 or (count and one is scope):
            return one
    raise Declined(f"what it was in, {describe_target(scope)}, is gone too")


async def find_candidates(recorder: Recorder, lost: Lost, scope: Target | None) -> list[Candidate]:
    execution = recorder.execution
    target = resolve_target(recorder.values, lost.target.replace(within=scope), recorder.index)
    root, deadline = (
        root_of(execution.page, target),
        execution.deadline(max(recorder.config.action_timeout_ms, _LEAST_MS)),
    )
    if not await root.locator("body").count():
        raise Declined("the frame that it was in is gone too")
    area = locator_for(root, target.within, Purpose.SCOPE) if target.within and target.within.kind != "frame" else None
    # Nothing in a row can be the heir of what was outside rows.
    skips_rows = area is None and lost.container_role not in ("", *roles.ITEMS) and target.nth is None
    listed = await survey(root, area, deadline, roles=lost.roles, handles=lost.handles, skips_far_rows=skips_rows)
    chosen = _shortlist(lost, listed or [])
    arounds = await surroundings_of(root, [one.ref for one in chosen], deadline, recorder.masker.mask_json)
    return [
        Candidate(**vars(one), reading=reading, around=arounds[one.ref])
        for one in chosen
        for reading in (await read(root, by_ref(root, one.ref), deadline)).readings
        if one.ref in arounds
    ]


def _shortlist(lost: Lost, listed: list[Surveyed]) -> list[Surveyed]:
    """Those worth reading: every one that could be healed to, and the nearest other, to say why it is not."""
    able = [one for one in listed if (one.role in lost.roles if lost.roles else _may_be_meant(lost, one))]
    bearers = [one for one in listed if one.handles]
    if not lost.name and len(able) <= _MOST_READ:
        return list(dict.fromkeys([*able, *bearers]))
    names = [lost.name] if lost.name else [as_words(identifier) for identifier in lost.identifiers]
    texts = {text for one in able for text in (one.name, one.text)}
    akin = {text for text in texts if any(_is_akin(name, text) for name in names)}
    related = [
        one
        for one in able
        if one.name in akin
        or (one.text in akin and compare(names[0], one.text).agrees)
        or (lost.seen.icon and not re.search(r"\w", one.name))
        or one.href == lost.seen.href
    ]
    if lost.target.nth is not None:
        return list(dict.fromkeys([*_at_position(lost, related), *bearers]))
    if len(related) > _MOST_READ:
        raise Declined(f"{len(related)} elements are like it")
    named = [one for one in able if one.name]

    def closeness(one: Surveyed) -> float:
        is_new = one.name not in (lost.seen.rivals or ())
        return fuzz.token_set_ratio(names[0], one.name, processor=str.casefold) + _NEWCOMER * is_new

    nearest = [max(named, key=closeness)] if named else []
    submitters = [one for one in able if one.submits_alone and lost.seen.type == "submit"]
    return list(dict.fromkeys([*related, *bearers, *nearest, *_newcomers(lost, named), *submitters]))


def _is_akin(old: str, new: str) -> bool:
    likeness = compare(old, new)
    return likeness.kinship > Kinship.UNRELATED and not likeness.objection


def _newcomers(lost: Lost, named: list[Surveyed]) -> list[Surveyed]:
    """Those that were not there before, and stand next to what the lost one stood next to."""
    rivals = lost.seen.rivals
    if rivals is None:
        return []
    beside = [
        one
        for at, one in enumerate(named)
        if shortened(one.label) not in rivals
        if not rivals or any(shortened(other.label) == rivals[0] for other in named[max(at - 2, 0) : at + 3])
    ]
    return beside[:_MOST_NEWCOMERS]


def _may_be_meant(lost: Lost, one: Surveyed) -> bool:
    """For a target without a role. Text that merely mentions a control is not that control."""
    if isinstance(lost.action, CaptureText):
        return bool(one.name)
    if lost.target.kind == "label":
        return bool(one.label) and one.role not in ("heading", "cell", "img")
    if one.is_clickable:
        return bool(one.name or lost.seen.icon)
    return bool(one.name) and lost.seen.tag is not None


def _at_position(lost: Lost, related: list[Surveyed]) -> list[Surveyed]:
    """A position means the same only if all of its like were renamed alike."""
    kinds = {(one.role, one.name) for one in related}
    if len(kinds) > 1 or (lost.role, lost.name) in kinds:
        raise Declined("the step names a position, and the elements that it counts are no longer the same")
    position = lost.target.nth or 0
    return [related[position]] if -len(related) <= position < len(related) else []
