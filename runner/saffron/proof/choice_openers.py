"""`choice opener`: a list is opened through a control that shows the row's value only on the row that was recorded."""

from collections.abc import Iterator
from itertools import pairwise

from saffron.describe.target import describe_target
from saffron.proof.candidate import Candidate
from saffron.proof.targets import name_of, role_of
from saffron.values.tokens import all_tokens
from saffron_schema.actions import Action, Click, target_of
from saffron_schema.proposal import Note

KIND = "choice opener"
_OPTIONS = ("option", "menuitem", "menuitemradio", "radio", "treeitem")


def notes(candidate: Candidate) -> Iterator[Note]:
    steps = enumerate(candidate.recording.steps)
    clicks = [
        (index, action) for index, step in steps for action in step.actions if action.action in ("click", "check")
    ]
    for (index, opener), (chosen_in, choice) in pairwise(clicks):
        if not isinstance(opener, Click) or role_of(opener.target) in _OPTIONS:
            continue
        is_choice = role_of(target_of(choice)) in _OPTIONS or (index == chosen_in and not role_of(target_of(choice)))
        if is_choice and (shared := _columns(candidate, opener) & _columns(candidate, choice)):
            yield candidate.advise(
                KIND,
                index,
                f"The choice is opened through {describe_target(opener.target)}. That control shows the current "
                f"choice, which is {min(shared)} only on the row that was recorded. Name it by its label in the step.",
            )


def _columns(candidate: Candidate, action: Action) -> set[str]:
    tokens = all_tokens(name_of(target_of(action)))
    return {token.text for token in tokens if token.kind == "column" and token.name in candidate.values.row}
