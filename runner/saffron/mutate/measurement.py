"""Measures one scenario: a sound replay, one replay for each fault, and the search for the checks that it lacks."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from saffron.errors import SaffronError
from saffron.language.wording import quoted_values
from saffron.live.suggestions.elements import works
from saffron.mutate.detours import Explorer
from saffron.mutate.differences import Check, SoundPages
from saffron.mutate.faults import Fault
from saffron.mutate.network_faults import NetworkPlan
from saffron.mutate.page_faults import inert_actions, wrong_results
from saffron.mutate.replays import Replay, Subject
from saffron.mutate.suggestions import suggest
from saffron.mutate.views import Place, View, templates_for
from saffron.review.accept.added_steps import can_add_before
from saffron.status.mutation import own_line
from saffron.values.parameters import texts_of
from saffron_schema.actions import target_of
from saffron_schema.mutation import FaultResult, LeftOutFault, ScenarioMutation
from saffron_schema.proposal import Proposal

_MOST_TRIED = 6
_REFUSED = "the app refused the changed request"
_NOT_APPLIED = "what it changes did not come up again"
_INVISIBLE = "no page that was looked at shows a difference"
_LEFT_BEHIND = "the data that the faults left behind has turned it red. Set `reset` in the config"
_SAME_VALUES = (
    "the app keeps these values from earlier runs, so a check of them can pass although nothing is saved."
    " Set `reset` in the config, or enter values such as {unique:name}"
)


class Measurement:
    def __init__(self, subject: Subject, report: Callable[[str], None]) -> None:
        """`report` hears what it is busy with."""
        self._subject, self._report = subject, report
        self._left_out: dict[Fault, str] = {}
        self._missed: dict[Fault, Mapping[Place, View]] = {}
        self._sound = SoundPages({}, has_reset=False)
        self._search_seconds = 0.0

    async def run(self, blank: ScenarioMutation) -> tuple[ScenarioMutation, Proposal | None]:
        """Raises `SaffronError` unless the scenario is green on the sound app."""
        started = time.monotonic()
        self._report("replaying")
        faults = await self._plan()
        for number, fault in enumerate(faults, 1):
            self._report(f"fault {number} of {len(faults)} in")
            await self._try(fault)
        proposal, steps = None, dict[Fault, list[str]]()
        if self._missed or (faults and not self._sound.has_reset):
            with self._searching():
                self._report("looking for checks for")
                proposal, steps = await suggest(self._subject, await self._candidates())
        results = [self._result_of(fault, steps.get(fault, [])) for fault in faults]
        result = blank.replace(
            faults=[each for each in results if isinstance(each, FaultResult)],
            left_out=[each for each in results if isinstance(each, LeftOutFault)],
            warnings=[_SAME_VALUES] * any(f.kind == "droppedWrite" and self._may_be_hidden(f) for f in self._missed),
            measure_ms=round((time.monotonic() - started - self._search_seconds) * 1000),
            search_ms=round(self._search_seconds * 1000),
        )
        return result, proposal

    def _result_of(self, fault: Fault, suggestions: list[str]) -> FaultResult | LeftOutFault:
        step, line = self._subject.scenario.steps[fault.step], own_line(self._subject.scenario, fault.step)
        text = f"{step.keyword} {step.text}"
        placed: dict[str, Any] = {"kind": fault.kind, "step": fault.step, "step_text": text, "line": line}
        if reason := self._left_out.get(fault):
            return LeftOutFault(**placed, description=f"If {fault.condition}.", reason=reason)
        caught = fault not in self._missed
        description = f"If {fault.condition}, this scenario {'goes red' if caught else 'stays green'}."
        return FaultResult(**placed, description=description, caught=caught, suggestions=suggestions)

    async def _plan(self) -> list[Fault]:
        """In the order of their steps."""
        subject = self._subject
        async with subject.replay() as replay:
            replay.keeps_answers = True
            await self._play_soundly(replay)
            await replay.traffic.keep_answers()
            self._subject, views = subject.timed_by(replay.execution), replay.views
            network = NetworkPlan(replay.execution, replay.traffic, templates_for(replay.recorder))
            faults = list(network.faults({name for view in views.values() for name in view.required}))
            faults += inert_actions(subject.scenario, subject.recording, network.busy_steps(faults))
            emptied = {each.step for each in faults if each.kind == "emptyList"}
            wrong = wrong_results(subject.recording, views, network.writing_steps, network.entered)
            faults += [each for each in wrong if each.kind != "emptyList" or each.step not in emptied]
            faults = sorted((each for each in faults if each.step >= network.first_step), key=lambda each: each.step)
            totals = [f.texts[0] for f in faults if f.kind == "wrongNumber" and f.step in network.writing_steps]
            self._sound = _sound_pages(subject, views, network.entered, totals)
            if replay.end in views and any(fault.request for fault in faults):
                visited = [view.address for place, view in views.items() if place.before >= network.first_step]
                with self._searching():
                    await Explorer(replay).discover(self._sound, visited)
        return [self._with_messages(fault, network) for fault in faults]

    def _with_messages(self, fault: Fault, network: NetworkPlan) -> Fault:
        """Or else a check of "Saved" would seem to notice, only because the app was not asked to say it."""
        if fault.kind not in ("droppedWrite", "staleRead") or fault.step not in network.loading_steps:
            return fault
        is_last_write = fault.step >= max(network.writing_steps)
        return replace(fault, messages=self._sound.one_time_messages(fault.step, is_last_write=is_last_write))

    async def _play_soundly(self, replay: Replay, problem: str | None = None) -> None:
        if stop := await replay.play(self._subject.acting_steps):
            step = self._subject.scenario.steps[stop.step]
            raise SaffronError(
                problem or f"it is red with no fault, at `{step.keyword} {step.text}`: {stop.failure.message}"
            )
        await replay.look(replay.end)

    async def _try(self, fault: Fault) -> None:
        later = [index for index in self._subject.acting_steps if index > fault.last_step]
        async with self._subject.replay(fault) as replay:
            stop = await replay.play(later[:1] if fault.texts else later)
            if replay.refused or not replay.applied:
                self._left_out[fault] = _REFUSED if replay.refused else _NOT_APPLIED
            if stop or fault in self._left_out:
                return
            self._missed[fault] = replay.views
            with self._searching():
                await replay.look(replay.end)
                explorer = Explorer(replay)
                for place in (place for place in self._sound.views if place.detour and fault.is_lasting):
                    if any(not each.foreign_values for each in self._sound.checks_against(replay.views)):
                        break
                    await explorer.follow(place.detour)

    async def _candidates(self) -> dict[Fault, list[Check]]:
        """A second sound replay shows what differs by itself, and which checks hold.

        Without a reset, it also shows that no fault was caught only because an earlier one left its data behind.
        """
        project, scenario, sound = self._subject.resources.project, self._subject.scenario, self._sound
        found = {
            fault: [c for c in sound.checks_against(views) if can_add_before(project, scenario, c.place.before)]
            for fault, views in self._missed.items()
        }
        tried = dict.fromkeys(check for checks in found.values() for check in checks[:_MOST_TRIED])
        holding: set[Check] = set()
        async with self._subject.replay() as again:

            async def try_checks(place: Place) -> None:
                holding.update([c for c in tried if c.place == place and await works(again.recorder, c.line)])

            again.on_view = try_checks
            await self._play_soundly(again, None if sound.has_reset else _LEFT_BEHIND)
            explorer = Explorer(again)
            for place in sound.views:
                if place.detour and any(place in views for views in self._missed.values()):
                    await explorer.follow(place.detour)
        candidates = {fault: [check for check in checks if check in holding] for fault, checks in found.items()}
        for fault, views in self._missed.items():
            if not (candidates[fault] or sound.is_visible(views, again.views) or self._may_be_hidden(fault)):
                self._left_out[fault] = _INVISIBLE
        return candidates

    def _may_be_hidden(self, fault: Fault) -> bool:
        """The app shows a value that it has had in earlier runs, so it may well show that without getting it again."""
        is_fresh = self._sound.has_reset or any("{unique:" in value for value in fault.values)
        return not is_fresh and any(map(self._sound.shows_after_detour, fault.values))

    @contextlib.contextmanager
    def _searching(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self._search_seconds += time.monotonic() - started


def _sound_pages(subject: Subject, views: Mapping[Place, View], entered: list[str], totals: list[str]) -> SoundPages:
    quoted = [each.value for step in subject.scenario.steps for text in texts_of(step) for each in quoted_values(text)]
    targets = (target_of(action) for step in subject.recording.steps for action in step.actions if not action.is_check)
    names = {target.name for target in targets if target and target.name and target.kind != "link"}
    return SoundPages(views, subject.resources.resets, entered, quoted, names, totals)
