"""The parts of a page that a check could be about.

The page must bear out every word of a check. Nothing is chosen for making an absence, a count or an equality hold.
"""

from collections.abc import Iterator
from dataclasses import replace

from saffron.language.wording import in_quotes
from saffron.locators.evidence import Node
from saffron.locators.matching import TIE, Match, says
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.targets import Use
from saffron.record.guess.candidate import Candidate, salience
from saffron.record.guess.counts import count_candidates, only_candidates
from saffron.record.guess.phrases import literal
from saffron.record.guess.presence import in_region, presence_candidates, state_candidates
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.vocabulary import NEGATIONS
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_name
from saffron.wording.loose.reading import OPEN, SEE, Reading

_MOST = 12
_MOST_MAIN_HEADINGS = 3


def check_candidates(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    intent, subject = reading.intent, reading.subject
    if subject.claims_a_place or reading.needs == "together":
        return
    match intent:
        case _ if reading.needs == "title":
            yield from _titles(page, reading)
        case i.See() if reading.needs == "state":
            yield from state_candidates(page, reading)
        case i.Count() if reading.needs == "only":
            yield from only_candidates(page, reading)
        case i.Count():
            yield from count_candidates(page, reading)
        case i.See(_, present) | i.WaitFor(_, present):
            yield from presence_candidates(page, reading, present=present)
        case i.Holds(_, str(value), "words", negated) if value:
            seeing = replace(reading, intent=i.See(OPEN, not negated))
            yield from in_region(page, seeing, subject, value, present=not negated, for_field=reading)
        case i.InState(_, state):
            yield from _one_element(page, reading, subject, "tick" if state in ("checked", "unchecked") else "state")
        case i.Chosen() | i.HasError():
            yield from _one_element(page, reading, subject, "choose" if isinstance(intent, i.Chosen) else "enter")
        case i.Holds(_, str(value), None, False) if _is_the_heading(subject):
            if len(page.titles) < _MOST_MAIN_HEADINGS:  # the site's name may be one of them
                yield Candidate(replace(reading, intent=SEE), phrase=f"the {in_quotes(value)} heading")
        case i.Holds() | i.Capture() | i.Differs() | i.Amount() | i.Attribute():
            yield from _one_element(page, reading, subject, "read")
        case _:
            for region in page.regions_like(subject)[:_MOST]:
                yield Candidate(reading, region.score + salience(region.node), region, "scope")


def _is_the_heading(subject: Description) -> bool:
    return subject == Description(noun=subject.noun, has_article=True) and subject.kind is BY_NAME["heading"]


def _titles(page: Ranking, reading: Reading) -> Iterator[Candidate]:
    """One is on the page that its main heading names, or else another heading or its selected tab."""
    subject, called = reading.subject, replace(reading.subject, noun="")
    headings = [
        one for one in page.nodes if one in page.headings or (one.role == "heading" and "margin" not in one.flags)
    ]
    for match in page.matches(called, headings):
        is_main, phrase = match.node in page.headings, f"the {literal(match.node.text)} heading"
        is_doubtful = _is_doubtful(match, called) or (bool(match.extra) and not is_main)
        yield Candidate(reading, match.score if is_main else 0.75, phrase=phrase, is_doubtful=is_doubtful)
    if not i.is_check(reading.intent):
        if set(subject.terms) <= set(terms_of_name(page.title)):
            yield Candidate(reading, 0.85)
        return
    for match in page.matches(called, [one for one in page.nodes if one.is_control and "selected" in one.flags]):
        selected = Reading(i.InState(OPEN, "selected"), called)
        yield Candidate(selected, match.score - 0.3, match, "state", is_doubtful=_is_doubtful(match, called))


def _one_element(page: Ranking, reading: Reading, subject: Description, use: Use) -> Iterator[Candidate]:
    among = [node for node in page.nodes if _suits(node, use)]
    for description in dict.fromkeys((subject, subject.flattened())):
        found = page.placed(description, among)[: 3 * _MOST]
        for match in (one for one in found if use != "read" or not _has_a_narrower(one, found)):
            yield _candidate(page, reading, description, match, use)


def _candidate(page: Ranking, reading: Reading, description: Description, match: Match, use: Use) -> Candidate:
    node, score, is_doubtful = match.node, match.score + salience(match.node), _is_doubtful(match, description)
    if use != "read" or node.is_field:
        is_doubtful |= node.is_field and description.kind is not None and description.kind.container
        is_a_list = description.noun == "field" and node.widget == "native" and "captioned" in node.flags
        score += TIE * (use == "read") - 4 * TIE * is_a_list
        return Candidate(reading, score, match, use, is_doubtful=is_doubtful)
    is_term = description.name is not None and node.text.casefold() == page.resolve(description.name).casefold()
    if is_term or match.is_only_said:  # a term, whose value stands beside it
        term = f"the {literal(node.text.rstrip(': '))}"
        is_doubtful |= node.is_control or bool(match.extra) or node.role in ("heading", "columnheader")
        is_doubtful |= "text" not in node.flags or any(scope.is_specific for scope in description.scopes)
        return Candidate(reading, score - 2 * TIE * (not is_term), use=use, phrase=term, is_doubtful=is_doubtful)
    is_the_record = any(says(node, page.resolve(one.name)) for one in description.scopes if one.name)
    return Candidate(reading, score, match, use, is_doubtful=is_doubtful or is_the_record or not match.is_head)


def _has_a_narrower(match: Match, found: list[Match]) -> bool:
    """The value is in the innermost of the boxes that are called so, without the captions around it."""
    inner = (one for one in found if one.is_head and one.is_marked and not one.missing and match.holds(one.node))
    return not match.node.is_field and any(one.node.text != match.node.text for one in inner)


def _suits(node: Node, use: Use) -> bool:
    if use == "read":
        stands_alone = node.control in (None, node) or bool(node.marks and "text" in node.flags)
        return node.is_field or (bool(node.text) and stands_alone)
    if use == "state":
        return node.is_clickable
    return node.is_field and (node.widget == "tick") == (use == "tick")


def _is_doubtful(match: Match, description: Description) -> bool:
    """`the "accuracy" metric` is the thing called just that, whether or not the page says "metric"."""
    is_only_the_noun = description.is_name_with_noun and len(match.missing) == 1 and not match.extra
    is_only_the_noun &= not set(match.missing) & set(terms_of_name(description.name or ""))
    is_unsaid = bool(match.missing) and not is_only_the_noun
    return is_unsaid or bool(match.lost) or match.is_paraphrase or not NEGATIONS.isdisjoint(match.extra)
