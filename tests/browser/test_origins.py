"""The config's credentials and headers go to the app's own origins only."""

import base64

import pytest

from saffron.browser import urls
from saffron.replay.engine import perform
from saffron_schema.actions import action_from_json
from tests.harness.pages import Answer, Site

KEY = {"X-Key": "k-123456"}
CHALLENGE = Answer("", 401, headers={"WWW-Authenticate": 'Basic realm="x"'})


@pytest.fixture
def other():
    with Site() as served:
        yield served


def redirect(to, status=302):
    return Answer("", status, headers={"Location": to})


def paths_with(header, site):
    return {asked.path for asked in site.asked if header in asked.headers} - {"/favicon.ico"}


async def do(execution, *actions):
    await execution.enter(0)
    for action in actions:
        await perform(execution, action_from_json(action))


@pytest.mark.parametrize("named", [False, True])
async def test_a_page_sends_headers_to_the_app_on_every_hop_and_to_others_only_if_named(pages, site, other, named):
    site["/"] = f"<img src='{other.url}/picture'><script>fetch('/out'); fetch('/in')</script>"
    site["/out"], site["/in"] = redirect(f"{other.url}/landed"), redirect("/inside")
    site["/sso"], other["/idp"], site["/back"] = redirect(f"{other.url}/idp"), redirect(f"{site.url}/back"), "Back"
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY}, allowedOrigins=[other.url] * named)
    await do(execution, {"action": "goto", "url": "/"})
    await execution.session.settle(execution.deadline())
    await do(execution, {"action": "goto", "url": "/sso"})
    assert paths_with("x-key", site) == {"/", "/out", "/in", "/inside", "/sso", "/back"}
    assert paths_with("host", other) == {"/picture", "/landed", "/idp"}
    assert paths_with("x-key", other) == (paths_with("host", other) if named else set())


async def test_a_header_that_names_the_worker_takes_no_other_header_along(pages, site, other):
    site["/"], site["/out"] = f"<img src='{other.url}/picture'><img src=/out>", redirect(f"{other.url}/landed")
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY | {"X-Worker": "{env:SAFFRON_WORKER}"}})
    await do(execution, {"action": "goto", "url": "/"})
    await execution.page.wait_for_load_state()
    assert paths_with("x-worker", site) == paths_with("x-key", site) == {"/", "/out"}
    assert paths_with("host", other) == {"/picture", "/landed"}
    assert "/picture" not in paths_with("x-worker", other)
    assert paths_with("x-key", other) == set()


async def test_headers_leave_the_cache_on(pages, site):
    site["/"] = site["/next"] = "<script src=/app.js></script>"
    site["/app.js"] = Answer(b"", headers={"Cache-Control": "max-age=600", "Content-Type": "text/javascript"})
    execution = pages.start("Given a", context={"extraHTTPHeaders": KEY})
    await do(execution, {"action": "goto", "url": "/"}, {"action": "goto", "url": "/next"})
    assert [asked.headers["x-key"] for asked in site.hits("/app.js")] == [KEY["X-Key"]]


async def test_only_the_app_is_answered_when_it_asks_for_credentials(pages, site, other):
    page = f"<iframe src='{other.url}/frame'></iframe>"
    site["/"], other["/frame"] = (lambda asked: page if "authorization" in asked.headers else CHALLENGE), CHALLENGE
    credentials = {"username": "team", "password": "kayak", "send": "always"}
    execution = pages.start("Given a", context={"httpCredentials": credentials})
    await do(
        execution, {"action": "goto", "url": "/"}, {"action": "request", "method": "GET", "url": f"{other.url}/frame"}
    )
    assert site.hits("/")[-1].headers["authorization"] == f"Basic {base64.b64encode(b'team:kayak').decode()}"
    assert len(other.hits("/frame")) == 2
    assert paths_with("authorization", other) == set()


@pytest.mark.parametrize("tags", ["", "@api"])
async def test_a_request_keeps_its_headers_only_while_it_is_redirected_within_its_origin(pages, site, other, tags):
    site["/a"], site["/b"] = redirect("b", 307), redirect(f"{other.url}/c", 303)
    other["/c"] = {"ok": True}
    execution = pages.start("Given a", tags=tags, context={"extraHTTPHeaders": KEY}, api={"headers": {"X-Api": "1"}})
    request = {
        "action": "request",
        "method": "POST",
        "url": "/a",
        "headers": {"X-Own": "2"},
        "body": "x",
        "status": 200,
    }
    await do(execution, request)
    (kept,), (left,) = site.hits("/b"), other.asked
    private = {"x-key", "x-api", "x-own", "content-type"}
    assert (kept.method, kept.body, private & kept.headers.keys()) == ("POST", "x", private)
    assert (left.method, left.body, private & left.headers.keys()) == ("GET", "", set())
    assert execution.replies[-1].url == f"{other.url}/c"


@pytest.mark.parametrize(
    ("one", "another", "same"),
    [
        ("https://www.shop.co.uk", "https://api.shop.co.uk:8443/a", True),
        ("https://shop.co.uk", "https://tracker.co.uk", False),
        ("https://ours.github.io", "https://theirs.github.io", False),
        ("http://app.corp.internal", "http://api.corp.internal", True),
        ("http://127.0.0.1:3000", "http://localhost:4000", True),
        ("http://10.0.1.5", "http://10.9.1.5", False),
    ],
)
def test_a_site_is_a_registrable_domain(one, another, same):
    assert (urls.site(one) == urls.site(another)) == same
