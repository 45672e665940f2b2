"""Chooses the fewest steps that catch the missed faults, records them, and proves them both ways."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from saffron.baseline.facts import agree
from saffron.baseline.rows import by_row, row_key, with_baselines
from saffron.errors import SaffronError
from saffron.language.model import Row
from saffron.mutate.detours import Detour, opens_address
from saffron.mutate.differences import Check
from saffron.mutate.faults import Fault
from saffron.mutate.replays import Subject
from saffron.record.recorder import Recorder
from saffron.record.seeding import kept_steps
from saffron.replay.player import play
from saffron.review.accept.added_steps import edits_for, keyword_for, plan_additions
from saffron.review.binding import bind, new_proposal
from saffron.review.pending import SUGGESTED_CHECK
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron.status.mutation import own_line
from saffron.wording.english import writing
from saffron_schema.baseline import Baseline
from saffron_schema.proposal import Proposal

_MOST_ROUNDS = 4
_NARRATIVE = (
    "Checks that `saffron mutate` found missing. Each passed twice on the sound app, and failed with its fault."
)


class _Unfit(Exception):
    """The longer scenario is red on the sound app, at this step."""

    def __init__(self, step: int) -> None:
        self.step = step


async def suggest(
    subject: Subject, candidates: Mapping[Fault, Sequence[Check]]
) -> tuple[Proposal | None, dict[Fault, list[str]]]:
    """The proposal, and for each fault that it catches, the steps that do.

    A check that fails its proof makes way for the next best. The last rounds only drop what is not proved.
    """
    left = {fault: list(checks) for fault, checks in candidates.items()}
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        if not (chosen := _fewest(left)):
            break
        draft = _Draft(subject, chosen)
        try:
            await draft.record()
            await draft.prove_green()
        except _Unfit as unfit:
            culprit = draft.check_near(unfit.step)
            left = {fault: [check for check in checks if check != culprit] for fault, checks in left.items()}
            continue
        caught = {fault: check for fault in chosen if (check := await draft.catcher_of(fault))}
        has_others = any(len(left[fault]) > 1 for fault in chosen.keys() - caught.keys())
        if set(caught.values()) == set(chosen.values()) and not (has_others and rounds_left > 1):
            return draft.proposal(caught), {fault: draft.steps_of(check) for fault, check in caught.items()}
        retried = {fault: [each for each in left[fault] if each != chosen[fault]] for fault in chosen}
        left = (retried if rounds_left > 1 else {}) | {fault: [check] for fault, check in caught.items()}
    return None, {}


def _fewest(candidates: Mapping[Fault, Sequence[Check]]) -> dict[Fault, Check]:
    """Greedy. The scenario's own values come first, and a check or a detour that is taken costs nothing more."""
    chosen: dict[Fault, Check] = {}

    def cost(check: Check) -> tuple[bool, int, int]:
        shared = any(check.place == other.place for other in chosen.values())
        steps = 0 if check in chosen.values() else check.cost - shared * len(check.place.detour)
        return check.foreign_values > 0, steps, -sum(check in checks for checks in candidates.values())

    for fault, checks in sorted(candidates.items(), key=lambda each: len(each[1])):
        away = {check.place.detour for check in chosen.values() if _leaves_last_page(check.place.detour)}
        if usable := [
            each for each in checks if not _leaves_last_page(each.place.detour) or away <= {each.place.detour}
        ]:
            chosen[fault] = min(usable, key=cost)
    return {fault: chosen[fault] for fault in candidates if fault in chosen}


def _leaves_last_page(detour: Detour) -> bool:
    """A scenario can take only one such detour, as nothing leads back."""
    return not opens_address(detour) and any(line != writing.RELOAD for line in detour)


