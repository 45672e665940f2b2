"""The element that is marked `@it` gets a target that reads well, and that finds it again."""

import pytest

from saffron.agent.tools.definitions import Description
from saffron.agent.tools.descriptions import as_meaning, described
from saffron.describe.target import describe_target
from saffron.locators.inventory import pointed_at
from saffron.record.builtin.dry_run import try_step
from saffron.record.refusal import Refusal
from saffron.wording.english.phrases import phrase_for
from saffron_schema.target import by_selector

STYLE = "<style>i, svg, a:empty { display: inline-block; width: 16px; height: 16px } i { cursor: pointer }</style>"
TRASH, PEN = "<i class='fa fa-trash'></i>", "<i class='fa fa-pen'></i>"
SPRITE = "<svg><use href='/icons.svg#{}'/></svg>"


def posts(first, second):
    return f"<ul><li>{first}<li>{second}</ul>"


POINTED = {
    'button "Edit" in the record of "Spring regatta"': posts(
        "<small>Published 5 hours ago</small><p>Winter lay-up</p><button>Edit</button>",
        "<small>Published 23 minutes ago</small><p>Spring regatta</p><button @it>Edit</button>",
    ),
    'link "Open" in row "Tern" (by its "Boat")': "<table><tr><th>When<th>Boat<th>"
    "<tr><td>2 hours ago<td>Skua<td><a href=/1>Open</a><tr><td>3 hours ago<td>Tern<td><a @it href=/2>Open</a></table>",
    'button "Drop" in row "Ann" (by its "Name") in section "Reserves"': "".join(
        f"<section><h2>{title}</h2><table><tr><th>Name<th><tr><td>Ann<td><button {mark}>Drop</button>"
        "<tr><td>Bo<td><button>Drop</button></table></section>"
        for title, mark in (("Crew", ""), ("Reserves", "@it"))
    ),
    'button "Apply" in #billing': "<div id=billing><button @it>Apply</button></div><div><button>Apply</button></div>",
    'test id "bin"': f"<button data-testid=bin id=b @it>{TRASH}</button><button>{PEN}</button>",
    "#bin": f"<button id=bin @it>{TRASH}</button>",
    "button:has(.fa-trash)": f"<button id=ember412 class=btn @it>{TRASH}</button><button class=btn>{PEN}</button>",
    'button:has(.fa-trash) in item "Bo"': posts(
        f"<b>Ann</b><button>{TRASH}</button><button>{PEN}</button>",
        f"<b>Bo</b><button @it>{TRASH}</button><button>{PEN}</button>",
    ),
    'button:has([href$="#archive"])': f"<button @it>{SPRITE.format('archive')}</button>"
    f"<button>{SPRITE.format('pin')}</button>",
    "i.fa-trash": f"<p>Draft {PEN}<i class='fa fa-trash' @it></i>",
    "a.remove-link": "<a href=# class='remove-link active' @it>&#xf1f8;</a> <a href=# class=edit-link>&#xf303;</a>",
    'a[href="/basket"]': "<a href=/basket @it></a><a href=/me></a>",
    'checkbox in item "Bo"': posts(
        "<b>Ann</b><hr><input type=checkbox name=ids>", "<b>Bo</b><hr><input type=checkbox name=ids @it>"
    ),
    'link "Inbox"': "<a href=/in @it>Inbox (3)</a> <a href=/out>Sent <span class=badge>12</span></a>",
    'link "Ann"': "<p><a href=/ann>Ann</a> wrote to <a href=/ann @it>Ann</a>",
    'link "Page 2"': "<a href=/2 @it>Page 2</a>",
    'button "Filter" in form "Open"': "".join(
        f"<form aria-label={name}><input type=hidden name=labels><button {mark}>Filter</button></form>"
        for name, mark in (("Open", "@it"), ("Closed", ""))
    ),
    'button "×"': "<button class=close @it>×</button>",
    'text "Slipway"': "<div id=dock @it>Slipway</div>",
    'radio "Delivery in 3 days"': "<label><input type=radio id=slow @it>Delivery in 3 days</label>",
    'a.permalink in card "Tides"': "<article><h2>Tides</h2><a class=permalink href=/p/1 @it>4 minutes ago</a></article>"
    "<article><h2>Winds</h2><a class=permalink href=/p/2>9 minutes ago</a></article>",
}
SEEN = {'link "Inbox (3)"': "<a href=/in @it>Inbox (3)</a>"}
READ = {
    'column "Berth" of row "Tern" (by its "Boat")': "<table><tr><th>Boat<th>Berth"
    "<tr><td>Skua<td>4<tr><td>Tern<td @it>9</table>",
    'value of "Skipper"': "<dl><dt>Skipper<dd @it>Pia<dt>Mate<dd>Uwe</dl>",
    'value of "Total"': "<h1>Hire</h1><hr><b aria-label=Total @it>45</b>",
    'status message "Sum"': "<output aria-label=Sum @it>45</output>",
    'field "Town"': "<label>Town <input value=Kiel @it></label>",
    "#price": "<h1>Hire</h1><button>Book</button><div id=price @it>$10</div><p>Thanks",
    'span.price in card "Otter"': "".join(
        f"<article><h2>{boat}</h2><p>A boat</p><span class=price {mark}>$10</span><button>Hire</button></article>"
        for boat, mark in (("Heron", ""), ("Otter", "@it"))
    ),
    'list "Boats"': "<ul aria-label=Boats @it><li>Otter<li>Heron</ul><ul><li>Oars</ul>",
    "footer": "<h1>Hire</h1><footer @it><a href=/>Made by us</a> <span>Version 2</span></footer>",
    "alert": "<h1>Hire</h1><p>Pick a boat</p><div role=alert @it>None left</div>",
    "heading": "<h1 @it>Order 17</h1><h2>Lines</h2>",
    'cell (number 3) of row "Tern"': "<table><tr><td>Skua<td>4<td>x<tr><td><b>Tern</b><td>9<td @it>y</table>",
}


