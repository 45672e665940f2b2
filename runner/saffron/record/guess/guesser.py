"""Records a step by its clearly best reading, under a held note."""

import asyncio
import contextlib
from collections.abc import Sequence
from itertools import takewhile

from playwright.async_api import Error as PlaywrightError

from saffron.failure import Failure, translate
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.dispatch import record_intents
from saffron.record.builtin.dry_run import try_step
from saffron.record.builtin.elements.view import Missing, moment
from saffron.record.builtin.steps.dialogs import is_about_dialog
from saffron.record.guess.candidate import Candidate, clear_best
from saffron.record.guess.choices import Ranked, next_elements, ranked
from saffron.record.guess.forms import submission
from saffron.record.guess.offers import rewording, working_steps
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.review.pending import GUESSED_STEP
from saffron.wording import intents as i
from saffron.wording.english.plain import plain_wording
from saffron.wording.loose.clauses import Clause, first_readings, step_clauses
from saffron.wording.loose.reading import Reading
from saffron.wording.parse import read

_BETWEEN_LOOKS_S = 0.25
_RUNNERS_UP = 2


async def guess_step(recorder: Recorder, declined: Declined) -> None:
    """Raises `Declined` while the page is untouched, and `Failure` when the reading fails or is false."""
    clauses = step_clauses(recorder.scenario.steps, recorder.index)
    guess = _Guess(recorder, declined, [clause.plain for clause in clauses[: declined.done] if clause.plain])
    if not clauses or not recorder.execution.has_browser:
        raise declined
    before = recorder.checkpoint()
    try:
        await guess.record(clauses[declined.done :])
    except PlaywrightError as error:
        raise translate(error, "look at the page") from None
    except (Declined, Refusal) as again:
        if not all(map(i.is_check, guess.intents)):
            hint = "\n".join(filter(None, (again.hint, guess.so_far())))
            raise Failure(recorder.masker.mask(again.message), recorder.masker.mask(hint)) from None
        recorder.rollback(before)
        raise declined from None
    except Failure as failure:
        failure.hint = "\n".join(filter(None, (failure.hint, guess.so_far())))
        raise
    guess.note()


async def cannot_wait(recorder: Recorder) -> bool:
    """The step's text shows in a region that only a guess finds. A toast would be gone after the full time-out."""
    match read(recorder.step):
        case (i.See(i.Element(scope=i.Element()), True) | i.Holds(match="words", negated=False),):
            patience = recorder.execution.deadline(moment(recorder))
            readings = first_readings(recorder.scenario.steps, recorder.index)
            async for _ in recorder.execution.deadline().attempts():
                if not isinstance((await try_step(recorder)).problem, Missing):
                    return False
                with contextlib.suppress(PlaywrightError):
                    best = None if patience.seconds else clear_best((await ranked(recorder, readings)).candidates)
                    if best and best.is_there:
                        return best.use == "scope"
    return False


