"""Parts a step into the things that it does or checks, each with all the ways to read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from saffron.language.model import Step
from saffron.language.wording import quoted_values
from saffron.wording import intents as i
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.time_limits import split_time_limit
from saffron.wording.english.vocabulary import LOOKING_VERBS
from saffron.wording.loose.actions import actions_in
from saffron.wording.loose.claims import claims_in, shown_as, together
from saffron.wording.loose.descriptions import Description, described
from saffron.wording.loose.glossary import CLAIMS, DEEDS
from saffron.wording.loose.partial_text import as_meant
from saffron.wording.loose.reading import LESS_LIKELY, OPEN, Reading
from saffron.wording.loose.readings import from_the_start, readings_of, selections, with_open_elements
from saffron.wording.loose.rephrasing import deeds_in, for_each_value, rephrased, without_pronoun
from saffron.wording.loose.tokens import Sentence, tokenized
from saffron.wording.parse import read, read_wording

_LONGEST = 400
_WAITING = re.compile(r"(?:I |we )?wait (?:until|till) ", re.IGNORECASE)
_SPEAKER = "(?:the|an?) (?:page|app|site|form|notice|message|notification|error|warning)|it|I"
_REPORTED = re.compile(rf"^(?:{_SPEAKER}) (?:should |am |be )*(?:says?|told|tells? me|complains?) that (?P<words>.+)")
_BUT_NOT = re.compile(r",? (?:but|and) not (?=[\"'])")
_IN_ORDER = re.compile(r"\bin (?:the|this|that)(?: following)? order\b|\b(?:be|are) ordered [\"']")
_BUT_NO = re.compile(r'(there (?:is|are|should be)|I (?:should )?see) (.+?),? (?:but|and) no ([^"]*(?:"[^"]*"[^"]*)*)')
_OWNED = re.compile(r"^the [a-z]+'s ")
_ONLY = re.compile(r"\bonly ", re.IGNORECASE)
_NO_DEEDS = frozenset({"can", "could", "have", "has", "am", "find", "finds", "check", "checks", "look at"})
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
    loose = intents or (with_open_elements(wording, expecting=expecting) if sentence.language == "en" else ())
    if not intents and any(map(i.is_check, loose)) and CLAIMS.isdisjoint(one.meaning for one in sentence.tokens):
        loose = () if re.match(r"\w+ (check|confirm)", wording) else loose  # `I check the terms box` is a deed
    if not intents and sentence.denials and any(map(_affirms, loose)):
        loose = ()
    if len(loose) > 1:
        first, *rest = (Clause(tuple(readings_of(one)), None if _is_open(one) else one) for one in loose)
        # `I sign in as "Ada" with password "x"` may have to open its form.
        openers = [replace(one, then=(first.readings,), goal="") for one in actions_in(sentence) if _opens_form(one)]
        readings = (*first.readings, *openers)
        return [replace(first, readings=(*readings, *[from_the_start(readings)] * bool(openers))), *rest]
    if expecting and wording.endswith(" open") and (things := _of_no_kind(loose)):  # an issue, and not a dialog
        return [Clause(tuple(shown_as(("open",), things)))]
    loose = tuple(as_meant(intent, sentence) for intent in loose)
    found = [reading for intent in loose for reading in readings_of(intent)]
    if any(token.text.lower() in ("select", "selects") for token in sentence.tokens):
        found += [reading for one in loose if isinstance(one, i.Click) for reading in selections(one.element)]
    if not any(map(i.is_check, loose)):
        found += [] if loose and _is_settled(loose[0]) else _by_its_words(sentence, expecting, is_action=bool(loose))
    if expecting and _OWNED.match(wording):  # `the order's status`, on a page that is about one order
        unowned = clauses_of(_OWNED.sub("the ", wording), expecting=True)[:1]
        found += [replace(one, weight=one.weight + LESS_LIKELY) for clause in unowned for one in clause.readings]
    if expecting and all(isinstance(one, i.See | i.Holds) for one in loose) and not _acts_under_then(sentence):
        found += together(sentence)
    if any(_opens_form(one) and len(one.then) > 1 for one in found):
        found.append(from_the_start(tuple(found)))
    return [Clause(tuple(dict.fromkeys(found)), intents[0] if intents else None)] if found or intents else []


def _in_other_words(wording: str, sentence: Sentence, expecting: bool) -> list[Clause] | None:
    """None when the step has to be read as it stands."""
    if awaited := _WAITING.match(wording):  # a check waits until it holds
        return clauses_of(wording[awaited.end() :], expecting=True)
    if both := _BUT_NO.fullmatch(wording):
        found = [clauses_of(f"{both[1]} {part}", expecting=True) for part in (both[2], f"no {both[3]}")]
        return [*found[0], *found[1]] if all(found) else []
    if expecting and (reported := _REPORTED.search(wording)) and not sentence.denials:
        return [Clause((Reading(i.See(OPEN), Description(reported["words"].rstrip("."))),))]
    values = quoted_values(wording)
    if expecting and sentence.denials == 1 and len(values) == 2 and (but := _BUT_NOT.match(wording, values[0].end)):
        shown = clauses_of(wording[: values[0].end] + wording[values[1].end :], expecting=True)
        unshown = clauses_of(wording[: values[0].start] + wording[but.end() :], expecting=True)
        denied = [Clause(tuple(filter(None, map(_denied, one.readings)))) for one in unshown]
        return [*shown, *denied] if shown and denied and all(one.readings for one in denied) else []
    if expecting and values and not sentence.denials and (only := _ONLY.search(wording, 0, values[0].start)):
        each = clauses_of(wording[: only.start()] + wording[only.end() :], expecting=True)
        alone = Reading(i.Count(OPEN, len(values)), Description(values[0].value), needs="only")
        return [Clause((alone,)), *each] if len(each) == len(values) else []
    if expecting and len(values) > 1 and not sentence.denials and _IN_ORDER.search(wording):
        return [Clause((Reading(i.InOrder((one.value, later.value))),)) for one, later in pairwise(values)]
    if len(parts := deeds_in(sentence, wording)) == 1 and (parts := for_each_value(sentence, wording)) == [wording]:
        return None
    found = [clauses_of(part, expecting=expecting) for part in parts]
    return [clause for each in found for clause in each] if all(found) else []


def _of_no_kind(intents: Sequence[i.Intent]) -> list[Description]:
    seen = (described(one.element) for one in intents if isinstance(one, i.See) and one.present)
    return [one for one in seen if not one.noun]


def _opens_form(reading: Reading) -> bool:
    return bool(reading.goal) and isinstance(reading.intent, i.Click)


def _denied(reading: Reading) -> Reading | None:
    match reading.intent:
        case i.See(element, True) if reading.needs in ("", "kind"):
            return replace(reading, intent=i.See(element, present=False), needs="")
        case i.Holds(match="words", negated=False):
            return replace(reading, intent=replace(reading.intent, negated=True))
    return None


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


def _is_settled(intent: i.Intent) -> bool:
    """Its verb allows no other reading than the grammar's."""
    has_value = isinstance(intent, i.Put) and intent.value != ""
    return has_value or not isinstance(intent, i.Put | i.Open | i.Visit | i.Handle)


