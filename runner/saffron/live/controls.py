"""The live page's controls and texts, each with the words that name it."""

from collections import Counter
from dataclasses import dataclass, field

from playwright.async_api import ElementHandle

from saffron.language.wording import in_quotes
from saffron.project.config import load_env_file
from saffron.project.project import Project
from saffron.record.recorder import Recorder
from saffron.record.snapshot import Node
from saffron.values.tokens import quote

_LONGEST_TEXT = 80
_NOUNS = {"button": "button", "link": "link", "tab": "tab", "menuitem": "menu item", "option": "option"}
_NOUNS |= {"checkbox": "checkbox", "radio": "radio button", "switch": "switch", "combobox": "dropdown"}
_NOUNS |= dict.fromkeys(("textbox", "searchbox", "spinbutton"), "field")


@dataclass(frozen=True)
class Control:
    role: str
    """Empty for plain text."""
    name: str
    phrase: str
    """The plainest words that name it and nothing else."""
    noun_phrase: str
    """The same with its kind, as a check needs it."""
    is_disabled: bool = field(default=False, compare=False)
    checked: bool | None = field(default=None, compare=False)
    value: str | None = field(default=None, compare=False)
    options: tuple[str, ...] = field(default=(), compare=False)
    input_type: str = ""
    is_typed_in: bool = False
    opens_list: bool = False

    @property
    def is_upload(self) -> bool:
        return self.input_type == "file"


@dataclass(frozen=True)
class Sight:
    address: str | None
    title: str
    controls: list[Control]
    texts: list[str]
    """Those that a step can quote whole."""
    whole_text: str


def portable(recorder: Recorder, text: str) -> str:
    """Text from the page as a template, with the tokens for this execution's secrets and made-up values."""
    return _with_tokens(recorder, quote(text))


def own_variables(project: Project) -> list[str]:
    """Those of .env and the features, and not the whole environment."""
    return sorted({*load_env_file(project.root)[0], *project.index.env_names()})


def _with_tokens(recorder: Recorder, template: str) -> str:
    for name, value in recorder.values.unique.items():
        template = template.replace(value, f"{{unique:{name}}}")
    return recorder.execution.project.masker().mask(recorder.masker.mask(template))


async def sight_of(recorder: Recorder) -> Sight:
    page = recorder.execution.page
    await page.evaluate("window.saffronLive?.watch()")
    nodes = list((await recorder.snapshot()).root.walk())
    texts = [node.text or node.name for node in nodes if node.role not in _NOUNS]
    short = [text for text in dict.fromkeys(texts) if 1 < len(text) <= _LONGEST_TEXT]
    address = page.url if page.url.startswith("http") else None
    return Sight(
        address, await page.title(), [each for _, each in _controls(recorder, nodes)], short, nodes[0].all_text
    )


async def control_at(recorder: Recorder, element: ElementHandle) -> Control | None:
    for node, control in _controls(recorder, list((await recorder.snapshot()).root.walk())):
        if await recorder.execution.page.get_by_ref(node.ref or "").evaluate("(a, b) => a.contains(b)", element):
            return control
    return None


def _controls(recorder: Recorder, nodes: list[Node]) -> list[tuple[Node, Control]]:
    named = [node for node in nodes if node.role in _NOUNS and node.name and node.ref]
    counts = Counter(node.name.casefold() for node in named)
    return [(node, _control(recorder, node)) for node in named if counts[node.name.casefold()] == 1]


def _control(recorder: Recorder, node: Node) -> Control:
    phrase, noun = in_quotes(portable(recorder, node.name)), _NOUNS[node.role]
    return Control(
        node.role,
        node.name,
        phrase,
        f"the {phrase} {noun}",
        is_disabled=bool(node.props.get("disabled")),
        checked=bool(node.props.get("checked")) if node.role in ("checkbox", "radio", "switch") else None,
        options=tuple(child.name for child in node.children if child.role == "option"),
        is_typed_in=noun == "field",
        opens_list=node.role == "combobox" and not node.children,
    )
