"""The steps that fit the live page now. Checks on what the last action changed come first, since they can fail."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from saffron.browser import urls
from saffron.errors import SaffronError
from saffron.language.wording import in_quotes
from saffron.live.gherkin_text import fits, words_of
from saffron.live.session import LiveSession
from saffron.live.suggestions.elements import (
    Control,
    PageContents,
    PickedElement,
    own_variables,
    page_contents,
    portable,
    relative_day,
    works,
)
from saffron.record.guess.offers import steps_like
from saffron.record.recorder import Recorder
from saffron.wording.english import writing
from saffron_schema import roles
from saffron_schema.live import LiveAnswer, StepSuggestion

_MOST_OPTIONS = 300
_MOST_GONE = 5
_MOST_PICKED = 20
_MOST_LINES_PICKED = 4
_LONGEST_VALUE = 200
_SAMPLES = {
    "email": "ada@example.com",
    "url": "https://example.com",
    "tel": "0123456789",
    "time": "09:30",
    "datetime-local": "{date}T09:30",
    "month": "{date+0:YYYY-MM}",
    "color": "#336699",
}


class StepSuggestions:
    """The page is read again only after it has changed."""

    def __init__(self) -> None:
        self._contents: PageContents | None = None
        self._before: PageContents | None = None
        self._offers: list[StepSuggestion] | None = None
        self._changes = 0
        self.unlisted = 0
        """How many controls and texts of a long page are found only by searching."""

    def outdate(self) -> None:
        self._contents, self._offers, self._changes = None, None, self._changes + 1

    async def remember(self, recorder: Recorder) -> None:
        """An action is about to change the page."""
        self._before = None
        with contextlib.suppress(SaffronError):  # the action itself will say what is wrong with the page
            self._before = self._contents or await page_contents(recorder)
        self.outdate()

    async def of(self, session: LiveSession, typed: str = "") -> list[StepSuggestion]:
        """On a long page, `typed` is also searched for in the part that is not listed."""
        offers, recorder, words = await self._of_page(session), session.recorder, words_of(typed)
        is_asked = bool(session.now and session.now.dialogs.unanswered)
        if recorder and self.unlisted and words and not is_asked:
            contents = await page_contents(recorder, words)
            offers = _distinct(
                [*offers, *_actions(recorder, contents, is_first=not session.steps), *_checks(recorder, contents)]
            )
        if recorder and words and not is_asked and not any(fits(typed, offer.text) for offer in offers):
            guesses = [
                _offer(line, "may be meant").replace(is_guess=True) for line in await steps_like(recorder, typed)
            ]
            return _distinct([*guesses, *offers])
        return offers

    async def _of_page(self, session: LiveSession) -> list[StepSuggestion]:
        recorder = session.recorder
        if session.now and (dialog := session.now.dialogs.unanswered):
            return [_offer(line, "answers the dialog") for line in dialog.answers]
        if recorder is None or self._offers is not None:
            return self._offers or []
        changes, contents = self._changes, await page_contents(recorder)
        changed = list(_on_changes(recorder, self._before, contents)) if self._before and session.steps else []
        found = [*_actions(recorder, contents, is_first=not session.steps), *changed, *_checks(recorder, contents)]
        offers, self.unlisted = _distinct(found), contents.unlisted
        if changes == self._changes:
            self._contents, self._offers = contents, offers
        return offers


def _distinct(offers: list[StepSuggestion]) -> list[StepSuggestion]:
    by_text: dict[str, StepSuggestion] = {}
    for offer in offers:
        by_text.setdefault(offer.text, offer)
    return list(by_text.values())


async def for_element(recorder: Recorder, pointed: PickedElement, texts: list[str]) -> LiveAnswer:
    """`texts` are the lines that it shows. Each step is tried against the page first."""
    control, text = pointed.control, portable(recorder, pointed.text)
    lines = [writing.select(text, pointed.owner.phrase)] if pointed.owner and text else []
    is_control = control is not None and (control.entry.widget is not None or control.entry.role in roles.CONTROLS)
    if day := relative_day(recorder, pointed.day):
        lines.append(writing.pick_day(day))
    if text and not (is_control or pointed.owner) and len(texts) != 1:
        if not 0 < len(texts) <= _MOST_LINES_PICKED:
            return LiveAnswer(ok=False, message="That is a whole area of the page. Pick a text or a control in it.")
        control, text = None, portable(recorder, texts[0].strip())
        lines += [writing.see(in_quotes(portable(recorder, each.strip()))) for each in texts]
    elif control and is_control:
        lines += [offer.line for offer in (*actions_on(recorder, control), *state_checks(recorder, control))]
        lines += [writing.see(control.noun_phrase), writing.in_state(control.noun_phrase, "enabled")]
    elif text:
        lines += [writing.says(pointed.holder, text)] if pointed.holder else []
        lines += [writing.see(in_quotes(text)), *([writing.click(control.phrase)] if control else [])]
    if control:
        lines += [writing.see(control.noun_phrase), writing.hover(control.phrase)]
    distinct = list(dict.fromkeys(lines))[:_MOST_PICKED]
    working = [line for line in distinct if await works(recorder, line)]
    if not working:
        return LiveAnswer(ok=False, message="No plain words name that element alone. Give it a label or a text.")
    named = control.noun_phrase if control and is_control else in_quotes(text[:60])
    return LiveAnswer(ok=True, message=f"Steps for {named}", suggestions=working)


def _offer(line: str, detail: str, sample: str | None = None) -> StepSuggestion:
    keyword, _, text = line.partition(" ")
    return StepSuggestion.from_json({"keyword": keyword, "text": text, "detail": detail, "sample": sample})


def _actions(recorder: Recorder, contents: PageContents, *, is_first: bool) -> Iterator[StepSuggestion]:
    for control in contents.controls:
        yield from actions_on(recorder, control)
    places = {"home": "/", **recorder.config.pages} if recorder.config.base_url else {}
    for name, address in places.items():
        yield _offer(writing.visit(address, is_first=is_first), f"the {name} page")
    if contents.address:
        yield _offer(writing.RELOAD, "this page")


def actions_on(recorder: Recorder, control: Control) -> Iterator[StepSuggestion]:
    phrase, entry, detail = control.phrase, control.entry, control.kind
    if control.is_disabled or control.is_upload:
        return
    if entry.options:
        distinct = [option for option, count in Counter(entry.options).items() if count == 1 and option.strip()]
        for option in distinct[:_MOST_OPTIONS]:
            yield _offer(writing.select(portable(recorder, option), phrase), "option")
    elif control.is_ticked_by_step:
        if not (control.checked and "radio" in entry.role):
            yield _offer(writing.tick(phrase, on=not control.checked), detail)
    elif control.is_typed_in:
        sample = _sample(recorder, control)
        yield _offer(writing.fill(phrase, sample), detail, sample)
    else:
        yield _offer(writing.click(control.noun_phrase if entry.widget else phrase), detail)


def _sample(recorder: Recorder, control: Control) -> str:
    project = recorder.execution.project
    if control.entry.input_type == "password":
        names = (name for name in own_variables(project) if "PASS" in name.upper() and project.env.get(name))
        return next((f"{{env:{name}}}" for name in names), "password")
    if control.entry.widget in ("date", "dateParts"):
        return "{date}"
    if control.entry.role in ("slider", "spinbutton"):
        return control.entry.value or "1"  # it is within the limits
    return _SAMPLES.get(control.entry.input_type or "", "text")


def _on_changes(recorder: Recorder, before: PageContents, now: PageContents) -> Iterator[StepSuggestion]:
    earlier = _all_words(before)
    for text in now.texts:
        if text.casefold() not in earlier:
            yield _offer(writing.see(in_quotes(portable(recorder, text))), "appeared")
    if now.address and now.address != before.address:
        yield _offer(writing.is_at(_address(recorder, now)), "changed")
    if now.address != before.address:
        return  # on another page everything has come or gone
    was = {control.phrase: control for control in before.controls}
    for control in now.controls:
        if old := was.get(control.phrase):
            held = {offer.text for offer in state_checks(recorder, old)}
            yield from (
                _offer(each.line, "changed") for each in state_checks(recorder, control) if each.text not in held
            )
            if old.is_disabled and not control.is_disabled:
                yield _offer(writing.in_state(control.noun_phrase, "enabled"), "changed")
    present = _all_words(now)
    for text in [text for text in before.texts if text.casefold() not in present][:_MOST_GONE]:
        yield _offer(writing.see(in_quotes(portable(recorder, text)), present=False), "went away")


def _all_words(contents: PageContents) -> str:
    of_controls = (
        text
        for control in contents.controls
        for text in (control.name, control.entry.value or "", *control.entry.options)
    )
    return "\n".join([contents.whole_text, *of_controls]).casefold()


def _checks(recorder: Recorder, contents: PageContents) -> Iterator[StepSuggestion]:
    for text in contents.texts:
        yield _offer(writing.see(in_quotes(portable(recorder, text))), "on the page")
    for control in contents.controls:
        yield from state_checks(recorder, control)
    if contents.address:
        yield _offer(writing.is_at(_address(recorder, contents)), "this page")
    if contents.title:
        yield _offer(writing.has_title(portable(recorder, contents.title)), "this page")


def state_checks(recorder: Recorder, control: Control) -> Iterator[StepSuggestion]:
    phrase, entry, detail = control.noun_phrase, control.entry, control.kind
    if not entry.is_seen:
        return
    if control.is_disabled:
        yield _offer(writing.in_state(phrase, "disabled"), detail)
    if control.checked is not None and "mixed" not in entry.states:
        yield _offer(writing.in_state(phrase, "checked" if control.checked else "unchecked"), detail)
    for option in filter(str.strip, entry.chosen):
        yield _offer(writing.is_selected(portable(recorder, option), control.phrase), detail)
    if (
        control.is_typed_in
        and entry.value is not None
        and "\n" not in entry.value
        and len(entry.value) <= _LONGEST_VALUE
    ):
        yield _offer(writing.has_value(phrase, portable(recorder, entry.value)), detail)


def _address(recorder: Recorder, contents: PageContents) -> str:
    return portable(recorder, urls.relative(contents.address or "", recorder.config.base_url))
