"""The words by which an element may be called: its names, its markup, its kind and its place."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from saffron.locators.element_state import CHOOSERS
from saffron.locators.evidence import LONGEST_LABEL, Node
from saffron.wording.english.terms import words
from saffron.wording.english.vocabulary import NEGATIONS
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_identifier, terms_of_name
from saffron_schema.target_kinds import search_for

IN_NAME, IN_MARKUP, _BEHIND_WORDS = 1.0, 0.85, 0.62
"""What a word is worth, by where it is found."""
_LOOKALIKE = 0.6
_MOST_IN_A_CARD = 25

VAGUE = frozenset(
    words(
        "section panel pane area region box block part widget element thing container wrapper inner outer group view "
        "list bar content text label item entry option icon button btn control window page one symbol field "
        "input value badge chip pill indicator"
    )
)
"""People and developers add these to anything, so they count for an element and never against it."""
SHAPES = VAGUE | {"card", "tile", "row", "table", "grid", "wrap", "link"}
"""What an identifier adds to the name of its thing: a `project-card` is a project."""
_STYLING = frozenset(
    words("svg png gif img image mui root base size small medium solid regular outlined default primary")
)
_COLOURS = {"success": "green", "ok": "green", "error": "red", "danger": "red", "warning": "yellow"}
"""What people see of a class."""
_PLACED: dict[str, Callable[[float, float, float, float], bool]] = {
    "sidebar": lambda left, top, width, height: width < 0.35 and height > 0.5 and (left < 0.05 or left + width > 0.95),
    "header": lambda left, top, width, height: width > 0.7 and top < 0.02 and height < 0.2,
}
"""Where the markup does not name them, their shape does."""


@dataclass(frozen=True)
class Label:
    terms: tuple[str, ...]
    worth: float


def labels_of(node: Node) -> list[Label]:
    names = [*node.names, *node.titles, *(name for part in node.parts for name in part.names if not node.names)]
    is_called_by_text = "text" in node.flags or "pointer" in node.flags or node.role == "heading"
    if is_called_by_text and not node.is_field and 0 < len(node.text) <= LONGEST_LABEL:
        names.append(node.text)
    # A whole card may be one link, and is called by any line of it.
    if (node.is_control or "pointer" in node.flags) and len(node.descendants) <= _MOST_IN_A_CARD:
        lines = [one.text for one in node.descendants if "text" in one.flags and not one.children]
        names += [line for line in lines if len(lines) > 1 and len(line) <= LONGEST_LABEL and not node.is_field]
    identifiers = [one for part in (node, *node.parts) for one in part.identifiers]
    if node.widget in CHOOSERS and len(node.text) <= LONGEST_LABEL:
        identifiers.append(node.text)  # people also call a list by what it shows
    if node.role != "generic":
        identifiers.append(node.role)
    if "-" in node.tag or node.tag in ("canvas", "video"):
        identifiers.append(node.tag)
    if has_many_lines(node):
        identifiers += ["edit", "text editor"]
    if not node.text and any("close" in terms_of_identifier(one) for one in (*identifiers, *node.names)):
        identifiers.append("remove")  # a cross also takes a tag or a row away
    identifiers += [
        f"{_COLOURS[term]} {one}" for one in identifiers for term in terms_of_identifier(one) if term in _COLOURS
    ]
    marks = [Label(terms_of_identifier(one), _BEHIND_WORDS if node.is_worded else IN_MARKUP) for one in identifiers]
    labels = [Label(terms_of_name(name), IN_NAME) for name in names]
    labels += [mark for mark in marks if NEGATIONS.isdisjoint(mark.terms)]  # `no-results` are no results
    return [label for label in dict.fromkeys(labels) if label.terms]


def fit_of_kind(description: Description, node: Node) -> float:
    """How well its role suits the description's noun, from 0 to 1."""
    kind = description.kind.target if description.kind else None
    if kind is None:
        return 0
    if kind == "icon":
        return 1 if node.control and not node.text else _LOOKALIKE * (node.is_control or not node.text)
    if description.noun == "editor":
        return float(has_many_lines(node))
    if kind in ("table", "list") and node.role in ("table", "grid", "list"):
        lays_out = any(one.role == "table" for one in node.descendants)
        return 0 if lays_out else 1 if kind == "list" or node.role != "list" else _LOOKALIKE
    if kind in ("menu", "dropdown") and "opener" in node.flags:
        return IN_MARKUP
    if kind in _PLACED and node.children and node.text and _PLACED[kind](*node.box):
        return 1 if node.role in search_for(kind).roles else IN_MARKUP
    search = search_for(kind)
    if node.role in search.roles:
        return _LOOKALIKE if kind in ("section", "item", "card") else 1
    is_pressed = "pointer" in node.flags and kind in ("button", "link", "tab", "menuItem")
    return _LOOKALIKE if is_pressed or any(node.role in each for each in search.lookalikes) else 0


def has_many_lines(node: Node) -> bool:
    return node.role == "textbox" and node.tag != "input"


def placing_words(node: Node) -> list[str]:
    """Where it is, and whether it is the one in use."""
    left, top, width, height = node.box
    holds = {
        "left": left + width < 0.45,
        "right": left > 0.55,
        "side": left + width < 0.35 or left > 0.65,
        "top": top + height < 0.25,
        "bottom": top > 0.75,
        "current": "focus" in node.flags or "selected" in node.flags,
        "active": "focus" in node.flags or "selected" in node.flags,
    }
    return [word for word, is_so in holds.items() if is_so and width]


def icon_name(node: Node) -> str | None:
    """For a control with no name, the words that its markup has and its neighbours' lacks."""

    def words_on(one: Node) -> list[str]:
        identifiers = (name for part in (one, *one.parts) for name in part.identifiers if not re.search(r"\d", name))
        return [term for name in identifiers for term in terms_of_identifier(name) if len(term) > 2]

    around = next((one for one in node.ancestors if len(one.controls) > 1), node)
    others = [set(words_on(one)) for one in around.controls if one is not node]
    shared = {term for term in words_on(node) if others and sum(term in each for each in others) * 2 > len(others)}
    telling = [term for term in dict.fromkeys(words_on(node)) if term not in (*VAGUE, *_STYLING, *shared)]
    return " ".join(telling[:3]) or None
