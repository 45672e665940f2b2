"""The reasons, for any kind of action, to only offer an element and never to take it."""

from dataclasses import replace

from saffron.locators.evidence import Node
from saffron.locators.labels import VAGUE, fit_of_kind
from saffron.locators.matching import Match
from saffron.locators.proximity import are_apart, belongs_with, cell_of, record_of
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate
from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NOUN
from saffron.wording.english.terms import VERBS
from saffron.wording.english.vocabulary import DESTRUCTIVE, LOOKING_VERBS, NEGATIONS, QUALIFIERS, VAGUE_NOUNS, VALUES
from saffron.wording.loose.descriptions import CLAIMING, IDLE_WORDS, Description
from saffron.wording.loose.likeness import RELATED, SYNONYM, are_pictured_alike, overlap, terms_of_name
from saffron.wording.loose.reading import Reading

_POPUPS = ("dialog", "modal", "popup", "menu", "dropdown", "suggestion")
TRANSIENT = (*_POPUPS, "option", "row", "card", "item")
"""These come and go, so a step that names one expects it to be there."""
_PAST_A_RECORD = {
    "after",
    "before",
    "following",
    "preceding",
    "except",
    "but",
    "besides",
    "than",
    "without",
    "unlike",
    "outside",
}
_LONG_NAME = 3
"""With so many words besides, a name is called only by its beginning."""


def guarded(page: Ranking, candidate: Candidate) -> Candidate:
    """Doubtful if the step's own words speak against it, whichever way it was found."""
    match, reading, subject = candidate.match, candidate.reading, candidate.reading.subject
    if match is None or candidate.is_doubtful or i.is_check(reading.intent):
        return candidate
    by_verb = reading.needs == "name"
    is_wrong = (
        _is_called_otherwise(page, match, subject, by_verb=by_verb)
        or (by_verb and (_harms_the_whole_for_a_part(match, subject) or _is_level_with(page, match.node, subject)))
        or (by_verb and _has_only_its_picture(match.node, subject))
        or (reading.needs == "entry" and match.node.is_search_box)
        or _is_another_action(match, reading)
        or _is_unasked_harm(page, match, subject)
        or _is_in_another_record(page, match.node, subject)
        or any(_is_under_another_title(page, match.node, part) for part in (subject, *subject.all_scopes) if part.name)
        or _is_only_a_landmark(match.node, subject)
        or _is_in_another_column(page, match, subject)
        or (candidate.use == "click" and _is_around_several(page, match.node, subject))
    )
    return replace(candidate, is_doubtful=is_wrong)


def fits_poorly(match: Match, description: Description, reading: Reading) -> bool:
    """It lacks words of the step that matter, or has words of its own that do."""
    node, extra = match.node, set(match.extra)
    if extra & NEGATIONS or (reading.needs == "link" and reading.weight < 0 and not match.is_whole):
        return True
    if reading.needs == "name" and not match.own.issuperset(reading.subject.terms[:1]):
        return True
    if reading.needs == "button" and any(map(str.isalpha, extra)):
        return True
    if match.is_paraphrase and (node.text or any(map(str.isdigit, description.name or ""))):
        return True  # a number in the markup is seldom the one on the screen
    is_used = node.control is not None or "pointer" in node.flags
    if not is_used and (len(extra) > 1 or not (match.is_head or description.name)):
        return True  # a word in a sentence, or a box around the thing
    is_clicked_field = node.is_field and node.widget != "tick" and isinstance(reading.intent, i.Click)
    is_usable = (is_used or (description.is_name_with_noun and not extra)) and not is_clicked_field
    return not match.is_whole and not (is_usable and _is_clear_without(match, description))


def _is_clear_without(match: Match, description: Description) -> bool:
    """The page has no "toolbar" and no "blue", but it has one control whose whole name the step says."""
    node, name = match.node, terms_of_name(description.name or "")
    is_value = any(term in (*name, *VALUES, *NEGATIONS, *_POPUPS) or not term.isalpha() for term in match.missing)
    is_expected = any(one.name or (one.kind and one.kind.name in TRANSIENT) for one in match.lost)
    is_risky = bool(harms_of(node)) and bool(match.lost or QUALIFIERS & set(match.missing) - IDLE_WORDS)
    if is_value or is_expected or is_risky or len(match.missing) > 2 or not match.own - VAGUE:
        return False
    is_headless = len(description.words) == 1 and match.missing[:1] == description.terms[:1]
    is_only_its_kind = not node.name and not match.is_head
    return bool(name) or (VAGUE_NOUNS.issuperset(match.extra) and not is_headless and not is_only_its_kind)


