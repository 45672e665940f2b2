"""For a step that cannot be recorded: whole steps that do work on this page, and what else is near."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError

from saffron.errors import SaffronError
from saffron.record.builtin.dry_run import try_step
from saffron.record.guess.choices import Ranked, ranked
from saffron.record.guess.nearby import nearby, stand_ins
from saffron.record.recorder import Recorder
from saffron.wording import intents as i
from saffron.wording.english.plain import plain_wording
from saffron.wording.english.time_limits import split_time_limit
from saffron.wording.loose.clauses import Clause, clauses_of, first_readings, step_clauses
from saffron.wording.loose.reading import Reading
from saffron.wording.parse import read

_MOST = 3
_MOST_TRIED = 10


def rewording(recorder: Recorder, intents: Sequence[i.Intent]) -> str | None:
    """A wording that the grammar reads as `intents`. It keeps the step's own sentence where that will do."""
    step = recorder.step
    own, limit = step.wording, step.wording.removeprefix(split_time_limit(step.wording)[0])
    for was, now in zip(read(step) or (), intents, strict=False):
        old, new = getattr(was, "element", None), getattr(now, "element", None)
        own = own.replace(old.said, new.said, 1) if old and new and old.said else own
    if own != step.wording and read(replace(step, wording=own)) == tuple(intents):
        return own
    parts = [plain_wording(intent) for intent in intents]
    plain = " and ".join(part or "" for part in parts) + limit
    return plain if all(parts) and read(replace(step, wording=plain)) else None


async def working_steps(
    recorder: Recorder, choices: AsyncIterator[Reading], most: int, *, clause: int = 0
) -> list[str]:
    """Texts for the step, with each choice in the place of that clause. Each has been tried against the page."""
    step, working = recorder.step, list[str]()
    others = [one.plain for one in step_clauses(recorder.scenario.steps, recorder.index)]
    tried = {step.wording}
    async for choice in choices:
        own = [choice.intent, *(None if one.has_element else one.intent for one, *_ in choice.then)]
        intents = [*others[:clause], *own, *others[clause + 1 :]]
        wording = rewording(recorder, list(filter(None, intents))) if all(intents) else None
        if wording and wording not in tried and recorder.masker.mask(wording) == wording:
            tried.add(wording)
            if (await try_step(recorder, wording)).problem is None:
                working.append(step.text.removesuffix(step.wording) + wording)
        if len(working) == most or len(tried) > _MOST_TRIED:
            break
    return working


async def steps_like(recorder: Recorder, typed: str) -> list[str]:
    """For completion: whole lines that work on this page, and that words which are being typed may mean."""
    lines: list[str] = []
    wording = typed.strip() + '"' * (typed.count('"') % 2)
    with contextlib.suppress(PlaywrightError, SaffronError):
        for clause in clauses_of(wording, expecting=False)[:1]:
            async for choice in (await ranked(recorder, clause.readings)).choices():
                text = plain_wording(choice.intent)
                if text and recorder.masker.mask(text) == text and not (await try_step(recorder, text)).problem:
                    lines.append(f"{'Then' if i.is_check(choice.intent) else 'When'} {text}")
                if len(lines) == _MOST:
                    break
    return lines


async def add_offers(recorder: Recorder, declined: SaffronError) -> None:
    """Gives it its suggestions, and a hint that lists them."""
    if not recorder.execution.has_browser or (read(recorder.step) and not declined.is_misnamed):
        return
    with contextlib.suppress(PlaywrightError, SaffronError):
        clauses = step_clauses(recorder.scenario.steps, recorder.index)
        at = await _first_unclear(recorder, clauses)
        readings = clauses[at].readings if clauses else ()
        now = await ranked(recorder, readings)
        offered = await _offer(recorder, declined, now, readings, at)
        lines = (offered or declined.hint, nearby(now.page, readings, recorder.step))
        declined.hint = recorder.masker.mask("\n".join(filter(None, lines))) or None


async def add_sightings(recorder: Recorder, failure: SaffronError) -> None:
    """For a new check that is false of the element that it names, while the page has its text elsewhere."""
    match read(recorder.step):
        case (i.Holds(negated=False) | i.See(i.Element(scope=i.Element()), True),):
            with contextlib.suppress(PlaywrightError, SaffronError):
                readings = first_readings(recorder.scenario.steps, recorder.index)
                offered = await _offer(recorder, failure, await ranked(recorder, ()), readings)
                failure.hint = "\n".join(filter(None, (failure.hint, offered))) or None


async def _offer(recorder: Recorder, error: SaffronError, now: Ranked, readings: Sequence[Reading], at: int = 0) -> str:
    """Gives the error its suggestions for the clause `at`, and lists them."""
    now.candidates.extend(stand_ins(now.page, readings, recorder.step))
    texts = error.suggestions = tuple(await working_steps(recorder, now.choices(), _MOST, clause=at))
    lead = "These steps work" if len(texts) > 1 else "This step works"
    return f"{lead} on this page:" + "".join(f"\n  {recorder.step.keyword} {text}" for text in texts) if texts else ""


async def _first_unclear(recorder: Recorder, clauses: Sequence[Clause]) -> int:
    for at, clause in enumerate(clauses[:-1]):
        wording = clause.plain and plain_wording(clause.plain)
        if not wording or (await try_step(recorder, wording)).problem:
            return at
    return max(len(clauses) - 1, 0)
