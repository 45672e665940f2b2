"""Saffron as a user gets it, from a wheel and from a git URL."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.field.apps import free_port
from tests.harness.installed import CHECKOUT, ENV, install, repository_in, run, wheel_of

IMPORT_ALL_AND_COPY_DEMO = """
import importlib, pathlib, pkgutil, sys
import saffron.demo.project
for module in pkgutil.walk_packages(saffron.__path__, "saffron."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
saffron.demo.project.copy_suite(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
"""

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="it installs what git would ship")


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


@pytest.mark.slow
def test_the_demos_project_and_the_language_server_work_when_installed(tmp_path):
    source = repository_in(tmp_path / "source")
    from_wheel, wheel_files = install(wheel_of(source), tmp_path / "wheel env")
    from_git, git_files = install(f"git+{source.as_uri()}", tmp_path / "git env")
    shipped = {
        str(file.relative_to(source / folder))
        for folder in ("runner", "lsp", "schema")
        for file in (source / folder).glob("saffron*/**/*")
        if file.is_file()
    }
    source.rename(tmp_path / "gone")

    # The two hold the same bytes, so the whole tour that tests/demo takes with the wheel stands for both.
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
