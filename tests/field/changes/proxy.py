"""A loopback proxy that edits requests and answers. WebSockets and event streams pass through untouched."""

import re
import socket
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_NOT_TO_THE_APP = ("accept-encoding", "content-length", "if-none-match", "if-modified-since")
_NOT_TO_THE_CLIENT = ("content-length", "connection", "transfer-encoding")
_CACHING = ("cache-control", "etag", "expires", "last-modified")
_ASSET = re.compile(r"GET [^?]*\.(js|css)(\?|$)")


@dataclass(frozen=True, eq=False)
class ProxyEdit:
    """`target`, `request`, `headers` and `answer` are each a regular expression and its replacement."""

    on: str = ""
    """A regular expression for the requests that are affected, which read "POST /path?query"."""
    delay: float = 0
    target: Sequence[str] = ()
    request: Sequence[str] = ()
    reply: Sequence = ()
    """A status, a content type and a body, given in place of the application's answer."""
    alternate: bool = False
    """Only the first, third, fifth… request gets the reply, so that a retry succeeds."""
    headers: Sequence[str] = ()
    """Of the answer, one to a line."""
    answer: Sequence[str] = ()
    js: Sequence[str] = ()
    """A piece of a served script and its replacement, both literal."""
    html: str = ""
    """Added at the end of a page's body."""
    script: str = ""
    """Run at the end of a page's body."""


@dataclass
class _Version:
    """The application with one set of edits."""

    edits: Sequence[ProxyEdit] = ()
    used: set = field(default_factory=set)
    replied: set = field(default_factory=set)
    etag: str = field(default_factory=lambda: f'"{uuid.uuid4()}"')

    def substitute(self, edits, part, text):
        for edit in edits:
            if pair := getattr(edit, part):
                text = self._note(edit, text, re.sub(*pair, text, flags=re.DOTALL))
        return text

    def reply(self, edits):
        for edit in edits:
            if edit.alternate and edit in self.replied:
                self.replied.discard(edit)
            elif edit.reply:
                self.replied.add(edit)
                self.used.add(edit)
                return edit.reply
        return None

    def edited_answer(self, edits, text):
        text = self.substitute(edits, "answer", text)
        for edit in edits:
            if edit.js:
                text = self._note(edit, text, text.replace(*edit.js))
            if added := edit.html + (edit.script and f"<script>{{{edit.script}}}</script>"):
                text = self._note(edit, text, text.replace("</body>", f"{added}</body>"))
        return text

    def _note(self, edit, before, after):
        if after != before:
            self.used.add(edit)
        return after


class Proxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, app_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app_address = ("127.0.0.1", app_port)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.version = _Version()

    @contextmanager
    def editing(self, edits):
        """Gives the set of the edits that have had an effect so far."""
        self.version = _Version(edits)
        try:
            yield self.version.used
        finally:
            self.version = _Version()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # browsers hang up on requests that they no longer need
            super().handle()

    def forward(self):
        if self.headers["Upgrade"] or self.headers["Accept"] == "text/event-stream":
            return self._tunnel()
        version, request = self.server.version, f"{self.command} {self.path}"
        edits = [edit for edit in version.edits if re.search(edit.on, request)]
        sent = _text(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        for edit in edits:
            if edit.delay:
                version.used.add(edit)
                time.sleep(edit.delay)
        if reply := version.reply(edits):
            status, content_type, body = reply
            return self._send(status, [("Content-Type", content_type)], body)
        is_asset = _ASSET.match(request)
        if is_asset and self.headers["If-None-Match"] == version.etag:
            return self._send(304, [("ETag", version.etag)], "")
        target = version.substitute(edits, "target", self.path)
        status, headers, body = self._ask(target, version.substitute(edits, "request", sent))
        if is_asset:  # a browser may keep it, but only until the edits change
            headers = [*_without(headers, _CACHING), ("Cache-Control", "no-cache"), ("ETag", version.etag)]
        lines = version.substitute(edits, "headers", "".join(f"{name}: {value}\n" for name, value in headers))
        headers = [line.split(": ", 1) for line in lines.splitlines()]
        if is_asset:  # a script may have `</body>` or `<table>` in a string, which an edit of pages would break
            edits = [edit for edit in edits if edit.js or (edit.on and edit.answer)]
        return self._send(status, headers, version.edited_answer(edits, body))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = forward  # noqa: N815

    def _ask(self, target, body):
        headers = dict(_without(self.headers.items(), _NOT_TO_THE_APP))
        with closing(HTTPConnection(*self.server.app_address)) as app:
            app.request(self.command, target, _bytes(body) or None, headers)
            answer = app.getresponse()
            return answer.status, _without(answer.getheaders(), _NOT_TO_THE_CLIENT), _text(answer.read())

    def _send(self, status, headers, text):
        body = _bytes(text)
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        if status not in (204, 304):
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _tunnel(self):
        self.close_connection = True
        head = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "", ""]
        with socket.create_connection(self.server.app_address) as app:
            app.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            app.sendall("\r\n".join(head).encode("latin-1"))
            threading.Thread(target=_pump, args=(app.recv, self.connection), daemon=True).start()
            _pump(self.rfile.read1, app)

    def log_message(self, *arguments):
        pass


def _pump(read, target):
    with suppress(OSError):
        while data := read(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _without(headers, names):
    return [(name, value) for name, value in headers if name.lower() not in names]


def _text(body):
    return body.decode(errors="surrogateescape")


def _bytes(text):
    return text.encode(errors="surrogateescape")


@contextmanager
def proxying(app_port):
    with Proxy(app_port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
