from saffron.project.project import Project
from saffron.status.diagnostics import diagnose
from tests.harness.pages import Answer
from tests.harness.runs import commit, run_in

FEATURE = """
    Feature: Tools
      Scenario Outline: Lend
        Given I am on the <start> page
        When I attach "files/card.png" to "Card"
        And I attach "files/{unique:scan}.png" to "Scan"
        And I lend a drill
        Then I should be on the loans page

        Examples:
          | start   |
          | home    |
          | counter |
"""


def found(folder):
    return [(one.location.line, one.code) for one in diagnose(Project.open(folder.root), "features/tools.feature")]


def test_check_and_plan_say_what_needs_no_browser_to_know(folder):
    folder.write("features/tools.feature", FEATURE)
    assert found(folder) == [(3, "unknown-page"), (4, "missing-file"), (6, "needs-agent"), (7, "unknown-page")]
    plan = folder.saffron("run", "--plan").stdout
    assert 'no page named "counter"' in plan
    assert "files/card.png, does not exist" in plan
    assert "No agent is set up, so 3 steps will be left to a guess." in plan
    assert [line.split()[:1] for line in plan.splitlines()].count(["guess"]) == 3

    folder.configure(pages={"counter": "/desk", "Loans": "/loans"})
    folder.write("files/card.png", b"png")
    assert found(folder) == [(6, "needs-agent")]


def test_nothing_is_foreseen_of_a_step_that_is_recorded(folder):
    folder.write("features/tools.feature", "Feature: Tools\n  Scenario: Lend\n    When I lend a drill\n")
    commit(folder, "Lend", {"action": "goto", "url": "/"})
    assert found(folder) == []


async def test_a_proof_that_meets_the_recordings_own_data_says_what_to_do(host, folder, site):
    site["/"] = "<form method=post action=/add><label>Tool <input name=tool></label><button>Add</button></form>"
    site["/add"] = lambda _: Answer("<p>Added</p>" if len(site.hits("/add")) == 1 else "<p>Name taken</p>")
    steps = 'Given I open "/"\nWhen I fill in "Tool" with "Axe"\nAnd I click "Add"\nThen I should see "Added"'
    folder.write("features/tools.feature", f"Feature: Tools\nScenario: Add\n{steps}\n")
    folder.configure(baseURL=site.url, actionTimeoutMs=2000)
    await run_in(host, folder)
    reason = folder.read(".saffron/proposals/tools-feature/add.json")["proofError"]
    assert "{unique:name}" in reason
    assert "`reset`" in reason
