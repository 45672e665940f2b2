"""What a target's `seen` says about an element and its surroundings, for the healer."""

import hashlib
import re
from urllib.parse import parse_qsl

from saffron.locators.element_state import Reading
from saffron.locators.generator import generate
from saffron.locators.resolver import root_of
from saffron.locators.surroundings import surroundings_of
from saffron.locators.text_match import plain
from saffron.replay.dry_run import is_dry_run
from saffron.replay.execution import Execution
from saffron.values.operands import resolve_target
from saffron_schema import roles
from saffron_schema.target import Seen, Target

_LONGEST = 80


def shortened(text: str) -> str:
    """A long text stands as its digest. Cutting it could leave half of a secret, which nothing would mask."""
    return text if len(text) <= _LONGEST else f"#{_digest(text)[:8]}"


def query_of(href: str) -> str | None:
    """Enough to tell `?id=1` from `?id=2`, and too little to recover a value."""
    pairs = sorted(parse_qsl(href.partition("#")[0].partition("?")[2]))
    digests = (f"{key}={_digest(value)[:4]}" for key, value in pairs)
    return _if_short("&".join(each for each in digests if re.fullmatch(r"[A-Za-z_.\[\]-]{1,20}=\w+", each)))


async def with_hints(execution: Execution, target: Target, reading: Reading, icon: str | None = None) -> Target:
    """`icon` is the generator's, for a target that it has made."""
    if is_dry_run():  # nothing is stored
        return target
    root = root_of(execution.page, resolve_target(execution.values, target, execution.step))
    found = await surroundings_of(root, [reading.ref], execution.deadline(), execution.masker.mask_json)
    around = found.get(reading.ref)  # it may just have gone, which the action will say
    if not icon and reading.marks and not target.meaning:
        generated = await generate(root, reading.ref, execution.deadline())
        icon = generated.icon if generated else None
    attributes = reading.attributes
    text, href = "" if reading.role in roles.VALUE_FIELDS else plain(reading.text), attributes.get("href", "")
    seen = Seen(
        role=None if reading.role == "generic" else reading.role,
        name=target.seen.name if target.seen else None,
        tag=reading.tag,
        type="submit" if reading.submits else attributes.get("type"),
        html_name=attributes.get("name"),
        id=attributes.get("id"),
        test_id=attributes.get(execution.config.test_id_attribute),
        href=_if_short("".join(href.partition("?")[:2])),  # a query may hold a session's keys
        query=query_of(href),
        text=_if_short(text) if text != (around.name if around else reading.name) else None,
        icon=icon,
        container=f"{around.role} {shortened(around.label)}".strip() if around else None,
        rivals=[shortened(name) for name in around.rivals] if around else None,
    )
    return target.replace(seen=seen)


def _if_short(text: str) -> str | None:
    return text if 0 < len(text) <= _LONGEST else None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
