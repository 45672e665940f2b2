"""`check changed the page`: a check that acts first may be what makes itself true."""

from collections.abc import Iterator

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import Note

KIND = "check changed the page"


def notes(candidate: Candidate) -> Iterator[Note]:
    for index, step in enumerate(candidate.recording.steps):
        done = [describe_action(action) for action in step.actions if does(action, Effect.CHANGES)]
        if step.kind == "assertion" and done:
            yield candidate.hold(
                KIND,
                index,
                f"This check also acts: {', then '.join(done)}. That may be what makes it true. "
                "Move the action into a `When` step, or accept it if it only opens what is checked.",
            )
