"""The step recorder behind Record: each of a person's gestures becomes a step, or part of the step before it."""

import contextlib
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from saffron.browser import urls
from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.language.parser import parse
from saffron.language.wording import in_quotes
from saffron.live.gestures import Gesture, forward_click
from saffron.live.session import LiveSession
from saffron.live.suggestions.elements import Control, PickedElement, own_variables, relative_day, with_tokens, works
from saffron.record.recorder import Recorder
from saffron.values.credentials import is_secret_name
from saffron.values.tokens import quote
from saffron.wording.english import writing
from saffron_schema.live import LiveAnswer

CONSEQUENCE_SECONDS = 2
"""A page that loads this soon after a gesture is taken for its result."""
_UPLOAD = "an upload. Put the file in the project, and write `{}`"


@dataclass(frozen=True)
class _Entry:
    line: str
    kind: str = ""
    control: Control | None = None


class StepRecorder:
    def __init__(self, session: LiveSession, recorder: Recorder, tell: Callable[[list[str]], None]) -> None:
        self._session, self._recorder, self._tell = session, recorder, tell
        self._kept = len(session.steps)
        self._entries: list[_Entry] = []
        self._fields: dict[tuple[Frame | None, int], Control | None] = {}
        """As they were named before anything was typed into them."""
        self._secrets: dict[Control, str] = {}
        """The variables that no file defines yet."""
        self._clicked_field: Control | None = None
        """A click in it is no step, unless it turns out to have opened a calendar."""
        self._last_gesture = 0.0

    @property
    def lines(self) -> list[str]:
        return [entry.line for entry in self._entries]

    @property
    def _last(self) -> _Entry:
        return self._entries[-1] if self._entries else _Entry("")

    def answer(self) -> LiveAnswer:
        remarks = [line.removeprefix("# ") for line in self.lines if line.startswith("#")]
        unset = [f"Add {name}=… to .env: its value was not written anywhere." for name in self._secrets.values()]
        count = f"Recorded {counted(len(self.lines) - len(remarks), 'step')}."
        return LiveAnswer(ok=True, message=" ".join([count, *remarks, *unset]), suggestions=self.lines)

    def expect_address(self) -> None:
        self._last_gesture = 0

    async def take(self, gesture: Gesture, before_acting: Callable[[Recorder], Awaitable[None]]) -> None:
        before = self.lines
        try:
            if gesture.kind in ("click", "activate", "drag"):
                await before_acting(self._recorder)
            await self._take(gesture)
        except (PlaywrightError, SaffronError):
            if not self._session.is_closed and gesture.kind not in ("enter", "focus"):
                self._not_recorded(f"the page changed before a {gesture.kind} could be named")
        if gesture.kind in ("click", "activate", "drag"):
            self._report(before)
            before = self.lines
            with contextlib.suppress(PlaywrightError, SaffronError):
                await forward_click(gesture)
        if gesture.kind not in ("loaded", "enter"):
            self._last_gesture = time.monotonic()
        self._report(before)
        if not self._session.is_closed:
            steps = [_text_and_doc_string(line) for line in self.lines if not line.startswith("#")]
            if steps != [(step.text, step.doc_string) for step in self._session.steps[self._kept :]]:
                await self._session.done_by_hand(self._kept, steps)

    def _report(self, before: list[str]) -> None:
        if self.lines != before:
            self._tell(self.lines)

    async def _take(self, gesture: Gesture) -> None:
        details = gesture.details
        match gesture.kind:
            case "loaded":
                self._loaded(gesture)
            case "answered":
                self._add(details["line"])
            case "key":
                field = None if details.get("element") is None else await self._field(gesture)
                place = field.phrase if field and field != self._last.control else None
                self._add(writing.press(str(details["key"]), place), "key", field)
            case "enter":
                await self._field(gesture)
            case "hover":
                await self._hovered(gesture)
            case "focus":
                self._clicked_field = field = await self._field(gesture)
                if field and (field.opens_list or details["isReadOnly"]):
                    self._add(writing.click(field.noun_phrase), "open", field, unless_after=("open", "fill"))
            case "fill" | "select" | "upload":
                self._entered(gesture, await self._field(gesture))
            case "click" | "activate":
                found = await gesture.pointed(self._recorder)
                if not await self._used_calendar(found):
                    self._clicked_field = None
                    self._clicked(found, details)
            case "drag":
                ends = [(await gesture.pointed(self._recorder, at_end=at_end)).control for at_end in (False, True)]
                if ends[0] and ends[1] and ends[0] != ends[1]:
                    self._add(writing.drag(ends[0].phrase, ends[1].phrase))
                else:
                    self._not_recorded("a drag whose start or end has no name of its own")

    def _loaded(self, gesture: Gesture) -> None:
        frame, how = gesture.frame, gesture.details.get("how")
        self._fields = {key: field for key, field in self._fields.items() if key[0] is not frame}
        if frame is None or frame.parent_frame or time.monotonic() - self._last_gesture < CONSEQUENCE_SECONDS:
            return
        if how in ("reload", "back_forward"):
            self._add(writing.RELOAD if how == "reload" else writing.GO_BACK)
        elif not gesture.details.get("linked") and frame.url.startswith("http"):
            address = self._template(urls.relative(frame.url, self._recorder.config.base_url))
            self._add(writing.visit(address, is_first=not self._session.steps))

    async def _hovered(self, gesture: Gesture) -> None:
        control = (await gesture.pointed(self._recorder)).control
        # The name of an element that holds its menu includes the menu's words, for as long as that is open.
        if control and not gesture.details["holdsIt"]:
            self._add(writing.hover(control.phrase))
        elif label := gesture.details["label"]:
            self._add(writing.hover(in_quotes(self._template(label))))
        else:
            self._not_recorded("a hover over something that has no name or text of its own")

    async def _used_calendar(self, found: PickedElement) -> bool:
        """Whether the click was on a calendar's arrow, or on a day that is now recorded as counted from today."""
        day = relative_day(self._recorder, found.day)
        if (found.day or found.turns_calendar) and (field := self._clicked_field):
            self._add(writing.click(field.noun_phrase), "open", field, unless_after=("open",))
            self._clicked_field = None
        if found.turns_calendar and found.control:
            self._add(writing.click(found.control.phrase), "turn")
            return True
        if day and await works(self._recorder, writing.pick_day(day)):
            while self._last.kind == "turn":
                self._entries.pop()  # the step turns to its month by itself
            self._add(writing.pick_day(day))
            return True
        return False

    async def _field(self, gesture: Gesture) -> Control | None:
        key = gesture.frame, gesture.details["element"]
        if gesture.kind == "enter" or key not in self._fields:
            found = await gesture.pointed(self._recorder)
            self._fields[key] = found.control or found.owner or self._fields.get(key)
        return self._fields[key]

    def _entered(self, gesture: Gesture, field: Control | None) -> None:
        value = str(gesture.details.get("value") or "")
        if field is None:
            return self._not_recorded("an entry in a field that has no label, placeholder or text before it")
        if gesture.kind == "upload":
            return self._not_recorded(_UPLOAD.format(writing.upload(field.phrase)))
        options = [self._template(str(option)) for option in gesture.details.get("options", [])]
        if self._last.control == field and self._last.kind in ("open", "fill"):
            self._entries.pop()
        if gesture.kind == "select" and len(options) != 1:
            return self._not_recorded(f"a choice of {len(options)} options in {field.phrase}")
        is_secret = gesture.details.get("secret") or _asks_for_secret(field)
        text = self._secret(field, value) if is_secret and value else self._template(value)
        line = writing.select(options[0], field.phrase) if options else writing.fill(field.phrase, text)
        if field.entry.widget == "date" and (day := relative_day(self._recorder, value)):
            line = writing.set_day(field.phrase, day)
        return self._add(line, "fill", field)

    def _template(self, text: str) -> str:
        return with_tokens(self._recorder, quote(text), own_variables(self._session.project))

    def _secret(self, field: Control, value: str) -> str:
        """The variable that holds this value. A new one lives only in this process."""
        project, variables = self._session.project, self._session.app.variables
        variables.pop(self._secrets.pop(field, ""), None)
        name = next((name for name in (*own_variables(project), *variables) if project.env.get(name) == value), None)
        if name is None:
            wanted = re.sub(r"[^A-Z0-9]+", "_", field.name.upper()).strip("_0123456789") or "PASSWORD"
            names = (wanted, *(f"{wanted}_{number}" for number in range(2, 100)))
            name = self._secrets[field] = next(each for each in names if each not in project.env)
            variables[name] = value
            project.reload_data()  # and with it, what is masked
        return f"{{env:{name}}}"

    def _clicked(self, found: PickedElement, details: dict[str, Any]) -> None:
        last, control, owner = self._last, found.control, found.owner
        opened = last.control if last.kind in ("open", "fill") and last.control and last.control.opens_list else None
        is_option = bool(control and control.entry.role == "option") or bool(owner and owner.opens_list and opened)
        if is_option and (dropdown := opened or owner) and found.text:
            del self._entries[len(self._entries) - bool(opened) :]
            return self._add(writing.select(self._template(found.text), dropdown.phrase))
        control = control or owner
        if control is None:
            return self._not_recorded("a click on something that has no name or text of its own")
        if control.is_upload:
            return self._not_recorded(_UPLOAD.format(writing.upload(control.phrase)))
        button, modifiers = details.get("button", "left"), details.get("modifiers", [])
        if button != "left" or modifiers:
            line = writing.special_click(control.phrase, button, modifiers)
            return self._add(line) if line else self._not_recorded(f"a click on {control.phrase} with keys held")
        if details.get("count") == 2 and last.control == control and last.kind == "click":
            self._entries.pop()
            return self._add(writing.double_click(control.phrase))
        if control.is_ticked_by_step:
            return self._add(writing.tick(control.phrase, on=not control.checked or "radio" in control.entry.role))
        if control.opens_list:
            return self._add(writing.click(control.noun_phrase), "open", control)
        return self._add(writing.click(control.phrase), "click", control)

    def _add(self, line: str, kind: str = "", control: Control | None = None, unless_after: Sequence[str] = ()) -> None:
        if not (self._last.kind in unless_after and self._last.control == control):
            self._entries.append(_Entry(line, kind, control))

    def _not_recorded(self, what: str) -> None:
        if (line := f"# Not recorded: {what}.") != self._last.line:
            self._add(line)


def _asks_for_secret(field: Control) -> bool:
    """By the last word of its label, so that "New password" does and "Password hint" does not."""
    return any(map(is_secret_name, re.findall(r"\w+(?: key)?", field.name.lower())[-1:]))


def _text_and_doc_string(source: str) -> tuple[str, str | None]:
    (step,) = parse("step.feature", f"Feature:\nScenario:\n{source}").steps()
    return step.text, step.doc_string
