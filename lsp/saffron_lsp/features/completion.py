"""textDocument/completion"""

import contextlib
import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from saffron.describe.counts import counted
from saffron.errors import SaffronError
from saffron.language.functions import PLACEHOLDER
from saffron.language.keywords import keywords
from saffron.language.model import Location
from saffron.language.step_sets import parameters
from saffron.language.syntax import STEP_SET
from saffron.language.wording import split_session
from saffron.live.gherkin_text import fits
from saffron.project.config import load_env_file
from saffron.wording.english.wordings import WORDINGS
from saffron_lsp.features.live_page import page_offers, resolve_later
from saffron_lsp.features.typed_step import TypedStep
from saffron_lsp.server.server import Server
from saffron_lsp.workspace.file import File
from saffron_schema.live import StepSuggestion

OPTIONS = types.CompletionOptions(trigger_characters=[" ", "@", "<", "{", ":", ".", '"'], resolve_provider=True)

_MOST = 200
_INDEX_WAIT_S = 0.5
_TOKENS = {
    "{data:": "a value from a data file",
    "{env:": "a secret, from the environment or .env",
    "{unique:${1:name}}": "a new value in each execution",
    "{captured:${1:name}}": "text that an earlier step captured",
    "{date}": "today",
    "{date+${1:7}:${2:MMM D, YYYY}}": "a day from today, in a format",
}


@dataclass(frozen=True, slots=True)
class _Offer:
    label: str
    kind: Kind
    detail: str | None = None
    snippet: str | None = None
    is_from_page: bool = False


async def completion(ls: Server, file: File, params: types.CompletionParams) -> types.CompletionList:
    complete = await file.root.background_index.complete(_INDEX_WAIT_S) if file.root else True
    point = file.point(params.position)
    text = file.positions.text(point.line)
    before, after = text[: point.column - 1], text[point.column - 1 :]
    typed, found = _offers(file, point.line, before, after)
    if isinstance(found, TypedStep):
        offers = await _whole_steps(ls, file, point.line, found, params.context)
        overwritten, complete = found.overwritten, False
    else:
        offers, overwritten = _distinct(found), None
    snippets = ls.supports("text_document.completion.completion_item.snippet_support")
    items = []
    for rank, offer in enumerate(offers):
        # The editor may have closed the bracket already.
        closed = overwritten or (offer.label[-1] in "}>" and after.startswith(offer.label[-1]))
        span = file.positions.range(Location(file.path, point.line, point.column - len(typed), point.column + closed))
        as_snippet = bool(snippets and offer.snippet)
        item = types.CompletionItem(
            label=offer.label,
            kind=offer.kind,
            detail=offer.detail,
            # Neovim would drop `I click the "Save" button` after `I click "`, as it does not start so.
            filter_text=typed if offer.is_from_page and not offer.label.startswith(typed) else None,
            sort_text=f"{rank:04}",
            text_edit=types.TextEdit(span, (offer.snippet if as_snippet else None) or offer.label),
            insert_text_format=types.InsertTextFormat.Snippet if as_snippet else types.InsertTextFormat.PlainText,
        )
        items.append(resolve_later(ls, item) if offer.is_from_page else item)
    return types.CompletionList(is_incomplete=not complete or len(items) >= _MOST, items=items)


def _distinct(found: Iterable[_Offer]) -> list[_Offer]:
    offers: dict[str, _Offer] = {}
    for offer in islice(found, 3 * _MOST):
        offers.setdefault(offer.label, offer)
    return list(offers.values())


async def _whole_steps(
    ls: Server, file: File, line: int, step: TypedStep, context: types.CompletionContext | None
) -> list[_Offer]:
    if step.overwritten is None:
        ls.listed_for = None
        return []
    # A character in a value keeps a list open, but only the opening quote starts one: Tab may belong to a snippet.
    in_value = step.in_quotes and not step.before.endswith('"')
    if in_value and context and context.trigger_character and ls.listed_for != (line, step.up_to_value):
        return []
    ls.listed_for = (line, step.up_to_value)
    found = _sets(file) if step.keyword == f"{STEP_SET} " else _steps(file, line, step)
    if from_page := await page_offers(ls, file, line, step):
        # Steps of other pages, and the examples' made-up names, would only hide those that work here.
        found = chain(map(_of_page, from_page), _sets(file), _functions(file))
    # Editors alone would also take scattered letters for a match.
    offers = _distinct(offer for offer in found if offer.is_from_page or fits(step.before, offer.label))
    still_typing = bool(context and context.trigger_kind != types.CompletionTriggerKind.Invoked)
    first_word = step.before.partition(" ")[0]
    if from_page and not step.before.endswith(" ") and not any(each.label.startswith(first_word) for each in offers):
        still_typing = False  # these are words to search by, as in `see dark`, and no sentence
    if step.may_be_finished([offer.label for offer in offers], still_typing=still_typing):
        return []
    return offers


def _of_page(offer: StepSuggestion) -> _Offer:
    kind = Kind.Event if offer.keyword == "Then" else Kind.Method
    snippet = _snippet(offer.text.rpartition(offer.sample)) if offer.sample else None
    return _Offer(offer.text, kind, offer.detail, snippet, is_from_page=True)