def _by_its_words(sentence: Sentence, expecting: bool, *, is_action: bool) -> Iterator[Reading]:
    meanings = [token.meaning for token in sentence.tokens if token.meaning not in ("filler", "me")]
    # `Given I have a page "Plan"` asks for data, and `When I include "Ada"` acts.
    opening = next((one.text.lower() for one in sentence.tokens if one.meaning not in ("filler", "me")), "")
    is_seeing = meanings[:1] == ["show"] and (
        sentence.language != "en" or expecting or opening in ("see", "sees", "notice")
    )
    is_claim = "should" in meanings or is_seeing or (meanings[:2] == ["value", "be"] and sentence.language == "en")
    if is_action or not (is_claim or (expecting and not _acts_under_then(sentence))):
        yield from actions_in(sentence)
    else:
        yield from claims_in(sentence)


def _acts_under_then(sentence: Sentence) -> bool:
    tokens = sentence.tokens
    if any(one.meaning in CLAIMS or one.text.lower() in _NO_DEEDS for one in tokens if one.meaning != "value"):
        return False
    verb = next((token for token in tokens if token.meaning != "filler"), None)
    if verb is None or verb is tokens[0]:
        return False
    return verb.meaning in DEEDS - {"open", "wait"} or bool(set(terms(verb.text)) & (VERBS - LOOKING_VERBS))
