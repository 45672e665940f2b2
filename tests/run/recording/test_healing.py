"""Healing through whole runs: recorded by the built-in recorder, accepted, then run on a changed page."""

import pytest

from saffron.heal import healer
from saffron.project.project import Project
from saffron.replay import find_element
from saffron.report.result_text import explanation
from saffron.report.terminal import Terminal
from saffron.review.accept.accept import accept, accept_all, reject
from saffron.review.pending import all_pending
from saffron_schema.events import ScenarioFinished
from saffron_schema.proposal import Usage
from tests.harness.actions import read_action
from tests.harness.pages import Answer
from tests.harness.runs import commit, run_in

LOG_IN = """<h1>Account</h1><form action=/home><label>Email <input name=email></label><button>Log in</button></form>"""
STEPS = """
    Given I open "/"
    When I fill in "Email" with "ann@example.com"
    And I click "Log in"
    Then I should see the "Welcome" heading
"""
GO = {"action": "goto", "url": "/"}


def click(name):
    return {"action": "click", "target": {"kind": "role", "role": "button", "name": name}}


def sees(text):
    return {"action": "expectVisible", "target": {"kind": "literalText", "text": text}}


class App:
    def __init__(self, host, site, folder):
        self.host, self.site, self.folder = host, site, folder
        site["/home"] = "<h1>Welcome</h1><button>Leave</button>"
        folder.configure(baseURL=site.url, retries=0, provider="builtin", screenshot="off")

    def write(self, steps):
        self.folder.write("features/a.feature", f"Feature: A\n  Scenario: Case\n{steps}\n".encode())

    async def run(self, page, *, agent=None, **settings):
        self.site["/"] = page
        self.site.asked.clear()
        self.folder.configure(**{"actionTimeoutMs": 1000, "verifyProposals": False, **settings})
        (result,) = await run_in(self.host, self.folder, agent=agent and (lambda _: agent))
        return result

    async def record(self, page, steps=STEPS):
        self.write(steps)
        result = await self.run(page, actionTimeoutMs=5000)
        assert result.status == "yellow", result.error
        project = Project.open(self.folder.root)
        accept(project, all_pending(project)[0].key)

    def commit(self, steps, *actions, **fields):
        self.write("\n".join(steps))
        commit(self.folder, "Case", *actions, **fields)

    @property
    def proposals(self):
        return [self.folder.read(name) for name in self.folder.files(".saffron/proposals/*/*.json")]


class Agent:
    """Records these actions in the one gap that it gets."""

    usage, narrative, is_closed = Usage(), "", False

    def __init__(self, *actions):
        self.actions, self.gaps = actions, []

    async def work(self, job):
        self.gaps.append(job.gap)
        for action in self.actions:
            await job.recorder.record(read_action(action))
        await job.advance()

    async def close(self):
        self.is_closed = True


@pytest.fixture
def app(host, site, folder):
    return App(host, site, folder)


async def test_a_reworded_button_is_yellow_at_zero_tokens_and_one_locator_change(app, folder):
    await app.record(LOG_IN)
    (cache,) = folder.files(".saffron/cache/*/*.json")
    committed, agent = folder.read(cache), Agent()

    result = await app.run(LOG_IN.replace("Log in", "Sign in"), agent=agent, verifyProposals=True)

    assert (result.status, result.verified, result.usage.ai_calls, agent.gaps) == ("yellow", True, 0, [])
    assert folder.read(cache) == committed
    (adaptation,) = result.adaptations
    assert 'button "Log in" is now button "Sign in". What matched: the name means the same' in adaptation
    assert result.notes == []
    diff = folder.saffron("diff").stdout
    assert [line.split(None, 1) for line in diff.splitlines() if "button" in line and line.strip()[0] in "+-"] == [
        ["-", 'click button "Log in"'],
        ["+", 'click button "Sign in"'],
    ]
    assert folder.saffron("accept", "--all", "--with-feature-edit").code == 0
    assert 'And I click "Sign in"' in folder.read("features/a.feature")
    assert (await app.run(LOG_IN.replace("Log in", "Sign in"))).status == "green"


