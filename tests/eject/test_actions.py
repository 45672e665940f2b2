"""Written recordings of every sort of action, with awkward text, run in both languages."""

import html
import json
import socket
import sys

import pytest

from saffron.demo.project import shell_line
from saffron.eject import support
from saffron.eject.names import camel
from saffron.project.project import Project
from saffron.values.tokens import quote
from tests.field.apps import free_port
from tests.harness.ejected import LANGUAGES, Ejected, failures
from tests.harness.pages import Answer, Site, recording_of

AWKWARD = 'a "b" \'c\' \\n \\ `${process.exit(1)}` */ {x} """ >> / é 😀 #'
TYPED = f"{AWKWARD}\n\u2028\u202e end\\"
PAGE = f"""<title>Harbour</title><h1>Harbour</h1><p>{html.escape(AWKWARD)}</p><p>Total: $5.99</p>
<button onclick="this.textContent = 'Pressed'">{html.escape(AWKWARD)}</button>
<label>Note: <textarea onchange="fetch('/note', {{method: 'POST', body: this.value}})"></textarea></label>
<table><caption>Boats</caption><tr><th>Boat<th>Berth<tr><td>Skua<td>4<tr><td>Tern<td>12</table>
<dl><dt>Skipper<dd>Ines</dl><select multiple aria-label=Crew><option value=1>Ada<option value=2>Bo</select>
<div><button>Brew</button>Brewing</div><details><summary role=button>More</summary>x</details>
<button onclick="fetch('/tide').then(r => r.text()).then(t => out.textContent = t)">Tide</button>
<button onclick="out.textContent = prompt('Who?')">Ask</button><p id=out></p><p id=year></p>
<span style="cursor: pointer" onclick="out.textContent = 'Opened'">notes.txt</span>
<ul role=menu><li role=menuitem onclick="out.textContent = 'Copied'"><div>Duplicate</div><div>Ctrl+D</div></ul>
<main><div class=cm-editor><i>1</i>
<div class=cm-content role=textbox contenteditable><div class=cm-line>old</div></div></div></main>
<div><span>Filter</span> <input type=search></div><p>Tides are <b>high</b> today</p>
<script>
year.textContent = `Year ${{new Date().getFullYear()}}, ${{localStorage.mode}}, ${{document.cookie}}`
</script>"""
CALENDAR = """<div><button onclick="draw(-1)">Previous</button><b id=shown></b><button onclick="draw(1)">Next</button>
<div id=days onclick="out.textContent = `Picked ${event.target.textContent} ${shown.textContent}`"></div></div>
<p id=out>
<script>let month = 2; const draw = (turn) => {
  shown.textContent = new Date(2090, (month += turn)).toLocaleString("en", {month: "long", year: "numeric"})
  days.innerHTML = Array.from({length: 28}, (_, at) => `<button>${at + 1}</button>`).join("") }
draw(0)</script>"""
OPEN = {"action": "goto", "url": "/"}


def do(action, kind=None, name=None, /, within=None, **operands):
    target = {"kind": kind, "text" if kind == "text" else "name": name, "within": within}
    target = {key: value for key, value in target.items() if value} | ({"match": "words"} if kind == "text" else {})
    return {"action": action, **({"target": target} if kind else {}), **operands}


def seen(action, **hints):
    return action | {"target": action["target"] | {"seen": hints}}


def scenarios(folder, **named):
    """Each scenario is one step with these actions. A text among them is more of the scenario."""
    text = 'Feature: It\'s "odd" */ \\\n'
    for name, actions in named.items():
        more = "".join(one for one in actions if isinstance(one, str))
        text += f"Scenario{' Outline' * ('Examples' in more)}: {name}\n  * {{env:PIN}} */ ` \\\n{more}\n"
    folder.write("features/1 odd.feature", text.encode())
    for scenario in Project.open(folder.root).scenarios():
        if actions := [one for one in named[scenario.name] if not isinstance(one, str)]:
            folder.write(f".saffron/cache/{scenario.key}.json", recording_of(scenario, actions))


