"""Parts a step into the things that it does or checks, each with all the ways to read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from saffron.language.model import Step
from saffron.language.wording import quoted_values
from saffron.wording import intents as i
from saffron.wording.english.kinds import Kind
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import LOOKING_VERBS
from saffron.wording.loose.claims import claim_in
from saffron.wording.loose.descriptions import Description, described
from saffron.wording.loose.glossary import CLAIMS, DEEDS
from saffron.wording.loose.readings import OPEN, Reading, actions_in, readings_of, selections, with_open_elements
from saffron.wording.loose.tokens import Sentence, tokenized
from saffron.wording.parse import read, read_wording

_LONGEST = 400
_WAITING = re.compile(r"(?:I |we )?wait (?:until|till) ", re.IGNORECASE)
_REPORTED = re.compile(
    r"^(?:the (?:page|app|site)|it|I) (?:should |am |be )*(?:says?|told|tells? me) that (?P<words>.+)"
)
_REMARK = re.compile(
    r",? without (?:enter|typ|fill|giv|provid|select|choos|pick|tick|check|chang|touch)ing\b"
    r'(?:(?! and | then |,)[^"]|"[^"]*")*$'
)
"""It says what the user leaves undone, and so asks for nothing."""
_SAYING = re.compile(r"\bsays? [\"']")
_NO_DEEDS = frozenset({"can", "could", "have", "has", "am", "find", "finds", "check", "checks", "look at"})
"""Under `Then`, a step with one of these claims something."""


@dataclass(frozen=True)
class Clause:
    readings: tuple[Reading, ...]
    plain: i.Intent | None = None
    """The grammar's own reading, which goes first wherever the page bears it out."""


def clauses_of(wording: str, intents: Sequence[i.Intent] | None, *, expecting: bool) -> list[Clause]:
    """`intents` are the grammar's. Empty when there is no telling what the step asks for."""
    if len(wording) > _LONGEST:
        return []
    sentence = tokenized(wording)
    if intents and len(intents) > 1:
        return [Clause(tuple(readings_of(intent)), intent) for intent in intents]
    if not intents and (awaited := _WAITING.match(wording)):  # a check waits until it holds
        claim = wording[awaited.end() :]
        return clauses_of(claim, read_wording(claim, True), expecting=True)
    if not intents and not expecting and (deed := _REMARK.sub("", wording)) != wording:
        return clauses_of(deed, read_wording(deed), expecting=False)
    if not intents and (reported := _REPORTED.search(wording)) and not sentence.denials:
        return [Clause((Reading(i.See(OPEN), Description(reported["words"].rstrip("."))),))]
    if not intents and (len(parts := _parts(sentence, wording)) > 1 or len(parts := _for_each_value(wording)) > 1):
        found = [clauses_of(part, read_wording(part, expecting), expecting=expecting) for part in parts]
        return [clause for each in found for clause in each] if all(found) else []
    loose = intents or (with_open_elements(wording, expecting=expecting) if sentence.language == "en" else ())
    if not intents and any(map(i.is_check, loose)) and CLAIMS.isdisjoint(one.meaning for one in sentence.tokens):
        loose = () if re.match(r"\w+ (check|confirm)", wording) else loose  # `I check the terms box` is a deed
    if not intents and sentence.denials and any(map(_affirms, loose)):
        loose = ()
    if len(loose) > 1:
        return [Clause(tuple(readings_of(one)), None if _is_open(one) else one) for one in loose]
    loose = tuple(_as_meant(intent, sentence) for intent in loose)
    readings = [reading for intent in loose for reading in readings_of(intent)]
    if any(token.text.lower() in ("select", "selects") for token in sentence.tokens):
        readings += [reading for one in loose if isinstance(one, i.Click) for reading in selections(one.element)]
    if not any(map(i.is_check, loose)):
        readings += [] if loose and _is_settled(loose[0]) else _by_its_words(sentence, expecting, is_action=bool(loose))
    return [Clause(tuple(dict.fromkeys(readings)), intents[0] if intents else None)] if readings or intents else []


