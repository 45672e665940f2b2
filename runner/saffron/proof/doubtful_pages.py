"""`error page` and `never answered`: what a recording takes to be normal, because it was so while it was made."""

from collections.abc import Iterator
from itertools import groupby

from saffron.proof.candidate import Candidate
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.learned_waits import method_writes
from saffron_schema.proposal import Note


def notes(candidate: Candidate) -> Iterator[Note]:
    yield from _error_pages(candidate)
    yield from _unanswered(candidate)


def _error_pages(candidate: Candidate) -> Iterator[Note]:
    """An error page has the address that was asked for, and often quotes it. Some check must say more than that."""
    placed = [(index, action) for index, step in enumerate(candidate.recording.steps) for action in step.actions]
    names_a_status = any(isinstance(action, a.Response) and action.status for _, action in placed)
    baselines = enumerate(step.baseline for step in candidate.recording.steps)
    on_error_page = {index for index, baseline in baselines if baseline and baseline.error_page}
    opened = ""
    for is_error, run in groupby(placed, key=lambda each: each[1].is_check and each[0] in on_error_page):
        checks = list(run)
        if not is_error:
            opened = next((each.url for _, each in reversed(checks) if isinstance(each, a.Navigate)), opened)
        elif (
            not names_a_status
            and checks[0][1].action != "expectHidden"
            and all(_echoes(one, opened) for _, one in checks)
        ):
            yield candidate.hold(
                "error page",
                checks[0][0],
                "The page answered with an error status, and this check only finds its address. "
                "If the error is meant, also check what the page says about it.",
            )


def _echoes(check: a.Action, address: str) -> bool:
    text = target.text if check.action == "expectVisible" and (target := a.target_of(check)) else None
    return check.action == "expectUrl" or (text is not None and text.casefold() in address.casefold())


def _unanswered(candidate: Candidate) -> Iterator[Note]:
    said: set[str] = set()
    for index, step in enumerate(candidate.recording.steps):
        for action in step.actions:
            for route in sorted(set(action.sets_off.unending or () if action.sets_off else ()) - said):
                said.add(route)
                loads = does(action, Effect.LOADS) or (action.sets_off and action.sets_off.page)
                is_lost_write = method_writes(route.partition(" ")[0]) and not loads
                yield (candidate.hold if is_lost_write else candidate.advise)(
                    "never answered",
                    index,
                    f"{route} had no answer for a long time, or was sent again and again. It counts as a long poll, "
                    "so nothing waits for it. If it is just slow, raise actionTimeoutMs and record again.",
                )