def is_for_something_else(match: Match, reading: Reading, missing: set[str]) -> bool:
    """For one that was found by the words near it. `missing` are the step's words that nothing there bears out."""
    node, extra, kind = match.node, set(match.extra), reading.subject.kind
    is_of_another_kind = kind and kind.name in ("link", "field", "tab") and not fit_of_kind(reading.subject, node)
    is_another_action = missing and extra and (missing | match.own) & VERBS
    is_the_opposite = extra & NEGATIONS and match.own & VERBS
    is_renamed = match.is_paraphrase and node.name
    is_qualified = extra & QUALIFIERS or missing & CLAIMING.union(TRANSIENT)
    return any((is_of_another_kind, is_another_action, is_the_opposite, is_renamed, is_qualified))


def harms_of(node: Node) -> list[str]:
    return [term for name in (node.text[:80], *node.names) for term in terms_of_name(name) if term in DESTRUCTIVE]


def _is_called_otherwise(page: Ranking, match: Match, subject: Description, *, by_verb: bool) -> bool:
    """People go by what they see, so a control with words on it is called by those, and not by its markup."""
    node, said = match.node, match.own - VAGUE - IDLE_WORDS - set(BY_NOUN)
    said = said & set(terms_of_name(subject.words[0])) or said if by_verb and subject.name else said
    if not node.is_control or node.is_field or not said or subject.noun == "icon":
        return False
    names = [terms_of_name(name) for name in filter(None, (*node.names, node.text))]
    shared = [(at, term) for name in names for at, term in enumerate(name) if overlap(said, [term])]
    is_pictured = any(page.has_word(one, term) for one in node.descendants if not one.text for term in said)
    if node.is_worded and not shared and (by_verb or not is_pictured):
        return True
    if by_verb and shared and all(term.endswith("ed") and term not in said for _, term in shared):
        return True  # "Confirmed" is a state
    is_partial = subject.name is None and len(match.extra) >= _LONG_NAME and len(said) < _LONG_NAME and not subject.noun
    return is_partial and bool(shared) and all(at for at, _ in shared)


def _has_only_its_picture(node: Node, subject: Description) -> bool:
    """A star may stand for "watch", but `I star the project` is not the box that says "Watch"."""
    verb = terms_of_name(subject.words[0])[0] if subject.words else ""
    shown = terms_of_name(node.name if node.is_field else node.text)
    alike = [term for term in shown if overlap([verb], [term])]
    return bool(alike) and all(
        not overlap([verb], [term], SYNONYM) and are_pictured_alike(verb, term) for term in alike
    )


def _is_another_action(match: Match, reading: Reading) -> bool:
    """Where a step's verb was let go, `I star the package` is still not the "Report package" button."""
    has_lost_its_verb = reading.needs == "link" and reading.weight < 0
    return has_lost_its_verb and match.node.role == "button" and not (VERBS - LOOKING_VERBS).isdisjoint(match.extra[:1])


def _is_unasked_harm(page: Ranking, match: Match, subject: Description) -> bool:
    """It destroys something, and the step does not say just that, of just that record."""
    node, extra, harms = match.node, set(match.extra), harms_of(match.node)
    if node.is_field or not (harms and (node.control or extra & DESTRUCTIVE)):
        return False
    pictured = ("close",) if not node.text else ()
    is_said = overlap(match.own, (*harms, *pictured), RELATED)
    is_unclear = any(_is_said_elsewhere(page, node, one) or _has_a_namesake(page, node, one) for one in subject.scopes)
    return not is_said or bool(extra & QUALIFIERS) or is_unclear


def _harms_the_whole_for_a_part(match: Match, subject: Description) -> bool:
    """`I delete the comment on "Crash"` is not the "Delete" of "Crash" itself."""
    is_in_a_record = any(one.name and one.link in ("in", "to") for one in subject.scopes)
    is_object = any(one.link == "verb" for one in subject.scopes)
    return is_in_a_record and not is_object and bool(set(match.missing) - IDLE_WORDS) and bool(harms_of(match.node))


