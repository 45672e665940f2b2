"""Everything that one project's life prints or stores, against the committed schemas, judged by `jsonschema`."""

import asyncio
import json
import subprocess
from concurrent.futures import Future
from pathlib import Path

import click
import jsonschema
import pytest
from lsprotocol import types

from saffron.cli.main import saffron as cli
from saffron_schema.catalog import FORMATS
from tests.harness.editor import Editor
from tests.harness.project import SAFFRON
from tests.report.made import command as in_this_process

pytestmark = pytest.mark.slow

SCHEMAS = Path(__file__).parents[2] / "schema" / "json"
FEATURE = """
    Feature: Shop
      Scenario: Pay
        Given I open "/"
        When I click "Pay"
        Then I should see "Thanks"
"""
PAGE = "<button onclick=\"this.outerHTML = '<p>Thanks</p>'\">{}</button>"
STORED = {
    "cache/*/*.json": "recording",
    "proposals/*/*.json": "proposal",
    "reports/*.json": "report",
    "local/results/*.json": "results",
    "history.jsonl": "history",
}


def commands_with_json():
    context = click.Context(cli)
    commands = {name: cli.get_command(context, name) for name in cli.list_commands(context)}
    return [name for name, command in commands.items() if any("--json" in each.opts for each in command.params)]


async def raw_answer(editor, method, params):
    """As it was sent: the client would turn an unknown request's answer into tuples."""
    protocol = editor.client.protocol
    answer = protocol._request_futures[method] = Future()
    protocol._result_types[method] = types.ExecuteCommandResponse
    protocol._send_data({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
    return await asyncio.wait_for(asyncio.wrap_future(answer), 120)


async def test_real_output_of_every_kind_validates(folder, site):
    site["/"] = PAGE.format("Pay")
    folder.configure(baseURL=site.url, actionTimeoutMs=1500, retries=0, retrys=1)
    path = folder.write("features/shop.feature", FEATURE)
    command = [*SAFFRON, "run", "--events", "--shard", "1/1"]
    recorded = await asyncio.to_thread(subprocess.check_output, command, cwd=folder.root, stdin=subprocess.DEVNULL)
    found = [("event", json.loads(line)) for line in recorded.splitlines()]
    assert {event["event"] for _, event in found} >= {"RunStarted", "Notice", "ScenarioFinished", "RunFinished"}

    site["/"] = PAGE.format("Pay now")
    async with Editor.started([folder.root.as_uri()]) as editor:
        at = {"uri": path.as_uri(), "line": 1}
        answers = [await editor.execute("saffron.accept", at)]
        # Beside the heal, a scenario that is red, an orphan, and a diagnostic.
        path.write_text(path.read_text() + "  Scenario: Pay\n    When I do what nobody can follow\n")
        folder.write(".saffron/cache/gone-feature/pay.json", folder.read(".saffron/cache/shop-feature/pay.json"))
        await editor.open(path)
        answers += [await editor.execute("saffron.run", {"uri": at["uri"]}), await editor.execute("saffron.diff", at)]
        answers += [await raw_answer(editor, "saffron/status", {}), await raw_answer(editor, "saffron/proposal", at)]
        answers += [await editor.execute("saffron.stop", {}), await editor.execute("saffron.reject", {**at, "line": 0})]
    assert [each["status"] for each in answers[1]["scenarios"]] == ["yellow", "red"]
    found += [("editor", answer) for answer in answers]

    for name in (name for name in commands_with_json() if name not in ("live", "mutate")):
        found.append((name, json.loads(in_this_process(folder, name, "--json").stdout)))
    found.append(("mutate", folder.saffron("mutate", "--json", "--yes").json))
    command = [*SAFFRON, "live", "--json"]
    answers = await asyncio.to_thread(subprocess.check_output, command, cwd=folder.root, input=b'I open "/"\n')
    found += [("live", json.loads(line)) for line in answers.splitlines()]
    assert dict(found)["status"]["lastRun"]["totals"]["yellow"] == 1
    found += [("config", folder.read("saffron.config.json")), ("config", dict(found)["status"]["config"])]
    for name in folder.files(".saffron/**/*.json*"):
        (kind,) = (kind for pattern, kind in STORED.items() if Path(name).match(f".saffron/{pattern}"))
        text = (folder.root / name).read_text(encoding="utf-8")
        found += [(kind, json.loads(each)) for each in (text.splitlines() if name.endswith("l") else [text])]

    assert {kind for kind, _ in found} == {name for name in FORMATS if not name.endswith("-v1")}
    for kind, value in found:
        validator = jsonschema.Draft202012Validator(json.loads((SCHEMAS / f"{kind}.schema.json").read_bytes()))
        validator.validate(value)
        # A schema that takes anything would prove nothing.
        assert not validator.is_valid({key: [[0]] for key in value}), kind
