"""Parts a step into the things that it does or checks, each with all the ways to read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from saffron.language.model import Step
from saffron.language.wording import quoted_values
from saffron.wording import intents as i
from saffron.wording.english.sentence import read_sentence
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.time_limits import split_time_limit
from saffron.wording.english.vocabulary import LOOKING_VERBS
from saffron.wording.loose.actions import actions_in
from saffron.wording.loose.alternatives import from_the_start, readings_of, selections
from saffron.wording.loose.checks import checks_in, shown_as, together
from saffron.wording.loose.descriptions import Description, described
from saffron.wording.loose.glossary import ACTIONS, CHECKS
from saffron.wording.loose.partial_text import as_meant
from saffron.wording.loose.reading import LESS_LIKELY, OPEN, SEE, Reading
from saffron.wording.loose.rephrasing import parts_of, rephrased, without_pronoun
from saffron.wording.loose.tokens import Sentence, tokenized
from saffron.wording.parse import read, read_wording
from saffron.wording.words import split

_LONGEST = 400
_WAITING = re.compile(r"(?:I |we )?wait (?:until|till) ", re.IGNORECASE)
_SPEAKER = "(?:the|an?) (?:page|app|site|form|notice|message|notification|error|warning)|it|I"
_REPORTED = re.compile(rf"^(?:{_SPEAKER}) (?:should |am |be )*(?:says?|told|tells? me|complains?) that (?P<words>.+)")
_IN_ORDER = re.compile(r"\bin (?:the|this|that)(?: following)? order\b|\b(?:be|are) ordered [\"']")
_OWNED = re.compile(r"^the [a-z]+'s ")
_ONLY = re.compile(r"\bonly ", re.IGNORECASE)
_CHECKING = frozenset({"can", "could", "have", "has", "am", "find", "finds", "check", "checks", "look at"})
"""Under `Then`, a step with one of these claims something."""


@dataclass(frozen=True)
class Clause:
    readings: tuple[Reading, ...]
    plain: i.Intent | None = None
    """The grammar's own reading, which goes first wherever the page bears it out."""


def step_clauses(steps: Sequence[Step], index: int) -> list[Clause]:
    """Empty when there is no telling what the step asks for."""
    step = steps[index]
    intents = read(step)
    if intents is None and (step.table is not None or step.doc_string is not None):
        return []
    wording, expecting = split_time_limit(step.wording)[0], step.kind == "assertion"
    clauses = _clauses(wording, intents, expecting)
    if index and (named := without_pronoun(wording, steps[index - 1].wording)):
        meant = clauses_of(named, expecting=expecting)
        if len(meant) == 1 and len(clauses) < 2:
            others = (replace(one, weight=one.weight + 2 * LESS_LIKELY) for each in clauses for one in each.readings)
            return [Clause((*meant[0].readings, *others))]
    return clauses


def first_readings(steps: Sequence[Step], index: int) -> tuple[Reading, ...]:
    return next((clause.readings for clause in step_clauses(steps, index)), ())


def clauses_of(wording: str, *, expecting: bool) -> list[Clause]:
    return _clauses(wording, read_wording(wording, expecting), expecting)


def _clauses(wording: str, intents: Sequence[i.Intent] | None, expecting: bool) -> list[Clause]:
    """`intents` are the grammar's."""
    if len(wording) > _LONGEST:
        return []
    if (plainer := rephrased(wording)) != wording:
        return clauses_of(plainer, expecting=expecting)
    sentence = tokenized(wording)
    if not intents and (reworded := _in_other_words(wording, sentence, expecting)) is not None:
        return reworded
    loose = intents or _loose_intents(wording, sentence, expecting)
    if len(loose) > 1:
        first, *rest = (Clause(tuple(readings_of(one)), None if _is_open(one) else one) for one in loose)
        # `I sign in as "Ada" with password "x"` may have to open its form.
        openers = [replace(one, then=(first.readings,), verb="") for one in actions_in(sentence) if _opens_form(one)]
        readings = (*first.readings, *openers)
        return [replace(first, readings=(*readings, *[from_the_start(readings)] * bool(openers))), *rest]
    if expecting and wording.endswith(" open") and (things := _of_no_kind(loose)):  # an issue, and not a dialog
        return [Clause(tuple(shown_as(("open",), things)))]
    found = tuple(dict.fromkeys(_readings(wording, sentence, loose[0] if loose else None, expecting)))
    if any(_opens_form(one) and len(one.then) > 1 for one in found):
        found += (from_the_start(found),)
    return [Clause(found, intents[0] if intents else None)] if found or intents else []


