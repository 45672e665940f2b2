from saffron.locators.query import Purpose
from saffron_schema.target import Target

BOX = "width:200px;height:40px"
SEEN = {
    "far down": '<p style="margin-top:3000px">@</p>',
    "further down a scroller": f'<div style="{BOX};overflow:auto"><p style="margin-top:500px">@</p></div>',
    "fixed in a box of no size": '<div style="height:0;overflow:hidden"><p style="position:fixed;top:9px">@</p></div>',
    "cut by an ellipsis": '<p style="width:40px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">@</p>',
    "slotted": '<x-a style="display:contents"><template shadowrootmode=open><p><slot></slot></p></template>@</x-a>',
}
UNSEEN = {
    "in a closed drawer": f'<div style="position:fixed;top:0;right:0;{BOX};transform:translateX(100%)">@</div>',
    "above the window": '<p style="position:absolute;top:-200px">@</p>',
    "on the next slide": f'<div style="{BOX};overflow:hidden"><p style="margin-left:200px;width:200px">@</p></div>',
    "scaled to nothing": '<p style="transform:scale(0)">@</p>',
    "indented away": '<p style="text-indent:-9999px">@</p>',
    "transparent": '<p style="color:transparent">@</p>',
    "for screen readers": '<p style="position:absolute;clip:rect(1px,1px,1px,1px)">@</p>',
    "in folded details": "<details><summary>More</summary>@</details>",
}


async def test_a_text_is_there_only_where_a_person_could_come_to_see_it(pages):
    html = "".join(markup.replace("@", words) for words, markup in (UNSEEN | SEEN).items())
    recorder = await pages.recorder(html, "Then I look")
    for purpose in (Purpose.ALL, Purpose.NONE):
        found = [w for w in SEEN | UNSEEN if (await recorder.look(Target(kind="text", text=w), purpose)).count]
        assert found == list(SEEN)


async def test_a_broken_image_is_not_seen(pages, site):
    svg = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>"
    recorder = await pages.recorder(f'<img alt=Whole src="{svg}"><img alt=Broken src=/none.png>', "Then I look")
    found = await recorder.look(Target(kind="image"), Purpose.ALL)
    assert [reading.name for reading in found.readings] == ["Whole"]
