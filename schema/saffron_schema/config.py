"""saffron.config.json"""

from typing import Annotated, Literal

from pydantic import Field

from saffron_schema.base import Model
from saffron_schema.target import Text

Positive = Annotated[int, Field(gt=0)]
HttpUrl = Annotated[str, Field(pattern=r"^https?://[^\s/]")]
BrowserName = Literal["chromium", "chrome", "msedge", "firefox", "webkit"]
ProviderName = Literal["auto", "builtin", "anthropic", "claude", "openai", "claude-code", "codex", "cursor", "command"]
Hook = Text | list[Text]


class Viewport(Model):
    width: Positive
    height: Positive


class SessionConfig(Model):
    storage_state: Text | None = None


class ServiceConfig(Model):
    base_url: HttpUrl = Field(alias="baseURL")


class ApiConfig(Model):
    base_url: HttpUrl | None = Field(default=None, alias="baseURL")
    """Where `request` goes. The default is the project's `baseURL`."""
    services: dict[str, HttpUrl | ServiceConfig] = Field(default_factory=dict)


class WebServer(Model):
    command: Text
    url: HttpUrl | None = None
    """Polled until it answers. The default is `baseURL`."""
    timeout_ms: Positive = 60_000
    reuse_existing: bool = True


class Price(Model):
    """Dollars for a million tokens."""

    input: float
    output: float
    cache_read: float | None = None
    cache_write: float | None = None


class Config(Model):
    """The settings of one project."""

    schema_url: str | None = Field(default=None, alias="$schema")
    base_url: HttpUrl | None = Field(default=None, alias="baseURL")
    """A prefix, query included, for every relative URL."""
    features: Text = "features"
    data_dir: Text = "data"
    env: Text | None = None
    """Lays `file.<env>.json` over `file.json` in the data folder."""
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
    device: Text | None = None
    timezone: Text | None = None
    date_locale: Text = "en-US"
    test_id_attribute: Text = "data-testid"

    storage_state: Text | None = None
    sessions: dict[str, SessionConfig] = Field(default_factory=dict)
    api: ApiConfig = Field(default_factory=ApiConfig)

    web_server: WebServer | None = None
    setup: Hook | None = None
    teardown: Hook | None = None
    reset: Hook | None = None
    """Runs before every execution, proofs included. Executions then do not overlap."""
    hook_timeout_ms: Positive = 300_000

    workers: Positive | Literal["auto"] = 1
    shard_by: Literal["scenario", "file"] = "scenario"
    screenshot: Literal["viewport", "full-page", "off"] = "viewport"
    trace: Literal["off", "on", "retain-on-failure"] = "off"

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
    max_output_tokens: Positive | None = None
    """For one answer of the model. The default is 16,000 for `anthropic`, and the server's own for `openai`."""
    max_turns: Positive = 100
    max_cost_usd: Annotated[float, Field(gt=0)] | None = None
    prices: dict[str, Price] = Field(default_factory=dict)
    snapshot_mode: Literal["none", "full"] = "none"
    allowed_origins: list[HttpUrl] | None = None
