"""Serving the built site, with a script in each page that reloads it and shows the panel."""

import contextlib
import json
import mimetypes
import os
import re
import time
import zlib
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from scholarfolio.model.problems import UserError
from scholarfolio.preview.builds import Findings
from scholarfolio.preview.downloads import Downloads
from scholarfolio.preview.script import with_script

_STATE = "/.preview"
#: Any other name is a website's, which has pointed that name at this computer to read the preview.
_OWN_HOST = re.compile(r"(([\w-]+\.)*localhost\.?|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
#: What only a complete build writes, and no page reloads.
_DOCUMENT = re.compile(r"\.(pdf|docx|bib|xml|ipynb)$|/(resume|publications)\.json$", re.IGNORECASE)
#: In seconds: how long a save may take to be noticed, and how long a document waits for its build.
_NOTICING, _PATIENCE = 0.3, 300
_WAITING = (
    b'<!doctype html><html lang="en"><title>Preview</title><body><p>Nothing is built yet.</p>'
)


@dataclass
class State:
    builds: int = 0
    #: Counts changes to images and other files, which may leave a page's own bytes the same.
    assets: int = 0
    #: Counts the start and each save; and how many of those the last complete build had seen.
    saves: int = 1
    built_saves: int = 0
    found: Findings = field(default_factory=Findings)
    last_seen: dict[str, float] = field(default_factory=dict)

    def open_pages(self) -> set[str]:
        lately = time.monotonic() - 90
        return {name for name, seen in self.last_seen.copy().items() if seen > lately}

    def wait_until_built(self) -> bool:
        """Wait for a complete build of all that is saved. Returns False if that takes too long."""
        time.sleep(_NOTICING)
        deadline = time.monotonic() + _PATIENCE
        while self.built_saves < self.saves and time.monotonic() < deadline:
            time.sleep(0.02)
        return self.built_saves >= self.saves


class _Server(ThreadingHTTPServer):
    # On Windows, reusing an address would let a second preview take the first one's port.
    allow_reuse_address = os.name != "nt"


class _Handler(SimpleHTTPRequestHandler):
    # Python's own table. The Windows registry often calls scripts plain text, which stops search.
    extensions_map = mimetypes.MimeTypes().types_map[True]

    def __init__(
        self, *args: Any, state: State, downloads: Downloads | None, directory: str
    ) -> None:
        self.state, self.downloads = state, downloads
        with contextlib.suppress(ConnectionError):  # a browser that has moved on
            super().__init__(*args, directory=directory)

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        if not (is_own := bool(_OWN_HOST.fullmatch(self.headers.get("Host", "").strip()))):
            self.send_error(403, explain="The preview answers only at 127.0.0.1 and localhost")
        return is_own

    def do_GET(self) -> None:
        address = urlsplit(self.path).path
        if "\0" in unquote(address):
            self.send_error(400)
        elif address.startswith(f"{_STATE}/"):
            self._send_state(address.removeprefix(_STATE))
        elif _DOCUMENT.search(address) and not self.state.wait_until_built():
            self.send_error(503, explain="The site is still being built; try again")
        # Path.exists would raise for a name that is too long.
        elif (file := self._file(address)).suffix == ".html" or not os.path.exists(file):  # noqa: PTH110
            self._send_page(file)
        else:
            super().do_GET()

    def do_POST(self) -> None:
        if not (self.downloads and self.downloads.is_from_own_page(self.headers)):
            self.send_error(403, explain="Only the preview's own page can ask for a document")
        elif (answer := self.downloads.answer(self)) is None:
            self.send_error(400)
        else:
            self._send_json(answer)

    def _file(self, address: str) -> Path:
        path = Path(self.translate_path(address))
        return path / "index.html" if address.endswith("/") else path

    def _read(self, file: Path) -> tuple[int, bytes]:
        for status, path in ((200, file), (404, Path(self.directory, "404.html"))):
            with contextlib.suppress(OSError):
                return status, path.read_bytes()
        return 404, _WAITING

    def _version(self, file: Path, page: bytes) -> dict[str, Any]:
        indexes = (folder / "_search" / "index.json" for folder in file.parents)
        inside = (index for index in indexes if index.is_relative_to(self.directory))
        index = next(filter(os.path.isfile, inside), file.parent)  # each language has its own
        return {
            "builds": self.state.builds,
            "page": f"{zlib.crc32(page)}.{self.state.assets}",
            "search": zlib.crc32(self._read(index)[1]),
        }

    def _send_page(self, file: Path) -> None:
        builds = self.state.builds
        status, page = self._read(file)
        version = {**self._version(file, page), "builds": builds}
        self._send(status, "text/html", with_script(page, version))

    def _send_state(self, address: str) -> None:
        file = self._file(address)
        name = file.relative_to(self.directory).as_posix().removesuffix(".html")
        self.state.last_seen[name] = time.monotonic()
        state = {**self._version(file, self._read(file)[1]), **self.state.found._asdict()}
        secret = self.downloads.secret_for(self.headers) if self.downloads else ""
        self._send_json({**state, "name": name, "secret": secret})

    def _send_json(self, answer: dict[str, Any]) -> None:
        self._send(200, "application/json", json.dumps(answer).encode())

    def _send(self, status: int, kind: str, body: bytes) -> None:
        self.send_response(status)
        # So that no other site can load this as a script, a stylesheet or a picture.
        self.send_header("X-Content-Type-Options", "nosniff")
        if kind == "application/json":
            self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since the terminal is for problems."""


def open_server(
    out: Path, port: int | None, state: State, downloads: Downloads | None = None
) -> ThreadingHTTPServer:
    """Open the server on the port given, or else on 8000 or any free port."""
    handler = partial(_Handler, state=state, downloads=downloads, directory=str(out))
    for candidate in (8000, 0) if port is None else (port,):
        with contextlib.suppress(OSError):
            return _Server(("127.0.0.1", candidate), handler)
    raise UserError(f"Port {port} is in use or not allowed; choose another with --port.")
