"""A field that is being set: reading it again, and reaching its parts."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.async_api import Locator
from pydantic import JsonValue

from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.locators.element_state import Found, Reading, read
from saffron.locators.query import verb
from saffron.locators.resolver import by_ref
from saffron.replay.execution import Execution
from saffron.replay.find_element import Element, refuse_lost_entry
from saffron_schema.target import Target

MOMENT_MS = 1000


@dataclass(frozen=True)
class Field:
    execution: Execution
    target: Target
    element: Element
    limit: Deadline

    def __str__(self) -> str:
        return describe_target(self.target)

    @property
    def deadline(self) -> Deadline:
        """A new one each time: opening a list, finding an option and clicking it each get the whole time."""
        return self.execution.deadline(self.limit.timeout_ms)

    @property
    def reading(self) -> Reading:
        """As it was found."""
        return self.element.reading

    @property
    def locator(self) -> Locator:
        """The very element, since using a widget often changes what it is called."""
        return by_ref(self.element.root, self.reading.ref)

    def moment(self) -> Deadline:
        return self.execution.deadline(min(MOMENT_MS, self.execution.config.action_timeout_ms))

    def part(self, name: str, argument: JsonValue = None) -> Locator:
        return self.locator.locator(verb(name, argument))

    async def look(self, locator: Locator) -> Found:
        found = await read(self.element.root, locator, self.deadline)
        refuse_lost_entry(self.execution, found)
        return found

    async def now(self, locator: Locator | None = None) -> Reading | None:
        """None once it is gone. One that the page has drawn anew is found again by its target."""
        for candidate in (locator or self.locator, self.element.locator):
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
        sent_since = self.execution.session.network.exchanges[self.element.requests_before :]
        return None if any(sent.request.is_navigation_request() for sent in sent_since) else reading
