"""`insensitive check`: a check that passes before the step it follows says nothing about that step.

Many scenarios rightly check that something stays as it was. So such a check holds the proposal only when nothing else
shows that the step worked, or when the step could not have made it false. Otherwise the note is advice.
"""

import contextlib
import re
from collections.abc import AsyncIterator, Iterator

from saffron.browser.urls import page_of
from saffron.language.wording import shape
from saffron.proof.candidate import TOKEN_MARK, Candidate, literal
from saffron.proof.check_groups import ActionIndex, CheckGroup, does_something
from saffron.proof.replays import StartExecution, replay_again
from saffron.proof.step_observer import StepObserver
from saffron.proof.targets import claimed_text, name_of, record_of, role_of
from saffron.replay.execution import Execution
from saffron.review.diff.pairing import identity
from saffron.wording.english import cues
from saffron_schema import actions as a
from saffron_schema.effects import Effect, claims_absence, does
from saffron_schema.proposal import Note

KIND = "insensitive check"


class _EnoughError(Exception):
    """Every probe has been made, so the rest of the scenario need not run."""


async def notes(candidate: Candidate, proof: StepObserver, executions: StartExecution) -> AsyncIterator[Note]:
    """The probes ride in the proof. Those that met a page still loading get one more execution, which waits."""
    groups = [
        each for each in proof.check_groups if not candidate.new_steps.isdisjoint(range(each.start, each.cause + 1))
    ]
    doubtful = [each for each in groups if _is_doubtful(candidate, each, proof)]
    again = await _observe_settled(candidate, executions, doubtful[-1], proof) if doubtful else proof
    for group in groups:
        for note in _Judgement(candidate, group, again if group in doubtful else proof).notes():
            if note.held or candidate.mode != "heal":
                yield note


def _is_doubtful(candidate: Candidate, group: CheckGroup, proof: StepObserver) -> bool:
    missed = any(step < group.cause for step in proof.hurried) and any(map(claims_absence, group.checks.values()))
    return group.cause in proof.hurried or (missed and any(_Judgement(candidate, group, proof).notes()))


async def _observe_settled(
    candidate: Candidate, executions: StartExecution, last: CheckGroup, proof: StepObserver
) -> StepObserver:
    """Where it fails, the later checks have no probes, and so get no notes."""
    observer = StepObserver(candidate.recording, patient=True)
    observer.after, observer.seen_false = dict(proof.after), set(proof.seen_false)
    observer.writes, observer.exchanges = proof.writes, proof.exchanges

    async def before_step(execution: Execution, index: int) -> None:
        await observer.before_step(execution, index)
        if index == last.cause:
            raise _EnoughError

    with contextlib.suppress(_EnoughError):
        await replay_again(candidate, executions, candidate.row, before_step)
    return observer


