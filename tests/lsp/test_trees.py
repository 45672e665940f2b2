"""What a test tree and a list of proposals send: files in place of lines."""

import json

import psutil
import pytest
from pygls.exceptions import JsonRpcException

from tests.harness.stored import commit, fail, propose

PROPOSAL = ".saffron/proposals/shop-feature/pay.json"


async def test_a_proposal_is_named_by_its_file_wherever_unsaved_edits_move_it(folder, shop, editor):
    orphan = folder.write(".saffron/proposals/gone-feature/pay.json", propose(folder, "Pay").read_bytes())
    page, root = await editor.open(shop), folder.root.as_uri()
    await page.type("\n" * 5 + page.text)
    assert not (await editor.execute("saffron.accept", {"uri": root, "proposal": PROPOSAL, "revision": "old"}))["ok"]
    assert (await editor.execute("saffron.accept", {"uri": root, "proposal": PROPOSAL}))["ok"]
    assert folder.files(".saffron/cache/*/*") == [".saffron/cache/shop-feature/pay.json"]

    gone = {"uri": root, "proposal": ".saffron/proposals/gone-feature/pay.json"}
    assert "no scenario" in (await editor.execute("saffron.accept", gone))["message"]
    assert ((await editor.execute("saffron.reject", gone))["ok"], orphan.exists()) == (True, False)
    outside = {"uri": root, "proposal": ".saffron/proposals/../cache/shop-feature/pay.json"}
    assert "not a pending proposal" in (await editor.execute("saffron.reject", outside))["message"]


async def test_scenarios_of_several_files_are_one_run(folder, site, editor):
    site["/ping"] = {"ok": True}
    folder.configure(baseURL=site.url)
    for file in "ab":
        scenarios = "".join(f" Scenario: {file}{number}\n  When I ping\n" for number in (1, 2))
        folder.write(f"features/{file}.feature", f"@api\nFeature: F\n{scenarios}")
    files = []
    for name in ("a2", "b1", "b2"):
        recording = json.loads((path := commit(folder, name)).read_bytes())
        recording["steps"][0]["actions"] = [{"action": "request", "method": "GET", "url": "/ping"}]
        path.write_text(json.dumps(recording))
        files.append(path.relative_to(folder.root).as_posix())
    root = folder.root.as_uri()
    assert (await editor.execute("saffron.run", {"uri": root, "scenarios": files}))["ok"]
    assert [each["name"] for each in folder.report["scenarios"]] == ["a2", "b1", "b2"]

    def kill_the_run_at_its_second_scenario(_):
        if len(site.hits("/ping")) == len(files) + 2:
            (run,) = psutil.Process(editor.client._server.pid).children()
            run.kill()
        return {"ok": True}

    site["/ping"] = kill_the_run_at_its_second_scenario
    cut_short = await editor.execute("saffron.run", {"uri": root, "scenarios": files})
    assert (cut_short["ok"], cut_short["totals"]["green"], "passed" in cut_short["message"]) == (False, 1, False)
    for scenarios in ([], ["nothing"], ["../../x/y.json"]):
        assert not (await editor.execute("saffron.run", {"uri": root, "scenarios": scenarios}))["ok"]
    with pytest.raises(JsonRpcException):
        await editor.execute("saffron.run", {"uri": root, "scenarios": [1]})


async def test_a_tree_is_told_of_failures_and_feature_edits(folder, shop, editor):
    propose(folder, "Pay", featureEdits=[{"step": 0, "original": 'I click "Pay"', "text": 'I press "Pay"'}])
    fail(folder, "Pay", 0, "no such button")
    page, ask = await editor.open(shop), editor.client.protocol.send_request_async
    (project,) = (await ask("saffron/status", {"uri": page.uri})).projects
    assert ([each.error for each in project.failures], project.status.proposals[0].featureEdits) == (
        ["no such button"],
        1,
    )
    sides = await ask("saffron/proposal", {"uri": page.uri, "line": 1})
    assert (sides.before.splitlines()[1], sides.after.splitlines()[1]) == (
        '  When I click "Pay"',
        '  When I press "Pay"',
    )
