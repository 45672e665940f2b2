"""`saffron demo`: the real commands, run on the example project one stage after another."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from saffron.browser.executables import find_browser
from saffron.demo.app.server import serving
from saffron.demo.app.site import Site
from saffron.demo.project import app_command, copy_suite, shell_line
from saffron.errors import SaffronError
from saffron.printable import printable
from saffron.project.files import DATA_LIMIT
from saffron.project.json_files import read_json
from saffron.project.store import Store
from saffron_schema.config import Config
from saffron_schema.report import Colour, Report

_SHOWN_FEATURE = "features/basket.feature"
_SHOWN_SCENARIO = "A promo code takes ten per cent off"
_SHOWN = f"{_SHOWN_FEATURE}:{_SHOWN_SCENARIO}"
_SHOWN_PROPOSAL = ".saffron/proposals/basket-feature/a-promo-code-takes-ten-per-cent-off.json"
_DRIFTING = "features/account.saffron:Each role lands on its own page"
_WEAK = "features/basket.feature:Remove one of two boats"
_STAGES = 8
# The red of the last stage is wanted, so it must not annotate a CI job; and the suite's own .env must win.
_UNSET = ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "SHOP_PASSWORD")


class StageFailed(SaffronError):
    exit_code = 1


def tour(wanted: Path | None) -> None:
    find_browser(Config(), Path.cwd())  # without one, stop before anything is written
    folder = _empty_folder(wanted)
    site = Site()
    with serving(site) as app:
        copy_suite(folder, app.port)
        click.echo(f"Slackwater Kayaks, an example app, is running at {app.url}")
        click.echo(f"Its tests are in {printable(str(folder))}. Here is one; there is no code behind it:\n")
        click.secho(_scenario_text(folder), fg="cyan")

        _heading(1, "Record", "Saffron reads the steps, does them in a browser and proves what it recorded.")
        _run(folder, "yellow", _SHOWN)

        _heading(2, "Review", "Yellow means that a proposal waits for you. It shows what each step did.")
        _saffron(folder, "diff", _SHOWN_PROPOSAL)

        _heading(3, "Accept", "The proposal becomes a recording: a JSON file that you commit.")
        _accept_all(folder)

        _heading(4, "Replay", "Every run from now on replays it, with no model.")
        _run(folder, "green", "--no-agent", _SHOWN)

        _heading(5, "The whole suite", "The same for the other scenarios: tables, dates, frames, two people, an API.")
        _run(folder, None)
        _accept_all(folder)
        _run(folder, "green", "--no-agent", last_lines=4)

        _heading(6, "Test the test", "Saffron breaks the app in one way at a time, to see what a scenario would miss.")
        _saffron(folder, "mutate", "--yes", _WEAK)
        if Store(folder).proposal_keys():
            click.echo("\nAccepting would add those steps to the feature file. Here it stays as it is.")
            _saffron(folder, "reject", "--all")

        site.switch("reworded-button")
        _heading(7, "Heal", 'The app drifts: "Log in" now says "Sign in". Saffron adapts, and asks you to review that.')
        if not any(result.mode == "heal" for result in _run(folder, "yellow", _DRIFTING).scenarios):
            raise StageFailed("the drift should have been healed")
        _saffron(folder, "diff")
        click.echo("\nThe old wording comes back now, so this heal is not wanted.")
        _saffron(folder, "reject", "--all")

        site.switch("wrong-total")
        _heading(8, "Catch a defect", "The app breaks: the total ignores the discount. A check is never healed.")
        [result] = _run(folder, "red", _SHOWN).scenarios
        if "Total" not in (result.failed_step or ""):
            raise StageFailed("the scenario should have failed at its check of the total")
    _farewell(folder, app.port)


def _accept_all(folder: Path) -> None:
    _saffron(folder, "accept", "--all", last_lines=3)
    if waiting := Store(folder).proposal_keys():
        raise StageFailed(f"{waiting[0]} was not accepted", f"`saffron diff` in {folder} says why.")


def _empty_folder(wanted: Path | None) -> Path:
    if wanted is None:
        return Path(tempfile.mkdtemp(prefix="saffron-demo-")).resolve()
    if wanted.exists() and (not wanted.is_dir() or any(wanted.iterdir())):
        raise SaffronError(
            f"{wanted} is {'not empty' if wanted.is_dir() else 'a file'}, and the demo overwrites nothing",
            "Name a new or empty folder, or none for a temporary one.",
        )
    wanted.mkdir(parents=True, exist_ok=True)
    return wanted.resolve()


def _scenario_text(folder: Path) -> str:
    blocks = (folder / _SHOWN_FEATURE).read_text(encoding="utf-8").split("\n\n")
    return next(block for block in blocks if _SHOWN_SCENARIO in block)


def _heading(number: int, title: str, explanation: str) -> None:
    click.secho(f"\n[{number}/{_STAGES}] {title}", bold=True, fg="bright_yellow")
    click.echo(explanation)


def _saffron(folder: Path, *arguments: str, exit_code: int = 0, last_lines: int | None = None) -> None:
    """Shows the command and its output: all of it as it comes, or only the end when the rest repeats itself."""
    typed = shell_line("saffron", *arguments)
    click.secho(f"\n$ {typed}", bold=True)
    env = {name: value for name, value in os.environ.items() if name not in _UNSET} | {"PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        [sys.executable, "-m", "saffron", *arguments],
        cwd=folder,
        env=env | ({"FORCE_COLOR": "1"} if last_lines and sys.stdout.isatty() else {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE if last_lines else None,
        encoding="utf-8",
    ) as process:
        try:
            output, _ = process.communicate()
        except KeyboardInterrupt:
            process.terminate()
            process.communicate()  # it closes its browser first
            raise
    if last_lines:
        click.echo(_ending(output.splitlines(), last_lines) if process.returncode == exit_code else output)
    if process.returncode != exit_code:
        raise StageFailed(
            f"`{typed}` should have exited with {exit_code}, not {process.returncode}", f"The project is in {folder}."
        )


def _ending(lines: Sequence[str], count: int) -> str:
    return "\n".join([click.style("  ...", dim=True), *lines[-count:]] if len(lines) > count else lines)


def _run(folder: Path, colour: Colour | None, *arguments: str, last_lines: int | None = None) -> Report:
    """With no `colour`, green and yellow both do."""
    _saffron(folder, "run", *arguments, exit_code=int(colour == "red"), last_lines=last_lines)
    report = Report.model_validate(read_json(Store(folder).reports_dir / "latest.json", DATA_LIMIT))
    for result in report.scenarios:
        if colour and result.status != colour:
            raise StageFailed(f'"{result.scenario}" should have been {colour}, not {result.status}')
    return report


def _farewell(folder: Path, port: int) -> None:
    click.secho("\nEvery stage gave what it should. The project is yours to play with:\n", bold=True, fg="green")
    click.echo(f"  cd {printable(shell_line(str(folder)))}")
    click.echo("  saffron report    opens the report of that red run, with its screenshot")
    click.echo("  saffron run       starts the app, sound again, and replays everything")
    click.echo("  saffron status    lists the scenarios; edit one under features/ and run again")
    click.echo(f"\nTo look at the app, or break it yourself: {printable(app_command(port))}")
    click.echo("To test an app of your own: saffron init --base-url http://localhost:3000")
