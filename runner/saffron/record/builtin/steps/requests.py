"""API requests, and the responses to the page's own."""

from collections.abc import Iterator, Sequence

from saffron.record.builtin.declined import Declined
from saffron.record.recorder import Recorder
from saffron.values.escaping import as_pattern
from saffron.wording.intents import Exchange, Extract, Intent, Ready
from saffron.wording.parse import read
from saffron_schema import actions as a


async def send(recorder: Recorder, request: a.Request, rest: Sequence[Intent]) -> None:
    """`rest` is what the step goes on to say. The request holds the extractions of later steps too."""
    extract = {one.name: one.pointer for one in _extractions(recorder, rest)}
    await recorder.record(request.replace(extract=extract or None))


def _extractions(recorder: Recorder, rest: Sequence[Intent]) -> Iterator[Extract]:
    later = (read(step) or () for step in recorder.scenario.steps[recorder.index + 1 :])
    for intent in (intent for intents in (rest, *later) for intent in intents):
        if isinstance(intent, Ready) and isinstance(intent.action, a.Request):
            return
        if isinstance(intent, Extract):
            yield intent


def require_request(recorder: Recorder) -> None:
    if not recorder.execution.replies:
        raise Declined(
            "no earlier step sends a request",
            'For a request that the page makes, write `the POST request to "/api/orders" should return 201`.',
        )


async def extract(recorder: Recorder, intent: Extract) -> None:
    require_request(recorder)
    request = [one for draft in recorder.drafts for one in draft.actions if isinstance(one, a.Request)][-1]
    # Another author may have recorded the request, with no thought of this step.
    saves = None if (request.extract or {}).get(intent.name) == intent.pointer else intent.name
    claim = a.JsonCheck(path=intent.pointer, exists=True)
    await recorder.record(a.ExpectJson(action="expectJson", checks=[claim], saves=saves))


async def exchange(recorder: Recorder, intent: Exchange) -> None:
    # "/api/orders" is not "/api/orders/7", but it is "/api/orders?page=2".
    ending = r"/?(\?|$)"
    if "?" in intent.url:  # nor is "?page=2" "?page=20"
        ending = "" if intent.url.endswith(("?", "=", "&", "/")) else "(&|$)"
    response = a.Response(
        action="expectResponse" if intent.check else "waitForResponse",
        url_pattern=as_pattern(intent.url.rstrip("/") or "/") + ending,
        method=intent.method,
        status=intent.status,
        body_pattern=intent.body and as_pattern(intent.body),
    )
    await recorder.record(response)