async def marked(recorder, html):
    await recorder.execution.page.set_content(STYLE + html.replace("@it", "data-it"))
    return (await recorder.look(by_selector("[data-it]"))).readings[0]


@pytest.mark.parametrize(
    ("pages_by_words", "use"), [(POINTED, "act"), (SEEN, "see"), (READ, "read")], ids=["act", "see", "read"]
)
async def test_the_plainest_target(pages, pages_by_words, use):
    recorder, words = await pages.recorder("", "When I look"), []
    for html in pages_by_words.values():
        try:
            words.append(describe_target(await recorder.name(await marked(recorder, html), use=use)))
        except Refusal as refusal:
            words.append(refusal.message)
    assert words == list(pages_by_words)


async def test_a_text_that_nothing_else_tells_apart_is_not_read(pages):
    recorder = await pages.recorder("", "When I look")
    with pytest.raises(Refusal, match="only its own text"):
        await recorder.name(await marked(recorder, "<p>$1</p><p @it>$2</p><p>$3</p>"), use="read")


async def test_a_step_can_say_each_control(pages):
    recorder = await pages.recorder("", "When I look")
    for words, html in POINTED.items():
        if words not in ('text "Slipway"', 'link "Ann"'):  # no control, and one that its twin stands for
            await marked(recorder, html)
            element = recorder.execution.page.locator("[data-it]")
            phrase = phrase_for((await pointed_at(element, recorder.execution.deadline())).control.target)
            trial = await try_step(recorder, f"I hover over {phrase}")
            assert (phrase, trial.problem) == (phrase, None)
            assert await trial.elements[0].and_(element).count() == 1, phrase


async def test_an_agents_description_becomes_a_meaning_where_that_finds_the_same(pages):
    html = """<label>Town <input></label><a href=/policy>Delete policy</a>
    <table><tr><th>Name<th>Role<tr><td>Ann<td>Mate<tr><td>Bo<td>Cook</table>"""
    recorder = await pages.recorder(html, "When I look")
    for given, stored in (
        ({"label": "Town"}, {"kind": "field", "name": "Town"}),
        ({"role": "link", "name": "Delete policy"}, {"kind": "link", "name": "Delete policy"}),
        ({"role": "row", "hasText": "Ann"}, {"kind": "row", "name": "Ann", "keyColumn": "Name"}),
        ({"role": "row", "hasText": "Cook"}, {"kind": "row", "name": "Cook", "keyColumn": "Role"}),
        ({"role": "button", "name": "Save"}, {"kind": "button", "name": "Save"}),
        ({"role": "link", "name": "Delete"}, {"kind": "role", "role": "link", "name": "Delete"}),
        ({"role": "row"}, {"kind": "role", "role": "row"}),
    ):
        assert (await as_meaning(recorder, described(Description.model_validate(given)))).to_json() == stored
