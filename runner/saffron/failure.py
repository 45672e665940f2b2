"""Why an action or a check did not succeed."""

import contextlib
import re
from collections.abc import Iterator

from playwright.async_api import Error as PlaywrightError

from saffron.errors import SaffronError
from saffron.printable import shortened
from saffron.values.secrets import Masker


class Failure(SaffronError):
    """An action could not be done, or a check is false."""

    exit_code = 1

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        *,
        expected: str | None = None,
        seen: str | None = None,
        values: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(message, hint)
        self.expected = expected
        self.seen = seen
        self.values = values
        """The two texts that were compared, where `expected` and `seen` quote them."""

    def tidy(self, masker: Masker) -> None:
        """Mask, and only then shorten: half of a secret would not be recognised."""
        self.message = _clip(masker.mask(self.message))
        self.args = (self.message,)
        self.hint, self.expected, self.seen = (
            text and _clip(masker.mask(text)) for text in (self.hint, self.expected, self.seen)
        )
        if self.values:
            self.values = _clip(masker.mask(self.values[0])), _clip(masker.mask(self.values[1]))


def _clip(text: str, width: int = 400) -> str:
    return "\n".join(shortened(line, width) for line in text.split("\n"))


class Mismatch(Failure):
    """A check is false."""

    expected: str
    seen: str

    def __init__(self, expected: str, seen: str, values: tuple[str, str] | None = None) -> None:
        super().__init__(f"expected {expected}, but saw {seen}", expected=expected, seen=seen, values=values)


class NotSent(Failure):
    """The action never reached the page, so trying again does no harm."""


class NotFound(NotSent):
    """No single element fits the target. This is the failure that UI drift causes."""


class Broken(Failure):
    """The app, the browser or the recording is at fault, so no author should try its luck on the step."""


class ServerError(Broken):
    """The app answered with a 5xx status that no step expects."""


_CAUSES = re.compile(
    r"element is not \w+|element is outside of the viewport|<.*> intercepts pointer events|did not find some options"
)
_SENT = re.compile(r"performing \w+ action|action done|navigations? to finish")
_TIMEOUT = re.compile(r"Timeout ([\d.]+)ms exceeded\.?")
_LOADING = re.compile(r"navigations? to finish")
_GONE = re.compile(r"(Page|Target) crashed|has been closed|Target closed|Connection closed")
_BAD_SELECTOR = re.compile(
    r"while parsing (css )?selector|Unknown engine|Invalid regular expression|not a valid|Unknown attribute"
)


def first_line(error: PlaywrightError) -> str:
    line = re.sub(r"^\w+\.\w+: (Error: )?", "", error.message.split("\n", 1)[0])
    return _TIMEOUT.sub(lambda found: f"no answer in {round(float(found[1]) / 1000, 1):g} s", line)


def is_gone(error: PlaywrightError) -> bool:
    return _GONE.search(first_line(error)) is not None


def is_bad_selector(error: PlaywrightError) -> bool:
    return _BAD_SELECTOR.search(first_line(error)) is not None


@contextlib.contextmanager
def translating(doing: str) -> Iterator[None]:
    try:
        yield
    except PlaywrightError as error:
        raise translate(error, doing) from None


def translate(error: PlaywrightError, doing: str) -> Failure:
    """Playwright's error in our words. Its call log tells whether the action got as far as the page."""
    cause = first_line(error).partition(" resolved to")[0]
    if is_gone(error):
        what = "the page crashed" if "crashed" in cause else "the page or the browser was closed"
        return Broken(f"could not {doing}: {what}", "Run the scenario again; `--headed` shows the browser.")
    if is_bad_selector(error):
        return Broken(f"could not {doing}: {cause}", "Correct the recording, or record it again with `--rerecord`.")
    # Playwright cuts an element's text short, perhaps inside a secret, so only its tag is kept.
    causes = [
        re.sub(r"^<(\w+).*> intercepts.*", r"a <\1> covers it", found) for found in _CAUSES.findall(error.message)
    ]
    if _SENT.search(error.message) and not causes:
        is_loading = _TIMEOUT.search(error.message) and _LOADING.search(error.message)
        return Failure(f"could not finish: {doing}: {'the page did not load in time' if is_loading else cause}")
    if causes and not _SENT.search(error.message):
        return NotSent(f"could not {doing}: {causes[-1]}")
    return Failure(f"could not {doing}: {causes[-1] if causes else cause}")
