"""Whole mutation runs against an app with real state."""

import json

import pytest

from tests.harness.pages import Answer
from tests.harness.runs import run_in
from tests.mutate.contacts import Contacts, accept_pending, mutate, record, with_reset

pytestmark = pytest.mark.slow


def verdicts(result):
    return {(fault.kind, fault.step): fault.caught or fault.suggestions for fault in result.faults}


async def test_a_form_that_only_reads_saved_gains_the_checks_that_it_lacks(host, folder, site):
    Contacts(site)
    with_reset(folder, site)
    feature = """
        Feature: Contacts
          Background:
            Given I open "/contacts"
          Scenario Outline: Add one
            When I click "New contact"
            And I fill in "Name" with "<name>"
            And I fill in "Phone" with "555 0100"
            And I click "Save"
            Then I should see "Saved"
            Examples:
              | name |
              | Ada  |
              | Eli  |
        """
    await record(host, folder, feature)
    committed = folder.read("features/contacts.feature"), folder.read(folder.files(".saffron/cache/*/*")[0])

    mutation = await mutate(host, folder)

    (result,) = mutation.scenarios
    sees_name, sees_phone = ['Then I should see "<name>"'], ['When I click "<name>"', 'Then I should see "555 0100"']
    assert verdicts(result) == {
        ("inertAction", 1): True,
        ("changedValue", 2): sees_name,
        ("lostValue", 3): sees_phone,
        ("changedValue", 3): sees_phone,
        ("droppedWrite", 4): sees_name,  # the baseline has seen the write go out, and the page still says "Saved"
        ("staleRead", 4): sees_name,
        ("emptyList", 4): sees_name,
    }
    assert result.faults[2].description == "If the app loses the Phone, this scenario stays green."
    assert result.left_out == []  # the Name is required, so it is never lost
    assert (mutation.caught, mutation.missed, mutation.score) == (1, 6, 14.2)
    assert [(note["kind"], note["held"]) for note in folder.read(result.proposal)["notes"]] == [
        ("suggested check", True)
    ] * 2
    assert committed == (folder.read("features/contacts.feature"), folder.read(folder.files(".saffron/cache/*/*")[0]))

    asked = len(site.asked)
    assert (await mutate(host, folder)).scenarios == [result.replace(unchanged=True)]
    assert len(site.asked) == asked

    accept_pending(folder)
    added = '    And I should see "<name>"\n    When I click "<name>"\n    Then I should see "555 0100"\n    Examples:'
    assert added in folder.read("features/contacts.feature")
    assert [each.status for each in await run_in(host, folder, no_agent=True)] == ["green", "green"]


async def test_a_single_page_app_without_a_reset_gets_a_reload_and_no_secret_or_total(host, folder, site):
    Contacts(site)
    folder.configure(baseURL=site.url)
    folder.write(".env", "PHONE=s3cret-number-77")
    feature = """
        Feature: Contacts
          Scenario: Add one
            Given I open "/app"
            When I fill in "Name" with "{unique:name}"
            And I fill in "Phone" with "{env:PHONE}"
            And I click "Save"
            Then I should see "Saved"
        """
    await record(host, folder, feature)

    (result,) = (await mutate(host, folder)).scenarios

    after_reload = ["When I reload the page", 'Then I should see "{unique:name}"']
    assert verdicts(result) == {
        ("lostValue", 1): after_reload,
        ("changedValue", 1): after_reload,
        ("lostValue", 2): [],
        ("changedValue", 2): [],
        ("droppedWrite", 3): after_reload,
    }
    assert "s3cret" not in json.dumps([folder.read(name) for name in folder.files(".saffron/**/*.json")])


