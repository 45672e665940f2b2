"""The table of facts, on requests and errors that are written by hand."""

import base64
import json
from itertools import count

import pytest

from saffron.baseline import facts, rows
from saffron.baseline.background_writes import set_aside
from saffron.baseline.evidence import Alert, Comparison, Entry, StepEvidence, Thrown, Write
from saffron.baseline.patterns import Patterns
from saffron.baseline.routes import is_telemetry
from saffron.project.project import Project
from saffron.values.secrets import Masker
from saffron_schema.baseline import Baseline
from saffron_schema.digests import digest
from saffron_schema.migrate import read_recording
from tests.harness.actions import read_action
from tests.harness.pages import recording_of

CLOCK = count()
FILL = read_action({"action": "fill", "target": {"role": "textbox", "name": "Note"}, "value": "{env:NOTE}"})
UNTICK = read_action({"action": "uncheck", "target": {"role": "checkbox", "name": "Follow"}})


def post(url, body=None, answer=None, status=200, method="POST", **more):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    times = {"sent_at": next(CLOCK), "answered_at": next(CLOCK)}
    reply = {"status": status, "response_type": "application/json", "response_text": json.dumps(answer)}
    return Write(method, url, content, **times | reply | more)


def graphql(query, answer=None, **variables):
    return post("/graphql", {"query": query, "variables": variables}, answer)


def step(*writes, typed=None, **seen):
    return StepEvidence(writes=[*writes], entries=[Entry(FILL, typed)] if typed else [], **seen)


def changes(recorded, replayed):
    patterns = Patterns(Masker({"NOTE": "hunter2"}), [])
    was = facts.observe(set_aside(recorded), [None] * len(recorded), patterns)
    assert "hunter2" not in str(was)
    now = facts.observe(set_aside(replayed), was, patterns)
    return [each.message for each in facts.changes(Comparison([[FILL]] * len(was), was, now))]


def thrown(text, script="/app.js", missing_scripts=("https://js.stripe.com/v3",)):
    return Thrown(text, script, missing_scripts)


def stashed(*answer):
    """The page stores a draft as the text is typed, and a form then saves it."""
    return [step(post("/stash", "hunter2", *answer), typed="hunter2"), step(post("/page", "hunter2", is_form=True))]


def measured(*writes):
    return [step(typed="hunter2"), step(*writes)]


