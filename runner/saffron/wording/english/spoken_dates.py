"""Days as steps speak of them."""

import re

from saffron.wording.english.numbers import NUMBERS

_COUNT = rf"(?P<count>\d{{1,4}}|an?|{'|'.join(NUMBERS)})[ -](?P<unit>day|night|week|fortnight)s?"
_ANCHORS = {
    "day after tomorrow": 2,
    "day before yesterday": -2,
    "next week": 7,
    "last week": -7,
    **dict.fromkeys(("today", "tonight", "current date", "heute", "aujourd'hui", "hoy", "oggi", "hoje", "vandaag"), 0),
    **dict.fromkeys(("tomorrow", "next day", "morgen", "demain", "mañana", "domani", "amanhã"), 1),
    **dict.fromkeys(("yesterday", "gestern", "ayer", "ieri", "ontem", "gisteren"), -1),
}
_ANCHOR = "|".join(_ANCHORS)
_PHRASE = re.compile(
    rf"""\b(?:{_COUNT}(?: (?P<way>ago|before|earlier|in the past|back|from|after)\b(?: (?P<base>{_ANCHOR}))?)?"""
    rf"""|(?P<anchor>{_ANCHOR})(?: ?(?P<sign>[+-]|plus|minus) ?(?P<shift>\d{{1,4}})(?: days?)?)?)\b""",
    re.IGNORECASE,
)
# "Next Friday" is a different number of days away each day, so no offset can stand for it.
UNEVEN = re.compile(
    r"\b(?:(?:next|last|this|coming) (?:\w+day|month|year|weekend)|(?:end|start|first|last)(?: day)? of)\b", re.I
)


def spoken_offsets(text: str) -> list[int]:
    """The days from today that `text` speaks of: `tomorrow`, `3 days from today`, `a week ago`."""
    found = []
    for phrase in _PHRASE.finditer(text):
        if phrase["anchor"]:
            shift = int(phrase["shift"] or 0) * (-1 if phrase["sign"] in ("-", "minus") else 1)
            found.append(_ANCHORS.get(phrase["anchor"].lower(), 0) + shift)
        else:
            word, way = phrase["count"].lower(), (phrase["way"] or "").lower()
            count = int(word) if word.isdecimal() else NUMBERS.get(word, 1)
            days = count * {"week": 7, "fortnight": 14}.get(phrase["unit"].lower(), 1)
            backwards = way in ("ago", "before", "earlier", "in the past", "back")
            found.append(_ANCHORS.get((phrase["base"] or "").lower(), 0) + (-days if backwards else days))
    return list(dict.fromkeys(found))
