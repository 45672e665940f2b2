from xml.etree import ElementTree

from tests.harness.runs import commit

FEATURE = """
Feature: Hire
  @api
  Scenario Outline: Hire <boat>
    When I ask for "<boat>" with "<password>" for <days> days
    Examples:
      | boat  | days | password    |
      | Heron | 2    | open-sesame |
      | Otter | 5    | open-sesame |
"""


def test_a_rows_values_show_in_the_terminal_and_junit_and_the_json_keeps_its_names(folder, site):
    site["/Heron"] = {}
    folder.write("features/a.feature", FEATURE)
    folder.configure(baseURL=site.url)
    ask = {"action": "request", "method": "POST", "url": "/<boat>", "body": "<days> <password>", "status": 200}
    commit(folder, "Hire <boat>", ask)
    ran = folder.saffron("run", "--junit", "junit.xml")
    assert "Hire Heron (example 1)  days: 2, password: ********" in ran.stdout
    assert 'When I ask for "Otter" with "********" for 5 days' in ran.stdout
    cases = ElementTree.fromstring(folder.read("junit.xml")).iter("testcase")
    assert [case.get("name") for case in cases] == ["Hire Heron (example 1)", "Hire Otter (example 2)"]
    last = folder.report["scenarios"][1]
    assert (last["scenario"], last["name"]) == ("Hire <boat> (example 2)", "Hire <boat>")
    assert (last["row"]["days"], "<boat>" in last["failedStep"]) == ("5", True)
    assert "sesame" not in ran.output + folder.read("junit.xml")
