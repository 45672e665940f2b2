"""Results in Cucumber's terms. It knows only steps that pass, fail or are skipped, so all else is told by a hook."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

import cucumber_messages as cm

from saffron.errors import SaffronError
from saffron.printable import printable
from saffron.project.project import Project
from saffron.report.cucumber.documents import Nodes, PlainFeature, new_id, step_type
from saffron.report.history import key_of
from saffron.report.html import ReadPicture
from saffron.report.result_text import explanation
from saffron.report.rows import filled, with_values
from saffron_schema.report import Attempt, Report, ScenarioResult

HOOK = "Saffron's verdict"
_PASSED, _FAILED, _SKIPPED = (cm.TestStepResultStatus(name) for name in ("PASSED", "FAILED", "SKIPPED"))


@dataclass
class StepOutcome:
    """Of one step, or of the hook."""

    status: cm.TestStepResultStatus
    duration_ms: int = 0
    error: str | None = None
    attachments: list[tuple[str, str]] = field(default_factory=list)
    """Each one's media type, and its content in Base64."""

    def say(self, text: str) -> None:
        self.attachments.append(("text/plain", _base64(printable(text).encode("utf-8", "backslashreplace"))))


@dataclass
class Case:
    result: ScenarioResult
    file: PlainFeature
    nodes: Nodes
    pickle: cm.Pickle
    started: datetime
    attempts: list[list[StepOutcome]]
    """In each, a verdict for every step and then one for the hook. The last attempt counts."""


def cases(project: Project, report: Report, pictures: ReadPicture) -> Iterator[Case]:
    files: dict[str, PlainFeature] = {}
    for result in report.scenarios:
        types = _step_types(project, result)
        if result.feature not in files:
            files[result.feature] = PlainFeature(project, result.feature)
        file, shown = files[result.feature], with_values(result)
        nodes = file.nodes[result.line]
        attempts = [_failed_attempt(shown, each, pictures) for each in result.failed_attempts]
        attempts.append(_last_attempt(shown, report.strict, pictures))
        started = datetime.fromisoformat(result.started_at or report.started_at)
        yield Case(shown, file, nodes, _pickle(shown, file, nodes, types), started, attempts)


def _step_types(project: Project, result: ScenarioResult) -> list[cm.PickleStepType]:
    """It refuses a result that is not of today's file: a saved report may be older."""
    feature = project.feature(result.feature) if result.feature in project.index.with_slug(_slug(result)) else None
    for scenario in feature.scenarios if feature and not feature.error else ():
        is_same = [step.text for step in scenario.steps] == [step.text for step in result.steps]
        if scenario.line == result.line and is_same and (result.example or 0) <= len(scenario.rows):
            return [step_type(step) for step in scenario.steps]
    raise SaffronError(
        f'"{result.name}" in {result.feature} has changed since that run.',
        "Cucumber's formats hold the feature files. Check out the commit that ran, or run again.",
    )


def _slug(result: ScenarioResult) -> str:
    return key_of(result).partition("/")[0]


def _pickle(result: ScenarioResult, file: PlainFeature, nodes: Nodes, types: list[cm.PickleStepType]) -> cm.Pickle:
    examples, row = nodes.rows[result.example - 1] if result.example else (None, None)
    of_row, own = [row.id] if row else [], {step.id for step in nodes.scenario.steps}
    steps = [
        cm.PickleStep([node.id, *of_row * (node.id in own)], new_id(), step.text, _argument(node, result), kind)
        for node, step, kind in zip(nodes.steps, result.steps, types, strict=True)
    ]
    return cm.Pickle(
        ast_node_ids=[nodes.scenario.id, *of_row],
        id=new_id(),
        language=file.feature.language,
        name=filled(result.name, result.row) + variant(result),
        steps=steps,
        tags=[cm.PickleTag(tag.id, tag.name) for tag in nodes.tags + (examples.tags if examples else [])],
        uri=file.path,
        location=(row or nodes.scenario).location,
    )


def variant(result: ScenarioResult) -> str:
    """What tells it from the other runs of the same scenario and row."""
    return f" [{result.device}]" * bool(result.device) + f" (repeat {result.repeat})" * bool(result.repeat)


def _argument(node: cm.Step, result: ScenarioResult) -> cm.PickleStepArgument | None:
    argument = cm.PickleStepArgument()
    if node.data_table:
        rows = (
            [cm.PickleTableCell(filled(cell.value, result.row)) for cell in row.cells] for row in node.data_table.rows
        )
        argument.data_table = cm.PickleTable([cm.PickleTableRow(cells) for cells in rows])
    if text := node.doc_string:
        argument.doc_string = cm.PickleDocString(filled(text.content, result.row), media_type=text.media_type)
    return argument if node.data_table or node.doc_string else None


def _failed_attempt(result: ScenarioResult, attempt: Attempt, pictures: ReadPicture) -> list[StepOutcome]:
    count, failed = len(result.steps), attempt.failed_step_index
    verdicts = [StepOutcome(_PASSED if failed is not None and at < failed else _SKIPPED) for at in range(count + 1)]
    verdicts[count if failed is None else failed] = StepOutcome(
        _FAILED, error=printable(attempt.error), attachments=_picture(attempt.screenshot, pictures)
    )
    return verdicts


def _last_attempt(result: ScenarioResult, strict: bool, pictures: ReadPicture) -> list[StepOutcome]:
    steps = [StepOutcome(cm.TestStepResultStatus(step.status.upper()), step.duration_ms) for step in result.steps]
    hook = StepOutcome(_SKIPPED if result.status == "skipped" else _PASSED)
    if result.status == "red":
        failed = next((step for step in steps if step.status is _FAILED), hook)
        failed.status, failed.error = _FAILED, explanation(result, with_step=False)
        failed.attachments += _picture(result.screenshot, pictures)
        if result.quarantined:
            hook.say("In quarantine: this failure does not fail the run.")
    elif result.fails_run(strict=strict):
        hook = replace(hook, status=_FAILED, error=f"{explanation(result)}\nUnder --strict, that fails the run.")
    elif result.status == "yellow" or result.flaky:
        hook.say(explanation(result))
    return [*steps, hook]


def _picture(path: str | None, pictures: ReadPicture) -> list[tuple[str, str]]:
    picture = path and pictures(path)
    return [("image/png", _base64(picture))] if picture else []


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
