"""An app as it would be after a change: a loopback proxy that edits the pages on their way through."""

import re
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Proxy(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, upstream, edits):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.edits = urlsplit(upstream).netloc, edits
        self.unused = {pattern for pattern, _ in edits}
        self.url = f"http://127.0.0.1:{self.server_port}"

    def edited(self, page):
        for pattern, replacement in self.edits:
            page, count = re.subn(pattern, replacement, page, flags=re.DOTALL)
            if count:
                self.unused.discard(pattern)
        return page

    def handle_error(self, request, client_address):
        """Browsers hang up on requests that they no longer need."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def forward(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(self.server.upstream)) as app:
            app.request(self.command, self.path, sent, dict(self.headers))
            answer = app.getresponse()
            body = answer.read()
        if answer.getheader("Content-Type", "").startswith("text/html"):
            body = self.server.edited(body.decode()).encode()
        self.send_response_only(answer.status)
        for name, value in answer.getheaders():
            if name.lower() not in ("content-length", "connection", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_DELETE = forward  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def changed(upstream, edits):
    with Proxy(upstream, edits) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
