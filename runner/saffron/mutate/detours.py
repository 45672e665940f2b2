"""Detours from a scenario's end to where a user could see what was saved: a reload, another page, a record."""

import re
from collections.abc import Sequence

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.errors import SaffronError
from saffron.heal.name_similarity import is_destructive
from saffron.language.wording import quoted_values
from saffron.mutate.differences import SoundPages
from saffron.mutate.replays import Replay
from saffron.mutate.views import Place, View
from saffron.mutate.volatile_text import has_letters, has_number
from saffron.record.builtin.dry_run import try_step
from saffron.replay.waiting.settle import settle
from saffron.wording.english import writing
from saffron.wording.english.page_words import IN_PAGE, OPENS_A_RECORD

Detour = tuple[str, ...]
"""Whole steps. One that does not start by opening an address starts at the scenario's last page."""
_RELOAD = (writing.RELOAD,)
_MOST_VISITED = 3
_MOST_LINKS = 5
_MOST_RECORDS = 2
_MOST_STEPS = 3


def opens_address(detour: Detour) -> bool:
    return bool(detour) and detour[0].startswith(writing.visit("", is_first=False).removesuffix('"'))


class Explorer:
    """Takes detours in a replay whose steps have all passed, and adds what they lead to to its views."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._execution = replay, replay.execution
        self._last_url = self._execution.page.url
        self._at: Detour | None = ()
        self._clicked: set[str] = set()

    async def discover(self, sound: SoundPages, visited: Sequence[str]) -> None:
        """Goes back to the addresses that were `visited`, and follows other links while a value is yet to be seen."""
        end = self._replay.views[self._replay.end]
        since_load = self._execution.session.network.since_load(self._execution.page)
        known = set[str]()
        if not (since_load and since_load[0].is_write):  # a reload would send the form again
            known.add(end.address)
            is_fresh = not any(each.is_write for each in since_load[1:])
            await self._search(sound, _RELOAD, onward=() if is_fresh else _RELOAD)
        links = [url for words, url in end.links if _is_harmless(f"{words} {url}")]
        for addresses, most in ((reversed(visited), _MOST_VISITED), (links, _MOST_LINKS)):
            steady = (each for each in addresses if each[:1] == "/" and (each in sound.own or not has_number(each)))
            for address in [each for each in dict.fromkeys(steady) if each not in known][:most]:
                if addresses is links and sound.entered and all(map(sound.shows_after_detour, sound.entered)):
                    return
                known.add(address)
                await self._search(sound, start := (writing.visit(address, is_first=False),), onward=start)

    async def _search(self, sound: SoundPages, detour: Detour, onward: Detour) -> None:
        """Takes the detour, and goes into the scenario's records from there. Those ways start with `onward`."""
        views = self._replay.views
        seen = [(view.address, view.lines) for place, view in views.items() if place.detour]
        if (view := await self.follow(detour)) and (view.address, view.lines) in seen:
            del views[Place(self._replay.end.before, detour)]
        elif view and len(onward) < _MOST_STEPS:
            for click in [each for each in _record_links(view, sound) if each not in self._clicked][:_MOST_RECORDS]:
                self._clicked.add(click)
                await self._search(sound, (*onward, click), (*onward, click))

    async def follow(self, detour: Detour) -> View | None:
        """None when one of its steps cannot be done."""
        is_there = self._at == detour[:-1] or (self._at == _RELOAD and len(detour) == 1)
        self._at, place = None, Place(self._replay.end.before, detour)
        try:
            if not is_there and not opens_address(detour):
                await self._execution.page.goto(self._last_url)
            for line in detour[-1:] if is_there else detour:
                await self._do(line)
        except (PlaywrightError, SaffronError):
            return None
        self._at = detour
        await self._replay.look(place)
        return self._replay.views.get(place)

    async def _do(self, line: str) -> None:
        execution, page = self._execution, self._execution.page
        if line == writing.RELOAD:
            await page.reload()
        elif opens_address((line,)):
            address = execution.values.resolve(quoted_values(line)[0].value, execution.step)
            await page.goto(urls.absolute(address, execution.config.base_url))
        else:
            await settle(execution.session, execution.deadline())
            trial = await try_step(self._replay.recorder, line.partition(" ")[2])
            if trial.problem:
                raise trial.problem
            await trial.elements[-1].click(timeout=execution.deadline().ms)


def _is_harmless(link: str) -> bool:
    return not is_destructive(link) and not re.search(IN_PAGE["signOut"], re.sub(r"[\W_]", " ", link), re.IGNORECASE)


def _record_links(view: View, sound: SoundPages) -> list[str]:
    """The clicks that open a record which the scenario has entered or named, or the form of the one that is open."""
    cells = {cell for row in view.rows for cell in row}
    names = [name for name in sound.own if has_letters(name) and (name in sound.entered or name in cells)]
    phrases = [
        control.phrase
        for name in names
        for control in view.controls
        if (control.entry.role == "link" and control.name == name)
        or (OPENS_A_RECORD.fullmatch(control.name.replace(name, "").strip()) and name in control.phrase)
    ]
    if any(map(view.shows, sound.entered)):
        unscoped = (each for each in view.controls if len(quoted_values(each.phrase)) == 1)
        phrases += [each.phrase for each in unscoped if OPENS_A_RECORD.fullmatch(each.name)]
    return [writing.click(phrase) for phrase in dict.fromkeys(phrases)]
