"""Where a StepSet is called, and which scenarios take a written step."""

import re
from collections.abc import Iterator

from saffron.language.model import Location, Scenario
from saffron.language.step_sets import Call
from saffron.language.syntax import Block, WrittenStep
from saffron.language.wording import shape
from saffron.project.index import Index


def files_that_may_call(index: Index, definition: Block) -> list[str]:
    """Found by text alone, so that most files need no parsing. A call through another set counts."""
    names = [
        re.findall("[A-Za-z0-9]+", shape(each.name)[0]) for each in (definition, *index.sets().callers(definition))
    ]
    return [path for path in index.paths() if any(all(word in index.text(path) for word in words) for words in names)]


def calls_in(index: Index, path: str, definition: Block) -> list[tuple[WrittenStep, Call]]:
    found = ((step, index.sets().called_by(step)) for step in index.document(path).steps())
    return [(step, call) for step, call in found if call and call.definition.location == definition.location]


def scenarios_running(index: Index, line: Location) -> Iterator[tuple[Scenario, list[int]]]:
    """Each scenario that runs what is written on a line, with the indices of its steps that come from there."""
    inside = index.document(line.file).block_at(line.line, "set")
    for path in dict.fromkeys([line.file, *(files_that_may_call(index, inside) if inside else ())]):
        for scenario in index.feature(path).scenarios:
            indices = [
                at
                for at, step in enumerate(scenario.steps)
                if any(
                    place and place.line == line.line and place.file == line.file
                    for place in (step.location, step.call, *step.inner_calls)
                )
            ]
            if indices:
                yield scenario, indices
