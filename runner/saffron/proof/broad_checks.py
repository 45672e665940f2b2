"""`broad check`: a text check that any part of a whole card can satisfy."""

from collections.abc import Iterator

from saffron.describe.target import describe_target
from saffron.language.wording import shape
from saffron.proof.candidate import Candidate
from saffron.proof.step_observer import StepObserver
from saffron.wording.english import cues
from saffron_schema.actions import ExpectContent
from saffron_schema.proposal import Note

KIND = "broad check"
_PIECES = 4


def notes(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    for (index, position), result in observer.after.items():
        check = candidate.recording.steps[index].actions[position]
        if not isinstance(check, ExpectContent) or check.action != "expectText" or check.match in ("exact", "regex"):
            continue
        if index not in candidate.new_steps or cues.ASKS_FOR_AN_AREA.search(
            shape(candidate.scenario.steps[index].wording)[0]
        ):
            continue
        if len(result.placements) != 1 or result.readings[0].tag in ("body", "main", "html"):
            continue
        pieces, text = result.placements[0].pieces, result.readings[0].content
        if pieces >= _PIECES and len(text) > 3 * len(candidate.resolved(check.value, index)):
            yield candidate.advise(
                KIND,
                index,
                f'"{check.value}" may stand anywhere in {describe_target(check.target)}, which holds {pieces} '
                "pieces of text. Name the field or line that should show it.",
            )