def _offers(file: File, line: int, before: str, after: str) -> tuple[str, Iterator[_Offer] | TypedStep]:
    """The text before the cursor that an offer replaces, and the offers, best first, or the step that needs some."""
    text, known = before.lstrip(), keywords(file.document.language)
    in_doc_string = file.document.kinds[line - 1 : line] == ["content"]
    if text.startswith("#") and not in_doc_string:
        return "", iter(())
    if file.root and (token := re.search(r"\{(data|env):([^{}]*)$", text)):
        if token[1] == "env":
            return token[2], _variables(file)
        path, _, key = token[2].rpartition(".")
        return key, _data_keys(file, path)
    if file.root and (token := re.search(r"\{[a-z]*$", text)):
        plain = {form: re.sub(r"\$\{\d:([^}]*)\}", r"\1", form) for form in _TOKENS}
        return token[0], (_Offer(plain[form], Kind.Variable, detail, form) for form, detail in _TOKENS.items())
    if token := re.search(r"<[^<>\"]*$", text):
        return token[0], _columns(file, line)
    if in_doc_string or text.startswith("|"):
        return "", iter(())
    if text.startswith("@"):
        return re.split(r"\s", text)[-1], _tags(file, line)
    starts = [word for word in (*known.steps, "* ", f"{STEP_SET} ") if text.startswith(word)]
    if starts:
        keyword = max(starts, key=len)
        typed = split_session(text[len(keyword) :].lstrip())[1]
        return typed, TypedStep(keyword, typed, after)
    if ":" in text:
        return "", iter(())
    sets = (f"{STEP_SET} ", f"{STEP_SET}: ") if file.document.allows_sets else ()
    words = (*known.steps, *(f"{header}: " for header in known.headers), *sets)
    return text, (_Offer(word, Kind.Keyword) for word in words if word.lower().startswith(text.lower()))


def _steps(file: File, line: int, typed: TypedStep) -> Iterator[_Offer]:
    words = re.findall(r"\w+", typed.before.casefold())
    tallies = file.root.background_index.wordings() if file.root else {}
    fitting = (each for each in tallies.items() if all(word in each[0].casefold() for word in words))
    best = heapq.nsmallest(_MOST, fitting, key=lambda each: (not each[1].meanings, -each[1].uses, each[0]))
    offers = [_Offer(text, Kind.Text, f"{tally.status}, {counted(tally.uses, 'use')}") for text, tally in best]
    recorded = sum(bool(tally.meanings) for _, tally in best)
    yield from offers[:recorded]
    yield from _sets(file)
    yield from _functions(file)
    if file.root and file.document.language == "en":
        for wording in sorted(WORDINGS, key=lambda each: (each.keyword == "Then") != (typed.keyword == "Then ")):
            yield _Offer(wording.example, Kind.Snippet, f"built in: {wording.records}", wording.snippet)
    yield from offers[recorded:]
    for step in file.document.steps():
        if step.location.line != line and step.text and step.keyword != STEP_SET:
            yield _Offer(split_session(step.text)[1] or step.text, Kind.Text, "in this file")


def _sets(file: File) -> Iterator[_Offer]:
    for block in file.project.index.sets().definitions:
        snippet = _snippet(re.split(r"<([^<>]+)>", block.name))
        yield _Offer(block.name, Kind.Function, f"{STEP_SET}, {block.location}", snippet)


def _functions(file: File) -> Iterator[_Offer]:
    for function in file.project.index.step_files().of_kind("step") if file.root else ():
        if function.pattern:
            snippet = _snippet(PLACEHOLDER.split(function.pattern))
            yield _Offer(function.pattern, Kind.Function, f"Python step, {function.location}", snippet)


def _snippet(pieces: Sequence[str]) -> str:
    """Every second piece is a tab stop."""
    escaped = (re.sub(r"[\\$}]", r"\\\g<0>", piece) for piece in pieces)
    return "".join(f"${{{at // 2 + 1}:{piece}}}" if at % 2 else piece for at, piece in enumerate(escaped))


def _tags(file: File, line: int) -> Iterator[_Offer]:
    own = {tag for block in file.document.blocks() for tag in block.tags} - set(file.positions.text(line).split())
    saved = {tag for summary in file.root.background_index.files() for tag in summary.tags} if file.root else set()
    special = {"@api": "starts no browser", "@serial": "never overlaps with another scenario"} if file.root else {}
    if file.root and file.project.config.session:
        special |= {"@signed-out": "starts in no session", "@signs-out": "ends its session"}
    for tag in sorted({*own, *saved, *special} - {"@"}):
        yield _Offer(tag, Kind.Constant, special.get(tag))


def _columns(file: File, line: int) -> Iterator[_Offer]:
    scenario, block = file.scenario_at(line), file.document.block_at(line)
    headers = [cell for examples in block.children for row in examples.rows[:1] for cell in row.cells] if block else []
    for column in [*headers, *(name for row in (scenario.rows[:_MOST] if scenario else ()) for name in row.values)]:
        yield _Offer(f"<{column}>", Kind.Field, "Examples column")
    for name in filter(None, parameters(block.name)) if block and block.kind == "set" else ():
        yield _Offer(f"<{name}>", Kind.Field, "parameter")


def _data_keys(file: File, path: str) -> Iterator[_Offer]:
    if not path:
        yield from (_Offer(name, Kind.File, "data file") for name in file.project.data.names())
        return
    with contextlib.suppress(SaffronError):
        value = file.project.data.lookup(path)
        keys = value if isinstance(value, dict) else map(str, range(len(value))) if isinstance(value, list) else ()
        yield from (_Offer(key, Kind.Property) for key in keys if key)


def _variables(file: File) -> Iterator[_Offer]:
    """Only names that the project has, not the editor's whole environment."""
    used = {name for name in file.project.index.env_names() if name in file.project.env}
    yield from (_Offer(name, Kind.Variable) for name in sorted({*load_env_file(file.project.root)[0], *used}))
