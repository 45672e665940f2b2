from collections import Counter
from collections.abc import Iterator

import click

from saffron.cli import options
from saffron.cli.output import Styled, open_project, pause_garbage_collection, show_json, show_styled
from saffron.describe.counts import counted
from saffron.status.summary import project_status
from saffron_schema.status import ProposalStatus, ScenarioStatus, Status

_COLOURS = {"valid": "green", "stale": "yellow", "invalid": "red", "missing": "bright_black"}


@click.command("status")
@options.as_json("status")
def command(as_json: bool) -> None:
    """Show each scenario's recording, pending proposal and last result. Starts no browser."""
    pause_garbage_collection()
    project = open_project()
    status = project_status(project)
    if as_json:
        show_json(project, status)
    else:
        show_styled(project, _lines(status, project.relative(project.features_dir)))


def _lines(status: Status, folder: str) -> Iterator[Styled]:
    if not status.features:
        yield [(f"There are no feature files in {folder}/. `saffron init` starts a project.", None)]
    for feature in status.features:
        if feature.scenarios or feature.error:
            yield [(feature.path, "cyan"), (f"  {feature.name}".rstrip(), None)]
        if feature.error:
            yield [("  error    ", "red"), (feature.error, None)]
        for scenario in feature.scenarios:
            yield from _scenario(scenario, feature.error)
    if status.proposals:
        yield from ([], [("Proposals", "cyan")])
        for proposal in status.proposals:
            yield from _proposal(proposal)
    if status.orphans:
        missing = any(each.cache_state == "missing" for feature in status.features for each in feature.scenarios)
        renamed = " After a rename or a move, `saffron run` takes the recording over." if missing else ""
        orphans = f"{counted(len(status.orphans), 'orphan')} that no scenario owns.{renamed} See `saffron prune`."
        yield from ([], [(orphans, None)])
    yield from ([], [(_totals(status), None)])
    if lacking := sum(_lacks_baseline(each) for feature in status.features for each in feature.scenarios):
        yield [
            (f"{counted(lacking, 'recording')} with no baseline. Two green runs without --no-agent propose one.", None)
        ]
    if run := status.last_run:
        colours = f"{run.totals.green} green, {run.totals.yellow} yellow, {run.totals.red} red"
        yield [(f"Last run, {run.started_at}: {colours}{' (interrupted)' if run.interrupted else ''}.", None)]


def _scenario(scenario: ScenarioStatus, file_error: str | None) -> Iterator[Styled]:
    yield [
        (f"  {scenario.cache_state:<9}", _COLOURS[scenario.cache_state]),
        (scenario.name + (f" ({counted(scenario.rows, 'row')})" if scenario.outline else ""), None),
        ("  no baseline" if _lacks_baseline(scenario) else "", "bright_black"),
        ("  proposal pending" if scenario.proposal else "", "yellow"),
        (f"  last run {scenario.last_status}" if scenario.last_status else "", scenario.last_status),
    ]
    for problem in (scenario.error, scenario.cache_problem):
        if problem and problem != file_error:
            yield [(f"           {problem}", "bright_black")]


def _lacks_baseline(scenario: ScenarioStatus) -> bool:
    return scenario.cache_state == "valid" and not scenario.has_baseline


def _proposal(proposal: ProposalStatus) -> Iterator[Styled]:
    proof = {True: "verified", False: "UNVERIFIED", None: "not verified"}[proposal.verified]
    facts = [proposal.mode, proof] if proposal.mode else []
    facts += ["HELD"] * proposal.held + ["STALE"] * proposal.stale
    ready = proposal.verified and not (proposal.held or proposal.stale)
    yield [(f"  {proposal.file}  ", None), (", ".join(facts), "green" if ready else "yellow")]
    reasons = [proposal.stale_reason, *(f"{note.kind}: {note.message}" for note in proposal.notes if note.held)]
    for reason in filter(None, reasons):
        yield [(f"    {reason}", "bright_black")]


def _totals(status: Status) -> str:
    states: Counter[str] = Counter(
        scenario.cache_state for feature in status.features for scenario in feature.scenarios
    )
    parts = ", ".join(f"{states[state]} {state}" for state in _COLOURS if states[state])
    text = f"{counted(states.total(), 'scenario')}{f': {parts}' if parts else ''}."
    if status.proposals:
        return f"{text} {counted(len(status.proposals), 'proposal')} to review: `saffron diff`."
    return f"{text} `saffron run` records what is stale or missing." if states["stale"] or states["missing"] else text
