from types import SimpleNamespace

import pytest

from saffron.wording.loose.taught import TaughtWordings

LESSONS = {
    'je remplis "Nom" avec "Ada"': 'I fill in "Nom" with "Ada"',
    'I note "x" under "x"': 'I fill in "x" with "x"',
    'I archive "Ines"': 'I click "Archive" in the "Ines" row',
    'I promote "Omar"': 'I click "Promote Omar" in the "Omar" row',
    "I should see 3 boats": 'I should see 3 ".boat" elements',
    'I click "rope"': 'I click "rope: 20 m"',
    'I click "Edit"': 'I click "Edit" in the main content',
    'I should see "Saw" in the toolbox': 'I should see "Saw" in the "#tools" element',
}


@pytest.mark.parametrize(
    ("step", "plain"),
    [
        ('je remplis "Ada" avec "Nom"', 'I fill in "Ada" with "Nom"'),
        ("je remplis « Ville » avec 'Le \"Mans\"'", 'I fill in "Ville" with \'Le "Mans"\''),
        ('je ne remplis pas "Nom" avec "Ada"', None),
        ('I note "a" under "b"', None),
        ('I archive "<who>"', 'I click "Archive" in the "<who>" row'),
        ('I promote "Ines"', None),
        ("I should see 12 boats", 'I should see 12 ".boat" elements'),
        ('I click "rope"', 'I click "rope: 20 m"'),
        ('I click "sail"', None),
        ('I click "Delete"', None),
        ('I should see "File" in the toolbox', 'I should see "File" in the "#tools" element'),
    ],
)
def test_a_wording_carries_over_only_where_its_values_do(step, plain):
    recording = SimpleNamespace(steps=[SimpleNamespace(gherkin=one, read_as=LESSONS[one]) for one in LESSONS])
    assert TaughtWordings([recording]).readings(step) == ([plain] if plain else [])
