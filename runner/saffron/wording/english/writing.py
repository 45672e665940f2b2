"""The plainest step for each thing that can be done to an element, or checked. Every one is read by the grammar.

A `phrase` names an element, as in `"Delete" in the "Ines" row`. A `value` is a template, without its quotes.
"""

from collections.abc import Sequence

from saffron.language.wording import in_quotes

RELOAD = "When I reload the page"
GO_BACK = "When I go back"


def visit(address: str, *, is_first: bool) -> str:
    return f"{'Given' if is_first else 'When'} I open {in_quotes(address)}"


def click(phrase: str) -> str:
    return f"When I click {phrase}"


def double_click(phrase: str) -> str:
    return f"When I double-click {phrase}"


def special_click(phrase: str, button: str, modifiers: Sequence[str]) -> str | None:
    if not modifiers:
        return f"When I {button}-click {phrase}"
    key = {"Control": "ctrl", "Meta": "cmd"}.get(modifiers[0], modifiers[0].lower())
    return f"When I {key}-click {phrase}" if button == "left" and len(modifiers) == 1 else None


def hover(phrase: str) -> str:
    return f"When I hover over {phrase}"


def drag(phrase: str, to: str) -> str:
    return f"When I drag {phrase} to {to}"


def tick(phrase: str, *, on: bool) -> str:
    return f"When I {'check' if on else 'uncheck'} {phrase}"


def fill(phrase: str, value: str) -> str:
    if "\n" in value:
        return "\n  ".join(
            [f"When I fill in {phrase} with:", '"""', *value.replace('"""', r"\"\"\"").split("\n"), '"""']
        )
    return f"When I fill in {phrase} with {in_quotes(value)}" if value else f"When I clear {phrase}"


def select(option: str, phrase: str) -> str:
    return f"When I select {in_quotes(option)} from {phrase}"


def day(offset: int) -> str:
    named = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    return named.get(offset) or f"{abs(offset)} days {'ago' if offset < 0 else 'from today'}"


def pick_day(day: str) -> str:
    return f"When I pick {day} in the calendar"


def set_day(phrase: str, day: str) -> str:
    return f"When I set {phrase} to {day}"


def upload(phrase: str, path: str = "files/example.png") -> str:
    return f"When I attach {in_quotes(path)} to {phrase}"


def press(key: str, phrase: str | None = None) -> str:
    named = key if len(key) > 1 else f"the {in_quotes(key)} key"
    return f"When I press {named} in {phrase}" if phrase else f"When I press {named}"


def dialog_answer(kind: str, answer: str | None) -> str:
    """`answer` is None for Cancel."""
    if kind == "prompt" and answer is not None:
        return f"When I answer the prompt with {in_quotes(answer)}"
    noun = kind if kind in ("alert", "prompt") else "confirmation"
    return f"When I {'dismiss' if answer is None and kind != 'alert' else 'accept'} the {noun}"


def dialog_answers(kind: str, message: str) -> list[str]:
    if kind == "alert":
        return [f"Then I should see an alert {in_quotes(' '.join(message.split()))}", dialog_answer(kind, "")]
    return [dialog_answer(kind, "text"), dialog_answer(kind, None)]


def see(phrase: str, *, present: bool = True) -> str:
    return f"Then I should {'see' if present else 'not see'} {phrase}"


def says(phrase: str, text: str) -> str:
    return f"Then {phrase} should be {in_quotes(text)}"


def has_value(phrase: str, value: str) -> str:
    return f"Then {phrase} should {f'have the value {in_quotes(value)}' if value else 'be empty'}"


def is_selected(option: str, phrase: str) -> str:
    return f"Then {in_quotes(option)} should be selected in {phrase}"


def in_state(phrase: str, state: str) -> str:
    return f"Then {phrase} should be {state}"


def is_at(address: str) -> str:
    return f"Then I should be on {in_quotes(address)}"


def has_title(title: str) -> str:
    return f"Then the page title should be {in_quotes(title)}"


def see_in_row(text: str, row: str) -> str:
    return see(f"{in_quotes(text)} in the {in_quotes(row)} row")
