"""The property of every step that live authoring offers: it parses, and it finds the element that it was made for."""

from saffron.live.suggestions.elements import page_contents
from saffron.live.suggestions.steps import actions_on
from saffron.locators.resolver import by_ref
from saffron.record.builtin.dry_run import try_step
from saffron.wording.parse import read_wording

# Two links to one address, or a tab and its twin, are one control.
_IS_THE_SAME = """(found, meant) => found === meant
  || (found.closest("a[href]") && found.closest("a[href]").href === meant.closest("a[href]")?.href)
  || (found.role === "tab" && found.getAttribute("aria-controls") === meant.getAttribute("aria-controls"))"""


async def faults_of(live_page, offers):
    """A line for each of these offers that is wrong. One that the page has taken back meanwhile is no longer made."""
    recorder = live_page.session.recorder
    page, contents = recorder.execution.page, await page_contents(recorder)
    made_for = {offer.text: control for control in contents.controls for offer in actions_on(recorder, control)}
    faults = {}
    for offer in offers:
        if read_wording(offer.text, offer.keyword == "Then") is None:
            faults[offer.line] = "does not parse"
        elif (trial := await try_step(recorder, offer.text)).problem:
            faults[offer.line] = trial.problem.message
        elif (control := made_for.get(offer.text)) and not await _finds(page, trial, control):
            faults[offer.line] = "finds another element"
    still_made = {offer.line for offer in await live_page.offers()}
    return [f"{line}: {fault}" for line, fault in faults.items() if line in still_made]


async def _finds(page, trial, control):
    if not trial.elements or await trial.elements[0].count() != 1:
        return False
    found = await trial.elements[0].element_handle()
    meant = await by_ref(await found.owner_frame(), control.entry.ref).element_handles()
    return len(meant) == 1 and await found.evaluate(_IS_THE_SAME, meant[0])
