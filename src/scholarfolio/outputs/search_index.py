"""The Pagefind index, made by its own program while the pages are being written."""

import json
import pickle
import re
import subprocess
import tempfile
from collections.abc import Iterable
from html import escape
from pathlib import Path

from scholarfolio.outputs.cache import Cache
from scholarfolio.outputs.search_records import Record

#: Pagefind also writes its own search boxes, which we do not use.
_UNUSED = re.compile(r"pagefind-(?:.*ui|highlight)\.")


class SearchError(Exception):
    pass


class SearchIndex:
    """Starts on creation; ``files`` waits for the result."""

    def __init__(self, records: Iterable[Record], language: str, cache: Cache) -> None:
        pages = [_page(record) for record in records]
        self._cache, self._key = cache, cache.key(language, *pages)
        self._stored = cache.get(self._key)
        self._process: subprocess.Popen[bytes] | None = None
        if self._stored is None:
            self._scratch = tempfile.TemporaryDirectory(prefix="scholarfolio-")
            self._process = _start(Path(self._scratch.name), pages, language)

    def files(self) -> dict[str, bytes]:
        """By their paths from the site's root."""
        if self._process:
            try:
                self._stored = pickle.dumps(_collect(self._process, Path(self._scratch.name)))
            finally:
                self.stop()
            self._cache.put(self._key, self._stored)
        files: dict[str, bytes] = pickle.loads(self._stored or b"")
        return files

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
            self._scratch.cleanup()


def _page(record: Record) -> str:
    facets = [("kind", record.kind), *(("person", person.name) for person in record.people)]
    filters = "".join(
        f'<meta data-pagefind-filter="{name}[content]" content="{escape(value)}">'
        for name, value in facets
    )
    texts = "".join(f"<p>{escape(text)}</p>" for text in record.texts if text)
    link = escape(record.link or "./")
    return (
        f'<html><head>{filters}<meta data-pagefind-meta="link[content]" content="{link}">'
        f'</head><body><h1 data-pagefind-weight="{record.weight}">{escape(record.title)}</h1>'
        f"{texts}</body></html>"
    )


def _start(scratch: Path, pages: list[str], language: str) -> subprocess.Popen[bytes]:
    from pagefind.service import get_executable

    for number, page in enumerate(pages):
        (scratch / f"{number}.html").write_text(page, "utf-8", "replace")
    if not (program := get_executable()):
        raise SearchError("Pagefind's program is not installed")
    command = [str(program), "--site", ".", "--force-language", language, "--quiet"]
    with (scratch / "log").open("wb") as log:
        return subprocess.Popen(
            command, cwd=scratch, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )


def _collect(process: subprocess.Popen[bytes], scratch: Path) -> dict[str, bytes]:
    if process.wait():
        raise SearchError((scratch / "log").read_text("utf-8", "replace"))
    files = {
        path.relative_to(scratch).as_posix(): path.read_bytes()
        for path in sorted((scratch / "pagefind").rglob("*"))
        if path.is_file() and not _UNUSED.match(path.name)
    }
    # Its keys come in a different order on each run.
    entry = "pagefind/pagefind-entry.json"
    files[entry] = json.dumps(json.loads(files[entry]), sort_keys=True).encode()
    return files
