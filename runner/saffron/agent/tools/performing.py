"""Performs and records the action of a tool call, and describes its result to the agent."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence

from saffron.agent.attempt import Attempt
from saffron.agent.prompts import reply_text, traffic
from saffron.agent.tools import check_steps
from saffron.agent.tools import definitions as c
from saffron.agent.tools.action_from_call import action_for
from saffron.agent.tools.page_view import as_data
from saffron.agent.tools.refs import TargetResolver
from saffron.agent.tools.weak_checks import listed, quoted_by, refuse_if_ignoring, refuse_if_vacuous, unused_values
from saffron.describe.action import describe_action
from saffron.errors import SaffronError
from saffron.failure import Failure, NotSent
from saffron.record.refusal import Refusal
from saffron_schema import actions as a
from saffron_schema.browser_state import ExpectStored, Mock
from saffron_schema.effects import Effect, does


class FailedAfterSending(Failure):
    """The action is not recorded, but the app got it, so the page may no longer be what a replay will find."""


async def record(attempt: Attempt, call: c.Recordable) -> str:
    recorder = attempt.recorder
    attempt.open_gap()
    if not isinstance(call, c.Navigate | c.Request | c.Arrange):
        attempt.origins.refuse_to_look()
    action = await action_for(call, TargetResolver(recorder, attempt.view), recorder.config)
    _refuse_for_another_step(attempt, action)
    await _refuse_to_disclose(attempt, action)
    if action.action == "goBack" and attempt.detours:
        return await _leave_detour(attempt)
    if isinstance(call, c.Arrange) and attempt.job.purpose == "heal":
        raise Refusal("a heal never arranges what the app does", "Use saffron_keep for what the step had.")
    if not attempt.announced and attempt.job.purpose == "record":
        if isinstance(action, a.Tab) and action.action == "switchTab" and _is_current(attempt, action.index):
            recorder.note("recording", "The agent chose the tab that it was on already, which was not recorded.")
            return "That is the current tab already. Nothing was recorded."
        attempt.announced = True
    because = call.because.strip() if isinstance(call, c.Assert) and call.because else None
    if action.is_check:
        await _refuse_weak_check(attempt, action, excused=attempt.excused or bool(because))
    told = await _perform(attempt, action, recorder.record)
    if because and not attempt.excused and unused_values(recorder, recorder.draft.actions):
        attempt.excused = True
        recorder.note("recording", f"The checks do not use {listed(quoted_by(recorder))}: {because}", held=True)
    if isinstance(action, a.Wait) and attempt.announced:
        recorder.note(
            "fixed wait", "A pause is slow when the app is quick, and short when it is slow. Wait for an element."
        )
    return told


async def keep(attempt: Attempt, numbers: Sequence[int]) -> str:
    remaining = attempt.open_gap().remaining
    if not all(0 < number <= len(remaining) for number in numbers):
        raise Refusal(
            f"step {attempt.number} has {len(remaining)} earlier actions", "Use the numbers that were listed."
        )
    attempt.announced |= attempt.job.purpose == "record"
    told: list[str] = []
    for number in numbers:
        _refuse_for_another_step(attempt, action := remaining[number - 1])
        try:
            told.append(await _perform(attempt, action, attempt.recorder.adopt))
        except SaffronError as error:
            error.message = f"action {number}{', after those before it were kept' * bool(told)}: {error.message}"
            raise
    return "\n".join(told)


async def _leave_detour(attempt: Attempt) -> str:
    """A `Then` records no navigation, so going back takes out the click and what followed it."""
    position, url = attempt.detours.pop()
    await check_steps.return_to(attempt.recorder, url)
    count = len(attempt.recorder.draft.actions) - position
    return f"Went back. {attempt.undo(count) if count > 0 else 'Nothing was recorded.'}"


def _is_current(attempt: Attempt, index: int) -> bool:
    session = attempt.recorder.execution.session
    return session.tabs.index(session.page) == index


def _refuse_for_another_step(attempt: Attempt, action: a.Action) -> None:
    if attempt.claimed is not None:
        discarded = f"`{describe_action(action)}` was discarded: the agent filed it under step {attempt.claimed}"
        attempt.recorder.note("recording", f"{discarded}, which was not its own.")
        raise Refusal(f"step {attempt.claimed} is not yours", f"Call saffron_step with step={attempt.number} first.")


async def _refuse_to_disclose(attempt: Attempt, action: a.Action) -> None:
    """The masker knows only declared secrets. These are the ways in which others could reach the model."""
    recorder = attempt.recorder
    if isinstance(action, ExpectStored) and action.name.casefold() not in recorder.step.text.casefold():
        raise Refusal(f'the step does not name "{action.name}"', "Check only a cookie or an item that it names.")
    file = action.value if isinstance(action, a.UploadFile) else action.file if isinstance(action, Mock) else None
    if file and file not in recorder.step.text:
        path = recorder.values.resolve(file, recorder.index)
        if re.search(r"(^|[/\\])\.[^./\\]", path):
            raise Refusal(f"{file} is a hidden file, and the step does not name it", "Use another file.")
    tells_content = isinstance(action, a.CaptureText | a.ExpectDiffers | a.ExpectAmount) or (
        isinstance(action, a.ExpectAttribute) and action.name.lower() == "value"
    )
    target = a.target_of(action)
    if tells_content and target and any(each.is_password for each in (await recorder.look(target)).readings):
        raise Refusal("a password field is never read out", "Use the check `value`, with a token.")


async def _refuse_weak_check(attempt: Attempt, check: a.Action, *, excused: bool) -> None:
    if attempt.job.purpose == "heal" and not attempt.adapts_check:
        raise Refusal("a heal never changes or adds a check", "Repair the action. Saffron runs the recorded checks.")
    await refuse_if_vacuous(attempt.recorder, check)
    # An adapted check is held in any case, and new words for its step may quote something else.
    reworded = attempt.job.purpose == "heal" and any(
        edit.step == attempt.recorder.index for edit in attempt.recorder.edits
    )
    if not excused and not reworded:
        refuse_if_ignoring(attempt.recorder, check)


async def _perform(attempt: Attempt, action: a.Action, through: Callable[[a.Action], Awaitable[None]]) -> str:
    recorder, execution = attempt.recorder, attempt.recorder.execution
    attempt.note_late_exit()
    attempt.origins.refuse_to_go(action)
    start, before = len(recorder.draft.actions), recorder.checkpoint()
    session = execution.session if execution.has_browser else None
    url, tabs = (session.page.url, len(session.tabs)) if session else ("", 0)
    sent = len(session.network.exchanges) if session else 0
    failure = None
    try:
        await check_steps.refuse_link(recorder, action)
        await through(action)
    except SaffronError as error:
        failure = error
    if refusal := await attempt.origins.turn_back(tabs, before.replies, url):
        recorder.rollback(before)
        raise refusal
    if failure := await check_steps.undo_navigation(recorder, action, url, tabs) or failure:
        # A dialog that nobody answered can surface after the click has been kept, and a failed request is not kept.
        recorder.rollback(before)
        if isinstance(failure, Refusal) and recorder.draft.kind == "assertion" and not action.is_check:
            attempt.advice = "The agent tried to act here. If the step is meant to act, write it with `When`."
        if isinstance(failure, Failure) and _may_have_taken_effect(action, failure):
            message = f"`{describe_action(action)}` reached the app and then failed. It is not in the recording."
            recorder.note("recording", message)
            raise FailedAfterSending(failure.message, expected=failure.expected, seen=failure.seen)
        raise failure
    done = "; ".join(map(describe_action, recorder.draft.actions[start:]))
    seen = list(_consequences(attempt, action, before.captured))
    if session:
        if session.page.url != url or len(session.tabs) != tabs:
            seen.append(await attempt.view.location(recorder))
        if session.page.url != url and recorder.draft.kind == "assertion" and isinstance(action, a.Click):
            attempt.detours.append((start, url))
        seen += traffic(recorder, attempt.view, skip=sent)
    told = f"Recorded: {done}"
    if not attempt.announced:
        attempt.take_back(start)
        recorder.note("recording", f"`{done}` was done while diagnosing, and is not in the recording.")
        told = f"Done, but NOT recorded, as step {attempt.number} is not announced: {done}"
    return f"{told}\n{as_data(chr(10).join(seen))}" if seen else told


def _may_have_taken_effect(action: a.Action, failure: Failure) -> bool:
    was_dismissed = "dialog opened" in failure.message
    return does(action, Effect.CHANGES) and not isinstance(failure, NotSent) and not was_dismissed


def _consequences(attempt: Attempt, action: a.Action, captured: Mapping[str, str]) -> Iterator[str]:
    recorder = attempt.recorder
    if isinstance(action, a.Request):
        yield reply_text(recorder, attempt.view)
    for name, text in recorder.values.captured.items():
        if captured.get(name) != text:
            yield f'{{captured:{name}}} is "{attempt.view.safe(text)[:200]}"'
