"""One-line edits to the Python of a running Django or Wagtail, which leave a mark when the line runs."""

import ast
import json
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection

from tests.field.releases import CACHE


@dataclass(frozen=True)
class SourceEdit:
    file: str
    """From site-packages."""
    old: str
    new: str
    below: str = ""
    """The edit is to the first `old` below this text."""

    def mutation(self, release, mark):
        """The edit as sites/mutation.py takes it. The line creates the file `mark` when it runs."""
        text = next((CACHE / release).glob(f"lib/*/site-packages/{self.file}")).read_text(encoding="utf-8")
        at = text.index(self.old, text.index(self.below))
        number = text.count("\n", 0, at) + 1
        edited = text[:at] + self.new + text[at + len(self.old) :]
        return {
            "file": self.file,
            "line": number,
            "before": text.split("\n")[number - 1].strip(),
            "after": _marking(edited, number, mark),
        }


def _marking(text, number, mark):
    """That line of the text, with its outermost expression made to create the file first."""
    line = text.split("\n")[number - 1].encode()  # ast counts columns in bytes
    create = f"open({str(mark)!r}, 'w').close()"
    for node in ast.walk(ast.parse(text)):
        is_value = isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_value and not isinstance(node, ast.Starred) and node.lineno == node.end_lineno == number:
            start, end = node.col_offset, node.end_col_offset
            return (b"%s(%s or (%s))%s" % (line[:start], create.encode(), line[start:end], line[end:])).decode().strip()
    return f"{create}; {line.decode().strip()}"


@contextmanager
def edited_source(app, edit):
    """Gives a function that tells whether the edited line has run. With no edit, nothing changes."""
    mark = app.folder / "edited-line-ran"
    mark.unlink(missing_ok=True)
    if edit:
        _use(app, edit.mutation(app.release, mark))
    try:
        yield mark.exists
    finally:
        if edit:
            _use(app, None)


def _use(app, mutation):
    with closing(HTTPConnection("127.0.0.1", app.port, timeout=120)) as connection:
        connection.request("GET", f"/__field/use/{json.dumps(mutation).encode().hex()}")
        if connection.getresponse().status != 200:
            raise RuntimeError(f"{app.release} did not take the edit {mutation}")
