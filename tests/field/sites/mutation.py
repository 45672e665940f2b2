"""Puts a one-line defect into the running site, and takes it out again. No installed file is touched.

A defect is {"file", "line", "before", "after"}, with the file's path from site-packages and the line from 1.
"""

import gc
import io
import json
import types
from pathlib import Path

import django
from django.template import engines
from django.template.loaders import filesystem

PACKAGES = Path(django.__file__).parents[1]
_read_template = filesystem.Loader.get_contents
_functions = {}
_overlay = {}
_undo = []


def mutated(defect):
    lines = (PACKAGES / defect["file"]).read_text(encoding="utf-8").split("\n")
    line = lines[defect["line"] - 1]
    assert line.strip() == defect["before"], f"{defect} does not fit this release"
    lines[defect["line"] - 1] = line.replace(defect["before"], defect["after"])
    return "\n".join(lines)


def use(defect):
    """Take the last defect out, and put this one in, if any."""
    while _undo:
        _undo.pop()()
    if defect is None:
        return
    path, text = str(PACKAGES / defect["file"]), mutated(defect)
    if path.endswith(".py"):
        _swap_code(path, text)
    else:
        _overlay[path] = text
        _forget_template(path)
        _undo.extend([lambda: _forget_template(path), _overlay.clear])


def _swap_code(path, text):
    """Functions get their new code in place, so that every name and class that holds one sees it."""
    if not _functions:
        for one in gc.get_objects():
            if type(one) is types.FunctionType:
                _functions.setdefault(one.__code__.co_filename, []).append(one)
    new, waiting = {}, [compile(text, path, "exec")]
    for code in waiting:
        new[code.co_name, code.co_firstlineno] = code
        waiting.extend(constant for constant in code.co_consts if isinstance(constant, types.CodeType))
    for function in _functions.get(path, ()):
        old = function.__code__
        code = new.get((old.co_name, old.co_firstlineno), old)
        if code.co_freevars == old.co_freevars:
            function.__code__ = code
            _undo.append(lambda function=function, old=old: setattr(function, "__code__", old))


def _forget_template(path):
    from django.forms.renderers import get_default_renderer

    for backend in (*engines.all(), get_default_renderer().engine):
        for loader in backend.engine.template_loaders:
            cache = getattr(loader, "get_template_cache", {})
            for key in [key for key, found in cache.items() if getattr(found, "origin", None)]:
                if cache[key].origin.name == path:
                    del cache[key]


filesystem.Loader.get_contents = lambda loader, origin: _overlay.get(origin.name) or _read_template(loader, origin)


class Mutable:
    """The site, with two more addresses.

    /__field/use/HEX puts in the defect whose JSON that is. /__field/pages lists the pages asked for since last time.
    """

    def __init__(self, site):
        self.site, self.pages = site, []

    def __call__(self, environ, start_response):
        path = environ["PATH_INFO"]
        if path.startswith("/__field/use/"):
            _preload()
            use(json.loads(bytes.fromhex(path.rpartition("/")[2])))
            return _answer(start_response, "text/html", '<!doctype html><link rel="icon" href="data:,"><p>Ready')
        if path == "/__field/pages":
            pages, self.pages = self.pages, []
            return _answer(start_response, "application/json", json.dumps(pages))
        if script := next((text for file, text in _overlay.items() if file.endswith(path) and ".js" in path), None):
            return _answer(start_response, "text/javascript", script)
        if environ.get("HTTP_SEC_FETCH_DEST") == "document":
            self._note(environ)
        return self.site(environ, start_response)

    def _note(self, environ):
        body = environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0))
        environ["wsgi.input"] = io.BytesIO(body)
        page = {
            "method": environ["REQUEST_METHOD"],
            "path": f"{environ['PATH_INFO']}?{environ['QUERY_STRING']}",
            "type": environ.get("CONTENT_TYPE", ""),
            "body": body.decode("latin-1"),
        }
        self.pages = [*self.pages[-20:], page]


def _answer(start_response, kind, text):
    body = text.encode()
    start_response("200 OK", [("Content-Type", f"{kind}; charset=utf-8"), ("Content-Length", str(len(body)))])
    return [body]


def _preload():
    """Import the views and the template tags, whose functions a defect may be in."""
    from django.urls import get_resolver

    assert get_resolver().url_patterns
    assert engines.all()
