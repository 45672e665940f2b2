"""The checks on how a page, or one element of it, looks and how accessible it is."""

from typing import Annotated, Literal

from pydantic import Field

from saffron_schema.action_base import BaseAction
from saffron_schema.base import Output
from saffron_schema.target import Target, Text

Impact = Literal["minor", "moderate", "serious", "critical"]
"""How much a violation hinders people, from the least."""
PictureId = Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]
"""The start of the SHA-256 of a PNG file, in hex digits. It is part of the file's name."""


class ExpectPicture(BaseAction):
    """The target, or else the whole page, looks as in its stored picture."""

    action: Literal["expectPicture"]
    target: Target | None = None
    ignoring: list[Target] | None = None
    """Parts that change. They are painted over."""
    pictures: dict[str, PictureId] | None = None
    """One for each browser, system and device, and for each row of an Outline."""


class ExpectAccessible(BaseAction):
    """axe-core finds no violation in the target, or else in the whole page."""

    action: Literal["expectAccessible"]
    target: Target | None = None
    ignoring: list[Target] | None = None
    """Parts that are left out."""
    impact: Impact | None = None
    """The least that counts. Without it, every violation does."""
    skip_rules: list[Text] | None = None
    """The ids of axe-core's rules that are left out, such as `color-contrast`."""


Appearance = ExpectPicture | ExpectAccessible


class PictureChange(Output):
    """A visual check's new picture, beside its old one. Each is a PNG file, named from the project root."""

    step: int
    """An index into the scenario's steps."""
    variant: str
    """What the picture is good for, such as `chromium-linux-1280x720`."""
    before: str | None = None
    after: str | None = None
    difference: str | None = None

    @property
    def files(self) -> dict[str, str]:
        """Those that it has, by side."""
        sides = {"before": self.before, "after": self.after, "difference": self.difference}
        return {side: file for side, file in sides.items() if file}
