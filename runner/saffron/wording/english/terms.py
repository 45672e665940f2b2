"""A name as the vocabulary's terms, so that spelling, case and decoration make no difference."""

import re
import unicodedata
from functools import cache, lru_cache

import regex

from saffron.wording.english import vocabulary as v

# A number with its sign and separators, a sign that carries a value, or a word such as "C++" or "A-".
_WORD = regex.compile(
    r"(?:(?<![\p{L}\p{N}])[-−+])?\p{N}+(?:[.,:/-]\p{N}+)*|[\p{Sc}%]|[\p{L}\p{M}]+(?:[+#]+|(?<=\b\p{L})-(?!\S))?"
)
_CONTRACTIONS = (
    (r"\b(can|won)'t\b", "not"),
    (r"n't\b|(?<=\bdo)nt\b", " not"),
    (r"'m\b", " am"),
    (r"'s\b|\(s\)", ""),
    (r"&", " and "),
)
_SPELLINGS = (
    (r"(?<=\w{3})our(?=$|ite)", "or"),
    (r"(?<=\w{3})is(?=e$|ation$)", "iz"),
    (r"(?<=\w{2}[tb])re$", "er"),
    (r"ogue$", "og"),
    (r"^licence$", "license"),
)
_NOT_PLURAL = frozenset({"news", "thanks", "this", "does", "always", "sans", "jamais", "series", "goods"})
_GROUPS = (*v.SAME_VERBS, *v.SAME_NOUNS, *v.NEAR_VERBS)
VERBS = frozenset().union(*v.SAME_VERBS, v.DESTRUCTIVE)
NOUNS = frozenset().union(*v.SAME_NOUNS)
_KNOWN = frozenset().union(*_GROUPS, v.FILLERS, v.MILD_VERBS, v.DESTRUCTIVE)
_LONGEST_TERM = max(len(term.split()) for term in _KNOWN)


def spelled(name: str) -> list[str]:
    """Its words, in lower case and American spelling."""
    text = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").strip()
    for pattern, replacement in _CONTRACTIONS:
        text = re.sub(pattern, replacement, text)
    found = _WORD.findall(v.SIGNS.get(text, text))
    for pattern, replacement in _SPELLINGS:
        found = [re.sub(pattern, replacement, word) for word in found]
    return found


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    return tuple(map(_singular, spelled(name)))


@lru_cache(maxsize=4096)
def terms(name: str) -> tuple[str, ...]:
    """Its words, with the longest known phrases kept together: "log in" is one term."""
    rest, found = words(name), []
    while rest:
        size = next((n for n in range(_LONGEST_TERM, 1, -1) if len(rest) >= n and " ".join(rest[:n]) in _KNOWN), 1)
        found.append(" ".join(rest[:size]))
        rest = rest[size:]
    return tuple(found)


def is_known_phrase(phrase: str) -> bool:
    return phrase.lower() in _KNOWN


def essence(name: str) -> tuple[str, ...]:
    """The terms that carry its meaning."""
    found = [term for term in terms(name) if term not in v.FILLERS] or list(terms(name))
    # The last word links nothing: "Plan A", "Assign to me".
    return (*(term for term in found[:-1] if term not in v.LINKING), *found[-1:])


def as_words(identifier: str) -> str:
    """An id, a test id, an HTML name or a path as a name: `user[firstName]` gives "user first Name"."""
    return " ".join(regex.findall(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+", identifier))


@cache
def synonyms(term: str) -> frozenset[str]:
    return frozenset({term}).union(*(group for group in (*v.SAME_VERBS, *v.SAME_NOUNS) if term in group))


@cache
def near_synonyms(term: str) -> frozenset[str]:
    near = frozenset().union(*(group for group in v.NEAR_VERBS if group & synonyms(term)))
    return synonyms(term).union(*map(synonyms, near))


def _singular(word: str) -> str:
    if len(word) < 4 or word in _NOT_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    return re.sub(r"(?<=..)ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<=ss|sh|ch|.x)es$|s$", "", word)
