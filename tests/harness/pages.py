"""Pages served on loopback, and executions and Recorders on them in the tests' one shared browser."""

import json
import textwrap
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from saffron.project.project import Project
from saffron.record.recorder import Recorder
from saffron.replay.engine import perform
from saffron.replay.execution import Execution
from saffron.replay.player import play
from saffron_schema.actions import action_from_json
from saffron_schema.migrate import read_recording


@dataclass
class Answer:
    body: object = ""
    """Text is HTML, and bytes are sent as they are; anything else is sent as JSON."""
    status: int = 200
    delay: float = 0
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    method: str
    path: str
    body: str
    headers: dict


class Site:
    """`site["/path"] = html`, an `Answer`, or a function from `Asked` to either. `site.asked` lists the requests."""

    def __init__(self):
        self.routes = {}
        self.asked = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("content-length") or 0)).decode(errors="replace")
                site.asked.append(
                    asked := Asked(self.command, self.path, body, {k.lower(): v for k, v in self.headers.items()})
                )
                answer = site.routes.get(self.path.partition("?")[0], Answer("Not found", 404))
                answer = answer(asked) if callable(answer) else answer
                answer = answer if isinstance(answer, Answer) else Answer(answer)
                time.sleep(answer.delay)
                is_html, content = isinstance(answer.body, str), answer.body
                if not isinstance(content, bytes):
                    content = (content if is_html else json.dumps(content)).encode()
                kind = "text/html; charset=utf-8" if is_html else "application/json"
                self.send_response(answer.status)
                for name, value in {"Content-Type": kind, "Content-Length": len(content), **answer.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_OPTIONS = do_POST = do_PUT = do_PATCH = do_DELETE = handle_any  # noqa: N815

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # browsers hang up on requests that they no longer need
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __setitem__(self, path, answer):
        self.routes[path] = answer

    def hits(self, path):
        return [asked for asked in self.asked if asked.path.partition("?")[0] == path]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


def recording_of(scenario, *steps, **fields):
    """A recording for `scenario` with these actions (one, or a list) for each step."""
    return {
        "version": 1,
        "feature": scenario.feature,
        "scenario": scenario.name,
        "recordedAt": "2026-01-01T00:00:00.000Z",
        "recordedBy": "manual",
        **fields,
        "steps": [
            {
                "gherkin": step.text,
                "keyword": step.keyword,
                "kind": step.kind,
                **({"table": [list(row) for row in step.table]} if step.table else {}),
                **({"session": step.session} if step.session else {}),
                "actions": actions if isinstance(actions, list) else [actions],
            }
            for step, actions in zip(scenario.steps, steps, strict=True)
        ],
    }


class Pages:
    """Pass `actionTimeoutMs=300` to a case that is meant to fail; others get room for a busy machine."""

    def __init__(self, host, site, folder):
        self.host, self.site, self.folder = host, site, folder
        self.execution = None
        self._opened = []

    def start(self, steps, *, tags="", **settings):
        """An execution of a scenario with these step lines. Add an `Examples:` table to get its first row."""
        self.folder.configure(**{"baseURL": self.site.url, **settings})
        lines = textwrap.indent(textwrap.dedent(steps).strip(), "    ")
        self.folder.write("features/page.feature", f"Feature: Page\n  {tags}\n  Scenario: Case\n{lines}\n".encode())
        project = Project.open(self.folder.root)
        (scenario,) = (one for one in project.scenarios() if one.feature == "features/page.feature")
        self.execution = Execution(self.host, project, scenario, next(iter(scenario.rows), None))
        self._opened.append(self.execution)
        return self.execution

    async def recorder(self, html, steps, **settings):
        """A Recorder at the first of `steps`, with `html` open at "/". Move on with `recorder.execution.enter(n)`."""
        self.site["/"] = html
        execution = self.start(steps, **settings)
        recorder = Recorder(execution)
        await execution.enter(0)
        await perform(execution, action_from_json({"action": "goto", "url": "/"}))
        return recorder

    async def replay(self, html, *steps, **settings):
        """Open `html`, then replay each action (or list of them) as a step. Returns the `Stop`, or None."""
        self.site["/"] = html
        execution = self.start("\n".join(f"When step {n}" for n in range(len(steps) + 1)), **settings)
        stored = recording_of(execution.scenario, {"action": "goto", "url": "/"}, *steps, producer="saffron-runner")
        return await play(execution, read_recording(stored))

    async def close(self):
        for execution in self._opened:
            await execution.close()
