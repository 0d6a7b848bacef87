"""Telling whether a page says that it is a draft, however that is spelt."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scholarfolio.content.reading.fields import FALSE, TRUE
from scholarfolio.content.reading.frontmatter import MAX_CHARACTERS, FrontMatter, read_front_matter
from scholarfolio.content.reading.notebooks import MAX_NOTEBOOK_BYTES, NotANotebook, read_notebook
from scholarfolio.model.problems import Location, Problem, ProblemKind, nearest

_RST_FIELD = re.compile(r"^:(\w+):(?: +(.*))?$", re.MULTILINE)
_LOOSE_KEY = re.compile(r"""\s*["']?(\w+)["']?\s*[:=：]\s*["']?(\w+)["']?,?\s*(#.*)?""")
_START_OF_BODY = re.compile(r"#+ |\s*(```|~~~|:::|\.\. )|.*::$")
#: How other generators and note-taking programs hold a page back.
_SHOWING_KEYS = ("published", "publish", "public", "visible", "show", "ready")
_HIDING_KEYS = (
    "private",
    "hidden",
    "unpublished",
    "wip",
    "secret",
    "isdraft",
    "is_draft",
    "is-draft",
)
_STATE_KEYS = ("status", "state", "stage", "visibility", "post_status", "published", "publish")
_STATES = re.compile(r"(rough |first )?drafts?\b.*|wip|private|hidden|unpublished|entwurf|草稿")
_HELD = "the page is held back as a draft"


class Verdict(NamedTuple):
    is_draft: bool
    problem: Problem | None = None  #: if it is not plainly said
    line: int = 1


def read_draft(root: Path, file: str) -> Verdict:
    try:
        matter = _front_matter(root, file)
    except (OSError, NotANotebook):  # reported when the page is read
        return Verdict(False)

    def held(line: int, advice: str, kind: ProblemKind = "page") -> Verdict:
        return Verdict(True, Problem(Location(file, line), f"{_HELD}, since {advice}", kind), line)

    for key, value, line in _keys(matter):
        if key == "draft" and value in TRUE:
            return Verdict(True, None, line)
        if key == "draft" and value not in (*FALSE, ""):
            return held(line, f'"draft" cannot be "{value}"; write true or false')
        if _is_near_draft(key) and value not in (*FALSE, ""):
            return held(line, f'"{key}" is an unknown key; did you mean "draft"?')
        if _is_draft_elsewhere(key, value) and file != "index.md":
            return held(line, f'it has "{key}: {value}"; write "draft: true", or remove it', "note")
    for line, text in enumerate(_head(matter), 1):
        found = _LOOSE_KEY.fullmatch(text)
        key, value = (found[1].lower(), found[2].lower()) if found else ("", "")
        if (_is_near_draft(key) and value in TRUE) or _is_draft_elsewhere(key, value):
            return held(line, 'this line is misplaced; put "draft: true" once, between --- lines')
    return Verdict(False)


def _front_matter(root: Path, file: str) -> FrontMatter:
    with (root / file).open(encoding="utf-8-sig", errors="replace") as stream:
        if not file.endswith(".ipynb"):
            return read_front_matter(stream.read(2 * MAX_CHARACTERS), file)
        notebook = read_notebook(stream.read(MAX_NOTEBOOK_BYTES), file)
    if notebook.length:
        return FrontMatter(
            file, notebook.cells[0], notebook.length, notebook.values, notebook.problems
        )
    # Until the first heading, a misplaced "draft: true" counts, whatever the metadata holds.
    keys = {*_SHOWING_KEYS, *_HIDING_KEYS, *_STATE_KEYS}
    values = {k: v for k, v in notebook.values.items() if k in keys or _is_near_draft(k.lower())}
    return FrontMatter(file, "\n".join(notebook.cells[:3]), 0, values)


def _keys(matter: FrontMatter) -> Iterator[tuple[str, str, int]]:
    """Yield each key of front matter with its value, both in lower case, and its line."""
    for key, value in matter.values.items():
        text = value.data if isinstance(value.data, str) else "[…]"
        yield key.lower(), text.strip().lower(), value.line
    for found in _RST_FIELD.finditer(matter.text) if matter.file.endswith(".rst") else ():
        line = matter.text.count("\n", 0, found.start()) + 1
        yield found[1].lower(), (found[2] or "").strip().lower() or "true", line


def _head(matter: FrontMatter) -> Iterator[str]:
    """Yield the lines that may have been meant as front matter, unless that was read cleanly."""
    if matter.values and not matter.problems:
        return
    for number, text in enumerate(matter.text.split("\n"), 1):
        if number > matter.length and (_START_OF_BODY.match(text) or number > matter.length + 50):
            return
        yield text


def _is_draft_elsewhere(key: str, value: str) -> bool:
    """Tell whether another generator would hold a page back for this key and value."""
    return (
        (key in _SHOWING_KEYS and value in FALSE)
        or (key in _HIDING_KEYS and value in TRUE)
        or (key in _STATE_KEYS and bool(_STATES.fullmatch(value)))
    )


def _is_near_draft(key: str) -> bool:
    return sorted(key) == sorted("draft") or bool(nearest(key, ["draft"], cutoff=0.8))
