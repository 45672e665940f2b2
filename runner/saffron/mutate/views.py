"""What a page shows at one point of a replay, in words that are the same in every execution."""

import asyncio
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from playwright.async_api import Error as PlaywrightError

from saffron.browser import urls
from saffron.language.wording import quoted_values
from saffron.live.suggestions.elements import Control, page_contents, portable
from saffron.live.suggestions.steps import state_checks
from saffron.locators.selector_engine import script
from saffron.record.recorder import Recorder
from saffron.replay.execution import Execution
from saffron.replay.waiting.after_action import await_side_effects
from saffron.replay.waiting.settle import settle
from saffron.values.parameters import texts_of
from saffron.values.scope import scalar_text
from saffron.values.tokens import find_tokens, quote
from saffron_schema.actions import target_of
from saffron_schema.recording import Recording

Row = tuple[str, ...]
_SHORTEST_VALUE = 2


class Place(NamedTuple):
    """Where a check could stand."""

    before: int
    """The index of the step that it would go before, or one past the last."""
    detour: tuple[str, ...] = ()
    """The steps that lead to it from the scenario's end, such as a reload."""


@dataclass(frozen=True)
class View:
    """Its texts are templates."""

    address: str
    lines: tuple[str, ...]
    lists: tuple[tuple[Row, ...], ...]
    required: frozenset[str] = frozenset()
    """The HTML names of the fields that must be filled in."""
    controls: tuple[Control, ...] = ()
    """Only from the scenario's end on, as they take longer to read."""
    states: frozenset[str] = frozenset()
    """The checks that hold for those controls."""

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    def shows(self, text: str) -> bool:
        return re.search(rf"(?<!\w){re.escape(text.casefold())}(?!\w)", self._whole_text) is not None

    @cached_property
    def _whole_text(self) -> str:
        return "\n".join(self.lines).casefold()


async def come_to_rest(execution: Execution) -> None:
    await await_side_effects(execution)
    await settle(execution.session, execution.deadline())


async def take_view(recorder: Recorder, *, with_controls: bool = False) -> View:
    execution = recorder.execution
    await come_to_rest(execution)
    await execution.collect_secrets()
    lines, lists, required, template = [], [], [], _Templates(recorder)
    for frame in execution.page.frames:
        with contextlib.suppress(PlaywrightError, TimeoutError):  # it has gone, or never loaded
            reading = frame.evaluate(script("mutation"), ["read"])
            found = await asyncio.wait_for(reading, execution.deadline().seconds if frame.url else 0)
            lines += found["lines"]
            required += found["required"]
            lists += [tuple(tuple(map(template, row)) for row in rows) for rows in found["lists"]]
    address = template(urls.relative(execution.page.url, execution.config.base_url))
    view = View(address, tuple(dict.fromkeys(map(template, lines))), tuple(lists), frozenset(required))
    if not with_controls:
        return view
    controls = (await page_contents(recorder)).controls
    states = (template.with_columns(check.line) for control in controls for check in state_checks(recorder, control))
    named = (replace(each, phrase=template.with_columns(each.phrase), name=template(each.name)) for each in controls)
    return replace(view, controls=tuple(named), states=frozenset(states))


def entered_values(recorder: Recorder, first_step: int = 0) -> list[str]:
    """As templates, in the order of their steps."""
    template, evidence = _Templates(recorder), recorder.execution.evidence
    entries = (entry for step in sorted(evidence) if step >= first_step for entry in evidence[step].entries)
    return [template(entry.value) for entry in entries if entry.value]


def own_values(recorder: Recorder) -> frozenset[str]:
    """What the scenario enters or quotes."""
    quoted = (each.value for step in recorder.scenario.steps for text in texts_of(step) for each in quoted_values(text))
    return frozenset([*entered_values(recorder), *quoted])


def control_names(recording: Recording) -> frozenset[str]:
    """Of the fields and buttons that the scenario uses. To see one of them says nothing about the data."""
    targets = (target_of(action) for step in recording.steps for action in step.actions if not action.is_check)
    return frozenset(target.name for target in targets if target and target.name and target.kind != "link")


class _Templates:
    """Gives a page's text the tokens of the scenario's values, so that a check follows each row and each run."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._known = recorder, dict[str, str]()
        tokens = {quote(value): token for value, token in self._tokens() if len(value) >= _SHORTEST_VALUE}
        self._tokens_by_value = tokens
        longest_first = "|".join(map(re.escape, sorted(tokens, key=len, reverse=True)))
        self._values = re.compile(rf"(?<![\w{{<:])(?:{longest_first})(?!\w)") if tokens else None

    def __call__(self, text: str) -> str:
        if text not in self._known:
            self._known[text] = self.with_columns(portable(self._recorder, text))
        return self._known[text]

    def with_columns(self, template: str) -> str:
        return self._values.sub(lambda found: self._tokens_by_value[found[0]], template) if self._values else template

    def _tokens(self) -> Iterator[tuple[str, str]]:
        values = self._recorder.values
        yield from ((value, f"{{captured:{name}}}") for name, value in values.captured.items())
        yield from ((scalar_text(value), f"{{data:{name}}}") for name, value in values.data_used().items())
        for column, cell in values.row.items():
            if not any(token.kind in ("env", "captured") for token in find_tokens(cell)):
                yield portable(self._recorder, values.resolve(cell, 0)), f"<{column}>"
