import pytest

from tests.harness.pages import Answer

SOUND = "<!doctype html><html lang=en><title>Crew</title><main><h1>Crew</h1>%s</main>"
CHECK = {"action": "expectAccessible"}


async def test_each_element_is_named_as_a_step_would_also_in_frames_and_shadow_roots(pages):
    pages.site["/inner"] = SOUND % "<input id=bare>"
    rows = "".join(
        f"<tr><td>{name}<td><a href=/{name} {style}>Edit</a>"
        for name, style in (("Ines", "style=color:#eee"), ("Bo", ""))
    )
    shadow = "<div id=host><template shadowrootmode=open><img src=/none></template></div>"
    html = SOUND % f"<table><tr><th>Name<th>Do{rows}</table><iframe title=More src=/inner></iframe>{shadow}"
    message = (await pages.replay(html, CHECK, actionTimeoutMs=1500)).failure.message
    for said in ('link "Edit" in row "Ines"', "label (critical)", "iframe >> #bare", "#host >> img"):
        assert said in message, message


async def test_a_frame_that_may_run_no_scripts_is_checked_too(pages):
    html = SOUND % '<iframe title=Mail sandbox="" srcdoc="<input id=bare>"></iframe>'
    assert "iframe >> #bare" in (await pages.replay(html, CHECK, actionTimeoutMs=1000)).failure.message


async def test_it_runs_under_a_strict_policy_and_leaves_the_page_as_it_was(pages):
    assert (
        await pages.replay(Answer(SOUND % "", headers={"Content-Security-Policy": "default-src 'none'"}), CHECK) is None
    )
    assert [asked.path for asked in pages.site.asked if asked.path != "/favicon.ico"] == ["/"]
    assert await pages.execution.page.evaluate("typeof axe") == "undefined"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"impact": "moderate"}, "heading-order (moderate)"),
        ({"impact": "serious"}, None),
        ({"skipRules": ["heading-ordre"]}, '"heading-order"'),
        ({"target": {"kind": "section", "name": "Gone"}}, 'expected section "Gone"'),
    ],
)
async def test_impacts_rules_and_scopes(pages, fields, said):
    stop = await pages.replay(SOUND % "<h4>Deep</h4>", CHECK | fields, actionTimeoutMs=700)
    assert said in stop.failure.message if said else stop is None