async def test_a_certain_heal_is_waited_for_once_in_a_run(app, host, site, folder, monkeypatch):
    app.write(STEPS + "  Scenario: Again" + STEPS.replace("ann@", "bob@"))
    site["/"] = LOG_IN
    await run_in(host, folder)
    accept_all(Project.open(folder.root))
    site["/"], site["/home"] = LOG_IN.replace("Log in", "Sign in"), "<h1>Welcome</h1>"
    folder.configure(retries=3, actionTimeoutMs=1000, workers=1, verifyProposals=False)
    searches, error = [], find_element.NotFound  # it ends each wait that ran to its deadline
    monkeypatch.setattr(find_element, "NotFound", lambda *why, **more: searches.append(why) or error(*why, **more))
    first, second = await run_in(host, folder)
    assert [one.status for one in (first, second)] == ["yellow"] * 2
    assert len(searches) == 1


async def test_an_element_that_is_only_late_still_gets_its_retries(app):
    await app.record(LOG_IN)
    late = "<script>setTimeout(() => document.forms[0].lastChild.textContent = 'Log in', 1500)</script>"
    result = await app.run(LOG_IN.replace("Log in", "Come aboard") + late, retries=5)
    assert (result.status, app.proposals) == ("green", []), result.error


async def test_an_element_that_arrives_during_the_search_is_not_its_own_heir(app, monkeypatch):
    await app.record(LOG_IN)
    search = healer.find_candidates

    async def arrive_and_search(recorder, lost, scope):
        await recorder.execution.page.evaluate("document.forms[0].lastChild.textContent = 'Log in'")
        return await search(recorder, lost, scope)

    monkeypatch.setattr(healer, "find_candidates", arrive_and_search)
    result = await app.run(LOG_IN.replace("Log in", "Come aboard"), retries=2)
    assert (result.status, app.proposals) == ("green", []), result.error


async def test_a_deleted_reset_never_becomes_submit(app, site):
    form = "<form action=/home><input aria-label=Note><button>Submit</button>{}</form>"
    await app.record(form.format("<button type=reset>Reset</button>"), 'Given I open "/"\nWhen I click "Reset"')
    result = await app.run(form.format(""))
    assert (result.status, site.hits("/home"), app.proposals) == ("red", [], [])
    assert 'not healed: the nearest is button "Submit", but it turns the meaning round' in result.error


async def test_of_two_inputs_the_relabelled_one_is_filled_or_neither(app, site):
    form = (
        "<form action=/home><label>{} <input name=a></label><label>Last name <input name=b></label><button>Go</button>"
    )
    await app.record(
        form.format("First name"), 'Given I open "/"\nWhen I fill in "First name" with "Ann"\nAnd I click "Go"'
    )
    refused = await app.run(form.format("Pet"))
    assert (refused.status, site.hits("/home")) == ("red", [])
    assert (await app.run(form.format("Given name"))).status == "yellow"
    assert [asked.path for asked in site.hits("/home")] == ["/home?a=Ann&b="]


async def test_a_reworded_heading_stays_red_however_the_scenario_gets_there(app, site):
    await app.record(LOG_IN)
    site["/home"], check = "<h1>Welcome back</h1>", 'I should see the "Welcome" heading'
    replayed = await app.run(LOG_IN)
    healed = await app.run(LOG_IN.replace("Log in", "Sign in"))
    app.write(STEPS.replace("ann@", "bob@"))
    recorded = await app.run(LOG_IN, agent=Agent(sees("Welcome back")))
    assert [(result.mode, result.status, result.failed_step) for result in (replayed, healed, recorded)] == [
        (mode, "red", check) for mode in ("replay", "heal", "record")
    ]
    assert "This heal came before, and was not kept" in healed.hint
    assert 'button "Log in" is now button "Sign in"' in healed.adaptations[0]
    assert app.proposals == []


async def test_a_rejected_heal_comes_back_held_and_another_one_does_not(app, folder):
    await app.record(LOG_IN)
    await app.run(LOG_IN.replace("Log in", "Sign in"))
    project = Project.open(folder.root)
    reject(project, all_pending(project)[0].key)
    assert (await app.run(LOG_IN.replace("Log in", "Log on"))).notes == []
    (note,) = (await app.run(LOG_IN.replace("Log in", "Sign in"))).notes
    assert (note.kind, note.held, note.step) == ("rejected before", True, 2)
    assert accept_all(project, include_unverified=True).accepted == []
    accept(project, all_pending(project)[0].key)
    assert folder.files(".saffron/rejected/*/*") == []


