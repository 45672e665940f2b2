"""What a candidate's tag and attributes say for or against it."""

import re
from urllib.parse import parse_qsl

from saffron.heal.candidates import Candidate
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, Likeness, compare, is_destructive
from saffron.locators.labels import VAGUE
from saffron.record.hints import query_of
from saffron.wording.english.terms import as_words, essence, near_synonyms
from saffron.wording.english.vocabulary import CLEARING
from saffron_schema.actions import CaptureText
from saffron_schema.roles import PRESSED

_ALIKE_TYPES = ({"text", "email", "search", "tel", "url", "number"}, {"submit", "button", "image"})
_GENERATED = re.compile(r"(?:^|(?<=[\W_]))(?=[a-z]*\d)[a-z\d]{4,}(?=$|[\W_])|^:.*:$", re.IGNORECASE)
_ICON_SET = r"(?i)^(fa|bi|mdi|ri|ti|pi|la|lucide|feather) |\b\w*icons?\b"


def contradiction(lost: Lost, candidate: Candidate) -> str | None:
    seen, reading, roles = lost.seen, candidate.reading, lost.roles
    attributes, role = reading.attributes, candidate.role
    if roles and role not in roles:
        return f"a {role} cannot do what a {lost.role or 'field'} did"
    goes_by_tag = "summary" in (seen.tag, reading.tag) or (not roles and role not in PRESSED)
    if goes_by_tag and seen.tag and seen.tag != reading.tag and not candidate.handles:
        return f"it is a <{reading.tag}>, and the recorded one was a <{seen.tag}>"
    if lost.target.seen is None and lost.role not in (None, role) and "tab" in (lost.role, role):
        return f"a {role} may not do what a {lost.role} did"
    before = _type(seen.tag, seen.type) if seen.tag else None
    after = _type(reading.tag, attributes.get("type"))
    if before and after and before != after and not any({before, after} <= types for types in _ALIKE_TYPES):
        return f'its type is "{after}", and the recorded one\'s was "{before}"'
    if after in ("reset", "password") and before is None and not {after, CLEARING} & _terms_of(lost.name, lost.handles):
        return f'its type is "{after}"'
    for key, old in lost.handles.items():
        new = attributes.get(key, "")
        if new and new != old and _disagree(old, new, strictly=key == "name"):
            return f'its {key} is "{new}", and the recorded one\'s was "{old}"'
    href = attributes.get("href") or attributes.get("formaction") or ""
    if _leads_somewhere(seen.href) and _leads_somewhere(href) and not is_same_path(seen.href or "", href):
        return f"it leads to {href.partition('?')[0]}, and the recorded one led to {(seen.href or '').rstrip('?')}"
    was_asked, is_asked = (dict(parse_qsl(query or "")) for query in (seen.query, query_of(href)))
    if key := next((key for key, value in was_asked.items() if is_asked.get(key, value) != value), ""):
        return f'its address has another "{key}" than the recorded one had'
    behind = [attributes.get("id", ""), attributes.get("name", ""), href.partition("?")[0]]
    was = [lost.name, seen.href or "", *lost.identifiers]
    if any(is_destructive(as_words(one)) for one in behind) and not any(is_destructive(as_words(one)) for one in was):
        return "its attributes say that it is destructive"
    return None


def has_same_address(lost: Lost, candidate: Candidate) -> bool:
    href = lost.seen.href
    now = candidate.href
    if href and href.endswith("?"):
        return bool(lost.seen.query) and now.startswith(href) and query_of(now) == lost.seen.query
    return _leads_somewhere(href) and now == href


def doubt(lost: Lost, candidate: Candidate) -> str | None:
    """A query may say which record a link is for."""
    href = lost.seen.href or ""
    if href.endswith("?") and not has_same_address(lost, candidate) and candidate.href:
        return "its address may be for another record"
    return None


def likeness_of_handles(lost: Lost, candidate: Candidate) -> Likeness:
    """For an element without a name: how its id, test id or icon compares with the candidate's, or with its name."""
    olds = [_chosen_words(identifier) for identifier in lost.identifiers]
    news = [_chosen_words(candidate.reading.attributes.get(key, "")) for key in lost.handles]
    news += map(_chosen_words, candidate.reading.marks if lost.seen.icon else ())
    if isinstance(lost.action, CaptureText):  # its text is a value, and no name
        news.append(candidate.label)
    else:
        news.append(candidate.name)
        if against := next(filter(None, (compare(old, candidate.name).objection for old in olds if old)), None):
            return Likeness(Kinship.UNRELATED, against)
    if candidate.handles:
        return Likeness(Kinship.SAME)
    found = [compare(old, new) for old in olds for new in news if old and new]
    # Of `header-settings`, the step that says "the settings icon" needs only the last word.
    if set(map(_last_word, olds)) & set(map(_last_word, news)) & set(essence(lost.said)):
        found.append(Likeness(Kinship.OVERLAPPING))
    return max(found, key=lambda one: (not one.objection, one.kinship), default=Likeness(Kinship.UNRELATED))


def _last_word(identifier: str) -> str | None:
    return next((term for term in reversed(essence(identifier)) if term not in VAGUE), None)


def _type(tag: str | None, written: str | None) -> str | None:
    return (written or {"input": "text", "button": "button"}.get(tag or "", "")).lower() or None


def _chosen_words(identifier: str) -> str:
    """Without the counters and hashes that a framework makes up, or the name of its set of icons."""
    return re.sub(_ICON_SET, "", as_words(_GENERATED.sub("", identifier))).strip()


def _terms_of(name: str, handles: dict[str, str]) -> set[str]:
    texts = (name, *map(as_words, handles.values()))
    return {word for text in texts for term in essence(text) for alike in near_synonyms(term) for word in alike.split()}


def _disagree(old: str, new: str, *, strictly: bool) -> bool:
    """An id may be made up anew, but a field's name is what the app knows it by."""
    before, after = _chosen_words(old), _chosen_words(new)
    if not before or not after:
        return False
    if not strictly:
        likeness = compare(re.sub(r"\d", "", before), re.sub(r"\d", "", after))
        return likeness.objection is not None and likeness.kinship is Kinship.UNRELATED
    likeness = compare(before, after)
    return likeness.objection is not None or likeness.kinship is Kinship.UNRELATED


def _leads_somewhere(href: str | None) -> bool:
    return bool(href) and href not in ("#", "#!", "?") and not (href or "").startswith(("javascript:", "?"))


def is_same_path(old: str, new: str) -> bool:
    """Routes are renamed with their links, as /login is to /sign-in, and moved under a prefix."""
    before, after = (essence(as_words(href.partition("?")[0])) for href in (old, new))
    if not before or not after:
        return before == after
    return all(one in near_synonyms(other) for one, other in zip(reversed(before), reversed(after), strict=False))
