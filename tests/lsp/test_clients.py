"""Other encodings, URIs and projects, and input that is not what the protocol promises."""

import asyncio
import json
import subprocess
from concurrent.futures import Future

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.harness.editor import Editor, capabilities, until
from tests.harness.project import SAFFRON, ProjectFolder
from tests.harness.stored import propose

WIDE = 'Feature: a\u2028b\x0cc\n  Scenario: S\n    Given "😀é" and {env:NOT_SET_HERE}\n'
LOGIN = 'Feature: Login\n  Scenario: In\n    When I click "Go"\n'


async def missing_range(editor, folder):
    (missing,) = (await editor.open(folder.write("features/a.feature", WIDE.encode()))).diagnostics
    return missing.range.start.line, missing.range.start.character, missing.range.end.character


async def test_ranges_in_utf_16(folder, editor):
    assert await missing_range(editor, folder) == (2, 20, 38)


async def test_utf_8_and_a_client_that_offers_almost_nothing(folder, shop):
    bare = types.ClientCapabilities(general=capabilities("utf-8").general)
    propose(folder, "Pay")
    async with Editor.started([folder.root.as_uri()], bare) as editor:
        assert await missing_range(editor, folder) == (2, 23, 41)
        page = await editor.open(shop)
        commands = {lens.command for lens in (await page.lenses(1)).values()}
        assert commands <= set(editor.offered.execute_command_provider.commands)
        assert 'click button "Pay"' in (await page.click(1, "Diff (2 changes)"))["text"]
        assert (editor.client.shown_documents, editor.refreshes) == ([], [])
        hover = await editor.client.text_document_hover_async(types.HoverParams(page.id, types.Position(1, 4)))
        assert (hover.contents.kind, hover.contents.value[:19]) == ("plaintext", "Proposed recording.")
        assert not {"*", "`", "\\"} & set(hover.contents.value)
        assert ".saffron/local/diffs" in editor.client.messages[-1].message
    assert editor.client._server.returncode == 0


async def test_two_projects_with_one_file_name_and_the_clients_own_uris(folder, editor):
    outer, inner = folder, ProjectFolder(folder.root / "features/my app/c:")
    paths = [each.write("features/login.feature", LOGIN) for each in (outer, inner)]
    for each in (outer, inner):
        propose(each, "In", verified=False)
    spelled = paths[1].as_uri().replace("c%3A", "c%3a")
    first, second = await editor.open(paths[0]), await editor.open(paths[1], uri=spelled)
    assert "my%20app/c%3a/.saffron/proposals" in second.diagnostics[0].related_information[0].location.uri
    assert (await second.lenses(1))["Accept"].arguments[0]["uri"] == spelled
    editor.answer = "Accept anyway"
    await second.click(1, "Accept")
    assert [len(each.files(".saffron/cache/*/*")) for each in (outer, inner)] == [0, 1]
    assert (first.codes, second.codes) == ([("unverified", 1)], [])


async def test_a_cucumber_project_is_left_alone_until_it_uses_saffron(folder, editor):
    (folder.root / "saffron.config.json").unlink()
    page = await editor.open(folder.write("features/a.feature", LOGIN + "    Then {data:x}\n  Scenario: In\n"))
    assert (page.codes, await page.lenses(1), await page.hover("When")) == ([], {}, None)
    await page.type(page.text.replace("Then", "Thne"))
    assert page.codes == [("syntax", 3)]
    assert sorted(path.name for path in folder.root.iterdir()) == ["features"]
    folder.configure()
    await until(lambda: ("duplicate-name", 4) in page.codes)
    assert "Run" in await page.lenses(1)


async def test_no_half_typed_file_makes_a_request_fail(folder, shop, editor):
    propose(folder, "Pay")
    whole = '@a\nFeature: F\n StepSet: A "<b>"\n  When <b>\n Scenario Outline: Pay\n  StepSet A "{data:x.y}"\n'
    whole += '  Then {date+1:} <c>\n   """\n   x\n   """\n  Examples: {data:z}\n   | c |\n'
    pages = [await editor.open(folder.root / "features/half.saffron", ""), await editor.open(None, "", "untitled:1")]
    client = editor.client
    for cut in range(0, len(whole), 5):
        page = pages[cut % 3 == 0]
        await page.type(whole[:cut])
        lines = page.text.split("\n")
        for at in (types.Position(len(lines) - 1, max(len(lines[-1]) - 1, 0)), types.Position(99, 99)):
            fixes = types.CodeActionParams(page.id, types.Range(at, at), types.CodeActionContext([]))
            await asyncio.gather(
                client.text_document_hover_async(types.HoverParams(page.id, at)),
                client.text_document_completion_async(types.CompletionParams(page.id, at)),
                client.text_document_definition_async(types.DefinitionParams(page.id, at)),
                client.text_document_code_action_async(fixes),
            )
        tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(page.id))
        assert bool(tokens.data) == (cut > 0)
        await page.lenses(0)


async def test_a_malformed_request_gets_an_error_and_the_server_goes_on(shop, editor):
    page, protocol = await editor.open(shop), editor.client.protocol
    for garbage in (b"{not json", b"[]", b'{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": 1}'):
        editor.client._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(garbage), garbage))
    answer = protocol._request_futures["bad"] = Future()
    protocol._send_data({"jsonrpc": "2.0", "id": "bad", "method": "textDocument/hover", "params": {"position": 1}})
    with pytest.raises(JsonRpcException, match="do not fit"):
        await asyncio.wait_for(asyncio.wrap_future(answer), 30)
    for arguments in ([], [1], [{"uri": 1}], [{"uri": page.uri, "line": "1"}], [{"uri": page.uri, "mode": "x"}]):
        with pytest.raises(JsonRpcException):
            await editor.execute("saffron.run", *arguments)
    for argument in ({"uri": page.uri, "line": 99}, {"uri": "file:///nowhere.feature"}, {"uri": page.uri, "line": 1}):
        assert not (await editor.execute("saffron.accept", argument))["ok"]
    assert "Not recorded" in await page.hover("When")


def test_a_request_out_of_turn_gets_the_protocols_error(folder):
    with subprocess.Popen([*SAFFRON, "lsp"], cwd=folder.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(method, **rest):
            body = json.dumps({"jsonrpc": "2.0", "method": method, **rest}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()

        def error_code(method, params):
            send(method, id=0, params=params)
            headers = dict(line.split(b":", 1) for line in iter(server.stdout.readline, b"\r\n"))
            return json.loads(server.stdout.read(int(headers[b"Content-Length"]))).get("error", {}).get("code")

        search, start = ("workspace/symbol", {"query": ""}), ("initialize", {"capabilities": {}})
        requests = (search, start, start, search, ("shutdown", None), search, ("saffron/status", {}))
        assert [error_code(*each) for each in requests] == [-32002, None, -32600, None, None, -32600, -32600]
        send("exit")
        assert server.wait(30) == 0
