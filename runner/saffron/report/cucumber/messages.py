"""Cucumber Messages: one JSON envelope a line."""

import json
import platform
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from importlib.metadata import version

import cucumber_messages as cm

from saffron import __version__
from saffron.project.project import Project
from saffron.report.cucumber.cases import HOOK, Case, StepOutcome, cases
from saffron.report.cucumber.documents import new_id
from saffron.report.html import ReadPicture
from saffron.report.result_text import run_errors
from saffron_schema.report import Report


def messages(project: Project, report: Report, pictures: ReadPicture) -> bytes:
    envelopes = _envelopes(report, list(cases(project, report, pictures)))
    lines = (json.dumps(cm.message_converter.to_dict(each), separators=(",", ":")) for each in envelopes)
    return "".join(f"{line}\n" for line in lines).encode()


def _envelopes(report: Report, every: Sequence[Case]) -> Iterator[cm.Envelope]:
    yield cm.Envelope(meta=_meta(report))
    for file in dict.fromkeys(case.file for case in every):
        yield cm.Envelope(source=cm.Source(file.source, cm.SourceMediaType("text/x.cucumber.gherkin+plain"), file.path))
        yield cm.Envelope(gherkin_document=file.tree)
    yield from (cm.Envelope(pickle=case.pickle) for case in every)

    # A step with no definition counts as undefined. A scenario's recording is what defines all of its steps.
    definitions = {case.result.cache_file: new_id() for case in every}
    any_step = cm.StepDefinitionPattern("^.*$", cm.StepDefinitionPatternType("REGULAR_EXPRESSION"))
    for path, name in definitions.items():
        yield cm.Envelope(step_definition=cm.StepDefinition(name, any_step, cm.SourceReference(uri=path)))
    hook = cm.Hook(new_id(), cm.SourceReference(), HOOK, type=cm.HookType("AFTER_TEST_CASE"))
    yield cm.Envelope(hook=hook)

    run, started = new_id(), datetime.fromisoformat(report.started_at)
    yield cm.Envelope(test_run_started=cm.TestRunStarted(_timestamp(started), run))
    planned = [_test_case(case, definitions[case.result.cache_file], hook.id, run) for case in every]
    yield from (cm.Envelope(test_case=test_case) for test_case in planned)
    for case, test_case in zip(every, planned, strict=True):
        for attempt in range(len(case.attempts)):
            yield from _attempt(case, test_case, attempt)
    errors = "\n".join(run_errors(report))
    yield cm.Envelope(
        test_run_finished=cm.TestRunFinished(
            success=not report.failed,
            timestamp=_timestamp(started, report.duration_ms),
            exception=cm.Exception("Error", errors, errors) if errors else None,
            message=errors or None,
            test_run_started_id=run,
        )
    )


def _meta(report: Report) -> cm.Meta:
    return cm.Meta(
        cpu=cm.Product(platform.machine()),
        implementation=cm.Product("saffron", __version__),
        os=cm.Product(platform.system(), platform.release()),
        protocol_version=version("cucumber-messages"),
        runtime=cm.Product("Python", platform.python_version()),
        ci=cm.Ci("CI", url=report.run_url) if report.run_url else None,
    )


def _test_case(case: Case, definition: str, hook: str, run: str) -> cm.TestCase:
    steps = [
        cm.TestStep(new_id(), None, step.id, [definition], [cm.StepMatchArgumentsList([])])
        for step in case.pickle.steps
    ]
    return cm.TestCase(new_id(), case.pickle.id, [*steps, cm.TestStep(new_id(), hook)], run)


def _attempt(case: Case, test_case: cm.TestCase, attempt: int) -> Iterator[cm.Envelope]:
    """Only the last attempt's steps were timed, so the scenario's whole time is that attempt's."""
    name, elapsed = new_id(), 0
    now, is_last = _timestamp(case.started), attempt == len(case.attempts) - 1
    yield cm.Envelope(test_case_started=cm.TestCaseStarted(attempt, name, test_case.id, now))
    for step, verdict in zip(test_case.test_steps, case.attempts[attempt], strict=True):
        yield cm.Envelope(test_step_started=cm.TestStepStarted(name, step.id, now))
        elapsed += verdict.duration_ms
        now = _timestamp(case.started, elapsed)
        for media_type, body in verdict.attachments:
            encoding = cm.AttachmentContentEncoding("BASE64")
            yield cm.Envelope(
                attachment=cm.Attachment(
                    body, encoding, media_type, test_case_started_id=name, test_step_id=step.id, timestamp=now
                )
            )
        yield cm.Envelope(test_step_finished=cm.TestStepFinished(name, step.id, _result(verdict), now))
    if is_last:
        now = _timestamp(case.started, max(elapsed, case.result.duration_ms))
    yield cm.Envelope(test_case_finished=cm.TestCaseFinished(name, now, will_be_retried=not is_last))


def _result(verdict: StepOutcome) -> cm.TestStepResult:
    seconds, milliseconds = divmod(verdict.duration_ms, 1000)
    duration = cm.Duration(nanos=milliseconds * 1_000_000, seconds=seconds)
    failure = cm.Exception("Error", verdict.error) if verdict.error else None
    return cm.TestStepResult(duration, verdict.status, failure, verdict.error)


def _timestamp(start: datetime, after_ms: int = 0) -> cm.Timestamp:
    moment = start + timedelta(milliseconds=after_ms)
    return cm.Timestamp(nanos=moment.microsecond * 1000, seconds=int(moment.timestamp()))
