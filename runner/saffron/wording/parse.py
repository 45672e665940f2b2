"""What the grammar makes of a step. Needs no browser, so status and the editor can ask too."""

from functools import lru_cache

from saffron.language.functions import values_for
from saffron.language.model import Step, Table
from saffron.wording.english.rules.shared import Reading
from saffron.wording.english.sentence import opens_with_a_deed, read_sentence
from saffron.wording.english.time_limits import split_time_limit
from saffron.wording.intents import Ready, is_check
from saffron.wording.words import Word, split
from saffron_schema.actions import Call

_LONGEST_WORDING = 10_000


def read(step: Step) -> Reading | None:
    """The step's intents, or None unless every word, and its table or doc string, is accounted for."""
    if step.function:
        call = Call(
            action="expectCall" if step.kind == "assertion" else "call",
            definition=step.function.pattern,
            arguments=values_for(step.function, step.wording) or None,
        )
        return (Ready(call),)
    return read_wording(step.wording, step.kind == "assertion", step.table, step.doc_string, step.under_when)


@lru_cache(maxsize=4096)
def read_wording(
    wording: str,
    expecting: bool = False,
    table: Table | None = None,
    doc_string: str | None = None,
    under_when: bool = False,
) -> Reading | None:
    words = split(split_time_limit(wording)[0]) if len(wording) <= _LONGEST_WORDING else None
    if not words:
        return None
    if table is not None:
        words += (Word("", sort="table", table=table),)
    if doc_string is not None:
        words += (Word(doc_string, sort="doc"),)
    return read_sentence(words, expecting, under_when=under_when)


def reads_as_action(step: Step) -> bool:
    """The step only acts, under whatever keyword it stands."""
    intents = read(step)
    return intents is not None and not any(map(is_check, intents))


def opens_as_action(step: Step) -> bool:
    """The grammar cannot read the step, but it begins with the verb of an action, and claims nothing."""
    return read(step) is None and opens_with_a_deed(split(step.wording) or ())
