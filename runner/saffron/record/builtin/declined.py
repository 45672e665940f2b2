"""The built-in recorder's "not for me"."""

from saffron.errors import SaffronError


class Declined(SaffronError):
    """The step was not understood in full, or it does not name exactly one element. The page is untouched."""

    exit_code = 1
