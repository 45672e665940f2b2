"""`write not finished`: the page moved on before the app had answered a write."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from saffron.browser.network_log import Exchange
from saffron.proof.candidate import Candidate
from saffron.proof.check_groups import does_something
from saffron.proof.step_observer import StepObserver
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import Note

KIND = "write not finished"
_GRAPHQL_READ = re.compile(rb'"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{)')


def notes(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    said = set()
    for exchange in observer.exchanges:
        tab_closed = exchange.page is not None and exchange.page.is_closed()
        cut_off = not exchange.response and (tab_closed or (exchange.done and exchange in observer.overtaken))
        # One that was answered in the nick of time is the same race, won.
        if not is_write(exchange) or not (cut_off or (exchange.response and exchange in observer.overtaken)):
            continue
        sender, path = _sender(candidate, exchange), urlsplit(exchange.request.url).path
        mover = observer.overtaken.get(exchange, sender)
        if (sender, path, cut_off) in said or candidate.new_steps.isdisjoint(range(sender, mover + 1)):
            continue
        said.add((sender, path, cut_off))
        if mover > sender:
            cause = f"line {candidate.scenario.steps[mover].location.line} left the page"
            remedy = f'After this step, check what the write shows, or add `And I wait for the response from "{path}"`'
        else:
            cause = "its page went away"
            remedy = "Have the app wait for the answer before it moves on"
        yield (candidate.hold if cut_off else candidate.advise)(
            KIND,
            sender,
            f"{exchange.request.method} {path} had no answer yet when {cause}, so what follows may not find it saved. "
            f"{remedy}. If nothing reads what it saves, list it under backgroundRequests.",
        )


def is_write(exchange: Exchange) -> bool:
    return exchange.is_write and not _GRAPHQL_READ.search(exchange.request.post_data_buffer or b"")


def _sender(candidate: Candidate, exchange: Exchange) -> int:
    """The browser may report a request only once the next step has begun."""
    steps = candidate.recording.steps
    doing = [index for index in range(exchange.step + 1) if any(map(does_something, steps[index].actions))]
    leaves = all(does(action, Effect.LOADS | Effect.SWITCHES) for action in steps[exchange.step].actions)
    sent_before = leaves and len(doing) > 1 and exchange.step == doing[-1]
    return doing[-2] if sent_before else doing[-1] if doing else exchange.step