ROOMS = """<h1>Hotel</h1><form method=post action=/{}><input aria-label=Town>
<button data-testid=find>{}</button><button type=button>Help</button></form>"""
SEARCH = 'Given I open "/"\nWhen I click "Search available rooms"\nThen I should see the "Welcome" heading'


async def test_a_free_rewording_stays_red_with_a_proved_suggestion_until_it_is_accepted(app, folder, capsys):
    await app.record(ROOMS.format("home", "Search available rooms"), SEARCH)
    reworded = ROOMS.format("home", "Check availability")
    result = await app.run(reworded, verifyProposals=True)
    assert (result.status, result.failed_step_index, result.verified) == ("red", 1, True), result.error
    assert [step.status for step in result.steps] == ["passed", "failed", "skipped"]
    assert [(note.kind, note.held) for note in result.notes] == [("suggested heal", True)]
    assert f"saffron accept {result.proposal}" in result.hint
    assert "it sent POST /home as before" in result.adaptations[0]
    Terminal(Project.open(folder.root))(ScenarioFinished(result=result))
    for said in (capsys.readouterr().out, explanation(result)):
        counts = [said.count(words) for words in (" is gone", "Check availability", "saffron accept", "not healed")]
        assert counts == [1, 1, 1, 0], said
    project = Project.open(folder.root)
    (first,) = all_pending(project)
    assert accept_all(project).accepted == []

    again = await app.run(reworded, verifyProposals=True, scenarioRetries=1)
    assert (result.awaits_review, again.awaits_review, again.failed_attempts) == (True, True, [])
    assert (again.status, again.mode, all_pending(project)[0].revision) == ("red", "heal", first.revision)
    accept(project, first.key, first.revision, with_feature_edit=True)
    assert 'I click "Check availability"' in folder.read("features/a.feature")
    assert (await app.run(reworded)).status == "green"


async def test_a_heal_that_sends_another_request_or_fails_later_is_not_kept(app, site):
    await app.record(ROOMS.format("home", "Search available rooms"), SEARCH)
    site["/waitlist"] = "<h1>Welcome</h1>"
    for name in ("Find available rooms", "Check availability"):
        result = await app.run(ROOMS.format("waitlist", name))
        assert (result.status, app.proposals) == ("red", [])
        assert "POST /waitlist" in f"{result.error} {result.hint}"
    assert site.hits("/waitlist") == []
    site["/home"] = "<h1>No rooms</h1>"
    result = await app.run(ROOMS.format("home", "Check availability"))
    assert (result.failed_step_index, result.awaits_review, app.proposals) == (1, False, [])
    assert "is not suggested, as step 3 then failed" in result.hint


async def test_a_check_follows_the_field_that_was_healed_and_no_other(app):
    page = "<label>{} <input id=t></label><label>{} <input id=z value=N1></label>"
    steps = 'Given I open "/"\nWhen I fill in "Phone" with "123"\nThen the "Phone" field should have the value "123"'
    await app.record(page.format("Phone", "Zip"), f'{steps}\nAnd the "Zip" field should have the value "N1"')
    other = await app.run(page.format("Telephone", "Postcode"))
    assert (other.status, other.failed_step_index, len(other.adaptations)) == ("red", 3, 1)
    result = await app.run(page.format("Telephone", "Zip"), verifyProposals=True)
    assert (result.status, result.verified) == ("yellow", True), result.error
    assert [(note.kind, note.held, note.step) for note in result.notes] == [("changed check", True, 2)]
    (check,) = app.proposals[0]["recording"]["steps"][2]["actions"]
    assert (check["target"]["name"], check["value"]) == ("Telephone", "123")


async def test_a_broken_label_goes_to_no_agent(app):
    await app.record(LOG_IN)
    result = await app.run(LOG_IN.replace("Log in", "auth.login"), agent=(agent := Agent()))
    assert (result.status, agent.gaps, app.proposals) == ("red", [], [])
    assert "shows a message key, which is a defect" in result.error


