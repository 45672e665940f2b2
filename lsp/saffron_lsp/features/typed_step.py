"""A step that is partly typed, and which completions may replace it."""

import re
from dataclasses import dataclass

from saffron.live.gherkin_text import words_of
from saffron.wording.parse import read_wording

_QUOTE = re.compile(r'(?<!\\)"')
_REST_OF_VALUE = re.compile(r'[^"]*"(?=\s*$)|(?=\s*$)')


@dataclass(frozen=True, slots=True)
class TypedStep:
    keyword: str
    before: str
    """From after the keyword to the cursor."""
    after: str

    @property
    def in_quotes(self) -> bool:
        return len(_QUOTE.findall(self.before)) % 2 == 1

    @property
    def up_to_value(self) -> str:
        return self.before[: self.before.rfind('"') + 1] if self.in_quotes else self.before

    @property
    def overwritten(self) -> int | None:
        """How much after the cursor an offer replaces: the quote that the editor has closed, and what is left in it.

        None in the middle of a step, as in a snippet's first value, where a whole step would garble the rest.
        """
        if self.in_quotes:
            rest = _REST_OF_VALUE.match(self.after)
            return rest.end() if rest else None
        return None if self.after.strip() else 0

    def may_be_finished(self, offers: list[str], *, still_typing: bool) -> bool:
        """Enter must then start a new line, so no list may be open."""
        text = self.before.rstrip()
        if self.in_quotes or not text:
            return False
        is_valid = text in offers or read_wording(text, self.keyword == "Then ") is not None
        if text != self.before:
            # Only after a space is it sure that a person asked: VS Code's list at a letter also counts as invoked.
            return is_valid and still_typing
        if is_valid or not text[-1].isalpha():
            return True
        return still_typing and any(words_of(text)[-1] in words_of(offer) for offer in offers)