def may_mean_less(step: Step) -> bool:
    """A check may fail only because the page marks its "panel" as none, or its dialog "says" more than the text."""
    match read(step):
        case (i.Holds(i.Element(kind=Kind() as kind), str(), None, False),) if _SAYING.search(step.wording):
            return kind.container or kind.name in ("message", "alert", "status", "tooltip")
        case (i.See(i.Element(str(), Kind() as kind, True, "name", None, None), True),):
            return kind.container or kind.name in ("tab", "option", "menuItem", "cell", "column")
    return False


def _affirms(intent: i.Intent) -> bool:
    """A step with a denial in it is never read so."""
    match intent:
        case i.See(_, True) | i.WaitFor(_, True) | i.Holds(negated=False) | i.Chosen():
            return True
    return isinstance(intent, i.Count) and intent.count != 0 and intent.bound is None


def _as_meant(intent: i.Intent, sentence: Sentence) -> i.Intent:
    """A region that "says" a text, and the first result that "is" one, have more text than that."""
    if not isinstance(intent, i.Holds) or intent.match is not None or not intent.value:
        return intent
    is_said = any(token.text.lower() in ("say", "says") for token in sentence.tokens)
    subject = described(intent.element)
    is_record = subject.position is not None and not subject.scopes
    return replace(intent, match="words") if is_said or is_record else intent


def _for_each_value(wording: str) -> list[str]:
    """`I tick the runs "a" and "b"` is one clause for each. Of "or", only a denial can be so."""
    values = quoted_values(wording)
    joint = r",?\s*(?:and|or)?\s*" if tokenized(wording).denials else r",?\s*(?:and)?\s*"
    joined = [pair for pair in pairwise(values) if re.fullmatch(joint, wording[pair[0].end : pair[1].start])]
    listed = list(dict.fromkeys(value for pair in joined for value in pair))
    if len(listed) != len(joined) + 1:
        return [wording]
    return [wording[: listed[0].start] + wording[one.start : one.end] + wording[listed[-1].end :] for one in listed]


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
    # `Given I have a page "Plan"` asks for data.
    is_seeing = meanings[:1] == ["show"] and all(one.text.lower() not in ("have", "has") for one in sentence.tokens)
    is_claim = "should" in meanings or is_seeing
    if is_action or not (is_claim or (expecting and not _acts_under_then(sentence))):
        yield from actions_in(sentence)
    elif claim := claim_in(sentence):
        yield claim


def _acts_under_then(sentence: Sentence) -> bool:
    tokens = sentence.tokens
    if any(one.meaning in CLAIMS or one.text.lower() in _NO_DEEDS for one in tokens if one.meaning != "value"):
        return False
    verb = next((token for token in tokens if token.meaning != "filler"), None)
    if verb is None or verb is tokens[0]:
        return False
    return verb.meaning in DEEDS - {"open", "wait"} or bool(set(terms(verb.text)) & (VERBS - LOOKING_VERBS))


def _parts(sentence: Sentence, wording: str) -> list[str]:
    """`I type "x" and run the cell` is two. The "and" of `the terms and conditions` parts nothing."""
    cuts, tokens = [(0, 0)], sentence.tokens
    for at, token in enumerate(tokens[1:-1], 1):
        following = next((one for one in tokens[at + 1 :] if one.meaning not in ("filler", "and")), token)
        is_verb = following.meaning in DEEDS or (not following.meaning and VERBS & set(terms(following.text)))
        if token.meaning == "and" and is_verb and tokens[at - 1].meaning != "and":
            cuts.append((token.start, token.start + len(token.text)))
    ends = [end for end, _ in cuts[1:]] + [len(wording)]
    return [wording[start:end].strip(" ,").removeprefix("and ") for (_, start), end in zip(cuts, ends, strict=True)]
