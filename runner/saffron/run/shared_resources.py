"""What all the scenarios of a run share: the browser, the hooks, the sign-ins, the listeners."""

import asyncio
import contextlib
import copy
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from saffron.browser.artifacts.tracing import Tracer
from saffron.browser.artifacts.video import VideoRecorder
from saffron.browser.context_options import browser_options, named_origins
from saffron.browser.host import BrowserHost
from saffron.browser.reuse.page_pool import PagePool
from saffron.failure import Failure
from saffron.language.model import Row, Scenario
from saffron.project.project import Project
from saffron.project.sessions import Sessions, SignIn
from saffron.project.settings import has_app_per_worker
from saffron.replay.execution import Execution
from saffron.replay.player import Stop
from saffron.replay.python import calls
from saffron.review.staleness.renames import Renames
from saffron.run.auth.sign_ins import SignIns
from saffron.run.hooks.shell_hooks import HookFailed, run_hook, run_scenario_hook
from saffron.run.options import RunOptions
from saffron.run.recording.early_heal import EarlyHeal
from saffron.values.credentials import Suspicion
from saffron.values.secrets import Masker
from saffron_schema.events import Event, Listener, Progress

if TYPE_CHECKING:
    from saffron.record.seeding import Library

FailureHandler = Callable[["SharedResources", Execution, Stop], Awaitable[None]]
"""Awaited while the page of a failure is still open."""


class SharedResources:
    def __init__(
        self,
        project: Project,
        options: RunOptions,
        listeners: Sequence[Listener],
        host: BrowserHost | None = None,
        on_failure: FailureHandler | None = None,
    ) -> None:
        self.project = project
        self.options = options
        self.on_failure = on_failure
        self.host = host or BrowserHost(
            project.config, project.root, headed=options.headed, slow_mo_ms=options.slow_mo_ms
        )
        self._owns_host = host is None
        self.page_pool = PagePool(self.host)
        self._listeners = listeners
        self._closing: set[asyncio.Task[None]] = set()
        self.early_heal = EarlyHeal()
        self.has_app_per_worker = has_app_per_worker(project.written)
        self.sign_ins = SignIns(Sessions(project), self.host, app_per_worker=self.has_app_per_worker)
        self.renames = Renames(project)
        self._library = cache(self._read_library)
        self._views: dict[tuple[int, str | None], SharedResources] = {}

    def of(self, worker: int, device: str | None = None) -> "SharedResources":
        """These resources with one worker's addresses, on one device."""
        if (worker, device) not in self._views:
            self._views[worker, device] = view = copy.copy(self)
            view.project = self.project.for_worker(worker, device)
        return self._views[worker, device]

    @property
    def masker(self) -> Masker:
        return self.project.masker()

    @property
    def library(self) -> "Library | None":
        return self._library()

    def _read_library(self) -> "Library | None":
        from saffron.run.planning.earlier_recordings import library_for  # a plain replay loads no author

        return library_for(self.project, self.options)

    @property
    def resets(self) -> bool:
        return self.options.hooks and bool(self.project.config.reset)

    def warm_up(self, contexts: int, workers: int) -> None:
        """Start the browser while the app starts, and have a fresh context waiting for each worker."""
        self.host.warm_up()
        config = self.project.config
        if self._owns_host and not self.options.headed and not (self.resets and self.sign_ins.sessions.sign_ins):
            self.host.contexts_ahead = contexts
            if not config.storage_state and not config.context.client_certificates:
                options = browser_options(self.project, None, named_origins(config))
                self.host.prepare(1 if config.session else workers, options)

    def emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def busy(self, activity: str, scenario: str | None = None) -> None:
        self.emit(Progress(activity=activity, scenario=scenario and self.masker.mask(scenario)))

    @contextlib.asynccontextmanager
    async def execution(
        self, scenario: Scenario, row: Row | None, *, traced: bool = False, reset: bool = True
    ) -> AsyncIterator[Execution]:
        """In order: `reset`, the sign-ins that are due, the before hooks, the execution, the after hooks."""
        if reset and self.resets:
            await run_hook(self.project, "reset")
            await self.sign_ins.forget(self.project)
        signed_in = await self.sign_ins.obtain(self.project, scenario, row, self._sign_in_again)
        tracer = None
        if traced and self.project.config.trace != "off":
            tracer = Tracer(pictures=not self.masker.secrets)
        execution = Execution(
            self.host,
            self.project,
            scenario,
            row,
            tracer=tracer,
            signed_in={session: each.state for session, each in signed_in.items()},
            signed_out=self.sign_ins.sessions.starts_signed_out(scenario, row),
        )
        if traced and self.project.config.video != "off" and not execution.values.secrets():  # a picture has no mask
            execution.video_recorder = VideoRecorder()
        if self.sign_ins.sessions.is_sign_in(scenario):
            execution.issued_secrets.suspicion = Suspicion.SIGN_IN
        self.sign_ins.hand_over(execution, signed_in)
        async with contextlib.AsyncExitStack() as ending:
            if self.options.hooks:
                ending.push_async_callback(run_scenario_hook, self.project, "afterScenario", scenario, row)
            ending.push_async_callback(self._close, execution)
            if self.options.hooks:
                await run_scenario_hook(self.project, "beforeScenario", scenario, row)
            ending.push_async_callback(self._clean_up, execution)
            if self.options.hooks:
                await self._prepare(execution)
            ending.push_async_callback(self.sign_ins.discard_ended, execution)
            yield execution

    def _sign_in_again(self, sign_in: SignIn) -> contextlib.AbstractAsyncContextManager[Execution]:
        self.busy("signing in", sign_in.title)
        return self.execution(sign_in.scenario, sign_in.row, reset=False)

    async def _prepare(self, execution: Execution) -> None:
        try:
            await calls.run_before_hooks(execution)
        except Failure as failure:
            raise HookFailed(f"a before hook failed: {failure.message}", failure.hint) from None

    async def _clean_up(self, execution: Execution) -> None:
        if failures := await calls.finish(execution, hooks=self.options.hooks):
            raise HookFailed("\n".join(f"cleaning up failed: {each.message}" for each in failures), failures[0].hint)

    async def _close(self, execution: Execution) -> None:
        # The next scenario need not wait for this one's pages to close, unless they could write after a hook.
        self._closing.add(closing := asyncio.create_task(execution.close()))
        closing.add_done_callback(self._closing.discard)
        config = self.project.config
        if self.options.hooks and (config.reset or config.before_scenario or config.after_scenario):
            await asyncio.wait([closing])
        else:
            await asyncio.sleep(0)  # so that its pages are in the pool when the next scenario asks

    async def close(self) -> None:
        if self._owns_host:
            await self.host.close()
        else:
            await self.page_pool.close()
        await asyncio.gather(*self._closing)