def _has_a_namesake(page: Ranking, node: Node, record: Description) -> bool:
    """A record beside its own shows the name just as exactly, and may be meant though it lacks the control."""
    places = page.showing(record.name) if record.name and not record.scopes and record.position is None else []
    own = [one for one in places if any(part.holds(node) for part in record_of(one))]
    return any(
        one.text == other.text and are_apart(one, other) and record_of(other)[0].parent is record_of(one)[0].parent
        for one in own
        for other in places
        if other not in own and record_of(other)
    )


def _is_said_elsewhere(page: Ranking, node: Node, record: Description) -> bool:
    """`the "Open" filter` is not the row that says "Open", where a filter says it too."""
    words = Description(words=record.words)
    others = [one for one in page.showing(record.name) if not belongs_with(one, node)] if record.name else []
    is_own = bool(record.words) and any(one.is_whole for one in page.matches(words, node.ancestors[:-1]))
    return bool(record.words) and not is_own and any(page.matches(words, (one, *one.ancestors[:4])) for one in others)


def _is_in_another_record(page: Ranking, node: Node, subject: Description) -> bool:
    """The name of its record or region is on the page, and the element is not with it."""
    for part in subject.all_scopes:
        places = page.showing(part.name) if part.name and not part.side else []
        if places and not any(belongs_with(one, node) for one in places):
            return not any(box.holds(node) and box.is_marked for box in page.regions(part))
    return False


def _is_only_a_landmark(node: Node, subject: Description) -> bool:
    """`the ticket after "Crash"` and `all except "Crash"` are any record but that one, and so is `outside` it."""
    said = {word.lower() for part in subject.all_scopes if part.name for word in part.words}
    said |= {"outside"} & {word.lower() for part in (subject, *subject.all_scopes) for word in part.all_words}
    return bool(said & _PAST_A_RECORD - set(" ".join((node.text, *node.names)).lower().split()))


def _is_level_with(page: Ranking, node: Node, subject: Description) -> bool:
    """`the ticket below "Crash"` is not in the row of "Crash"."""
    landmarks = (
        one for part in subject.scopes if part.name and part.side == "below" for one in page.showing(part.name)
    )
    return any(row.role == "row" and row.holds(node) for one in landmarks for row in record_of(one))


def _is_under_another_title(page: Ranking, node: Node, record: Description) -> bool:
    """`the closed ticket "Crash"` is not among the open ones, and `the "chalk" dependency` is no dependent."""
    titles = [one for one in page.nodes if one.section]
    own = [one for one in titles if any(part.holds(node) for part in one.section)]
    around = [*own, *node.ancestors, *(one for part in record_of(node) for one in part.descendants)]
    for term in record.terms:
        named = [one for one in titles if page.own_worth(one, term) >= SYNONYM]
        if term == record.terms[-1]:  # a noun may be the title of anything, so only one of the same rank counts
            others = [one for one in own if one not in page.showing(record.name or "")]
            named = [one for one in named if any(map(one.is_like, others))]
        if named and not any(page.own_worth(one, term) > RELATED for one in around):
            return True
    return False


def _is_in_another_column(page: Ranking, match: Match, subject: Description) -> bool:
    """`the ticket assigned to "Ada"` is not the one that has her as its reporter."""
    parts = [subject, *subject.all_scopes]
    relations = {word.lower() for part in parts for word in part.words if word.endswith("ed")} - match.own
    headers = [one.text for one in page.nodes if one.role == "columnheader"] if relations else []
    columns = {header for header in headers if overlap(relations, terms_of_name(header))}
    places = (one for part in parts[1:] if part.name and columns for one in page.showing(part.name))
    cells = [cell for one in places if belongs_with(one, match.node) and (cell := cell_of(one))]
    return bool(cells) and all(columns.isdisjoint(cell.names) for cell in cells)


def _is_around_several(page: Ranking, node: Node, subject: Description) -> bool:
    """It is a box with two controls of that name in it."""
    controls = node.controls if subject.name and not node.control else []
    return len({one.node.errand or one.node for one in page.matches(subject, controls) if one.is_whole}) > 1
