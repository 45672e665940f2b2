"""The one generator: from an element to its plainest target. generator.ts proposes, and the resolver verifies."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import JsonValue

from saffron.deadline import Deadline
from saffron.locators.element_state import Reading, ask, read
from saffron.locators.query import Purpose, verb
from saffron.locators.resolver import Root, by_ref, locator_for
from saffron.values.operands import map_operands
from saffron.values.tokens import quote
from saffron_schema.target import Target

Use = Literal["act", "see", "read"]
"""What a step does with the element: acts on it, claims that it is there under its whole name, or reads its text."""


@dataclass(frozen=True)
class Generated:
    target: Target
    """Its texts are templates. It lacks its frame, and a scope that was given."""
    reading: Reading
    """Of the element as that target finds it."""
    icon: str | None
    """For an element with no name, the icon or class that tells it from those around it."""


async def generate(
    root: Root,
    ref: str,
    deadline: Deadline,
    *,
    use: Use = "act",
    within: Target | None = None,
    nth: int | None = None,
) -> Generated | None:
    """A target that finds only the element `ref`. None when nothing but a position tells it from others.

    A name comes first, then what the markup calls it; each gains a scope if it needs one. A target to read
    does not lean on the element's own text. `within` is a resolved scope to keep to, and `nth` a position to use.
    """
    asking = root.locator(verb("begin"))
    scope = within if within and within.kind != "frame" else None
    if scope:
        asking = asking.or_(locator_for(root, scope, Purpose.SCOPE).locator(verb("collect")))
    options: JsonValue = {
        "use": use,
        "nth": nth,
        "isScoped": bool(scope),
        "scopeName": scope.name if scope else None,
    }
    for proposed in await ask(asking.or_(by_ref(root, ref).locator(verb("generate", options))), deadline) or ():
        target = Target.from_json(proposed["target"])
        placed = target.replace(within=scope) if scope else target
        found = await read(root, locator_for(root, placed, Purpose.ONE if use == "read" else Purpose.ACT), deadline)
        if [reading.ref for reading in found.readings] == [proposed["ref"]]:
            return Generated(as_template(proposed["target"]), found.readings[0], proposed["icon"])
    return None


async def frame_selector(root: Root, ref: str, deadline: Deadline) -> str | None:
    """A selector that finds only the frame element `ref`."""
    selector: str | None = await ask(by_ref(root, ref).locator(verb("frame-selector")), deadline)
    return selector


def as_template(proposed: dict[str, Any]) -> Target:
    """A target from the page, in which nothing that the page says reads as a token."""
    return map_operands(Target.from_json(proposed), lambda text, _: quote(text))
