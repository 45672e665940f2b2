"""Builds the result of one scenario, or one Examples row, as it runs."""

import asyncio
import contextlib
import time
from pathlib import Path
from typing import Literal

from playwright.async_api import Error as PlaywrightError

from saffron.baseline.facts import describe
from saffron.baseline.rows import own_baselines
from saffron.browser.artifacts.screenshot_masks import secrets_on
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.language.model import Scenario
from saffron.language.slugs import slug
from saffron.project.files import write_atomic
from saffron.project.tags import tag_filter
from saffron.replay.assertions.screenshots import Shot
from saffron.replay.execution import Execution, Remarks
from saffron.replay.player import Stop
from saffron.run.auth import session_expiry
from saffron.run.auth.sign_ins import NotSignedIn
from saffron.run.results import failure_details
from saffron.run.scheduling.schedule import Variant
from saffron.run.shared_resources import SharedResources
from saffron.timestamps import timestamp
from saffron.values.credentials import is_plain
from saffron.values.passwords import passwords_of
from saffron.values.secrets import Masker
from saffron_schema.appearance import PictureChange
from saffron_schema.proposal import Proposal, Usage
from saffron_schema.recording import Recording
from saffron_schema.report import Attempt, PageProblem, ScenarioResult, Status, StepResult

_SCREENSHOT_SECONDS = 5


_STAYS_SIGNED_OUT = (
    "If this scenario is meant to sign out, tag it @signs-out. If not, check that the sign-in ends with a check that "
    "it worked, and that no hook ends the app's sessions."
)


class SessionExpired(Exception):
    """The scenario began with a sign-in that no longer worked, and changed nothing. It can start over."""


