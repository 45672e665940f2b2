"""GitHub Actions: annotations on the feature files, and the job summary."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from saffron.describe.counts import counted
from saffron.printable import printable
from saffron.report.environment import folder_in_checkout
from saffron.report.result_text import explanation, failed_step, headline, run_errors, tally
from saffron.report.rows import with_values
from saffron_schema.base import Model
from saffron_schema.events import Listener
from saffron_schema.report import WORST_FIRST, Report, ScenarioResult

_MOST = 10
"""GitHub shows no more annotations of one kind than this for a step."""
_SUMMARY_BYTES = 450_000  # a step's summary over 1 MiB is dropped whole, and a step may run Saffron twice
_LONGEST = 6000
_MARKS = {"red": "🔴", "yellow": "🟡", "green": "🟢"}
_MARKUP = re.compile(r"[&<>\[\]|`*\\~$@\n]|(?<![^\W_])_|_(?![^\W_])|(?<=www)\.|:(?=//)")
_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[)", re.MULTILINE)


def print_annotations(report: Report, root: Path) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    folder, left_out = folder_in_checkout(root), []
    shown = Counter(error=len(errors := run_errors(report)[:_MOST]))
    for error in errors:
        click.echo(_command("error", error, title="Saffron"))
    for result in _remarkable(report):
        step = failed_step(result)
        file, line = (step.file, step.line) if step else (result.feature, result.line)
        level = "error" if result.fails_run(strict=report.strict) else "warning"
        shown[level] += 1
        if shown[level] > _MOST:
            left_out.append(f"{result.status}: {result.scenario} ({file}:{line})")
        else:
            where = {"file": (folder / file).as_posix(), "line": str(line)}
            click.echo(_command(level, explanation(result)[:_LONGEST], **where, title=result.scenario))
    if left_out:
        title = f"Saffron: {len(left_out)} more, all in the job summary"
        click.echo(_command("notice", _cut("\n".join(left_out)), title=title))


def _command(level: str, message: str, **properties: str) -> str:
    def escaped(text: str, characters: str) -> str:
        return printable(text).translate({ord(character): f"%{ord(character):02X}" for character in characters})

    listed = ",".join(name + "=" + escaped(value, "%\n:,") for name, value in properties.items())
    return f"::{level} {listed}::" + escaped(message, "%\n")


def without_commands(listener: Listener) -> Listener:
    """The runner obeys a log line that starts with `::` or holds `##[`. A page's text must not be able to write one."""

    def defused(value: Any) -> Any:
        if isinstance(value, Model):
            return value.replace(**{name: defused(field) for name, field in vars(value).items()})
        if isinstance(value, list):
            return [defused(item) for item in value]
        if isinstance(value, dict):
            return {defused(key): defused(item) for key, item in value.items()}
        if isinstance(value, str):
            return _COMMAND.sub("\\g<0>\u200b", printable(value))
        return value

    return lambda event: listener(defused(event))


def append_summary(report: Report) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("ab") as file:
            file.write(("\n\n".join(_summary(report)) + "\n\n").encode())


def _summary(report: Report) -> Iterator[str]:
    totals, usage = report.totals, report.usage
    mark = _MARKS["red" if report.failed else "yellow" if totals.yellow or totals.red or totals.flaky else "green"]
    part = f" (shard {report.shard.index} of {report.shard.count})" if report.shard else ""
    yield f"## {mark} Saffron{part}: {tally(report)}"
    cost = "" if usage.cost_usd is None else f", ${usage.cost_usd:.2f}"
    scenarios, calls = counted(totals.scenarios, "scenario"), counted(usage.ai_calls, "AI call")
    yield f"{scenarios} in {report.duration_ms / 1000:.1f} s on {_text(report.browser)}, {calls}{cost}."
    yield from (f"<pre>{_text(error[:_LONGEST])}</pre>" for error in run_errors(report)[:10])
    results, room = _remarkable(report), _SUMMARY_BYTES
    for number, result in enumerate(results):
        section = _section(report, result, is_open=number < 5)
        room -= len(section.encode())
        if room < 0:
            yield f"{len(results) - number} more are in the HTML report."
            break
        yield section
    if any(result.proposal for result in results):
        yield "To review the proposals, download the bundle that `saffron export` made, and run `saffron import` on it."


def _section(report: Report, result: ScenarioResult, *, is_open: bool) -> str:
    title = f"<b>{_text(result.scenario)}</b> <code>{_text(result.feature)}:{result.line}</code>"
    diff = "\n".join(line.text for line in report.diffs.get(result.proposal or "", ()))
    if result.status == "yellow" and diff:
        body = f"<p>{_text(headline(result))}</p>"
    else:
        body = f"<pre>{_text(_cut(explanation(result)))}</pre>"
    body += f'<pre lang="diff">{_text(_cut(diff))}</pre>' if diff else ""
    return f"<details{' open' * is_open}><summary>{_MARKS[result.status]} {title}</summary>{body}</details>"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n… (the rest is in the HTML report)"


def _text(text: str) -> str:
    """As character references, which are plain text to HTML and Markdown alike."""
    named = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    return _MARKUP.sub(lambda match: named.get(match[0]) or f"&#{ord(match[0])};", printable(text))


def _remarkable(report: Report) -> list[ScenarioResult]:
    """Those that a sign-in kept from running are left to that sign-in's own entry."""
    found = [
        each for each in report.scenarios if (each.status in ("red", "yellow") or each.flaky) and not each.blocked_by
    ]
    return sorted(map(with_values, found), key=lambda result: (result.quarantined, WORST_FIRST.index(result.status)))