ADD, LIST = "mutation Add { add }", "query List { list }"
HARMLESS = {
    "a query is cached, or sent again": ([step(graphql(ADD), graphql(LIST))], [step(graphql(ADD))]),
    "an RPC read is repeated": ([step(post("/api/getUser"))], [step(post("/api/getUser"), post("/api/getUser"))]),
    "more items, each once": ([step(post("/t/1"))], [step(post("/t/1"), post("/t/2"), post("/t/3"))]),
    "a token is refreshed": ([step(post("/me"))], [step(post("/me", status=401), post("/me"))]),
    "a retry has a new time and token": (
        [step(post("/me"))],
        [
            step(
                post("/me?1799999999001", {"csrfToken": "a"}, status=419), post("/me?1799999999002", {"csrfToken": "b"})
            )
        ],
    ),
    "a draft is refused": (stashed(), stashed({"error": "conflict"}, 409)),
    "a draft is not stored": (stashed(), [step(typed="hunter2"), stashed()[1]]),
    "a draft leaves with its form": (stashed(), [step(typed="hunter2"), step(*(s.writes[0] for s in stashed()))]),
    "analytics no longer copies a value": (
        measured(post("/me", "hunter2"), post("/analytics", "hunter2")),
        measured(post("/me", "hunter2")),
    ),
    "a box is unticked by an address": (
        [StepEvidence([post("/settings", {"follow": False})], entries=[Entry(UNTICK, "")])],
        [StepEvidence([post("/subscription", b"", method="DELETE")], entries=[Entry(UNTICK, "")])],
    ),
    "a record's address gains a version": ([step(post("/t/1", method="PUT"))], [step(post("/v2/t/1"))]),
    "deletions go in one batch": ([step(post("/t/1", method="DELETE"))], [step(post("/t", {"remove": [1]}))]),
    "a red toast says what is checked": (
        [step(expected_texts=["Hook removed"])],
        [step(expected_texts=["Hook removed"], alerts=[Alert("Hook removed. It will get no more calls.", 1, 1)])],
    ),
    "a load's write goes": ([step(post("/visits", unprompted=True))], [step()]),
    "a refusal moves into the page": ([step(post("/login", status=422))], [step()]),
    "a save comes a step later": ([step(post("/me")), step()], [step(), step(post("/me"))]),
    "two writes become one": (
        [step(post("/me", {}), post("/note", "hunter2"), typed="hunter2")],
        [step(post("/me", {"note": "hunter2"}), typed="hunter2")],
    ),
    "a body cannot be read": (
        [step(post("/me", "hunter2"), typed="hunter2")],
        [step(post("/me", b"\x1f\x8b\x00\xff"), typed="hunter2")],
    ),
    "a known exception is reworded": (
        [step(exceptions=[thrown("TypeError: e is not a function")])],
        [step(exceptions=[thrown("TypeError: t is not a function")])],
    ),
    "a third party throws": (
        [step()],
        [
            step(
                exceptions=[
                    thrown("Error: x", "/vendor/analytics.js"),
                    thrown("ReferenceError: Stripe is not defined"),
                    thrown("Error: Request aborted"),
                ]
            )
        ],
    ),
    "an expected error gains the role": (
        [step(expected_texts=["Name is required"])],
        [step(expected_texts=["Name is required"], alerts=[Alert(f"{x} is required", 1, 1) for x in ("Name", "Age")])],
    ),
}
BROKEN = {
    "initCart is not defined": ([step()], [step(exceptions=[thrown("ReferenceError: initCart is not defined", "")])]),
    "reading 'aborted'": ([step()], [step(exceptions=[thrown("TypeError: x is null (reading 'aborted')")])]),
    "POST /notes is no longer sent": ([step(post("/notes", {"query": "#" * 80, "file": "A" * 200_000}))], [step()]),
    "POST /graphql Add is no longer sent": ([step(graphql(ADD), graphql(LIST))], [step(graphql(LIST))]),
    'answered "userErrors"': ([step(graphql(ADD))], [step(graphql(ADD, {"data": {"add": {"userErrors": [1]}}}))]),
    'answered "error" to POST /rpc task.add': (
        [step(post("/rpc", {"method": "task.add"}, {"error": None}))],
        [step(post("/rpc", {"method": "task.add"}, {"error": {"code": 1}}))],
    ),
    "POST /rpc is sent twice": (
        [step(post("/rpc", {"jsonrpc": "2.0", "id": 1}))],
        [step(post("/rpc", {"jsonrpc": "2.0", "id": 1}), post("/rpc", {"jsonrpc": "2.0", "id": 2}))],
    ),
    "POST /api/metrics is no longer sent": (measured(post("/api/metrics", "hunter2")), measured()),
    "POST /me is no longer sent": (
        measured(post("/me", "hunter2"), post("/analytics", "hunter2")),
        measured(post("/analytics", "hunter2")),
    ),
    'POST /page no longer carries "Note" as it was entered': (
        stashed(),
        [stashed()[0], step(post("/page", "", is_form=True))],
    ),
    "PUT /doc is sent twice": (
        [step(post("/doc?1799999999001", method="PUT"))],
        [step(post("/doc?1799999999001", method="PUT"), post("/doc?1799999999002", method="PUT"))],
    ),
    "answered 409 to POST /sort": ([step(post("/sort"))], [step(post("/sort", status=409), post("/sort?undo=1"))]),
    "POST /v2/me is sent twice": (
        measured(post("/me", "hunter2")),
        measured(post("/v2/me", "hunter2"), post("/v2/me", "hunter2")),
    ),
    "answered 409 to POST /move": (
        [step(post("/move"))],
        [step(post("/move", {"id": 1}, status=409), post("/move", {"id": 12}))],
    ),
    "PUT /boats/* is no longer sent": (
        measured(post("/boats/7", "hunter2", method="PUT")),
        measured(post("/boats", "hunter2")),
    ),
    "POST /settings no longer carries": (
        [StepEvidence([post("/settings", {"follow": False})], entries=[Entry(UNTICK, "")])],
        [StepEvidence([post("/settings", {})], entries=[Entry(UNTICK, "")])],
    ),
    'shows the error "Hook removed. Its log could not be."': (
        [step(expected_texts=["Hook removed"])],
        [step(expected_texts=["Hook removed"], alerts=[Alert("Hook removed. Its log could not be.", 1, 1)])],
    ),
    "answered an HTML page": ([step(post("/me"))], [step(post("/me", response_type="text/html"))]),
    "answered a redirect to sign-in": ([step(post("/me"))], [step(post("/me", status=302, redirect="/login?next=1"))]),
    "answered 403 to DELETE /t/*": (
        [step(post("/t/1", method="DELETE"))],
        [step(post("/t/1", status=403, method="DELETE"), post("/t/2", method="DELETE"))],
    ),
    'SEND /live say no longer carries "Note" as it was entered': (
        [step(typed="hunter2"), step(messages=[Write("SEND", "/live", b'42["say",{"text":"hunter2"}]')])],
        [step(typed="hunter2"), step(messages=[Write("SEND", "/live", b'42["say",{}]')])],
    ),
    "throws Error: no {env:NOTE} at line *": ([step()], [step(exceptions=[thrown("Error: no hunter2 at line 7")])]),
    'shows the error "It could not be saved"': (
        [step(expected_texts=["saved"])],
        [step(expected_texts=["saved"], alerts=[Alert("It could not be saved", 0, 0)])],
    ),
}


