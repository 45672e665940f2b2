"""Joins the reports of a run's shards. Anything less than each shard of one run, whole, is refused."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from saffron.errors import SaffronError
from saffron.project.files import write_atomic
from saffron.project.project import Project
from saffron.report.artifacts import screenshots
from saffron.report.files import Exports, write_reports
from saffron.report.history import identity, key_of
from saffron.report.saved import SavedReport, open_saved
from saffron_schema.proposal import Usage
from saffron_schema.report import WORST_FIRST, Report, Totals

_PASSED_OVER = {"cache", "proposals", "local", "node_modules", ".git", ".venv"}
_SHARED: dict[str, Callable[[Report], object]] = {
    "number of shards": lambda report: report.shard and report.shard.count,
    "selection of scenarios": lambda report: report.shard and report.shard.suite.removeprefix("sha256:")[:12],
    "browser": lambda report: report.browser,
    "commit": lambda report: report.commit,
    "CI run": lambda report: report.run_url,
}


@dataclass(frozen=True)
class Merged:
    report: Report
    shards: list[tuple[Path, Report]]
    faults: list[str]
    """What could not be written."""


def merge(project: Project, paths: Sequence[Path], *, exports: Exports) -> Merged:
    """Makes the merged report the project's latest. Without `paths`, the shards are those in .saffron/reports/."""
    with project.store.run_lock(), contextlib.ExitStack() as stack:
        unreadable: list[str] = []
        places = paths or [project.store.reports_dir]
        found = [saved for path in places for saved in _find(path, stack, unreadable, named=bool(paths))]
        if not found:
            hint = "Run each shard with `saffron run --shard i/n`, and name their reports, bundles or folders."
            where = ", ".join(map(str, paths)) or project.relative(places[0])
            raise SaffronError(f"No shard's report is in {where}.", "\n".join([*unreadable, hint]))
        shards = _whole_set(found, unreadable)
        report = _joined([each.report for each in shards])
        faults = _gather_screenshots(project, found)
        replaces = [each.report.started_at for each in shards]
        faults += write_reports(project, report, exports=exports, annotate=False, replaces=replaces)
    return Merged(report, [(each.path, each.report) for each in shards], faults)


def _find(path: Path, stack: contextlib.ExitStack, unreadable: list[str], *, named: bool) -> Iterator[SavedReport]:
    if named and not path.is_dir():
        saved = stack.enter_context(open_saved(path))
        if saved.report.shard is None:
            raise SaffronError(f"{path} is the report of a whole run, not of a shard.", "Shards run with --shard i/n.")
        yield saved
    for file in _candidates(path):
        try:
            saved = stack.enter_context(open_saved(file))
        except SaffronError as error:  # a folder may hold anything, so this matters only if a shard is missing
            unreadable += [error.message] if len(unreadable) < 5 else []
        else:
            if saved.report.shard:
                yield saved


def _candidates(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _PASSED_OVER)
        wanted = (name for name in sorted(names) if name.endswith((".json", ".zip")) and not name.startswith("trace"))
        yield from (Path(parent, name) for name in wanted)


def _whole_set(found: Sequence[SavedReport], unreadable: Sequence[str]) -> list[SavedReport]:
    first = found[0]
    by_index: dict[int, SavedReport] = {}
    for each in found:
        report, shard = each.report, each.report.shard
        assert shard is not None
        for what, of in _SHARED.items():
            if of(report) != of(first.report):
                sides = f"{of(first.report) or 'none'} in {first.path}, and {of(report) or 'none'} in {each.path}"
                raise SaffronError(f"These shards are not of one run: the {what} is {sides}.")
        name = f"Shard {shard.index}/{shard.count}"
        if not 1 <= shard.index <= shard.count:
            raise SaffronError(f"{each.path} is damaged: there is no {name.lower()}.")
        if (other := by_index.setdefault(shard.index, each)).report != report:
            raise SaffronError(f"{name} was run twice: {other.path} and {each.path}.", "Name only the one that counts.")
        if report.interrupted or len(report.scenarios) < (report.planned or 0):
            ran = f"{len(report.scenarios)} of {report.planned} scenarios"
            message = f"The set is incomplete. {name} did not finish: {each.path} has {ran}."
            raise SaffronError(message, "\n".join([*report.errors, "Run that shard again."]))
    assert first.report.shard is not None
    count = first.report.shard.count
    if absent := count - len(by_index):
        missing = [
            f"{index}/{count}" for index in range(1, min(count, len(by_index) + 10) + 1) if index not in by_index
        ]
        names = ", ".join(missing) + (f" and {absent - len(missing)} more" if absent > len(missing) else "")
        message = f"The set is incomplete: {f'shard {names} is' if absent == 1 else f'shards {names} are'} missing."
        raise SaffronError(message, "\n".join([*unreadable, "Without every shard, a report could hide a failure."]))
    return [by_index[index] for index in sorted(by_index)]


def _joined(reports: Sequence[Report]) -> Report:
    results = [result for report in reports for result in report.scenarios]
    # Each shard signs in for itself. The worst of those results stands for them all.
    results.sort(key=lambda result: (WORST_FIRST.index(result.status), not result.flaky))
    sign_ins = {identity(result): result for result in reversed(results) if result.signs_in}
    results = sorted(
        [*sign_ins.values(), *(each for each in results if not each.signs_in)], key=lambda each: each.place
    )
    seen: set[str] = set()
    for result in results:
        if identity(result) in seen:
            raise SaffronError(f'These shards are not of one run: "{result.scenario}" ({key_of(result)}) is in two.')
        seen.add(identity(result))
    return reports[0].replace(
        started_at=min(report.started_at for report in reports),
        duration_ms=max(report.duration_ms for report in reports),
        shard=None,
        merged_shards=len(reports),
        planned=len(results),
        strict=any(report.strict for report in reports),
        errors=[f"shard {index}: {error}" for index, report in enumerate(reports, 1) for error in report.errors],
        totals=Totals.of(results),
        usage=sum((report.usage for report in reports), Usage()),
        scenarios=results,
        diffs={file: lines for report in reports for file, lines in report.diffs.items()},
        revisions={file: revision for report in reports for file, revision in report.revisions.items()},
    )


def _gather_screenshots(project: Project, found: Sequence[SavedReport]) -> list[str]:
    try:
        for each in found:
            for name in screenshots(each.report):
                if picture := each.pictures(name):
                    write_atomic(project.root / name, picture)
    except OSError as error:
        return [f"could not write the screenshots: {error}"]
    return []
