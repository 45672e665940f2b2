"""The selectors that lead to a page's frames."""

import re
from collections.abc import Iterator

from saffron.locators.element_state import Reading, read
from saffron.locators.resolver import Root, by_ref
from saffron.record.identifiers import is_generated, with_attribute
from saffron.replay.execution import Execution
from saffron.values.tokens import quote

_DEEPEST = 3


async def frames_in(execution: Execution) -> list[str | list[str]]:
    """The `frame` of a target for each visible frame that has loaded and can be told from the others."""

    async def within(root: Root, chain: list[str]) -> list[list[str]]:
        found = []
        for reading in (await read(root, root.locator("iframe, frame").filter(visible=True), deadline)).readings:
            # A lazy frame that has not loaded would never answer.
            is_lazy = reading.attributes.get("loading") == "lazy" and not all(one.url for one in execution.page.frames)
            if not is_lazy and (selector := await frame_selector(execution, root, reading)):
                found.append(path := [*chain, quote(selector)])
                if len(path) < _DEEPEST and any(one.child_frames for one in execution.page.main_frame.child_frames):
                    found += await within(by_ref(root, reading.ref).content_frame, path)
        return found

    deadline = execution.deadline(1000)
    chains = await within(execution.page, []) if len(execution.page.frames) > 1 else []
    return [chain[0] if len(chain) == 1 else chain for chain in chains]


async def frame_selector(execution: Execution, root: Root, frame: Reading) -> str | None:
    for selector in _selectors(execution, frame):
        if await root.locator(selector).filter(visible=True).count() == 1:
            return selector
    return None


def _selectors(execution: Execution, frame: Reading) -> Iterator[str]:
    attributes, tag = frame.attributes, frame.tag
    for key in ("title", "name", "id", execution.config.test_id_attribute):
        if attributes.get(key) and (key == "title" or not is_generated(attributes[key])):
            yield with_attribute(tag, key, attributes[key])
    # The host and the query of a frame's address differ between environments.
    if len(path := re.sub(r"^(\w+:)?//[^/]*|[?#].*", "", attributes.get("src", ""))) > 1:
        yield with_attribute(tag, "src*", path)
    yield tag
