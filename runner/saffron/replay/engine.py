"""Performs one action or check. Replay, recording, healing and every proof go through here."""

import asyncio
from typing import assert_never

from playwright.async_api import Error as PlaywrightError

from saffron.deadline import Deadline
from saffron.describe.action import describe_action
from saffron.describe.target import describe_target
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure, NotFound, NotSent, translate, translating
from saffron.replay import dry_run
from saffron.replay.actions import api_requests, browser_state, interactions, navigation
from saffron.replay.assertions import elements, network, storage_and_console, url_and_title
from saffron.replay.assertions.accessibility import check_accessible
from saffron.replay.assertions.matchers import OnElements
from saffron.replay.baseline.error_pages import error_page, is_about_page
from saffron.replay.execution import Execution
from saffron.replay.find_element import is_there
from saffron.replay.python.calls import call_step
from saffron.replay.waiting.after_action import await_side_effects, waits_for_side_effects, was_held_up
from saffron.values.operands import resolve_action
from saffron_schema import actions as a
from saffron_schema import browser_state as s
from saffron_schema.appearance import ExpectAccessible, ExpectPicture
from saffron_schema.effects import Effect, does


async def perform(execution: Execution, action: a.Action, *, timeout_ms: float | None = None, retries: int = 0) -> None:
    """Resolve `action` for the current step and do it. Raises `Failure`."""
    try:
        resolved = resolve_action(execution.values, action, execution.step)
        if dry_run.skips(resolved):
            return None
        execution.note_performed(resolved)
        if resolved.optional and resolved.is_check:
            raise Broken(
                "a check cannot be optional, because it could never fail", "Remove `optional` from the recording."
            )
        watch = execution.rename_watch if _may_be_healed(execution, action) else None
        if watch and (target := a.target_of(resolved)) and await watch.is_renamed_again(execution, action):
            raise NotFound(f"found no {describe_target(target)}, as earlier in this run")
        for attempt in range(0 if execution.time_limit_ms else retries):
            try:
                execution.will_retry = True
                return await _attempt(execution, resolved, timeout_ms)
            except NotSent:
                if watch and await watch.is_renamed(execution, action):
                    raise
                execution.remarks[execution.step].retries += 1
                await asyncio.sleep(execution.config.poll_interval_ms / 1000 * 2**attempt)  # backoff
            finally:
                execution.will_retry = False
        return await _attempt(execution, resolved, timeout_ms)
    except Failure as failure:
        failure.tidy(await execution.collect_secrets())
        raise
    except SaffronError as error:  # a token or an amount that cannot be resolved
        raise Broken(error.message, error.hint) from None
    except PlaywrightError as error:
        raise translate(error, "look for an element") from None


def _may_be_healed(execution: Execution, action: a.Action) -> bool:
    is_check = action.is_check or execution.scenario.steps[execution.step].kind == "assertion"
    return execution.has_browser and not is_check and not action.optional


async def _attempt(execution: Execution, action: a.Action, timeout_ms: float | None) -> None:
    with translating(describe_action(action)):
        if not execution.has_browser:
            await _dispatch(execution, action, execution.deadline(timeout_ms))
            return
        if waits_for_side_effects(action):
            await await_side_effects(execution, action)
        if does(action, Effect.TRIGGERS):
            execution.session.begin_effects(action.sets_off)
        target = a.target_of(action)
        if action.optional and target and not await is_there(execution, target, execution.deadline(timeout_ms)):
            return
        if does(action, Effect.TRIGGERS):
            execution.trigger_step = execution.step
        await _on_its_page(execution, action, timeout_ms)
    execution.session.raise_surprise()


async def _on_its_page(execution: Execution, action: a.Action, timeout_ms: float | None) -> None:
    """The time that the page took to arrive is not the action's."""
    try:
        await _dispatch(execution, action, deadline := execution.deadline(timeout_ms))
    except Failure as failure:
        only_looked = isinstance(failure, NotSent) or (is_about_page(action) and not isinstance(failure, Broken))
        if not only_looked:
            raise
        if await was_held_up(execution, deadline):
            await _dispatch(execution, action, execution.deadline(timeout_ms))
            return
        if not failure.hint and not execution.expects_error_page and (cause := error_page(execution)):
            failure.hint = f"The browser is on an error page: {cause}."
        raise


async def _dispatch(execution: Execution, action: a.Action, deadline: Deadline) -> None:
    match action:
        case a.Navigate() | a.History():
            await navigation.navigate(execution, action)
        case _ if isinstance(action, interactions.OnElement):
            await interactions.act_on_element(execution, action, deadline)
        case a.Dialog():
            execution.session.armed_dialogs.append((execution.step, action))
        case a.Tab():
            await navigation.change_tab(execution, action, deadline)
        case a.WaitFor():
            await interactions.wait_for(execution, action, deadline)
        case a.Wait():
            await asyncio.sleep(int(action.ms) / 1000)
        case a.Response():
            await network.await_response(execution, action, deadline)
        case a.ExpectDownload():
            await network.check_download(execution, action, deadline)
        case a.ExpectDialog():
            await network.check_dialog(execution, action, deadline)
        case a.Request():
            await api_requests.send(execution, action)
        case a.ExpectStatus() | a.ExpectJson():
            api_requests.check_reply(execution, action)
        case a.ExpectPage():
            await url_and_title.check_page(execution, action, deadline)
        case a.ExpectBefore():
            await elements.check_order(execution, action, deadline)
        case a.Call():
            await call_step(execution, action)
        case s.ExpectStored():
            await storage_and_console.check_stored(execution, action, deadline)
        case ExpectPicture():
            from saffron.replay.assertions.visual import check_picture  # other runs load no image library

            await check_picture(execution, action, deadline)
        case ExpectAccessible():
            await check_accessible(execution, action, deadline)
        case s.ExpectNoErrors():
            await storage_and_console.check_no_errors(execution)
        case _ if isinstance(action, s.Arrangement):
            await browser_state.arrange(execution, action)
        case _ if isinstance(action, OnElements):
            await elements.check_elements(execution, action, deadline)
        case _:
            assert_never(action)
