from saffron.demo.project import copy_suite, settings
from saffron.project.project import Project
from saffron.review.accept.accept import accept_all
from tests.harness.demo_app import demo_app
from tests.harness.runs import run_in


async def test_the_suites_visual_and_accessibility_checks_fail_on_a_broken_shop(host, folder):
    async def run():
        return await run_in(host, folder, str(folder.root / "features/appearance.feature"))

    with demo_app() as app:
        copy_suite(folder.root, app.port)
        assert [(each.status, each.error) for each in await run()] == [("yellow", None)] * 2
        assert not accept_all(Project.open(folder.root)).left
        assert [each.status for each in await run()] == ["green"] * 2
        folder.configure(**settings(app.port), actionTimeoutMs=1000)
        app.site.switch("careless-redesign")
        looks, access = await run()
    assert "the page does not look as before" in looks.error
    assert "label (critical)" in access.error
    assert "#email" in access.error
