"""Rules out a candidate that the step's own words speak against, whichever reading has led to it."""

from collections.abc import Iterator
from dataclasses import replace

from saffron.locators.context import belongs_with, showing
from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE
from saffron.locators.ranking import Match, Ranking
from saffron.record.guess.candidate import Candidate
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.english.vocabulary import DESTRUCTIVE, QUALIFIERS
from saffron.wording.loose.descriptions import IDLE_WORDS, Description
from saffron.wording.loose.likeness import MISSPELT, RELATED, likeness, terms_of_name

_LONG_NAME = 3
"""With so many words besides, a name is called only by its beginning."""


def guarded(page: Ranking, candidate: Candidate) -> Candidate:
    match, subject = candidate.match, candidate.reading.subject
    if match is None or subject is None or candidate.is_doubtful or i.is_check(candidate.reading.intent):
        return candidate
    is_wrong = _is_called_otherwise(page, match, subject, is_deed=candidate.reading.needs == "name")
    is_wrong = is_wrong or _is_unasked_harm(page, match, subject) or _is_in_another_record(page, match.node, subject)
    inner = page.matches(subject, (one for one in match.node.descendants if one.control is one)) if subject.name else []
    is_around_several = (
        match.node.control is None and len({one.node.errand or one.node for one in inner if one.is_whole}) > 1
    )
    return replace(candidate, is_doubtful=is_wrong or (is_around_several and candidate.use == "click"))


def harms_of(node: Node) -> list[str]:
    return [term for name in (node.text[:80], *node.names) for term in terms_of_name(name) if term in DESTRUCTIVE]


def _is_called_otherwise(page: Ranking, match: Match, subject: Description, *, is_deed: bool) -> bool:
    """People go by what they see, so a control with words on it is called by those, and not by its markup."""
    node, said = match.node, match.own - VAGUE - IDLE_WORDS - set(BY_NOUN)
    said = said & set(terms_of_name(subject.words[0])) or said if is_deed and subject.name else said
    if not node.is_control or node.is_field or not said or subject.noun == "icon":
        return False
    names = [terms_of_name(name) for name in filter(None, (*node.names, node.text))]
    shared = [
        (at, term)
        for name in names
        for at, term in enumerate(name)
        if any(likeness(one, term) > MISSPELT for one in said)
    ]
    is_pictured = not is_deed and any(
        page.own_worth(one, term) > MISSPELT for one in node.descendants if not one.text for term in said
    )
    if sum(map(str.isalpha, node.text)) > 2 and not shared and not is_pictured:
        return True
    if is_deed and shared and all(term.endswith("ed") and term not in said for _, term in shared):
        return True  # "Confirmed" is a state
    is_partial = subject.name is None and len(match.extra) >= _LONG_NAME and len(said) < _LONG_NAME and not subject.noun
    return is_partial and bool(shared) and all(at for at, _ in shared)


def _is_unasked_harm(page: Ranking, match: Match, subject: Description) -> bool:
    """It destroys something, and the step does not say just that, of just that record."""
    node, extra, harms = match.node, set(match.extra), harms_of(match.node)
    if node.is_field or not (harms and (node.control or extra & DESTRUCTIVE)):
        return False
    pictured = ("close",) if not node.text else ()
    is_said = any(likeness(said, harm) >= RELATED for said in match.own for harm in (*harms, *pictured))
    return not is_said or bool(extra & QUALIFIERS) or any(_is_said_elsewhere(page, node, one) for one in subject.scopes)


def _is_said_elsewhere(page: Ranking, node: Node, record: Description) -> bool:
    """`the "Open" filter` is not the row that says "Open", where a filter says it too."""
    words = Description(words=record.words)
    others = [one for one in showing(page, record.name) if not belongs_with(one, node)] if record.name else []
    is_own = bool(record.words) and any(one.is_whole for one in page.matches(words, node.ancestors[:-1]))
    return bool(record.words) and not is_own and any(page.matches(words, (one, *one.ancestors[:4])) for one in others)


def _is_in_another_record(page: Ranking, node: Node, subject: Description) -> bool:
    """The name of its record or region is on the page, and the element is not with it."""
    for part in _scopes_of(subject):
        places = showing(page, part.name) if part.name and not part.side else []
        if places and not any(belongs_with(one, node) for one in places):
            return not any(box.holds(node) and box.is_marked for box in page.regions(part))
    return False


def _scopes_of(subject: Description) -> Iterator[Description]:
    for scope in subject.scopes:
        yield scope
        yield from _scopes_of(scope)
