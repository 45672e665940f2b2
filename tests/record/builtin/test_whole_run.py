from tests.harness.pages import Answer
from tests.harness.runs import accept_all, run_in

FEATURE = """Feature: Orders
  Scenario Outline: Delete an order
    Given I open "/"
    Then I should see "<who>"
    And I click "Delete" in the "<who>" row
    And I accept the confirmation
    Then I should not see "<who>" in the table
    When I send a GET request to "/order"
    Then the response status should be 200
    And I save "id" from the response as "order"
    And the response field "id" should be "{captured:order}"
    Examples:
      | who   |
      | Marta |
      | Ingri |
"""
PAGE = """<table><tr><th>Who<th></tr>{}</table>"""
ROW = """<tr><td>{}<td><button onclick="if (confirm('Sure?')) {}">Delete</button></tr>"""


async def test_a_recording_stays_valid_serves_every_row_and_goes_red_when_the_app_breaks(host, site, folder):
    def page(effect):
        return PAGE.format("".join(ROW.format(who, effect) for who in ("Marta", "Ingri")))

    site["/"], site["/order"] = page("this.closest('tr').remove()"), Answer({"id": 7})
    folder.configure(baseURL=site.url, provider="builtin", retries=0)
    folder.write("features/orders.feature", FEATURE.encode())
    assert [(one.status, one.error) for one in await run_in(host, folder)] == [("yellow", None)] * 2
    accept_all(folder)
    assert [(one.status, one.error) for one in await run_in(host, folder, no_agent=True)] == [("green", None)] * 2

    site["/"] = page("void 0")
    folder.configure(actionTimeoutMs=500)
    assert {one.failed_step for one in await run_in(host, folder, no_agent=True)} == {
        'I should not see "<who>" in the table'
    }
