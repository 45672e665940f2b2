"""`data not followed`: a step names a `{data:}` value, and its recording holds that value as text."""

from collections.abc import Iterator

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.review.staleness.stale_values import spells
from saffron.values.operands import action_tokens
from saffron.values.scope import leaves, scalar_text
from saffron.values.tokens import Token, TokenError, find_tokens
from saffron_schema.actions import Action
from saffron_schema.proposal import Note

KIND = "data not followed"


def notes(candidate: Candidate) -> Iterator[Note]:
    for index, token in candidate.values.named:
        if token.kind == "data" and (found := next(_spelled(candidate, index, token), None)):
            action, value = found
            yield candidate.hold(
                KIND,
                index,
                f'The step names {token.text}, but `{describe_action(action)}` holds "{value}" as text, so it will '
                "not follow the data file. Re-record it, or write the value in the step if it "
                "is meant whatever the file says.",
            )


def _spelled(candidate: Candidate, index: int, token: Token) -> Iterator[tuple[Action, str]]:
    try:
        data = candidate.values.lookup(token, index)
    except TokenError:
        return  # a run stops for that by name
    actions = candidate.recording.steps[index].actions
    followed = any(_follows(candidate, index, used, token) for action in actions for used in action_tokens(action))
    for value in map(scalar_text, leaves(data)):
        for action in actions:
            if followed:  # then the same text in a field's name is a coincidence
                is_spelled = getattr(action, "value", None) == value and not candidate.spells_out(value)
            else:
                spellings = {value, value.lower(), value.upper(), value.title()}
                is_spelled = any(spells(action, each, loosely=True) for each in spellings)
            if is_spelled and value.strip():
                yield action, value


def _follows(candidate: Candidate, index: int, used: Token, named: Token, depth: int = 0) -> bool:
    """Directly, by a key under it, or through a cell or a data value that holds it."""
    if used.kind == "data":
        reference, wanted = (candidate.resolved(token.name, index) for token in (used, named))
        if f"{reference}.".startswith(f"{wanted}."):
            return True
    try:
        behind = find_tokens(candidate.values.source(used, index) or "") if depth < 10 else []
    except TokenError:
        return False
    return any(_follows(candidate, index, inner, named, depth + 1) for inner in behind)
