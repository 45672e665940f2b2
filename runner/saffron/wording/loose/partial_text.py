"""Checks that the grammar takes for an equality, and that may mean only a part of their element's text."""

import re
from dataclasses import replace

from saffron.language.model import Step
from saffron.wording import intents as i
from saffron.wording.english.kinds import Kind
from saffron.wording.loose.descriptions import described
from saffron.wording.loose.tokens import Sentence
from saffron.wording.parse import read

_SAYING = re.compile(r"\b(says?|reads?) [\"']")


def may_mean_less(step: Step) -> bool:
    """A check may fail only because the page marks its "panel" as none, or its dialog "says" more than the text."""
    match read(step):
        case (i.Holds(i.Element(kind=kind, position=position, quoted=quoted), str(), None, False),):
            is_box = not quoted or " say" in step.wording if kind is None else kind.container
            is_said = _SAYING.search(step.wording) is not None
            is_notice = kind is not None and kind.name in ("message", "alert", "status", "tooltip")
            is_one_of_two = kind is not None and kind.name == ("field" if quoted else "heading")
            return (is_said and (is_box or is_notice)) or (is_box and position is not None) or is_one_of_two
        case (i.See(i.Element(str(), Kind() as kind, True, "name", None, None), True),):
            return kind.container or kind.name in ("tab", "option", "menuItem", "cell", "column")
    return False


def as_meant(intent: i.Intent, sentence: Sentence) -> i.Intent:
    """A region that "says" a text, and the first result that "is" one, have more text than that."""
    if not isinstance(intent, i.Holds) or intent.match is not None or not intent.value:
        return intent
    is_said = sentence.has_word("say", "says", "read", "reads")
    subject = described(intent.element)
    is_said &= intent.element.kind is None or intent.element.kind.name != "heading"
    is_record = subject.position is not None and not subject.scopes
    return replace(intent, match="words") if is_said or is_record else intent
