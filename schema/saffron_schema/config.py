"""saffron.config.json"""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from saffron_schema.base import Model
from saffron_schema.target import Text

Positive = Annotated[int, Field(gt=0)]
HttpUrl = Annotated[str, Field(pattern=r"^https?://[^\s/]")]
Address = Annotated[str, Field(pattern=r"^(https?://[^\s/]|\{env:)")]
"""A URL that may hold `{env:NAME}` and `{worker}`."""
BrowserName = Literal["chromium", "chrome", "msedge", "firefox", "webkit"]
ProviderName = Literal["auto", "builtin", "anthropic", "claude", "openai", "claude-code", "codex", "cursor", "command"]
Hook = Text | list[Text]


class Viewport(Model):
    width: Positive
    height: Positive


class Credentials(Model):
    username: str
    password: str
    origin: HttpUrl | None = None
    """Send them to this origin only."""
    send: Literal["unauthorized", "always"] | None = None


class ClientCertificate(Model):
    """Paths count from the project root."""

    origin: HttpUrl
    cert_path: Text | None = None
    key_path: Text | None = None
    pfx_path: Text | None = None
    passphrase: str | None = None


class Geolocation(Model):
    latitude: Annotated[float, Field(ge=-90, le=90)]
    longitude: Annotated[float, Field(ge=-180, le=180)]
    accuracy: Annotated[float, Field(ge=0)] | None = None


class ContextConfig(Model):
    """Options of each browser context, as in Playwright. Credentials, headers and the locale take `{env:NAME}`."""

    http_credentials: Credentials | None = None
    ignore_https_errors: bool = Field(default=False, alias="ignoreHTTPSErrors")
    client_certificates: list[ClientCertificate] = Field(default_factory=list)
    extra_http_headers: dict[str, str] = Field(default_factory=dict, alias="extraHTTPHeaders")
    locale: Text | None = None
    geolocation: Geolocation | None = None
    permissions: list[Text] = Field(default_factory=list)
    color_scheme: Literal["light", "dark", "no-preference"] | None = None


class SessionConfig(Model):
    sign_in: Text | None = None
    """The scenario that signs in, such as `features/auth.feature:Sign in as admin`."""
    max_age_ms: Positive | None = None
    """How long a sign-in lasts, where its cookies do not say."""
    storage_state: Text | None = None
    """A Playwright storage state file, for a session with no `signIn`."""


class TaggedHook(Model):
    command: Text
    tags: Text | None = None
    """A tag expression. Without one, the command is for every scenario."""


ScenarioHook = Text | TaggedHook | list[Text | TaggedHook]


def scenario_hooks(setting: ScenarioHook | None) -> list[TaggedHook]:
    listed = setting if isinstance(setting, list) else [setting] if setting else []
    return [TaggedHook(command=each) if isinstance(each, str) else each for each in listed]


class ServiceConfig(Model):
    base_url: Address = Field(alias="baseURL")
    headers: dict[str, str] = Field(default_factory=dict)


class ApiConfig(Model):
    base_url: Address | None = Field(default=None, alias="baseURL")
    """Where `request` goes. The default is the project's `baseURL`."""
    headers: dict[str, str] = Field(default_factory=dict)
    """Sent with each API step that goes there. Values take `{env:NAME}`."""
    services: dict[str, Address | ServiceConfig] = Field(default_factory=dict)


class WebServer(Model):
    command: Text
    url: Address | None = None
    """Polled until it answers. The default is `baseURL`."""
    timeout_ms: Positive = 60_000
    reuse_existing: bool | None = None
    """Use a server that already answers. The default is true, unless the variable `CI` is set."""


class Price(Model):
    """Dollars for a million tokens."""

    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None


