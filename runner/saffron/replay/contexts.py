"""Opens a clean browser context, or an HTTP client, for each person in an execution, and closes them."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable
from typing import TYPE_CHECKING

from saffron.browser import urls
from saffron.browser.context_options import State, browser_options, extra_headers, http_options
from saffron.browser.session import Session
from saffron.browser.web_socket_relay import relay_web_sockets
from saffron.failure import Broken
from saffron.project.settings import names_worker
from saffron.values.credentials import Suspicion

if TYPE_CHECKING:
    from saffron.replay.execution import Execution

_CLOSE_SECONDS = 15


async def open_for_person(execution: "Execution") -> None:
    """For the current step's, unless they have one."""
    if execution.has_browser and execution.person not in execution.sessions:
        await _open_session(execution)
    elif not execution.has_browser and execution.person not in execution.clients:
        options = http_options(execution.project, _starting_state(execution), execution.allowed_origins)
        execution.clients[execution.person] = await execution.host.new_http(options)


async def close_all(execution: "Execution") -> None:
    pool = execution.page_pool
    closing: list[Awaitable[object]] = [
        pool.release(each.context, each.listeners, passed=execution.has_passed) if pool else each.context.close()
        for each in execution.sessions.values()
    ]
    closing += [client.dispose() for client in execution.clients.values()]
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*closing, return_exceptions=True), _CLOSE_SECONDS)


async def _open_session(execution: "Execution") -> None:
    project, config, origins = execution.project, execution.config, execution.allowed_origins
    options = browser_options(project, _starting_state(execution), origins)
    if execution.page_pool and config.base_url:
        context = await execution.page_pool.new_context(options, urls.origin(config.base_url))
    else:
        context = await execution.host.new_context(options)
    execution.sessions[execution.person] = session = Session(context, config, lambda: execution.step)
    execution.console_log.listen(context, session.listeners)
    session.listeners.on(context, "request", execution.issued_secrets.note_request)
    session.network.keep_bodies, session.network.held = execution.keep_bodies, execution.mocks.held
    if headers := extra_headers(project):
        per_worker = [name for name, text in config.context.extra_http_headers.items() if names_worker(text)]
        await execution.host.send_headers(context, origins, headers, per_worker=per_worker)
        relay_options = http_options(project, None, origins) | {"extra_http_headers": headers}
        await relay_web_sockets(context, origins, relay_options, session.note_message)
        execution.http.patch_context()
    await execution.clock.include(context)
    if execution.video_recorder:
        await execution.video_recorder.start(context)
    if execution.tracer:
        await execution.tracer.start(context, execution.person)


def _starting_state(execution: "Execution") -> State:
    """A named person starts from their own state only, so that two people never share a sign-in."""
    person, config = execution.person, execution.config
    if person is None:
        name = None if execution.signed_out else config.storage_state
    elif person in execution.signed_in:
        execution.issued_secrets.note_state(execution.signed_in[person], Suspicion.SIGN_IN)
        return execution.signed_in[person]
    else:
        settings = config.sessions.get(person)
        name = settings.storage_state if settings and not settings.sign_in else None
    if name is None:
        return None
    path = execution.project.root / name
    if not path.is_file():
        raise Broken(f"the storageState file {name} does not exist", "Create it first, for example in `setup`.")
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):  # Playwright says what is wrong
        execution.issued_secrets.note_state(json.loads(path.read_bytes()), Suspicion.SIGN_IN)
    return path
