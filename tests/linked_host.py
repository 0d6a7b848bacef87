"""A host on loopback for a site's links to lead to, which records what it is asked."""

import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    """A path's first part is the status to answer with, or names a way to misbehave."""

    def do_GET(self):
        server, word = self.server, re.split("[/?]", self.path)[1]
        server.asked.append((self.path, dict(self.headers)))
        with server.lock:
            server.busy += 1
            server.most_busy = max(server.most_busy, server.busy)
        time.sleep(server.delay)
        with server.lock:
            server.busy -= 1
        if word == "slow":
            server.closing.wait()
        if word in ("slow", "drop"):
            return
        is_first = server.paths.count(self.path) == 1
        status, headers = {
            "wall": (404, {"cf-mitigated": "challenge"}),
            "no-head": (404 if self.command == "HEAD" else 200, {}),
            "loop": (302, {"Location": self.path}),
            "to": (302, {"Location": self.path.removeprefix("/to")}),
            "soon": (429, {"Retry-After": "0.01"}) if is_first else (404, {}),
            "429": (429, {"Retry-After": "3600"}),
        }.get(word) or (int(word), {})
        if "10.5555/registered" in self.path:
            status, headers = 302, {"Location": "/404/publisher"}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(b'<p id="here">')

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.asked = f"http://127.0.0.1:{self.server_port}", []
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.busy = self.most_busy = self.delay = 0
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [path for path, _ in self.asked]

    def __exit__(self, *args):
        self.closing.set()
        self.shutdown()
        self.server_close()