def test_an_apps_own_measurements_are_not_telemetry():
    telemetry = ["/analytics", "/api/v2/metrics", "/analytics/events", "/cdn-cgi/rum", "/sockjs/12/ab/xhr"]
    own = ["/patients/7/vitals", "/analytics/reports", "/api/hosts/3/ping", "/api/events"]
    assert [url for url in telemetry + own if is_telemetry("POST", url)] == telemetry


def test_one_row_of_a_long_outline_is_found_without_digesting_the_others(folder, monkeypatch):
    cells = "".join(f"| {number} |\n" for number in range(200))
    folder.write("features/a.feature", f'Feature: A\nScenario: A\nGiven I open "/<n>"\nExamples:\n| n |\n{cells}')
    folder.configure()
    (scenario,) = Project.open(folder.root).scenarios()
    own = {rows.row_key(row): [Baseline(writes={"POST /n": row.number})] for row in scenario.rows}
    recording = read_recording(recording_of(scenario, {"action": "goto", "url": "/<n>"}))
    recording, digested = rows.with_baselines(recording, scenario, own), []
    monkeypatch.setattr(rows, "digest", lambda cells: digested.append(cells) or digest(cells))
    assert rows.baselines_for(recording, scenario, scenario.rows[149]) == [Baseline(writes={"POST /n": 150})]
    assert digested == [{"n": "149"}]


@pytest.mark.parametrize("name", HARMLESS)
def test_no_change(name):
    assert changes(*HARMLESS[name]) == []


@pytest.mark.parametrize("message", BROKEN)
def test_a_change(message):
    (change,) = changes(*BROKEN[message])
    assert message in change