class ResultBuilder:
    def __init__(self, resources: SharedResources, scenario: Scenario, variant: Variant) -> None:
        self.resources, self.scenario, self.variant, self.row = resources, scenario, variant, variant.row
        self.project = resources.project
        self.proposal_file = self.project.store.proposal_file(scenario.key)
        self.may_start_over = True
        self.may_yet_pass = False
        """Should this execution fail, another recording is still to be tried."""
        self.skipped = False
        self.failed_attempts: list[Attempt] = []
        self.mode: Literal["replay", "proposal", "record", "heal", "none"] = "none"
        self.proposal: Proposal | None = None
        self.recording: Recording | None = None
        """The one that was replayed."""
        self.adaptations: list[str] = []
        """The heals that came before a failure, and so are in no proposal."""
        self.usage = Usage()
        self.warnings: list[str] = []
        self.error: SaffronError | None = None
        self._failed_step: int | None = None
        self._remarks: list[Remarks] | None = None
        self._files: dict[str, str] = {}
        self._pictures: list[PictureChange] = []
        self._problems: list[PageProblem] = []
        self._acted_on: list[list[str]] = []
        self._started, self._started_at = time.monotonic(), timestamp()
        self._passwords: list[str] = []

    def busy(self, activity: str) -> None:
        self.resources.busy(activity, self.scenario.title(self.row))

    def fail(self, error: SaffronError, step: int | None = None) -> None:
        self.error, self._failed_step = error, step

    def again(self) -> "ResultBuilder":
        """A new outcome for the same variant, whose time and cost go on from this one's."""
        fresh = ResultBuilder(self.resources, self.scenario, self.variant)
        fresh.usage, fresh.failed_attempts = self.usage, self.failed_attempts
        fresh._started, fresh._started_at = self._started, self._started_at
        return fresh

    def retried(self) -> "ResultBuilder":
        """As `again`, after a failure that the result will still show."""
        self.failed_attempts.append(Attempt.from_json(self.result().model_dump(include=set(Attempt.model_fields))))
        return self.again()

    async def judge_sign_in(self, execution: Execution, stop: Stop | None) -> Stop | None:
        """What passes or fails in front of a sign-in page says nothing about the app, and is not to be healed."""
        lapse = await self.resources.sign_ins.lapse(execution, failed=stop is not None)
        if lapse is None or (stop and stop.failure.hint == _STAYS_SIGNED_OUT):
            return stop
        if self.may_start_over and not session_expiry.has_written(execution):
            raise SessionExpired(lapse)
        if stop is None:
            self.warnings.append(f"{lapse}. {_STAYS_SIGNED_OUT}")
            return None
        failure = stop.failure
        message = f"{failure.message}\n{lapse}"
        return Stop(
            stop.step,
            Broken(message, _STAYS_SIGNED_OUT, expected=failure.expected, seen=failure.seen, values=failure.values),
        )

    async def observe(self, execution: Execution, stop: Stop | None) -> None:
        """Take an execution's end as the verdict so far, with the evidence of a failure while its page is open."""
        stop = await self.judge_sign_in(execution, stop)
        if stop is None and self.mode in ("replay", "proposal"):  # after a recording, its proofs sign in again
            await self.resources.sign_ins.keep(execution)
        self._remarks, self._files = execution.remarks, {}
        self.error, self._failed_step = (stop.failure, stop.step) if stop else (None, None)
        self._passwords = passwords_of(execution.values)
        fails = stop is not None or any(shot.before for shot in execution.screenshots.shots.values())
        config, explains = execution.config, fails or self.resources.options.verbose
        is_frozen = stop is not None and await failure_details.is_frozen(execution)
        if explains or "on" in (config.trace, config.video):
            await execution.collect_secrets(thorough=not is_frozen)
        masker = execution.masker.hiding(self._passwords)
        self._problems = failure_details.page_problems(execution, masker, in_full=explains)
        self._acted_on = failure_details.actions_by_step(execution, masker) if explains else []
        if stop:
            stop.failure.hint = failure_details.advice(execution, stop.failure.message) or stop.failure.hint
        if stop and is_frozen:
            self.error = Broken(
                "the page stopped answering: one of its scripts has been running without a pause",
                "Look for an endless loop in the app, or raise actionTimeoutMs if it is only slow.",
                expected=stop.failure.expected,
            )
        if stop:  # what ended the scenario comes first
            differing = [(step, shot) for step, shot in execution.screenshots.shots.items() if shot.before]
            self.warnings += [f"in step {step + 1}, {shot.reason}" for step, shot in differing if step != stop.step]
        try:
            self._pictures = [self._saved(step, shot) for step, shot in sorted(execution.screenshots.shots.items())]
            if stop and config.screenshot != "off" and execution.person in execution.sessions and not is_frozen:
                await self._screenshot(execution, masker, self._artifact("failure", ".png"))
            if execution.tracer and (fails or config.trace == "on"):
                path = self._artifact("trace", ".zip")
                if await execution.tracer.save(path, masker, stop.failure.message if stop else None):
                    self._files["trace"] = self.project.relative(path)
            if config.video == "on" or (fails and config.video != "off"):
                await self._video(execution, self._artifact("video", ".webp"))
        except OSError as error:
            self.warnings.append(f"could not save the screenshot, trace or video: {error}")
        if stop and (on_failure := self.resources.on_failure) and not self.may_yet_pass:
            await on_failure(self.resources, execution, stop)

    async def _screenshot(self, execution: Execution, masker: Masker, path: Path) -> None:
        page = execution.page
        with contextlib.suppress(PlaywrightError, TimeoutError):  # a crashed or frozen page has no picture
            covered = secrets_on(page, masker)
            taking = page.screenshot(full_page=execution.config.screenshot == "full-page", mask=covered)
            write_atomic(path, await asyncio.wait_for(taking, _SCREENSHOT_SECONDS))
            self._files["screenshot"] = self.project.relative(path)

    def _saved(self, step: int, shot: Shot) -> PictureChange:
        files = {}
        for side, png in (("before", shot.before), ("after", shot.png), ("difference", shot.difference)):
            if png:
                write_atomic(path := self._artifact("picture", f".{step + 1}.{side}.png"), png)
                files[side] = self.project.relative(path)
        return PictureChange(step=step, variant=shot.variant, **files)

    async def _video(self, execution: Execution, path: Path) -> None:
        if not execution.has_browser:
            return
        video = execution.video_recorder
        masker = execution.masker.hiding(password for password in self._passwords if not is_plain(password))
        if video is None or execution.world.has_read_secret or await video.shows_secret(masker):
            if self.error:
                self.warnings.append("there is no video: this scenario uses a secret, which a picture could show")
        elif await video.save(path):
            self._files["video"] = self.project.relative(path)

    def _artifact(self, name: str, suffix: str) -> Path:
        variant = self.variant
        parts = (
            name,
            variant.row and f"example-{variant.row.number}",
            variant.device and slug(variant.device),
            variant.repeat and f"repeat-{variant.repeat}",
            self.failed_attempts and f"retry-{len(self.failed_attempts)}",
        )
        stem = "-".join(part for part in parts if isinstance(part, str))
        return self.project.store.artifacts_dir(self.scenario.key) / f"{stem}{suffix}"

    def clear_artifacts(self) -> None:
        """Those of an earlier run would pass for this one's."""
        for path in (
            self._artifact("failure", ".png"),
            self._artifact("trace", ".zip"),
            self._artifact("video", ".webp"),
            self._artifact("picture", ".png"),
        ):
            with contextlib.suppress(OSError):
                for each in (path, *path.parent.glob(f"{path.stem}-retry-*"), *path.parent.glob(f"{path.stem}.*.png")):
                    each.unlink(missing_ok=True)

    def result(self) -> ScenarioResult:
        project, scenario, row, error, proposal = self.project, self.scenario, self.row, self.error, self.proposal
        status: Status = (
            "skipped" if self.skipped else "red" if error else "green" if self.mode == "replay" else "yellow"
        )
        variant, quarantine = self.variant, project.config.quarantine
        result = ScenarioResult(
            feature=scenario.feature,
            scenario=scenario.title(row)
            + f" [{variant.device}]" * bool(variant.device)
            + f" (repeat {variant.repeat})" * bool(variant.repeat),
            name=scenario.name,
            example=row.number if row else None,
            line=scenario.line,
            device=variant.device,
            repeat=variant.repeat,
            tags=list(scenario.tags_of(row)),
            cache_file=project.store.cache_file(scenario.key),
            status=status,
            flaky=bool(self.failed_attempts) and not error,
            failed_attempts=self.failed_attempts,
            quarantined=bool(quarantine) and tag_filter(quarantine)(scenario.tags_of(row)),
            signs_in=[each.session for each in self.resources.sign_ins.sessions.signed_in_by(scenario, row)],
            blocked_by=error.sign_in.title if isinstance(error, NotSignedIn) else None,
            mode=self.mode,
            error=error.message if error else None,
            hint=error.hint if error else None,
            suggestions=self._suggestions(),
            page_problems=self._problems,
            expected=error.expected if isinstance(error, Failure) else None,
            seen=error.seen if isinstance(error, Failure) else None,
            expected_value=error.values[0] if isinstance(error, Failure) and error.values else None,
            seen_value=error.values[1] if isinstance(error, Failure) and error.values else None,
            failed_step=None if self._failed_step is None else scenario.steps[self._failed_step].text,
            failed_step_index=self._failed_step,
            started_at=self._started_at,
            duration_ms=round((time.monotonic() - self._started) * 1000),
            steps=[self._step(index, words) for index, words in enumerate(self._baseline_words())],
            warnings=self.warnings,
            screenshot=self._files.get("screenshot") or self._failed_picture(),
            trace=self._files.get("trace"),
            video=self._files.get("video"),
            pictures=self._pictures,
            proposal=self.proposal_file if proposal else None,
            verified=proposal.verified if proposal else None,
            narrative=proposal.narrative if proposal else None,
            notes=proposal.notes if proposal else [],
            adaptations=proposal.adaptations if proposal else self.adaptations,
            usage=self.usage,
        )
        return masked_result(result, self.resources.masker.hiding(self._passwords))

    def _failed_picture(self) -> str | None:
        """It serves as the screenshot wherever only one picture is shown."""
        return next((each.difference or each.after for each in self._pictures if each.step == self._failed_step), None)

    def _suggestions(self) -> list[str]:
        if self.error is None or self._failed_step is None:
            return []
        return [f"{self.scenario.steps[self._failed_step].keyword} {text}" for text in self.error.suggestions]

    def _baseline_words(self) -> list[list[str]]:
        recording = self.proposal.recording if self.proposal and self.mode != "replay" else self.recording
        if recording is None or not (own := own_baselines(recording, self.scenario, self.row)):
            return [[] for _ in self.scenario.steps]
        return describe([step.actions for step in recording.steps], own)

    def _step(self, index: int, baseline: list[str]) -> StepResult:
        step, remarks = self.scenario.steps[index], self._remarks[index] if self._remarks else Remarks()
        ran = self._remarks is not None and (
            self._failed_step is None or index < self._failed_step or remarks.seconds > 0
        )
        return StepResult(
            keyword=step.keyword,
            text=step.text,
            file=step.location.file,
            line=step.location.line,
            status="failed" if index == self._failed_step else "passed" if ran else "skipped",
            duration_ms=round(remarks.seconds * 1000),
            retries=remarks.retries,
            drift=bool(remarks.fallbacks),
            fallbacks=remarks.fallbacks,
            baseline=baseline,
            acted_on=self._acted_on[index] if self._acted_on else [],
        )


def masked_result(result: ScenarioResult, masker: Masker) -> ScenarioResult:
    """Only prose is masked. A secret that happens to be `green`, or a folder's name, must not break the format."""
    prose = ("error", "hint", "expected", "seen", "suggestions", "warnings", "adaptations")
    steps = [step.replace(fallbacks=masker.mask_json(step.fallbacks)) for step in result.steps]
    return result.replace(steps=steps, **{name: masker.mask_json(getattr(result, name)) for name in prose})
