"""The built-in recorder's "not for me"."""

from saffron.errors import SaffronError


class Declined(SaffronError):
    """The step was not understood in full, or it does not name exactly one element."""

    exit_code = 1
    done = 0
    """How many of the step's intents were recorded first. With none, the page is untouched."""
    has_waited = False
    """The page has had its full time to show the element."""
