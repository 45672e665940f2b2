"""Runs the `openai` and `anthropic` providers against a real server: llama.cpp, with a very small open model.

    python -m tests.bench.open_model [--cache DIR] [--turns 2] [--only openai]

The first run installs llama.cpp from conda-forge with micromamba, and downloads the model. Such a model records
little. The benchmark fails unless the server took every request, the limits held, and no nonsense became a proposal
that `accept --all` would take.
"""

import argparse
import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx2

from tests.harness.pages import Answer, Site
from tests.harness.project import ProjectFolder

HERE = Path(__file__).parent
MODEL, LLAMA = "HuggingFaceTB/SmolLM2-135M-Instruct", "llama.cpp=9222=cpu*"
PAGE = """<h1>Harbour</h1><button onclick="out.textContent = 'Welcome aboard'">Enter</button><p id=out></p>"""
# Only the first can be recorded. Nothing on the page does what the others say.
FEATURE = """
    Feature: Harbour
      Scenario: Possible
        Given I open "/"
        When I make my way in
        Then I should see "Welcome aboard"

      Scenario: False check
        Given I open "/"
        Then the harbour master has thanked me for my payment

      Scenario: Impossible action
        Given I open "/"
        When I get rid of my oldest booking
        Then I should see "Harbour"
"""
FIRST = "features/harbour.feature:Possible"
ROUTES = {"openai": "/v1/chat/completions", "anthropic": "/v1/messages"}
FORCED = {"openai": "required", "anthropic": {"type": "any"}}


def installed(cache):
    server, model = cache / "llama/bin/llama-server", cache / "smollm2.gguf"
    if not server.exists():
        create = ["micromamba", "create", "-qy", "-p", cache / "llama", "--override-channels", "-c", "conda-forge"]
        subprocess.run([*create, LLAMA], check=True)
    if not model.exists():
        python, unfinished = cache / "hf/bin/python", model.with_suffix(".part")
        subprocess.run([sys.executable, "-m", "venv", cache / "hf"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-qr", HERE / "requirements.txt"], check=True)
        subprocess.run([python, HERE / "to_gguf.py", MODEL, unfinished], check=True)
        unfinished.rename(model)
    return server, model


@contextlib.contextmanager
def served(server, model, context):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size {context} --seed 1 --jinja --offline"
    flags += " --flash-attn off --cache-type-k f32 --cache-type-v f32"  # conda's build is quick only through BLAS
    line = [server, "--model", model, "--chat-template-file", HERE / "tools.jinja", *flags.split()]
    with model.with_suffix(".log").open("wb") as log, subprocess.Popen(line, stdout=log, stderr=log) as process:
        try:
            with httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=200, trust_env=False) as client:
                while not is_ready(client):
                    if process.poll() is not None:
                        raise SystemExit(f"llama-server ended. See {log.name}.")
                    time.sleep(0.2)
                yield client
        finally:
            process.kill()


def is_ready(client):
    with contextlib.suppress(httpx2.TransportError):
        return client.get("/health").is_success
    return False


def run(client, provider, turns, *arguments, forced=False):
    """The server's statuses, the tools that the model called, the report, and what `accept --all` took."""
    statuses, tools = Counter(), Counter()

    def relay(asked):
        """Counts what passes. With `forced`, the server makes the model call a tool in every turn."""
        body = json.loads(asked.body) | ({"tool_choice": FORCED[provider]} if forced else {})
        response = client.post(ROUTES[provider], json=body)
        answer = response.json()
        statuses[response.status_code] += 1
        tools.update(block["name"] for block in answer.get("content", ()) if block["type"] == "tool_use")
        for choice in answer.get("choices", ()):
            tools.update(call["function"]["name"] for call in choice["message"].get("tool_calls", ()))
        return Answer(answer, response.status_code)

    with Site() as app, Site() as between, tempfile.TemporaryDirectory() as root:
        app["/"], between[ROUTES[provider]] = PAGE, relay
        folder = ProjectFolder(Path(root))
        folder.configure(baseURL=app.url, provider=provider, modelURL=f"{between.url}/v1", model="smollm2")
        folder.configure(maxTurns=turns, maxOutputTokens=40, actionTimeoutMs=1000, retries=0)
        folder.write(".env", f"ANTHROPIC_API_KEY=dummy\nANTHROPIC_BASE_URL={between.url}\n")
        folder.write("features/harbour.feature", FEATURE)
        folder.saffron("run", *arguments)
        report = folder.report
        folder.saffron("accept", "--all")
        return statuses, tools, report, [Path(each).stem for each in folder.files(".saffron/cache/*/*.json")]


def show(title, statuses, tools, report, accepted):
    print(f"\n{title}: statuses {dict(statuses)}, tool calls {dict(tools)}, accepted {accepted}", flush=True)
    for result in report["scenarios"]:
        calls = result["usage"]["aiCalls"]
        print(
            f"  {result['scenario']}: {result['status']} after {calls} calls. {(result.get('error') or '')[:150]}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/saffron-open-model")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--only", choices=list(ROUTES))
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE", "OPENAI_"))]:
        del os.environ[name]
    os.environ.update(MKL_NUM_THREADS="1", OMP_NUM_THREADS="1")
    options.cache.mkdir(parents=True, exist_ok=True)
    server, model = installed(options.cache)
    providers, faults = [options.only] if options.only else list(ROUTES), []
    with served(server, model, 8192) as client:
        for provider in providers:
            called = Counter()
            for forced in (False, True):
                title = f"{provider}, {'tool calls forced' if forced else 'as it is'}"
                statuses, tools, report, accepted = run(
                    client, provider, options.turns, "features" if forced else FIRST, forced=forced
                )
                show(title, statuses, tools, report, accepted)
                called += tools
                checks = {
                    "a request was refused": not statuses[200] or any(400 <= status < 500 for status in statuses),
                    "no tool was called": forced and not called,
                    "maxTurns was passed": any(one["usage"]["aiCalls"] > options.turns for one in report["scenarios"]),
                    "nonsense was accepted": set(accepted) - {"possible"},
                }
                faults += [f"{title}: {fault}" for fault, happened in checks.items() if happened]
    with served(server, model, 512) as client:
        for provider in providers:
            statuses, tools, report, accepted = run(client, provider, 1, FIRST)
            show(f"{provider}, a context of 512 tokens", statuses, tools, report, accepted)
            if "outgrew the model's context" not in report["scenarios"][0]["error"]:
                faults.append(f"{provider}: a full context was not named")
    print("", *faults or ["The protocol worked, the limits held, and no nonsense was accepted."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
