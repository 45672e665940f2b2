"""Weighs the evidence that a candidate is the lost element, and gives one of three answers: certain, likely, or no."""

from dataclasses import dataclass

from saffron.heal import attributes, name_conflicts
from saffron.heal.candidates import Candidate
from saffron.heal.evidence import Point, evidence_for
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship
from saffron.heal.outcomes import BrokenLabel
from saffron.heal.position import is_in_renamed_form, misplaced, rival
from saffron.record.builtin.declined import Declined
from saffron.wording.english.broken_labels import brokenness

CERTAIN = 70
LIKELY = 50
LEAD = 25


@dataclass(frozen=True)
class Verdict:
    candidate: Candidate
    evidence: list[Point]
    objection: str | None
    """A guard's. It rules the candidate out, whatever its score."""
    doubt: str | None
    """Why it can be likely at most."""
    means_the_same: bool
    """Its name has the recorded words, or synonyms of them."""

    @property
    def score(self) -> int:
        return sum(point.weight for point in self.evidence)

    @property
    def identifies(self) -> bool:
        return any(point.identifies for point in self.evidence)

    @property
    def is_certain(self) -> bool:
        return self.doubt is None and self.score >= CERTAIN

    def why_not_certain(self, lost: Lost) -> str:
        hintless = ", and the recording has no `seen` hints" if lost.target.seen is None else ""
        why = self.doubt or f"too little says that it is the same one{hintless}"
        return f"the nearest is {self.candidate}, but {why}"


def choose(lost: Lost, candidates: list[Candidate]) -> Verdict:
    """One that is certain or likely. Raises `Declined`, with what speaks against the likeliest candidate."""
    verdicts = sorted((_judge(lost, one) for one in candidates), key=lambda one: -one.score)
    if not verdicts:
        raise Declined("nothing there is like it")
    _refuse_broken_label(lost, verdicts)
    allowed = [verdict for verdict in verdicts if verdict.objection is None]
    heirs = [verdict for verdict in verdicts if verdict.candidate.handles]
    if heirs and heirs[0].objection:  # the recorded element is still there, so no other one can be it
        raise Declined(f"{heirs[0].candidate} has {heirs[0].candidate.same_handles}, but {heirs[0].objection}")
    if not allowed:
        raise Declined(f"the nearest is {verdicts[0].candidate}, but {verdicts[0].objection}")
    best, *others = allowed
    for other in (*others, *heirs):
        is_close = best.score - other.score < LEAD and (other.doubt is None or other.identifies)
        if other is not best and (is_close or other.candidate.handles):
            raise Declined(f"{best.candidate} and {other.candidate} both fit")
    if not best.is_certain and not (best.score >= LIKELY and best.identifies):
        raise Declined(best.why_not_certain(lost))
    return best


def _judge(lost: Lost, candidate: Candidate) -> Verdict:
    likeness = name_conflicts.likeness_of(lost, candidate)
    is_namesake = bool(lost.name) and likeness.kinship is Kinship.SAME
    elsewhere = misplaced(lost, candidate, is_namesake=is_namesake)
    # A link that is new and leads where the lost one led has likely moved. Only a list of rivals says that it is new.
    has_moved = lost.seen.rivals is not None and attributes.has_same_address(lost, candidate)
    objections = (
        likeness.objection,
        rival(lost, candidate),
        name_conflicts.objection(lost, candidate, likeness),
        attributes.contradiction(lost, candidate),
        None if has_moved else elsewhere,
    )
    doubts = (
        name_conflicts.doubt(lost, candidate, likeness),
        elsewhere,
        None if is_namesake else attributes.doubt(lost, candidate),
        "its form has another name" if is_in_renamed_form(lost, candidate) else None,
    )
    doubt = next(filter(None, doubts), None)
    objection = next(filter(None, objections), None)
    return Verdict(candidate, evidence_for(lost, candidate, likeness), objection, doubt, likeness.agrees)


def _refuse_broken_label(lost: Lost, verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        candidate = verdict.candidate
        fault = next(filter(None, (brokenness(lost.name, name) for name in candidate.names)), None)
        is_new = candidate.name not in (lost.seen.rivals or ())
        if lost.name and fault and is_new:
            error = BrokenLabel if verdict.identifies or verdict.score >= LIKELY else Declined
            if error is BrokenLabel or verdict is verdicts[0]:
                raise error(f"{candidate} shows {fault}, which is a defect")
