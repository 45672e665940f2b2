"""Checkboxes, switches and radio buttons."""

from saffron.failure import Failure, NotFound
from saffron.replay.actions import pointer
from saffron.replay.element import Element


async def tick(field: Element, ticked: bool) -> None:
    wanted = "checked" if ticked else "unchecked"
    if field.reading.widget != "tick":
        raise NotFound(f"{field} is not a checkbox, a radio button or a switch")
    if wanted in field.reading.states:
        return
    handle = field.part("handle")
    await pointer.point(field, handle, handle.click)
    if "mixed" in field.reading.states and await field.wrong(lambda now: wanted in now.states):
        await pointer.point(field, handle, handle.click)  # from half ticked, the first click may go either way
    # A controlled checkbox may follow only when its request has been answered.
    if await field.wrong(lambda now: wanted in now.states, field.deadline):
        raise Failure(f"{field} did not become {wanted}", expected=wanted, seen=f"not {wanted}")
