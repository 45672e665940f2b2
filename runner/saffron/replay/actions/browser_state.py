"""Sets up what a page finds around it: the network, the clock, cookies and local storage. Operands are resolved."""

import asyncio
from datetime import datetime, timedelta
from typing import assert_never

from saffron.browser import urls
from saffron.browser.offline import go_offline
from saffron.failure import Broken
from saffron.replay.execution import Execution
from saffron_schema import browser_state as s

_EVERY_TIMER_MS = 300_000
"""Up to here, each timer on the way fires as often as it would have. Past it, that would take too long."""
_LARGEST_SIDE = 10_000
_ADVANCE_SECONDS = 30


async def arrange(execution: Execution, action: s.Arrangement) -> None:
    context = execution.session.context
    match action:
        case s.Mock():
            await execution.mocks.add(context, action, execution.step)
        case s.Unmock():
            execution.mocks.withdraw(context, action)
        case s.Connection(action="goOffline"):
            await go_offline(context)
        case s.Connection():
            await context.set_offline(False)
        case s.Resize():
            await _resize(execution, int(action.width), int(action.height))
        case s.SetClock():
            await execution.clock.set(_moment(execution, action.value), frozen=bool(action.frozen))
        case s.AdvanceClock():
            await _advance(execution, int(action.ms))
        case s.Store(action="setCookie"):
            await _set_cookie(execution, action)
        case s.Store():
            await _set_storage(execution, action)
        case _:
            assert_never(action)
    if isinstance(action, s.SetClock | s.AdvanceClock):
        execution.values.now = execution.clock.now().astimezone(execution.project.zone)


async def _resize(execution: Execution, width: int, height: int) -> None:
    if not all(0 < side <= _LARGEST_SIDE for side in (width, height)):
        raise Broken(f"a window cannot be {width} by {height}", f"Each side is from 1 to {_LARGEST_SIDE} pixels.")
    await execution.page.set_viewport_size({"width": width, "height": height})


def _moment(execution: Execution, text: str) -> datetime:
    text = text.strip()
    is_time_alone = ":" in text[:3]
    try:
        moment = datetime.fromisoformat(f"{execution.values.now.date()} {text:0>5}" if is_time_alone else text)
    except ValueError:
        raise Broken(f'"{text}" is not a time', 'Write it as "2027-01-05 09:00", with the year first.') from None
    return moment if moment.tzinfo else moment.replace(tzinfo=execution.project.zone)


async def _advance(execution: Execution, ms: int) -> None:
    try:
        advancing = execution.clock.advance(timedelta(milliseconds=ms), every_timer=ms <= _EVERY_TIMER_MS)
        await asyncio.wait_for(advancing, _ADVANCE_SECONDS)
    except TimeoutError:
        raise Broken(f"the page's timers did not get through {ms} ms in {_ADVANCE_SECONDS} seconds") from None


def _origin(execution: Execution) -> str:
    """The open page's, or before there is one, the app's."""
    url = execution.page.url
    return urls.origin(url if url.startswith("http") else urls.absolute("/", execution.config.base_url))


async def _set_cookie(execution: Execution, action: s.Store) -> None:
    context = execution.session.context
    await context.clear_cookies(name=action.name)  # or one with another path would stand beside it
    if action.value is not None:
        await context.add_cookies([{"name": action.name, "value": action.value, "url": f"{_origin(execution)}/"}])


async def _set_storage(execution: Execution, action: s.Store) -> None:
    page, context, origin = execution.page, execution.session.context, _origin(execution)
    if page.url.startswith("http"):
        storage = page.local_storage
        await (
            storage.remove_item(action.name) if action.value is None else storage.set_item(action.name, action.value)
        )
        return
    state = await context.storage_state(indexed_db=True)
    if all(each["origin"] != origin for each in state["origins"]):
        state["origins"].append({"origin": origin, "localStorage": []})
    own = next(each for each in state["origins"] if each["origin"] == origin)
    own["localStorage"] = [item for item in own["localStorage"] if item["name"] != action.name]
    if action.value is not None:
        own["localStorage"].append({"name": action.name, "value": action.value})
    await context.set_storage_state(state)
