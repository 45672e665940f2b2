"""The project's StepSets: which set a step calls, and what that call gives the set's parameters."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from saffron.language.model import Problem
from saffron.language.syntax import STEP_SET, Block, WrittenStep
from saffron.language.wording import in_quotes, shape, split_session
from saffron.nearest import nearest

_PARAMETER = re.compile(r"<([^<>]+)>")
_USE = re.compile(r'(?<!\\)(?:"<([^<>]+)>"|<([^<>]+)>)')


@dataclass(frozen=True, slots=True)
class Call:
    definition: Block
    arguments: Mapping[str, str]


def bind(text: str, arguments: Mapping[str, str], *, requote: bool = False) -> str:
    """`text` with its parameters filled in. `requote` keeps a value that holds a quote one value, in a step's text."""

    def value(use: re.Match[str]) -> str:
        given = arguments.get(use[1] or use[2])
        if given is None:
            return use[0]
        return given if use[2] else in_quotes(given) if requote else f'"{given}"'

    return _USE.sub(value, text) if arguments else text


def parameters(name: str) -> list[str | None]:
    """For each quoted value in a set's name, the parameter that it declares, if it does."""
    return [match[1] if (match := _PARAMETER.fullmatch(value)) else None for value in shape(name)[1]]


def _shape(text: str) -> tuple[str, tuple[str, ...]]:
    blanked, values = shape(text)
    return unicodedata.normalize("NFC", blanked), values


def _signature(name: str) -> tuple[str, tuple[str | None, ...]]:
    blanked, values = _shape(name)
    return blanked, tuple(None if declared else value for declared, value in zip(parameters(name), values, strict=True))


class StepSets:
    def __init__(self, definitions: Iterable[Block]) -> None:
        self.definitions = [block for block in definitions if block.name]
        self._namesakes: dict[object, list[Block]] = defaultdict(list)
        self._by_shape: dict[str, list[Block]] = defaultdict(list)
        self._problems: dict[int, list[Problem]] = {}
        for block in self.definitions:
            self._namesakes[_signature(block.name)].append(block)
            self._by_shape[_shape(block.name)[0]].append(block)
        for blocks in self._by_shape.values():
            # A set that spells a value out goes before one that takes any.
            blocks.sort(key=lambda block: sum(map(bool, parameters(block.name))))

    def called_by(self, step: WrittenStep) -> Call | None:
        if not self.definitions:
            return None
        wording = split_session(step.text)[1]
        return self._find(step.text) or (self._find(wording) if wording != step.text else None)

    def _find(self, wording: str) -> Call | None:
        blanked, values = _shape(wording)
        for block in self._by_shape.get(blanked, ()):
            if all(fixed in (None, value) for fixed, value in zip(_signature(block.name)[1], values, strict=False)):
                pairs = zip(parameters(block.name), values, strict=False)
                return Call(block, {name: value for name, value in pairs if name})
        return None

    def problems(self, block: Block) -> list[Problem]:
        """The errors in one set's definition. No scenario that calls it can run."""
        if id(block) not in self._problems:
            self._problems[id(block)] = [*block.problems, *self._duplicates(block), *self._bad_calls(block)]
        return self._problems[id(block)]

    def unknown(self, step: WrittenStep) -> Problem:
        wording = split_session(step.text)[1]
        suggestion = nearest(wording, [block.name for block in self.definitions])
        advice = f'Did you mean "{suggestion}"?' if suggestion else f"Define it with `{STEP_SET}: {wording}`."
        message = f'No {STEP_SET} is named "{wording}". {advice}'
        replacement = _with_values(suggestion, wording) if suggestion else None
        return Problem("unknown-step-set", "error", message, step.tail(wording), replacement=replacement)

    def why_not_renamed(self, block: Block, name: str) -> str | None:
        if not name or "\n" in name or "\r" in name:
            return f"A {STEP_SET}'s name is one line of text."
        needed = sorted(filter(None, parameters(block.name)))
        if sorted(filter(None, parameters(name))) != needed:
            listed = ", ".join(f'"<{each}>"' for each in needed) or "none"
            return f"The new name must have the same parameters: {listed}."
        other = next((each for each in self._namesakes.get(_signature(name), ()) if each is not block), None)
        return f'The {STEP_SET} "{other.name}" already exists, at {other.location}.' if other else None

    def _duplicates(self, block: Block) -> list[Problem]:
        others = [other for other in self._namesakes[_signature(block.name)][:2] if other is not block]
        if not others:
            return []
        message = f'The {STEP_SET} "{block.name}" is also defined at {others[0].location}. Rename one of them.'
        return [Problem("duplicate-name", "error", message, block.name_location, others[0].name_location)]

    def callers(self, block: Block) -> list[Block]:
        """The sets that call `block`, themselves or through others."""
        return [each for each in self.definitions if any(self._way(step, block, set()) for step in each.steps)]

    def _bad_calls(self, block: Block) -> list[Problem]:
        problems = []
        for step in block.steps:
            if way := self._way(step, block, set()):
                cycle = " -> ".join(f'"{each.name}"' for each in (block, *way))
                problems.append(Problem("syntax", "error", f"These sets form a cycle: {cycle}.", step.location))
            elif step.keyword == STEP_SET and not self.called_by(step):
                problems.append(self.unknown(step))
        return problems

    def _way(self, step: WrittenStep, goal: Block, passed: set[int]) -> list[Block] | None:
        """The sets through which a step comes to call `goal`."""
        call = self.called_by(step)
        if call is None or id(call.definition) in passed:
            return None
        if call.definition is goal:
            return [goal]
        passed.add(id(call.definition))
        rest = next(filter(None, (self._way(inner, goal, passed) for inner in call.definition.steps)), None)
        return rest and [call.definition, *rest]


def _with_values(name: str, wording: str) -> str:
    """A call of the set `name` that keeps the values of a mistyped call."""
    pairs = zip(parameters(name), shape(wording)[1], strict=False)
    return bind(name, {parameter: value for parameter, value in pairs if parameter}, requote=True)
