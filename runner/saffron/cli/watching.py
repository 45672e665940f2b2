"""saffron run --watch: run, then run again what each edit changes."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from saffron.cli.main import show_error
from saffron.errors import SaffronError
from saffron.live.progress import signature
from saffron.project.config import CONFIG_FILE, ENV_FILE
from saffron.project.files import Stamp, stamp
from saffron.project.project import Project
from saffron.project.selection import Selected

_LOOK_SECONDS = 0.3
_INTERRUPTED = 130

Selection = tuple[Project, Sequence[Selected]]
_Stamps = dict[Path, Stamp]


def watch(choose: Callable[[], Selection], run: Callable[[Project, Sequence[Selected]], int]) -> int:
    """`choose` reads the project afresh. Ends only with Ctrl-C."""
    project, selection = choose()
    asked = threading.Event()
    if sys.stdin.isatty():
        threading.Thread(target=_at_each_enter, args=(asked.set,), daemon=True).start()
    known: dict[str, object] = {}
    while True:
        seen = _all_stamps(project)
        meanings = {each.scenario.key: _meaning(project, each) for each in selection}
        due = [each for each in selection if known.get(each.scenario.key) != meanings[each.scenario.key]]
        known = meanings
        if due:
            if _guarded(run, project, due) == _INTERRUPTED:
                return _INTERRUPTED
            click.echo("\nWatching for edits. Enter runs everything again, and Ctrl-C stops.", err=True)
        while True:
            while _all_stamps(project) == seen and not asked.is_set():
                time.sleep(_LOOK_SECONDS)
            seen, known = _all_stamps(project), {} if asked.is_set() else known
            asked.clear()
            try:
                project, selection = choose()
                break
            except SaffronError as error:  # the file may be half written
                show_error(error)


def _at_each_enter(then: Callable[[], None]) -> None:
    while os.read(0, 4096):
        then()


def _guarded(run: Callable[[Project, Sequence[Selected]], int], project: Project, due: Sequence[Selected]) -> int:
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        return run(project, due)
    except SaffronError as error:
        show_error(error)
        return error.exit_code
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:  # the run took it over
                signal.signal(number, handler)


def _meaning(project: Project, each: Selected) -> object:
    """All that a scenario's result depends on, apart from the app."""
    scenario = each.scenario
    files = _stamps(project.root / project.store.cache_file(scenario.key), *_shared(project))
    rows = [dict(row.values) for row in each.rows]
    return [signature(step) for step in scenario.steps], rows, scenario.tags, len(scenario.problems), files


def _shared(project: Project) -> list[Path]:
    return [project.root / CONFIG_FILE, project.root / ENV_FILE, project.data.folder, *project.root.glob("steps/*.py")]


def _all_stamps(project: Project) -> _Stamps:
    return _stamps(project.features_dir, project.store.cache_dir, *_shared(project))


def _stamps(*places: Path) -> _Stamps:
    paths = (path for place in places for path in (place.rglob("*") if place.is_dir() else [place]))
    return {path: stamp(path) for path in paths}
