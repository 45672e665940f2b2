"""Hands each of a step's intents to the function that records it."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile
from typing import Any

from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find
from saffron.record.builtin.elements.view import View, ground
from saffron.record.builtin.steps import (
    clicks,
    contents,
    counts,
    dialogs,
    fields,
    navigation,
    presence,
    requests,
    states,
)
from saffron.record.builtin.steps.appearance import appearance
from saffron.record.recorder import Recorder
from saffron.values.parameters import parameters
from saffron.wording import intents as i
from saffron_schema import actions as a


async def record_intents(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
    if not recorder.execution.has_browser and not all(map(_needs_no_page, intents)):
        raise Declined("this step needs a page, and an @api scenario starts no browser", "Remove the @api tag.")
    await _find_fields_first(recorder, intents)
    later = list(dialogs.following(recorder))
    for at, intent in enumerate(intents):
        rest = intents[at + 1 :]
        about_dialogs = list(takewhile(dialogs.is_about_dialog, rest))
        if about_dialogs and not dialogs.is_about_dialog(intent):
            for answer in dialogs.answers(about_dialogs + later * (len(about_dialogs) == len(rest))):
                await recorder.record(answer)
        if isinstance(intent, i.Answer | i.SeeDialog):
            await dialogs.expect(recorder, intent, is_last=not about_dialogs and not later)
        elif isinstance(intent, i.Ready) and isinstance(intent.action, a.Request):
            await requests.send(recorder, intent.action, rest)
        else:
            try:
                await RECORDED_BY[type(intent)](recorder, intent)
            except Declined as declined:
                declined.done = at
                raise


def _needs_no_page(intent: i.Intent) -> bool:
    if isinstance(intent, i.Ready):
        return isinstance(intent.action, a.Request | a.ExpectStatus | a.ExpectJson | a.Wait | a.Call)
    return isinstance(intent, i.Extract)


async def _find_fields_first(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
    """A step with several fields is declined whole, not after half of a form. A choice may bring up later fields."""
    puts = [intent for intent in takewhile(lambda one: isinstance(one, i.Put), intents) if isinstance(intent, i.Put)]

    async def find_all(view: View) -> None:
        for put in puts:
            if (await find(view, put.element, "enter")).reading.widget != "text":
                return

    if len(puts) > 1:
        await ground(recorder, find_all)


async def _ready(recorder: Recorder, intent: i.Ready) -> None:
    if isinstance(intent.action, a.Call):
        await recorder.adopt(intent.action.replace(passes=list(parameters(recorder.step)) or None))
        return
    if isinstance(intent.action, a.ExpectStatus | a.ExpectJson):
        requests.require_request(recorder)
    await recorder.record(intent.action)


async def _nothing(recorder: Recorder, intent: i.HaveBrowser) -> None:
    """Every scenario has a browser already."""


RECORDED_BY: dict[type[i.Plain], Callable[[Recorder, Any], Awaitable[None]]] = {
    i.Ready: _ready,
    i.HaveBrowser: _nothing,
    i.Visit: navigation.visit,
    i.Open: navigation.open_page_or_element,
    i.UseTab: navigation.use_tab,
    i.At: navigation.at,
    i.Click: clicks.click,
    i.Handle: clicks.handle,
    i.IfShown: clicks.if_shown,
    i.Press: clicks.press,
    i.Drag: clicks.drag,
    i.SelectText: clicks.select_text,
    i.Put: fields.put,
    i.Choose: fields.choose,
    i.Deselect: fields.choose,
    i.ChooseAt: fields.choose_at,
    i.Upload: fields.upload,
    i.Extract: requests.extract,
    i.Exchange: requests.exchange,
    i.WaitFor: presence.wait_for,
    i.See: states.see,
    i.Holds: contents.holds,
    i.HasRows: contents.has_rows,
    **dict.fromkeys((i.Capture, i.Attribute, i.Differs, i.Amount, i.ListsEach), contents.on_readout),
    i.InState: states.in_state,
    i.Chosen: states.chosen,
    i.HasError: states.has_error,
    i.Formatted: states.formatted,
    i.Count: counts.count,
    i.Sorted: counts.is_sorted,
    i.InOrder: counts.in_order,
    i.LooksAsBefore: appearance,
    i.Accessible: appearance,
}
