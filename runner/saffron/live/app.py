"""The app under test: its web server and hooks, shared with any run that starts meanwhile."""

import asyncio
import contextlib
import os
from collections import ChainMap
from collections.abc import AsyncIterator

from saffron.browser.host import BrowserHost
from saffron.language.model import Row, Scenario
from saffron.project.config import load_env_file
from saffron.project.files import Stamp, stamp
from saffron.project.project import Project
from saffron.replay.execution import Execution
from saffron.run.hooks.shell_hooks import run_hook
from saffron.run.hooks.web_server import answers, web_server
from saffron.run.options import RunOptions
from saffron.run.shared_resources import SharedResources
from saffron_schema.events import Listener


class AppUnderTest:
    def __init__(
        self, project: Project, options: RunOptions, host: BrowserHost | None = None, *, is_ready: bool = False
    ) -> None:
        """A `host` is a browser that outlives this. `is_ready`: a run has started the app, and will stop it."""
        self.project = project
        self.listeners: list[Listener] = []
        self.variables: dict[str, str] = {}
        """Passwords that were typed while recording. They are in no file."""
        self._given = dict(project.env)
        project.env = ChainMap(self.variables, self._given)
        self.resources = self._first_resources = SharedResources(project, options, self.listeners, host)
        self._is_ready = self._is_borrowed = is_ready
        config = project.config
        self._has_hooks = options.hooks and any((config.setup, config.reset, config.teardown, config.before_scenario))
        self._servers = contextlib.AsyncExitStack()
        self._last_run = self._latest_run()

    @property
    def was_disturbed(self) -> bool:
        """A run has ended since the page was opened, and its hooks may have changed the app's data."""
        return self._has_hooks and self._latest_run() != self._last_run

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Hooks must not change the data under a run. Between turns, runs are free to start."""
        lock = self.project.store.run_lock()
        while self._has_hooks:
            with contextlib.suppress(TimeoutError):
                lock.acquire(blocking=False)
                break
            self.resources.busy("waiting for a run to finish")
            await asyncio.sleep(0.2)
        try:
            yield
        finally:
            if self._has_hooks:
                lock.release()

    async def open(self, scenario: Scenario, row: Row | None, exit_stack: contextlib.AsyncExitStack) -> Execution:
        """A fresh execution, which ends with `exit_stack`."""
        async with self.turn():
            await self.make_ready()
            self.resources.busy("opening the browser")
            return await exit_stack.enter_async_context(self.renew_resources().execution(scenario, row))

    def reread(self) -> None:
        """Take in a variable, a data value or a StepSet that has been added meanwhile."""
        project = self.project
        self._given |= {name: value for name, value in load_env_file(project.root)[0].items() if name not in os.environ}
        for path in project.index.changed_on_disk():
            project.index.reload(path)
        project.reload_data()

    def renew_resources(self) -> SharedResources:
        """Shared resources remember recordings, secrets and sign-ins, which may have changed meanwhile."""
        self.resources = SharedResources(self.project, self.resources.options, self.listeners, self.resources.host)
        return self.resources

    async def make_ready(self) -> None:
        config = self.project.config
        if config.web_server and not (self._is_ready and not await self.down_at()):
            self.resources.busy("starting the app")
            await self._servers.aclose()
            await self._servers.enter_async_context(web_server(self.project))
        needs_setup, self._is_ready = not self._is_ready or self.was_disturbed, True
        if needs_setup and self._has_hooks and config.setup:
            self.resources.busy("running setup")
            await run_hook(self.project, "setup")
            self.project.reload_data()
        self._last_run = self._latest_run()

    async def down_at(self) -> str | None:
        """The app's address, if nothing answers there."""
        config = self.project.config
        url = (config.web_server and config.web_server.url) or config.base_url
        return url if url and not await answers(url) else None

    async def close(self) -> None:
        async with self._servers:
            await self._first_resources.close()
            if self._is_ready and not self._is_borrowed and self._has_hooks and self.project.config.teardown:
                async with self.turn():
                    await run_hook(self.project, "teardown")

    def _latest_run(self) -> Stamp:
        return stamp(self.project.store.reports_dir / "latest.json")
