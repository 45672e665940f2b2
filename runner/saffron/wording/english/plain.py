"""The reverse of the grammar, for whole steps: the plainest wording of an intent."""

from saffron.language.wording import in_quotes
from saffron.wording import intents as i
from saffron.wording.english import writing
from saffron_schema import actions as a

_BOUNDS = {None: "", "atLeast": "at least ", "atMost": "at most "}


def plain_wording(intent: i.Intent) -> str | None:
    """None for an intent that only its own step can say."""
    line = _check(intent) if i.is_check(intent) else _action(intent)
    return line.partition(" ")[2] if line and "\n" not in line else None


def _phrase(element: i.Element) -> str:
    outer = element.scope
    while outer and outer.said in element.said:
        outer = outer.scope
    return f"{element.said} in {_phrase(outer)}" if outer else element.said


def _action(intent: i.Intent) -> str | None:
    match intent:
        case i.Click(_, or_key=str(key)):
            return writing.press(key)
        case i.Click(element, None, double, None):
            return (writing.double_click if double else writing.click)(_phrase(element))
        case i.Click(element, button, False, modifier):
            return writing.special_click(_phrase(element), button or "left", [modifier] if modifier else [])
        case i.Open(element):
            return f"When I open {_phrase(element)}"
        case i.Handle(verb, element):
            return f"When I { {'hover': 'hover over', 'scrollTo': 'scroll to'}.get(verb, verb) } {_phrase(element)}"
        case i.Put(element, str(value), False):
            return writing.fill(_phrase(element), value)
        case i.Put(element, str(value), True):
            return f"When I type {in_quotes(value)} into {_phrase(element)} key by key"
        case i.Choose(str(option), element):
            return writing.select(option, _phrase(element)) if element else f"When I choose {in_quotes(option)}"
        case i.Upload(path, i.Element() as element):
            return writing.upload(_phrase(element), path)
        case i.Press(key, element):
            return writing.press(key, _phrase(element) if element else None)
        case i.Drag(element, to):
            return writing.drag(_phrase(element), _phrase(to))
        case i.WaitFor(element, visible):
            return f"When I wait for {_phrase(element)} to {'appear' if visible else 'disappear'}"
        case i.Capture(element, name):
            return f"When I remember {_phrase(element)} as {in_quotes(name)}"
        case i.Visit(i.Place(address, False), False):
            return writing.visit(address, is_first=False)
        case i.Ready(a.History(action=action)):
            return writing.RELOAD if action == "reload" else writing.GO_BACK
        case i.Answer(accept, None, None):
            return writing.dialog_answer("confirm", "" if accept else None)
    return None


def _check(intent: i.Intent) -> str | None:
    match intent:
        case i.See(element, is_open=True):
            return writing.in_state(_phrase(element), "open")
        case i.See(element, present):
            return writing.see(_phrase(element), present=present)
        case i.Count(element, count, bound):
            return writing.see(f"{_BOUNDS[bound]}{count} {_phrase(element)}")
        case i.Holds(element, str(value), None | "words" as match, negated):
            verb = "contain" if match else "be"
            return f"Then {_phrase(element)} should {'not ' * negated}{verb} {in_quotes(value) if value else 'empty'}"
        case i.InState(element, state):
            return writing.in_state(_phrase(element), state)
        case i.Chosen(option, element):
            return writing.is_selected(option, _phrase(element))
        case i.InOrder((first, second), None):
            return f"Then I should see {in_quotes(first)} before {in_quotes(second)}"
        case i.At(i.Place(address, False), None, None, negated):
            return f"Then I should {'not ' * negated}be on {in_quotes(address)}"
        case i.At(i.Place(address, False), "contains", None, negated):
            return f"Then the URL should {'not ' * negated}contain {in_quotes(address)}"
    return None
