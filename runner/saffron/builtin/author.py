"""The built-in recorder: reads a step with the grammar, and records what it asks for on the live page."""

from collections.abc import Sequence
from itertools import takewhile
from typing import assert_never

from playwright.async_api import Error as PlaywrightError

from saffron.builtin.acts import contents, counting, dialogs, entering, places, pointing, presence, requests
from saffron.builtin.declined import Declined
from saffron.builtin.grounding.view import Missing, View, ground
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.replay.failure import Failure, translate
from saffron.wording import intents as i
from saffron.wording.english.page_names import unknown_page
from saffron.wording.english.wordings import hint_for
from saffron.wording.reading import read
from saffron_schema import actions as a


async def record_step(recorder: Recorder) -> None:
    """Raises `Declined` while the page is untouched, and `Failure` when an action fails or a check is false."""
    step = recorder.step
    intents = read(step)
    if intents is None:
        raise Declined("the built-in recorder does not know this wording", hint_for(step.wording))
    checks = [i.is_check(intent) for intent in intents]
    if step.kind == "assertion" and any(checks) and not all(checks):
        raise Declined("this step both acts and checks", "Put the action in a `When` step of its own.")
    acts_under_then = step.kind == "assertion" and not any(checks)
    start, before = len(recorder.draft.actions), recorder.checkpoint()
    if acts_under_then:
        recorder.as_action()
    try:
        await _record_all(recorder, intents)
    except (Declined, Refusal) as declined:
        masker = recorder.execution.masker
        message, hint = masker.mask(declined.message), declined.hint and masker.mask(declined.hint)
        if any(not (action.is_check or isinstance(action, a.Dialog)) for action in recorder.draft.actions[start:]):
            raise Failure(message, hint) from None
        recorder.rollback(before)
        raise Declined(message, hint) from None
    except PlaywrightError as error:
        raise translate(error, "look at the page") from None
    _advise(recorder, intents, acts_under_then)


async def arm_dialog(recorder: Recorder) -> None:
    """Record the answers to the dialogs that the next steps speak of, so that they stand before this step's action."""
    intents = read(recorder.step)
    if not recorder.execution.has_browser or not recorder.step.wording:
        return
    if intents is None and recorder.step.kind == "assertion":
        return
    if intents and (all(map(i.is_check, intents)) or any(map(dialogs.is_about_dialog, intents))):
        return  # a step that answers a dialog itself arms all the answers, in their order
    wanted = dialogs.answers([intent for _, intent in dialogs.following(recorder)])
    for answer in wanted[len(recorder.execution.session.armed_dialogs) :]:
        await recorder.arm(dialogs.action_for(answer))


async def _record_all(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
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
            await _record(recorder, intent)


def _needs_no_page(intent: i.Intent) -> bool:
    offline = isinstance(intent, i.Ready) and isinstance(intent.action, a.ExpectStatus | a.ExpectJson | a.Wait)
    return offline or isinstance(intent, i.Send | i.Extract)


async def _find_fields_first(recorder: Recorder, intents: Sequence[i.Intent]) -> None:
    """A step with several fields is declined whole, not after half of a form. A choice may bring up later fields."""
    puts = [intent for intent in takewhile(lambda one: isinstance(one, i.Put), intents) if isinstance(intent, i.Put)]

    async def find_all(view: View) -> None:
        for put in puts:
            node = (await entering.find_field(view, put.element)).node
            if node and node.role not in ("textbox", "searchbox", "spinbutton"):
                return

    if len(puts) > 1:
        await ground(recorder, find_all)


async def _record(recorder: Recorder, intent: i.Plain) -> None:
    match intent:
        case i.Ready(action):
            if isinstance(action, a.ExpectStatus | a.ExpectJson):
                requests.require_request(recorder)
            await recorder.record(action)
        case i.Visit():
            await places.visit(recorder, intent)
        case i.Open(element):
            await _open(recorder, element)
        case i.HaveBrowser():
            pass
        case i.UseTab():
            await places.use_tab(recorder, intent)
        case i.At():
            await places.at(recorder, intent)
        case i.Click():
            await pointing.click(recorder, intent)
        case i.Handle():
            await pointing.handle(recorder, intent)
        case i.IfShown():
            await pointing.if_shown(recorder, intent.intent)
        case i.Press():
            await pointing.press(recorder, intent)
        case i.Drag():
            await pointing.drag(recorder, intent)
        case i.Put():
            await entering.put(recorder, intent)
        case i.Choose():
            await entering.choose(recorder, intent)
        case i.Upload():
            await entering.upload(recorder, intent)
        case i.Extract():
            await requests.extract(recorder, intent)
        case i.Exchange():
            await requests.exchange(recorder, intent)
        case i.WaitFor():
            await presence.wait_for(recorder, intent)
        case i.See(element, present):
            await (presence.see if present else presence.see_none)(recorder, element)
        case i.Count():
            await counting.count(recorder, intent)
        case i.Holds():
            await contents.holds(recorder, intent)
        case i.InState():
            await contents.in_state(recorder, intent)
        case i.Chosen():
            await contents.chosen(recorder, intent)
        case i.HasRows():
            await contents.has_rows(recorder, intent)
        case i.Capture() | i.Attribute() | i.Differs() | i.Amount() | i.ListsEach():
            await contents.on_readout(recorder, intent)
        case i.ChooseAt() | i.Deselect() | i.SelectText() | i.HasError() | i.Sorted() | i.InOrder() | i.Formatted():
            raise Declined("the built-in recorder cannot record this kind of step")
        case _:
            assert_never(intent)


async def _open(recorder: Recorder, element: i.Element) -> None:
    """A page of that name, or else the element."""
    place = i.Place(element.name or "", named=True)
    may_be_page = element.kind is None and element.scope is None
    if may_be_page and (places.url_of(recorder, place) or recorder.execution.page.url == "about:blank"):
        await places.visit(recorder, i.Visit(place))
        return
    try:
        await pointing.open_element(recorder, element)
    except Missing as missing:
        if may_be_page and not element.quoted:
            as_page = f"If it is a page: {unknown_page(place.text, recorder.config.pages)[1]}"
            missing.hint = "\n".join(filter(None, (missing.hint, as_page)))
        raise


def _advise(recorder: Recorder, intents: Sequence[i.Intent], acts_under_then: bool) -> None:
    step = recorder.step
    if acts_under_then:
        recorder.note("action under then", f"This step acts, but it stands under `Then`. Write `When {step.text}`.")
        recorder.edit(step.text, keyword="When", reason="action under then")
    if any(isinstance(intent, i.Ready) and isinstance(intent.action, a.Wait) for intent in intents):
        recorder.note(
            "fixed wait",
            'A pause is slow when it is too long and flaky when it is too short. Write `I wait for "…" to appear`.',
        )
