"""What an agent points at is stored in words that a reviewer can read, and that hold on the next run."""

from tests.agent.client import assistant, scenario
from tests.harness.runs import run_in

POSTS = """<style>a::before {{ content: "\\f1f8" }}</style><h1>Posts</h1><ul>
<li><small>Published {0} hours ago</small><p>Lay-up</p><button>Pin</button> <a href=# class=icon-bin></a>
<li><small>Published {0} minutes ago</small><p>Regatta</p><button onclick="note.append('Pinned ')">Pin</button>
<a href=# class=icon-bin onclick="note.append('and gone')"></a></ul><p id=note></p>"""


async def test_a_diff_names_no_age_and_no_empty_link(host, folder, site):
    scenario(folder, site, POSTS.format(23), 'When I tidy the later post away\nThen I should see "Pinned and gone"')
    async with assistant(host, folder) as agent:
        await agent.starts()
        await agent.does("browser_click", ref='@button "Pin"#1')
        await agent.does("browser_click", ref='@link "\uf1f8"#1')
        await agent.finishes()
    diff = folder.saffron("diff").stdout
    assert 'click button "Pin" in the record of "Regatta"' in diff
    assert 'click a.icon-bin in the record of "Regatta"' in diff
    assert folder.saffron("accept", "--all").code == 0
    site["/"] = POSTS.format(24)
    assert [result.status for result in await run_in(host, folder, no_agent=True)] == ["green"]
