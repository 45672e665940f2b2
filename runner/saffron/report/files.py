"""Writes a finished run's reports. One that cannot be written is a warning, and the others still are."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pydantic_core import PydanticSerializationError, to_json

from saffron.errors import SaffronError
from saffron.project.files import json_bytes, write_atomic
from saffron.project.project import Project
from saffron.report import history
from saffron.report.artifacts import read_picture
from saffron.report.html import ReadPicture, page
from saffron.review.pending import pending_at
from saffron_schema.events import Event, Listener, Notice, RunFinished
from saffron_schema.report import DiffLine, Report

Exports = Mapping[str, Path]
"""The files that options ask for, for other tools to read: `junit`, `messages` and `cucumber_json`."""


def report_writer(project: Project, tell: Listener, exports: Exports, *, annotate: bool = True) -> Listener:
    def write(event: Event) -> None:
        if isinstance(event, RunFinished):
            report = event.report.replace(diffs={}, revisions={}, **_ci_run(os.environ))
            faults = _attempt({"the proposals' diffs": lambda: _add_diffs(project, report)})
            for fault in faults + write_reports(project, report, exports=exports, annotate=annotate):
                tell(Notice(message=fault))

    return write


def write_reports(
    project: Project, report: Report, *, exports: Exports, annotate: bool, replaces: Sequence[str] = ()
) -> list[str]:
    """Returns what could not be written, and why. The caller holds the run lock."""
    store = project.store
    jobs: dict[str, Callable[[], object]] = {"the JSON report": lambda: _write_json(store.reports_dir, report)}
    if report.scenarios:
        jobs["the history"] = lambda: history.append(store.history_path, history.entry_of(report, replaces))
    jobs["the HTML report"] = lambda: write_page(project, report)
    for kind, path in exports.items():
        jobs[str(path)] = partial(export, {kind: path}, project, report, partial(read_picture, store.folder))
    if os.environ.get("GITHUB_ACTIONS") == "true" or os.environ.get("GITHUB_STEP_SUMMARY"):
        from saffron.report import github

        jobs["the job summary"] = lambda: github.append_summary(report)
        if annotate:
            jobs["the annotations"] = lambda: github.print_annotations(report, project.root)
    return _attempt(jobs)


def export(exports: Exports, project: Project, report: Report, pictures: ReadPicture) -> None:
    """The writers are slow to import, and most runs need none."""
    for kind, path in exports.items():
        if kind == "junit":
            from saffron.report.junit import junit_xml

            write_atomic(path, junit_xml(report, project.root))
        else:
            from saffron.report.cucumber import legacy_json, messages

            write = messages.messages if kind == "messages" else legacy_json.legacy_json
            write_atomic(path, write(project, report, pictures))


def write_page(project: Project, report: Report) -> Path:
    store = project.store
    path = store.reports_dir / "latest.html"
    mutations = []
    if store.mutation_dir.exists():
        from saffron.status.mutation import all_mutations  # most runs need none of it

        mutations = all_mutations(project)
    write_atomic(path, page(report, history.recent(store.history_path), partial(read_picture, store.folder), mutations))
    return path


def _attempt(jobs: Mapping[str, Callable[[], object]]) -> list[str]:
    faults = []
    for what, job in jobs.items():
        try:
            job()
        except Exception as error:  # the verdict is in, and no report is worth losing it for
            if os.environ.get("SAFFRON_DEBUG") == "1" and not isinstance(error, OSError | SaffronError):
                raise
            faults.append(f"could not write {what}: {error}")
    return faults


def _write_json(folder: Path, report: Report) -> None:
    value = report.to_json()
    try:
        content = to_json(value, indent=2) + b"\n"  # with an indent, the standard encoder is many times slower
    except PydanticSerializationError:  # a lone surrogate from a page
        content = json_bytes(value)
    write_atomic(folder / "latest.json", content)
    if shard := report.shard:
        # Under a name of its own too, so that the shards' folders can be laid over each other.
        write_atomic(folder / f"shard-{shard.index}-of-{shard.count}.json", content)
        for path in folder.glob("shard-*-of-*.json"):
            if not path.name.endswith(f"-of-{shard.count}.json"):
                path.unlink()


def _add_diffs(project: Project, report: Report) -> None:
    keys = {result.proposal: history.key_of(result) for result in report.scenarios if result.proposal}
    if not keys:
        return
    from saffron.review.diff.diff import diff_of  # a green run loads none of this
    from saffron.review.diff.diff_text import diff_lines

    mask = project.masker().mask
    for file, key in keys.items():
        if waiting := pending_at(project, key):
            lines = diff_lines(diff_of(project, waiting), heading=False)
            report.diffs[file] = [DiffLine(style=style, text=mask(text)) for style, text in lines]
            report.revisions[file] = waiting.revision


def _ci_run(env: Mapping[str, str]) -> dict[str, str | None]:
    github = [env.get(name, "") for name in ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY", "GITHUB_RUN_ID")]
    return {
        "commit": env.get("GITHUB_SHA") or env.get("CI_COMMIT_SHA"),
        "run_url": "{}/{}/actions/runs/{}".format(*github) if all(github) else env.get("CI_PIPELINE_URL"),
    }
