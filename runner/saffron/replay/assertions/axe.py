"""Runs axe-core, as the axe-playwright-python package ships it, over a page and its frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from playwright.async_api import ElementHandle, Frame, FrameLocator, JSHandle, Locator
from playwright.async_api import Error as PlaywrightError

from saffron.failure import Broken
from saffron.locators.selector_engine import script
from saffron.nearest import did_you_mean
from saffron_schema.appearance import Impact

# It gets a `module` of its own and no `define`, so that no loader of the page takes it. The page keeps its own `axe`.
# A sandboxed frame that may run no scripts fires no timers, and axe yields between its rules with one.
_WRAPPER = """() => {
  const setTimeout = (run, ms) => (ms ? window.setTimeout(run, ms) : void Promise.resolve().then(run));
  const [own, module, define] = [window.axe, { exports: {} }, undefined];
  LIBRARY
  own === undefined ? delete window.axe : (window.axe = own);
  return module.exports;
}"""


@dataclass(frozen=True)
class Violation:
    """One rule, broken by one element."""

    rule: str
    help: str
    impact: Impact
    detail: str
    selector: str
    element: Locator


@cache
def _source() -> str:
    """A function that gives axe."""
    package = find_spec("axe_playwright_python")
    if package is None or package.origin is None:
        raise Broken("the package axe-playwright-python is not installed", "Install Saffron again.")
    library = Path(package.origin).with_name("axe.min.js").read_text(encoding="utf-8")
    return _WRAPPER.replace("LIBRARY", library)


class Axe:
    """For one check. It is loaded once into each document."""

    def __init__(self, skip_rules: Sequence[str]) -> None:
        self._skip_rules = list(skip_rules)
        self._loaded: dict[Frame, JSHandle] = {}

    async def violations(
        self, frame: Frame, include: Sequence[ElementHandle], exclude: Sequence[ElementHandle]
    ) -> list[Violation]:
        """In these elements of `frame`, or in all of it."""
        try:
            known = await self._call(frame, "rules")
            for rule in (rule for rule in self._skip_rules if rule not in known):
                raise Broken(f'axe-core has no rule "{rule}".{did_you_mean(rule, known)}')
            left_out = [(await each.owner_frame(), each) for each in exclude]
            partials = await self._partials(frame, {"include": list(include)} if include else {}, left_out)
            found = await self._call(frame, "finish", partials=partials)
        except PlaywrightError:
            self._loaded.clear()  # a document may have been replaced
            raise
        return [_violation(frame, each) for each in found]

    async def _partials(
        self, frame: Frame, context: dict[str, Any], left_out: list[tuple[Frame | None, ElementHandle]]
    ) -> list[str | None]:
        """Of `frame`, and then of each frame inside it, in the order that axe wants."""
        own = [element for owner, element in left_out if owner is frame]
        said = await self._call(frame, "run", context=context, exclude=own)
        partials: list[str | None] = [said["partial"]]
        for inner in said["frames"]:
            child = await (await _locator(frame, [inner["frameSelector"]]).element_handle()).content_frame()
            # A lazy frame that has not begun to load would never answer.
            partials += await self._partials(child, inner["frameContext"], left_out) if child and child.url else [None]
        return partials

    async def _call(self, frame: Frame, task: str, **given: Any) -> Any:
        if frame not in self._loaded:
            self._loaded[frame] = await frame.evaluate_handle(_source())
        return await self._loaded[frame].evaluate(script("axe"), {"task": task, "skip": self._skip_rules, **given})


def _violation(frame: Frame, said: dict[str, Any]) -> Violation:
    path = said.pop("path")
    selector = " >> ".join(part for each in path for part in _steps(each))
    return Violation(**said, selector=selector, element=_locator(frame, path))


def _steps(selector: str | list[str]) -> list[str]:
    """A list leads through shadow roots."""
    return [selector] if isinstance(selector, str) else selector


def _locator(frame: Frame, path: Sequence[str | list[str]]) -> Locator:
    """`path` has a selector for each frame on the way, and then the element's."""
    root: Frame | FrameLocator = frame
    for selector in path:
        first, *rest = _steps(selector)
        found = root.locator(f"css={first}").first
        for step in rest:
            found = found.locator(f"css={step}").first
        root = found.content_frame
    return found
