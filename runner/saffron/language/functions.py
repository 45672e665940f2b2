"""A project's Python steps and hooks as its source declares them, and which steps call which."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from saffron.language.model import Feature, Function, Problem, Scenario, Step
from saffron.language.wording import shape

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def values_for(function: Function, wording: str) -> dict[str, str] | None:
    """What a step gives the placeholders of the function's pattern. None when it does not read like the pattern."""
    patterns, texts = _compiled(function.pattern), _parts(wording)
    if len(patterns) != len(texts):
        return None
    values: dict[str, str] = {}
    for pattern, text in zip(patterns, texts, strict=True):
        if (found := pattern.fullmatch(text)) is None:
            return None
        values |= found.groupdict()
    return values


def _parts(text: str) -> tuple[str, ...]:
    """The words with each quoted value blanked, then those values. So any kind of quotes will do."""
    blanked, quoted = shape(unicodedata.normalize("NFC", text))
    return blanked.removesuffix(":").rstrip(), *quoted


@cache
def _compiled(pattern: str) -> list[re.Pattern[str]]:
    def regex(text: str, value: str) -> re.Pattern[str]:
        pieces = PLACEHOLDER.split(text)
        return re.compile("".join(f"(?P<{it}>{value})" if at % 2 else re.escape(it) for at, it in enumerate(pieces)))

    words, *quoted = _parts(pattern)
    return [regex(words, '[^"]+?'), *(regex(text, ".*?") for text in quoted)]


def with_functions(feature: Feature, functions: Sequence[Function]) -> Feature:
    """`feature` with each step tied to the function that it calls."""
    if not functions:
        return feature
    scenarios = tuple(_tied(scenario, functions) for scenario in feature.scenarios)
    problems = dict.fromkeys([*feature.problems, *(problem for each in scenarios for problem in each.problems)])
    return replace(feature, scenarios=scenarios, problems=tuple(problems))


def _tied(scenario: Scenario, functions: Sequence[Function]) -> Scenario:
    steps, problems = [], list(scenario.problems)
    for step in scenario.steps:
        fitting = [function for function in functions if values_for(function, step.wording) is not None]
        steps.append(replace(step, function=fitting[0]) if fitting else step)
        if fitting and (fault := _fault(step, fitting)):
            problems.append(Problem("syntax", "error", fault, step.own_location, fitting[-1].location))
    return replace(scenario, steps=tuple(steps), problems=tuple(problems))


def _fault(step: Step, fitting: Sequence[Function]) -> str | None:
    function, *others = fitting
    if others:
        return f"Two Python steps fit these words: {function.location} and {others[0].location}. Reword one of them."
    if function.fault:
        return f"Its Python step cannot be used. {function.location}: {function.fault}"
    for parameter, what, given in (("table", "table", step.table), ("doc_string", "doc string", step.doc_string)):
        if given is not None and parameter not in function.parameters:
            return f"This step has a {what}, but {function.name}() has no parameter `{parameter}` to take it."
        if given is None and parameter in function.required:
            return f"{function.name}() needs a {what}, and this step has none."
    return None
