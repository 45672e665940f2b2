"""The actions on an element: clicking, typing, dragging, uploading and waiting for it. Operands are resolved."""

from functools import partial
from pathlib import Path

from playwright.async_api import Error as PlaywrightError

from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.failure import Broken, Failure, NotFound, NotSent
from saffron.locators.element_state import Found
from saffron.locators.query import Purpose, verb
from saffron.project.uploads import upload_fault
from saffron.replay.actions import pointer, scrolling
from saffron.replay.element import Element
from saffron.replay.execution import Execution
from saffron.replay.find_element import find, frame_is_absent, look
from saffron.replay.waiting.page_loads import allowing_page_load
from saffron.replay.waiting.settle import settle
from saffron.replay.widgets import checkbox, dates, select, setting
from saffron_schema import actions as a

_CHOOSER_MS = 1000

OnElement = a.Click | a.Point | a.Enter | a.Press | a.Drag | a.UploadFile | a.CaptureText


async def act_on_element(execution: Execution, action: OnElement, deadline: Deadline) -> None:
    if action.target is None:
        if isinstance(action, a.Press):
            await execution.page.keyboard.press(action.key)
        elif isinstance(action, a.UploadFile):
            execution.session.arm_upload(_upload(execution, action.value))
        return
    if action.action == "scrollTo":
        await scrolling.scroll_until_rendered(execution, action.target, deadline)
    if isinstance(action, a.Click) and action.advance and not (await look(execution, action.target)).count:
        await scrolling.advance_until_shown(execution, action.target, action.advance)
    if action.target.kind == "day":
        await dates.turn_to_day(execution, action.target, deadline)
    # File inputs are often hidden behind a styled button, and a page's body may have no height.
    hidden_too = action.action in ("uploadFile", "scrollToTop", "scrollToBottom")
    element = await find(
        execution, action.target, deadline, hidden_too=hidden_too, to_click=isinstance(action, a.Click)
    )
    execution.last_action.reading = element.reading
    tabs = len(execution.session.tabs)
    page = execution.page
    try:
        async with allowing_page_load(execution):
            await _act(action, element)
    except PlaywrightError:
        closed_itself = page.is_closed() and not execution.page.is_closed() and isinstance(action, a.Click | a.Press)
        if not closed_itself:
            raise
    if isinstance(action, a.Click):
        await _follow_click(execution, element, tabs)


async def _act(action: OnElement, element: Element) -> None:
    execution, deadline = element.execution, element.deadline
    locator, timeout = element.by_target, deadline.ms
    if element.target.meaning and element.reading.tag == "input" and element.reading.widget in ("tick", "popup"):
        # A library draws its own box over the input, and that is what a pointer meets.
        locator = locator.locator(verb("handle")) if action.action in ("click", "hover") else locator
    match action:
        case a.Click() if element.reading.tag == "option" and element.target.meaning:
            await select.choose_own(element)
        case a.Click():
            click = partial(
                locator.click, button=action.button, click_count=action.click_count, modifiers=action.modifiers
            )
            await pointer.point(element, locator, click)
        case a.Point(action="hover"):
            await pointer.point(element, locator, locator.hover)
        case a.Point(action="scrollTo"):
            await locator.scroll_into_view_if_needed(timeout=timeout)
        case a.Point(action="scrollToTop" | "scrollToBottom"):
            await element.part("scroll-to-edge", action.action.removeprefix("scrollTo").lower()).count()
        case a.Point(action="selectText"):
            await locator.click(timeout=timeout)  # an editor starts to follow the selection once it has been entered
            if not await locator.locator(verb("select-text", element.target.text or element.reading.content)).count():
                raise Failure(f"{element} could not be selected")
        case a.Point(action="check" | "uncheck"):
            await checkbox.tick(element, action.action == "check")
        case a.Enter():
            await setting.enter(element, action)
        case a.Press():
            await locator.press(action.key, timeout=timeout)
        case a.Drag():
            destination = await find(execution, action.to, deadline)
            # Drag libraries start only after the pointer has made several moves.
            await locator.drag_to(destination.by_target, steps=5, timeout=deadline.ms)
        case a.UploadFile() if element.reading.tag in ("input", "label"):
            await locator.set_input_files(_upload(execution, action.value), timeout=timeout)
        case a.UploadFile():
            path = _upload(execution, action.value)
            async with execution.page.expect_file_chooser(timeout=timeout) as opening:
                await locator.click(timeout=timeout)
            await (await opening.value).set_files(path)
        case a.CaptureText():
            await _capture(execution, action, deadline)
        case _:
            raise Broken(f"nothing performs the action {action.action}")


async def _follow_click(execution: Execution, element: Element, tabs_before: int) -> None:
    """The tab or file chooser that a click opens arrives after the click has returned."""
    session, attributes = execution.session, element.reading.attributes
    href = attributes.get("href", "#")
    opens_tab = (
        attributes.get("target") == "_blank"
        and "download" not in attributes
        and not href.startswith(("#", "mailto:", "tel:", "javascript:"))
    )
    if not opens_tab and not session.armed_upload:
        return
    async for _ in execution.deadline(None if opens_tab else _CHOOSER_MS).attempts():
        downloaded = any(step == execution.step for step, _ in session.downloads)
        if (len(session.tabs) > tabs_before or downloaded) if opens_tab else not session.armed_upload:
            return


async def _capture(execution: Execution, action: a.CaptureText, deadline: Deadline) -> None:
    await settle(execution.session, execution.deadline())  # or it would keep the value from before
    async for _ in deadline.attempts():
        found = await look(execution, action.target, deadline)
        if found.count == 1 and (text := found.readings[0].content):
            execution.values.captured[action.save_as] = text
            return
    raise Failure(f'{describe_target(action.target)} is empty, so there is nothing to save as "{action.save_as}"')


def _upload(execution: Execution, name: str) -> Path:
    if fault := upload_fault(execution.project.root, name):
        raise Broken(*fault)
    return (execution.project.root / name).resolve()


async def wait_for(execution: Execution, action: a.WaitFor, deadline: Deadline) -> None:
    purpose = Purpose.ALL if action.target.meaning else Purpose.ACT
    if action.state == "hidden":
        await settle(execution.session, deadline)
    async for _ in deadline.attempts():
        gone = await frame_is_absent(execution, action.target)
        found = Found() if gone else await look(execution, action.target, deadline, purpose)
        if found.answered and not found.doubts and (found.count > 0) == (action.state == "visible"):
            return
    error = NotFound if action.state == "visible" else NotSent
    raise error(f"{describe_target(action.target)} was not {action.state} after {deadline.timeout_ms:g} ms")
