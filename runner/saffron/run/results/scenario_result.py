"""An attempt at a scenario as the result that reports show."""

import time
from collections.abc import Iterator

from saffron.baseline.facts import describe
from saffron.baseline.rows import own_baselines
from saffron.failure import Failure
from saffron.project.tags import tag_filter
from saffron.replay.execution import Remarks
from saffron.run.attempt import AwaitsReview, ScenarioAttempt
from saffron.run.auth.sign_ins import NotSignedIn
from saffron.values.passwords import shown_row
from saffron.values.secrets import Masker
from saffron_schema.report import ScenarioResult, StepResult

_PROSE = ("error", "hint", "expected", "seen", "expected_value", "seen_value", "suggestions", "warnings", "adaptations")
"""Masked by name, as a secret that happens to be `green`, or a folder's name, must not break the format."""


def result_of(attempt: ScenarioAttempt) -> ScenarioResult:
    scenario, variant, row, resources = attempt.scenario, attempt.variant, attempt.row, attempt.resources
    error, proposal, artifacts = attempt.error, attempt.proposal, attempt.artifacts
    failure = error if isinstance(error, Failure) else None
    failed_step = None if attempt.failed_step is None else scenario.steps[attempt.failed_step]
    expected_value, seen_value = failure.values if failure and failure.values else (None, None)
    # A failed visual check's picture serves as the screenshot wherever only one picture is shown.
    pictures = (each.difference or each.after for each in artifacts.pictures if each.step == attempt.failed_step)
    masker, quarantine = resources.masker.hiding(attempt.passwords), attempt.project.config.quarantine
    result = ScenarioResult(
        feature=scenario.feature,
        scenario=scenario.title(row)
        + f" [{variant.device}]" * bool(variant.device)
        + f" (repeat {variant.repeat})" * bool(variant.repeat),
        name=scenario.name,
        example=row.number if row else None,
        row=shown_row(row, resources.masker),
        line=scenario.line,
        device=variant.device,
        repeat=variant.repeat,
        tags=list(scenario.tags_of(row)),
        cache_file=attempt.project.store.cache_file(scenario.key),
        status="red" if error else "green" if attempt.mode == "replay" else "yellow",
        awaits_review=isinstance(error, AwaitsReview),
        flaky=bool(attempt.failed_attempts) and not error,
        failed_attempts=attempt.failed_attempts,
        quarantined=bool(quarantine) and tag_filter(quarantine)(scenario.tags_of(row)),
        signs_in=[each.session for each in resources.sign_ins.sessions.signed_in_by(scenario, row)],
        blocked_by=error.sign_in.title if isinstance(error, NotSignedIn) else None,
        mode=attempt.mode,
        error=error.message if error else None,
        hint=error.hint if error else None,
        suggestions=[f"{failed_step.keyword} {text}" for text in error.suggestions] if error and failed_step else [],
        page_problems=attempt.page_problems,
        expected=failure.expected if failure else None,
        seen=failure.seen if failure else None,
        expected_value=expected_value,
        seen_value=seen_value,
        failed_step=failed_step.text if failed_step else None,
        failed_step_index=attempt.failed_step,
        started_at=attempt.started_at,
        duration_ms=round((time.monotonic() - attempt.started) * 1000),
        steps=list(_steps(attempt, masker)),
        warnings=attempt.warnings,
        screenshot=artifacts.files.get("screenshot") or next(pictures, None),
        trace=artifacts.files.get("trace"),
        video=artifacts.files.get("video"),
        pictures=artifacts.pictures,
        proposal=attempt.proposal_file if proposal else None,
        verified=proposal.verified if proposal else None,
        narrative=proposal.narrative if proposal else None,
        notes=proposal.notes if proposal else [],
        adaptations=proposal.adaptations if proposal else attempt.adaptations,
        usage=attempt.usage,
    )
    return result.replace(**{name: masker.mask_json(getattr(result, name)) for name in _PROSE})


def _steps(attempt: ScenarioAttempt, masker: Masker) -> Iterator[StepResult]:
    failed, baselines = attempt.failed_step, _baseline_words(attempt)
    for index, step in enumerate(attempt.scenario.steps):
        remarks = attempt.remarks[index] if attempt.remarks else Remarks()
        ran = attempt.remarks is not None and (failed is None or index < failed or remarks.seconds > 0)
        yield StepResult(
            keyword=step.keyword,
            text=step.text,
            file=step.location.file,
            line=step.location.line,
            status="failed" if index == failed else "passed" if ran else "skipped",
            duration_ms=round(remarks.seconds * 1000),
            retries=remarks.retries,
            drift=bool(remarks.fallbacks),
            fallbacks=masker.mask_json(remarks.fallbacks),
            baseline=baselines[index] if baselines else [],
            acted_on=attempt.acted_on[index] if attempt.acted_on else [],
        )


def _baseline_words(attempt: ScenarioAttempt) -> list[list[str]]:
    recording = attempt.proposal.recording if attempt.proposal and attempt.mode != "replay" else attempt.recording
    if recording is None or not (own := own_baselines(recording, attempt.scenario, attempt.row)):
        return []
    return describe([step.actions for step in recording.steps], own)
