"""The demo suite, ejected into both languages and run without Saffron."""

import re
import shutil

import pytest

from saffron.demo.app.shop import PASSWORD
from saffron.demo.app.versions import VERSIONS
from saffron.demo.project import copy_suite
from tests.demo.toured import toured
from tests.harness.demo_app import Edit, demo_app, edited_site
from tests.harness.ejected import LANGUAGES, Ejected, failures
from tests.harness.project import ProjectFolder
from tests.released.write import HERE, serve

pytestmark = pytest.mark.slow

WRONG_TOTAL = Edit("shop.py", "self.subtotal - self.discount", "self.subtotal + self.discount")


def test_the_demo_suite_is_green_on_the_sound_app_and_red_on_a_broken_one(folder, tmp_path_factory):
    tour, recorded = toured(tmp_path_factory)
    count = int(re.search(r"(\d+) green in", tour.partition("The whole suite")[2].partition("--no-agent")[2])[1])
    with demo_app() as app:
        copy_suite(folder.root, app.port)
        shutil.copytree(recorded / ".saffron/cache", folder.root / ".saffron/cache")
        suites = [Ejected(folder, language) for language in LANGUAGES]
        shutil.rmtree(folder.root)
        folder.root.mkdir()
        for suite in suites:
            assert "will fail" not in suite.outcome.output
            assert PASSWORD not in suite.code
            results = suite.run(SHOP_PASSWORD=PASSWORD)
            assert (failures(results), list(results.values())) == ({}, ["passed"] * count)
        app.site = edited_site(WRONG_TOTAL, *VERSIONS["careless-redesign"].edits)
        for suite, only in zip(suites, (["-k", "promo or appearance"], ["-g", "promo|@appearance"]), strict=True):
            looks, access, total = failures(suite.run(*only)).values()
            assert ("pixels" in looks, "#email" in access, "$49.50" in total) == (True, True, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_recordings_of_the_first_release(tmp_path, site, language):
    folder = ProjectFolder(tmp_path / "pages")
    shutil.copytree(HERE / "pages", folder.root, dirs_exist_ok=True)
    folder.configure(**folder.read("saffron.config.json") | {"baseURL": site.url})
    serve(site)
    results = Ejected(folder, language).run()
    assert (failures(results), list(results.values())) == ({}, ["passed"] * 8)
