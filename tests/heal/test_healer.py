"""The healer on live pages. `@was` marks the recorded element, and `@now` the one that it must heal to."""

import pytest

from saffron.heal.healer import heal
from saffron.heal.outcomes import Unsure
from saffron.record.builtin.declined import Declined
from saffron_schema.digests import without_hints
from tests.harness.actions import read_action

WATCH = """<script>top.touched = null; for (const type of ["click", "input"]) addEventListener(type, (event) => {
  event.preventDefault(); top.touched = event.target.closest("[data-now]") ? "right" : "wrong"; }, true)</script>"""
FILL = {"action": "fill", "value": "x"}
CAPTURE = {"action": "captureText", "saveAs": "it"}
LINKS = "".join(f"<a href=/{letter}>{letter * 3}</a> " for letter in "abcdefghjklmn")


def rows(**buttons):
    return f"<table>{''.join(f'<tr><th scope=row>{who}<td>{what}' for who, what in buttons.items())}</table>"


class Drift:
    def __init__(self, pages):
        self.pages, self.recorder, self.steps, self.is_suggested = pages, None, None, False

    async def show(self, html):
        await self.recorder.execution.page.set_content(
            WATCH + html.replace("@was", "data-was").replace("@now", "data-now")
        )

    async def __call__(self, before, after, steps="When I go on", action=None):
        """`before` is a page to record on, or a target. Returns the healed target, or why there is none."""
        if steps != self.steps:
            self.recorder, self.steps = await self.pages.recorder("", steps, actionTimeoutMs=2000), steps
            self.start = self.recorder.checkpoint()
        recorder, page, target = self.recorder, self.recorder.execution.page, before
        recorder.rollback(self.start)
        if isinstance(before, str):
            await self.show(before)
            marked = await page.locator("[data-was]").aria_snapshot_json(mode="ai")
            target = (await recorder.name((await recorder.snapshot()).by_ref(marked[0]["ref"]))).to_json()
        await self.show(after)
        try:
            await heal(recorder, read_action({"action": "click", **(action or {}), "target": target}))
        except Declined as declined:
            self.is_suggested = isinstance(declined, Unsure)
            assert await page.evaluate("window.touched") is None
            assert [*recorder.draft.actions] == recorder.edits == recorder.adaptations == []
            return declined.message
        assert action == CAPTURE or await page.evaluate("window.touched") == "right"
        return without_hints(recorder.draft.actions[0].target).to_json()


@pytest.fixture
def drift(pages):
    return Drift(pages)


