"""Saffron as a user gets it: installed by pip, from a wheel and from a git URL, far from this checkout.

Nothing is downloaded. Each environment is given links to the distributions that Saffron declares, and to no others.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.field.apps import free_port

CHECKOUT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir"]
ENV = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_", "PIP_"))}
IMPORT_ALL_AND_COPY_DEMO = """
import importlib, pathlib, pkgutil, sys
import saffron.demo.project
for module in pkgutil.walk_packages(saffron.__path__, "saffron."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
saffron.demo.project.copy_suite(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
"""

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="it installs what git would ship")


def run(*arguments, cwd, **env):
    done = subprocess.run(arguments, cwd=cwd, env=ENV | env, capture_output=True, encoding="utf-8", timeout=400)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def link_distributions(requirements, folder):
    """Those that `requirements` name, and theirs in turn."""
    waiting, seen = [(Requirement(text), "") for text in requirements], set()
    while waiting:
        wanted, extra = waiting.pop()
        if str(wanted) in seen or (wanted.marker and not wanted.marker.evaluate({"extra": extra})):
            continue
        seen.add(str(wanted))
        found = distribution(wanted.name)
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (folder / top).exists():
                (folder / top).symlink_to(found.locate_file(top))
        waiting += [(Requirement(text), each) for text in found.requires or () for each in wanted.extras or {""}]


def repository_in(folder):
    """The working tree as one commit, without what git ignores."""
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Saffron", "--no-verify"]):
        run(*git, *arguments, cwd=folder)
    return folder


def install(what, folder, requirements, builder):
    """Returns the `saffron` program, and the content of each file of its packages."""
    venv.create(folder, symlinks=os.name != "nt")
    scripts, (site,) = folder / ("Scripts" if os.name == "nt" else "bin"), list(folder.glob("[Ll]ib/**/site-packages"))
    link_distributions(requirements, site)
    python = shutil.which("python", path=scripts)
    offline = ["--no-index", "--no-build-isolation", "--no-compile"]
    run(*PIP, "--python", python, "install", *offline, what, cwd=folder, PYTHONPATH=str(builder))
    files = (path for package in ("saffron", "saffron_lsp", "saffron_schema") for path in (site / package).rglob("*"))
    return shutil.which("saffron", path=scripts), {
        str(f.relative_to(site)): f.read_bytes() for f in files if f.is_file()
    }


def lenses_from(saffron, feature, root):
    """One whole session with the language server."""
    with subprocess.Popen([saffron, "lsp"], cwd=root, env=ENV, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(method, params=None, **identity):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **identity}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def ask(method, params=None):
            send(method, params, id=method)
            while True:
                headers = dict(line.split(b": ") for line in iter(server.stdout.readline, b"\r\n"))
                if (message := json.loads(server.stdout.read(int(headers[b"Content-Length"])))).get("id") == method:
                    return message["result"]

        document = {"uri": feature.as_uri(), "languageId": "gherkin", "version": 1, "text": feature.read_text("utf-8")}
        ask("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {}})
        send("initialized", {})
        send("textDocument/didOpen", {"textDocument": document})
        lenses = ask("textDocument/codeLens", {"textDocument": {"uri": feature.as_uri()}})
        ask("shutdown")
        send("exit")
    assert server.returncode == 0
    return {lens["command"]["command"] for lens in lenses}


def test_the_demos_project_and_the_language_server_work_when_installed(tmp_path):
    source = repository_in(tmp_path / "source")
    declared = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))
    (builder := tmp_path / "builder").mkdir()
    link_distributions(declared["build-system"]["requires"], builder)
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    requirements = declared["project"]["dependencies"]
    from_wheel, wheel_files = install(wheel, tmp_path / "wheel env", requirements, builder)
    from_git, git_files = install(f"git+{source.as_uri()}", tmp_path / "git env", requirements, builder)
    shipped = {
        str(file.relative_to(source / folder))
        for folder in ("runner", "lsp", "schema")
        for file in (source / folder).glob("saffron*/**/*")
        if file.is_file()
    }
    source.rename(tmp_path / "gone")

    # The two hold the same bytes, and every file of the checkout, in which tests/demo takes the whole tour.
    assert wheel_files == git_files
    assert {*shipped, str(Path("saffron_schema/json/report.schema.json"))} <= wheel_files.keys()
    project = tmp_path / "demo"
    run(Path(from_wheel).with_name("python"), "-c", IMPORT_ALL_AND_COPY_DEMO, project, str(free_port()), cwd=tmp_path)
    scenario = "features/basket.feature:A promo code takes ten per cent off"
    assert "1 yellow" in run(from_wheel, "run", scenario, cwd=project)
    run(from_wheel, "accept", "--all", cwd=project)
    assert "could not write" not in (replayed := run(from_git, "run", "--no-agent", scenario, cwd=project))
    assert "1 green" in replayed
    assert "A promo code" in (project / ".saffron/reports/latest.html").read_text("utf-8")
    assert "saffron.run" in lenses_from(from_git, project / "features/basket.feature", project)