class _Guess:
    def __init__(self, recorder: Recorder, declined: Declined, done: list[i.Intent]) -> None:
        self._recorder, self._declined = recorder, declined
        self.intents = done
        """Those that have been recorded."""
        self._current: list[i.Intent] = []
        self._runners_up: list[str] = []
        self._has_waited = declined.has_waited

    async def record(self, clauses: Sequence[Clause]) -> None:
        waiting, verb = list(clauses), ""
        checks = [i.is_check(one.plain or one.readings[0].intent) for one in waiting]
        if self._recorder.step.kind == "assertion" and not all(checks):
            if any(checks):
                raise self._declined
            self._recorder.as_action()
        while waiting:
            clause = waiting.pop(0)
            # A dialog's answer is armed before the action that opens it.
            answers = list(takewhile(lambda one: one.plain and is_about_dialog(one.plain), waiting))
            del waiting[: len(answers)]
            after = [one.plain for one in answers if one.plain]
            is_untried = len(clauses) > 1 or (not any(checks) and read(self._recorder.step) is None)
            if is_untried and clause.plain and await self._is_recorded([clause.plain, *after]):
                continue
            now, best, choice = await self._choose(clause.readings)
            has_runners_up = len(clauses) == 1 and not self.intents and not choice.then
            is_check = i.is_check(choice.intent)  # what it looks for may soon be gone, and it leaves the page as it is
            if is_check:
                await self._record([choice.intent, *after])
            if has_runners_up:
                others = (one async for one in now.choices(besides=best) if _entered(one) == _entered(choice))
                self._runners_up = await working_steps(self._recorder, others, _RUNNERS_UP)
            if not is_check:
                await self._record([choice.intent, *after])
            waiting[:0] = [Clause(readings) for readings in choice.then]
            verb = verb or best.reading.verb
        if verb:
            await self._submit(verb)

    async def _submit(self, verb: str) -> None:
        recorder = self._recorder
        if any(_submits(read(step)) for step in recorder.scenario.steps[recorder.index + 1 :][:1]):
            return
        now = await ranked(recorder, ())
        is_whole = sum(not isinstance(one, i.Visit) for one in self.intents) > 1
        ending = now.last and submission(now.page, now.last, verb, next_elements(recorder, now.page), is_whole=is_whole)
        if ending and (choice := await now.choice(ending)):
            await self._record([choice.intent])

    async def _is_recorded(self, intents: list[i.Intent]) -> bool:
        try:
            await self._record(intents)
        except Declined:
            self._has_waited = True
            return False
        return True

    async def _record(self, intents: list[i.Intent]) -> None:
        self._current = intents = [one for one in intents if one != i.HaveBrowser()]
        await record_intents(self._recorder, intents)
        self.intents += intents
        self._current, self._has_waited = [], False

    async def _choose(self, readings: Sequence[Reading]) -> tuple[Ranked, Candidate, Reading]:
        """The best has to stay the best for a moment, as the page may still be drawing a better one."""
        deadline = self._recorder.execution.deadline()
        before: Candidate | None = None
        while readings:
            now = await ranked(self._recorder, readings)
            best = clear_best(now.candidates)
            is_over = self._has_waited or not deadline.seconds
            is_steady = before and best and _place(before) == _place(best) and best.is_there
            if best and (is_over or is_steady) and (choice := await now.choice(best)):
                return now, best, choice
            if is_over:
                break
            before = best
            await asyncio.sleep(_BETWEEN_LOOKS_S)
        raise self._declined

    def so_far(self) -> str | None:
        wordings = [wording for one in (*self.intents, *self._current) if (wording := plain_wording(one))]
        return self._recorder.masker.mask(f"A guess read it as: {' and '.join(wordings)}") if wordings else None

    def note(self) -> None:
        recorder, step = self._recorder, self._recorder.step
        plain = rewording(recorder, self.intents)
        said = plain or " and ".join(filter(None, map(plain_wording, self.intents)))
        others = [text for text in self._runners_up if text != step.text.removesuffix(step.wording) + said]
        message = f"Read as `{said}`."
        if others:
            lead = "Runners-up" if len(others) > 1 else "Runner-up"
            message += f" {lead}: {', '.join(f'`{one}`' for one in others)}."
        recorder.note(GUESSED_STEP, message, held=True, suggestions=others)
        if plain:
            recorder.read_as(plain)
            keyword = "When" if recorder.draft.kind != step.kind else None
            recorder.edit(step.text.removesuffix(step.wording) + plain, keyword=keyword, reason=GUESSED_STEP)


def _entered(choice: Reading) -> object:
    """A runner-up has to enter it too."""
    match choice.intent:
        case i.Put(value=value) | i.Choose(option=value):
            return value
    return None


def _submits(intents: Sequence[i.Intent] | None) -> bool:
    match intents:
        case [i.Press("Enter") | i.Click(or_key="Enter") | i.Handle("submit"), *_]:
            return True
    return False


def _place(candidate: Candidate) -> object:
    return candidate.reading, candidate.phrase, candidate.match and candidate.match.node.ref
