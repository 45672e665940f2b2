"""A relay on loopback that holds each HTTP request back for a random time. Streams and long polls pass through it."""

import random
import re
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress

_REQUEST = re.compile(rb"[A-Z]+ /\S* HTTP/1\.[01]\r\n")


@contextmanager
def relay(port, to_port, *, longest, seed):
    """Each request waits between 0 and `longest` seconds."""
    chance = random.Random(seed)

    def pump(source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if _REQUEST.match(data):  # a browser sends a connection's next request only after the last answer
                    time.sleep(chance.uniform(0, longest))
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    class Connection(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", to_port)) as app:
                threading.Thread(target=pump, args=(app, self.request), daemon=True).start()
                pump(self.request, app)

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True
        request_queue_size = 128

    with Server(("127.0.0.1", port), Connection) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
