import asyncio
import html
import random

from tests.live.offered import faults_of
from tests.live.shop import open_shop

NAMES = [
    *("Save", "save", "Save as", 'Say "hi"', "It's", """Both "a" and 'b'""", "{env:HOME}", "<b>", "a\\b", "#top"),
    *(".NET", "Q & A", "Tom and Jerry", "in the row", "Enter", "Name *", "削除", "حفظ", "$5.99", "1", "Déjà vu"),
]
PARTS = [
    "<button>{0}</button>",
    '<a href="/{n}">{0}</a>',
    '<button aria-label="{0}">✕</button>',
    "<label>{0} <input></label>",
    '<input placeholder="{0}" value="{1}">',
    '<label><input type="checkbox"> {0}</label>',
    "<label>{0} <select><option>{1}<option>Other</select></label>",
    "<table><tr><td>{0}<td><button>Edit</button><tr><td>{1}<td><button>Edit</button></table>",
    "<section><h2>{0}</h2><p>{1}</p><button>More</button></section>",
    '<button aria-haspopup="menu">{0}</button><input aria-label="{1}" value="x" style="opacity: 0">',
    '<button aria-pressed="false">{0}</button>',
    "<button hidden>{0}</button><button disabled>{1}</button>",
]


async def test_every_offered_step_parses_and_finds_its_own_element(live, site):
    prompt, chance, tried, wrong = await live(), random.Random(15), 0, []
    for number in range(4):
        parts = (part.format(*map(html.escape, chance.sample(NAMES, 2)), n=n) for n, part in enumerate(PARTS))
        site[f"/{number}"] = "".join(f"<div>{part}</div>" for part in chance.sample(list(parts), len(PARTS)))
        await prompt.do(f'Given I open "/{number}"')
        await prompt.page.evaluate(
            "for (const type of ['click', 'input', 'focusin', 'keydown', 'pointerover']) "
            "addEventListener(type, () => (window.touched = type), true)"
        )
        offers = await prompt.repl.page.offers()
        faults = await faults_of(prompt.repl.page, offers)
        assert await prompt.page.evaluate("window.touched") is None
        tried, wrong = tried + len(offers), wrong + faults
    assert not wrong, "\n".join(wrong)
    assert tried > 100


async def test_a_link_in_a_bar_is_placed_by_its_area_and_one_in_a_record_by_the_record(live, site):
    site["/"] = """<nav><a href="/all">Milestones</a></nav><main>
        <div><p><a href="/labels">Labels</a> <a href="/own">Milestones</a><p><a href="/new">New</a></div>
        <div><p><a href="/ines">Ines</a> <a href="/1">Edit</a><p><a href="/omar">Omar</a> <a href="/2">Edit</a></div>
    """
    prompt = await live()
    await prompt.do('Given I open "/"')
    offered = {offer.text for offer in await prompt.repl.page.offers()}
    assert {'I click "Milestones" in the main content', 'I click "Edit" in the "Omar" item'} <= offered


async def test_the_page_is_read_again_only_after_it_has_changed(live, site):
    open_shop(site)
    prompt = await live()
    await prompt.do('Given I open "/"')
    live_page = prompt.repl.page
    offers = await live_page.offers()
    step = prompt.script.scenario('When I click "Delete"').steps[-1]
    trying = asyncio.create_task(live_page.try_step(step))
    await asyncio.sleep(0)
    assert (await live_page.offers(), trying.done()) == (offers, False), "completion does not wait for it"
    assert len((await trying).suggestions) >= 2
    assert await prompt.page.locator("x-saffron-box").count() == 2, "both are outlined"
    await prompt.page.get_by_text("Pay").evaluate("""button => {
        button.disabled = false; button.disabled = true; button.textContent = "Pay"; button.firstChild.data = "Pay";
    }""")
    await prompt.page.evaluate("0")
    assert (await live_page.offers())[0] is offers[0], "nor is what ends as it began a change"

    await prompt.page.get_by_text("Pay").evaluate("button => button.disabled = false")
    await prompt.page.evaluate("0")
    assert 'I click "Pay"' in {offer.text for offer in await live_page.offers()} - {offer.text for offer in offers}
    await prompt.do('When I click "Pay"')
    assert await prompt.page.locator("x-saffron-box").count() == 0


async def test_a_long_page_is_searched_past_what_is_listed(live, site):
    links = "".join(f'<p><a href="/{number}">Boat {number}</a>' for number in range(450))
    site["/"] = f"{links}<table><tr><td>Ines<td><button>Edit</button><tr><td>Omar<td><button>Edit</button></table>"
    prompt = await live()
    await prompt.do('Given I open "/"')
    assert "more controls and texts: `:steps WORDS`" in (await prompt.do(":steps")).message
    assert (await prompt.do(":steps click 449")).suggestions == ['When I click "Boat 449"']
    assert (await prompt.do(":steps click omar")).suggestions == ['When I click "Edit" in the "Omar" row']
    assert 'Then I should see "Boat 448"' in (await prompt.do(":steps see boat 448")).suggestions


async def test_words_that_no_offer_has_are_completed_by_a_guess(live, site):
    site["/"] = '<button><i class="fa-trash">&#xf1f8;</i></button><button>Preferences</button>'
    prompt = await live()
    await prompt.do('Given I open "/"')
    guesses = [offer.line for offer in await prompt.repl.page.offers("I click the gear icon") if offer.is_guess]
    assert guesses == ['When I click "Preferences"']
