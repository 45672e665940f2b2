"""Reads a report back, from its JSON file or from a bundle, with the screenshots that go with it."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from saffron.errors import SaffronError
from saffron.project.json_files import read_json
from saffron.project.project import Project
from saffron.project.store import Unreadable, validated
from saffron.report.artifacts import read_picture
from saffron.report.bundle import REPORT, REPORT_LIMIT, Bundle, open_bundle
from saffron.report.html import ReadPicture
from saffron_schema.report import Report, Totals


@dataclass(frozen=True)
class SavedReport:
    path: Path
    report: Report
    pictures: ReadPicture


def latest_report(project: Project) -> Report | None:
    path = project.store.reports_dir / "latest.json"
    try:
        return _report(read_json(path, REPORT_LIMIT), project.relative(path))
    except FileNotFoundError:
        return None


@contextlib.contextmanager
def open_saved(path: Path) -> Iterator[SavedReport]:
    if path.suffix.lower() == ".zip":
        with open_bundle(path) as bundle:
            yield in_bundle(bundle)
        return
    try:
        value = read_json(path, REPORT_LIMIT)
    except FileNotFoundError:
        raise SaffronError(f"There is no report {path}.") from None
    # The file is in <a copy of .saffron>/reports/, or someone has put it beside the artifacts.
    folder = path.resolve().parent
    state = folder if (folder / "artifacts").is_dir() else folder.parent
    yield SavedReport(path, _report(value, str(path)), partial(read_picture, state))


def in_bundle(bundle: Bundle) -> SavedReport:
    if REPORT not in bundle:
        raise SaffronError(f"{bundle.path} holds no report.")
    return SavedReport(bundle.path, _report(bundle.json(REPORT, REPORT_LIMIT), str(bundle.path)), bundle.picture)


def _report(value: Any, name: str) -> Report:
    try:
        report = validated(value, Report.from_json, name)
    except Unreadable as error:
        raise SaffronError(f"{name} is not a report that this release can read: {error.reason}") from None
    if report.totals != Totals.of(report.scenarios):
        raise SaffronError(f"{name} is damaged: its totals are not those of its scenarios.")
    return report
