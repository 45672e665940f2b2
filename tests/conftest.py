import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from saffron.browser.host import BrowserHost
from saffron_schema.config import Config
from tests.harness.pages import Pages, Site
from tests.harness.project import ProjectFolder

# No test, and no process that one starts, may reach a model service.
for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_"))]:
    del os.environ[name]
for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CI_PROJECT_DIR", "FORCE_COLOR"):
    os.environ.pop(name, None)
os.environ["SAFFRON_BROWSER_ARGS"] = "'--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost'"
# A shell's background job ignores Ctrl-C, and so would every process that a test sends one to.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "quick", derandomize=True, max_examples=100, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def folder(tmp_path):
    return ProjectFolder(tmp_path / "project")


@pytest.fixture
def site():
    with Site() as served:
        yield served


@pytest.fixture(scope="session")
async def host():
    shared = BrowserHost(Config(), Path.cwd())
    yield shared
    await shared.close()


@pytest.fixture
async def pages(host, site, folder):
    harness = Pages(host, site, folder)
    yield harness
    await harness.close()
