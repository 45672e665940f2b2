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
    """For your editor. `saffron init` writes `.saffron/config.schema.json`, and brings it up to date."""
    base_url: Address | None = Field(default=None, alias="baseURL")
    """A prefix, path and query included, for every relative URL. Addresses take `{env:NAME}` and `{worker}`."""
    features: Text = "features"
    """The folder of feature files. A subfolder with a config of its own is another project."""
    data_dir: Text = "data"
    """The folder of data files."""
    env: Text | None = None
    """Chooses an entry of `environments`, and lays `file.<env>.json` over `file.json` in the data folder."""
    environments: dict[str, dict[str, JsonValue]] = Field(default_factory=dict)
    """Any keys, laid over the others by `--env`. A null takes a key away."""
    pages: dict[str, Text] = Field(default_factory=dict)
    """Names for URLs, for steps such as `I am on the "sign in" page`. `home` is `/` unless it is given."""

    action_timeout_ms: Positive = 5000
    """How long one action or check may take."""
    poll_interval_ms: Positive = 100
    """How often it looks at the page meanwhile."""
    retries: Annotated[int, Field(ge=0, le=10)] = 1
    """Further tries at an action that did not reach the page, up to 10."""
    fail_on_server_error: bool = True
    """A 5xx answer that no step expects is red. So is a write that succeeded at recording and now fails."""
    background_requests: list[Text] = Field(default_factory=list)
    """Patterns of URLs, such as a long poll's, that are never waited for and whose errors do not count."""

    browser: BrowserName = "chromium"
    """The browser to use."""
    browser_path: Text | None = None
    """Its executable, if Saffron should not look for one."""
    connect: Text | None = None
    """The address of a `playwright run-server`."""
    viewport: Viewport | None = None
    """The size of the page, such as `{"width": 1280, "height": 720}`."""
    device: Text | list[Text] | None = None
    """A Playwright device name, or a list to run each scenario on each."""
    context: ContextConfig = Field(default_factory=ContextConfig)
    """Basic auth, certificates, headers, locale, location, permissions and colour scheme, as in Playwright."""
    timezone: Text | None = None
    """For the browser and `{date}` tokens. The default is the machine's."""
    date_locale: Text = "en-US"
    """The language of month and day names in `{date}` tokens."""
    test_id_attribute: Text = "data-testid"
    """The attribute that holds a test id."""

    storage_state: Text | None = None
    """A Playwright storage state file that each scenario starts from."""
    sessions: dict[str, SessionConfig] = Field(default_factory=dict)
    """People by name, each with a `signIn` scenario (and perhaps `maxAgeMs`) or a `storageState` file."""
    session: Text | None = None
    """The session that scenarios start in, unless they are tagged @signed-out."""
    api: ApiConfig = Field(default_factory=ApiConfig)
    """For API steps: a `baseURL`, `headers`, and `services` by name, each an address or a `baseURL` with `headers`."""

    web_server: WebServer | None = None
    """Starts the app: `command`, `url` (`baseURL`), `timeoutMs` (60000), `reuseExisting` (true unless `CI` is set)."""
    setup: Hook | None = None
    """A command or a list, run once before the scenarios."""
    teardown: Hook | None = None
    """The same after them, also after a failure."""
    reset: Hook | None = None
    """Puts the app's data back before every execution. They then run one at a time, unless each worker has an app."""
    before_scenario: ScenarioHook | None = None
    """Runs before every execution: a command, `{"command": …, "tags": "@orders"}`, or a list."""
    after_scenario: ScenarioHook | None = None
    """The same after every execution, also one that failed."""
    hook_timeout_ms: Positive = 300_000
    """How long each of these commands may take."""

    workers: Positive | Literal["auto"] = 1
    """Scenarios at a time. `auto` adds more while the processors have time to spare, up to four a core and 16."""
    isolation: Literal["auto", "context"] = "auto"
    """With `auto`, a replay may get the wiped page of an earlier one. With `context`, every browser context is new."""
    skip: Text | None = None
    """A tag expression. Its scenarios are counted, and do not run."""
    quarantine: Text | None = None
    """A tag expression. Its scenarios run and are reported, and never fail the run."""
    scenario_retries: Annotated[int, Field(ge=0, le=10)] = 0
    """Further tries at a red scenario. One that passes then is flaky."""
    max_failures: Positive | None = None
    """How many red scenarios end the run."""
    shard_by: Literal["scenario", "file"] = "scenario"
    """What `--shard` divides."""
    screenshot: Literal["viewport", "full-page", "off"] = "viewport"
    """What is pictured at a failure."""
    trace: Literal["off", "on", "retain-on-failure"] = "off"
    """Which Playwright traces are kept."""
    video: Literal["off", "on", "retain-on-failure"] = "off"
    """Which videos are kept. A scenario that uses or shows a secret has none."""
    picture_threshold: Annotated[float, Field(ge=0, lt=1)] = 0.05
    """How far two colours may be apart in a visual check, from 0 to 1, before their pixel counts as changed."""
    picture_max_diff_pixels: Annotated[int, Field(ge=0)] = 0
    """How many changed pixels a visual check lets pass."""

    strict: bool = False
    """Yellow and flaky scenarios exit 1."""
    assertion_policy: Literal["strict", "adaptable-mid"] = "strict"
    """`adaptable-mid` lets an agent heal a check that comes before the last action, and holds that heal."""
    verify_proposals: bool = True
    """Prove each new recording by replaying it. Turn it off for a scenario that cannot run twice."""
    stability_proofs: Annotated[int, Field(ge=0, le=10)] = 0
    """Further replays after a proof that passed, up to 10."""
    row_proofs: Annotated[int, Field(ge=0)] | None = None
    """How many other Examples rows are proved. The default is every row, until five have failed."""
    reuse_steps: bool = True
    """A new step reuses an accepted recording of the same wording."""

    provider: ProviderName = "auto"
    """The agent. `auto` is `anthropic` if `ANTHROPIC_API_KEY` is set, and else `builtin`, which is none."""
    agent_command: list[Text] | None = None
    """The program and arguments that the `command` provider starts."""
    agent_timeout_ms: Positive = 900_000
    """How long one pass of the agent may take."""
    model: Text | None = None
    """The model that records. The default is the current Sonnet, or a server's or program's own."""
    heal_model: Text | None = None
    """The model that heals. The default is `model`."""
    model_url: HttpUrl | None = Field(default=None, alias="modelURL")
    """The Chat Completions server of the `openai` provider, such as http://localhost:11434/v1."""
    model_options: dict[str, JsonValue] = Field(default_factory=dict)
    """Added as it is to each request to the model, such as `{"reasoning_effort": "none"}`."""
    max_output_tokens: Positive | None = None
    """For one answer of the model. The default is 16,000 for `anthropic`, and the server's own for `openai`."""
    max_turns: Positive = 100
    """Model calls for one scenario. An outside program is also stopped after five times as many tool calls."""
    max_cost_usd: Annotated[float, Field(gt=0)] | None = None
    """No further call is made once a scenario has cost this much. `openai` needs `prices` for it."""
    prices: dict[str, Price] = Field(default_factory=dict)
    """Dollars for a million tokens, by the start of a model's id: `input`, `output`, `cacheRead`, `cacheWrite`."""
    snapshot_mode: Literal["none", "full"] = "none"
    """`full` adds a snapshot of the page to each tool result."""
    allowed_origins: list[HttpUrl] | None = None
    """Where the agent may go, and the config's credentials and headers are sent, besides `baseURL` and `api`."""

    @property
    def devices(self) -> list[str]:
        return [self.device] if isinstance(self.device, str) else self.device or []
