"""A person's click or key, as the page reports it."""

from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Frame

from saffron.live.suggestions.elements import PickedElement, pointed
from saffron.record.recorder import Recorder


@dataclass(frozen=True)
class Gesture:
    """A report of injected/live/gestures.ts."""

    kind: str
    frame: Frame | None = None
    details: dict[str, Any] = field(default_factory=dict)

    async def pointed(self, recorder: Recorder, *, at_end: bool = False) -> PickedElement:
        assert self.frame is not None
        return await pointed(recorder, self.frame, (self.details["to"] if at_end else self.details)["element"])


async def forward_click(gesture: Gesture) -> None:
    """Let the page have the click that was held back."""
    frame, details = gesture.frame, gesture.details
    assert frame is not None
    page = frame.page
    box = await (await frame.frame_element()).bounding_box() if frame.parent_frame else None
    left, top = (box["x"], box["y"]) if box else (0, 0)
    await frame.evaluate("window.saffronLive.passing = true")
    try:
        if gesture.kind == "activate":
            await frame.evaluate("number => window.saffronLive.elements[number].click()", details["element"])
            return
        for key in details.get("modifiers", []):
            await page.keyboard.down(key)
        await page.mouse.move(left + details["x"], top + details["y"])
        press = {"button": details.get("button", "left"), "click_count": details.get("count", 1)}
        await page.mouse.down(**press)
        if end := details.get("to"):
            await page.mouse.move(left + end["x"], top + end["y"], steps=5)
        await page.mouse.up(**press)
        for key in details.get("modifiers", []):
            await page.keyboard.up(key)
    finally:
        await frame.evaluate("window.saffronLive.passing = false")