HEALED = {
    "a link turned button": (
        {"role": "link", "name": "Export", "seen": {"tag": "a", "href": "/x", "container": "page", "rivals": []}},
        "<button @now>Export</button>",
    ),
    "a close synonym in the same form": (
        "<form><input aria-label=Title><button @was>Save</button><button type=reset>Reset</button></form>",
        "<form><input aria-label=Title><button @now>Update</button><button type=reset>Reset</button></form>",
    ),
    "its own row's button": (
        rows(Ann="<button>Remove</button>", Bob="<button @was>Remove</button>"),
        rows(Bob="<button @now>Delete Bob</button>", Ann="<button>Delete Ann</button>"),
    ),
    "a table turned list": (
        {
            "role": "button",
            "name": "Edit",
            "within": {"role": "row", "hasText": "Bob", "match": "words"},
            "seen": {"tag": "button", "container": "row Bob", "rivals": []},
        },
        "<ul><li><b>Ann</b> <button>Edit</button><li><b>Bob</b> <button @now>Edit</button></ul>",
    ),
    "among more rivals than are kept": (f"<p>{LINKS}<a href=# @was>Next</a>", f"<p>{LINKS}<a href=# @now>Continue</a>"),
    "a menu's link by its address": (
        "<nav><a href=/t @was>Trips</a></nav>",
        "<nav><a href=/t @now>Outings</a><a href=/x>Tips</a></nav>",
    ),
    "in a small row of a long table": (
        rows(**{f"Row{n}": f"<a href=#>Open {n}</a><button {'@was' * (n == 9)}>Edit</button>" for n in range(20)}),
        rows(**{f"Row{n}": f"<a href=#>Open {n}</a><button {'@now' * (n == 9)}>Modify</button>" for n in range(20)}),
    ),
    "a form's only button, moved into a bar": (
        "<form><input aria-label=Title><button @was>Save article details</button></form>",
        "<form><input aria-label=Title><nav aria-label=Actions><button @now>Save</button></nav></form>",
    ),
    "a counter": (
        {"kind": "link", "name": "Inbox (2)", "seen": {"role": "link", "href": "/inbox", "rivals": []}},
        "<a href=/inbox @now>Inbox (3)</a>",
    ),
    "a clickable div": (
        "<h1>Hi</h1><div style='cursor:pointer' @was>Log in</div>",
        "<h1>Hi</h1><div style='cursor:pointer' @now>Sign in</div>",
    ),
    "a verb's object": (
        "<form><input aria-label=Kind><button @was>Export</button></form>",
        "<form><input aria-label=Kind><button @now>Export reports</button></form>",
    ),
    "the same query": ("<a href=/e?id=1 @was>Edit</a>", "<a href=/e?id=1 @now>Modify</a>"),
    "an arrow that is named for screen readers": (
        "<button @was>Previous month</button>",
        "<button aria-label='Go to previous month' @now>‹</button>",
    ),
    "no hints": ({"role": "button", "name": "Log in"}, "<button @now>Sign in</button><button>Sign up</button>"),
    "no hints, but the id": (
        {"role": "button", "name": "Save", "fallbackSelectors": ["#go"]},
        "<button id=go @now>Update</button>",
    ),
    "a test id": ({"testId": "save-btn"}, "<button data-testid=save-button @now>Save</button><button>Help</button>"),
}


async def test_heals(drift):
    results = {case: await drift(*pages) for case, pages in HEALED.items()}
    assert {case: why for case, why in results.items() if isinstance(why, str)} == {}


