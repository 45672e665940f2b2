"""What a page shows at one point of a replay, in words that are the same in every execution."""

import asyncio
import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.live.suggestions.elements import Control, page_contents, portable
from saffron.live.suggestions.steps import state_checks
from saffron.locators.selector_engine import script
from saffron.mutate.volatile_text import has_letters, is_time_or_id
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import await_side_effects
from saffron.replay.waiting.settle import settle
from saffron.values.candidates import candidates

Row = tuple[str, ...]
_FIGURE = re.compile(r"(?<!\S)[^\w\s]*\d[^\sA-Za-z]*(?!\S)")


class Place(NamedTuple):
    """Where a check could stand."""

    before: int
    """The index of the step that it would go before, or one past the last."""
    detour: tuple[str, ...] = ()
    """The steps that lead to it from the scenario's end, such as a reload."""


@dataclass(frozen=True)
class View:
    """Its texts are templates."""

    address: str
    lines: tuple[str, ...]
    lists: tuple[tuple[Row, ...], ...] = ()
    messages: tuple[str, ...] = ()
    """Its alerts, statuses and toasts."""
    images: tuple[str, ...] = ()
    required: frozenset[str] = frozenset()
    """The HTML names of the fields that must be filled in."""
    links: tuple[tuple[str, str], ...] = ()
    """The words and the address of each link to another part of the app."""
    controls: tuple[Control, ...] = ()
    """Only from the scenario's end on, as they take longer to read."""
    states: Mapping[str, str] = field(default_factory=dict)
    """The checks that hold for those controls, each with its control's name."""

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.lists for row in rows]

    @property
    def neighbours(self) -> list[tuple[str, str]]:
        """The name of each row, with that of the next."""
        return [pair for rows in self.lists for pair in pairwise(map(name_of, rows))]

    def has_in_order(self, first: str, second: str) -> bool:
        names = [*map(name_of, self.rows)]
        return names.count(first) == names.count(second) == 1 and names.index(first) < names.index(second)

    def kinds_called(self, name: str) -> set[str]:
        """Whether it has a link of that name, and a row."""
        links = {"link" for each in self.controls if each.entry.role == "link" and each.name == name}
        return links | {"row" for row in self.rows if name_of(row) == name}

    def shows(self, text: str) -> bool:
        return has_words(self._whole_text, text)

    def shows_value(self, value: str) -> bool:
        """As text, or in a field."""
        return self.shows(value) or any(has_words(line, value) for line in self.states)

    @cached_property
    def _whole_text(self) -> str:
        return "\n".join(self.lines)


def name_of(row: Row) -> str:
    """Its first words, without a number that may be an id or its position."""
    parts = (part.strip() for cell in row if not is_time_or_id(cell) for part in _FIGURE.split(cell))
    return next(filter(has_letters, parts), "")


def has_words(text: str, words: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(words.casefold())}(?!\w)", text.casefold()) is not None


async def come_to_rest(execution: Execution) -> None:
    await await_side_effects(execution)
    await settle(execution.session, execution.deadline())


async def take_view(recorder: Recorder, *, with_controls: bool = False) -> View:
    execution = recorder.execution
    await come_to_rest(execution)
    found, _ = await asyncio.gather(_read_frames(execution), execution.collect_secrets())
    template, base_url = templates_for(recorder), execution.config.base_url
    view = View(
        address=template(urls.relative(execution.page.url, base_url)),
        lines=tuple(dict.fromkeys(map(template, found["lines"]))),
        lists=tuple(tuple(tuple(map(template, row)) for row in rows) for rows in found["lists"]),
        messages=tuple(map(template, found["messages"])),
        images=tuple(map(template, found["images"])),
        required=frozenset(found["required"]),
        links=tuple((words, template(urls.relative(url, base_url))) for words, url in found["links"]),
    )
    if not with_controls:
        return view
    controls, with_values = (await page_contents(recorder)).controls, _value_tokens(recorder)
    states = {with_values(check.line): each.name for each in controls for check in state_checks(recorder, each)}
    named = (replace(each, phrase=with_values(each.phrase), name=with_values(each.name)) for each in controls)
    return replace(view, controls=tuple(named), states=states)


async def _read_frames(execution: Execution) -> Mapping[str, list[Any]]:
    found: dict[str, list[Any]] = defaultdict(list)
    for frame in (frame for frame in execution.page.frames if frame.url):
        with contextlib.suppress(PlaywrightError, TimeoutError):  # it has gone, or is frozen
            read = await asyncio.wait_for(frame.evaluate(script("mutation"), ["read"]), execution.deadline().seconds)
            for name, items in read.items():
                found[name] += items
    return found


def templates_for(recorder: Recorder) -> Callable[[str], str]:
    """Gives a page's text the tokens of the scenario's values, so that a check follows each row, run and day."""
    with_values = _value_tokens(recorder)
    return cache(lambda text: with_values(portable(recorder, text)))


def _value_tokens(recorder: Recorder) -> Callable[[str], str]:
    execution = recorder.execution
    entries = (entry for seen in execution.evidence.values() for entry in seen.entries)
    pairs = [(entry.value, getattr(entry.action, "value", "")) for entry in entries]
    pairs += [(each.value, each.template) for each in reversed(candidates(execution.values, execution.step))]
    known = {portable(recorder, value): template for value, template in pairs if len(value) > 1}
    tokens = {text: template for text, template in known.items() if text != template and "{env:" not in text}
    longest_first = "|".join(map(re.escape, sorted(tokens, key=len, reverse=True))) or "(?!)"
    return lambda text: re.sub(rf"(?<![\w{{<:])(?:{longest_first})(?!\w)", lambda found: tokens[found[0]], text)
