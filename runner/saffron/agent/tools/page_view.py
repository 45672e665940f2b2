"""What an agent sees of the page, and the refs by which it points at elements."""

import asyncio
import contextlib
import re
from urllib.parse import urljoin

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from saffron.agent.tools.snapshot_text import Outliner, matching, one_page
from saffron.browser import urls
from saffron.browser.artifacts.screenshot_masks import secrets_on
from saffron.errors import SaffronError
from saffron.failure import Failure, translate
from saffron.locators.evidence import evidence_of
from saffron.locators.labels import icon_name
from saffron.printable import printable
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.snapshot import Node, Snapshot
from saffron.values.secrets import Masker
from saffron.values.tokens import quote
from saffron_schema import roles

_SCREENSHOT_SECONDS = 15
_MOST_ICONS = 40
_Identity = tuple[Page, str, str, str]


def as_data(text: str) -> str:
    """Marks text that the app wrote. It cannot close the mark itself."""
    return "<app_data>\n" + re.sub(r"(?i)(?<=<)(?=\s*/?\s*app_data)", "_", text) + "\n</app_data>"


async def _name_icons(recorder: Recorder, snapshot: Snapshot) -> None:
    """A button with no name is shown with what its markup calls it."""
    nameless = [node for node in snapshot.root.walk() if node.ref and not node.name and node.role in roles.PRESSED]
    if not nameless:
        return
    with contextlib.suppress(PlaywrightError, SaffronError):  # the page has moved on
        evidence = {
            one.ref: one for one in await evidence_of(recorder.execution.page, (), recorder.execution.deadline())
        }
        for node in nameless[:_MOST_ICONS]:
            if found := evidence.get((await recorder.read(node)).ref):
                node.props["icon"] = icon_name(found)


class PageView:
    """Our refs are never used twice, so an old one cannot land on another element of a later page."""

    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._refs: dict[_Identity, str] = {}
        self._identities: dict[str, _Identity] = {}

    def safe(self, text: str) -> str:
        """Page text that stays text when the agent copies it into an operand. Only a secret reads as a token."""
        return " ".join(printable(self._masker.mask(quote(text))).split())

    def address(self, recorder: Recorder, url: str) -> str:
        return self.safe(urls.relative(url, recorder.config.base_url))[:300]

    async def outline(
        self, recorder: Recorder, ref: str | None = None, search: str | None = None, offset: int = 0
    ) -> str:
        await recorder.settle()
        page, snapshot = recorder.execution.page, await recorder.snapshot()
        await _name_icons(recorder, snapshot)

        def address(href: str) -> str:
            with contextlib.suppress(ValueError):  # a page may link to what is no address
                href = urljoin(page.url, href)
            return self.address(recorder, href)

        outliner = Outliner(lambda node: self._ref(page, node), self.safe, address if ref or search else None)
        lines = outliner.lines(self.node(page, snapshot, ref) if ref else snapshot.root)
        lines = matching(lines, search) if search else lines
        text, rest = one_page(lines, offset)
        shown = as_data(f"{await self.location(recorder)}\n{text}".strip())
        if rest is not None:
            return f"{shown}\n{len(lines) - rest} more lines: pass offset={rest}, or narrow it with ref or search."
        return shown if text else f"{shown}\n{'Nothing matches the search.' if search else 'There is nothing to show.'}"

    async def location(self, recorder: Recorder) -> str:
        session = recorder.execution.session
        if session.page.url == "about:blank" and len(session.tabs) == 1:
            return "No page is open yet"
        try:
            title = await asyncio.wait_for(session.page.title(), 2)
        except (PlaywrightError, TimeoutError):
            title = ""
        text = f'Page {self.address(recorder, session.page.url)} "{self.safe(title)[:200]}"'
        others = [
            f"{index} {self.address(recorder, tab.url)}"
            for index, tab in enumerate(session.tabs)
            if tab is not session.page and not tab.is_closed()
        ]
        return f"{text}, tab {session.tabs.index(session.page)}. Other tabs: {', '.join(others)}" if others else text

    def node(self, page: Page, snapshot: Snapshot, ref: str) -> Node:
        """The element that `ref` was shown for, in a fresh snapshot."""
        identity = self._identities.get(ref.strip())
        if identity is None:
            raise Refusal(f'no snapshot has shown the ref "{ref}"', "Call browser_snapshot, and use a ref such as e12.")
        node = snapshot.by_ref(identity[1])
        if node is None or identity != (page, node.ref, node.role, node.name):
            raise Refusal(
                f"{ref} has changed or is no longer on the page",
                "Take a new snapshot. To check that something is gone, describe it with `target`.",
            )
        return node

    async def screenshot(self, page: Page) -> bytes:
        covered = secrets_on(page, self._masker)
        try:
            return await asyncio.wait_for(
                page.screenshot(type="jpeg", quality=70, scale="css", mask=covered), _SCREENSHOT_SECONDS
            )
        except PlaywrightError as error:
            raise translate(error, "take a screenshot") from None
        except TimeoutError:
            raise Failure("the page did not draw a screenshot in time") from None

    def _ref(self, page: Page, node: Node) -> str | None:
        if node.ref is None:
            return None
        identity = (page, node.ref, node.role, node.name)
        if identity not in self._refs:
            self._refs[identity] = ref = f"e{len(self._refs) + 1}"
            self._identities[ref] = identity
        return self._refs[identity]