TERN, BOATS = {"kind": "row", "name": "Tern", "keyColumn": "Boat"}, {"kind": "table", "name": "Boats"}
SOUND = {
    "text": [
        OPEN,
        do("expectVisible", "text", quote(AWKWARD)),
        do("expectVisible", "text", "Brewing"),
        do("click", "control", quote(AWKWARD)),
        do("expectVisible", "button", "pressed"),
        do("fill", "field", "Note", value=quote(TYPED) + " {env:PIN}"),
        do("press", key="Tab"),
        do("waitForResponse", urlPattern="/note$", method="POST", status="2xx"),
    ],
    "relations": [
        OPEN,
        do("expectText", "cell", "Berth", TERN, value="12", match="exact"),
        do("expectText", "value", "Skipper", value="Ines", match="exact"),
        do("expectText", "value", "Total", value="$5.99", match="exact"),
        do("captureText", "value", "Total", saveAs="class"),
        do("expectAmount", "value", "Total", equals="({captured:class} plus 1) times 2 minus 7.99"),
        do("expectAmount", "value", "Total", equals="5", negated=True),
        do("expectCount", "row", None, BOATS, count=2),
        do("expectCount", "row", None, BOATS, count=2, bound="atMost"),
        do("expectSorted", "cell", "Berth", BOATS, order="ascending"),
        do("expectBefore", "text", "Skua", later={"kind": "text", "text": "Tern"}),
        do("expectEach", "table", "Boats", each="{data:boats.all}"),
        do("expectHidden", "text", "$5"),
        do("expectText", "heading", value="harbour", match="exact"),
        do("selectOption", "dropdown", "Crew", value="Ada"),
        do("selectOption", "dropdown", "Crew", value="Bo"),
        do("deselectOption", "dropdown", "Crew", value="Ada"),
        do("expectValue", "dropdown", "Crew", value="Bo"),
        do("expectState", "button", "More", state="collapsed"),
        do("expectUrl", value="/", match="exact"),
    ],
    "widgets": [
        OPEN,
        seen(do("click", "control", "Brew"), role="button", tag="button"),
        seen(do("click", "control", "notes.txt"), role="button", tag="span"),
        do("expectVisible", "text", "Opened"),
        seen(do("click", "control", "Duplicate"), role="menuitem", tag="li"),
        do("expectVisible", "text", "Copied"),
        seen(do("fill", "editor", None, {"kind": "main"}, value="new"), tag="div"),
        do("expectValue", "editor", None, {"kind": "main"}, value="new"),
        seen(do("fill", "field", "Filter", value="x"), role="searchbox", tag="input"),
        do("expectState", "text", "high", state="bold"),
        do("expectState", "text", "Tides are high", state="bold", negated=True),
        do("selectText", "text", "today"),
        do("scrollToBottom", "table", "Boats"),
    ],
    "calendar": [
        do("goto", url="/calendar"),
        {"action": "click", "target": {"kind": "day", "date": "2090-01-09"}},
        do("expectVisible", "text", "Picked 9 January 2090"),
    ],
    "surroundings": [
        do("setClock", value="2031-03-05 09:00", frozen=True),
        do("setCookie", name="a", value="b"),
        do("setStorage", name="mode", value="dark"),
        do("mock", url="/tide", body="High {date+1 - +2:D. MMMM YYYY:de}", ms=10),
        OPEN,
        do("expectVisible", "text", "Year 2031, dark, a=b"),
        do("click", "button", "Tide"),
        do("expectVisible", "text", "High 6. - 7. März 2031"),
        do("unmock", url="/tide"),
        do("advanceClock", ms=1000),
        do("dialog", accept=True, value="Maya", message="Who"),
        do("click", "button", "Ask"),
        do("expectDialog"),
        do("expectVisible", "text", "Maya"),
        do("expectCookie", name="a", value="b"),
        do("expectStorage", name="other", absent=True),
        do("expectNoConsoleErrors"),
    ],
    "columns": [
        'Examples:\n| page | class | 1 x | a b | a-b | 名 |\n| a&b | é/? | {unique:u} | 4 | 5 | "q" |',
        do("request", method="POST", url="/echo?p=<page>", body='{"v": "<class> <名>", "u": "<1 x>", "n": <a b><a-b>}'),
        do("expectJson", checks=[{"path": "", "equals": {"v": 'é/? "q"', "u": "{unique:u}", "n": 45}}]),
    ],
    "signIn": [do("setCookie", name="who", value="admin")],
}
BROKEN = {
    "cell": [OPEN, do("expectText", "cell", "Berth", TERN, value="1", match="words")],
    "amount": [OPEN, do("expectAmount", "value", "Total", equals="5.990", negated=True)],
    "order": [OPEN, do("expectSorted", "cell", "Berth", BOATS, order="descending")],
    "absent": [OPEN, do("expectHidden", "text", "Brewing")],
    "mock": [do("mock", url="/never", status=500), OPEN],
    "empty": [OPEN, do("expectEach", "table", "Boats", each="{data:boats.none}")],
    "unlisted": [OPEN, do("expectEach", "table", "Boats", each="{data:boats.more}")],
    "unrecorded": [],
    "foreign": [do("request", method="GET", url="/{env:HOME}")],
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.slow
def test_each_sort_of_action_passes_and_can_fail(folder, site, language):
    site["/"], site["/note"], site["/echo"] = PAGE, "ok", lambda asked: Answer(json.loads(asked.body))
    site["/calendar"] = CALENDAR
    scenarios(folder, **SOUND, **BROKEN)
    folder.write(
        "features/more.feature", 'Feature: More\nScenario: session\n* As "admin" I go\n@wip\nScenario: later\n* x'
    )
    session = Project.open(folder.root).feature("features/more.feature").scenarios[0]
    visit = [OPEN, do("expectVisible", "text", "who=admin")]
    folder.write(f".saffron/cache/{session.key}.json", recording_of(session, visit))
    sessions = {"admin": {"signIn": "features/1 odd.feature:signIn"}}
    context = {"extraHTTPHeaders": {"X-Pin": "{env:PIN}"}}
    folder.configure(baseURL=site.url, actionTimeoutMs=3000, sessions=sessions, skip="@wip", context=context)
    folder.write("data/boats.json", {"none": [], "all": ["Tern", "Skua"], "more": ["Tern", "Puffin"]})
    folder.write(".env", "PIN=secret-4711")

    suite = Ejected(folder, language)
    assert not [path for path in suite.root.glob("*.*") if "secret-4711" in path.read_text(encoding="utf-8")]
    assert "secret-4711" not in suite.code
    results = {name.removeprefix("test_").partition("[")[0]: one for name, one in suite.run(PIN="0815").items()}
    failed = failures(results)
    assert failed.keys() == BROKEN.keys(), "\n\n".join(one for name, one in failed.items() if name not in BROKEN)
    assert (len(results), results["later"]) == (len(SOUND) + len(BROKEN) + 2, "skipped")
    assert "has no recording" in failed["unrecorded"]
    assert "any page would satisfy" in failed["empty"]
    assert "{env:HOME}" in failed["foreign"]
    assert "nothing used the mock" in failed["mock"]
    assert [(one.body, one.headers["x-pin"]) for one in site.asked if one.path == "/note"] == [
        (f"{TYPED} 0815", "0815")
    ]
    assert "/echo?p=a%26b" in [one.path for one in site.asked]
    if language == "typescript":
        assert suite.type_errors() == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_headers_and_credentials_go_to_the_app_only(folder, site, language):
    challenge = Answer("", 401, headers={"WWW-Authenticate": 'Basic realm="x"'})
    with Site() as other:
        page = f"<img src={other.url}/picture><img src=/out><iframe src={other.url}/frame></iframe>"
        site["/"], other["/frame"] = (lambda asked: page if "authorization" in asked.headers else challenge), challenge
        site["/out"], site["/api"] = Answer("", 302, headers={"Location": f"{other.url}/landed"}), "ok"
        other["/api"] = "ok"
        site["/moved"], other["/landed"] = Answer("", 307, headers={"Location": "/api"}), "ok"
        site["/away"] = Answer("", 303, headers={"Location": f"{other.url}/api"})
        calls = [do("request", method="GET", url=url) for url in ("/api", f"{other.url}/api")]
        own = {"method": "POST", "headers": {"X-Own": "o"}, "body": {"a": 1}, "status": 200}
        calls += [do("request", url=url, **own) for url in ("/moved", "/away")]
        scenarios(folder, visit=[OPEN, *calls])
        login = {"username": "team", "password": "kayak"}
        folder.configure(baseURL=site.url, context={"extraHTTPHeaders": {"X-Key": "k"}, "httpCredentials": login})
        assert list(Ejected(folder, language).run().values()) == ["passed"]
    assert {one.path for one in site.asked if "x-key" in one.headers} >= {"/", "/out", "/api"}
    posted = [(one.path, json.loads(one.body)) for one in site.asked if "x-own" in one.headers]
    assert posted == [(path, {"a": 1}) for path in ("/moved", "/api", "/away")]
    assert {one.method for one in other.asked} == {"GET"}
    assert {one.path for one in other.asked} == {"/picture", "/landed", "/frame", "/api"}
    assert not [one for one in other.asked if {"x-key", "x-own", "authorization"} & one.headers.keys()]


def test_both_languages_have_the_same_functions():
    python = {camel(name): module for name, module in support.functions().items() if name != "running"}
    assert python == support.declared("typescript", r"^export (?:async )?function (\w+)")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_app_is_started_and_stopped_and_the_commands_run_in_order(folder, language):
    port = free_port()
    scenarios(folder, read=[do("request", method="GET", url="/log", status=200)])
    folder.write("features/1 odd.feature", b"@api\n" + folder.read("features/1 odd.feature").encode())
    hooks = ("setup", "reset", "beforeScenario", "afterScenario", "teardown")
    folder.configure(
        baseURL=f"http://127.0.0.1:{port}",
        webServer={"command": shell_line(sys.executable, "-m", "http.server", "-b", "127.0.0.1", str(port))},
        **{hook: f"echo {hook} >> log" for hook in hooks},
    )
    assert list(Ejected(folder, language).run(BROWSER_PATH="none").values()) == ["passed"]
    assert tuple(folder.read("log").split()) == hooks
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
