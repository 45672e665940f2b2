"""The gallery's judge, on a stand-in page that needs no npm."""

from tests.gallery.checks import Check, all_checks
from tests.gallery.judge import Judge
from tests.gallery.site import LIBRARIES, Gallery

PAGE = """
const start = JSON.parse(document.querySelector("#start").textContent);
window.received = {};
root.innerHTML = `<label><input type=checkbox ${start.terms ? "checked" : ""}>Terms</label>`;
root.onchange = () => { window.received = { terms: true } };
"""
CHECKED = 'Then the "Terms" checkbox should be checked'


async def test_the_judge_tells_right_from_declined_red_and_wrong(host, tmp_path):
    (tmp_path / "stand-in.js").write_text(PAGE)
    (tmp_path / "stand-in.css").touch()

    async def verdicts(steps, **fields):
        return [outcome for _, outcome, _ in await judge.verdicts(Check("stand-in", "", steps, **fields))]

    with Gallery(tmp_path) as gallery:
        judge = Judge(host, gallery, tmp_path / "project")
        assert await verdicts('When I check "Terms"', receives={"terms": True}) == ["right"]
        assert await verdicts('When I check "Terms"', receives={"news": True}) == ["wrong"]
        assert await verdicts("When I mull it over", receives={}) == ["declined"]
        assert await verdicts(CHECKED, true={"terms": True}, false={}) == ["right", "right"]
        assert await verdicts(CHECKED, true={}, false={"terms": True}) == ["red", "wrong"]


def test_every_check_is_an_action_or_is_tried_both_ways():
    checks = all_checks()
    assert {check.library for check in checks} == set(LIBRARIES)
    assert len({(check.library, check.name) for check in checks}) == len(checks)
    assert all(check.is_action or None not in (check.true, check.false) for check in checks)
