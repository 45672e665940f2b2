"""Brings a network fault about behind the page's back: it sends what it always does, and gets a normal answer."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from urllib.parse import urljoin

from playwright.async_api import Request, Route
from pydantic import JsonValue

from saffron.baseline.evidence import Entry, Write
from saffron.baseline.routes import is_same_route
from saffron.locators.selector_engine import script
from saffron.mutate.faults import Answer, Fault
from saffron.mutate.request_fields import tampered, with_field
from saffron.mutate.traffic import Traffic
from saffron.replay.execution import Execution

_FORM_TOKEN = re.compile("csrf|xsrf|token|nonce", re.IGNORECASE)


class Tamperer:
    """For one fault, in one execution."""

    def __init__(self, execution: Execution, traffic: Traffic, fault: Fault, sound_unique: Mapping[str, str]) -> None:
        self.refused = False
        """The app did not take the changed request, so it never held the wrong value."""
        self._execution, self._traffic, self._fault, self._sound_unique = execution, traffic, fault, sound_unique
        self._struck_at = -1
        """The latest step whose request it has tampered with."""
        self._other_choice: list[str] | None = None

    @property
    def applied(self) -> bool:
        return self._struck_at >= 0

    async def before_action(self) -> None:
        if self._fault.kind == "staleRead" and not self.applied:
            await self._traffic.keep_answers(self._is_the_read)
        if self._execution.step >= self._fault.step and not self._is_done():
            await self._traffic.intercept(self._handle, self._is_done)

    async def note_other_choice(self) -> None:
        """While the form is still there: what else its select could send, or its box if that were ticked."""
        entry, kind = self._entry, self._fault.kind
        if entry and (entry.action.action, kind) in (("selectOption", "changedValue"), ("uncheck", "lostValue")):
            self._other_choice = await self._execution.page.evaluate(
                script("mutation"), ["otherChoice", entry.field_names]
            )

    @property
    def _entry(self) -> Entry | None:
        return next(iter(self._execution.evidence[self._fault.step].entries[self._fault.entry :]), None)

    def _is_done(self) -> bool:
        return self._struck_at >= self._fault.last_step

    def _is_the_read(self, request: Request) -> bool:
        return self._traffic.key_of(request.url, request.post_data_buffer) == self._fault.request

    async def _handle(self, route: Route) -> bool:
        write, kind = self._traffic.as_write(route.request), self._fault.kind
        if kind == "droppedWrite":
            return write is not None and await self._drop(route, write)
        if kind in ("lostValue", "changedValue"):
            return write is not None and await self._change_value(route, write)
        if write or not self._is_the_read(route.request):
            return kind == "staleRead" and route.request.method != "GET" and await self._redirect_to_stale(route)
        if kind == "staleRead":
            return await self._give_earlier_answer(route)
        answer = await self._traffic.forward(route)
        if body := emptied(answer.body):
            return await self._strike(route, replace(answer, body=body))
        await self._traffic.answer(route, answer)
        return True

    async def _strike(self, route: Route, answer: Answer) -> bool:
        self._struck_at = self._execution.trigger_step
        await self._traffic.answer(route, answer)
        return True

    async def _drop(self, route: Route, write: Write) -> bool:
        fault = self._fault
        if self._execution.trigger_step != fault.step or not self._is_the_write(write):
            return False
        assert fault.answer is not None
        headers, body = dict(fault.answer.headers), fault.answer.body
        for name, value in self._execution.values.unique.items():
            was = self._sound_unique.get(name, value)
            headers = {header: text.replace(was, value) for header, text in headers.items()}
            body = body.replace(was.encode(), value.encode())
        for name, token in (field for field in write.body.fields if _FORM_TOKEN.search(field.name)):
            body = _with_input_value(body, name, token)  # the sound replay's belongs to another session
        return await self._strike(route, Answer(fault.answer.status, headers, body))

    async def _change_value(self, route: Route, write: Write) -> bool:
        fault, content = self._fault, self._traffic.content_of(route.request)
        if not (content and (changed := self._with_wrong_value(content, write.content_type))):
            return False
        answer = await self._traffic.forward(route, changed)
        if fault.answer and self._is_the_write(write) and not self.applied:
            self.refused = answer.status // 100 != fault.answer.status // 100
        return await self._strike(route, answer)

    def _with_wrong_value(self, content: bytes, content_type: str) -> bytes | None:
        entry, is_lost, other = self._entry, self._fault.kind == "lostValue", self._other_choice
        if entry is None or (entry.action.action == "selectOption" and not is_lost and not other):
            return None
        if entry.action.action == "uncheck" and other and (ticked := with_field(content, content_type, *other)):
            return ticked
        return tampered(
            content, content_type, entry, is_lost=is_lost, choice=other[1] if other and not is_lost else None
        )

    async def _redirect_to_stale(self, route: Route) -> bool:
        if (content := self._traffic.content_of(route.request)) is None:
            return False
        answer = await self._traffic.forward(route, content)
        location = urljoin(route.request.url, answer.headers.get("location", ""))
        leads_there = answer.is_redirect and self._traffic.key_of(location) == self._fault.request
        if not (leads_there and not route.request.is_navigation_request() and await self._give_earlier_answer(route)):
            await self._traffic.answer(route, answer, shows_redirect=leads_there)
        return True

    async def _give_earlier_answer(self, route: Route) -> bool:
        """This execution's own, so that its tokens are still good."""
        answers = [answer for answer in self._traffic.answers.values() if answer.status == 200]
        if not answers:
            return False
        headers = {name: value for name, value in answers[-1].headers.items() if name != "set-cookie"}
        return await self._strike(route, replace(answers[-1], headers=headers))

    def _is_the_write(self, write: Write) -> bool:
        return is_same_route(self._fault.request, self._traffic.route_of(write))


def emptied(body: bytes) -> bytes | None:
    """A JSON answer without the items of its largest list. None when it has no list of records."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if largest := max(_lists(value, depth=3), key=lambda items: len(json.dumps(items)), default=None):
        largest.clear()
        return json.dumps(value).encode()
    return None


def _lists(value: JsonValue, depth: int) -> Iterator[list[JsonValue]]:
    if isinstance(value, list):
        yield value
    elif isinstance(value, dict) and depth:
        for item in value.values():
            yield from _lists(item, depth - 1)


def _with_input_value(page: bytes, name: str, value: str) -> bytes:
    def with_value(tag: re.Match[bytes]) -> bytes:
        return re.sub(rb'\bvalue="[^"]*"', lambda _: f'value="{html.escape(value)}"'.encode(), tag[0])

    return re.sub(rb'<input\b[^>]*\bname="%s"[^>]*>' % re.escape(name.encode()), with_value, page)
