"""How well a word of a step is borne out by the words of a name, an id or a class."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import regex
from rapidfuzz import fuzz

from saffron.wording.english.terms import as_words, near_synonyms, synonyms, terms, words
from saffron.wording.english.vocabulary import LINKING, NEGATING_PREFIXES

_ICONS = """
    setting preference option gear cog wrench; delete remove trash bin garbage; edit pencil pen; add new plus create;
    search magnifier magnifying magnify loupe; close x xmark cross times dismiss; menu hamburger burger bar navigation;
    more dot ellipsis kebab overflow action; notification bell; favorite star bookmark watch; like heart; run play
    execute; save floppy disk; refresh reload sync; user account profile avatar person; home house; help question; copy
    clipboard; filter funnel; show eye view reveal; info about; cart basket; theme dark moon; folder directory; stop
    interrupt; expand chevron caret arrow; attach paperclip; error danger invalid; message notice notification alert
    toast flash snackbar; success confirmation; loading spinner loader busy; heading title headline; dialog modal popup;
    history revision; count counter badge total; active current selected; sidebar sidenav aside drawer; content body
    text article post; output result; image img picture thumbnail; navigation nav; min minimum; max maximum; drawer
    hamburger menu navigation; print printer; cross x delete remove clear; cut scissor; link chain; comment bubble
    speech; extension puzzle plugin; emoji smiley reaction; pencil pen rename; sender from;
    cancel discard; detail show
"""
"""What people call an icon or a part of a page, beside what developers do."""
_PICTURED = [frozenset(group.split()) for group in _ICONS.split(";")]
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_ENDING = regex.compile(r"(?<=\w{3})(?:(?<=(\w))\1)?(?:ing|ed|ion|e)$")
_SHORTEST_PART, _SAME_ROOT = 4, 6

SAME, SYNONYM, RELATED, SHORTENED, MISSPELT = 1.0, 0.9, 0.75, 0.65, 0.45


@lru_cache(maxsize=16384)
def terms_of_name(name: str) -> tuple[str, ...]:
    """Without the words that only link others."""
    found = terms(name)
    return tuple(term for term in found if term not in LINKING) or found


@lru_cache(maxsize=16384)
def terms_of_identifier(identifier: str) -> tuple[str, ...]:
    return terms_of_name(as_words(identifier))


@lru_cache(maxsize=262144)
def likeness(said: str, found: str) -> float:
    """Of two terms, from 0 to 1."""
    one, other = said.replace(" ", ""), found.replace(" ", "")
    if one == other:
        return SAME
    if any(map(str.isdigit, one + other)):
        return 0
    if _UNSPACED.search(one):
        return RELATED if one in other or (len(other) > 1 and other in one) else 0
    if stem(one) == stem(other) or found in synonyms(said):
        return SYNONYM
    if any(word == prefix + base for prefix in NEGATING_PREFIXES for word, base in ((one, other), (other, one))):
        return 0
    has_one_root = len(one) > _SAME_ROOT and one[:_SAME_ROOT] == other[:_SAME_ROOT]
    is_about_a_verb = any(word.endswith(("ed", "ing", "ion")) for word in (one, other))
    if has_one_root and is_about_a_verb and abs(len(one) - len(other)) < _SHORTEST_PART:
        return RELATED  # "reported" and "reporter", but not "dependency" and "dependent"
    if found in near_synonyms(said) or are_pictured_alike(said, found):
        return RELATED
    if said in words(found) or any(_is_part(each.replace(" ", ""), other) for each in synonyms(said)):
        return RELATED
    if len(other) >= _SHORTEST_PART and (found in words(said) or _is_part(other, one)):
        return SHORTENED  # "desc" for "description"
    return MISSPELT if min(len(one), len(other)) >= _SHORTEST_PART and fuzz.ratio(one, other) >= 78 else 0


def overlap(said: Iterable[str], found: Collection[str], least: float = SHORTENED) -> bool:
    """Whether a term of each is at least that alike."""
    return any(likeness(one, other) >= least for one in said for other in found)


def are_pictured_alike(said: str, found: str) -> bool:
    return any({said, found} <= group for group in _PICTURED)


def stem(word: str) -> str:
    return str(_ENDING.sub("", word))


def _is_part(part: str, compound: str) -> bool:
    """The "browser" of "filebrowser", and not the "read" of "unread" or "ready"."""
    rest = compound.removeprefix(part) if compound.startswith(part) else compound.removesuffix(part)
    is_word = _SHORTEST_PART - 1 <= len(rest) < len(compound) and rest not in NEGATING_PREFIXES
    return len(part) >= _SHORTEST_PART and is_word
