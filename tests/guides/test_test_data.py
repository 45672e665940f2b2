import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.harness.guides import follow
from tests.harness.runs import commit, run_in

pytestmark = pytest.mark.slow

PYTHON = f'"{sys.executable}" -S'
REMOVE = """
    import os, sys, urllib.request as web
    web.urlopen(web.Request(f"{os.environ['SAFFRON_BASE_URL']}/boats?name={sys.argv[1]}", method="DELETE"))
    """


async def test_each_of_the_guides_ways_lets_a_creating_scenario_pass_its_proof(host, folder, site):
    boats = set()

    def page(asked):
        said, name = "", parse_qs(asked.body or urlsplit(asked.path).query).get("name", [""])[0]
        if asked.method == "DELETE":
            boats.remove(name)
        elif name:
            said = "That name is taken" if name in boats else f"Added {name}"
            boats.add(name)
        listed = "".join(f"<li>{boat}" for boat in boats)
        return f"<p>{said}</p><ul>{listed}</ul><form method=post><label>Name <input name=name></label><button>Add"

    site["/boats"] = page
    follow("test-data.md", folder)
    (hook,) = folder.settings["afterScenario"]
    hook["command"] = hook["command"].replace("python", PYTHON)
    folder.configure(baseURL=site.url, provider="builtin", workers=3)
    folder.write("scripts/remove_boat.py", REMOVE)
    assert [(each.error, each.verified) for each in await run_in(host, folder)] == [(None, True)] * 3
    assert [name.split()[0] for name in boats] == ["Heron"] * 2


async def test_workers_with_an_app_each_overlap_despite_a_reset_and_hooks_keep_their_order(host, folder, site):
    def log(words):
        return f"{PYTHON} log.py {words}"

    folder.write("log.py", "import os, sys\nprint(*sys.argv[1:], file=open('log' + os.environ['SAFFRON_WORKER'], 'a'))")
    folder.write("features/a.feature", "@api\nFeature: A\n Scenario: A\n  When I ask\n Scenario: B\n  When I ask\n")
    for name in "AB":
        commit(folder, name, {"action": "request", "method": "GET", "url": "/x", "status": 200})
    site["/10/x"] = "fine"
    folder.configure(
        baseURL=site.url + "/{worker+10}",
        workers=2,
        setup=log("setup {worker}"),
        reset=log("reset"),
        beforeScenario=[log("before"), {"tags": "@other", "command": log("never")}],
        afterScenario=[log("after"), "exit 3"],
    )
    passed, failed = await run_in(host, folder)
    assert sorted(asked.path for asked in site.asked) == ["/10/x", "/11/x"]
    assert [folder.read(f"log{n}").split("\n") for n in (0, 1)] == [
        [f"setup {n}", "reset", "before", "after", ""] for n in (0, 1)
    ]
    assert (passed.status, "afterScenario hook `exit 3`" in passed.error) == ("red", True)
    assert ("404" in failed.error, "exit 3" in failed.warnings[0]) == (True, True), "the step's failure comes first"
