"""The live page's controls and texts, each with the words that name it."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from saffron.failure import translating
from saffron.locators.inventory import Entry, Inventory, inventory, pointed_at
from saffron.project.config import load_env_file
from saffron.project.project import Project
from saffron.record.builtin.dry_run import try_step
from saffron.record.recorder import Recorder
from saffron.values.credentials import is_plain, is_secret_name
from saffron.values.secrets import Masker
from saffron.values.tokens import quote
from saffron.wording.english import writing
from saffron.wording.english.phrases import phrase_for
from saffron_schema import roles

_LONGEST_TEXT = 80
_DAYS_IN_A_YEAR = 366
_SHORTEST_PART = 6
_SETTING = re.compile(r".{,2}|\d{,4}|true|false|yes|off|https?://[^@?]*", re.IGNORECASE)
"""A value of .env that a person would type without meaning the variable, as with `PORT=3000`."""


@dataclass(frozen=True)
class Control:
    """Two are equal when the same words name them."""

    phrase: str
    """The plainest words that name it and nothing else."""
    noun_phrase: str
    """The same with its kind, as a check needs it."""
    name: str = field(compare=False)
    entry: Entry = field(compare=False)

    @property
    def is_disabled(self) -> bool:
        return "disabled" in self.entry.states

    @property
    def checked(self) -> bool | None:
        return "checked" in self.entry.states if self.entry.widget == "tick" else None

    @property
    def is_ticked_by_step(self) -> bool:
        """A button that stays pressed has the state too, but a step clicks it."""
        return self.checked is not None and self.entry.role in roles.TICKABLES

    @property
    def is_upload(self) -> bool:
        return self.entry.input_type == "file"

    @property
    def is_typed_in(self) -> bool:
        return self.entry.widget in ("text", "editor", "slider", "date", "dateParts")

    @property
    def opens_list(self) -> bool:
        return self.entry.widget == "popup"

    @property
    def kind(self) -> str:
        return (self.entry.target and self.entry.target.kind) or ""


@dataclass(frozen=True)
class PickedElement:
    """An element that a person has clicked, or typed in."""

    control: Control | None
    text: str
    owner: Control | None
    """For an option, its dropdown."""
    holder: str | None
    """For a value, words that name its place."""
    day: str | None = None
    """For a calendar's cell, its ISO date."""
    turns_calendar: bool = False


@dataclass(frozen=True)
class PageContents:
    address: str | None
    title: str
    controls: list[Control]
    texts: list[str]
    """Those that a step can quote whole. Messages and headings come first."""
    whole_text: str
    unlisted: int
    """How many more controls and texts a long page has."""


def portable(recorder: Recorder, text: str) -> str:
    """Text from the page as a template, with the tokens for this execution's secrets and made-up values."""
    return recorder.masker.mask(with_tokens(recorder, quote(text)))


def with_tokens(recorder: Recorder, template: str, variables: Sequence[str] = ()) -> str:
    """Puts in the tokens of made-up values, of secrets and of `variables`.

    A password such as "wrong" stands only for a whole value: it is no part of "wrong@example.com".
    """
    for name, value in recorder.values.unique.items():
        template = template.replace(value, f"{{unique:{name}}}")
    project = recorder.execution.project
    secrets = dict(recorder.masker.secrets)
    others = {name: project.env[name] for name in variables if name in project.env}
    secrets |= {name: value for name, value in others.items() if is_secret_name(name) or not _SETTING.fullmatch(value)}
    for name, value in secrets.items():
        whole = rf"""(?<![^"']){re.escape(quote(value))}(?![^"'])"""
        template = re.sub(whole, f"{{env:{name}}}", template) if value else template
    telling = {name: value for name, value in secrets.items() if len(value) >= _SHORTEST_PART and not is_plain(value)}
    return Masker(telling).mask(template)


def own_variables(project: Project) -> list[str]:
    """Those of .env and the features, and not the whole environment."""
    return sorted({*load_env_file(project.root)[0], *project.index.env_names()})


async def page_contents(recorder: Recorder, words: Sequence[str] = ()) -> PageContents:
    page = recorder.execution.page
    with translating("read the page"):
        title = await page.title()
        frames = await asyncio.gather(*(_seen_in(recorder, frame, words) for frame in page.frames))
    controls = [control for each in frames for entry in each.controls if (control := _control(recorder, entry))]
    # Each frame has named its controls as if it were the only one.
    frames_with = Counter(name for each in frames for name in {_name(entry).casefold() for entry in each.controls})
    texts = dict.fromkeys(text for each in frames for text in each.texts)
    return PageContents(
        address=page.url if page.url.startswith("http") else None,
        title=title,
        controls=[control for control in controls if frames_with[control.name.casefold()] == 1],
        texts=[text for text in texts if 1 < len(text) <= _LONGEST_TEXT],
        whole_text="\n".join(texts),
        unlisted=sum(each.unlisted for each in frames),
    )


async def _seen_in(recorder: Recorder, frame: Frame, words: Sequence[str]) -> Inventory:
    try:
        if frame.parent_frame and not (frame.url and await (await frame.frame_element()).is_visible()):
            return Inventory()
        await frame.evaluate("window.saffronLive?.watch()")
        return await inventory(frame, recorder.execution.deadline(), words)
    except PlaywrightError:
        if frame.parent_frame is None:
            raise
        return Inventory()  # it has gone


async def pointed(recorder: Recorder, frame: Frame, number: int) -> PickedElement:
    """`number` is the element's in injected/live/channel.ts."""
    selector = await frame.evaluate("number => window.saffronLive.mark(number)", number)
    try:
        found = await pointed_at(frame.locator(selector), recorder.execution.deadline()) if selector else None
    finally:
        await frame.evaluate("window.saffronLive.mark(null)")
    if found is None:
        return PickedElement(None, "", None, None)
    control = _control(recorder, found.control)
    if control and len(frame.page.frames) > 1:
        trial = await try_step(recorder, writing.hover(control.phrase).partition(" ")[2])
        control = None if len(trial.elements) > 1 else control  # another frame has its like
    holder = with_tokens(recorder, phrase_for(found.holder)) if found.holder else None
    owner = _control(recorder, found.owner) if found.owner else None
    return PickedElement(control, found.text, owner, holder, found.day, found.turns_calendar)


def relative_day(recorder: Recorder, iso_date: str | None) -> str | None:
    """Words that count from today. A day that is over a year away, such as a birthday, is meant as it stands."""
    try:
        offset = (date.fromisoformat(iso_date or "") - recorder.values.now.date()).days
    except ValueError:
        return None
    return writing.day(offset) if abs(offset) <= _DAYS_IN_A_YEAR else None


async def works(recorder: Recorder, line: str) -> bool:
    """Whether a step, with its keyword, fits the page as it is."""
    return (await try_step(recorder, line.partition(" ")[2])).problem is None


def _control(recorder: Recorder, entry: Entry) -> Control | None:
    if entry.target is None:
        return None
    phrases = (phrase_for(entry.target, with_noun=noun) for noun in (entry.needs_noun, True))
    phrase, noun_phrase = (with_tokens(recorder, each) for each in phrases)
    return Control(phrase, noun_phrase, _name(entry), entry)


def _name(entry: Entry) -> str:
    return (entry.target.name if entry.target else None) or ""
