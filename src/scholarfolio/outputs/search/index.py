"""The Pagefind index, made by its own program while the pages are being written.

We speak to ``pagefind --service`` directly: its Python wrapper sleeps 0.1 s for each record, and
its command line would need a temporary file for each.
"""

import base64
import json
import pickle
import re
import subprocess
import tempfile
import time
import weakref
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import Any

from scholarfolio.outputs.search.bundle import settled
from scholarfolio.outputs.search.records import SearchRecord
from scholarfolio.storage.cache import Cache

_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")


class SearchError(Exception):
    pass


class SearchIndex:
    """Starts on creation; ``files`` waits for the result."""

    def __init__(self, records: Iterable[SearchRecord], language: str, cache: Cache) -> None:
        pages = {record.link: _page(record) for record in records}
        self._cache, self._key = cache, cache.key(language, *pages, *pages.values())
        self._stored = cache.get(self._key)
        self._service = None if self._stored else _Service(pages, language)

    def files(self) -> dict[str, bytes]:
        """By their paths from the site's root."""
        if self._service:
            made = {
                file["path"].replace("\\", "/"): base64.b64decode(file["content"])
                for file in self._service.last_reply()["files"]
            }
            self._stored = pickle.dumps(settled(made))
            self._cache.put(self._key, self._stored)
        files: dict[str, bytes] = pickle.loads(self._stored or b"")
        return files

    def stop(self) -> None:
        if self._service:
            self._service.stop()


class _Service:
    """Each message is JSON in base64, and ends in a comma."""

    def __init__(self, pages: dict[str, str], language: str) -> None:
        from pagefind.service import get_executable

        index = {"index_id": 0}
        requests = [
            {"type": "NewIndex", "config": {"force_language": language}},
            *(
                {"type": "AddFile", "url": f"/{u}", "file_contents": p, **index}
                for u, p in pages.items()
            ),
            {"type": "GetFiles", **index},
        ]
        self._expected = len(requests)
        # Replies go to a file, since a pipe that nobody reads yet would stall the program.
        scratch = tempfile.TemporaryDirectory(prefix="scholarfolio-")
        self._replies = Path(scratch.name, "replies")
        with self._replies.open("wb") as replies:
            command = [str(get_executable()), "--service"]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=replies)
        self.stop = weakref.finalize(self, _end, self._process, scratch)
        assert self._process.stdin
        for number, request in enumerate(requests):
            message = json.dumps({"message_id": number, "payload": request}, ensure_ascii=False)
            self._process.stdin.write(base64.b64encode(message.encode(errors="replace")) + b",")
        self._process.stdin.flush()  # left open: the program quits as soon as it is closed

    def last_reply(self) -> dict[str, Any]:
        with self._replies.open("rb") as replies:
            chunks, count = [], 0
            while count < self._expected:
                if self._process.poll() is not None:
                    raise SearchError(f"it stopped with status {self._process.returncode}")
                time.sleep(0.01)
                chunks.append(replies.read())
                count += chunks[-1].count(b",")
        payloads = [
            json.loads(base64.b64decode(each))["payload"]
            for each in b"".join(chunks).split(b",")[:-1]
        ]
        if errors := [payload["message"] for payload in payloads if payload["type"] == "Error"]:
            raise SearchError(errors[0])
        return dict(payloads[-1])


def _end(process: subprocess.Popen[bytes], scratch: tempfile.TemporaryDirectory[str]) -> None:
    process.kill()
    process.communicate()
    scratch.cleanup()


def _page(record: SearchRecord) -> str:
    facets = [("kind", record.kind), *(("person", person.name) for person in record.people)]
    filters = "".join(
        f'<meta data-pagefind-filter="{name}[content]" content="{escape(value)}">'
        for name, value in facets
    )
    if endings := " ".join(_endings(" ".join([record.title, *record.texts]))):
        filters += f'<meta data-pagefind-meta="endings[content]" content="{endings}">'
    texts = "".join(f"<p>{escape(text)}</p>" for text in record.texts if text)
    return (
        f"<html><head>{filters}</head><body>"
        f'<h1 data-pagefind-weight="{record.weight}">{escape(record.title)}</h1>'
        f"{texts}</body></html>"
    )


def _endings(text: str) -> Iterator[str]:
    """Pagefind splits Chinese and Japanese into words only on a site in those languages.

    Elsewhere a whole run is one word, found by its start. Its endings let any part find it.
    """
    for run in () if text.isascii() else _UNSPACED.findall(text):
        yield from (run[start : start + 8] for start in range(len(run)))
