"""Saves a scenario's screenshot, trace and video, and the pictures of its visual checks."""

import asyncio
import contextlib
from pathlib import Path

from playwright.async_api import Error as PlaywrightError

from saffron.browser.artifacts.screenshot_masks import secrets_on
from saffron.language.model import Scenario
from saffron.language.slugs import slug
from saffron.project.files import write_atomic
from saffron.project.project import Project
from saffron.replay.assertions.screenshots import Shot
from saffron.replay.execution import Execution
from saffron.replay.player import Stop
from saffron.run.scheduling.schedule import Variant
from saffron.values.credentials import is_plain
from saffron.values.passwords import passwords_of
from saffron.values.secrets import Masker
from saffron_schema.appearance import PictureChange

_SCREENSHOT_SECONDS = 5
_NO_VIDEO = "there is no video: this scenario uses a secret, which a picture could show"
_NAMES = {"screenshot": "failure{}.png", "trace": "trace{}.zip", "video": "video{}.webp"}


class Artifacts:
    def __init__(self, project: Project, scenario: Scenario, variant: Variant, retry: int) -> None:
        self.files: dict[str, str] = {}
        """The `screenshot`, `trace` and `video` that were saved, from the project root."""
        self.pictures: list[PictureChange] = []
        self._project = project
        self._folder = project.store.artifacts_dir(scenario.key)
        parts = (
            variant.row and f"example-{variant.row.number}",
            variant.device and slug(variant.device),
            variant.repeat and f"repeat-{variant.repeat}",
            retry and f"retry-{retry}",
        )
        self._mark = "".join(f"-{part}" for part in parts if part)

    def clear(self) -> None:
        """Those of an earlier run would pass for this one's."""
        marks = self._mark, f"{self._mark}-retry-*"
        for pattern in (name.format(mark) for name in (*_NAMES.values(), "picture{}.*.png") for mark in marks):
            with contextlib.suppress(OSError):
                for path in self._folder.glob(pattern):
                    path.unlink(missing_ok=True)

    async def save(self, execution: Execution, stop: Stop | None, *, is_frozen: bool) -> list[str]:
        """Those that the config asks for. Returns warnings."""
        config, shots, passwords = execution.config, execution.screenshots.shots, passwords_of(execution.values)
        masker = execution.masker.hiding(passwords)
        fails = stop is not None or any(shot.before for shot in shots.values())
        self.files = {}
        try:
            self.pictures = [self._picture(step, shot) for step, shot in sorted(shots.items())]
            if stop and config.screenshot != "off" and execution.person in execution.sessions and not is_frozen:
                await self._screenshot(execution, masker)
            tracer = execution.tracer if fails or config.trace == "on" else None
            if tracer and await tracer.save(self._path("trace"), masker, stop.failure.message if stop else None):
                self._keep("trace")
            if execution.has_browser and (config.video == "on" or (fails and config.video != "off")):
                video = execution.video_recorder
                masker = execution.masker.hiding(each for each in passwords if not is_plain(each))
                if video is None or execution.world.has_read_secret or await video.shows_secret(masker):
                    return [_NO_VIDEO] if stop else []
                if await video.save(self._path("video")):
                    self._keep("video")
        except OSError as error:
            return [f"could not save the screenshot, trace or video: {error}"]
        return []

    async def _screenshot(self, execution: Execution, masker: Masker) -> None:
        page = execution.page
        with contextlib.suppress(PlaywrightError, TimeoutError):  # a crashed or frozen page has no picture
            covered = secrets_on(page, masker)
            taking = page.screenshot(full_page=execution.config.screenshot == "full-page", mask=covered)
            write_atomic(self._path("screenshot"), await asyncio.wait_for(taking, _SCREENSHOT_SECONDS))
            self._keep("screenshot")

    def _picture(self, step: int, shot: Shot) -> PictureChange:
        files = {}
        for side, png in (("before", shot.before), ("after", shot.png), ("difference", shot.difference)):
            if png:
                write_atomic(path := self._folder / f"picture{self._mark}.{step + 1}.{side}.png", png)
                files[side] = self._project.relative(path)
        return PictureChange(step=step, variant=shot.variant, **files)

    def _path(self, kind: str) -> Path:
        return self._folder / _NAMES[kind].format(self._mark)

    def _keep(self, kind: str) -> None:
        self.files[kind] = self._project.relative(self._path(kind))
