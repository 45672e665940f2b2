"""The element that an action has found: reading it again, and reaching its parts."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.async_api import Locator, Page
from pydantic import JsonValue

from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.failure import Failure
from saffron.locators.element_state import Found, Reading, read
from saffron.locators.query import verb
from saffron.locators.resolver import Root, by_ref
from saffron.replay.execution import Execution
from saffron_schema.target import Target

_MOMENT_MS = 1000


def refuse_lost_entry(execution: Execution, found: Found) -> Found:
    if found.entry_lost:
        raise Failure(f"{execution.last_filled} did not keep the value: it went back to its old one when it was left")
    return found


@dataclass(frozen=True)
class Element:
    execution: Execution
    target: Target
    root: Root
    by_target: Locator
    """Finds it afresh at each use, also when the page has drawn it anew."""
    reading: Reading
    """As it was found."""
    timeout_ms: float
    requests_before: int
    """How many requests the context had sent when it was found."""

    def __str__(self) -> str:
        return describe_target(self.target)

    @property
    def deadline(self) -> Deadline:
        """A new one each time: opening a list, finding an option and clicking it each get the whole time."""
        return self.execution.deadline(self.timeout_ms)

    @property
    def locator(self) -> Locator:
        """The very element, since using a widget often changes what it is called."""
        return by_ref(self.root, self.reading.ref)

    def moment(self) -> Deadline:
        return self.execution.deadline(min(_MOMENT_MS, self.execution.config.action_timeout_ms))

    def part(self, name: str, argument: JsonValue = None) -> Locator:
        return self.locator.locator(verb(name, argument))

    async def look(self, locator: Locator) -> Found:
        return refuse_lost_entry(self.execution, await read(self.root, locator, self.deadline))

    async def now(self, locator: Locator | None = None) -> Reading | None:
        """None once it is gone."""
        for candidate in (locator or self.locator, self.by_target):
            if (found := await self.look(candidate)).count == 1:
                return found.readings[0]
        return None

    async def wrong(
        self, is_right: Callable[[Reading], bool], deadline: Deadline | None = None, *, locator: Locator | None = None
    ) -> Reading | None:
        """The field as it is, when that stays wrong. One that the entry made the page leave behind is not judged."""
        reading = None
        async for _ in (deadline or self.moment()).attempts():
            if (reading := await self.now(locator)) is None or is_right(reading):
                return None
        return None if self._is_left_behind() else reading

    def _is_left_behind(self) -> bool:
        """What a frame loads, such as an advert, does not replace the page around it."""
        sent = self.execution.session.network.exchanges[self.requests_before :]
        is_framed = not isinstance(self.root, Page)
        return any(each.request.is_navigation_request() if is_framed else each.is_page for each in sent)