async def test_an_unchanged_step_is_healed_while_an_edited_one_is_recorded(app):
    await app.record(LOG_IN)
    app.write(STEPS.replace("ann@", "bob@"))
    result = await app.run(LOG_IN.replace("Log in", "Sign in"))
    assert (result.mode, result.status, len(result.adaptations)) == ("record", "yellow", 1)


async def test_a_healing_agent_is_closed_when_an_after_hook_fails(app):
    app.commit(['Given I open "/"', "When I log in"], GO, click("Log in"))
    agent = Agent(click("Come aboard"))
    page = LOG_IN.replace("Log in", "Come aboard")
    result = await app.run(page, agent=agent, afterScenario="exit 1")
    assert (result.status, len(agent.gaps), agent.is_closed, app.proposals) == ("red", 1, True, [])


async def test_the_agent_gets_what_the_healer_declines_and_the_healer_the_rest(app, site):
    steps = ['Given I open "/"', "When I log in", "And I log out"]
    hashed = GO | {"pageFingerprint": "sha256:theirs"}
    app.commit(steps, hashed, click("Log in"), click("Log out"), recordedBy="agent")
    site["/home"], agent = "<button>Sign out</button>", Agent(click("Come aboard"))
    result = await app.run(LOG_IN.replace("Log in", "Come aboard"), agent=agent)
    assert (result.status, len(result.adaptations)) == ("yellow", 1), result.error
    assert "not healed" in agent.gaps[0].failure.message
    opened, entered, left = (step["actions"][0] for step in app.proposals[0]["recording"]["steps"])
    assert (opened, entered["target"]["name"], left["target"]["name"]) == (GO, "Come aboard", "Sign out")


async def test_a_check_that_a_step_makes_twice_is_owed_again_after_the_agent(app):
    app.commit(['Given I open "/"', "When I go on"], GO, [sees("Account"), click("Log in"), sees("Account")])
    result = await app.run(LOG_IN.replace("Log in", "Come aboard"), agent=Agent(click("Come aboard")))
    assert (result.status, app.proposals) == ("red", [])
    assert "Account" in result.error


@pytest.mark.parametrize(("last", "status"), [("When I log in", "yellow"), ("Then I can log in", "red")])
async def test_adaptable_mid_lets_only_an_agent_replace_a_check_before_the_last_action(app, last, status):
    steps = ['Given I open "/"', "Then I see the form", last]
    app.commit(steps, GO, sees("Your details"), [click("Log in"), sees("Welcome")])
    assert (await app.run(LOG_IN, assertionPolicy="adaptable-mid")).failed_step == "I see the form"
    result = await app.run(LOG_IN, agent=Agent(sees("Account")), assertionPolicy="adaptable-mid")
    assert result.status == status
    assert any(note.kind == "behavior change" and note.held for note in result.notes) == (status == "yellow")


async def test_a_then_that_checks_nothing_is_red_after_a_heal_too(app):
    app.commit(['Given I open "/"', "When I log in", "Then it worked"], GO, click("Log in"), [])
    result = await app.run(LOG_IN.replace("Log in", "Sign in"))
    assert (result.status, result.failed_step, app.proposals) == ("red", "it worked", [])


PREVIEW = """<h1>Billing</h1><p id=out></p><form method=post action=/charge id=f></form>
<button id=go onclick="out.textContent = 'Ready'; {}">{}</button><button>Help</button>"""
PREVIEW_STEPS = 'Given I open "/"\nWhen I click "{}"\nThen I should see "Ready"'
POST = "fetch('/charge', {method: 'POST'})"


