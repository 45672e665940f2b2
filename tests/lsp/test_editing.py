"""What any Gherkin editor gives."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.harness.editor import edited
from tests.harness.stored import commit

SETS = '@auth\nFeature: Sets\n  StepSet: I sign in as "<user>"\n    When I click "<user>"\n'
HEAD = "Feature: F\n  Scenario Outline: S\n    "
EXAMPLES = "\n    Examples:\n      | role |\n      | a    |\n"


@pytest.fixture
def sets(folder):
    folder.write("data/cards.json", {"other": {"cvc": 0}, "good": {"number": "4242", "cvc": 1}})
    return folder.write("features/sets.saffron", SETS)


async def test_completion(folder, shop, sets, editor):
    commit(folder, "Pay")
    folder.write(".env", "PIN=1234\n")
    folder.write("features/b.feature", "@auth\n" + HEAD + "When x")
    page = await editor.open(folder.root / "features/new.saffron", "")
    steps = await page.completions(HEAD + "When I ‸")
    assert list(steps)[:3] == ['I click "Pay"', 'I see "Thanks"', 'I sign in as "<user>"']
    assert steps['I click "Save"'].text_edit.new_text == 'I click "${1:Save}"'
    assert edited(page.text, [steps['I click "Pay"'].text_edit]) == HEAD + 'When I click "Pay"'
    assert list(await page.completions(HEAD + "StepSet ‸")) == ['I sign in as "<user>"']
    assert list(await page.completions(HEAD + 'When "{data:‸')) == ["cards"]
    assert list(await page.completions(HEAD + 'When "{data:cards.good.‸}"')) == ["number", "cvc"]
    assert list(await page.completions(HEAD + 'When "{env:‸')) == ["PIN"]
    assert list(await page.completions("@‸\n" + HEAD)) == ["@api", "@auth", "@serial"]
    assert list(await page.completions(HEAD + "Gi‸")) == ["Given "]
    column = (await page.completions(HEAD + "When I am <‸>" + EXAMPLES))["<role>"]
    assert "When I am <role>\n" in edited(page.text, [column.text_edit])


async def test_completion_leaves_a_finished_step_and_a_snippet_alone(folder, editor):
    steps = ['I should see "Otter" in the "Pets" row', 'I click "Add to basket"', "the basket is empty again"]
    folder.write("features/b.feature", HEAD + "\n".join(f"When {step}" for step in steps))
    page = await editor.open(folder.root / "features/new.feature", "")
    for finished in ('I should see "Otter"‸', 'I click "Add to basket"‸', "I go back‸", 'I should see "‸" in a row'):
        assert await page.completions(f"{HEAD}Then {finished}") == {}
    assert list(await page.completions(HEAD + 'Then I should see "Otter" ‸')) == steps[:1]
    for valid in ('I should see "Otter" ', "I click Add", "I click Add ", "the basket is empty again "):
        assert await page.completions(f"{HEAD}When {valid}‸", typed=valid[-1]) == {}
    assert await page.completions(f"{HEAD}When I click Ad‸") == {}  # VS Code's list at a letter says "invoked"
    assert steps[0] in await page.completions(HEAD + 'Then I should see "Otter" in ‸', typed=" ")
    assert list(await page.completions(HEAD + "Then the basket is em‸", typed="m")) == steps[2:]
    assert await page.completions(HEAD + "Then the basket is empty‸", typed="y") == {}

    for closed in ('"Add‸"', '"A‸dd it"', '"Add‸'):
        offer = (await page.completions(f"{HEAD}When I click {closed}"))[steps[1]]
        assert edited(page.text, [offer.text_edit]) == f"{HEAD}When {steps[1]}"

    assert await page.completions(HEAD + 'When I fill in "First ‸" with "ada"', typed=" ") == {}
    assert await page.completions(HEAD + 'When I click "Add ‸"', typed=" ") == {}
    assert steps[1] in await page.completions(HEAD + 'When I click "‸"', typed='"')
    assert list(await page.completions(HEAD + 'When I click "Add ‸"', typed=" ")) == steps[1:2]


async def test_definitions(folder, shop, sets, editor):
    recording = commit(folder, "Pay")

    async def target(page, words):
        (found,) = await editor.client.text_document_definition_async(types.DefinitionParams(page.id, page.at(words)))
        path = folder.root / found.uri.removeprefix(folder.root.as_uri() + "/")
        return path, path.read_text().split("\n")[found.range.start.line].strip()

    path = folder.write(
        "features/a.feature", HEAD + 'When I sign in as "<role>"\n    And {data:cards.good.cvc}' + EXAMPLES
    )
    page = await editor.open(path)
    assert await target(page, "I sign") == (sets, 'StepSet: I sign in as "<user>"')
    assert await target(page, "{data") == (folder.root / "data/cards.json", '"cvc": 1')
    assert await target(page, "<role>") == (path, "| role |")
    assert await target(await editor.open(shop), "Then") == (recording, '"gherkin": "I see \\"Thanks\\"",')


async def test_references_and_rename_reach_files_that_are_not_open(folder, sets, editor):
    one = folder.write("features/a.feature", HEAD + "When As \"x\" I sign in as 'Ann'\n")
    two = folder.write("features/b.saffron", HEAD + 'StepSet I sign in as "Bo"\nStepSet: I am "<x>"\n  When y\n')
    page = await editor.open(sets)
    at = page.at("I sign")
    found = await editor.client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(include_declaration=False), page.id, at)
    )
    assert [(each.uri, each.range.start.line) for each in found] == [(one.as_uri(), 2), (two.as_uri(), 2)]

    def rename(name):
        return editor.client.text_document_rename_async(types.RenameParams(page.id, at, name))

    changes = (await rename('"<user>" logs in')).changes
    texts = [edited(path.read_text(), changes[path.as_uri()]).split("\n")[2].strip() for path in (sets, one, two)]
    assert texts == ['StepSet: "<user>" logs in', 'When As "x" "Ann" logs in', 'StepSet "Bo" logs in']
    for name, reason in (("I log in", "same parameters"), ('I am "<user>"', "already exists")):
        with pytest.raises(JsonRpcException, match=reason):
            await rename(name)


@pytest.mark.parametrize(
    ("wrong", "title", "right"),
    [
        ("Gvien x", 'Change to "Given"', "Given x"),
        ("Given x\n    then: y", 'Change to "Then"', "Given x\n    Then y"),
        ('StepSet I sing in as "Bo"', 'Change to "I sign in as "Bo""', 'StepSet I sign in as "Bo"'),
        ("Given I am <rol>", 'Change to "<role>"', "Given I am <role>"),
        ('When I click on "Go"', 'Use the existing wording: I click "Go"', 'When I click "Go"'),
    ],
)
async def test_quick_fixes(folder, shop, sets, editor, wrong, title, right):
    commit(folder, "Pay")
    page = await editor.open(folder.root / "features/a.saffron", HEAD + wrong + EXAMPLES)
    await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams(""))  # waits for the index
    fix = (await page.fixes(wrong.split("\n")[-1]))[title]
    assert edited(page.text, fix.edit.changes[page.uri]) == HEAD + right + EXAMPLES


async def test_symbols_folding_tokens_and_formatting(folder, shop, sets, editor):
    text = 'Feature: F\n@t\nScenario: S\nWhen I sign in as "{env:U}"\n# why\nThen x\n|a\\|b|c|\n|d|eee|\n'
    page, client = await editor.open(folder.root / "features/a.feature", text), editor.client
    (feature,) = await client.text_document_document_symbol_async(types.DocumentSymbolParams(page.id))
    assert (feature.name, [each.name for each in feature.children]) == ("F", ["S"])
    found = await client.workspace_symbol_async(types.WorkspaceSymbolParams("AGAIN pay"))
    assert (shop.as_uri(), 5) in [(each.location.uri, each.location.range.start.line) for each in found]
    folds = await client.text_document_folding_range_async(types.FoldingRangeParams(page.id))
    assert [(each.start_line, each.end_line) for each in folds] == [(0, 7), (2, 7), (5, 7)]

    data = (await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(page.id))).data
    painted, line, column = {}, 0, 0
    for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + (0 if down else column)
        legend = editor.offered.semantic_tokens_provider.legend
        painted[text.split("\n")[line][column : column + length]] = legend.token_types[kind]
    expected = {"@t": "decorator", "When": "keyword", "I sign in as ": "function", "{env:U}": "variable"}
    assert painted.items() >= expected.items()

    edits = await client.text_document_formatting_async(
        types.DocumentFormattingParams(page.id, types.FormattingOptions(2, insert_spaces=True))
    )
    assert edited(text, edits).endswith("    # why\n    Then x\n      | a\\|b | c   |\n      | d    | eee |\n")