class Config(Model):
    """The settings of one project."""

    schema_url: str | None = Field(default=None, alias="$schema")
    base_url: Address | None = Field(default=None, alias="baseURL")
    """A prefix, query included, for every relative URL."""
    features: Text = "features"
    data_dir: Text = "data"
    env: Text | None = None
    """Chooses an entry of `environments`, and lays `file.<env>.json` over `file.json` in the data folder."""
    environments: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)
    """Any keys, laid over the others by `--env`. A null takes a key away."""
    pages: dict[str, Text] = Field(default_factory=dict)
    """Names for URLs, for steps that name a page. `home` is `/` unless it is given."""

    action_timeout_ms: Positive = 5000
    poll_interval_ms: Positive = 100
    retries: Annotated[int, Field(ge=0, le=10)] = 1
    fail_on_server_error: bool = True
    """A 5xx answer from the app that no step expects turns the scenario red."""
    background_requests: list[Text] = Field(default_factory=list)
    """Patterns of URLs, such as a long poll's, that are never waited for and whose errors do not count."""

    browser: BrowserName = "chromium"
    browser_path: Text | None = None
    connect: Text | None = None
    """The address of a `playwright run-server`."""
    viewport: Viewport | None = None
    device: Text | list[Text] | None = None
    """With several, each scenario runs on each."""
    context: ContextConfig = Field(default_factory=ContextConfig)
    timezone: Text | None = None
    date_locale: Text = "en-US"
    test_id_attribute: Text = "data-testid"

    storage_state: Text | None = None
    sessions: dict[str, SessionConfig] = Field(default_factory=dict)
    session: Text | None = None
    """The session that scenarios start in, unless they are tagged @signed-out."""
    api: ApiConfig = Field(default_factory=ApiConfig)

    web_server: WebServer | None = None
    setup: Hook | None = None
    teardown: Hook | None = None
    reset: Hook | None = None
    """Runs before every execution, proofs included. Executions then do not overlap, unless each worker has an app."""
    before_scenario: ScenarioHook | None = None
    after_scenario: ScenarioHook | None = None
    """Runs after every execution, also one that failed."""
    hook_timeout_ms: Positive = 300_000

    workers: Positive | Literal["auto"] = 1
    isolation: Literal["auto", "context"] = "auto"
    """With `auto`, a replay may get the wiped page of an earlier one. With `context`, every browser context is new."""
    skip: Text | None = None
    """A tag expression. Its scenarios are counted, and do not run."""
    quarantine: Text | None = None
    """A tag expression. Its scenarios run and are reported, and never fail the run."""
    scenario_retries: Annotated[int, Field(ge=0, le=10)] = 0
    """Further tries at a red scenario. One that passes then is flaky."""
    max_failures: Positive | None = None
    shard_by: Literal["scenario", "file"] = "scenario"
    screenshot: Literal["viewport", "full-page", "off"] = "viewport"
    trace: Literal["off", "on", "retain-on-failure"] = "off"
    video: Literal["off", "on", "retain-on-failure"] = "off"
    """A scenario that uses a secret is not filmed."""
    picture_threshold: Annotated[float, Field(ge=0, lt=1)] = 0.05
    """How far two colours may be apart in a visual check, from 0 to 1, before their pixel counts as changed."""
    picture_max_diff_pixels: Annotated[int, Field(ge=0)] = 0
    """How many changed pixels a visual check lets pass."""

    strict: bool = False
    assertion_policy: Literal["strict", "adaptable-mid"] = "strict"
    verify_proposals: bool = True
    stability_proofs: Annotated[int, Field(ge=0, le=10)] = 0
    row_proofs: Annotated[int, Field(ge=0)] | None = None
    """How many other Examples rows are proved. The default is every row."""
    reuse_steps: bool = True

    provider: ProviderName = "auto"
    agent_command: list[Text] | None = None
    """The program and arguments that the `command` provider starts."""
    agent_timeout_ms: Positive = 900_000
    model: Text | None = None
    heal_model: Text | None = None
    model_url: HttpUrl | None = Field(default=None, alias="modelURL")
    """The Chat Completions server of the `openai` provider, such as http://localhost:11434/v1."""
    model_options: dict[str, JsonValue] = Field(default_factory=dict)
    """Added as it is to each request to the model, such as `{"reasoning_effort": "none"}`."""
    max_output_tokens: Positive | None = None
    """For one answer of the model. The default is 16,000 for `anthropic`, and the server's own for `openai`."""
    max_turns: Positive = 100
    max_cost_usd: Annotated[float, Field(gt=0)] | None = None
    prices: dict[str, Price] = Field(default_factory=dict)
    snapshot_mode: Literal["none", "full"] = "none"
    allowed_origins: list[HttpUrl] | None = None

    @property
    def devices(self) -> list[str]:
        return [self.device] if isinstance(self.device, str) else self.device or []