async def test_a_removal_that_takes_too_much_is_caught_by_a_row_that_stays(host, folder, site):
    Contacts(site)
    with_reset(folder, site)
    feature = """
        Feature: Contacts
          Scenario: Delete one
            Given I open "/app"
            When I click "Delete" in the "Bea" row
            Then I should not see "Bea"
        """
    await record(host, folder, feature)

    (result,) = (await mutate(host, folder)).scenarios

    assert verdicts(result) == {
        ("droppedWrite", 1): True,
        ("staleRead", 1): True,
        ("emptyList", 1): ['Then I should see "Cem"'],
        ("wrongNumber", 1): ['Then I should see "2 contacts"'],
        ("extraRemoval", 1): ['Then I should see "Cem"'],
    }


async def test_a_multipart_form_keeps_its_file_and_what_no_page_shows_is_left_out(host, folder, site):
    Contacts(site)
    with_reset(folder, site)
    folder.write("files/ada.txt", "a likeness")
    feature = """
        Feature: Contacts
          Scenario: Add one
            Given I open "/upload"
            When I fill in "Name" with "Ada"
            And I attach "files/ada.txt" to "Photo"
            And I check "Starred"
            And I click "Save"
            And I click "Ada"
            Then I should see "a likeness"
        """
    await record(host, folder, feature)

    mutation = await mutate(host, folder)

    (result,) = mutation.scenarios
    assert (mutation.score, result.proposal, verdicts(result)["lostValue", 2]) == (100, None, True)
    assert [(each.step, each.reason) for each in result.left_out] == [
        (1, "the app refused the changed request"),
        (3, "no page that was looked at shows a difference"),
    ]


async def test_a_harmless_link_is_followed_to_a_value_and_a_date_keeps_its_token(host, folder, site):
    days = []
    site["/"] = '<form method="post" action="/book"><label>Day <input name="day" required></label><button>Book</button>'
    site["/book"] = lambda asked: days.append(asked.body[4:]) or Answer("", 303, headers={"Location": "/thanks"})
    site["/thanks"] = '<p>Thank you</p><a href="/bye">Log out</a> <a href="/all">Clear all</a> <a href="/days">Days</a>'
    site["/days"] = lambda _: f"<p>Booked for {days[-1]}</p>"
    folder.configure(baseURL=site.url)
    feature = """
        Feature: Bookings
          Scenario: Book a day
            Given I open "/"
            When I fill in "Day" with "{date+2}"
            And I click "Book"
            Then I should see "Thank you"
        """
    await record(host, folder, feature)

    (result,) = (await mutate(host, folder)).scenarios

    sees_day = ['When I open "/days"', 'Then I should see "{date+2}"']
    assert verdicts(result) == {("changedValue", 1): sees_day, ("droppedWrite", 2): sees_day}
    assert "keeps these values from earlier runs" in result.warnings[0]
    assert {"/bye", "/all"}.isdisjoint(asked.path for asked in site.asked)


async def test_a_page_that_is_given_again_carries_this_sessions_form_token(host, folder, site):
    """Or the next form would be refused, and Saffron's own tampering would count as a catch."""
    form = '<form method="post" action="{}"><input type="hidden" name="csrf" value="{}"><button>{}</button></form>'

    def start(_):
        token = f"t{len(site.asked)}"
        return Answer(form.format("/ask", token, "Empty"), headers={"Set-Cookie": f"csrf={token}"})

    site["/"] = start
    site["/ask"] = lambda asked: form.format("/empty", asked.body.removeprefix("csrf="), "Confirm")
    site["/empty"] = lambda asked: "<p>Emptied</p>" if asked.body == asked.headers["cookie"] else Answer("No", 403)
    folder.configure(baseURL=site.url)
    feature = """
        Feature: Bin
          Scenario: Empty it
            Given I open "/"
            When I click "Empty"
            And I click "Confirm"
            Then I should see "Emptied"
        """
    await record(host, folder, feature)

    mutation = await mutate(host, folder)

    assert (mutation.score, [each.step for each in mutation.scenarios[0].left_out]) == (None, [1, 2])
