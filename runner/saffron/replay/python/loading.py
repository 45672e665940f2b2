"""Imports a file of steps/, when one of its functions is first called."""

import sys
import threading
import types
from collections.abc import Callable
from pathlib import Path

from saffron.api import registered
from saffron.failure import Broken
from saffron.language.model import Function
from saffron.project.files import read_text
from saffron.project.step_files import FOLDER

_loaded: dict[Path, str] = {}
"""The source that each file had. A process that outlives an edit imports the file again."""
_lock = threading.Lock()


def load(root: Path, function: Function) -> Callable[..., object]:
    """Raises whatever the file's top level does."""
    with _lock:  # two workers must not both run it
        return _load(root, function)


def _load(root: Path, function: Function) -> Callable[..., object]:
    path = root / function.location.file
    if _loaded.get(path) != (source := read_text(path).text):
        # At the end, so that a steps/email.py cannot hide the standard library's.
        sys.path += [place for place in (str(root / FOLDER), str(root)) if place not in sys.path]
        name = "saffron_" + function.location.file.removesuffix(".py").replace("/", "_")
        sys.modules[name] = module = types.ModuleType(name)
        module.__file__ = str(path)
        # With `python -O`, an `assert` would check nothing.
        exec(compile(source, path, "exec", dont_inherit=True, optimize=0), module.__dict__)
        _loaded[path] = source
    if found := registered.get((str(path), function.first_line)):
        return found
    raise Broken(
        f"{function.location}: importing the file did not define {function.name}()",
        "If the file has just been edited, run again. Another decorator on it must use functools.wraps.",
    )
