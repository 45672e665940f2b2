import pytest

from saffron.failure import Failure
from saffron.record.refusal import Refusal
from saffron.record.snapshot import MASK
from tests.harness.actions import read_action
from tests.harness.pages import Answer, Site
from tests.replay.shorthand import QUICK, click, fill, see

PAGE = """<nav aria-label=Top><a href=/help>Help</a></nav><main><a href=/manual>Help</a>
<button id=save data-testid=save>Save</button><button id=":r1:">Print {date}</button>
<table><tr><td>Bobby<td><button>Edit</button><tr><td>Bob<td><button>Edit</button></table>
<div class=card><h3>Heron</h3><button>Hire</button></div><div class=card><h3>Otter</h3><button>Hire</button></div>
<select name=action><option>One</select><div style="cursor:pointer">Show <b>all</b></div>
<p><button>Twin</button><button>Twin</button></p></main>"""


def nodes(snapshot, role, name=""):
    return [node for node in snapshot.root.walk() if (node.role, node.name) == (role, name)]


async def test_each_element_gets_the_plainest_name_that_finds_only_it(pages):
    recorder = await pages.recorder(PAGE, "When I look")
    snapshot = await recorder.snapshot()

    async def name(node, **options):
        return (await recorder.name(node, **options)).replace(seen=None).to_json()

    def meaning(name, **rest):
        return {"kind": "button", "name": name, **rest}

    assert await name(*nodes(snapshot, "button", "Save")) == meaning("Save")
    assert await name(*nodes(snapshot, "button", "Print {date}")) == meaning("Print \\{date}")
    assert await name(nodes(snapshot, "button", "Edit")[1]) == meaning("Edit", within={"kind": "row", "name": "Bob"})
    assert await name(nodes(snapshot, "button", "Hire")[1]) == meaning("Hire", within={"kind": "card", "name": "Otter"})
    assert (await name(nodes(snapshot, "link", "Help")[0]))["within"] == {"kind": "navigation"}
    assert await name(*nodes(snapshot, "combobox")) == {"kind": "selector", "selector": 'select[name="action"]'}
    pointer = next(node for node in snapshot.root.walk() if node.role == "generic" and node.props.get("cursor"))
    assert await name(pointer) == {"kind": "control", "name": "Show all"}
    twin = nodes(snapshot, "button", "Twin")[1]
    assert await name(twin, nth=1) == meaning("Twin", nth=1)
    with pytest.raises(Refusal, match="nothing but its position"):
        await name(twin)


async def test_the_frame_chain_is_recorded(pages):
    with Site() as bank:
        bank["/outer"], bank["/inner"] = '<iframe src="/inner?session=1"></iframe>', "<button>Pay</button>"
        recorder = await pages.recorder(
            f'<button>Pay</button><iframe title=Bank src="{bank.url}/outer"></iframe>', "When I pay"
        )
        target = await recorder.name(nodes(await recorder.snapshot(), "button", "Pay")[1])
    assert target.frame == ['iframe[title="Bank"]', 'iframe[src*="/inner"]']


async def test_only_what_worked_is_kept_and_in_its_portable_form(pages, site):
    site["/b"] = "<p>Hello Ann</p><a href=/ target=_blank>Home</a>"
    recorder = await pages.recorder("", 'When "<who>" visits\nExamples:\n| who |\n| Ann |')
    for action in ({"action": "goto", "url": f"{site.url}/b"}, see("Ann"), click({"role": "link", "name": "Home"})):
        await recorder.record(read_action(action))
    with pytest.raises(Failure):
        await recorder.record(read_action(click("Nothing")), timeout_ms=100)
    goto, check, opening, follow = recorder.draft.actions
    assert (goto.url, check.target.text, opening.action) == ("/b", "<who>", "click")
    assert follow.to_json() == {"action": "switchTab", "index": 1}


async def test_a_check_cannot_make_itself_true(pages, site):
    html = """<form action=/sent><input aria-label=Name><button>Go</button></form>
    <a href=/sent>Log in</a><button type=button>Details</button>"""
    recorder = await pages.recorder(html, "Then it is done", **QUICK)
    post = {"action": "request", "method": "POST", "url": "/sent"}
    for acting in (fill("Name", "x"), {"action": "goto", "url": "/sent"}, click("Go"), click({"role": "link"}), post):
        with pytest.raises(Refusal, match="only checks"):
            await recorder.record(read_action(acting))
    with pytest.raises(Refusal, match="can be optional"):
        await recorder.record(read_action(click("Details", optional=True)))
    assert site.hits("/sent") == []
    await recorder.record(read_action(click("Details")), timeout_ms=5000)


async def test_a_password_is_masked_in_the_snapshot(pages):
    html = """<table><tr><td>Key <input type=password aria-label=Key value=hunter2>
    <td><input aria-label=Name value=Ann></table>"""
    snapshot = await (await pages.recorder(html, "When I look")).snapshot()
    assert [node.text for node in snapshot.root.walk() if node.role == "textbox"] == [MASK, "Ann"]
    assert not any("hunter2" in node.name + node.text for node in snapshot.root.walk())


@pytest.mark.parametrize("claim", [{"action": "expectHidden"}, {"action": "expectCount", "count": 0}])
async def test_an_absence_counts_on_an_error_page_only_if_it_was_recorded_on_one(pages, claim):
    absent = {**claim, "target": {"text": "Draft"}}
    refused = Answer("<h1>Not for you</h1>", 403)
    assert "answered 403" in (await pages.replay(refused, absent)).failure.message
    recorder = await pages.recorder(refused, "Then it is gone")
    await recorder.record(read_action(absent))
    assert recorder.recording("builtin").steps[0].baseline.error_page == "answered 403"
    assert await pages.replay(refused, absent | {"onErrorPage": True}) is None


async def test_a_secret_that_only_another_scenario_names_is_not_kept(pages, folder):
    folder.write(".env", "WHO=marguerite\n")
    folder.write("features/other.feature", 'Feature: O\n  Scenario: S\n    When I enter "{env:WHO}"\n')
    html = "<a href=/u/marguerite id=me-marguerite>Mine</a> <a href=/>marguerite</a>"
    recorder = await pages.recorder(html, "When I look")
    (link,) = nodes(await recorder.snapshot(), "link", "Mine")
    await recorder.record(read_action({"action": "hover", "target": (await recorder.name(link)).to_json()}))
    (hover,) = recorder.draft.actions
    assert hover.target.seen.rivals == ["{env:WHO}"]
    assert "marguerite" not in str(hover.to_json())
