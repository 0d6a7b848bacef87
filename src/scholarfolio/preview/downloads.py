"""The panel's requests for documents, which only the preview's own page may make."""

import base64
import json
import secrets
import select
import socket
from email.message import Message
from http.server import BaseHTTPRequestHandler
from typing import Any

from scholarfolio.preview.exports import Exporter

_MAX_BYTES = 16_000


class Downloads:
    """The guard and the answers of one run of the preview.

    The secret is in no page, only in the state that a page polls for. So a page that outlives a
    run learns the next one's secret, and a saved page holds none.
    """

    def __init__(self, exporter: Exporter) -> None:
        self._exporter, self._secret = exporter, secrets.token_urlsafe(32)

    def secret_for(self, headers: Message) -> str:
        """Return the secret, unless the browser says that another origin is asking."""
        return self._secret if _may_be_own_origin(headers) else ""

    def is_from_own_page(self, headers: Message) -> bool:
        """Tell whether a POST has the secret and our origin. No link or form can send a header."""
        given = headers.get("X-Preview-Secret", "").encode(errors="replace")
        has_secret = secrets.compare_digest(given, self._secret.encode())
        return has_secret and "Origin" in headers and _may_be_own_origin(headers)

    def answer(self, request: BaseHTTPRequestHandler) -> dict[str, Any] | None:
        """Answer a request from the preview's own page, or return None if it makes no sense."""
        if (fields := _read_fields(request)) is None:
            return None
        if request.path == "/.documents/offers":
            from scholarfolio.preview.offers import offers  # which would slow the preview's start

            return offers(self._exporter.root, fields.get("page", ""))
        if request.path == "/.documents/export":
            outcome = self._exporter.export(fields, lambda: _is_waiting(request.connection))
            return {**outcome._asdict(), "data": base64.b64encode(outcome.data).decode()}
        return None


def _may_be_own_origin(headers: Message) -> bool:
    """Tell whether no header names another origin. Another port is "same-site", and is refused."""
    own = f"http://{headers.get('Host', '').strip()}".lower()
    is_own = headers.get("Origin", own).lower() == own
    return is_own and headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"


def _read_fields(request: BaseHTTPRequestHandler) -> dict[str, str] | None:
    """Read a body that is a JSON object of texts, or return None."""
    try:
        length = int(request.headers.get("Content-Length", ""))
        fields = json.loads(request.rfile.read(length)) if 0 < length <= _MAX_BYTES else None
    except (ValueError, RecursionError):
        return None
    is_texts = isinstance(fields, dict) and all(isinstance(v, str) for v in fields.values())
    return fields if is_texts else None


def _is_waiting(connection: socket.socket) -> bool:
    """Tell whether the browser still waits. After its request, it sends nothing but the close."""
    return not select.select([connection], [], [], 0)[0]
