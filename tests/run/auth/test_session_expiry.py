import pytest

from saffron.project.project import Project
from saffron.run.auth.session_expiry import says_sign_out


@pytest.mark.parametrize("tag", ["", "@signs-out"])
def test_the_tag_counts_on_examples_too(folder, tag):
    outline = f"Feature: F\nScenario Outline: O\nWhen I leave <n>\n{tag}\nExamples:\n| n |\n| 1 |\n"
    folder.write("features/a.feature", outline)
    assert says_sign_out(*Project.open(folder.root).scenarios()) == bool(tag)
