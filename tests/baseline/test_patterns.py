from saffron.baseline.patterns import Patterns
from saffron.values.secrets import Masker


def test_a_reference_in_capitals_is_no_fixed_part_of_a_path():
    patterns = Patterns(Masker({}), varying=())
    assert patterns.path("/API/bookings/SW-AXRTEK/cancel") == "/API/bookings/*/cancel"
