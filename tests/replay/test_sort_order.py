import pytest

from saffron.replay.assertions.sort_order import out_of_order


@pytest.mark.parametrize(
    "rising",
    [
        ["$9.50", "", "$10.00", "$1,200.00"],
        ["auk", "Émile", "Item 2", "Item 10"],
        ["Dec 30, 2026", "Feb 1, 2027", "March 3, 2027"],
        ["30/12/2026", "01/02/2027"],
        ["2026-12-30", "2027-02-01"],
    ],
)
def test_a_column_is_sorted_in_one_direction_only(rising):
    assert out_of_order(rising, descending=False) is None
    assert out_of_order(rising[::-1], descending=True) is None
    assert out_of_order(rising, descending=True)


def test_numbers_sorted_as_words_and_a_single_value_show_no_order():
    assert out_of_order(["10", "9"], descending=False) == '"10" before "9"'
    assert "fewer than two" in out_of_order(["4", "4"], descending=False)
