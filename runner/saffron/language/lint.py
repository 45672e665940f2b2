"""Mistakes that Gherkin accepts in silence. Above all, a mistyped step, which it reads as description."""

import re
from dataclasses import replace

from saffron.language.keywords import BULLET, KeywordTypo, keyword_typo, keywords
from saffron.language.model import Problem
from saffron.language.syntax import STEP_SET, Block, Document
from saffron.language.syntax_errors import CONFLICT_MARKER, MERGE_CONFLICT, ONLY_IN_SAFFRON, excerpt, mistyped

_NEVER_RUNS = ", so this line would never run"
_STEP_WITHOUT_KEYWORD = re.compile(r'(?:I|[Tt]he user|[Uu]ser) \w.*"[^"]*"[^.]*')


def lint(document: Document) -> None:
    for block in document.blocks():
        if block.description:
            _conflicts(document, block)
            if block.kind in ("feature", "rule"):
                _lost_scenarios(document, block)
            else:
                _lost_steps(document, block)
        block.problems += _structure(block)
        for row in [row for step in block.steps for row in step.rows[:1]] + block.rows[:1]:
            if not document.lines[row.line - 1].rstrip().endswith("|"):
                message = "The text after this row's last | is not part of the table. End the row with a |."
                document.warnings.append(Problem("syntax", "warning", message, document.whole_line(row.line)))


def _structure(block: Block) -> list[Problem]:
    faults = [(step.location, f'"{step.keyword}" has no text after it.') for step in block.steps if not step.text]
    if block.kind in ("scenario", "set") and not block.steps and not block.problems:
        what = "scenario" if block.kind == "scenario" else STEP_SET
        faults.append((block.location, f"This {what} has no steps."))
    if block.kind == "set" and not block.name:
        faults.append((block.location, f"A {STEP_SET} needs a name."))
    if block.kind == "set" and block.children:
        message = f'A {STEP_SET} takes no Examples. Give it parameters, as in `{STEP_SET}: I sign in as "<user>"`.'
        faults.append((block.children[0].location, message))
    return [Problem("syntax", "error", message, location) for location, message in faults]


def _conflicts(document: Document, block: Block) -> None:
    for line in block.description:
        if CONFLICT_MARKER.match(document.lines[line - 1]):
            document.errors.append(Problem("syntax", "error", MERGE_CONFLICT, document.whole_line(line)))
            return


def _lost_steps(document: Document, block: Block) -> None:
    """A scenario that lost a step must not pass, so these are errors."""
    prose = ""
    for line in block.description:
        text = document.lines[line - 1].strip()
        typo = keyword_typo(text, document.language, sets=True)
        location = document.whole_line(line)
        message = None
        if typo and typo.meant.startswith(STEP_SET) and not document.allows_sets:
            message = ONLY_IN_SAFFRON
        elif block.kind == "examples" and _is_step(document, text):
            message = f"A step cannot follow the Examples{_NEVER_RUNS}. Move it above them."
        elif typo and not typo.is_header and not _continues(prose, text, typo):
            block.problems.append(mistyped(document, line, typo, "not-a-step", _NEVER_RUNS))
            prose = ""
            continue
        elif document.language != "en" and text.startswith(("Given ", "When ", "Then ", "And ")):
            message = f'"{text.split()[0]}" is not a keyword in the language "{document.language}"{_NEVER_RUNS}.'
        elif _STEP_WITHOUT_KEYWORD.fullmatch(text):
            advice = f'"{excerpt(text)}" has no keyword, so it is description and does not run.'
            document.warnings.append(Problem("not-a-step", "warning", advice, location))
        if message:
            block.problems.append(Problem("not-a-step", "error", message, location))
        prose = text if "".join(document.lines[line : line + 1]).strip() else ""


def _continues(prose: str, text: str, typo: KeywordTypo) -> bool:
    """Whether `text` is only a list item, or the next line of a sentence, that starts with "when" or "and"."""
    rest = text[len(typo.written) :]
    reads_as_step = rest.startswith("I ") or '"' in rest or ":" in typo.written
    if bullet := BULLET.match(text):
        return text[bullet.end()].islower() and not reads_as_step
    return prose[-1:] not in ("", ".", "!", "?") and text[0].islower() and not reads_as_step


def _lost_scenarios(document: Document, block: Block) -> None:
    """Under a Feature or Rule, a mistyped header turns itself and all of its steps into description."""
    texts = [document.lines[line - 1].strip() for line in block.description]
    steps = [index for index, text in enumerate(texts) if _is_step(document, text)]
    for index in range(steps[-1] if steps else 0):
        typo = keyword_typo(texts[index], document.language, sets=True)
        if typo is None or not typo.is_header:
            continue
        problem = mistyped(document, block.description[index], typo, "syntax", ", so the steps below would never run")
        if texts[index].startswith(f"{STEP_SET}:"):
            problem = replace(problem, message=ONLY_IN_SAFFRON, replacement=None)
        elif typo.written.rstrip() == typo.meant.rstrip():
            problem = replace(problem, message=f'"{typo.meant.rstrip()}" cannot stand here.', replacement=None)
        document.errors.append(problem)
        return
    if len(steps) > 1 and steps[1] == steps[0] + 1:
        message = "These lines look like steps, but no Scenario or Background stands above them, so they never run."
        location = document.whole_line(block.description[steps[0]])
        document.warnings.append(Problem("not-a-step", "warning", message, location))


def _is_step(document: Document, text: str) -> bool:
    return text.startswith((*keywords(document.language).steps, f"{STEP_SET} "))