DECLINED = {
    "turns the meaning round": (
        "<button id=s @was>Save</button>",
        "<button id=s>Do not save</button><button>Save now</button>",
    ),
    "says something else": ("<button id=s name=s @was>Save</button>", "<button id=s name=s>Frobnicate</button>"),
    "already there": ("<button @was>Remove</button><button>Delete</button>", "<button>Delete</button>"),
    "already there, as": ("<a href=#>Log in</a><button @was>Log in</button>", "<a href=#>Log in</a>"),
    "too far": (
        f"<p><a href=/c>Continue</a>{LINKS}<a href=# @was>Next</a>",
        f"<p><a href=/c>Continue</a>{LINKS}",
    ),
    'the former "Store"': ("<button @was>Save</button><button>Store</button>", "<button>Store now</button>"),
    "both fit": ("<button @was>Continue</button>", "<button>Next</button><button>Proceed</button>"),
    "several elements": ("<button @was>Save</button>", "<button>Save</button><button>Save</button>"),
    'in the row "Ann"': (rows(Ann="", Bob="<button @was>Remove</button>"), rows(Ann="<button>Delete</button>", Bob="")),
    "is gone too": (
        rows(Ann="<button>Remove</button>", Bob="<button @was>Remove</button>"),
        rows(Ann="<button>Delete</button>"),
    ),
    'in the dialog "Cookies"': (
        "<button id=a @was>Accept</button>",
        "<dialog open aria-label=Cookies><button id=a>I agree</button></dialog>",
    ),
    'near "Street"': (
        "<form><input aria-label=Card><button @was>Continue</button></form>",
        "<form><input aria-label=Street><button>Next</button></form>",
    ),
    'its type is "reset"': (
        "<form><button @was>Save</button></form>",
        "<form><button type=reset>Save now</button></form>",
    ),
    "leads to /groups/new": ("<a href=/users/new @was>Add</a>", "<a href=/groups/new>Create</a>"),
    "destroy something else": ("<button id=d @was>Delete</button>", "<button id=d>Delete account</button>"),
    "attributes say that it is destructive": ("<button @was>OK</button>", "<button name=delete>Okay</button>"),
    "another way": ("<form><button @was>Pay</button></form>", "<form><button>Pay by invoice</button></form>"),
    'near "Ann"': (
        "<main><div><b>Ann</b></div><div><b>Bob</b> <button @was>Remove</button></div></main>",
        "<main><div><b>Ann</b> <button>Delete</button></div><div><b>Bob</b></div></main>",
    ),
    'in the navigation "Tools"': (
        "<form><input aria-label=Title><button @was>Save article</button></form>",
        "<form><input aria-label=Title></form><form><nav aria-label=Tools><button>Save</button></nav></form>",
    ),
    'in the navigation "Page"': (
        rows(Ann="<a href=/ann/edit @was>Edit this entry</a>"),
        "<nav aria-label=Page><a href=/ann/edit>Edit</a></nav>" + rows(Ann=""),
    ),
    "a number is gone": ("<a href=/f/7 @was>Minutes 12 kB</a>", "<a href=/f/7>Minutes</a>"),
    "differs in a number": ("<a href=/f/7 @was>Minutes 2026</a>", "<a href=/f/7>Minutes 2027</a>"),
    'another "id"': ("<a href=/e?id=1 @was>Edit</a>", "<a href=/e?id=2>Modify</a>"),
    "an unfilled template": ("<button id=s @was>Send</button>", "<button id=s>Send ${count}</button>"),
    "a value that is missing": ("<button @was>Save</button>", "<button>Save [object Object]</button>"),
    "tells of a state": ("<button id=d @was>Download</button>", "<button id=d>Download blocked</button>"),
    "another offer": ("<button id=j @was>Join</button>", "<button id=j>Join waitlist</button>"),
    "has an object": (
        "<h2>Gig</h2><button id=b @was>Buy</button>",
        "<h2>Voucher</h2><button id=b>Buy voucher</button>",
    ),
    "lost its name": ("<button id=s @was>Save</button>", "<button id=s style='padding:1em'></button>"),
    "too little says": ({"role": "button", "name": "Save"}, "<button>Update</button>"),
    "no `seen` hints to confirm": ({"role": "button", "name": "Remove"}, "<button>Delete</button>"),
    "the recording does not say": ({"role": "button", "name": "Edit"}, rows(Ann="<button>Modify</button>")),
    "a pattern": ({"role": "button", "nameRegex": "^Log in"}, "<button>Sign in</button>"),
    "gives no name": ({"fallbackSelectors": ["form > :nth-child(2)"]}, "<button>Save</button>"),
    "element is not enabled": ("<button @was>Log in</button>", "<button disabled>Sign in</button>"),
}


async def test_declines_and_says_why(drift):
    results = {why: await drift(*pages) for why, pages in DECLINED.items()}
    assert {why: result for why, result in results.items() if why not in result} == {}


@pytest.mark.parametrize(
    ("after", "why"),
    [
        ("<input aria-label='Billing address' name=address>", 'adds "billing"'),
        ("<input aria-label=Phone name=address>", "says something else"),
        ("<input aria-label='Your address' name=referrer>", 'its name is "referrer"'),
        ("<input aria-label='Your address' name=address type=password>", 'its type is "password"'),
    ],
)
async def test_a_field_is_healed_no_more_loosely(drift, after, why):
    assert why in await drift("<input aria-label=Address name=address @was>", after, action=FILL)


@pytest.mark.parametrize(("caption", "why"), [("Due", "no longer tied to it"), ("Paid", "it has lost its name")])
async def test_a_field_that_came_loose_from_its_label_is_likely_only_beside_it(drift, caption, why):
    fields = "<p>Day: <input id=due_0 name=due_0 {}><br>Time: <input id=due_1 name=due_1></p></div>"
    before = "<div><label for=due_0>Due:</label>" + fields.format("@was")
    assert why in await drift(before, f"<div><label>{caption}:</label>" + fields.format(""), action=FILL)


