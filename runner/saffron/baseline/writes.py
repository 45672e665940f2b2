"""Two facts: which writes a step sent and how often, and how the app answered them."""

import contextlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from saffron.baseline.evidence import Comparison, StepEvidence, Write
from saffron.baseline.patterns import Patterns
from saffron.baseline.routes import (
    creates_another,
    is_command,
    is_mutation,
    is_read,
    is_retry,
    is_same_route,
    lasting_fields,
    route_of,
)
from saffron.wording.english.error_pages import SIGN_IN_PATH
from saffron_schema.baseline import Answer, Baseline

_NEW_EACH_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+|\d*\.\d{6,}|\d{10,}|(?<![\w-])(?=[\w-]*\d)[\w-]{10,}")
"""Times, nonces and idempotency keys, which do not make a request another one."""
_PROMPT_SECONDS = 1


def is_own(write: Write) -> bool:
    """Whether the step's action sent it in order to change something."""
    return not (write.unprompted or write.is_copy or is_read(write))


def count(step: StepEvidence, recorded: Sequence[Baseline], patterns: Patterns) -> dict[str, int]:
    """Deleting three items is three writes once each, and a second try after a failure is no second write."""
    known = [route for baseline in recorded for route in _routes(baseline)]
    alike: dict[str, Counter[object]] = defaultdict(Counter)
    for write in filter(is_own, (*step.writes, *filter(is_command, step.messages))):
        route = route_of(write, patterns)
        # A replay does not hear of timers, and a poll must not pass for the new address of a write that is lost.
        is_late = write.timer_ms is None and write.sent_at > step.acted_at + _PROMPT_SECONDS
        is_stray = is_late and known and not any(is_same_route(each, route) for each in known)
        if not (is_stray or _was_tried_again(write, step.writes)):
            alike[route][_identity(write)] += 1
    return {route: max(alike[route].values()) for route in sorted(alike)}


def answers(writes: Sequence[Write], patterns: Patterns) -> dict[str, Answer]:
    """For each route, its failure if it had one that nothing made good."""
    found: dict[str, Answer] = {}
    for write in writes:
        route, answer = route_of(write, patterns), _answer(write)
        if write.is_copy:
            found.setdefault(route, Answer(is_copy=True))
        elif failure_of(answer) and (write.raced_form or _was_made_good(write, writes)):
            found.setdefault(route, Answer())
        elif not (route in found and (failure_of(found[route]) or answer == Answer())):
            found[route] = answer
    return dict(sorted(found.items()))


def failure_of(answer: Answer) -> str | None:
    return answer.refusal or answer.error


def is_required(baseline: Baseline, route: str) -> bool:
    """One that was refused need not be sent again: the page may have learned to refuse it by itself."""
    return route in (baseline.writes or {}) and not failure_of((baseline.answers or {}).get(route, Answer()))


def compare_counts(sides: Comparison, step: int) -> Iterator[str]:
    was = sides.was[step]
    for route, times in (was.writes or {}).items():
        sent = successors(sides, step, route)
        if not sent and is_required(was, route) and not _values_moved(sides, route):
            yield f"{route} is no longer sent"
        for baseline, successor in sent:
            if (now := (baseline.writes or {}).get(successor, 0)) >= 2 * times:
                yield f"{successor} is sent {in_times(now)}, and was sent {in_times(times)}"


def compare_answers(sides: Comparison, step: int) -> Iterator[str]:
    for route, was in (sides.was[step].answers or {}).items():
        for baseline, successor in () if failure_of(was) or was.is_copy else successors(sides, step, route):
            now = (baseline.answers or {}).get(successor, Answer())
            is_page_now = successor == route and (was.type, now.type) == ("JSON", "HTML")
            if failure := now.refusal or (was.type and now.error) or (is_page_now and "an HTML page"):
                yield f"the app answered {failure} to {successor}, which succeeded when this was recorded"


def agreed_answers(first: dict[str, Answer], second: dict[str, Answer]) -> dict[str, Answer]:
    """A write that failed only once has no answer to be held to."""
    both = {
        route: answer if answer == second[route] else answer.replace(type=None)
        for route, answer in first.items()
        if route in second and bool(failure_of(answer)) == bool(failure_of(second[route]))
    }
    return both | {route: answer for route, answer in second.items() if answer.is_copy and route in first}