@pytest.mark.parametrize(
    ("typed", "sent", "is_carried"),
    [
        ("0161 496 0000", "+441614960000", True),
        ("12.50", 1250, True),
        ("05/01/2027", "2027-01-05T00:00:00Z", True),
        ("Fish & chips", "<p>Fish &amp; <b>chips</b></p>", True),
        ("Ada Byron", base64.b64encode(b'{"name": "Ada Byron"}').decode(), True),
        ("Ada Byron", "Ada%20Byron", True),
        ("sw1a 1aa", "SW1A1AA", True),
        ("Summer sale", "summer-sale", True),
        ("summer-sale", "summersale", False),
        ("ada+tag@example.com", "ada tag@example.com", False),
        ("-1500", 1500, False),
        ("Ada Byron", "Ada", False),
        ("3", "a3f", False),
        ("first line\nsecond one", "first line", False),
    ],
)
def test_a_value_is_carried_in_any_spelling_but_only_whole(typed, sent, is_carried):
    recorded, replayed = ([step(post("/me", {"a": value}), typed=typed)] for value in (typed, sent))
    assert (changes(recorded, replayed) == []) is is_carried


def form_sent(typed, body):
    """The actions and the baselines of a step for each field, and one that sends them."""
    fills = [FILL.replace(value=value, target=FILL.target.replace(name=name)) for name, value in typed.items()]
    steps = [*(StepEvidence(entries=[Entry(fill, fill.value)]) for fill in fills), step(post("/me", body))]
    return [*([fill] for fill in fills), []], facts.observe(steps, [None] * len(steps), Patterns(Masker(), []))


TRIP = {"From": "Oban", "To": "Mull"}
PERSON = {"Name": "Ada", "Email": "ada@example.com"}
PAGE = {"Title": "Winter fair", "Slug": "winter-fair"}


@pytest.mark.parametrize(
    ("typed", "was", "now", "says"),
    [
        (TRIP, {"start": "Oban", "end": "Mull"}, {"start": "Mull", "end": "Oban"}, '"From" is sent as "end", which'),
        (TRIP, {"start": "Oban", "end": "Mull"}, {"origin": "Oban", "goal": "Mull"}, None),
        (TRIP, {"start": "Oban", "end": "Mull"}, {"start": "Oban", "end": "Mull", "title": "Oban to Mull"}, None),
        (TRIP, {"stops": ["Oban", "Mull"]}, {"stops": [{"name": "Oban"}, {"name": "Mull"}]}, None),
        (
            PERSON,
            {"n": "Ada", "e": "ada@example.com"},
            {"e": "ada@example.com"},
            'no longer carries "Name" as it was entered',
        ),
        (PERSON, {"n": "Ada", "e": "ada@example.com"}, {"to": "Ada <ada@example.com>"}, None),
        (
            PAGE,
            {"t": "Winter fair", "s": "winter-fair"},
            {"t": "Winter fair", "s": "winterfair"},
            '"Slug" as it was entered',
        ),
    ],
)
def test_each_value_keeps_a_field_of_its_own(typed, was, now, says):
    (actions, recorded), (_, replayed) = form_sent(typed, was), form_sent(typed, now)
    found = [each.message for each in facts.changes(Comparison(actions, recorded, replayed))]
    assert says in found[0] if says else found == []


def test_a_field_is_named_only_where_its_label_does_not_say_it():
    assert facts.describe(*form_sent(TRIP, {"trip[from]": "Oban", "goal": "Mull"})) == [
        [],
        ['sends "To" as "goal"'],
        ['sends POST /me with "From" and "To"'],
    ]


def test_two_runs_require_what_both_did_and_allow_what_either_did():
    patterns = Patterns(Masker(), [])
    runs = [[step(post("/me"), post("/draft"))], [step(post("/me"), exceptions=[thrown("Error: late")])]]
    agreed = facts.agree(*(facts.observe(run, [None], patterns) for run in runs))
    assert facts.describe([[]], agreed) == [["sends POST /me", "throws Error: late"]]