async def test_a_neighbour_that_gains_a_label_marks_the_same_place(drift):
    page = "<div><input placeholder=Filter {}><input aria-label={} id=pick name=pick {}></div>"
    before, after = page.format("", "Buyers", "@was"), page.format("aria-label='Narrow down'", "Available", "@now")
    await drift(before, after, action=FILL)
    assert drift.is_suggested


async def test_a_capture_follows_its_label_and_never_its_value(drift):
    before = "<output aria-label=Total id=t @was>5</output>"
    healed = await drift(before, "<output aria-label='Order total'>7</output>", action=CAPTURE)
    assert (healed["name"], drift.recorder.values.captured) == ("Order total", {"it": "7"})
    assert "something else" in await drift(before, "<output aria-label='Total tax' id=t>5</output>", action=CAPTURE)
    hintless = {"role": "status", "name": "Total"}
    assert "no `seen`" in await drift(hintless, "<output aria-label='Grand total'>9</output>", action=CAPTURE)
    after = "<p data-testid=unit_price>7</p><p data-testid=old-unit-price>5</p>"
    before = {"testId": "unit-price", "seen": {"tag": "p", "container": "page", "rivals": []}}
    assert await drift(before, after, action=CAPTURE) == {"kind": "testId", "testId": "unit_price"}


@pytest.mark.parametrize(
    ("selector", "scope"),
    [
        ('tr:has-text("<who>") >> role=button[name="Edit <who>"]', 'tr:has-text("<who>")'),
        ("tr:has-text('<who>') button:has-text('Edit <who>')", "tr:has-text('<who>')"),
    ],
)
async def test_a_selector_keeps_its_tokens_and_scope(drift, selector, scope):
    steps = 'When I click "Edit <who>"\nExamples:\n| who |\n| Bob |'
    page = rows(Ann="<button>Modify Ann</button>", Bob="<button @now>Modify Bob</button>")
    healed = await drift({"fallbackSelectors": [selector]}, page, steps)
    assert healed == {"kind": "button", "name": "Modify <who>", "within": {"kind": "selector", "selector": scope}}
    assert [edit.text for edit in drift.recorder.edits] == ['I click "Modify <who>"']


async def test_a_value_that_the_step_names_is_not_reworded(drift):
    after = "<button>Buy Blue Basket</button>"
    assert "value that the step names" in await drift(
        "<button @was>Buy Blue Bag</button>", after, 'When I buy "Blue Bag"'
    )


async def test_without_hints_a_button_must_be_with_the_field_that_has_the_focus(drift):
    field = "<input aria-label=Code><script>document.querySelector('input').focus()</script>"
    page = "<form>" + field + "{}</form><div><h2>Jobs</h2>{}</div>"
    target, button = {"role": "button", "name": "Apply"}, "<button @now>Apply now</button>"
    assert await drift(target, page.format(button, "")) == {"kind": "button", "name": "Apply now"}
    assert 'near "Jobs"' in await drift(target, page.format("", button))


async def test_a_position_is_kept(drift):
    page = "<button>Modify</button><button @now>Modify</button>"
    healed = await drift({"fallbackSelectors": ['role=button[name="Edit"] >> nth=1']}, page)
    assert healed == {"kind": "button", "name": "Modify", "nth": 1}
    assert "position" in await drift({"role": "button", "name": "Edit", "nth": 1}, f"<button>Edit</button>{page}")


async def test_a_frame_is_a_scope(drift):
    frame = f"<iframe title=Card srcdoc='{WATCH}<button @now>Pay now</button>'></iframe>"
    target = {"role": "button", "name": "Pay", "frame": "iframe"}
    assert await drift(target, f"<button>Make payment</button>{frame}") == {
        "kind": "button",
        "name": "Pay now",
        "frame": "iframe",
    }
    assert "nothing there" in await drift({"role": "button", "name": "Pay"}, frame)


