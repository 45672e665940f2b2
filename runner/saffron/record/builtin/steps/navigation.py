"""Addresses: going to one, checking one, and moving between tabs."""

import re
from urllib.parse import urlsplit

from saffron.browser import urls
from saffron.locators.text_match import matches, search
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.view import Missing, moment
from saffron.record.builtin.steps.clicks import open_element
from saffron.record.builtin.steps.presence import WAITED_MS
from saffron.record.recorder import Recorder
from saffron.replay.assertions.url_and_title import fits
from saffron.values.escaping import Place as OperandPlace
from saffron.values.escaping import as_pattern
from saffron.values.operands import resolve_operand
from saffron.values.tokens import find_tokens
from saffron.wording.english.literals import is_address
from saffron.wording.english.page_names import address_of, ends_in, site_in, unknown_page, with_home
from saffron.wording.intents import At, Open, Place, UseTab, Visit
from saffron_schema import actions as a
from saffron_schema.target import Match, Target


def url_of(recorder: Recorder, place: Place) -> str | None:
    """None for a name that the config does not have."""
    return address_of(place, recorder.resolve(place.text), recorder.config.pages)


def _known_url(recorder: Recorder, place: Place) -> str:
    if url := url_of(recorder, place):
        return url
    if site_in(place.text):
        return with_home(recorder.config.pages)["home"]
    raise Declined(*unknown_page(place.text, recorder.config.pages))


async def _confirm_site(recorder: Recorder, place: Place) -> None:
    """`the Elm Library home page` is the home page only if that bears the name. `the admin home page` need not be."""
    site = None if url_of(recorder, place) else site_in(recorder.resolve(place.text))
    if site is None:
        return
    headings = await recorder.look(Target(kind="selector", selector="h1"))
    names = [await recorder.execution.page.title(), *(reading.text for reading in headings.readings)]
    if not any(matches(name.casefold(), site.casefold(), "words") for name in names):
        raise Declined(*unknown_page(place.text, recorder.config.pages))


async def visit(recorder: Recorder, intent: Visit) -> None:
    url = _known_url(recorder, intent.place)
    await recorder.record(a.Navigate(action="newTab" if intent.new_tab else "goto", url=url))
    await _confirm_site(recorder, intent.place)


async def open_page_or_element(recorder: Recorder, intent: Open) -> None:
    element = intent.element
    place = Place(element.name or "", named=True)
    may_be_page = element.kind is None and element.scope is None
    if may_be_page and (url_of(recorder, place) or recorder.execution.page.url == "about:blank"):
        await visit(recorder, Visit(place))
        return
    try:
        await open_element(recorder, element)
    except Missing as missing:
        if may_be_page and not element.quoted:
            as_page = f"If it is a page: {unknown_page(place.text, recorder.config.pages)[1]}"
            missing.hint = "\n".join(filter(None, (missing.hint, as_page)))
        raise


async def at(recorder: Recorder, intent: At) -> None:
    text = intent.place.text
    if intent.match:
        await recorder.record(_url(text, intent.match, negated=intent.negated))
    elif intent.edge:
        pattern = f"^{as_pattern(text)}" if intent.edge == "start" else f"{as_pattern(text)}$"
        await recorder.record(_url(pattern, "regex", negated=intent.negated))
    else:
        await _at_page(recorder, intent)


async def _at_page(recorder: Recorder, intent: At) -> None:
    if not url_of(recorder, intent.place) and site_in(intent.place.text):
        if intent.negated:  # another page is open, so nothing confirms the name
            raise Declined(*unknown_page(intent.place.text, recorder.config.pages))
        await _confirm_site(recorder, intent.place)
    shown = None if intent.negated else await _open_page_called(recorder, intent.place)
    url = urls.relative(shown or _known_url(recorder, intent.place), recorder.config.base_url)
    if not is_address(recorder.resolve(url)):
        url = "/" + url
    # A page is the same page with a query, a fragment or a final slash, unless the step gives one.
    page = as_pattern(url.rstrip("/")) + ("$" if "?" in url else "/?([?#]|$)")
    if intent.negated:
        before = "[^?#]*" if url.rstrip("/") else ""  # every address ends as the home page's does
        await recorder.record(_url(f"^{before}{page}", "regex", negated=True))
    else:
        await _on(recorder, url, f"^{page}", any_query=not intent.to_the_letter and "?" not in url)


async def _open_page_called(recorder: Recorder, place: Place) -> str | None:
    """For a name that the config lacks: the open page's path, if that ends in it and has nothing that varies."""
    if url_of(recorder, place) or site_in(place.text) or find_tokens(place.text):
        return None
    async for _ in recorder.execution.deadline(moment(recorder)).attempts():
        path = urlsplit(urls.relative(recorder.execution.page.url, recorder.config.base_url)).path
        if re.fullmatch(r"[A-Za-z_/-]+", path) and ends_in(path, place.text):
            return path
    return None


async def _on(recorder: Recorder, url: str, pattern: str, *, any_query: bool) -> None:
    """The plain URL is easier to review than the pattern, so it is recorded whenever it holds."""
    execution, base = recorder.execution, recorder.config.base_url
    resolved = resolve_operand(recorder.values, pattern, OperandPlace.REGEX, recorder.index)
    check = _url(url, "exact").replace(ignore_query=any_query or None)
    async for _ in execution.deadline().attempts():
        if fits(check.replace(value=recorder.resolve(url)), execution.page.url, base):
            break
        if any(search(resolved, spelling, 1) for spelling in urls.spellings(execution.page.url, base)):
            check = _url(_with_route(pattern, execution.page.url), "regex")
            break
    await recorder.record(check, timeout_ms=WAITED_MS)


def _with_route(pattern: str, url: str) -> str:
    """Where an app routes by the fragment, `/#/login` is another page than `/#/home`."""
    route = re.match(r"!?/[A-Za-z_-]*", urlsplit(url).fragment)
    return f"^(?=[^#]*#{route[0]}([^A-Za-z_-]|$)){pattern.removeprefix('^')}" if route else pattern


def _url(value: str, match: Match, *, negated: bool = False) -> a.ExpectPage:
    return a.ExpectPage(action="expectUrl", value=value, match=match, negated=negated or None)


async def use_tab(recorder: Recorder, intent: UseTab) -> None:
    session = recorder.execution.session
    if intent.which == "newest":
        async for _ in recorder.execution.deadline().attempts():
            if sum(not tab.is_closed() for tab in session.tabs) > 1:
                break
    still_open = [index for index, tab in enumerate(session.tabs) if not tab.is_closed()]
    current = session.tabs.index(session.page)
    others = [index for index in still_open if index != current]
    match intent.which:
        case "current":
            found = [current]
        case "newest":  # when none has opened, the engine says so
            found = still_open[1:][-1:] or [len(session.tabs)]
        case "other":
            found = others
        case "previous":
            found = [index for index in others if index < current][-1:]
        case position:
            found = still_open[position:][:1] or [len(session.tabs)]
    if len(found) != 1:
        raise Declined(f"{len(found)} tabs fit", "Give its position: `I switch to the second tab`.")
    await recorder.record(a.Tab(action="closeTab" if intent.close else "switchTab", index=found[0]))
