"""Measures one scenario: a sound replay, one replay for each fault, and the search for the checks that it lacks."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from saffron.errors import SaffronError
from saffron.live.suggestions.elements import works
from saffron.mutate.differences import Check, SoundPages
from saffron.mutate.faults import Fault
from saffron.mutate.network_faults import NetworkPlan
from saffron.mutate.page_faults import inert_actions, wrong_results
from saffron.mutate.replays import Replay, Subject
from saffron.mutate.suggestions import Suggestion, suggest
from saffron.mutate.views import Place, View, control_names, entered_values, own_values
from saffron.mutate.ways_to_verify import Explorer
from saffron.review.accept.added_steps import can_add_before
from saffron.status.mutation import own_line
from saffron_schema.mutation import FaultResult, LeftOutFault

_MOST_TRIED = 6
_REFUSED = "the app refused the changed request"
_NOT_APPLIED = "what it changes did not come up again"
_INVISIBLE = "no page that was looked at shows a difference"


class Measurement:
    def __init__(self, subject: Subject, report: Callable[[str], None]) -> None:
        """`report` hears what it is busy with."""
        self.suggestion: Suggestion | None = None
        self.search_seconds = 0.0
        self._subject, self._report = subject, report
        self._faults: list[Fault] = []
        self._left_out: dict[Fault, str] = {}
        self._missed: dict[Fault, Mapping[Place, View]] = {}
        self._sound = SoundPages({}, (), (), has_reset=False)

    async def run(self) -> None:
        """Raises `SaffronError` unless the scenario is green on the sound app."""
        self._report("replaying")
        await self._plan()
        for number, fault in enumerate(self._faults, 1):
            self._report(f"fault {number} of {len(self._faults)} in")
            await self._try(fault)
        if self._faults and not self._subject.resources.resets:
            await self._require_still_green()
        with self._searching():
            if self._missed:
                self._report("looking for checks for")
                candidates = await self._candidates()
                self._report("proving checks for")
                self.suggestion = await suggest(self._subject, candidates)

    def results(self) -> tuple[list[FaultResult], list[LeftOutFault]]:
        steps = self.suggestion.steps if self.suggestion else {}
        counted = [
            FaultResult(**self._placed(fault), caught=fault not in self._missed, suggestions=steps.get(fault, []))
            for fault in self._faults
            if fault not in self._left_out
        ]
        left_out = [LeftOutFault(**self._placed(fault), reason=reason) for fault, reason in self._left_out.items()]
        return counted, sorted(left_out, key=lambda fault: fault.step)

    def _placed(self, fault: Fault) -> dict[str, Any]:
        scenario = self._subject.scenario
        step, is_left_out = scenario.steps[fault.step], fault in self._left_out
        return {
            "kind": fault.kind,
            "step": fault.step,
            "step_text": f"{step.keyword} {step.text}",
            "line": own_line(scenario, fault.step),
            "description": f"If {fault.condition}."
            if is_left_out
            else fault.sentence(caught=fault not in self._missed),
        }

    async def _plan(self) -> None:
        subject = self._subject
        async with subject.replay() as replay:
            replay.keeps_answers = True
            await self._play_soundly(replay)
            await replay.traffic.await_answers()
            network, recorder, views = NetworkPlan(replay.execution, replay.traffic), replay.recorder, replay.views
            entered = entered_values(recorder, network.first_step)
            self._faults = _faults_for(subject, network, views, entered)
            self._subject = replace(subject, seconds=replay.seconds, unique=dict(recorder.values.unique))
            if replay.end in views and any(fault.is_lasting for fault in self._faults):
                visited = [view.address for place, view in views.items() if place.before >= network.first_step]
                with self._searching():
                    async for detour, view in Explorer(recorder).discover(views[replay.end], visited, entered):
                        views[Place(replay.end.before, detour)] = view
            numbers = (fault for fault in self._faults if fault.kind == "wrongNumber")
            totals = [fault.texts[0] for fault in numbers if fault.step in network.writing_steps]
            names = control_names(subject.recording)
            self._sound = SoundPages(views, own_values(recorder), names, subject.resources.resets, totals)

    async def _play_soundly(self, replay: Replay) -> None:
        if stop := await replay.play(self._subject.acting_steps):
            step = self._subject.scenario.steps[stop.step]
            raise SaffronError(f"it is red with no fault, at `{step.keyword} {step.text}`: {stop.failure.message}")
        await replay.look_at_end()

    async def _require_still_green(self) -> None:
        """Or else a fault would count as caught only because an earlier one left its data behind."""
        async with self._subject.replay() as replay:
            if await replay.play():
                raise SaffronError("the data that the faults left behind has turned it red. Set `reset` in the config")

    async def _try(self, fault: Fault) -> None:
        """Most faults are caught, so the pages on the way are only read in a second replay, for a miss."""
        later = [index for index in self._subject.acting_steps if index > fault.step]
        async with self._subject.replay(fault) as replay:
            stop = await replay.play(later[:1] if fault.texts else ())
            if replay.refused or not replay.applied:
                self._left_out[fault] = _REFUSED if replay.refused else _NOT_APPLIED
            if stop or fault in self._left_out:
                return
            self._missed[fault] = views = replay.views
            with self._searching():
                await replay.look_at_end()
                if fault.is_lasting:
                    await self._explore(replay, [*self._sound.views], until_telling=True)
        sees_result = [index for index in later if index > fault.last_step]
        if sees_result and not fault.texts and all(check.cost > 2 for check in self._sound.checks_against(views)):
            with self._searching():
                async with self._subject.replay(fault) as replay:
                    await replay.play(sees_result)
                    views.update(replay.views)

    async def _explore(self, replay: Replay, places: list[Place], *, until_telling: bool = False) -> None:
        explorer = Explorer(replay.recorder)
        for place in (place for place in places if place.detour):
            if until_telling and any(not each.foreign_values for each in self._sound.checks_against(replay.views)):
                return
            if view := await explorer.follow(place.detour):
                replay.views[place] = view
                if replay.on_view:
                    await replay.on_view(place)

    async def _candidates(self) -> dict[Fault, list[Check]]:
        """A second sound replay shows what differs by itself, and which checks hold."""
        project, scenario, sound = self._subject.resources.project, self._subject.scenario, self._sound
        differing = {place for views in self._missed.values() for place in sound.places_that_differ(views)}
        found = {
            fault: [
                each for each in sound.checks_against(views) if can_add_before(project, scenario, each.place.before)
            ]
            for fault, views in self._missed.items()
        }
        tried = dict.fromkeys(check for checks in found.values() for check in checks[:_MOST_TRIED])
        holding: set[Check] = set()
        again: Mapping[Place, View] = {}
        if differing or tried:
            async with self._subject.replay() as replay:

                async def try_checks(place: Place) -> None:
                    holding.update([c for c in tried if c.place == place and await works(replay.recorder, c.line)])

                replay.on_view, again = try_checks, replay.views
                await self._play_soundly(replay)
                wanted = differing | {check.place for check in tried}
                await self._explore(replay, [place for place in sound.views if place in wanted])
        candidates = {fault: [check for check in checks if check in holding] for fault, checks in found.items()}
        for fault, views in list(self._missed.items()):
            if not candidates[fault] and not sound.is_visible(views, again):
                self._left_out[fault] = _INVISIBLE
        return candidates

    @contextlib.contextmanager
    def _searching(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self.search_seconds += time.monotonic() - started


def _faults_for(subject: Subject, network: NetworkPlan, views: Mapping[Place, View], entered: list[str]) -> list[Fault]:
    """In the order of their steps."""
    faults = list(network.faults({name for view in views.values() for name in view.required}))
    sent = {each.step for each in faults if each.kind in ("lostValue", "changedValue")} | network.password_steps
    emptied = {each.step for each in faults if each.kind == "emptyList"}
    faults += inert_actions(subject.scenario, subject.recording, network.writing_steps, sent)
    wrong = wrong_results(subject.recording, views, network.writing_steps, entered)
    faults += [each for each in wrong if each.kind != "emptyList" or each.step not in emptied]
    return sorted((each for each in faults if each.step >= network.first_step), key=lambda each: each.step)
