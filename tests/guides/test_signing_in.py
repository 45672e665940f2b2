import json
import sys
import zipfile

import pytest

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.sessions import Sessions
from saffron.status.diagnostics import diagnose_project
from tests.harness.club import Club
from tests.harness.guides import follow
from tests.harness.runs import commit, run_in

pytestmark = pytest.mark.slow

SIGN_IN = (
    {"action": "goto", "url": "/login"},
    {"action": "fill", "target": {"label": "Name"}, "value": "admin"},
    {"action": "fill", "target": {"label": "Password"}, "value": "{env:ADMIN_PASSWORD}"},
    {"action": "click", "target": {"role": "button", "name": "Sign in"}},
    {"action": "expectVisible", "target": {"text": "Welcome, admin"}},
)
SEES_MEMBERS = ({"action": "goto", "url": "/members"}, {"action": "expectVisible", "target": {"text": "Members"}})


@pytest.fixture
def club(site, folder):
    follow("signing-in.md", folder)
    folder.configure(baseURL=site.url, provider="builtin", retries=0)
    folder.write(".env", "ADMIN_PASSWORD=admin-s3cret\nMIA_PASSWORD=mia-s3cret\n")
    return Club(site)


def visits(folder, count, check=SEES_MEMBERS[1]):
    """A recorded sign-in, and `count` recorded scenarios that need it."""
    scenarios = "".join(f"  Scenario: Visit {n}\n    Given I go\n    Then I see\n" for n in range(count))
    folder.write("features/visits.feature", f"Feature: Visits\n{scenarios}")
    commit(folder, "Sign in as admin", *SIGN_IN)
    for n in range(count):
        commit(folder, f"Visit {n}", SEES_MEMBERS[0], check)
    return "features/visits.feature"


async def test_the_guides_scenarios_record_and_then_replay_with_one_sign_in_for_each_session(host, folder, club):
    recorded = await run_in(host, folder)
    assert [(each.error, each.verified, each.warnings) for each in recorded] == [(None, True, [])] * 6

    club.sign_ins.clear()
    folder.configure(workers=3, trace="on")
    replayed = await run_in(host, folder, "features/members.feature")
    assert [(each.error, each.warnings) for each in replayed] == [(None, [])] * 6
    assert [each.signs_in for each in replayed[:3]] == [["admin"], ["member"], []]
    assert sorted(club.sign_ins) == ["admin", "mia"], "signing out waited for the others"

    stored = [path.read_bytes() for path in folder.root.rglob("*.json")]
    for trace in folder.root.rglob("*.zip"):
        with zipfile.ZipFile(trace) as archive:
            stored += [archive.read(name) for name in archive.namelist()]
    assert any(b"sid=********" in content for content in stored)
    assert not [sid for sid in club.sessions for content in stored if sid.encode() in content]


async def test_a_session_that_the_app_forgot_is_renewed_and_an_absence_on_the_sign_in_page_does_not_count(
    host, site, folder, club
):
    def members(name):
        if len(site.hits("/members")) == 1:
            club.sessions.clear()
        return "<h1>Members</h1>" + "<p>Overdue</p>" * (len(site.hits("/members")) > 1)

    site["/members"] = club.private(members)
    folder.configure(actionTimeoutMs=1500)
    path = visits(folder, 2, {"action": "expectHidden", "target": {"text": "Overdue"}})
    _, first, second = await run_in(host, folder, path)
    assert (first.status, second.status, club.sign_ins) == ("green", "red", ["admin"] * 2)
    assert "the app showed its sign-in page, /login" in second.warnings[0]


@pytest.mark.parametrize("cause", ["reset", "maxAgeMs"])
async def test_it_is_renewed_before_it_is_needed(host, folder, club, cause):
    if cause == "reset":
        folder.configure(reset=f'"{sys.executable}" -S -c pass')
    else:
        folder.settings["sessions"]["admin"]["maxAgeMs"] = 1
        folder.configure()
    results = await run_in(host, folder, visits(folder, 1))
    assert [(each.status, each.warnings) for each in results] == [("green", [])] * 2
    assert club.sign_ins == ["admin"] * 2


async def test_a_token_in_local_storage_is_kept_and_renewed_after_a_sign_out_in_other_words(host, site, folder):
    tokens = []
    site["/api/token"] = lambda _: tokens.append(f"token-{len(site.asked)}") or {"token": tokens[-1]}
    site["/api/logout"] = lambda _: tokens.clear() or {}
    site["/api/me"] = lambda asked: {"text": "Hello" if asked.path.partition("?")[2] in tokens else "Stranger"}
    site["/"] = """<p id=out></p><button onclick="enter()">Rein</button><button onclick="leave()">Raus</button><script>
    const ask = async path => (await fetch(path)).json();
    const show = async () => out.textContent = (await ask("/api/me?" + localStorage.token)).text;
    const enter = async () => { localStorage.token = (await ask("/api/token")).token; show(); };
    const leave = async () => { await ask("/api/logout"); show(); };
    show();</script>"""
    steps = {"In": ("Rein", "Hello"), "Out": ("Raus", "Stranger"), "Again": (None, "Hello"), "More": (None, "Hello")}
    scenarios = "".join(f" Scenario: {name}\n  When I go\n  Then I see\n" for name in steps)
    folder.write("features/a.feature", f"Feature: A\n{scenarios}")
    folder.configure(baseURL=site.url, sessions={"me": {"signIn": "features/a.feature:In"}}, session="me")
    for name, (button, text) in steps.items():
        clicks = [{"action": "click", "target": {"role": "button", "name": button}}] if button else []
        commit(
            folder,
            name,
            [{"action": "goto", "url": "/"}, *clicks],
            {"action": "expectVisible", "target": {"text": text}},
        )
    assert [(each.error, each.warnings) for each in await run_in(host, folder)] == [(None, [])] * 4
    assert len(site.hits("/api/token")) == 2


def test_each_shard_signs_in_and_a_failure_is_told_once(folder, club):
    path = visits(folder, 4)
    assert [folder.saffron("run", path, "--shard", shard).code for shard in ("1/2", "2/2")] == [0, 0]
    assert (folder.saffron("report", "--merge", "--no-open").code, club.sign_ins) == (0, ["admin"] * 2)
    assert folder.report["totals"]["green"] == 5

    folder.configure(actionTimeoutMs=1500)
    failed = folder.saffron("run", path, env={"ADMIN_PASSWORD": "not-this-one"})
    assert (failed.code, len(club.sign_ins)) == (1, 3)
    assert failed.output.count('the sign-in "Sign in as admin" failed') == 1
    assert [each["blockedBy"] for each in folder.report["scenarios"]] == [None] + ["Sign in as admin"] * 4
    assert "not-this-one" not in failed.output + json.dumps(folder.report)


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"session": "admn"}, 'there is no session "admn". Did you mean "admin"?'),
        ({"sessions": {"admin": {"signIn": "features/auth.feature:Sign in as admn"}}}, "admin.signIn: .* Did you mean"),
        ({"sessions": {"admin": {"signIn": "features/auth.feature"}}}, "has 2 scenarios"),
    ],
)
def test_a_wrong_name_is_an_error_that_names_its_key(folder, club, settings, says):
    folder.configure(**settings)
    with pytest.raises(SaffronError, match=says):
        Sessions(Project.open(folder.root))
    if "sessions" in settings:
        (problem,) = diagnose_project(Project.open(folder.root))
        assert (problem.severity, problem.location.file) == ("error", "saffron.config.json")
