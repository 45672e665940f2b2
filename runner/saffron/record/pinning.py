"""What a meaning is stored with, so that nothing which was on the page beside its element can later stand in for it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence

from saffron.locators.element_state import Found, Reading
from saffron.locators.query import Purpose
from saffron.values.tokens import quote
from saffron_schema.target import Namesake, Seen, Target
from saffron_schema.target_kinds import search_for

Look = Callable[[Target, Purpose], Awaitable[Found]]
_LONGEST = 80


async def pinned(look: Look, target: Target, reading: Reading, purpose: Purpose) -> Target:
    if (kind := target.meaning) is None or not target.name:
        return target

    async def finds_it(narrower: Target) -> bool:
        return any(one.ref == reading.ref for one in (await look(narrower, purpose)).readings)

    if reading.key_column:
        keyed = target.replace(key_column=quote(reading.key_column))
        for candidate in (keyed.replace(loose=None), keyed):
            if await finds_it(candidate):
                return candidate
    if target.loose:
        identifier = reading.attributes.get("id") and f"#{reading.attributes['id']}"
        called = identifier if search_for(kind).strategy in ("box", "value") else reading.name or identifier
        return target.replace(seen=Seen(name=called if called and len(called) <= _LONGEST else None))
    if search_for(kind).strategy not in ("control", "heading", "option"):
        return target
    if reading.form and purpose is Purpose.ACT and target.within is None and target.nth is None:
        target = target.replace(form=quote(reading.form))
    best = (await look(target, Purpose.ALL)).count if purpose is Purpose.ALL else 1
    found = await look(target, Purpose.RIVALS) if target.nth is None else Found(best)
    rivals, others = found.count, [one for one in found.readings if one.widget and one.ref != reading.ref]
    for narrow in _narrowings(reading, others) if rivals > best else ():
        narrower = narrow(target)
        if (fewer := (await look(narrower, Purpose.RIVALS)).count) < rivals and await finds_it(narrower):
            target, rivals = narrower, fewer
        if rivals <= best:
            break
    return target


async def with_key_column(look: Look, target: Target) -> Target:
    """For a target in a row that was named from the page, and not by a step."""
    row = target.within
    if row is None or row.kind != "row" or row.key_column:
        return target
    readings = (await look(placed := row.replace(frame=target.frame), Purpose.ONE)).readings
    keyed = await pinned(look, placed, readings[0], Purpose.ONE) if readings else row
    return target.replace(within=keyed.replace(frame=None))


def _narrowings(reading: Reading, others: Sequence[Reading]) -> Iterator[Callable[[Target], Target]]:
    if reading.in_dialog:  # until the dialog has opened, the namesake behind it would be taken
        yield lambda target: target if target.within else target.replace(within=Target(kind="dialog"))
    known_as = ((one.role, one.attributes.get("name") or one.name or one.attributes.get("id")) for one in others)
    if reading.widget and (neighbours := [Namesake(role=role, name=quote(name)) for role, name in known_as if name]):
        yield lambda target: target.replace(besides=neighbours)  # an unlabelled one would take over its caption
    yield lambda target: target.replace(role=reading.role)
    yield lambda target: target if target.has_text else target.replace(match="exact")
