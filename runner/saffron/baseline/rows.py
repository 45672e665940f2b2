"""Each Examples row has its own baselines. A recording stores the first row's, and another's only where they differ."""

from collections.abc import Mapping, Sequence

from saffron.baseline import flaws
from saffron.baseline.facts import UNKNOWN
from saffron.language.model import Row, Scenario
from saffron.values.parameters import texts_of
from saffron_schema.baseline import FACT_NAMES, Baseline, FactName, Landmarks
from saffron_schema.digests import digest
from saffron_schema.effects import claims_absence
from saffron_schema.recording import RecordedStep, Recording

ByRow = Mapping[str | None, Sequence[Baseline]]
"""By the row's key. A scenario without rows has the one key None."""


def row_key(row: Row | None) -> str | None:
    """It follows the row's values, so that rows can be added and reordered."""
    return digest(dict(row.values)).removeprefix("sha256:")[:8] if row else None


def by_row(recording: Recording, scenario: Scenario) -> dict[str | None, list[Baseline]]:
    """The baselines of those of the scenario's rows that have their own."""
    return {row_key(row): own for row in scenario.rows or [None] if (own := own_baselines(recording, scenario, row))}


def own_baselines(recording: Recording, scenario: Scenario, row: Row | None) -> list[Baseline] | None:
    key = row_key(row)
    if row and key not in (recording.baseline_rows or ()) and not _has_taken_first_place(recording, scenario, row):
        return None
    shared = (step.baseline or UNKNOWN for step in recording.steps)
    return [each.rows.get(key or "", each.replace(rows=None)) if each.rows else each for each in shared]


def with_baselines(recording: Recording, scenario: Scenario, changed: ByRow, *, keep_others: bool = True) -> Recording:
    known = {**(by_row(recording, scenario) if keep_others else {}), **changed}
    keys = [key for key in dict.fromkeys(map(row_key, scenario.rows)) if key and key in known]
    shared = known[keys[0]] if keys else next(iter(known.values()))
    steps = []
    for index, (step, first) in enumerate(zip(recording.steps, shared, strict=True)):
        differing = {key: known[key][index] for key in keys if known[key][index] != first}
        baseline = first.replace(rows=differing or None)
        steps.append(step.replace(baseline=None if baseline == UNKNOWN else baseline))
    return recording.replace(steps=steps, baseline_rows=keys or None)


def baselines_for(recording: Recording, scenario: Scenario, row: Row | None) -> list[Baseline]:
    """What an execution is judged by."""
    own = own_baselines(recording, scenario, row)
    return own or [_for_any_row(step, scenario, row, index) for index, step in enumerate(recording.steps)]


def is_complete(recording: Recording, scenario: Scenario, *rows: Row | None) -> bool:
    """Whether every fact is known for these rows. An @api scenario has no page to observe."""
    baselines = (own_baselines(recording, scenario, row) for row in rows if "@api" not in scenario.tags_of(row))
    return all(own is not None and not any(each.unobserved for each in own) for own in baselines)


def _has_taken_first_place(recording: Recording, scenario: Scenario, row: Row) -> bool:
    """An edit to the first row keeps its baselines. A new row above it does not get them."""
    stored = recording.baseline_rows
    return row_key(row) == row_key(scenario.rows[0]) and not (stored and stored[0] in map(row_key, scenario.rows))


def _for_any_row(step: RecordedStep, scenario: Scenario, row: Row | None, index: int) -> Baseline:
    """A row that was never observed may be meant to fare differently: a wrong password gets a 401."""
    first = step.baseline or UNKNOWN
    judged: set[FactName] = {"flaws", "pages"}
    if not _checks_follow_row(scenario, row):
        judged.add("answers")
    # A row's own address tells nothing of what should be found there.
    own_address = index if all(action.action == "expectUrl" for action in step.actions) else None
    if any(map(claims_absence, step.actions)) or not _checks_follow_row(scenario, row, apart_from=own_address):
        judged.add("errorPage")
    pages = [
        Landmarks(
            texts=[], has=["content"] * ("content" in page.has), timers=page.timers, address_only=page.address_only
        )
        for page in first.pages or ()
    ]
    return Baseline(
        answers=first.answers,
        error_page=first.error_page,
        flaws=sorted({*(first.flaws or ()), *flaws.OF_THE_ROW}),
        pages=pages or None,
        unobserved=[name for name in FACT_NAMES if name not in judged or name in (first.unobserved or ())],
    )


def _checks_follow_row(scenario: Scenario, row: Row | None, *, apart_from: int | None = None) -> bool:
    return any(
        f"<{column}>" in text
        for index, step in enumerate(scenario.steps)
        if step.kind == "assertion" and index != apart_from
        for text in texts_of(step)
        for column in (row.values if row else ())
    )
