import pytest

from saffron.replay.player import play
from saffron_schema.migrate import read_recording
from tests.harness.pages import Answer, Site, recording_of

ORDER = {"id": 7, "paid": True, "note": None, "a/b": "x", "lines": [{"boat": "Heron", "days": 2}]}
GET = {"action": "request", "method": "GET", "url": "/order"}


async def api(pages, *actions, **settings):
    execution = pages.start("When I call the API", tags="@api", **settings)
    return await play(execution, read_recording(recording_of(execution.scenario, list(actions))))


def claims(**claim):
    return {"action": "expectJson", "checks": [claim]}


async def test_requests_extract_and_check_without_a_browser(pages, site):
    site["/order"] = ORDER
    with Site() as billing:
        billing["/v1/pay/7"] = Answer({}, status=201)
        pay = {
            "action": "request",
            "method": "POST",
            "service": "billing",
            "url": "/pay/{captured:id}",
            "body": {"card": "4"},
        }
        stop = await api(
            pages,
            {**GET, "extract": {"id": "/id"}},
            claims(path="/id", equals="7"),
            claims(path="/note", equals=None),
            claims(path="/a~1b", exists=True),
            claims(path="/lines", item={"boat": "Heron"}),
            pay,
            {"action": "expectStatus", "status": "2xx"},
            api={"services": {"billing": f"{billing.url}/v1"}},
        )
    assert stop is None
    assert (billing.asked[0].body, billing.asked[0].headers["content-type"]) == ('{"card": "4"}', "application/json")
    assert pages.execution.sessions == {}


@pytest.mark.parametrize(
    "false",
    [
        claims(path="/id", equals=8),
        claims(path="/paid", equals=1),
        claims(path="/gone", equals=None),
        claims(path="/id", exists=False),
        claims(path="/lines/0", equals={"boat": "Heron"}),
        claims(path="/lines", item={"boat": "Otter"}),
        {"action": "expectStatus", "status": 404},
        {**GET, "extract": {"x": "/gone"}},
        {"action": "goto", "url": "/"},
    ],
)
async def test_false_claims(pages, site, false):
    site["/order"] = ORDER
    assert (await api(pages, GET, false)).action == 1


@pytest.mark.parametrize(("method", "sent"), [("POST", 1), ("GET", 3)])
async def test_only_a_read_is_retried(pages, site, method, sent):
    def hang_up(asked):
        raise ConnectionError

    site["/order"] = hang_up
    stop = await api(pages, {**GET, "method": method}, retries=2)
    assert "got no answer" in stop.failure.message
    assert len(site.asked) == sent


async def test_a_request_shares_the_browsers_cookies(pages, site):
    site["/order"] = ORDER
    assert not await pages.replay("<script>document.cookie = 'who=ann'</script>", GET)
    assert site.hits("/order")[0].headers["cookie"] == "who=ann"


async def test_each_person_has_their_own_context_and_state(pages, site, folder):
    site["/"] = lambda asked: f"<p>Hello {asked.headers.get('cookie', 'nobody')}"
    cookie = {"name": "who", "value": "staff", "domain": "127.0.0.1", "path": "/"}
    folder.write("staff.json", {"cookies": [cookie], "origins": []})
    steps = 'When As "staff" I open it\nAnd As "buyer" I open it\nThen As "staff" I am known'
    execution = pages.start(steps, sessions={"staff": {"storageState": "staff.json"}})
    goto, known = {"action": "goto", "url": "/"}, {"action": "expectVisible", "target": {"text": "who=staff"}}
    assert not await play(execution, read_recording(recording_of(execution.scenario, goto, goto, known)))
    assert [asked.headers.get("cookie") for asked in site.hits("/")] == ["who=staff", None]


@pytest.mark.parametrize(
    ("encoding", "kind"),
    [
        ("utf-8", "application/json"),
        ("utf-8-sig", "application/json"),
        ("utf-16", "application/json; charset=utf-8"),
        ("latin-1", 'application/json; Charset="ISO-8859-1"'),
        ("cp1252", "text/plain;charset=windows-1252"),
    ],
)
async def test_a_reply_is_read_in_its_own_encoding_whoever_asked_for_it(pages, site, encoding, kind):
    site["/order"] = Answer('{"name": "Zoë Müller"}'.encode(encoding), headers={"Content-Type": kind})
    assert await api(pages, GET, claims(path="/name", equals="Zoë Müller")) is None
    heard = {"action": "expectResponse", "urlPattern": "/order", "bodyPattern": '^\\{"name": "Zoë Müller"'}
    assert await pages.replay("<script>fetch('/order').then((r) => r.text())</script>", heard) is None


async def test_a_pointer_finds_only_what_is_there(pages, site):
    site["/order"] = {"a~b": 1, "word": "abc", "lines": [1]}
    absent = [claims(path=path, exists=False) for path in ("/lines/-", "/lines/-/0", "/lines/1", "/word/0")]
    assert await api(pages, GET, claims(path="/a~b", equals=1), claims(path="/a~0b", equals=1), *absent) is None
