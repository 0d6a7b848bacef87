"""A stand-in for the metadata services on loopback, and replies of our own for it to send."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit
from xml.sax.saxutils import escape

from support import REPO, corpus

ADA = "0000-0002-1825-0097"  # ORCID's own fictional researcher
TITLE = "Late interaction for sparse retrieval"


@dataclass
class Reply:
    body: bytes | str | dict = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    before: object = None  #: called while the client waits


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    time: float


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        request = Request(unquote(url.path), query, dict(self.headers), time.monotonic())
        reply = self.server.answer(request)
        if reply.before:
            reply.before()
        body = json.dumps(reply.body) if isinstance(reply.body, dict) else reply.body
        body = body.encode() if isinstance(body, str) else body
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Loopback(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.requests = {}, []
        self.closing = threading.Event()

    def on(self, path, *replies):
        """Send these in turn, and the last for ever. A function is given the request."""
        self.routes[path] = list(replies)

    def doi(self, item):
        self.on(f"/{item['DOI'].lower()}", item)
        return item["DOI"]

    def arxiv(self, *entries):
        self.on("/api/query", feed(*entries))

    def orcid(self, *groups, id=ADA):
        groups = [group if isinstance(group, list) else [group] for group in groups]
        self.on(f"/v3.0/{id}/works", {"group": [{"work-summary": group} for group in groups]})

    def answer(self, request):
        self.requests.append(request)
        replies = self.routes.get(request.path) or [Reply("<html>Not found</html>", 404)]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)

    def handle_error(self, request, client_address):
        """A client that has given up is part of some tests."""


def recording(name):
    return (corpus("service-replies") / name).read_bytes()


def csl(doi="10.5555/late", title=TITLE, authors=("Ada Okafor", "Li Wen"), year=2025, **more):
    return {
        "DOI": doi,
        "type": "journal-article",
        "title": title,
        "author": [dict(zip(("given", "family"), a.rsplit(" ", 1), strict=True)) for a in authors],
        "container-title": "Journal of Examples",
        "issued": {"date-parts": [[year]]},
        **{name.replace("_", "-"): value for name, value in more.items()},
    }


def preprint(id="2401.01234", title=TITLE, authors=("Ada Okafor", "Li Wen"), summary="", doi=""):
    names = "".join(f"<author><name>{escape(name)}</name></author>" for name in authors)
    return (
        f"<entry><id>http://arxiv.org/abs/{id}v2</id><title>{escape(title)}</title>{names}"
        f"<summary>{escape(summary)}</summary><published>2024-01-03T00:00:00Z</published>"
        f"<arxiv:doi>{doi}</arxiv:doi></entry>"
    )


def feed(*entries):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">'
        f"{''.join(entries)}</feed>"
    )


def work(code, title=TITLE, type="journal-article", year="2025", rank="0", authors=(), **ids):
    """An ORCID summary, which with ``authors`` also serves as the full work."""
    return {
        "put-code": code,
        "type": type,
        "display-index": rank,
        "title": {"title": {"value": title}, "subtitle": None},
        "journal-title": {"value": "Journal of Examples"} if type == "journal-article" else None,
        "publication-date": year and {"year": {"value": year}, "month": None},
        "external-ids": {
            "external-id": [
                {"external-id-type": k, "external-id-value": v, "external-id-relationship": "self"}
                for k, v in ids.items()
            ]
        },
        "contributors": {"contributor": [{"credit-name": {"value": name}} for name in authors]},
    }


def invented(name):
    """A whole reply or exported file of our own, in a service's shape."""
    return (REPO / "tests" / "sources" / "replies" / name).read_bytes()
