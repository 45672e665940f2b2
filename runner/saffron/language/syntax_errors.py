"""The parser's complaints, in plain words."""

import re
import unicodedata

from gherkin.dialect import DIALECTS
from gherkin.errors import NoSuchLanguageException, ParserException, UnexpectedEOFException, UnexpectedTokenException

from saffron.language.keywords import KeywordTypo, keyword_typo, keywords, usual_keyword
from saffron.language.model import Location, Problem
from saffron.language.syntax import STEP_SET, Block, Document, TableRow
from saffron.printable import shortened

CONFLICT_MARKER = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
MERGE_CONFLICT = "This is a git merge conflict. Resolve it and remove the markers."
ONLY_IN_SAFFRON = f"`{STEP_SET}` works only in .saffron files. Here, call a set by using its name as a step's text."


def explain(error: ParserException, document: Document, inside: Block | None, fence_line: int) -> Problem:
    if isinstance(error, UnexpectedEOFException):
        if fence_line:
            fence = document.lines[fence_line - 1].strip()[:3]
            return _at(document, fence_line, f"This doc string is never closed. End it with {fence} on its own line.")
        line = max((number for number, kind in enumerate(document.kinds, 1) if kind == "tags"), default=1)
        if document.kinds[line - 1] != "tags":
            return no_feature(document, line)
        return _at(document, line, "The file ends after these tags. Tags stand above a Feature, Scenario or Examples.")
    line = error.location["line"]
    text = document.lines[line - 1].strip()
    if isinstance(error, NoSuchLanguageException):
        code = text.partition(":")[2].strip()
        return _at(document, line, f'Gherkin has no language "{code}". Use a code such as en, de, fr, es or zh-CN.')
    if not isinstance(error, UnexpectedTokenException):
        return _at(document, line, "A tag cannot contain a space. Start each tag with @, as in `@smoke @sign-in`.")
    if misplaced := _misplaced(text, document, inside, line):
        return _at(document, line, misplaced)
    if typo := keyword_typo(text, document.language, sets=document.allows_sets):
        return mistyped(document, line, typo, "syntax", "")
    if unicodedata.category(text[0]) in ("Cc", "Cf"):
        return _at(document, line, f"This line starts with an invisible character, U+{ord(text[0]):04X}. Remove it.")
    if inside is None:
        return no_feature(document, line)
    choices = ", ".join(usual_keyword(document.language, kind).strip() for kind in ("given", "when", "then", "and"))
    return _at(document, line, f'"{excerpt(text)}" is not a step. Start it with {choices}, or with # for a comment.')


def mistyped(document: Document, line: int, typo: KeywordTypo, code: str, consequence: str) -> Problem:
    column = document.whole_line(line).column
    written, meant = typo.written.rstrip(), typo.meant.rstrip()
    if written != meant:
        message = f'"{written}" is not a keyword{consequence}. Did you mean "{meant}"?'
    else:
        message = f'"{meant}" needs a plain space and some text after it{consequence}.'
    location = Location(document.path, line, column, column + len(typo.written))
    return Problem(code, "error", message, location, replacement=typo.meant)


def no_feature(document: Document, line: int) -> Problem:
    text = document.lines[line - 1].strip()
    message = f'The file must start with "{DIALECTS[document.language]["feature"][0]}: <name>"'
    codes = [code for code, spec in DIALECTS.items() if text.partition(":")[0].strip() in spec["feature"]]
    if codes and document.language not in codes:
        return _at(document, line, f'{message}. For this language, make the first line "# language: {codes[0]}".')
    return _at(document, line, f'{message}, not with "{excerpt(text)}".')


def uneven_row(document: Document, row: TableRow, first: TableRow) -> Problem:
    text = document.lines[row.line - 1].rstrip()
    closed = text.endswith("|") and not text.endswith("\\|")
    advice = "Write \\| for a | inside a cell." if closed and len(row.cells) > len(first.cells) else ""
    counts = f"{len(row.cells)} cell{'' if len(row.cells) == 1 else 's'}, but the first row has {len(first.cells)}"
    return _at(document, row.line, f"This row has {counts}. {advice if closed else 'End it with a |.'}".rstrip())


def excerpt(text: str) -> str:
    return shortened(text, 50)


def _misplaced(text: str, document: Document, inside: Block | None, line: int) -> str | None:
    """Why a line that is well formed cannot stand here."""
    spec = DIALECTS[document.language]
    header = text.partition(":")[0] if ":" in text else None
    is_step = text.startswith((*keywords(document.language).steps, "* "))
    earlier = next((kind for kind in reversed(document.kinds[max(line - 200, 0) : line - 1]) if kind in _SOLID), None)
    if CONFLICT_MARKER.match(text) or text == "=======":
        return MERGE_CONFLICT
    if text.startswith(STEP_SET) and not document.allows_sets:
        return ONLY_IN_SAFFRON
    if inside is None:
        return "A step belongs under a Scenario, and none stands above this one." if is_step else None
    if earlier == "tags" and (is_step or header in spec["background"] or text.startswith("|")):
        return "Tags cannot stand above this line, only above a Feature, Rule, Scenario or Examples."
    if header in spec["feature"]:
        if not any(each.strip().partition(":")[0] in spec["feature"] for each in document.lines[: line - 1]):
            return f'The "{header}:" line comes first. Move the StepSets below it.'
        return "A file holds one Feature. Move this one to a file of its own."
    if header in spec["background"]:
        return "A Feature or Rule has one Background, and it comes before the scenarios."
    if header in spec["examples"]:
        return "Examples belong under a Scenario Outline."
    if text.startswith(('"""', "```")):
        return "A doc string belongs under a step, and a step takes only one."
    if text.startswith("|"):
        return "A table belongs under a step or under Examples, and a step takes only one."
    if is_step:
        return "A step cannot follow the Examples. Move it above them, or start a new Scenario."
    return None


_SOLID = ("tags", "header", "step", "row", "fence")


def _at(document: Document, line: int, message: str) -> Problem:
    return Problem("syntax", "error", message, document.whole_line(line))
