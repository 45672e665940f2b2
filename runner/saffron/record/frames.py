"""The selectors that lead to a page's frames, and to the frame of a snapshot's node."""

from saffron.locators.element_state import Reading, read
from saffron.locators.generator import frame_selector
from saffron.locators.resolver import Root, by_ref
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node
from saffron.replay.execution import Execution
from saffron.values.tokens import quote

Frames = str | list[str] | None
"""The `frame` of a target."""
_DEEPEST = 3


async def frames_in(execution: Execution) -> list[str | list[str]]:
    """The `frame` of a target for each visible frame that has loaded and can be told from the others."""

    async def within(root: Root, chain: list[str]) -> list[list[str]]:
        found = []
        for reading in (await read(root, root.locator("iframe, frame").filter(visible=True), deadline)).readings:
            # A lazy frame that has not loaded would never answer.
            is_lazy = reading.attributes.get("loading") == "lazy" and not all(one.url for one in execution.page.frames)
            if not is_lazy and (selector := await frame_selector(root, reading.ref, deadline)):
                found.append(path := [*chain, quote(selector)])
                if len(path) < _DEEPEST and any(one.child_frames for one in execution.page.main_frame.child_frames):
                    found += await within(by_ref(root, reading.ref).content_frame, path)
        return found

    deadline = execution.deadline(1000)
    chains = await within(execution.page, []) if len(execution.page.frames) > 1 else []
    return [chain[0] if len(chain) == 1 else chain for chain in chains]


async def frames_of(execution: Execution, node: Node) -> Frames:
    selectors = (await _document_of(execution, node))[1]
    return selectors[0] if len(selectors) == 1 else selectors or None


async def read_node(execution: Execution, node: Node) -> Reading:
    return await _read(execution, (await _document_of(execution, node))[0], node)


async def _document_of(execution: Execution, node: Node) -> tuple[Root, list[str]]:
    root: Root = execution.page
    selectors = []
    for frame in reversed([around for around in node.ancestors() if around.role == "iframe"]):
        ref = (await _read(execution, root, frame)).ref
        if (selector := await frame_selector(root, ref, execution.deadline())) is None:
            raise Refusal("the frame that holds the element cannot be told from other frames", "Give it a title.")
        selectors.append(quote(selector))
        root = root.locator(selector).filter(visible=True).content_frame
    return root, selectors


async def _read(execution: Execution, root: Root, node: Node) -> Reading:
    if node.ref is None:
        raise Refusal(f'{node.role} "{node.name}" is not shown, or cannot be pointed at')
    found = await read(root, root.locator(f"aria-ref={node.ref}"), execution.deadline())
    if not found.readings:
        raise Refusal(f'{node.role} "{node.name}" is no longer on the page', "Take a new snapshot.")
    return found.readings[0]
