"""A target in words. For reading only: the diff compares fields."""

from saffron_schema.target import Target, TargetKind

_NOUNS: dict[TargetKind, str] = {
    "menuItem": "menu item",
    "closer": "close button",
    "submitter": "submit button",
    "search": "search box",
    "upload": "file field",
    "progress": "progress bar",
    "main": "main content",
    "success": "success message",
    "status": "status message",
    "around": "the record of",
    "value": "value of",
}
_BELONGS = ("cell", "error", "day")


def noun_for(kind: TargetKind) -> str:
    return _NOUNS.get(kind, kind)


def describe_target(target: Target) -> str:
    """With its scope, and without its fallbacks: `button "Save" in row "Bob"`."""
    words = [_meaning(target, target.meaning) if target.meaning else _locator(target)]
    if target.has_text:
        words.append(f"with {in_slashes(target.has_text) if target.match == 'regex' else in_marks(target.has_text)}")
    if target.nth is not None:
        words.append("(last)" if target.nth == -1 else f"(number {target.nth + 1 if target.nth >= 0 else target.nth})")
    if target.within:
        words.append(f"{'of' if target.kind in _BELONGS else 'in'} {describe_target(target.within)}")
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
        target.loose and (f"shown as {in_marks(target.seen.name)}" if target.seen and target.seen.name else "loosely"),
        target.form and f"in the form {in_marks(target.form)}",
        target.besides and f"besides {', '.join(f'{one.role} {in_marks(one.name)}' for one in target.besides)}",
    ]
    said = ", ".join(remark for remark in remarks if remark)
    return " ".join(words) + f" ({said})" * bool(said)


def _locator(target: Target) -> str:
    text = target.text and (in_slashes(target.text) if target.match == "regex" else in_marks(target.text))
    match target.kind:
        case "role":
            name = (
                in_marks(target.name)
                if target.name is not None
                else target.name_regex and in_slashes(target.name_regex)
            )
            return " ".join(filter(None, [target.role, name or text]))
        case "label":
            return f"{target.role or 'field'} {in_marks(target.name or '')}"
        case "placeholder":
            return f"{target.role or 'field'} with placeholder {in_marks(target.name or '')}"
        case "literalText":
            return f"text {text}"
        case "testId":
            return f"test id {in_marks(target.test_id or '')}"
    return target.selector or ""


def describe_fallbacks(target: Target) -> list[str]:
    return [_locator(fallback.replace(match=target.match)) for fallback in target.fallbacks or ()]


def in_marks(value: str) -> str:
    return '"' + value.replace("\n", "\\n") + '"'


def in_slashes(value: str) -> str:
    return "/" + value.replace("\n", "\\n") + "/"
