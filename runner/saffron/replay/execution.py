"""One pass through a scenario: its values, its current step, and all that its steps have done so far."""

import asyncio
import contextlib
import json
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from playwright.async_api import APIRequestContext, Page, StorageState

from saffron.baseline.evidence import StepEvidence
from saffron.browser import urls
from saffron.browser.artifacts.tracing import Tracer
from saffron.browser.artifacts.video import VideoRecorder
from saffron.browser.clock import Clock
from saffron.browser.console_log import ConsoleLog
from saffron.browser.context_options import (
    State,
    browser_options,
    extra_headers,
    http_options,
    named_origins,
    state_file,
)
from saffron.browser.host import BrowserHost
from saffron.browser.http_client import HttpClient
from saffron.browser.issued_secrets import IssuedSecrets
from saffron.browser.mocks import Mocks
from saffron.browser.network_log import Exchange
from saffron.browser.reuse.page_pool import PagePool
from saffron.browser.session import Session
from saffron.browser.web_socket_relay import relay_web_sockets
from saffron.browser.write_shield import WriteShield
from saffron.deadline import Deadline, Immediate
from saffron.failure import Broken, translating
from saffron.language.model import Row, Scenario
from saffron.locators.element_state import Reading
from saffron.project.project import Project
from saffron.project.settings import names_worker
from saffron.replay.assertions.screenshots import Screenshots
from saffron.replay.dry_run import is_dry_run
from saffron.replay.python.world import RunningWorld
from saffron.values.credentials import Suspicion, credentials_in
from saffron.values.parameters import texts_of
from saffron.values.scope import Values
from saffron.values.secrets import Masker
from saffron.values.tokens import TokenError
from saffron.wording.english.time_limits import split_time_limit
from saffron_schema.actions import Action, Response
from saffron_schema.baseline import Baseline, FactName

_ADDRESS = re.compile(r"https?://[^\s\"'”’]+")
_CLOSE_SECONDS = 15


@dataclass
class Reply:
    """The answer to a `request` action."""

    step: int
    request: str
    status: int
    text: str
    url: str
    """Where its redirects ended."""
    judged: bool = False
    """A step has checked its status."""
    lacks_a_field: bool = False
    """A check says so, which a refusal would pass as well."""


@dataclass
class Remarks:
    """What the report says about a step besides its verdict."""

    seconds: float = 0
    retries: int = 0
    fallbacks: list[str] = field(default_factory=list)


@dataclass
class LastAction:
    """What the latest action or check met, for its recording and its baseline."""

    reading: Reading | None = None
    option_values: list[str] = field(default_factory=list)
    flaws: set[str] = field(default_factory=set)
    choice_shown: bool | None = None
    """What a select did with its choice, as an action's `shown` says it."""


@dataclass(frozen=True)
class Performed:
    """An action or check that was tried, with its operands resolved."""

    step: int
    person: str | None
    action: Action
    url: str
    """The page's address before it."""


class RenameWatch(Protocol):
    """Says when it is no use to wait for an action's element, as a heal will follow."""

    async def is_renamed_again(self, execution: "Execution", action: Action) -> bool: ...

    async def is_renamed(self, execution: "Execution", action: Action) -> bool: ...


