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
        ["2027-01-12", "2027-02-01T09:00:00Z"],
        ["Jan 5, 2027 09:00", "Jan 5, 2027 13:00", "Jan 5, 2027 17:00"],
        ["Jan. 5, 2027, 11:30 a.m.", "Jan. 5, 2027, 1 p.m.", "Sept. 1, 2027, 9:05 a.m."],
        ["1/5/2027 9:00 AM", "1/5/2027 1:00 PM", "1/13/2027 8:00 AM"],
        ["30. Januar 2027", "3. März 2027", "1. Dez. 2027"],
        ["9:30 AM", "12:15 PM", "1:00 PM"],
        ["900 KB", "40 MB", "3 GB"],
        ["512 bytes", "1.5 KiB", "1,5 MB"],
        ["800ms", "45s", "2m 5s", "1h 30m", "2 days"],
        ["09:00, 5 January 2027", "08:00, 6 January 2027"],
        ["2027年1月5日 9:00", "2027年10月1日 8:00"],
        ["900 MB/s", "1.2 GB/s"],
        ["~5 KB (2 files)", "3 MB (1 file)"],
        ["9C", "10A"],
        ["59:30", "1:05:00"],
        ["950", "1.2k", "15k", "3M"],
        ["0.5", "1.250", "2.5"],
        ["1 item", "9 items", "10 items"],
        ["1.9.0", "1.10.0"],
    ],
)
def test_a_column_is_sorted_in_one_direction_only(rising):
    assert out_of_order(rising, descending=False) is None
    assert out_of_order(rising[::-1], descending=True) is None
    assert out_of_order(rising, descending=True)


def test_numbers_sorted_as_words_and_a_single_value_show_no_order():
    assert out_of_order(["10", "9"], descending=False) == '"10" before "9"'
    assert "fewer than two" in out_of_order(["4", "4"], descending=False)


@pytest.mark.parametrize(
    "values",
    [
        ["5 Jan 2027 17:00", "5 Jan 2027 09:00", "5 Jan 2027 13:00"],
        ["3 GB", "40 MB", "900 KB"],
        ["Q1 2027", "Q4 2026"],
        ["3 furlongs", "40 feet"],
        ["2 days ago", "5 minutes ago"],
        ["1 May 2027", "2 April 2027", "never"],
    ],
)
def test_values_never_pass_by_their_first_digits(values):
    assert out_of_order(values, descending=False)
