"""`saffron live --serve`: the live session, driven by the language server. Each message is one line of JSON.

A request has `id` and `do`, and its reply has that `id`. Any other message that is sent has `event`.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Any

from playwright.async_api import Dialog
from playwright.async_api import Error as PlaywrightError

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.failure import first_line
from saffron.language.model import Row, Scenario
from saffron.live.editor.screencast import Screencast, forward_input
from saffron.live.finish import prove_and_propose
from saffron.live.gherkin_text import scenario_at
from saffron.live.page import LivePage
from saffron_schema.events import Event, Progress
from saffron_schema.live import LiveAnswer, LiveState

Message = dict[str, Any]
_QUIET_SECONDS = 0.15
_LOOK_AROUND_SECONDS = 1


class Service:
    def __init__(self, page: LivePage, send: Callable[[Message], None]) -> None:
        self._page, self._session, self._send = page, page.session, send
        self._activity: str | None = None
        self._sent: LiveState | None = None
        self._changed = asyncio.Event()
        self._screencast: Screencast | None = None
        self._input_turn = asyncio.Lock()
        self._asked: dict[int, asyncio.Future[bool]] = {}
        self._buffers: set[str] = set()
        page.on_change, page.confirm = self._changed.set, self._confirm
        page.on_recorded = lambda lines: send({"event": "recorded", "lines": lines})

    def on_event(self, event: Event) -> None:
        if isinstance(event, Progress):
            self._activity = event.activity
            self._send_state()

    async def serve(self, requests: AsyncIterator[Message]) -> None:
        """Until the requests end, which also ends whatever is under way."""
        tasks = {asyncio.create_task(self._follow_changes())}
        try:
            async for request in requests:
                tasks.add(task := asyncio.create_task(self._reply(request)))
                task.add_done_callback(tasks.discard)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _reply(self, request: Message) -> None:
        try:
            answer = await self._do(request)
        except Exception as error:  # the editor must not wait for ever
            answer = self._session.refusal(_explained(error))
        reply = answer.to_json() if isinstance(answer, LiveAnswer) else answer
        if "message" in reply:
            reply["message"] = self._session.mask(reply["message"])
        if request["do"] in ("run", "finish"):
            self._activity = None
        self._send_state()
        self._send({"id": request["id"], **reply})

    async def _do(self, request: Message) -> LiveAnswer | Message:
        page = self._page
        match request["do"]:
            case "run":
                return {**(await self._run(request)).to_json(), "startedOver": self._session.started_over}
            case "finish":
                return await self._finish(request)
            case "completions":
                offers = await page.completions(request["typed"], is_check=request["is_check"])
                return {"offers": [offer.to_json() for offer in offers]}
            case "try":
                steps, index = self._scenario(request)[0].steps, request["index"]
                failure = await page.try_step(steps[index] if index is not None and index < len(steps) else None)
                return {"failure": failure and failure.to_json()}
            case "preview":
                await page.preview(request["wording"])
            case "pick":
                return await page.pick()
            case "record":
                await page.record()
            case "endMode":
                return await page.end_mode()
            case "watch":
                self._screencast = self._screencast or Screencast(lambda frame: self._send({"event": "frame", **frame}))
                self._changed.set()
            case "input":
                return await self._input(request["input"])
            case "answer":
                self._asked.pop(request["dialog"]).set_result(request["accept"])
        return LiveAnswer(ok=True, message="")

    def _scenario(self, request: Message) -> tuple[Scenario, Row | None]:
        """As the editor shows it, saved or not."""
        project, buffers = self._session.project, request["buffers"]
        for path in self._buffers | buffers.keys():
            project.index.set_buffer(path, buffers.get(path))
        self._buffers = set(buffers)
        if request["do"] != "try":
            self._session.app.reread()
        scenario = scenario_at(project, request["path"], request["line"])
        return scenario, next((row for row in scenario.rows if row.number == request["row"]), None)

    async def _run(self, request: Message) -> LiveAnswer:
        async with self._page.working():
            scenario, row = self._scenario(request)
            count = min(request["count"], len(scenario.steps))
            failure = await self._session.run_to(scenario, row, count, again=request["again"])
        if failure:
            said = f"`{scenario.steps[failure.index].text}` failed. {failure.message}"
            return LiveAnswer(ok=False, message=said, suggestions=failure.suggestions)
        if self._session.now and (dialog := self._session.now.dialogs.unanswered):
            return LiveAnswer(ok=True, message=str(dialog), suggestions=dialog.answers)
        return LiveAnswer(ok=True, message=f'"{scenario.title(row)}" is live after {counted(count, "step")}.')

    async def _finish(self, request: Message) -> LiveAnswer:
        scenario, row = self._scenario(request)
        if self._session.can_continue(scenario.steps, row) and not (answer := await self._run(request)).ok:
            return answer
        async with self._page.working():
            return await prove_and_propose(self._session, scenario, row)

    async def _input(self, given: Message) -> Message:
        async with self._input_turn:
            await self._page.caught_up()
            recorder = self._session.recorder
            if recorder is None or self._activity:
                return {"options": []}
            if given["kind"] in ("open", "back", "reload", "option"):
                self._page.touched()
                self._page.went_to_address()
            base_url, picking = recorder.config.base_url, self._page.mode == "pick"
            return {"options": await forward_input(recorder.execution.page, given, base_url, picking=picking)}

    async def _confirm(self, dialog: Dialog) -> bool:
        answer = self._asked[id(dialog)] = asyncio.get_running_loop().create_future()
        message = self._session.mask(dialog.message)
        self._send({"event": "dialog", "number": id(dialog), "kind": dialog.type, "message": message})
        return bool(await answer)

    async def _follow_changes(self) -> None:
        while True:
            try:
                await asyncio.wait_for(self._changed.wait(), _LOOK_AROUND_SECONDS)
            except TimeoutError:
                self._send_state()  # a run may have come and gone
                continue
            self._changed.clear()
            self._send_state()
            self._send({"event": "changed"})
            if self._screencast:
                recorder = self._session.recorder
                await self._screencast.follow(recorder.execution.page if recorder else None)
            await asyncio.sleep(_QUIET_SECONDS)

    def _send_state(self) -> None:
        state = self._session.state().replace(activity=self._activity, mode=self._page.mode)
        if state != self._sent:
            self._sent = state
            self._send({"event": "state", "state": state.to_json()})


def _explained(error: Exception) -> SaffronError:
    if isinstance(error, SaffronError):
        return error
    return SaffronError(first_line(error) if isinstance(error, PlaywrightError) else f"{type(error).__name__}: {error}")