class Execution:
    def __init__(
        self,
        host: BrowserHost,
        project: Project,
        scenario: Scenario,
        row: Row | None = None,
        *,
        values: Values | None = None,
        tracer: Tracer | None = None,
        signed_in: Mapping[str, StorageState] | None = None,
        signed_out: bool = False,
    ) -> None:
        """`signed_in` has what each session's `signIn` left. `signed_out` sets `session` and `storageState` aside."""
        self.project = project
        self.config = project.config
        self.scenario = scenario
        self.row = row
        self.values = values or project.values(scenario, row)
        self.tracer = tracer
        self.video_recorder: VideoRecorder | None = None
        self.rename_watch: RenameWatch | None = None
        self.new_deadline: Callable[[float, float], Deadline] = Deadline
        self.shield: WriteShield | None = None
        """Set once a suggested heal has been tried."""
        self.page_pool: PagePool | None = None
        """Where its pages come from, and go back to if it `has_passed`. Without one, each context is new."""
        self.has_passed = False
        self.will_retry = False
        """The present action gets another try or a heal if it fails, so that failure needs no explanation."""
        self.screenshots = Screenshots()
        self.mocks = Mocks(self.config, project.root)
        self.clock = Clock(scenario.steps)
        self._masker = Masker(parent=project.masker())
        self._masker.add(project.credentials)
        self.issued_secrets = IssuedSecrets(self._masker, self._is_spelled_out)
        self.world = RunningWorld(project, self.values, self._masker)
        self.step = 0
        self.trigger_step = 0
        """The latest step that did something to the app."""
        self.remarks = [Remarks() for _ in scenario.steps]
        self.sessions: dict[str | None, Session] = {}
        self.clients: dict[str | None, APIRequestContext] = {}
        """What an @api scenario has in place of `sessions`."""
        self.performed: list[Performed] = []
        self.console_log = ConsoleLog(lambda: self.step)
        self.replies: list[Reply] = []
        self.expected_responses: list[Response] = []
        """Resolved. A server error that one of them names is no surprise."""
        self.origins = {urls.origin(url) for url in (self.config.base_url, self.config.api.base_url) if url}
        """The app's own, as against those of third parties."""
        self.last_filled = ""
        """In words, the field that was last filled in."""
        self.last_action = LastAction()
        self.baselines: Sequence[Baseline | None] = []
        """What each step did when it was recorded, if it has been."""
        self.failing_reads: dict[str, Exchange] = {}
        """At a first recording, by their paths, the reads of a loading page that got a 5xx."""
        self.evidence: defaultdict[int, StepEvidence] = defaultdict(StepEvidence)
        """What each step's actions and checks have met. The network's part is added at the end."""
        self.observed: list[Baseline] = []
        """What each step did, once a replay has been judged."""
        self.observes_all = False
        """Its baselines may be stored, so it also observes the facts that it is not judged by."""
        self.keep_bodies = False
        self.recorded_at_rest = False
        """Each check held on a settled page when it was recorded, so none is about a write that is under way."""
        self.host = host
        self.signed_in = signed_in or {}
        self.signed_out = signed_out

    @property
    def masker(self) -> Masker:
        """The registry of this execution's secrets. Call `collect_secrets` first, for those that the browser holds."""
        self.project.masker()  # a feature may have named another variable since
        self._masker.add_variables(self.values.secrets())
        for name, value in self.values.captured.items():
            if value in self._masker.hidden or value in credentials_in(value, name):
                self._masker.add([value], f"{{captured:{name}}}")
        return self._masker

    async def collect_secrets(self, *, thorough: bool = False) -> Masker:
        await self.issued_secrets.collect(self.sessions.values(), self.clients.values(), thorough=thorough)
        return self.masker

    def _is_spelled_out(self, value: str) -> bool:
        """What a step says or made up is test data, even as a cookie."""
        said = (text for step in self.scenario.steps for text in texts_of(step))
        return any(value in text for text in (*said, *self.values.unique.values()))

    @property
    def has_browser(self) -> bool:
        return "@api" not in self.scenario.tags and not (self.row and "@api" in self.row.tags)

    @property
    def person(self) -> str | None:
        name = self.scenario.steps[self.step].session
        if name is None:
            return None if self.signed_out else self.config.session
        return self.values.resolve(name, self.step)

    @property
    def session(self) -> Session:
        if self.person not in self.sessions:
            raise Broken("an @api scenario has no browser", "Remove the @api tag, or use request steps only.")
        return self.sessions[self.person]

    @property
    def page(self) -> Page:
        return self.session.page

    @property
    def http(self) -> HttpClient:
        context = self.session.context.request if self.has_browser else self.clients[self.person]
        return HttpClient(context, self.allowed_origins, extra_headers(self.project))

    @property
    def allowed_origins(self) -> list[str]:
        """Where the config's credentials and headers go, and an agent may. Without a `baseURL`, the steps say."""
        if named := named_origins(self.config):
            return named
        texts = list(self.config.pages.values())
        for at, step in enumerate(self.scenario.steps):
            with contextlib.suppress(TokenError):  # its own step says so
                texts.append(self.values.resolve(step.text.partition("{captured:")[0], at))
        return urls.with_https(urls.origin(url) for text in texts for url in _ADDRESS.findall(text))

    @property
    def baseline(self) -> Baseline | None:
        return self.baseline_at(self.step)

    def baseline_at(self, step: int) -> Baseline | None:
        return self.baselines[step] if step < len(self.baselines) else None

    @property
    def expects_error_page(self) -> bool:
        return bool(self.baseline and self.baseline.error_page)

    def observes(self, fact: FactName) -> bool:
        return self.observes_all or (self.baseline is not None and fact not in (self.baseline.unobserved or ()))

    def is_own(self, exchange: Exchange) -> bool:
        return exchange.is_data and urls.origin(exchange.request.url) in self.origins

    @property
    def time_limit_ms(self) -> float | None:
        """What the current step allows itself, as in `within 20 seconds`."""
        _, amount, unit_ms = split_time_limit(self.scenario.steps[self.step].wording)
        if amount is None:
            return None
        said = self.values.resolve(amount, self.step).strip()
        if not said.replace(".", "", 1).isdecimal() or not float(said):
            raise Broken(f"the time limit {amount} is not a number above 0", "Write it as `within 20 seconds`.")
        return float(said) * unit_ms

    def deadline(self, timeout_ms: float | None = None) -> Deadline:
        if is_dry_run():
            return Immediate()
        timeout_ms = timeout_ms or self.time_limit_ms or self.config.action_timeout_ms
        return self.new_deadline(timeout_ms, self.config.poll_interval_ms)

    def note_performed(self, action: Action) -> None:
        if is_dry_run():
            return
        session = self.sessions.get(self.person)
        self.performed.append(Performed(self.step, self.person, action, session.page.url if session else ""))

    def revise(self, scenario: Scenario, kept: int) -> None:
        """Go on with a scenario whose first `kept` steps are the present ones."""
        self.scenario = scenario
        self.step = min(self.step, max(kept - 1, 0))
        self.trigger_step = min(self.trigger_step, self.step)
        self.remarks[kept:] = [Remarks() for _ in scenario.steps[len(self.remarks[:kept]) :]]
        self.values.revise(scenario.steps)
        for step in [step for step in self.evidence if step >= kept]:
            del self.evidence[step]
        for step in [step for step in self.screenshots.shots if step >= kept]:
            self.screenshots.begin(step)

    async def enter(self, step: int) -> None:
        """Make `step` the current one, and open its person's context if this is their first."""
        self.step = step
        with translating("open a browser context"):
            if self.has_browser and self.person not in self.sessions:
                await self._open_session()
            elif not self.has_browser and self.person not in self.clients:
                options = http_options(self.project, self._starting_state(), self.allowed_origins)
                self.clients[self.person] = await self.host.new_http(options)
            if self.shield and self.has_browser:
                await self.shield.cover(self.session, step)
            if self.tracer and self.has_browser:
                await self.tracer.group(self.session.context, self.scenario.steps[step])

    async def close(self) -> None:
        self.mocks.close()
        pool = self.page_pool
        closing: list[Awaitable[object]] = [
            pool.release(each.context, each.listeners, passed=self.has_passed) if pool else each.context.close()
            for each in self.sessions.values()
        ]
        closing += [client.dispose() for client in self.clients.values()]
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing, return_exceptions=True), _CLOSE_SECONDS)

    async def _open_session(self) -> None:
        project, config, origins = self.project, self.config, self.allowed_origins
        options = browser_options(project, self._starting_state(), origins)
        if self.page_pool and config.base_url:
            context = await self.page_pool.new_context(options, urls.origin(config.base_url))
        else:
            context = await self.host.new_context(options)
        self.sessions[self.person] = session = Session(context, config, lambda: self.step)
        self.console_log.listen(context, session.listeners)
        session.listeners.on(context, "request", self.issued_secrets.note_request)
        session.network.keep_bodies, session.network.held = self.keep_bodies, self.mocks.held
        if headers := extra_headers(project):
            per_worker = [name for name, text in config.context.extra_http_headers.items() if names_worker(text)]
            await self.host.send_headers(context, origins, headers, per_worker=per_worker)
            relay_options = http_options(project, None, origins) | {"extra_http_headers": headers}
            await relay_web_sockets(context, origins, relay_options, session.note_message)
            self.http.patch_context()
        await self.clock.include(context)
        if self.video_recorder:
            await self.video_recorder.start(context)
        if self.tracer:
            await self.tracer.start(context, self.person)

    def _starting_state(self) -> State:
        if self.person is not None and self.person in self.signed_in:
            self.issued_secrets.note_state(self.signed_in[self.person], Suspicion.SIGN_IN)
            return self.signed_in[self.person]
        if path := state_file(self.project, self.person, signed_out=self.signed_out):
            with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):  # Playwright will say why
                self.issued_secrets.note_state(json.loads(path.read_bytes()), Suspicion.SIGN_IN)
        return path
