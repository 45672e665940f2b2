"""Python steps, and skipped, flaky and explained results, as an editor shows them."""

from lsprotocol import types

from saffron.project.project import Project
from saffron_schema.report import Attempt, PageProblem
from tests.harness.editor import until
from tests.harness.stored import commit, fail

STEPS = '''
    from pathlib import Path
    from saffron import step

    Path(__file__).with_name("imported").touch()

    @step('I sign with "{name}"')
    async def sign(page, name):
        """Draws on the pad."""
    '''
FEATURE = 'Feature: F\n  Scenario: S\n    When I sign with "Ada"\n'


async def test_a_python_step_is_found_and_followed_without_being_run(folder, editor):
    steps = folder.write("steps/pad.py", STEPS)
    page = await editor.open(folder.write("features/a.feature", FEATURE))
    (found,) = await editor.client.text_document_definition_async(types.DefinitionParams(page.id, page.at("I sign")))
    assert (found.uri, found.range.start.line) == (steps.as_uri(), 5)
    assert "Draws on the pad" in await page.hover("I sign")

    folder.write("steps/more.py", "from saffron import step\n@step('I sign with \"Ada\"')\ndef twin(): ...")
    await until(lambda: page.codes == [("syntax", 2)])
    assert "Two Python steps" in page.diagnostics[0].message
    assert folder.files("steps/imported") == []


async def test_lenses_and_hovers_tell_skipped_flaky_and_what_went_wrong_in_the_page(folder, editor):
    folder.configure(skip="@skip")
    names = ("Later", "Wobbly", "Broken")
    scenarios = "".join(f'  Scenario: {name}\n    When I click "Pay"\n' for name in names)
    path = folder.write("features/a.feature", f"Feature: F\n  @skip\n{scenarios}")
    for name in names[1:]:
        commit(folder, name)
        fail(folder, name, 0, "no such button")
    store = Project.open(folder.root).store
    (broken,), (wobbly,) = store.last_results().values()
    flaky = wobbly.replace(status="green", error=None, flaky=True, failed_attempts=[Attempt(error="too slow")])
    problem = PageProblem(kind="uncaught error", text="TypeError: cart is undefined", step=0)
    store.save_results([flaky, broken.replace(page_problems=[problem])])

    page = await editor.open(path)
    assert [next(iter(await page.lenses(line))) for line in (2, 4)] == ["– Skipped", "● Recorded, flaky"]
    assert "too slow" in await page.hover("Scenario: Wobbly")
    assert "cart is undefined" in await page.hover("Scenario: Broken")
