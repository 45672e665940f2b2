import json
import subprocess

import jsonschema
import pytest
from click.testing import CliRunner

from saffron.cli.main import saffron
from saffron.project.project import Project
from saffron.project.scaffold import IGNORED


@pytest.fixture
def init(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(saffron, ["init", *arguments], catch_exceptions=False)


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_new_project_is_sound_and_says_what_comes_next(init, tmp_path):
    result = init("--base-url", "http://localhost:8123/shop")

    project = Project.open(tmp_path)
    assert (result.exit_code, project.config.base_url, project.warnings) == (0, "http://localhost:8123/shop", [])
    [feature] = project.features()
    assert (len(feature.scenarios), feature.problems) == (1, ())
    assert "saffron run" in result.output
    written = json.loads((tmp_path / "saffron.config.json").read_text())
    jsonschema.validate(written, json.loads((tmp_path / written["$schema"]).read_text()))
    assert (written["skip"], written["quarantine"]) == ("@skip", "@quarantine")


def test_git_ignores_secrets_and_reports_but_not_recordings(init, tmp_path):
    init()
    subprocess.run(["git", "init", "--quiet"], check=True)
    paths = [".env", ".saffron/reports/latest.json", ".saffron/artifacts/a/b/c.png", ".saffron/cache/a/b.json"]
    assert subprocess.run(["git", "check-ignore", *paths], capture_output=True, text=True).stdout.split() == paths[:3]


def test_without_an_address_none_is_invented(init, tmp_path):
    assert '"baseURL"' in init().output
    assert Project.open(tmp_path).config.base_url is None


def test_a_second_init_changes_nothing(init, tmp_path):
    init("--base-url", "http://localhost:1111")
    (tmp_path / "features/home.feature").write_text("Feature: Mine\n")
    before = contents(tmp_path)

    result = init("--base-url", "http://localhost:2222")

    assert (result.exit_code, contents(tmp_path)) == (0, before)
    assert 'set "baseURL": "http://localhost:2222" in it yourself' in result.output


def test_an_existing_suite_gets_no_example(init, tmp_path):
    (tmp_path / "saffron.config.json").write_text(json.dumps({"features": "specs"}))
    (tmp_path / "specs/shop").mkdir(parents=True)
    (tmp_path / "specs/shop/cart.feature").write_text("Feature: Cart\n")
    init()
    assert [path.name for path in tmp_path.rglob("*.feature")] == ["cart.feature"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("localhost:3000", "http://localhost:3000"),
        (" 127.0.0.1:8000/app ", "http://127.0.0.1:8000/app"),
        ("staging.example.com", "https://staging.example.com"),
    ],
)
def test_an_address_may_leave_its_scheme_out(init, tmp_path, typed, stored):
    init("--base-url", typed)
    assert Project.open(tmp_path).config.base_url == stored


@pytest.mark.parametrize("typed", ["ftp://example.com", "my app", "/login"])
def test_a_bad_address_writes_nothing(init, tmp_path, typed):
    result = init("--base-url", typed)
    assert (result.exit_code, contents(tmp_path)) == (2, {})
    assert "baseURL" in result.output


def test_gitignore_gains_only_what_it_lacks_with_its_own_line_ends(init, tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"\xef\xbb\xbfnode_modules\r\n/.env")
    init()
    added = "".join(f"{line}\r\n" for line in IGNORED if line != ".env").encode()
    assert (tmp_path / ".gitignore").read_bytes() == b"\xef\xbb\xbfnode_modules\r\n/.env\r\n\r\n# Saffron\r\n" + added


def test_a_gitignore_that_git_cannot_read_is_named_and_left(init, tmp_path):
    saved_by_powershell = "node_modules\r\n".encode("utf-16")
    (tmp_path / ".gitignore").write_bytes(saved_by_powershell)
    assert "save it as UTF-8" in init().output
    assert (tmp_path / ".gitignore").read_bytes() == saved_by_powershell