async def test_a_generated_id_heals_by_the_steps_words(drift):
    steps, target = 'When As "ann" I click the "Export" link', {"fallbackSelectors": ["a#ember123"]}
    assert await drift(target, "<button id=ember456 @now>Export</button>", steps) == {
        "kind": "button",
        "name": "Export",
    }
    assert [edit.text for edit in drift.recorder.edits] == ['As "ann" I click the "Export" button']


async def test_the_pages_text_stays_text(drift):
    healed = await drift("<button @was>Save {date}</button>", "<button @now>Save {date} now</button>")
    assert healed["name"] == "Save \\{date} now"


def toolbar(*icons):
    """Each icon is its class, with the attributes of its button after a space."""
    buttons = (
        f"<button {rest}><i class='{icon}'></i></button>" for icon, _, rest in (one.partition(" ") for one in icons)
    )
    return f"<style>i {{ display: inline-block; width: 9px; height: 9px }}</style><h2>Draft</h2>{''.join(buttons)}"


@pytest.mark.parametrize(
    ("before", "after", "healed"),
    [
        (("fa-pen", "fa-star @was"), ("bi-pen", "bi-star @now"), "button:has(.bi-star)"),
        (("fa-pen", "fa-trash @was"), ("icon-pen", "icon-trash @now"), "button:has(.icon-trash)"),
        (("fa-pen", "fa-star id=fav @was"), ("fa-pen", "fa-star id=ember77 @now"), "button:has(.fa-star)"),
        (("fa-pen", "fa-star data-testid=star-btn @was"), ("fa-pen", "x data-testid=starBtn @now"), "starBtn"),
        (("fa-pen", "fa-print @was"), ("fa-pen", "x aria-label=Print @now"), "Print"),
        (("fa-pen", "fa-star @was"), ("fa-pen",), None),
        (("fa-pen", "fa-star @was"), ("fa-pen", "fa-trash"), None),
        (("fa-pen", "fa-lock @was"), ("fa-pen", "fa-unlock"), None),
        (("fa-arrow-down", "fa-arrow-up @was"), ("fa-arrow-down",), None),
        (("fa-star-half", "fa-star @was"), ("fa-star-half",), None),
    ],
)
async def test_an_icon_heals_by_what_its_markup_calls_it(drift, before, after, healed):
    result = await drift(toolbar(*before), toolbar(*after))
    assert healed in result.values() if healed else isinstance(result, str)


async def test_a_control_beside_a_very_long_table(drift):
    def page(button, last=""):
        orders = "".join(f"<tr><td>Order {number}<td><button>Open</button>" for number in range(1400))
        return f"<table>{orders}<tr><td>Last order<td>{last}</table>{button}"

    lost = {"role": "button", "name": "Export", "seen": {"tag": "button", "container": "page", "rivals": ["Open"]}}

    assert (await drift(lost, page("<button @now>Export data</button>")))["name"] == "Export data"
    assert isinstance(await drift(lost, page("", last="<button>Export data</button>")), str)
    neighbour = "<button>Export data</button>"
    assert "already there" in await drift(page(f"<button @was>Export</button>{neighbour}"), page(neighbour))


async def test_a_row_that_is_named_by_a_token_is_the_same_row_under_another_value(drift):
    seen = {"role": "button", "container": "row Ann", "rivals": []}
    lost = {"kind": "button", "name": "Edit", "within": {"kind": "row", "name": "<who>"}, "seen": seen}
    page = rows(Ann="<button>Modify</button>", Bob="<button @now>Modify</button>")
    healed = await drift(lost, page, 'When I click "Edit" in the "<who>" row\nExamples:\n| who |\n| Bob |')
    assert healed["within"] == {"kind": "row", "name": "<who>"}