def has_failed(write: Write) -> bool:
    return failure_of(_answer(write)) is not None


def in_times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def successors(sides: Comparison, step: int, route: str) -> list[tuple[Baseline, str]]:
    """What a recorded write has become: itself, a new write of its step, or itself in a step that did not send it."""

    def is_new(at: int, sent: str) -> bool:
        return not any(is_same_route(known, sent) for known in _routes(sides.was[at]))

    was, now = sides.was[step], sides.now[step]
    if same := [sent for sent in _routes(now) if is_same_route(route, sent)]:
        return [(now, sent) for sent in ([route] if route in same else same)]
    if route not in (was.writes or {}) and "writes" not in (was.unobserved or ()):
        return []
    new = [sent for sent in now.writes or () if is_new(step, sent) and not _is_poll(sides, sent)]
    return [(now, sent) for sent in new if not creates_another(route, sent)] or [
        (other, sent)
        for at, other in enumerate(sides.now)
        for sent in _routes(other)
        if is_same_route(route, sent) and is_new(at, sent)
    ]


def _is_poll(sides: Comparison, route: str) -> bool:
    """It carries no value, and is sent again and again, or during a step that had no write for it to replace."""
    if any(route in routes for now in sides.now for routes in (now.values or {}).values()):
        return False
    steps = zip(sides.was, sides.now, strict=True)
    sent = [(_routes(was), (now.writes or {}).get(route, 0)) for was, now in steps if route in _routes(now)]
    return any(times > 1 or not recorded for recorded, times in sent)


def _routes(baseline: Baseline) -> list[str]:
    return list(dict.fromkeys([*(baseline.answers or ()), *(baseline.writes or ())]))


def _values_moved(sides: Comparison, route: str) -> bool:
    """Whether all that it carried now goes in other writes, as when two requests have become one."""
    moved = [
        [sent for sent in (now.values or {}).get(value, ()) if sent not in routes and not creates_another(route, sent)]
        for was, now in zip(sides.was, sides.now, strict=True)
        for value, routes in (was.values or {}).items()
        if route in routes
    ]
    return bool(moved) and all(moved)


def _identity(write: Write) -> object:
    content = tuple((name, _NEW_EACH_TIME.sub("", value)) for name, value in lasting_fields(write))
    unread = None if write.body.is_readable else write.content or write.content_length or write.sent_at
    return urlsplit(write.url).path, content, unread


def _was_tried_again(write: Write, writes: Sequence[Write]) -> bool:
    later = (each for each in writes if each.sent_at > (write.answered_at or write.sent_at))
    return (write.status is None or has_failed(write)) and any(is_retry(each, write) for each in later)


def _was_made_good(write: Write, writes: Sequence[Write]) -> bool:
    later = (each for each in writes if (each.answered_at or 0) > write.sent_at)
    return any(is_retry(each, write) and not has_failed(each) for each in later)


def _answer(write: Write) -> Answer:
    if write.status is None:
        return Answer(refusal=write.failure and "nothing")
    if write.status >= 400:
        return Answer(refusal=str(write.status))
    # A script follows a redirect unawares, and takes the sign-in page for the answer.
    if SIGN_IN_PATH.search(urlsplit(write.redirect).path):
        return Answer(refusal="a redirect to sign-in")
    body = _json_of(write)
    if is_mutation(write) and isinstance(body, dict) and body.get("errors"):
        return Answer(refusal="GraphQL errors")
    if "json" in write.response_type:
        return Answer(type="JSON", error=_error_in(body))
    is_page = "html" in write.response_type and write.status == 200
    return Answer(type="HTML" if is_page else "other", error=_error_in(body))


def _json_of(write: Write) -> object:
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(write.response_text or "null")
    return None


def _error_in(body: object) -> str | None:
    """A batch has a list of results, and a GraphQL mutation has its own under `data`."""
    results = body[:20] if isinstance(body, list) else [body]
    if isinstance(body, dict) and isinstance(body.get("data"), dict) and body.keys() <= {"data", "extensions"}:
        results += body["data"].values()
    for result in (each for each in results if isinstance(each, dict)):
        for key, value in result.items():
            if key in ("ok", "success") and value in (False, "false"):
                return f'"{key}": false'
            if key in ("error", "errors", "userErrors") and value:
                return f'"{key}"'
            if key == "status" and value in ("error", "fail") and result is body:
                return f'"status": "{value}"'
    return None