class _Draft:
    """The scenario with some checks added."""

    def __init__(self, subject: Subject, chosen: Mapping[Fault, Check]) -> None:
        self._before = self._subject = subject
        self._indexes: dict[Check, int] = {}
        added: dict[int, list[str]] = {}
        at: Detour = ()
        for check in sorted(dict.fromkeys(chosen.values()), key=_order):
            detour = check.place.detour
            lines = detour[len(at) :] if detour[: len(at)] == at else detour
            added.setdefault(check.place.before, []).extend([*lines, check.line])
            self._indexes[check], at = check.place.before + sum(map(len, added.values())) - 1, detour
        self._edits = edits_for(subject.resources.project, subject.scenario, added)
        self._added = [edit.step for edit in self._edits if edit.original is None]
        self._kept = [at for at in range(len(subject.scenario.steps) + len(self._added)) if at not in self._added]

    def check_near(self, step: int) -> Check:
        """The one to blame for a failure at `step`: the next added one, or for a step that was there, the last."""
        if step in self._added:
            return next(check for check, index in self._indexes.items() if index >= step)
        earlier = [check for check, index in self._indexes.items() if index < step]
        return earlier[-1] if earlier else next(iter(self._indexes))

    async def record(self) -> None:
        """The steps that were there keep their committed actions and baselines."""
        before, committed = self._before, self._before.recording
        if (additions := plan_additions(before.resources.project, before.scenario, self._edits)) is None:
            raise _Unfit(self._added[0])
        scenario = additions.scenario
        async with before.resources.execution(scenario, before.row) as execution:
            known = kept_steps(scenario, committed, execution.values)
            job = ScenarioRecorder(
                Recorder(execution), "record", {at: known[at] for at in self._kept if at in known}, None
            )
            try:
                await job.advance()
            except SaffronError:
                raise _Unfit(execution.step) from None
            if job.gap or any(note.held and note.step in self._added for note in job.recorder.notes):
                raise _Unfit(execution.step)
            steps = [step.replace(baseline=None) for step in job.recorder.recording("builtin").steps]
        for index, step in zip(self._kept, committed.steps, strict=True):
            is_reworded = any(edit.step == index for edit in self._edits)
            steps[index] = step.replace(keyword=steps[index].keyword) if is_reworded else step
        self._subject = replace(before, scenario=scenario, recording=committed.replace(steps=steps))

    async def prove_green(self) -> None:
        """Twice on the measured row, and once on each other. The added steps get the baselines that were seen."""
        scenario, recording = self._subject.scenario, self._subject.recording
        others = [row for row in scenario.rows if row != self._subject.row]
        seen = {row_key(self._subject.row): agree(*[await self._replay(self._subject.row) for _ in range(2)])}
        for row in others[: self._subject.resources.project.config.row_proofs]:
            seen[row_key(row)] = await self._replay(row)
        baselines = {
            key: [seen[key][at] if at in self._added and key in seen else was for at, was in enumerate(stored)]
            for key, stored in by_row(recording, scenario).items()
        }
        self._subject = replace(self._subject, recording=with_baselines(recording, scenario, baselines))

    async def catcher_of(self, fault: Fault) -> Check | None:
        moved = replace(fault, step=self._kept[fault.step], last_step=self._kept[fault.last_step])
        async with self._subject.replay(moved) as replay:
            stop = await replay.play()
        return self.check_near(stop.step) if stop and stop.step in self._added and replay.applied else None

    def proposal(self, caught: Mapping[Fault, Check]) -> Proposal:
        before, after, mask = self._before, self._subject, self._before.resources.masker.mask
        notes = []
        for check, index in self._indexes.items():
            faults = [fault for fault in caught if caught[fault] == check]
            message = f"`{check.line}` goes red if {', or if '.join(fault.condition for fault in faults)}."
            line = own_line(before.scenario, check.place.before - 1)
            note = before.scenario.note(None, SUGGESTED_CHECK, mask(message), held=True)
            notes.append(note.replace(step=index, line=line))
        binding = bind(before.scenario, before.recording, after.recording, self._edits)
        proposal = new_proposal(before.scenario, before.recording, after.recording, _NARRATIVE)
        return proposal.replace(verified=True, notes=notes, feature_edits=self._edits, binding=binding)

    def steps_of(self, check: Check) -> list[str]:
        """With the keywords of the feature's language."""
        project, scenario = self._before.resources.project, self._before.scenario
        when, then = (keyword_for(project, scenario, kind) for kind in ("when", "then"))
        detour = [f"{when} {line.partition(' ')[2]}" for line in check.place.detour]
        return [*detour, f"{then} {check.line.partition(' ')[2]}"]

    async def _replay(self, row: Row | None) -> list[Baseline]:
        subject = self._subject
        async with subject.resources.execution(subject.scenario, row) as execution:
            execution.observes_all = True
            if stop := await play(execution, subject.recording):
                raise _Unfit(stop.step)
        if row == subject.row:
            self._subject = replace(subject, seconds=[each.seconds for each in execution.remarks])
        return list(execution.observed)


def _order(check: Check) -> tuple[int, bool, bool, Detour, int]:
    detour = check.place.detour
    return check.place.before, opens_address(detour), _leaves_last_page(detour), detour, check.foreign_values
