import shutil

import pytest

from tests.editors.real.shop import give_venv, record
from tests.editors.real.workbench import code_server
from tests.harness.pages import Site
from tests.harness.project import ProjectFolder


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    with Site() as site:
        record(folder := ProjectFolder(tmp_path_factory.mktemp("recorded")), site)
        yield folder


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    with code_server(tmp_path_factory.mktemp("code"), trusted=True) as served:
        yield served


@pytest.fixture
async def browser(host):
    return await host.browser()


@pytest.fixture
def shop(recorded, tmp_path):
    """A copy of its own for each test, with Saffron in its .venv."""
    folder = ProjectFolder(tmp_path / "my shop")
    shutil.copytree(recorded.root, folder.root, dirs_exist_ok=True)
    give_venv(folder.root)
    return folder
