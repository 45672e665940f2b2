"""What a candidate's name says against it: an objection rules it out, and a doubt leaves it likely at most."""

import re

from saffron.heal import attributes
from saffron.heal.candidates import Candidate
from saffron.heal.lost_element import CHOICE_ROLES, Lost
from saffron.heal.name_similarity import Kinship, Likeness, compare, is_destructive, is_known, is_other_task
from saffron.heal.position import context, is_same_place
from saffron.locators.text_match import matches
from saffron.wording.english.page_words import IN_PAGE
from saffron.wording.english.terms import NOUNS, VERBS, essence, synonyms, terms
from saffron.wording.english.vocabulary import LOGGING_OUT, ON_THE_PAGE, PREPOSITIONS
from saffron_schema.actions import CaptureText
from saffron_schema.roles import MARGINS, VALUE_FIELDS

_COUNTER = re.compile(r"\s*\(\d+\)$")
_STATE = re.compile(rf"\w{{3}}ed$|{IN_PAGE['failure']}")
"""As in "Download blocked" and "Name invalid"."""
_SAYS_SOMETHING_ELSE = "its name says something else"


def likeness_of(lost: Lost, candidate: Candidate) -> Likeness:
    if not lost.name:
        return attributes.likeness_of_handles(lost, candidate)
    # The count in "Inbox (3)" is no part of the link's name, unless the step spells it out.
    has_count = candidate.role in ("link", "tab") and not (_COUNTER.search(lost.name) and re.search(r"\d", lost.said))
    old, *news = (_COUNTER.sub("", name) if has_count else name for name in (lost.name, *candidate.names))
    if has_shed_details(lost, candidate):
        return Likeness(Kinship.OVERLAPPING)
    given, *shown = (compare(old, new) for new in news)
    # What a person reads on it counts as much as what a screen reader is told, and either can object.
    if objecting := next((one for one in (given, *shown) if one.objection), None):
        return objecting
    return max((given, *shown), key=lambda one: one.kinship)


def objection(lost: Lost, candidate: Candidate, likeness: Likeness) -> str | None:
    if not all(matches(candidate.name, value, "words") for value in lost.values):
        return "it differs in a value that the step names"
    is_value = candidate.role in CHOICE_ROLES or lost.name in lost.tokens.values()
    if likeness.kinship is Kinship.UNRELATED and not is_menu_link(lost, candidate):
        # A wrong click usually fails a later check, but a wrong capture can make one pass.
        if not lost.name or is_value or isinstance(lost.action, CaptureText) or is_destructive(candidate.name):
            return _SAYS_SOMETHING_ELSE
        if not re.search(r"\w", candidate.name):
            return None if is_beside_old_label(lost, candidate) else "it has lost its name"
        is_other = is_other_task(lost.name, candidate.name, is_field=candidate.role in VALUE_FIELDS)
        return _SAYS_SOMETHING_ELSE if is_other else None
    if not lost.name or likeness.kinship in (Kinship.SAME, Kinship.UNRELATED):
        return None
    is_unconfirmed = lost.target.seen is None and not candidate.handles
    is_wider = likeness.kinship is Kinship.OVERLAPPING and not is_explained(lost, candidate, likeness)
    if isinstance(lost.action, CaptureText):
        if candidate.name == candidate.reading.content:
            return "its name is the very text to be captured"
        if is_unconfirmed:
            return "the recording has no `seen` hints to confirm that it holds the same value"
        if why := doubt(lost, candidate, likeness):
            return why
    if is_value and not likeness.agrees:
        return "it may be another value"
    if is_destructive(candidate.name):
        if is_unconfirmed and not compare(LOGGING_OUT, candidate.name).agrees:
            return "it is destructive, and the recording has no `seen` hints to confirm it"
        if is_wider and not attributes.has_same_address(lost, candidate):
            return "it may destroy something else than the recorded one did"
    if is_wider and not candidate.handles and ({*terms(lost.name)} ^ {*terms(candidate.name)}) & PREPOSITIONS:
        is_same_link = attributes.has_same_address(lost, candidate)
        return None if is_same_link else "it may go about it another way"  # "Pay by invoice", "Save to Dropbox"
    return None


def doubt(lost: Lost, candidate: Candidate, likeness: Likeness) -> str | None:
    if has_shed_details(lost, candidate):
        return "a number is gone from its name"
    if is_beside_old_label(lost, candidate):
        return "its label is no longer tied to it, so a screen reader cannot name it"
    if likeness.kinship is Kinship.UNRELATED:
        return None if is_menu_link(lost, candidate) else _SAYS_SOMETHING_ELSE
    if not lost.name or likeness.kinship is not Kinship.OVERLAPPING:
        return None
    explained = is_explained(lost, candidate, likeness)
    if not explained:
        # After a verb, a noun says what it acts on. Beside another noun, it makes another thing: "Total tax".
        changed = {*likeness.added, *likeness.dropped}
        if not _starts_with_verb(lost.name, candidate.name) and (changed & NOUNS or not is_known(lost.name)):
            return "its name may say something else"
        if any(map(_STATE.search, likeness.added)):
            return "its name now tells of a state"
    # New surroundings explain nothing: "Join waitlist" stands under "Waitlist".
    if likeness.added and _depends_on_object(lost.name) and not (explained and is_same_place(lost, candidate.around)):
        return "its name now has an object, which may be another offer"
    return None


def is_explained(lost: Lost, candidate: Candidate, likeness: Likeness) -> bool:
    """Whether the words that came or went only repeat what is around it, as in "Remove Otter" in Otter's row."""
    if isinstance(lost.action, CaptureText):
        return False
    around = context(lost, candidate.around, item_only=is_destructive(candidate.name))
    return {*likeness.added, *likeness.dropped} <= around


def is_menu_link(lost: Lost, candidate: Candidate) -> bool:
    """A menu's link means its address, so it may be called anything that is not known to mean something else."""
    return (
        attributes.has_same_address(lost, candidate)
        and candidate.around.role in MARGINS
        and not re.search(r"\d", lost.seen.href or "")
        and bool(re.search(r"\w", candidate.name))
        and not is_known(candidate.name)
    )


def has_shed_details(lost: Lost, candidate: Candidate) -> bool:
    """A link to the same address whose name now stops before a size, a date or a count: "Report 12 kB"."""
    old, new = _COUNTER.sub("", lost.name), candidate.name
    is_cut = bool(new) and re.match(rf"{re.escape(new)}[\s(,:·–-]+\d", old) is not None
    return is_cut and attributes.has_same_address(lost, candidate)


def is_beside_old_label(lost: Lost, candidate: Candidate) -> bool:
    """The recorded field by its markup, now without a name, while a person still reads the old one next to it."""
    captions = candidate.around.captions if lost.name and candidate.handles else ()
    return any(compare(lost.name, text).kinship is Kinship.SAME for text in captions)


def _depends_on_object(name: str) -> bool:
    """As "Join" and "Buy" do. What a destructive name may gain is for `objection` to say."""
    return _starts_with_verb(name) and not is_destructive(name) and ON_THE_PAGE.isdisjoint(synonyms(essence(name)[0]))


def _starts_with_verb(*names: str) -> bool:
    return all(set(essence(name)[:1]) & VERBS for name in names)
