from types import SimpleNamespace

from saffron.mutate.page_faults import wrong_results
from saffron.mutate.views import Place, View
from saffron_schema.actions import action_from_json

CLICK = action_from_json({"action": "click", "target": {"kind": "button", "name": "Go"}})


def view(*lines, rows=(), address="/boats"):
    return View(address, (*lines, *(cell for row in rows for cell in row)), (tuple(rows),))


def faults_of(*views, writing_steps=()):
    recording = SimpleNamespace(steps=[SimpleNamespace(actions=[CLICK]) for _ in views[1:]])
    found = wrong_results(recording, {Place(at): each for at, each in enumerate(views)}, writing_steps, [])
    return [(fault.step, fault.condition) for fault in found]


def test_a_removal_is_measured_against_its_list_and_not_against_the_question_in_between():
    before = view("2 boats", rows=[("Kayak", "640.00"), ("Punt", "55.00")])
    after = view("1 boats", rows=[("Punt", "55.00")])
    assert faults_of(before, view("Are you sure?"), after, writing_steps={1}) == [
        (1, "the other rows go too"),
        (1, 'the page says "2 boats" for "1 boats"'),
    ]


def test_a_counter_is_wrong_once_where_it_last_changes_and_a_figure_has_its_row():
    views = [
        view(f"{count} chosen", f"You have {count} chosen", rows=[("Kayak", f"{count}0.50")]) for count in range(3)
    ]
    assert faults_of(*views) == [
        (1, 'the page says "3 chosen" for "2 chosen"'),
        (1, 'the "Kayak" row says "21.50" for "20.50"'),
    ]


def test_on_another_page_a_line_is_about_its_first_number():
    first, second = view("Page 1 of 2", "0 of 5 ticked"), view("Page 2 of 2", "0 of 3 ticked", address="/boats?p=2")
    assert faults_of(first, second) == [(0, 'the page says "Page 3 of 2" for "Page 2 of 2"')]
