import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

import click

from saffron.cli import options
from saffron.cli.output import open_project
from saffron.project.project import Project
from saffron.project.selection import Selected, select
from saffron.run.options import RunOptions
from saffron_schema.config import BrowserName, ProviderName

_ARTIFACT_MODES = click.Choice(["off", "on", "retain-on-failure"])


# The options that `command` does not name set the field of `RunOptions`, or else the config key, of their name.
@click.command()
@click.argument("paths", nargs=-1)
@options.tags
@click.option("--last-failed", is_flag=True, help="Only the scenarios that were red when they last ran.")
@click.option("--skip", metavar="TAGS", help="Count the scenarios with these tags as skipped.")
@click.option("--max-failures", "maxFailures", type=click.IntRange(1), metavar="N", help="Stop after N red scenarios.")
@click.option("--repeat", type=click.IntRange(1, 10_000), default=1, metavar="N", help="Run each scenario N times.")
@click.option(
    "--scenario-retries",
    "scenarioRetries",
    type=click.IntRange(0, 10),
    metavar="N",
    help="Run a red scenario up to N more times. One that passes then is flaky.",
)
@click.option("--no-agent", is_flag=True, help="Replay committed recordings only: record and heal nothing.")
@click.option("--strict", is_flag=True, default=None, help="Exit 1 for yellow scenarios too.")
@click.option("--rerecord", is_flag=True, help="Record from scratch, checks included.")
@click.option("--plan", "only_plan", is_flag=True, help="Say what would replay, seed or record, and run nothing.")
@options.base_url
@options.env
@options.headed
@click.option(
    "--slow-mo", "slow_mo_ms", type=click.IntRange(0, 60_000), default=0, metavar="MS", help="Pause after each action."
)
@click.option("--debug", is_flag=True, help="At a failure, keep its page open and give the prompt of `saffron live`.")
@click.option("--watch", is_flag=True, help="Keep running, and run again what each edit changes.")
@click.option("--browser", type=click.Choice(get_args(BrowserName)), help="The browser to use.")
@click.option("--device", multiple=True, metavar="NAME", help='Such as "Pixel 7". Give several to run on each.')
@click.option("--connect", metavar="URL", help="Use the browser of a `playwright run-server`.")
@options.workers
@options.shard
@click.option("--shard-by", "shardBy", type=click.Choice(["scenario", "file"]), help="What `--shard` divides.")
@click.option(
    "--provider",
    type=click.Choice(get_args(ProviderName)),
    metavar="NAME",
    help="Who records what the built-in recorder declines.",
)
@click.option("--model", metavar="ID", help="The model that records.")
@click.option("--heal-model", "healModel", metavar="ID", help="The model that heals.")
@click.option("--no-verify", is_flag=True, help="File proposals without a proof replay.")
@click.option(
    "--stability-proofs",
    "stabilityProofs",
    metavar="N",
    type=click.IntRange(0, 10),
    help="Further replays of each new recording.",
)
@click.option(
    "--no-hooks", "hooks", flag_value=False, default=True, help="Skip setup, reset, teardown and each scenario's hooks."
)
@click.option("--trace", type=_ARTIFACT_MODES, is_flag=False, flag_value="on", help="Keep Playwright traces.")
@click.option("--video", type=_ARTIFACT_MODES, help="Record video of the scenarios.")
@click.option("--verbose", "-v", is_flag=True, help="Show each step, what it acted on, and the errors of the page.")
@options.exports
@click.option(
    "--events", is_flag=True, help="Print events as JSON lines, for editors. Closing a piped stdin stops the run."
)
def command(
    paths: tuple[str, ...],
    tags: str | None,
    device: tuple[str, ...],
    only_plan: bool,
    debug: bool,
    watch: bool,
    no_verify: bool,
    exports: dict[str, Path],
    events: bool,
    **overrides: Any,
) -> None:
    """Replay scenarios, and record or heal those that need it.

    PATHS are folders, files, file:line or "file:Scenario name". Without any, the whole project runs.
    """
    own = [field.name for field in fields(RunOptions) if field.name in overrides]
    run_options = RunOptions(**{name: overrides.pop(name) for name in own})
    if run_options.no_agent and run_options.rerecord:
        raise click.UsageError("--no-agent only replays, so it cannot go with --rerecord")
    overrides |= {"device": list(dict.fromkeys(device)) or None, "verifyProposals": False if no_verify else None}
    if debug + watch + events > 1:
        raise click.UsageError(
            "--debug, --watch and --events each read standard input, so only one of them can be given"
        )
    on_failure = None
    if debug:
        from saffron.cli import live_terminal

        on_failure = live_terminal.debug
        overrides |= {"workers": 1, "scenarioRetries": 0}

    def choose() -> tuple[Project, Sequence[Selected]]:
        project = open_project(warn=False, **overrides)
        return project, select(project, paths, tags)

    if only_plan:
        from saffron.report.planned import print_plan

        print_plan(*choose(), run_options)
        return

    from saffron.browser.driver import loop_with_driver

    def run_once(project: Project, selection: Sequence[Selected]) -> int:
        with loop_with_driver(while_importing="saffron.run.runner") as runner:
            from saffron.report.listeners import listeners_for
            from saffron.run.interrupts import run_until_done
            from saffron.run.runner import Run

            listeners = listeners_for(project, exports=exports, events=events, verbose=run_options.verbose)
            run = Run(project, selection, run_options, listeners, on_failure=on_failure)
            return run.exit_code(run_until_done(run, watch_stdin=events, runner=runner))

    if watch:
        from saffron.cli import watching

        sys.exit(watching.watch(choose, run_once))
    sys.exit(run_once(*choose()))
