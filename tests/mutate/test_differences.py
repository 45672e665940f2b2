from saffron.mutate.differences import SoundPages
from saffron.mutate.views import Place, View

END = Place(3)


def view(*lines, rows=(), **more):
    return View("/orders/41", (*lines, *(cell for row in rows for cell in row)), (tuple(rows),), **more)


def offered(sound, faulty, *, before=(), has_reset=True, entered=("Ada",)):
    pages = SoundPages({Place(1): view(*before), END: sound}, has_reset, entered, control_names={"Gift"})
    return [check.line for check in pages.checks_against({END: faulty})]


def test_times_ids_and_bare_numbers_are_never_offered():
    lines = ["Saved at 09:41", "3 minutes ago", "March 5, 2031", "#7", "ORD-1207", "Booking 41 is in", "Took 2 ms"]
    sound = view(*lines, "Paid", rows=[("17", "Ada")])
    assert offered(sound, view()) == [f"Then I should see {each}" for each in ('"Ada"', 'the "Ada" row', '"Paid"')]


def test_without_a_reset_only_a_total_that_starts_from_nothing_is_offered():
    before = ["6 orders", "0 in basket"]
    sound, faulty = view("7 orders", "2 in basket"), view("8 orders", "3 in basket")
    assert offered(sound, faulty, before=before, has_reset=False) == ['Then I should see "2 in basket"']
    assert len(offered(sound, faulty, before=before)) == 2


def test_a_value_that_other_rows_have_too_is_checked_in_the_scenarios_own_row():
    other = ("9", "Rent", "Ada", "20.00")
    sound, faulty = view(rows=[("8", "Soap", "Ada", "20.00"), other]), view(rows=[("8", "Soap", "Bo", "21.00"), other])
    assert offered(sound, faulty, entered=("Soap", "Ada", "20")) == [
        'Then I should see "Ada" in the "Soap" row',
        'Then I should see "20.00" in the "Soap" row',
    ]


def test_the_state_of_a_control_is_offered_only_if_the_scenario_uses_it_or_it_differs():
    states = {"Gift is on": "Gift", "Select this row is off": "Select this row", "Express is on": "Express"}
    sound, faulty = view(states=states), view(states={"Express is off": "Express"})
    assert offered(sound, faulty) == ["Gift is on", "Express is on"]


def test_a_one_time_message_is_what_neither_an_earlier_page_nor_a_reload_shows():
    after = view("Saved", "Ada", "Beta version", "Undo", messages=("Saved", "Beta version"))
    reloaded = Place(3, ("reload",))
    pages = SoundPages({Place(2): view("Beta version"), END: after, reloaded: view("Ada")}, has_reset=True)
    assert pages.one_time_messages(2, is_last_write=True) == ("Saved", "Undo")
    assert pages.one_time_messages(2, is_last_write=False) == ("Saved",)


def test_what_differs_between_two_sound_replays_is_no_sign_of_a_fault():
    pages = SoundPages({END: view("Visit 1", "Ada")}, has_reset=False)
    again = {END: view("Visit 2", "Ada")}
    assert not pages.is_visible({END: view("Visit 3", "Ada")}, again)
    assert pages.is_visible({END: view("Visit 3", "Adb")}, again)


def test_another_order_is_visible_and_is_checked_by_two_names_without_their_numbers():
    rows = [("1. Kayak", "640.00"), ("2. Canoe", "500.00")]
    sound, faulty = view(rows=rows), view(rows=rows[::-1])
    assert SoundPages({END: sound}, has_reset=True).is_visible({END: faulty}, {END: sound})
    assert offered(sound, faulty) == ['Then I should see "Kayak" before "Canoe"']


def test_a_name_that_the_message_repeats_is_checked_as_a_row():
    sound, faulty = view("Ada was added", rows=[("Ada", "0")]), view("Ada was added")
    assert offered(sound, faulty) == ['Then I should see the "Ada" row']
    assert offered(faulty, sound) == ['Then I should not see the "Ada" row']


def test_a_reformatted_amount_in_the_scenarios_own_row_is_no_shared_total():
    sound, faulty = view(rows=[("Ada", "$12.50")]), view(rows=[("Ada", "$12.60")])
    assert offered(sound, faulty, has_reset=False, entered=("Ada", "12.5")) == [
        'Then I should see "$12.50" in the "Ada" row'
    ]


def test_another_date_is_visible_although_no_check_may_name_it():
    sound, faulty = {END: view("Due March 5, 2031", "Took 2 ms")}, {END: view("Due March 6, 2031", "Took 2 ms")}
    pages = SoundPages(sound, has_reset=True)
    assert (pages.is_visible(faulty, sound), pages.checks_against(faulty)) == (True, [])
    assert not pages.is_visible({END: view("Due March 5, 2031", "Took 3 ms")}, sound)


def test_without_a_reset_a_record_that_the_scenario_does_not_name_is_not_offered():
    sound = view("Open tickets", rows=[("Leaking tap", "Urgent")])
    assert offered(sound, view(), has_reset=False) == ['Then I should see "Open tickets"']
    assert 'Then I should see "Leaking tap"' in offered(sound, view())