@pytest.mark.parametrize(
    ("old", "renamed"),
    [
        ("Preview newsletter", {"Email all customers": POST, "Mail everyone": "f.target = '_blank'; f.submit()"}),
        (
            "Preview invoice",
            {"Charge invoice": "f.submit()", "Preview final invoice": f"setTimeout(() => {POST}, 300)"},
        ),
        (
            "View invoice",
            {"Charge invoice": "navigator.sendBeacon('/charge')", "Bill": f"setTimeout(() => {POST}, 80)"},
        ),
    ],
)
async def test_a_heal_never_sends_a_write_that_was_not_recorded(app, site, old, renamed):
    site["/charge"] = "<p>Ready</p>"
    await app.record(PREVIEW.format("", old), PREVIEW_STEPS.format(old))
    for name, script in renamed.items():
        result = await app.run(PREVIEW.format(script, name), actionTimeoutMs=700, verifyProposals=True)
        assert (result.status, app.proposals, site.hits("/charge")) == ("red", [], []), name
        assert "POST /charge, which the recording did not send" in f"{result.error} {result.hint}"


async def test_a_certain_heal_is_shielded_until_the_next_action(app, site):
    site["/charge"] = "ok"
    page = PREVIEW + '<button onclick="{pay}">Pay</button>'
    steps = PREVIEW_STEPS.format("Preview invoice") + '\nWhen I click "Pay"'
    await app.record(page.format("", "Preview invoice", pay=POST), steps)
    late = f"out.textContent = ''; setTimeout(() => {POST}.finally(() => out.textContent = 'Ready'), 1500)"
    result = await app.run(page.format(late, "Preview final invoice", pay=POST), actionTimeoutMs=2000)
    assert (result.status, app.proposals, site.hits("/charge")) == ("red", [], [])
    assert "POST /charge, which the recording did not send" in result.error
    result = await app.run(page.format("", "Preview final invoice", pay=POST))
    assert (result.status, len(site.hits("/charge"))) == ("yellow", 1), result.error


async def test_the_proof_of_a_certain_heal_is_shielded_too(app, site):
    await app.record(PREVIEW.format("", "Preview invoice"), PREVIEW_STEPS.format("Preview invoice"))
    pages = iter(PREVIEW.format(script, "Preview final invoice") for script in ("", POST))
    result = await app.run(lambda _: next(pages), verifyProposals=True)
    assert (result.status, site.hits("/charge")) == ("red", [])
    assert "POST /charge, which the recording did not send" in result.error


async def test_a_heal_never_sends_another_operation_to_a_recorded_address(app, site):
    def page(operation, name):
        body = f"JSON.stringify({{query: 'mutation {operation} {{ id }}'}})"
        options = f"{{method: 'POST', headers: {{'Content-Type': 'application/json'}}, body: {body}}}"
        return PREVIEW.format(f"fetch('/graphql', {options})", name)

    site["/graphql"] = {"data": {"id": 1}}
    await app.record(page("Draft", "Preview invoice"), PREVIEW_STEPS.format("Preview invoice"))
    result = await app.run(page("Charge", "Preview final invoice"))
    assert (result.status, app.proposals, site.hits("/graphql")) == ("red", [], [])
    result = await app.run(page("Draft", "Preview final invoice"))
    assert (result.status, len(site.hits("/graphql"))) == ("yellow", 1), result.error


async def test_the_proof_of_a_suggestion_is_shielded_too_and_analytics_do_not_drop_it(app, site):
    track = "navigator.sendBeacon('/track')"
    page = f"{PREVIEW}<script>{track}</script>"
    await app.record(page.format(track, "Preview invoice"), PREVIEW_STEPS.format("Preview invoice"))
    pages = iter([page.format(track, "Glance"), page.format(POST, "Glance")])
    result = await app.run(lambda _: next(pages), verifyProposals=True)
    assert (app.proposals, site.hits("/charge"), "POST /charge" in result.hint) == ([], [], True)
    result = await app.run(page.format(track, "Glance"))
    assert [note.kind for note in result.notes] == ["suggested heal"]


@pytest.mark.parametrize(("status", "colour"), [(500, "red"), (409, "yellow")])
async def test_a_proof_that_meets_a_server_error_is_red(app, site, status, colour):
    answers = iter([Answer("<h1>Welcome</h1>"), Answer("<h1>No</h1>", status)])
    site["/home"] = lambda _: next(answers)
    app.write(SEARCH)
    result = await app.run(ROOMS.format("home", "Search available rooms"), verifyProposals=True)
    assert (result.status, result.verified) == (colour, False)
    assert ("the app answered 500 to POST" in (result.error or "")) == (status == 500)
