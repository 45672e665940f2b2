"""A target in words. For reading only: the diff compares fields."""

from collections.abc import Iterator

from saffron.targets.paths_in_words import path_in_words
from saffron_schema.target import Target, TargetKind

_NOUNS: dict[TargetKind, str] = {
    "menuItem": "menu item",
    "closer": "close button",
    "submitter": "submit button",
    "search": "search box",
    "upload": "file field",
    "progress": "progress bar",
    "main": "main content",
    "status": "status message",
    "around": "the record of",
    "value": "value of",
}
_BELONGS = ("cell", "error", "day")


def noun_for(kind: TargetKind) -> str:
    return _NOUNS.get(kind, kind)


def plural_of(noun: str) -> str:
    if noun.endswith(("s", "x", "ch")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("ry") else noun + "s"


def describe_target(target: Target) -> str:
    """Its meaning, or its primary candidate, with its scope: `button "Save" in row "Bob"`."""
    if row := _row_by_cells(target):
        return row
    if target.kind:
        noun, relation = _meaning(target, target.kind), "of" if target.kind in _BELONGS else "in"
    else:
        primary = next(_candidates(target), "nothing")
        noun, relation = (path_in_words(primary) if target.within else None) or (primary, "in")
    words = [noun]
    if target.has_text:
        words.append(f"with {in_slashes(target.has_text) if target.match == 'regex' else in_marks(target.has_text)}")
    if target.nth is not None:
        words.append("(last)" if target.nth == -1 else f"(number {target.nth + 1 if target.nth >= 0 else target.nth})")
    if target.within:
        words.append(f"{relation} {describe_target(target.within)}")
    frames = [target.frame] if isinstance(target.frame, str) else target.frame or []
    return " ".join([*words, *(f"in frame {frame}" for frame in reversed(frames))])


def _meaning(target: Target, kind: TargetKind) -> str:
    noun = "column" if kind == "cell" and target.name else noun_for(kind)
    words = [target.role or (kind == "control" and target.seen and target.seen.role) or noun]
    if target.text:
        words.append(in_slashes(target.text) if target.match == "regex" else in_marks(target.text))
    words += [in_marks(target.name)] if target.name else []
    words += [target.date] if target.date else []
    if target.cells:
        cells = (
            f"{in_marks(cell.text) if cell.text else 'nothing'} under {in_marks(cell.column)}" for cell in target.cells
        )
        words.append(f"with {', '.join(cells)}")
    remarks = [
        target.key_column and f"by its {in_marks(target.key_column)}",
        target.loose and (f"found as {in_marks(target.seen.name)}" if target.seen and target.seen.name else "loosely"),
        target.form and f"in the form {in_marks(target.form)}",
        target.besides and f"besides {', '.join(f'{one.role} {in_marks(one.name)}' for one in target.besides)}",
        target.after_denial and "in a sentence with a denial",
    ]
    said = ", ".join(remark for remark in remarks if remark)
    return " ".join(words) + f" ({said})" * bool(said)


def _row_by_cells(cell: Target) -> str | None:
    """A check on a table leads from cell to cell along one row, which reads better as that row."""
    cells: list[str] = []
    while cell.within and cell.has_text is not None and cell.nth is None and cell.frame == cell.within.frame:
        column, relation = path_in_words(next(_candidates(cell), "")) or ("", "")
        is_empty = (cell.has_text, cell.match) == ("^$", "regex")
        if not column.startswith("column ") or not (is_empty or cell.match == "exact"):
            break
        cells.insert(0, f"{'nothing' if is_empty else in_marks(cell.has_text)} in {column}")
        if relation == "of":
            return f"{describe_target(cell.within)} with {', '.join(cells)}" if len(cells) > 1 else None
        cell = cell.within
    return None


def describe_alternatives(target: Target) -> list[str]:
    """The candidates after the primary one."""
    return [] if target.kind else list(_candidates(target))[1:]


def _candidates(target: Target) -> Iterator[str]:
    if target.role:
        name = in_marks(target.name) if target.name is not None else None
        yield " ".join(filter(None, [target.role, name, target.name_regex and in_slashes(target.name_regex)]))
    if target.label:
        yield f"field {in_marks(target.label)}"
    if target.text:
        yield f"text {in_slashes(target.text) if target.match == 'regex' else in_marks(target.text)}"
    if target.test_id:
        yield f"test id {in_marks(target.test_id)}"
    if target.placeholder:
        yield f"field with placeholder {in_marks(target.placeholder)}"
    yield from target.fallback_selectors or ()


def in_marks(value: str) -> str:
    return '"' + value.replace("\n", "\\n") + '"'


def in_slashes(value: str) -> str:
    return "/" + value.replace("\n", "\\n") + "/"
