"""Builds the gallery into the user's cache folder, and serves it on loopback."""

import hashlib
import json
import mimetypes
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from filelock import FileLock

from tests.field.releases import CACHE

HERE = Path(__file__).parent
LIBRARIES = {
    "mui": "mui.jsx",
    "antd": "antd.jsx",
    "element-plus": "element-plus.js",
    "radix": "radix.jsx",
    "react-select": "react-select.jsx",
    "flatpickr": "flatpickr.js",
    "quill": "quill.js",
    "codemirror": "codemirror.js",
    "ag-grid": "ag-grid.js",
    "plain": "plain.js",
}
_ESBUILD = [
    *("--bundle", "--minify", "--jsx=automatic", "--loader:.html=text", "--log-level=warning"),
    "--alias:vue=vue/dist/vue.esm-bundler.js",  # the build that compiles templates
]
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Gallery</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="/assets/{library}.css">
<main><h1>Gallery</h1><div id="root"></div><p id="status"></p><pre id="received"></pre></main>
<script id="start" type="application/json">{start}</script>
<script src="/assets/{library}.js"></script>
"""


def built():
    """The folder of bundles."""
    packages = CACHE / f"gallery-{_digest([HERE / 'package-lock.json'])}"
    bundles = packages / f"bundles-{_digest(sorted(HERE.glob('pages/*')))}"
    packages.mkdir(parents=True, exist_ok=True)
    with FileLock(packages / "lock"):
        if not (packages / "node_modules/.package-lock.json").exists():
            if not shutil.which("npm"):
                sys.exit("The gallery is built with npm. Install Node.js 20 or later: https://nodejs.org")
            for name in (".npmrc", "package.json", "package-lock.json"):
                shutil.copy(HERE / name, packages)
            subprocess.run(["npm", "ci", "--silent"], cwd=packages, check=True)
        if not bundles.exists():
            shutil.copytree(HERE / "pages", packages / "pages", dirs_exist_ok=True)
            entries = [f"pages/{file}" for file in LIBRARIES.values()]
            subprocess.run(["node_modules/.bin/esbuild", *entries, *_ESBUILD, "--outdir=out"], cwd=packages, check=True)
            (packages / "out").rename(bundles)
    return bundles


def _digest(paths):
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


class Gallery:
    """`show(path, library, start)` puts a page at a path. `saved[path]` is what a page with `saves` last sent."""

    def __init__(self, bundles, port=0):
        self.pages, self.saved = {}, {}
        gallery = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asset = bundles / Path(self.path).name
                if self.path in gallery.pages:
                    self.answer(200, gallery.pages[self.path].encode(), "text/html")
                elif asset.is_file():
                    self.answer(200, asset.read_bytes(), mimetypes.guess_type(asset)[0])
                else:
                    self.answer(404)

            def do_POST(self):
                gallery.saved[self.path] = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.answer(200)

            def answer(self, status, body=b"", kind="text/plain"):
                self.send_response(status)
                self.send_header("Content-Type", f"{kind}; charset=utf-8")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self._server.handle_error = lambda *_: None  # a closed page hangs up on its requests
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def show(self, path, library, start):
        self.pages[path] = _PAGE.format(library=library, start=json.dumps(start))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
