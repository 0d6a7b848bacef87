"""The script that the preview adds to each page, put together from the files in ``panel``."""

import json
from collections.abc import Mapping
from pathlib import Path


def _read(name: str) -> str:
    return (Path(__file__).parent / "panel" / name).read_text("utf-8")


_MARKUP = json.dumps(f"<style>{_read('panel.css')}</style>{_read('panel.html')}")
#: Inline and in one block, so that a reload needs no more requests and the page gains no names.
_CODE = "".join(map(_read, ("problems.js", "choices.js", "documents.js", "reload.js")))


def with_script(page: bytes, version: Mapping[str, object]) -> bytes:
    """Add the script to a page. ``version`` is what the script compares, to know when to reload."""
    names = f"const shown = {json.dumps(version)}, markup = {_MARKUP};"
    script = f"<script>{{{names}\n{_CODE}}}</script>".encode()
    head, end, tail = page.rpartition(b"</body>")
    return head + script + end + tail if end else page + script
