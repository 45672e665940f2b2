"""One run, from its lock and hooks to its report."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from datetime import UTC, datetime

from saffron.browser.executables import find_browser
from saffron.browser.host import BrowserHost
from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.scaffold import protect_env_file
from saffron.project.selection import Selected
from saffron.project.settings import names_worker
from saffron.run.attempt import ScenarioAttempt
from saffron.run.auth.session_expiry import says_sign_out
from saffron.run.hooks.shell_hooks import HookFailed, run_hook
from saffron.run.hooks.web_server import web_server
from saffron.run.lifecycle import Lifecycle
from saffron.run.options import RunOptions
from saffron.run.planning.preflight import needs_browser, require_values
from saffron.run.planning.selection import select_for_run
from saffron.run.results.scenario_result import result_of
from saffron.run.scheduling.schedule import Job, Variant, run_all, variants_of
from saffron.run.scheduling.worker_count import WorkerLimit
from saffron.run.shared_resources import FailureHandler, SharedResources
from saffron.timestamps import timestamp
from saffron_schema.events import Listener, Notice, RunFinished, RunStarted, ScenarioFinished
from saffron_schema.proposal import Usage
from saffron_schema.report import WORST_FIRST, Report, ScenarioResult, Totals

_TEARDOWN_RUNS = "teardown is running; press Ctrl-C again to stop that too"
_ECHO_SECONDS = 0.25
"""One Ctrl-C can arrive twice: from the terminal, and from a program such as npm that passes it on."""


class Run:
    """Raises `SaffronError` when it cannot start. Once it has, it always ends in a report."""

    def __init__(
        self,
        project: Project,
        selection: Sequence[Selected],
        options: RunOptions,
        listeners: Sequence[Listener],
        *,
        host: BrowserHost | None = None,
        on_failure: FailureHandler | None = None,
    ) -> None:
        """A `host` is a browser that outlives the run."""
        config = project.config
        self._planned = select_for_run(project, selection, options)
        selection = self._planned.running
        require_values(project, selection)
        if needs_browser(selection) and not config.connect:
            find_browser(config, project.root, headed=options.headed)
        self.aborted = False
        """The app, a hook or the browser could not be started."""
        self._project, self._selection = project, selection
        self._resources = SharedResources(project, options, listeners, host, on_failure)
        self._results: list[ScenarioResult] = []
        self._errors: list[str] = []
        self._failures = 0
        self._interrupted = False
        self._interrupted_at = 0.0
        self._interruptible: asyncio.Future[None] | None = None
        self._tearing_down: asyncio.Future[None] | None = None

    def interrupt(self) -> None:
        """Stop the scenarios. Teardown still runs, until a further call stops that too. The report is still written."""
        if not self._interrupted:
            self._interrupted, self._interrupted_at = True, time.monotonic()
            if self._interruptible:
                self._interruptible.cancel()
            if self._tearing_down and not self._tearing_down.done():
                self._warn(_TEARDOWN_RUNS)
        elif self._tearing_down and time.monotonic() - self._interrupted_at > _ECHO_SECONDS:
            self._tearing_down.cancel()
            self._interrupted_at = math.inf  # its command is being ended, and that must finish

    async def finish(self) -> Report:
        resources, config = self._resources, self._project.config
        started, clock = datetime.now(UTC), time.monotonic()
        total = sum(len(self._variants(each)) for each in self._selection)
        # With one app, a `reset` would take the data from under another worker.
        workers = 1 if resources.resets and not resources.has_app_per_worker else config.workers
        limit = WorkerLimit.of(workers, total, app_per_worker=resources.has_app_per_worker)
        skipped = [
            result_of(ScenarioAttempt(resources, each.scenario, variant)).replace(status="skipped")
            for each in self._planned.skipped
            for variant in self._variants(each)
        ]
        for warning in (*self._project.warnings, *self._planned.hints, *protect_env_file(self._project)):
            self._warn(warning)
        async with self._run_lock() as is_locked:
            if not is_locked:  # interrupted while waiting: the report on disk is the other run's
                return self._report(started, clock, total + len(skipped))
            resources.emit(RunStarted(total=total + len(skipped), workers=limit.most))
            if self._selection:
                await self._with_app(limit)
            for result in skipped:
                self._add(result)
            report = self._report(started, clock, total + len(skipped))
            self._save_results()
            resources.emit(RunFinished(report=report))
        return report

    @contextlib.asynccontextmanager
    async def _run_lock(self) -> AsyncIterator[bool]:
        lock = self._project.store.run_lock()
        waited = False
        while not self._interrupted:
            try:
                lock.acquire(blocking=False)
                break
            except TimeoutError:
                if not waited:
                    self._warn("another run is using this project; waiting for it to finish")
                waited = True
                await asyncio.sleep(0.1)
        try:
            yield lock.is_locked
        finally:
            lock.release()

    async def _with_app(self, limit: WorkerLimit) -> None:
        resources = self._resources
        async with contextlib.AsyncExitStack() as cleanup:
            self._interruptible = asyncio.ensure_future(self._scenarios(limit, cleanup))
            try:
                await self._interruptible
            except asyncio.CancelledError:
                self._interrupted = True
            except SaffronError as error:
                self.aborted = True
                self._note(error)
            finally:
                await resources.close()

    async def _scenarios(self, limit: WorkerLimit, cleanup: contextlib.AsyncExitStack) -> None:
        resources, config, workers = self._resources, self._project.config, limit.most
        if contexts := sum(len(self._variants(each)) for each in self._selection if needs_browser([each])):
            resources.warm_up(contexts, limit.least)
        if config.web_server:
            resources.busy("starting the app")
        serving = self._projects_for(self._project.written.web_server, workers)
        await _all([cleanup.enter_async_context(web_server(project, self._warn)) for project in serving])
        if resources.options.hooks:
            cleanup.push_async_callback(self._teardown, workers)
            if config.setup:
                resources.busy("running setup")
                for project in self._projects_for(config.setup, workers):
                    await run_hook(project, "setup")
                self._project.reload_data()
        is_sign_in = self._planned.sessions.is_sign_in
        await run_all([self._job(each) for each in self._selection if is_sign_in(each.scenario)], limit)
        await run_all([self._job(each) for each in self._selection if not is_sign_in(each.scenario)], limit)

    def _projects_for(self, setting: object, workers: int) -> list[Project]:
        """A setting that names the worker is for each of them. Any other is for the run."""
        return [self._project.for_worker(worker) for worker in range(workers if names_worker(setting) else 1)]

    async def _teardown(self, workers: int) -> None:
        if not self._project.config.teardown:
            return
        self._resources.busy("running teardown")
        if self._interrupted:
            self._warn(_TEARDOWN_RUNS)
        self._tearing_down = asyncio.ensure_future(self._run_teardown(workers))
        try:
            await self._tearing_down
        except asyncio.CancelledError:
            self._note(HookFailed("teardown was stopped before it had finished", "Run its command yourself."))

    async def _run_teardown(self, workers: int) -> None:
        for project in self._projects_for(self._project.config.teardown, workers):
            try:
                await run_hook(project, "teardown")
            except HookFailed as error:
                self._note(error)

    def _variants(self, each: Selected) -> list[Variant]:
        if self._planned.sessions.is_sign_in(each.scenario) and each.scenario.key not in self._planned.chosen:
            return variants_of(each)
        devices = self._project.config.devices
        several = len(devices) > 1 and needs_browser([each])
        return variants_of(each, devices if several else [None], self._resources.options.repeat)

    def _job(self, each: Selected) -> Job:
        scenario, lifecycle = each.scenario, Lifecycle(self._resources, each.scenario)
        max_failures = self._project.config.max_failures

        async def run(variant: Variant, worker: int) -> None:
            if max_failures and self._failures >= max_failures:
                return
            result = await lifecycle.run(variant, worker)
            self._add(result)
            if result.status == "red" and not result.quarantined and not result.blocked_by:
                self._failures += 1
                if self._failures == max_failures:
                    self._warn(f"{max_failures} failed (--max-failures), so no more scenarios start")

        rows = each.rows or (None,)
        # Signing out would end the session under the other workers too.
        shares = not self._resources.has_app_per_worker and self._planned.sessions.needed_by(scenario, rows[0])
        alone = any("@serial" in scenario.tags_of(row) for row in rows) or bool(shares and says_sign_out(scenario))
        return Job(self._variants(each), run, alone)

    def _add(self, result: ScenarioResult) -> None:
        self._results.append(result)
        self._resources.emit(ScenarioFinished(result=result))

    def _warn(self, message: str) -> None:
        self._resources.emit(Notice(message=message))

    def _note(self, error: SaffronError) -> None:
        self._errors.append(self._resources.masker.mask("\n".join(filter(None, (error.message, error.hint)))))

    def _save_results(self) -> None:
        try:
            # Of a scenario's variants on several devices or repeats, the last one given is kept.
            self._project.store.save_results(
                sorted(self._results, key=lambda result: -WORST_FIRST.index(result.status))
            )
        except OSError as error:
            self._warn(f"could not save the results: {error}")

    def _report(self, started: datetime, clock: float, planned: int) -> Report:
        config = self._project.config
        results = sorted(self._results, key=lambda result: result.place)
        return Report(
            started_at=timestamp(started),
            duration_ms=round((time.monotonic() - clock) * 1000),
            base_url=config.base_url and self._resources.masker.mask(config.base_url),
            browser=config.browser,
            shard=self._planned.shard,
            interrupted=self._interrupted,
            errors=self._errors,
            totals=Totals.of(results),
            usage=sum((result.usage for result in results), Usage()),
            scenarios=results,
            planned=planned,
            strict=config.strict,
        )

    def exit_code(self, report: Report) -> int:
        if report.interrupted:
            return 130
        if self.aborted:
            return 2
        return int(report.failed)


async def _all(starting: Sequence[Awaitable[None]]) -> None:
    """Side by side. The first failure is raised only once none is halfway, so that each can be undone."""
    for result in await asyncio.gather(*starting, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
