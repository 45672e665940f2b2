"""`check weakened`: the same words, recorded again with a looser check than the committed one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron.proof.looseness import looser
from saffron.proof.targets import claimed_text
from saffron.review.diff.pairing import identity, pair_actions
from saffron_schema.actions import Action
from saffron_schema.proposal import Note
from saffron_schema.recording import RecordedStep

KIND = "check weakened"


def notes(candidate: Candidate) -> Iterator[Note]:
    if candidate.mode == "heal" or candidate.committed is None:
        return
    earlier = defaultdict(list)
    for step in candidate.committed.steps:
        earlier[_words(step)].append(step)
    for index, step in enumerate(candidate.recording.steps):
        if same := earlier[_words(step)]:
            for message in _weakenings(_checks(same.pop(0)), _checks(step)):
                yield candidate.hold(
                    KIND,
                    index,
                    f"{message}. Accept it only if it still says what the step says; "
                    "otherwise reject it, and put what must hold into the step's words.",
                )


def _words(step: RecordedStep) -> tuple[str, str]:
    """A table is part of what a step says: one that lost a row rightly has fewer checks."""
    return step.gherkin, repr((step.table, step.doc_string))


def _checks(step: RecordedStep) -> list[Action]:
    return [action for action in step.actions if action.is_check]


def _weakenings(olds: Sequence[Action], news: Sequence[Action]) -> Iterator[str]:
    kept = {*map(identity, news)}
    for old, new in pair_actions(olds, news):
        if old is None or identity(old) in kept or any(_covers(old, other) for other in news):
            continue
        was = f"The committed check is `{describe_action(old)}`"
        if new is None:
            yield f"{was}, and the new recording has nothing in its place"
        elif reason := looser(old, new):
            yield f"{was}. The new one, `{describe_action(new)}`, {reason}"


def _covers(old: Action, new: Action) -> bool:
    """Two checks may be merged into a stricter one."""
    text = claimed_text(old)
    return bool(text) and text in describe_action(new) and not looser(old, new)
