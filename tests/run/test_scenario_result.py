from tests.harness.runs import commit, run_in

FEATURE = """
Feature: A
  Scenario Outline: Echo
    Given I type "<password>"
    Then it says hello
    Examples:
      | password    |
      | open-sesame |
"""


async def test_a_password_is_hidden_in_the_values_that_a_check_compared(host, folder, site):
    site["/"] = '<input aria-label=Word oninput="said.textContent = value"><p id=said data-testid=said></p>'
    folder.write("features/a.feature", FEATURE)
    folder.configure(baseURL=site.url, retries=0, actionTimeoutMs=700, screenshot="off")
    typing = [{"action": "goto", "url": "/"}, {"action": "fill", "target": {"label": "Word"}, "value": "<password>"}]
    commit(folder, "Echo", typing, {"action": "expectText", "target": {"testId": "said"}, "value": "Hello"})
    (result,) = await run_in(host, folder)
    assert (result.expected_value, result.seen_value) == ("Hello", "********")
    assert "sesame" not in str(result.to_json())
