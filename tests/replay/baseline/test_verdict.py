"""One order form is recorded once, and replayed on many changed versions of its script."""

import re

from saffron.review.diff.baseline_lines import baseline_words
from tests.harness.pages import Answer
from tests.replay.baseline.changed_pages import recorded, wrong_verdicts

PAGE = """<h1>Order</h1><form id=f><label>Name <input name=who></label><label>Quantity <input name=n></label>
<label>Country <select name=land><option>-<option value=de>Germany</select></label>
<label><input type=checkbox name=gift> Gift wrap</label><button>Order</button></form><p id=d>Draft</p><p id=o></p>
<script>const post = (url, body, more) => fetch(url, {method: 'POST', body, ...more}), json = JSON.stringify;
const say = (html) => document.body.insertAdjacentHTML('beforeend', html);
f.onsubmit = async (event) => { event.preventDefault();
  const order = {who: f.who.value, n: +f.n.value, land: f.land.value, gift: f.gift.checked, key: crypto.randomUUID()};
  const save = (changes) => post('/orders', json({...order, ...changes}));
  try { SEND } finally { d.remove(); o.textContent = 'Order placed' } }</script>"""
STEPS = """When I fill in "Name" with "Zoë O'Neil & Sons"
And I fill in "Quantity" with "12.5"
And I select "Germany" from "Country"
And I check "Gift wrap"
And I click "Order"
Then I should see "Order placed"
And I should not see "Draft"
"""
BROKEN = {
    "post('/telemetry', json(order))": "POST /orders is no longer sent",
    "await save({who: order.who.slice(0, 12)})": '"Name" as it was entered',
    "await post('/orders', null, {headers: {'content-type': 'application/json'}})": '"Name" as it was entered',
    "await save({n: parseInt(order.n)})": '"Quantity" as it was entered',
    "await save({land: undefined})": '"Country" as it was entered',
    "await save({gift: false, terms: true})": '"Gift wrap" as it was entered',
    "await post('/orders', `who=${order.who}&n=12.5&land=de&gift=on`)": '"Name" as it was entered',
    "await save(); await save({key: crypto.randomUUID()})": "is sent twice, and was sent once",
    "await post('/ordres', json(order))": "answered 404 to POST /ordres",
    "await post('/refused', json(order))": 'answered "success": false',
    "await save(); order.lines.push(1)": "throws TypeError",
    "await save(); await import('/receipt.js').catch(() => {})": "fails to load /receipt.js",
    "await save(); say('<div class=toast>The receipt could not be sent</div>')": "shows the error",
    "await save(); setTimeout(() => say('<p>Draft'), 1100)": 'expected no text "Draft"',
    "await save(); say('<iframe srcdoc=Draft></iframe>')": "in a frame",
}
HARMLESS = [
    "await post('/v2/orders', new FormData(f), {method: 'PUT'})",
    "const [first, ...last] = order.who.toUpperCase().split(' '); await save({who: 0, last: last.join(' '), first})",
    "await post('/graphql', json({query: 'mutation Place { place }', variables: {input: json(order)}}))",
    "await post('/orders', new Blob([json(order)], {type: 'application/json'}))",
    "await save({land: undefined}); await post('/v2/orders', json({country: order.land}))",
    "await post('/orders/validate', json(order)); await post('/analytics', '{}'); await save()",
    "if (!(await post('/busy', json(order))).ok) await post('/busy', json(order))",
    "setTimeout(save, 400)",
    "await save(); o.role = 'alert'; say('<p role=alert>We do not sell your data</p>'); gtag('event')",
]


async def test_a_broken_script_is_red_and_a_harmless_one_is_not(host, site, folder):
    def serve(site, script):
        for path in ("/orders", "/v2/orders", "/graphql"):
            site[path] = Answer({"ok": True, "errors": []})
        site["/refused"], site["/analytics"] = Answer({"success": False}), Answer({}, 500)
        site["/busy"] = lambda _: Answer({}, 503 if len(site.hits("/busy")) == 1 else 200)
        site["/"] = PAGE.replace("SEND", script)

    serve(site, "await save()")
    waiting = await recorded(host, folder, site, STEPS)
    recording = waiting.proposal.recording
    assert baseline_words(recording)[5] == ['sends POST /orders with "Name", "Quantity", "Country" and "Gift wrap"']
    assert not re.search("Zoë|12.5", recording.steps[5].baseline.model_dump_json())
    assert await wrong_verdicts(host, folder, waiting, serve, BROKEN | dict.fromkeys(HARMLESS)) == {}


async def test_an_autosave_that_loses_the_race_with_its_form_is_no_error(pages, site):
    site["/edit"] = lambda asked: Answer("<p>Published", delay=0.3) if asked.body == "t=Fair" else Answer("", 500)
    html = """<form method=post action=/edit onsubmit="setTimeout(fetch, 50, '/edit', {method: 'POST'})">
      <input name=t value=Fair><button>Publish</button></form>"""
    publish = {"action": "click", "target": {"text": "Publish"}, "setsOff": {"page": True, "writes": ["POST /edit"]}}
    assert await pages.replay(html, publish, {"action": "expectVisible", "target": {"text": "Published"}}) is None
    assert len(site.hits("/edit")) == 2
