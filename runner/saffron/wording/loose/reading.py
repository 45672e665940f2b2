"""One way to read a step before the page is looked at."""

from dataclasses import dataclass
from typing import Literal

from saffron.wording import intents as i
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.loose.descriptions import ANYTHING, Description

OPEN = i.Element(kind=BY_NAME["element"], quoted=True, by="description")
"""Stands where the page has to say which element is meant."""
CLICK, TICK, SEE = i.Click(OPEN), i.Handle("check", OPEN), i.See(OPEN)
LESS_LIKELY = -0.1

Need = Literal[
    "",
    "name",  # a control with the subject's first word in its name
    "button",  # a button, menu item or tab that has no other words
    "link",  # a link to a page
    "opener",  # what opens a menu
    "submitter",
    "selector",  # the checkbox that selects a row
    "together",  # the subject's name, its words and its scopes' names, in whatever relation
    "option",  # a list that has the option
    "entry",  # a field of a form, and no search box
    "free",  # the field that a person would type into next
    "title",  # what names the page
    "kind",  # of the subject's kind
    "state",  # a record that shows the subject's words as its state
    "only",  # the list that has the subject, to count its items
    "no page",  # none may be open yet
]


@dataclass(frozen=True)
class Reading:
    intent: i.Intent
    subject: Description = ANYTHING
    """What its element is to be."""
    weight: float = 0
    """Added to the score of whatever fits the subject."""
    needs: Need = ""
    """What the element must be besides."""
    then: "tuple[tuple[Reading, ...], ...]" = ()
    """What follows on the page that this leads to, each part with its own readings."""
    verb: str = ""
    """A verb of the user's own. After `I add the tag "x"`, a form may still have to be submitted."""

    @property
    def has_element(self) -> bool:
        return getattr(self.intent, "element", None) is not None

    @property
    def is_action(self) -> bool:
        """It does something to the element that its subject describes."""
        only_looks = i.is_check(self.intent) or isinstance(self.intent, i.WaitFor | i.Capture)
        return self.has_element and not only_looks and self.needs != "free"
