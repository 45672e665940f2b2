from dataclasses import fields, is_dataclass
from pathlib import Path

from saffron.wording.intents import Element, Ready
from saffron.wording.parse import read_wording

LINES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()
EXPECTED = dict(line.split(" => ") for line in LINES if line and not line.startswith("#"))


def brief(value):
    if isinstance(value, Element):
        name = f'"{value.name}"' if value.quoted else value.name
        parts = (value.kind and value.kind.name, name, value.position, value.scope and f"in {brief(value.scope)}")
        return f"<{' '.join(str(part) for part in parts if part is not None)}>"
    if isinstance(value, Ready):
        return f"Ready({' '.join(map(str, value.action.to_json().values()))})"
    if not is_dataclass(value):
        return repr(value)
    given = [(one.name, getattr(value, one.name)) for one in fields(value) if getattr(value, one.name) != one.default]
    parts = [name if part is True else f"not {name}" if part is False else brief(part) for name, part in given]
    return f"{type(value).__name__}({', '.join(parts)})"


def reading(step):
    keyword, _, wording = step.partition(" ")
    return " + ".join(map(brief, read_wording(wording, keyword == "Then") or ())) or "nothing"


def test_each_step_is_read_as_listed():
    assert len(EXPECTED) > 100
    assert [f"{step} => {reading(step)}" for step, wanted in EXPECTED.items() if reading(step) != wanted] == []
