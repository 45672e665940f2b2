"""What only looks like the thing that a step means: another sign, another column, a neighbour's state or caption."""

from saffron.record.builtin.dry_run import try_step
from saffron.record.builtin.elements.view import Several

SELECTED_ROW = "<table role=grid><tr aria-selected=true><td>Crate<td>{}</table>"
CHECKS = [
    # The step, the page, and what fills its hole when the step is true and when it is false.
    (
        'the "June" column of the "Bergen" row should be "4"',
        "<table><thead><tr><th rowspan=2>Port<th colspan=2>Calls<tr><th>May<th>June</thead><tr><td>Bergen<td>4<td>{}",
        ("4", "9"),
    ),
    (
        'the "Calls" column of the "Bergen" row should be "4"',
        "<table><thead><tr><th>Port<th>Calls<tbody><tr><td>Bergen<td>{}<tfoot><tr><th>Port<th>Calls</table>",
        ("4", "9"),
    ),
    (
        '"Large" should be selected in "Size"',
        SELECTED_ROW.format("<select aria-label=Size><option>Small<option {}>Large</select>"),
        ("selected", ""),
    ),
    (
        '"Fast" should be selected in "Speed"',
        SELECTED_ROW.format(
            "<fieldset><legend>Speed</legend><label><input type=radio name=s checked>Slow</label>"
            "<label><input type=radio name=s {}>Fast</label></fieldset>"
        ),
        ("checked", ""),
    ),
    (
        'the "Stops" list should have 2 items',
        "<section><h2>Stops</h2><div class=odd><b>Bodø</b></div>{}<div class=odd><b>Molde</b></div></section>",
        ("", "<div class=even><b>Alta</b></div>"),
    ),
    (
        'the "Stops" list should have 0 items',
        "<ul aria-label=Stops><li class='{}'>Ask at the desk</ul>",
        ("empty-state", "empty:hidden not-empty"),
    ),
    ('the "Films" list should have 0 items', "<ul aria-label=Films><li>{}</ul>", ("No films yet", "No Time to Die")),
    ('the "Films" list should have 1 item', "<ul aria-label=Films><li>{}</ul>", ("No Strings Attached", "No Films")),
    ('the "Orders" list should have 0 items', "<ul aria-label=Orders><li>{}</ul>", ("No orders for Ada", "No milk")),
    (
        'the "Chores" list should have 1 item',
        "<ul aria-label=Chores><li>{}</ul>",
        ("<label><input type=checkbox>No sweets</label>", "No progress"),
    ),
    (
        'the "Albums" table should have 1 row',
        "<table aria-label=Albums><tr><th>Title<tr><td>{}</table>",
        ("Nothing Like the Sun", "Nothing to show"),
    ),
    (
        'the "PIN" field should show the error "Use four digits"',
        "<div><label>PIN <input></label><p class='{}'>Use four digits</p></div>",
        ("sign-in-error", "peer-invalid:text-red-600"),
    ),
    ('the "Tides" tab should be selected', "<button role=tab class={}>Tides</button>", ("current", "text-current")),
    ('the "Skipper" should not be empty', "<table><tr><th>Skipper<td>{}<th>Crew<td>4</table>", ("Ines", "")),
    (
        'the "Skipper" should not be empty',
        "<div><b>Skipper:</b> {} <b>Crew:</b> <span>4</span></div>",
        ("<span>Ines</span>", ""),
    ),
    ('I click "👍 Vote"', "<button>{} Vote</button>", ("👍", "👎")),
]
ACTIONS = {
    'I click "▼ Move"': "<button>▲ Move</button><button id=it>▼ Move</button>",
    'I check "Terms"': "<div>Newsletter <input type=checkbox><br>Terms <input type=checkbox id=it></div>",
    'I check "Newsletter"': "<div><input type=checkbox id=it> Newsletter<br><input type=checkbox> Terms</div>",
}


async def test_a_step_fits_its_own_page_and_not_the_lookalike(pages):
    recorder = await pages.recorder("", "When I look")
    misjudged = []
    for step, html, (true, false) in CHECKS:
        for filling in (true, false):
            await recorder.execution.page.set_content(html.format(filling))
            problem = (await try_step(recorder, step)).problem
            if (problem is None) != (filling == true):
                misjudged.append((step, filling, problem))
    assert misjudged == []


async def test_an_action_takes_the_element_that_a_person_would(pages):
    recorder = await pages.recorder("", "When I look")
    for step, html in ACTIONS.items():
        await recorder.execution.page.set_content(html)
        trial = await try_step(recorder, step)
        assert (trial.problem, await trial.elements[0].get_attribute("id")) == (None, "it"), step


async def test_links_to_one_address_are_two_controls_when_their_records_differ(pages):
    html = "<ul><li>Skiff <a href=/hold data-id=1>Hold</a><li>Punt <a href=/hold data-id=2>Hold</a></ul>"
    recorder = await pages.recorder(html, 'When I click "Hold"')
    assert isinstance((await try_step(recorder)).problem, Several)