def _in_other_words(wording: str, sentence: Sentence, expecting: bool) -> list[Clause] | None:
    """None when the step has to be read as it stands."""
    if awaited := _WAITING.match(wording):  # a check waits until it holds
        return clauses_of(wording[awaited.end() :], expecting=True)
    if expecting and not sentence.denials:
        values = quoted_values(wording)
        if reported := _REPORTED.search(wording):
            return [Clause((Reading(SEE, Description(reported["words"].rstrip("."))),))]
        if values and (only := _ONLY.search(wording, 0, values[0].start)):
            each = clauses_of(wording[: only.start()] + wording[only.end() :], expecting=True)
            alone = Reading(i.Count(OPEN, len(values)), Description(values[0].value), needs="only")
            return [Clause((alone,)), *each] if len(each) == len(values) else []
        if len(values) > 1 and _IN_ORDER.search(wording):
            return [Clause((Reading(i.InOrder((one.value, later.value))),)) for one, later in pairwise(values)]
    if (parts := parts_of(sentence, wording, expecting=expecting)) == [wording]:
        return None
    found = [clauses_of(part, expecting=expecting) for part in parts]
    return [clause for each in found for clause in each] if all(found) else []


def _loose_intents(wording: str, sentence: Sentence, expecting: bool) -> Sequence[i.Intent]:
    """The grammar's, if any phrase may name an element. Empty when its verbs are not the grammar's."""
    words = tuple(replace(word, is_loose=True) for word in split(wording) or ())
    intents = (sentence.language == "en" and read_sentence(words, expecting)) or ()
    # `I save the page as "Plan"` is for the app to do, and `I check the terms box` is no check.
    is_saving = any(isinstance(one, i.Capture) for one in intents) and "remember" not in wording
    is_ticking = re.match(r"\w+ (check|confirm)", wording) and CHECKS.isdisjoint(sentence.meanings)
    is_turned_round = sentence.denials and any(map(_affirms, intents))
    return () if is_saving or is_turned_round or (is_ticking and any(map(i.is_check, intents))) else intents


def _readings(wording: str, sentence: Sentence, intent: i.Intent | None, expecting: bool) -> Iterator[Reading]:
    """Those that follow from the grammar's intent, and then those that need no grammar."""
    if intent:
        yield from readings_of(as_meant(intent, sentence))
    if isinstance(intent, i.Click) and sentence.has_word("select", "selects"):
        yield from selections(intent.element)
    if intent is None and _is_a_check(sentence, expecting):
        yield from checks_in(sentence)
    elif intent is None or _is_unsettled(intent):
        yield from actions_in(sentence)
    if expecting and _OWNED.match(wording):  # `the order's status`, on a page that is about one order
        for clause in clauses_of(_OWNED.sub("the ", wording), expecting=True)[:1]:
            yield from (replace(one, weight=one.weight + LESS_LIKELY) for one in clause.readings)
    if expecting and isinstance(intent, i.See | i.Holds | None) and not _acts_under_then(sentence):
        yield from together(sentence)


def _of_no_kind(intents: Sequence[i.Intent]) -> list[Description]:
    seen = (described(one.element) for one in intents if isinstance(one, i.See) and one.present)
    return [one for one in seen if not one.noun]


def _opens_form(reading: Reading) -> bool:
    return bool(reading.verb) and isinstance(reading.intent, i.Click)


def _affirms(intent: i.Intent) -> bool:
    """A step with a denial in it is never read so."""
    match intent:
        case i.See(_, True) | i.WaitFor(_, True) | i.Holds(negated=False) | i.Chosen():
            return True
    return isinstance(intent, i.Count) and intent.count != 0 and intent.bound is None


def _is_open(intent: i.Intent) -> bool:
    element = getattr(intent, "element", None)
    while element and element.by != "description":
        element = element.scope
    return element is not None


def _is_unsettled(intent: i.Intent) -> bool:
    """Its verb allows other readings than the grammar's."""
    return isinstance(intent, i.Open | i.Visit | i.Handle) or (isinstance(intent, i.Put) and intent.value == "")


def _is_a_check(sentence: Sentence, expecting: bool) -> bool:
    """`Given I have a page "Plan"` asks for data, and `When I include "Ada"` acts."""
    tokens, is_english = sentence.without_fillers, sentence.language == "en"
    meanings = [token.meaning for token in tokens]
    if meanings[:1] == ["show"] and (
        not is_english or expecting or tokens[0].text.lower() in ("see", "sees", "notice")
    ):
        return True
    is_statement = is_english and meanings[:2] == ["value", "be"]
    return "should" in meanings or is_statement or (expecting and not _acts_under_then(sentence))


def _acts_under_then(sentence: Sentence) -> bool:
    tokens = sentence.tokens
    if any(one.meaning in CHECKS or one.text.lower() in _CHECKING for one in tokens if one.meaning != "value"):
        return False
    verb = next((token for token in tokens if token.meaning != "filler"), None)
    if verb is None or verb is tokens[0]:
        return False
    return verb.meaning in ACTIONS - {"open", "wait"} or bool(set(terms(verb.text)) & (VERBS - LOOKING_VERBS))
