"""The ways on from a scenario's end to where a user could see what was saved: a reload, an earlier page, a record."""

from collections.abc import AsyncIterator, Collection, Sequence

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.errors import SaffronError
from saffron.language.wording import quoted_values
from saffron.mutate.views import View, own_values, take_view
from saffron.mutate.volatile_text import has_number
from saffron.record.builtin.dry_run import try_step
from saffron.record.recorder import Recorder
from saffron.replay.waiting.settle import settle
from saffron.wording.english import writing
from saffron.wording.english.page_words import OPENS_A_RECORD

Detour = tuple[str, ...]
"""Whole steps. One that does not start by opening an address starts at the scenario's last page."""
_MOST_PAGES = 3
_MOST_RECORDS = 2


def opens_address(detour: Detour) -> bool:
    return bool(detour) and detour[0].startswith(writing.visit("", is_first=False).removesuffix('"'))


class Explorer:
    """Takes detours in an execution whose steps have all passed."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._execution = recorder, recorder.execution
        self._last_url = self._execution.page.url
        self._at: Detour | None = ()

    async def discover(
        self, end: View, visited: Sequence[str], entered: Sequence[str]
    ) -> AsyncIterator[tuple[Detour, View]]:
        """From the addresses of the scenario's pages and the values that it entered, as templates."""
        network, own = self._execution.session.network, own_values(self._recorder)
        since_load = network.since_load(self._execution.page)
        can_reload = not (since_load and since_load[0].is_write)  # that would send the form again
        is_fresh = not any(each.is_write for each in since_load[1:])
        addresses = [
            address
            for address in dict.fromkeys(reversed(visited))
            if address.startswith("/") and (address in own or not has_number(address))
            if address != end.address or not can_reload
        ]
        starts = [(writing.RELOAD,)] * can_reload
        starts += [(writing.visit(address, is_first=False),) for address in addresses[:_MOST_PAGES]]
        seen: list[View] = []
        for start in starts:
            if (view := await self.follow(start)) is None or any(_is_same(view, other) for other in seen):
                continue
            seen.append(view)
            yield start, view
            for click in _record_links(view, own, entered)[:_MOST_RECORDS]:
                detour = (click,) if is_fresh and start == (writing.RELOAD,) else (*start, click)
                if (record := await self.follow(detour)) and not any(_is_same(record, other) for other in seen):
                    seen.append(record)
                    yield detour, record

    async def follow(self, detour: Detour) -> View | None:
        """None when one of its steps cannot be done."""
        try:
            is_there = self._at == detour[:-1] or (self._at == (writing.RELOAD,) and len(detour) == 1)
            if not is_there and not opens_address(detour):
                await self._execution.page.goto(self._last_url)
            self._at = None
            for line in detour[-1:] if is_there else detour:
                await self._do(line)
            view = await take_view(self._recorder, with_controls=True)
        except (PlaywrightError, SaffronError):
            return None
        self._at = detour
        return view

    async def _do(self, line: str) -> None:
        execution, page = self._execution, self._execution.page
        if line == writing.RELOAD:
            await page.reload()
        elif opens_address((line,)):
            address = execution.values.resolve(quoted_values(line)[0].value, execution.step)
            await page.goto(urls.absolute(address, execution.config.base_url))
        else:
            await settle(execution.session, execution.deadline())
            trial = await try_step(self._recorder, line.partition(" ")[2])
            if trial.problem:
                raise trial.problem
            await trial.elements[-1].click(timeout=execution.deadline().ms)


def _record_links(view: View, own: Collection[str], entered: Sequence[str]) -> list[str]:
    """The clicks that open a record which the scenario has entered or named."""
    rows = [row for rows in view.lists for row in rows]
    entered = [value for value in entered if any(map(str.isalpha, value))]
    with_entry = [row[0] for row in rows if any(value in row for value in entered)]
    names = [*entered, *(row[0] for row in rows if row[0] in own), *(name for name in with_entry if name in own)]
    phrases = (
        control.phrase
        for name in names
        for control in view.controls
        if (control.entry.role == "link" and control.name == name)
        or (OPENS_A_RECORD.fullmatch(control.name.replace(name, "").strip()) and _quotes(control.phrase, name))
    )
    return [writing.click(phrase) for phrase in dict.fromkeys(phrases)]


def _quotes(phrase: str, name: str) -> bool:
    return any(name in each.value for each in quoted_values(phrase))


def _is_same(view: View, other: View) -> bool:
    return (view.address, view.lines) == (other.address, other.lines)
