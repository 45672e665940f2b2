"""Steps as lines of a file: their keywords, and the scenario that a line is in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gherkin.dialect import DIALECTS

from saffron.errors import SaffronError
from saffron.language.keywords import keywords, usual_keyword
from saffron.language.model import Scenario, Step
from saffron.language.parser import parse
from saffron.language.syntax import STEP_SET, Block, Document
from saffron.language.wording import split_session
from saffron.project.project import Project
from saffron.wording.intents import is_check
from saffron.wording.parse import read_wording

_KINDS = ("given", "when", "then", "and", "but")


def with_keyword(text: str, language: str, *, is_first: bool) -> str:
    """A line as someone types it at a prompt, where the keyword may be left out, in lower case or in English."""
    if text.startswith((*keywords(language).steps, "* ", f"{STEP_SET} ")):
        return text
    first, _, rest = text.partition(" ")
    if first.lower() in _KINDS:
        return usual_keyword(language, first.lower()) + rest.lstrip()
    intents = read_wording(split_session(text)[1]) or ()
    kind = "then" if intents and all(map(is_check, intents)) else "given" if is_first else "when"
    return usual_keyword(language, kind) + text


def following(before: Sequence[Step], lines: Iterable[str], language: str) -> list[str]:
    """Lines with English keywords as they read after `before`: in the file's language, and with `And` for a repeat."""
    stated = (_kind_of(step.keyword, language) for step in reversed(before) if not (step.call or step.background))
    previous = next((kind for kind in stated if kind in _KINDS[:3]), None)
    written = []
    for line in lines:
        first, _, text = line.partition(" ")
        if (kind := first.lower()) in _KINDS[:3]:
            line, previous = usual_keyword(language, "and" if kind == previous else kind) + text, kind
        written.append(line)
    return written


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def fits(typed: str, step: str) -> bool:
    """Each word so far starts one of the step's."""
    theirs = words_of(step)
    return all(any(word.startswith(start) for word in theirs) for start in words_of(typed))


def _kind_of(keyword: str, language: str) -> str | None:
    spelled = (kind for kind in _KINDS if keyword in map(str.strip, DIALECTS[language][kind]))  # type: ignore[literal-required]
    return next(spelled, None) if keyword != "*" else None


def block_at(document: Document, line: int) -> Block:
    """The scenario that a line is in, or under: the blank lines after a scenario are where it goes on."""
    above = [block for block in document.blocks() if block.start_line <= line and block.kind != "examples"]
    if not above or above[-1].kind != "scenario":
        raise SaffronError(f"There is no scenario at {document.path}:{line}.", "Write `Scenario: ` and a name first.")
    return above[-1]


def end_of_steps(block: Block) -> int:
    """The line after which another step would go."""
    return block.steps[-1].end_line if block.steps else max([block.location.line, *block.description])


def indent_of_steps(document: Document, block: Block) -> str:
    line = document.lines[(block.steps[-1] if block.steps else block).location.line - 1]
    indent = line[: len(line) - len(line.lstrip())]
    return indent if block.steps else indent + ("\t" if "\t" in indent else "  ")


def scenario_at(project: Project, path: str, line: int) -> Scenario:
    """Unlike in a run, a scenario with no steps of its own is no error, and has those of its Background."""
    document = project.index.document(path)
    block = block_at(document, line)
    scenario = next(each for each in project.feature(path).scenarios if each.line == block.location.line)
    if block.steps:
        return scenario
    end = end_of_steps(block)
    text = "\n".join([*document.lines[:end], usual_keyword(document.language, "when") + "…", *document.lines[end:]])
    filled = project.index.expanded(parse(path, text), project.index.sets())
    with_a_step = next(each for each in filled.scenarios if each.line == scenario.line)
    return replace(scenario, steps=with_a_step.steps[:-1], problems=with_a_step.problems)
