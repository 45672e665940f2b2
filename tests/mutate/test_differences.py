from saffron.mutate.differences import SoundPages
from saffron.mutate.views import Place, View

END = Place(3)


def view(*lines, address="/orders/41"):
    return View(address, lines, ())


def offered(sound, faulty, *, before=(), has_reset):
    pages = SoundPages({Place(1): view(*before), END: view(*sound)}, {"Ada"}, (), has_reset)
    return [check.line for check in pages.checks_against({END: view(*faulty)})]


def test_times_and_ids_are_never_offered():
    lines = ["Saved at 09:41", "3 minutes ago", "March 5, 2031", "#7", "ORD-1207", "Booking 41 is in", "Paid", "Ada"]
    assert offered(lines, [], has_reset=True) == ['Then I should see "Ada"', 'Then I should see "Paid"']


def test_without_a_reset_only_a_total_that_starts_from_nothing_is_offered():
    before, sound, faulty = ["6 orders", "0 in basket"], ["7 orders", "2 in basket"], ["8 orders", "3 in basket"]
    assert offered(sound, faulty, before=before, has_reset=False) == ['Then I should see "2 in basket"']
    assert len(offered(sound, faulty, before=before, has_reset=True)) == 2


def test_what_differs_between_two_sound_replays_is_no_sign_of_a_fault():
    pages = SoundPages({END: view("Visit 1", "Ada")}, (), (), has_reset=False)
    again = {END: view("Visit 2", "Ada")}
    assert not pages.is_visible({END: view("Visit 3", "Ada")}, again)
    assert pages.is_visible({END: view("Visit 3", "Adb")}, again)
