"""Hands each of a step's intents to the act that records it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.lookup import find
from saffron.record.builtin.elements.view import Missing, View, ground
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
from saffron.wording.english.page_names import unknown_page
from saffron_schema import actions as a


async def record_intents(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
    if not recorder.execution.has_browser and not all(map(_needs_no_page, intents)):
        raise Declined("this step needs a page, and an @api scenario starts no browser", "Remove the @api tag.")
    await _find_fields_first(recorder, intents)
    later = [intent for _, intent in dialogs.following(recorder)]
    for at, intent in enumerate(intents):
        rest = intents[at + 1 :]
        about_dialogs = list(takewhile(dialogs.is_about_dialog, rest))
        if about_dialogs and not dialogs.is_about_dialog(intent):
            await dialogs.arm(recorder, dialogs.answers(about_dialogs + later * (len(about_dialogs) == len(rest))))
        if isinstance(intent, i.Answer | i.SeeDialog):
            await dialogs.expect(recorder, intent, is_last=not about_dialogs and not later)
        elif isinstance(intent, i.Send):
            await requests.send(recorder, intent, rest)
        else:
            try:
                await _record(recorder, intent)
            except Declined as declined:
                declined.done = at
                raise


def _needs_no_page(intent: i.Intent) -> bool:
    offline = isinstance(intent, i.Ready) and isinstance(intent.action, a.ExpectStatus | a.ExpectJson | a.Wait | a.Call)
    return offline or isinstance(intent, i.Send | i.Extract)


async def _find_fields_first(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
    """A step with several fields is declined whole, not after half of a form. A choice may bring up later fields."""
    puts = [intent for intent in takewhile(lambda one: isinstance(one, i.Put), intents) if isinstance(intent, i.Put)]

    async def find_all(view: View) -> None:
        for put in puts:
            if (await find(view, put.element, "enter")).reading.widget != "text":
                return

    if len(puts) > 1:
        await ground(recorder, find_all)


async def _record(recorder: Recorder, intent: i.Plain) -> None:
    match intent:
        case i.Ready(a.Call() as call):
            await recorder.adopt(call.replace(passes=list(parameters(recorder.step)) or None))
        case i.Ready(action):
            if isinstance(action, a.ExpectStatus | a.ExpectJson):
                requests.require_request(recorder)
            await recorder.record(action)
        case i.Visit():
            await navigation.visit(recorder, intent)
        case i.Open(element):
            await _open(recorder, element)
        case i.HaveBrowser():
            pass
        case i.UseTab():
            await navigation.use_tab(recorder, intent)
        case i.At():
            await navigation.at(recorder, intent)
        case i.Click():
            await clicks.click(recorder, intent)
        case i.Handle():
            await clicks.handle(recorder, intent)
        case i.IfShown():
            await clicks.if_shown(recorder, intent.intent)
        case i.Press():
            await clicks.press(recorder, intent)
        case i.Drag():
            await clicks.drag(recorder, intent)
        case i.Put():
            await fields.put(recorder, intent)
        case i.Choose():
            await fields.choose(recorder, intent)
        case i.Upload():
            await fields.upload(recorder, intent)
        case i.Extract():
            await requests.extract(recorder, intent)
        case i.Exchange():
            await requests.exchange(recorder, intent)
        case i.WaitFor():
            await presence.wait_for(recorder, intent)
        case i.See(element, present):
            await (presence.see if present else presence.see_none)(recorder, element)
        case i.Count():
            await counts.count(recorder, intent)
        case i.Holds():
            await contents.holds(recorder, intent)
        case i.InState():
            await states.in_state(recorder, intent)
        case i.Chosen():
            await states.chosen(recorder, intent)
        case i.HasRows():
            await contents.has_rows(recorder, intent)
        case i.Capture() | i.Attribute() | i.Differs() | i.Amount() | i.ListsEach():
            await contents.on_readout(recorder, intent)
        case i.ChooseAt():
            await fields.choose_at(recorder, intent)
        case i.Deselect(option, element):
            await fields.choose(recorder, i.Choose(option, element), wanted=False)
        case i.SelectText():
            await clicks.select_text(recorder, intent)
        case i.HasError():
            await states.has_error(recorder, intent)
        case i.Formatted():
            await states.formatted(recorder, intent)
        case i.Sorted():
            await counts.is_sorted(recorder, intent)
        case i.InOrder():
            await counts.in_order(recorder, intent)
        case i.LooksAsBefore() | i.Accessible():
            await appearance(recorder, intent)
        case _:
            assert_never(intent)


async def _open(recorder: Recorder, element: i.Element) -> None:
    """A page of that name, or else the element."""
    place = i.Place(element.name or "", named=True)
    may_be_page = element.kind is None and element.scope is None
    if may_be_page and (navigation.url_of(recorder, place) or recorder.execution.page.url == "about:blank"):
        await navigation.visit(recorder, i.Visit(place))
        return
    try:
        await clicks.open_element(recorder, element)
    except Missing as missing:
        if may_be_page and not element.quoted:
            as_page = f"If it is a page: {unknown_page(place.text, recorder.config.pages)[1]}"
            missing.hint = "\n".join(filter(None, (missing.hint, as_page)))
        raise
