"""The target that is stored for an element which an author has picked: generated, pinned, and with hints."""

from saffron.locators.element_state import Found, Reading
from saffron.locators.generator import Use, generate
from saffron.locators.query import Purpose, verb
from saffron.locators.resolver import by_ref, root_of
from saffron.record.frames import Frames, frames_of, read_node
from saffron.record.hints import with_hints
from saffron.record.pinning import pinned, with_key_column
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node
from saffron.replay.execution import Execution
from saffron.replay.find_element import look
from saffron.values.operands import resolve_target
from saffron_schema.target import Target


async def target_for(
    execution: Execution,
    element: Node | Reading,
    *,
    frame: Frames = None,
    use: Use = "act",
    within: Target | None = None,
    nth: int | None = None,
) -> Target:
    """Raises `Refusal` when no target finds just this element. A snapshot's node knows its own frame.

    `within` is a scope that the step names, and `nth` a position.
    """

    def resolved(target: Target) -> Target:
        return resolve_target(execution.values, target, execution.step)

    async def looking(target: Target, purpose: Purpose) -> Found:
        return await look(execution, resolved(target), purpose=purpose)

    if isinstance(element, Node):
        frame, reading = await frames_of(execution, element), await read_node(execution, element)
    else:
        reading = element
    root = root_of(execution.page, resolved(Target(kind="frame", frame=frame, within=within)))
    scope = within and within.replace(frame=None, seen=None)
    generated = await generate(
        root, reading.ref, execution.deadline(), use=use, within=scope and resolved(scope), nth=nth
    )
    if generated is None:
        if not await by_ref(root, reading.ref).locator(verb("shown")).count():
            raise Refusal(f"{reading} is there for screen readers only, or is hidden", "Use what a person sees.")
        raise _refusal(reading, use=use)
    target = generated.target.replace(within=scope or generated.target.within, frame=frame)
    target = await pinned(looking, await with_key_column(looking, target), generated.reading, Purpose.ACT)
    return await with_hints(execution, target, reading, generated.icon)


def _refusal(reading: Reading, *, use: Use) -> Refusal:
    if use == "read":
        return Refusal(
            "only its own text tells this element from others, and that text is what is to be read",
            "Use the box around it, or describe it by its kind, its scope or its fixed words.",
        )
    return Refusal(
        f'nothing but its position tells {reading.role} "{reading.name or reading.content}" from others like it',
        "Describe it with its scope or, if the step names one, its position. Or give it a label or a test id.",
    )
