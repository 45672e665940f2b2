"""Ejecting a project, and running the result with the real pytest-playwright or Playwright Test."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from saffron.browser.executables import find_browser
from saffron_schema.config import Config

LANGUAGES = ("python", "typescript")
NODE_MODULES = Path(__file__).parents[2] / "tools/node_modules"
# The tests must not lean on Saffron, although it is installed here.
_PYTEST = """import sys, pytest
sys.modules.update(saffron=None, saffron_schema=None)
sys.exit(pytest.main(["-p", "pytest_playwright.pytest_playwright", "-p", "no:cacheprovider", *sys.argv[1:]]))"""


class Ejected:
    def __init__(self, folder, language, *arguments, out=None):
        self.language, self.root = language, out or folder.root.parent / f"{folder.root.name}-{language}"
        self.outcome = folder.saffron("eject", *arguments, "--to", language, "--out", str(self.root))
        assert self.outcome.code == ("will fail: " in self.outcome.output), self.outcome.output
        if language == "typescript" and not (self.root / "node_modules").exists():
            assert (NODE_MODULES / "@playwright/test").is_dir(), "run `npm ci` in tools/"
            (self.root / "node_modules").symlink_to(NODE_MODULES)

    @property
    def code(self):
        """That of the tests alone."""
        paths = sorted([*self.root.glob("test_*.py"), *self.root.glob("tests/*.ts")])
        return "".join(path.read_text(encoding="utf-8") for path in paths)

    def run(self, *arguments, **variables):
        """Each test's result by its name: `passed`, `skipped`, or what failed."""
        with tempfile.TemporaryDirectory() as scratch:
            report, output = Path(scratch) / "junit.xml", f"--output={scratch}/output"
            if self.language == "python":
                command = [sys.executable, "-c", _PYTEST, "-q", "--tb=short", f"--junitxml={report}"]
            else:
                command = [
                    "node",
                    str(NODE_MODULES / "@playwright/test/cli.js"),
                    "test",
                    "--reporter=junit",
                    "--workers=1",
                ]
            own = {
                "BROWSER_PATH": str(find_browser(Config(), Path.cwd()) or ""),
                "PLAYWRIGHT_JUNIT_OUTPUT_FILE": str(report),
                "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            }
            done = subprocess.run(
                [*command, output, *arguments],
                cwd=self.root,
                env={**os.environ, **own, **variables},
                capture_output=True,
                encoding="utf-8",
                timeout=600,
            )
            cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
        assert cases, done.stdout + done.stderr
        results = {}
        for case in cases:
            fault = "".join(f"{one.get('message')}\n{one.text}" for one in case if one.tag in ("failure", "error"))
            result = fault or ("passed" if case.find("skipped") is None else "skipped")
            name = case.get("name").rpartition(" › ")[2]
            results[name] = result if results.get(name, "passed") == "passed" else results[name]
        return results

    def type_errors(self):
        options = {"strict": True, "noEmit": True, "target": "es2022", "module": "nodenext", "skipLibCheck": True}
        (self.root / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["**/*.ts"]}))
        command = ["node", str(NODE_MODULES / "typescript/bin/tsc")]
        done = subprocess.run(command, cwd=self.root, capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr


def failures(results):
    return {name: result for name, result in results.items() if result not in ("passed", "skipped")}
