"""Playwright traces, grouped by step. Tracing never decides a verdict: when it fails, there is only no trace."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

from playwright.async_api import BrowserContext
from playwright.async_api import Error as PlaywrightError

from saffron.language.model import Step
from saffron.language.slugs import slug
from saffron.project.files import write_atomic
from saffron.values.secrets import Masker

_STOP_SECONDS = 60


class Tracer:
    def __init__(self, *, pictures: bool) -> None:
        """A picture cannot be redacted, so a project that has secrets is traced without `pictures`."""
        self._pictures = pictures
        self._people: dict[BrowserContext, str | None] = {}
        self._grouped: tuple[BrowserContext, Step] | None = None
        self._lines: dict[str, dict[int, str]] = {}

    async def start(self, context: BrowserContext, person: str | None) -> None:
        with contextlib.suppress(PlaywrightError):
            await context.tracing.start(screenshots=self._pictures, snapshots=True)
            self._people[context] = person

    async def group(self, context: BrowserContext, step: Step) -> None:
        if self._grouped and self._grouped[0] is context and self._grouped[1] is step:
            return  # a healer takes up the step that failed
        ending, self._grouped = self._grouped, None
        with contextlib.suppress(PlaywrightError):
            if ending:
                await ending[0].tracing.group_end()
            where = step.location
            await context.tracing.group(
                f"{step.keyword} {step.text}", location={"file": where.file, "line": where.line}
            )
            self._grouped = context, step
            self._lines.setdefault(where.file, {})[where.line] = f"{step.keyword} {step.text}"

    async def save(self, path: Path, masker: Masker, failure: str | None = None) -> bool:
        """The first person's trace goes to `path`, and each other's beside it. Raises `OSError`.

        The viewer shows a `failure` at the last step that started.
        """
        from saffron.browser.artifacts.trace_files import redacted  # a run without traces loads none of it

        for earlier in path.parent.glob(f"{path.stem}.as-*.zip"):
            earlier.unlink()
        # The unredacted files never enter the project.
        with tempfile.TemporaryDirectory() as folder:
            raw: dict[Path, Path] = {}
            for number, (context, person) in enumerate(self._people.items()):
                name = f"{path.stem}.as-{slug(masker.mask(person or 'default'))}.zip" if raw else path.name
                with contextlib.suppress(PlaywrightError, TimeoutError):
                    await asyncio.wait_for(
                        context.tracing.stop(path=(file := Path(folder, f"{number}.zip"))), _STOP_SECONDS
                    )
                    raw[path.with_name(name)] = file
            sources = {file: _source(lines) for file, lines in self._lines.items()}
            contents = await asyncio.to_thread(redacted, list(raw.values()), masker, sources, failure)
        for destination, content in zip(raw, contents, strict=True):
            write_atomic(destination, content)
        return bool(raw)


def _source(lines: dict[int, str]) -> str:
    """The steps that ran, at their lines. The rest of the file may spell out passwords that this trace never saw."""
    return "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
