"""How steps in a newcomer's words are read on pages of several kinds. readings.toml has them."""

import tomllib
from pathlib import Path

import pytest

from saffron.record.builtin.dry_run import try_step
from saffron.record.guess.candidate import clear_best
from saffron.record.guess.choices import ranked
from saffron.record.guess.nearby import nearby
from saffron.wording.english.plain import plain_wording
from saffron.wording.loose.clauses import first_readings

pytestmark = pytest.mark.slow

PAGES = tomllib.loads(Path(__file__).with_name("readings.toml").read_text(encoding="utf-8"))


async def reading_of(recorder):
    """The plain wording of the step's first clause. `-` when there is no guess, or none that holds."""
    now = await ranked(recorder, first_readings(recorder.scenario.steps, recorder.index))
    best = clear_best(now.candidates)
    choice = best and await now.choice(best)
    wording = choice and plain_wording(choice.intent)
    return wording if choice and (await try_step(recorder, wording)).problem is None else "-"


@pytest.mark.parametrize("name", PAGES)
async def test_steps_are_read_as_meant(name, pages):
    expected = dict(line.split("  =>  ") for line in PAGES[name]["steps"].strip().splitlines())
    recorder = await pages.recorder(PAGES[name]["html"], "\n".join(expected))
    wrong = []
    for index, (step, reading) in enumerate(expected.items()):
        await recorder.execution.enter(index)
        if (found := await reading_of(recorder)) != reading:
            wrong.append(f"{step}  =>  {found}    (not {reading})")
    assert not wrong, "\n" + "\n".join(wrong)


async def test_a_missed_check_lists_titles_apart_from_what_only_the_markup_says(pages):
    html = '<section><h2>Crew</h2><p>Ines</p></section><div id="activityFeed"><p>Ada has left</p></div>'
    recorder = await pages.recorder(html, 'Then I should see "Tom" in the wishlist')
    hint = nearby((await ranked(recorder, ())).page, (), recorder.step)
    assert hint == 'Regions here: "Crew"\nWith no name: activity feed'