class _Judgement:
    def __init__(self, candidate: Candidate, group: CheckGroup, observer: StepObserver) -> None:
        self._candidate, self._group, self._observer = candidate, group, observer
        steps = candidate.recording.steps
        self._cause = [action for action in steps[group.cause].actions if does_something(action)]
        self._leading = [action for step in steps[group.start : group.cause + 1] for action in step.actions]
        self._earlier = [action for step in steps[: group.cause] for action in step.actions]
        step = candidate.scenario.steps[group.cause]
        self._named = f"`{step.keyword} {step.text}`"

    def notes(self) -> Iterator[Note]:
        candidate, checks = self._candidate, self._group.checks
        idle = [step for step in self._group.steps if all(self._is_idle(at) for at in checks if at[0] == step)]
        witnesses = {place: check for place, check in checks.items() if place[0] not in idle}
        for step in idle:
            places = [place for place in checks if place[0] == step]
            if cues.SAYS_IT_STAYS.search(shape(candidate.scenario.steps[step].wording)[0]):
                continue
            absence = all(claims_absence(checks[place]) for place in places)
            if not witnesses:
                held = not all(map(self._is_worth_keeping, places))
            else:
                held = candidate.mode != "heal" and all(self._is_beyond_reach(place, witnesses) for place in places)
            note = candidate.hold if held else candidate.advise
            yield note(KIND, step, self._absence(bool(witnesses)) if absence else self._presence(places[0], held))

    def _is_idle(self, place: ActionIndex) -> bool:
        """Whether the check was seen to pass without the step, with no sign that this is what it is for."""
        check, before = self._group.checks[place], self._observer.before.get(place)
        if before is None or not before.holds:
            return False
        if claims_absence(check):
            # What an optional step closes is not there in every execution.
            steps = self._candidate.recording.steps[self._group.start : place[0]]
            return place not in self._observer.seen_false and not any(
                each.optional for step in steps for each in step.actions
            )
        if self._group.form and place in self._observer.seen_false:
            return False
        if self._reloads(place):
            # It is meant to survive. But one that was true before anything was saved would survive a broken save.
            return place not in self._observer.seen_false and self._is_entered(check) and self._wrote(0)
        return not (self._only_visits(place) and identity(check) in map(identity, self._earlier))

    def _is_worth_keeping(self, place: ActionIndex) -> bool:
        """For a step that no check notices: whether the step is one that should change nothing, or only looks."""
        check = self._group.checks[place]
        if claims_absence(check):
            return False
        if self._reloads(place) or self._backs_out():
            return True
        # Add a boat, open the basket, see the boat: the list named it too, but an empty basket would fail.
        clicked = [name_of(a.target_of(action)).casefold() for action in self._cause]
        names_the_link = any(name and claimed_text(check).casefold() in name for name in clicked)
        acted = any(does_something(action) and not isinstance(action, a.Navigate) for action in self._earlier)
        return self._only_visits(place) and not self._same_elements(place) and acted and not names_the_link

    def _is_beyond_reach(self, place: ActionIndex, witnesses: dict[ActionIndex, a.Action]) -> bool:
        """Beside checks that do notice the step: whether nothing suggests that the step could have broken this one."""
        check, after = self._group.checks[place], self._observer.after.get(place)
        if after is None or self._backs_out() or self._was_refused(witnesses):
            return False
        if any(isinstance(witness, a.ExpectDownload) for witness in witnesses.values()):
            return False  # a link to a file may take the page away
        moved = self._path_changed(place)
        if claims_absence(check):  # a search or a new page may well bring up what is not wanted
            loads = any(
                e.step >= self._group.cause and e.step <= place[0] and not e.is_write for e in self._observer.exchanges
            )
            return not (moved or loads or any(isinstance(action, a.Enter) for action in self._leading))
        if check.action != "expectVisible" or any(map(claims_absence, witnesses.values())):
            return False
        is_data = re.search(rf"[\d{TOKEN_MARK}]", literal(claimed_text(check))) or self._is_entered(check)
        before = self._observer.before[place]
        regions = {placement.region for placement in (*before.placements, *after.placements)}
        thinned = any(now.peers < was.peers for was, now in zip(before.placements, after.placements, strict=False))
        is_fixture = "frame" in regions or not (moved or thinned or "entry" in regions)
        return is_fixture and not is_data and self._same_elements(place)

    def _same_elements(self, place: ActionIndex) -> bool:
        before, after = self._observer.before[place], self._observer.after.get(place)
        was = {(reading.tag, reading.text) for reading in before.readings}
        return after is None or not was or any((reading.tag, reading.text) in was for reading in after.readings)

    def _path_changed(self, place: ActionIndex) -> bool:
        after = self._observer.after.get(place)
        return after is not None and page_of(after.url) != page_of(self._observer.before[place].url)

    def _reloads(self, place: ActionIndex) -> bool:
        after = self._observer.after.get(place)
        comes_back = after is not None and after.url == self._observer.before[place].url
        last = self._cause[-1]
        return last.action == "reload" or (isinstance(last, a.Navigate) and comes_back)

    def _only_visits(self, place: ActionIndex) -> bool:
        moves = all(does(action, Effect.MOVES) and action.action != "press" for action in self._cause)
        submits = any(role_of(a.target_of(action)) == "button" for action in self._cause)
        return moves and not submits and self._path_changed(place)

    def _backs_out(self) -> bool:
        """Cancel in a dialog or a form. One in a row, or one that writes, cancels something."""
        if any(isinstance(action, a.Dialog) and not action.accept for action in self._leading):
            return True
        last, target = self._cause[-1], a.target_of(self._cause[-1])
        if isinstance(last, a.Press):
            return last.key == "Escape"
        in_row = target is not None and record_of(target.within) is not None
        says_so = isinstance(last, a.Click) and cues.BACKS_OUT.match(name_of(target)) is not None
        return says_so and not in_row and not self._wrote(self._group.cause)

    def _was_refused(self, witnesses: dict[ActionIndex, a.Action]) -> bool:
        """After a wrong password, that everything else is as it was is the point."""
        steps = self._candidate.scenario.steps
        said = (
            f"{claimed_text(check)} {steps[step].wording}"
            for (step, _), check in witnesses.items()
            if not claims_absence(check)
        )
        targets = (a.target_of(action) for action in self._leading)
        statuses = (
            each.status or 0
            for each in self._observer.exchanges
            if self._group.cause <= each.step <= self._group.steps[-1]
        )
        return (
            any(map(cues.REFUSAL.search, said))
            or any(target and target.seen and target.seen.type == "password" for target in targets)
            or any(400 <= status < 500 for status in statuses)
        )

    def _wrote(self, since: int) -> bool:
        return any(since <= step <= self._group.steps[-1] for step, _ in self._observer.writes)

    def _is_entered(self, check: a.Action) -> bool:
        claim = claimed_text(check).casefold()
        entered = (action.value.casefold() for action in (*self._earlier, *self._cause) if isinstance(action, a.Enter))
        return any(len(value) > 1 and value in claim for value in entered)

    def _absence(self, has_witness: bool) -> str:
        remedy = (
            "Check that it is spelled as the page would spell it."
            if has_witness
            else ("Start from a page that shows it, or add a check for something that the step does show.")
        )
        return f"What this rules out never showed, before {self._named} or since, so a typo would pass too. {remedy}"

    def _presence(self, place: ActionIndex, held: bool) -> str:
        check, before = self._group.checks[place], self._observer.before[place]
        shown = check.action == "expectVisible" and before.readings
        where = f", on {self._candidate.excerpt(str(before.readings[0]))}" if shown else ""
        passes = f"This check already passes before {self._named}{where}"
        if self._is_entered(check) and self._wrote(0) and (self._reloads(place) or check.action != "expectValue"):
            if self._candidate.project.config.reset:
                return (
                    f"{passes}, so it may pass even when nothing is saved. Enter a value that the app does not have "
                    "after `reset`, or check it where only a saved value shows."
                )
            return (
                f"{passes}. If an earlier execution left that behind, it passes even when nothing is saved: "
                "enter a {unique:} value, or set a `reset` command."
            )
        remedy = (
            "Check something that only the step brings about, such as a message, a heading or the URL"
            if held
            else ("It can only show that this stays as it was")
        )
        return f'{passes}, so it would pass if that step did nothing. {remedy}. If it is meant to stay, say "still".'
