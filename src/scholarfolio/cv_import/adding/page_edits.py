"""Inserting entries, text and keys into a user's page, which keeps every byte that it has."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.importers.markup import myst
from scholarfolio.model.dates import When
from scholarfolio.model.entry import Entry
from scholarfolio.model.slugs import slugify
from scholarfolio.starter.markdown import as_yaml

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", re.DOTALL | re.MULTILINE)


class _Typed(NamedTuple):
    """An entry that stands on the page, outside every other directive."""

    entry: Entry
    start: int  #: the number of lines before it and its label
    end: int


class PageEdit:
    """The changes to one page. Each names a place in the page as it was read."""

    def __init__(self, file: TextFile, entries: Sequence[Entry]) -> None:
        self.file, self._lines = file, _LINE.findall(file.text)
        self._insertions: dict[int, list[str]] = defaultdict(list)
        self._new_sections: dict[str, list[str]] = defaultdict(list)
        self._keys: dict[str, object] = {}
        self._title = ""
        parser = MarkdownIt().use(colon_fence_plugin).use(front_matter_plugin).disable("inline")
        tokens = parser.parse(file.text.removeprefix("\ufeff"))
        by_line = {e.location.line: e for e in entries if e.location.file == file.name}
        self._entries: list[_Typed] = []
        self._headings: list[tuple[int, str]] = []
        for number, token in enumerate(tokens):
            start, end = token.map if token.map and not token.level else (-1, -1)
            if token.type == "heading_open" and start >= 0:
                self._headings.append((start, slugify(myst.plain(tokens[number + 1].content))))
            elif "fence" in token.type and start + 1 in by_line:
                self._entries.append(_Typed(by_line[start + 1], self._with_label(start), end))

    def start(self, title: str) -> None:
        """Give a page that does not exist yet its title."""
        self._title = f"# {title}\n"

    def count(self, section: str) -> int:
        """Count the page's entries of a kind, or its proposals of a status."""
        return sum(each.entry.section == section for each in self._entries)

    def has_heading(self, titles: Sequence[str]) -> bool:
        return self._section(titles) is not None

    def add_under(self, titles: Sequence[str], markdown: str, when: When | None = None) -> None:
        """Add a block under a heading, which is added at the page's end if the page lacks it."""
        if not (lines := self._section(titles)):
            self._new_sections[titles[-1] if titles else ""].append(markdown)
            return
        entries = [each for each in self._entries if when and each.start in lines]
        self._insertions[_place_among(entries, when) if entries and when else lines.stop].append(
            markdown
        )

    def add_beside(self, section: str, markdown: str, when: When) -> None:
        """Add an entry among the longest run of those of its kind."""
        runs: dict[int, list[_Typed]] = defaultdict(list)
        for each in self._entries:
            if each.entry.section == section:
                runs[sum(line < each.start for line, _ in self._headings)].append(each)
        self._insertions[_place_among(max(runs.values(), key=len), when)].append(markdown)

    def fill_key(self, key: str, value: object) -> bool:
        """Give a key of the front matter a value, unless it has one. Tell whether that was done."""
        front = _FRONT_MATTER.match(self.file.text)
        typed = _key_pattern(key).search(front[1]) if front else None
        if typed and re.search(r"\w", re.sub(r"(?m)^\s*(?:[\w-]+:|#.*)", "", typed[0])):
            return False
        self._keys[key] = value
        return True

    def apply(self) -> None:
        file = self.file
        file.text = self._title
        for number, line in enumerate([*self._lines, ""]):
            for markdown in self._insertions.get(number, ()):
                file.append(markdown, gap=True)
            if number in self._insertions and line.strip():
                file.text += file.newline
            file.text += line
        for title, blocks in self._new_sections.items():
            file.append("\n\n".join([f"## {title}", *blocks] if title else blocks), gap=True)
        if self._keys:
            file.text = _with_keys(file.text, self._keys, file.newline)

    def _section(self, titles: Sequence[str]) -> range | None:
        """Find the lines under a heading. Of two alike, take the one after its parent heading."""
        slugs = [slugify(myst.plain(title)) for title in titles]
        found = [n for n, (_, slug) in enumerate(self._headings) if [slug] == slugs[-1:]]
        parents = [n for n, (_, slug) in enumerate(self._headings) if [slug] == slugs[-2:-1]]
        found = (
            [n for n in found if n > parents[0]]
            if parents
            else found[: len(slugs) < 2 or len(found) == 1]
        )
        if not found:
            return None
        starts = [*(self._with_label(line) for line, _ in self._headings), len(self._lines)]
        return range(starts[found[0]], starts[found[0] + 1])

    def _with_label(self, start: int) -> int:
        """Move a block's start above the label, attributes or comment that belong to it."""
        while start and re.match(r"\(.*\)=|\{.*\}\s*$|%", self._lines[start - 1]):
            start -= 1
        return start


def _place_among(entries: Sequence[_Typed], when: When) -> int:
    """Find the line for a new entry that keeps a list's order, newest or oldest first."""
    dates = [each.entry.when.recency for each in entries]
    is_oldest_first = dates[0] < dates[-1]
    later = (
        each
        for each, date in zip(entries, dates, strict=True)
        if date != when.recency and (date > when.recency) == is_oldest_first
    )
    return next((each.start for each in later), entries[-1].end)


def _key_pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf"(?m)^{key}:.*\n(?:[ \t-].*\n)*")


def _with_keys(text: str, keys: Mapping[str, object], newline: str) -> str:
    """Put each key in the place of its empty line, or else at the front matter's end."""
    if not (front := _FRONT_MATTER.match(text)):
        text = f"---{newline}---{newline}{text.removeprefix(chr(0xFEFF))}"
        return _with_keys(text, keys, newline)
    lines = front[1]
    for key, value in keys.items():
        written = as_yaml({key: value}, has_comments=False).replace("\n", newline)
        blank = _key_pattern(key).search(lines)
        start, end = blank.span() if blank else (len(lines), len(lines))
        lines = lines[:start] + written + lines[end:]
    return text[: front.start(1)] + lines + text[front.end(1) :]
