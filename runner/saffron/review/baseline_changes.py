"""What a new recording's baselines no longer ask of the app, against the committed ones."""

from collections.abc import Iterator, Sequence

from saffron.baseline import facts, flaws
from saffron.baseline.evidence import Change, Comparison
from saffron.baseline.rows import baselines_for, by_row, own_baselines, row_key
from saffron.language.model import Row, Scenario
from saffron.review.diff.pairing import unchanged
from saffron_schema.baseline import Baseline
from saffron_schema.proposal import Note, Proposal
from saffron_schema.recording import Recording

CHANGED = "baseline changed"
ADDED = "baseline added"
FLAW = "flaw on the page"
NARRATIVE = "Only the baseline is new. Every action and check is the committed one, and passed."


def is_only_baseline(proposal: Proposal) -> bool:
    return proposal.narrative == NARRATIVE


def committed_baselines(committed: Recording, scenario: Scenario, row: Row | None) -> list[Baseline | None]:
    """For each step of the scenario as it is now. One that is new or reworded has none."""
    baselines, paired = baselines_for(committed, scenario, row), _paired(committed, scenario)
    return [baselines[paired[step]] if step in paired else None for step in range(len(scenario.steps))]


def changes_from(
    committed: Recording, scenario: Scenario, row: Row | None, recording: Recording, now: Sequence[Baseline]
) -> list[Change]:
    was = committed_baselines(committed, scenario, row)
    known = [now[step] if each is None else each for step, each in enumerate(was)]
    return facts.changes(Comparison([step.actions for step in recording.steps], known, now))


def changes_between(committed: Recording, scenario: Scenario, recording: Recording) -> list[Change]:
    """In any row."""
    own, rows = by_row(recording, scenario), {row_key(row): row for row in scenario.rows}
    found = (
        each for key, now in own.items() for each in changes_from(committed, scenario, rows.get(key), recording, now)
    )
    return sorted(dict.fromkeys(found), key=lambda each: each.step)


def made_by_the_app(committed: Recording, scenario: Scenario, recording: Recording) -> Iterator[Change]:
    """An edit to an earlier step may well change what a step sends, or its page. It seldom breaks that page."""
    paired = _paired(committed, scenario)
    for change in changes_between(committed, scenario, recording):
        is_unedited = all(paired.get(step) == step for step in range(change.step + 1))
        if is_unedited or change.fact in ("flaws", "errorPage"):
            yield change


def notes(committed: Recording | None, scenario: Scenario, recording: Recording) -> Iterator[Note]:
    for change in changes_between(committed, scenario, recording) if committed else ():
        yield scenario.note(change.step, CHANGED, change.message, held=True)
    yield from _first_flaws(committed, scenario, recording)


def _first_flaws(committed: Recording | None, scenario: Scenario, recording: Recording) -> Iterator[Note]:
    """Where the committed recording knew the step's flaws, a new one is `baseline changed` instead."""
    found, rows = set(), {row_key(row): row for row in scenario.rows}
    for key, baselines in by_row(recording, scenario).items():
        was = committed_baselines(committed, scenario, rows.get(key)) if committed else [None] * len(baselines)
        is_new_row = committed is None or own_baselines(committed, scenario, rows.get(key)) is None
        for step, (then, now) in enumerate(zip(was, baselines, strict=False)):
            if then is None or is_new_row or "flaws" in (then.unobserved or ()):
                found |= {(step, flaw) for flaw in flaws.SELDOM_MEANT.intersection(now.flaws or ())}
    for step, flaw in sorted(found):
        message = f"The check {flaws.describe(flaw)}. Mend the app, or accept this if it is meant: it stays allowed."
        yield scenario.note(step, FLAW, message, held=True)


def _paired(committed: Recording, scenario: Scenario) -> dict[int, int]:
    """From each step's index to that of the committed step with its words and its table."""
    olds = [repr((step.gherkin, step.table)) for step in committed.steps]
    news = [repr((step.text, step.table and [*map(list, step.table)])) for step in scenario.steps]
    return unchanged(olds, news)
