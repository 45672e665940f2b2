"""Patterns for text, in any letter case and with any style of quotes and dashes. A plain string would match more:
`$5` is in `$5.99`, and `Save` is in `Save as draft`."""

import re

_LETTER = "[0-9A-Za-zÀ-ԯ]"
_ALIKE = ("'’‘", '"“”„', "-‐‑–—−")
_SIGNS = r"[\s*:.…+«»‹›\u2190-\u2bff\ud800-\uf8ff\ufe0f]*"


def escaped(text: str) -> str:
    special = re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)
    return re.sub("[/\"'`>\n\r\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", special)


def regex(source: str) -> re.Pattern[str]:
    plain = re.sub(r"\\.|/", lambda found: r"\/" if found[0] == "/" else found[0], source.removeprefix("(?i)"))
    return re.compile(plain or "(?:)", re.IGNORECASE if source.startswith("(?i)") else 0)


def exactly(text: str) -> re.Pattern[str]:
    return re.compile(rf"^\s*{_spelled(text)}\s*$", re.IGNORECASE)


def containing(text: str) -> re.Pattern[str]:
    return re.compile(_spelled(text), re.IGNORECASE) if text.strip() else exactly("")


def words(text: str) -> re.Pattern[str]:
    """Neither starts nor ends inside a word or a number."""
    return re.compile(_bounded(text.strip(), _spelled(text)), re.IGNORECASE) if text.strip() else exactly("")


def matching(text: str, match: str) -> re.Pattern[str]:
    return {"contains": containing, "words": words, "exact": exactly}[match](text)


def named(name: str) -> re.Pattern[str]:
    """A whole name, beside which may stand an icon, a `*`, a `:`, a count or "(optional)"."""
    count = "" if name[-1:].isdigit() else r"|\s\d+"
    return re.compile(rf"^{_SIGNS}{_spelled(name)}(?:\s*\((?:\d+|optional)\){count})?{_SIGNS}$", re.IGNORECASE)


def _spelled(text: str) -> str:
    def character(one: str) -> str:
        alike = next((group for group in _ALIKE if one in group), None)
        return f"[{escaped(alike)}]" if alike else r"\s+" if one == " " else escaped(one)

    return "".join(map(character, " ".join(text.split())))


def _bounded(text: str, pattern: str) -> str:
    before = f"(?<!{_LETTER})" * bool(re.match(_LETTER, text)) + r"(?<!\d[.,:])" * text[0].isdigit()
    before += rf"(?<!(?<!{_LETTER})[-−])" * bool(re.match(r"[$£¥€]?\d", text))  # 5 is not in -5, but it is in A-5
    after = f"(?!{_LETTER})" * bool(re.match(_LETTER, text[-1])) + r"(?![.,:]\d)" * text[-1].isdigit()
    return before + pattern + after
