"""Inserting entries, text and keys into a user's page, which keeps every byte that it has."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.reading.frontmatter import FrontMatter, read_front_matter
from scholarfolio.cv_import.adding.page_outline import (
    Stretch,
    TypedEntry,
    heading_slug,
    read_outline,
)
from scholarfolio.cv_import.outcome import Part
from scholarfolio.cv_import.writing.pages import markdown_of
from scholarfolio.model.dates import When
from scholarfolio.model.entry import Entry
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_yaml

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_MARK = "\ufeff"
#: Headings that a page lacks, each as a line of Markdown, from the outermost.
_Headings = tuple[str, ...]


class PageEdit:
    """The changes to one page. Each names a place in the page as it was read."""

    def __init__(self, file: TextFile, entries: Sequence[Entry], title: str = "") -> None:
        """Read a page. One that does not exist yet gets the ``title``."""
        self.file, self._title = file, "" if file.text.strip() else title
        self._lines: list[str] = _LINE.findall(file.text.removeprefix(_MARK))
        by_line = {e.location.line: e for e in entries if e.location.file == file.name}
        self.stretches = read_outline(self._lines, by_line)
        self._front = _front_matter(self._lines)
        #: By the number of lines before them, the new parts under each run of new headings.
        self._new: dict[int, dict[_Headings, list[Part]]] = defaultdict(lambda: defaultdict(list))
        self._oldest_first: dict[tuple[int, int], bool] = {}  #: by a list's line and length
        self._keys: dict[str, tuple[object, Sequence[Part]]] = {}

    def under(self, titles: Sequence[str]) -> list[Stretch]:
        """Find the stretches with a heading, whose parents do not differ from the page's."""
        slugs = tuple(map(heading_slug, titles))
        found = [each for each in self.stretches if slugs and each.slugs[-1:] == slugs[-1:]]
        exact = [each for each in found if each.slugs[-len(slugs) :] == slugs]
        return exact or [each for each in found if each.level <= 2]

    def add_to(self, stretch: Stretch, part: Part, beside: Sequence[TypedEntry]) -> None:
        """Add a part in the order of some entries, or without any at the stretch's end."""
        if not (beside and isinstance(part.result, EntryDraft)):
            self._new[stretch.end][()].append(part)
            return
        if (run := (beside[0].start, len(beside))) not in self._oldest_first:
            self._oldest_first[run] = _is_oldest_first(beside)
        follows = partial(_follows, new=part.result.when, is_oldest_first=self._oldest_first[run])
        place = bisect_left(beside, True, key=lambda each: follows(each.entry.when))
        waiting = self._new[beside[place].start if place < len(beside) else beside[-1].end][()]
        waiting.insert(bisect_left(waiting, True, key=lambda each: follows(_when(each))), part)

    def add_year(self, years: Sequence[Stretch], year: int, part: Part) -> None:
        """Add a part under a new heading for its year, in the order of some such headings."""
        typed = [int(each.slugs[-1]) for each in years]
        is_oldest_first = typed[0] < typed[-1]
        later = (s for s, n in zip(years, typed, strict=True) if (n > year) == is_oldest_first)
        line = next((each.start for each in later), years[-1].end)
        new = self._new[line]
        new[(f"{'#' * years[0].level} {year}",)].append(part)
        new_years = (each for each in new if each and re.fullmatch(r"#+ \d{4}", each[0]))
        for heading in sorted(new_years, reverse=not is_oldest_first):
            new[heading] = new.pop(heading)

    def add_section(self, titles: Sequence[str], part: Part) -> None:
        """Add a part under new headings: inside the nearest one that the page has, or last."""
        known = next((n for n in range(len(titles) - 1, 0, -1) if self.under(titles[:n])), 0)
        level, line = 1, self.stretches[-1].end
        if known:
            parent = self.under(titles[:known])[0]
            after = self.stretches[self.stretches.index(parent) + 1 :]
            level = parent.level
            line = next((each.start for each in after if each.level <= level), line)
        new = enumerate(titles[known:], level + 1)
        self._new[line][tuple(f"{'#' * min(n, 6)} {title}" for n, title in new)].append(part)

    def fill_key(self, key: str, value: object, parts: Sequence[Part]) -> bool:
        """Give a key of the front matter a value, unless it has one. Tell whether that was done."""
        typed = self._front.values.get(key)
        if self._front.problems or (typed and typed.plain.strip(", ")):
            return False
        if key in _front_matter(_with_key(self._lines, key, value)).values:
            self._keys[key] = value, parts
        return key in self._keys

    def apply(self) -> None:
        """Change the file's text, and note on each new part its file and line."""
        lines = self._with_blocks()
        placed = [part for new in self._new.values() for each in new.values() for part in each]
        length = len(lines)
        for key, (value, _) in self._keys.items():
            lines = _with_key(lines, key, value, self.file.newline)
        for part in placed:
            part.file, part.line = self.file.name, part.line + len(lines) - length
        for key, (_, parts) in self._keys.items():
            for part in parts:
                part.file, part.line = self.file.name, _key_lines(lines, key).start + 1
        self.file.text = _MARK * self.file.text.startswith(_MARK) + "".join(lines)

    def _with_blocks(self) -> list[str]:
        lines, newline = list[str](), self.file.newline

        def write(markdown: str) -> int:
            if lines and not lines[-1].endswith(("\n", "\r")):
                lines[-1] += newline
            lines.extend([newline] * bool(lines and lines[-1].strip()))
            first = len(lines) + 1
            lines.extend(line + newline for line in markdown.split("\n"))
            return first

        for number, line in enumerate([*self._lines, ""]):
            if self._title and number in self._new:
                write(f"# {self._title}")
            shown: _Headings = ()
            for headings, parts in _in_order(self._new.get(number, {})):
                for depth, heading in enumerate(headings, 1):
                    if headings[:depth] != shown[:depth]:
                        write(heading)
                shown = headings
                for part in parts:
                    part.line = write(markdown_of(part))
            lines += [newline] * bool(number in self._new and line.strip())
            lines += [line] * bool(line)
        return lines


def _in_order(new: dict[_Headings, list[Part]]) -> list[tuple[_Headings, list[Part]]]:
    """Sort what stands at one place, so that nothing falls under a heading that is not its own."""
    first: dict[_Headings, int] = {}
    for headings in new:
        for depth in range(len(headings)):
            first.setdefault(headings[: depth + 1], len(first))

    def rank(headings: _Headings) -> list[tuple[int, int]]:
        return [(-each.index(" "), first[headings[: n + 1]]) for n, each in enumerate(headings)]

    return sorted(new.items(), key=lambda item: rank(item[0]))


def _when(part: Part) -> When:
    return part.result.when if isinstance(part.result, EntryDraft) else When()


def _is_oldest_first(entries: Sequence[TypedEntry]) -> bool:
    dates = [each.entry.when.recency for each in entries if each.entry.when.periods]
    return sum((a < b) - (a > b) for a, b in pairwise(dates)) > 0


def _follows(old: When, new: When, is_oldest_first: bool) -> bool:
    """Tell whether an entry belongs after a new one. Undated entries are last in either order."""
    if not (old.periods and new.periods):
        return bool(new.periods)
    return old.recency > new.recency if is_oldest_first else old.recency < new.recency


def _front_matter(lines: Sequence[str]) -> FrontMatter:
    return read_front_matter("".join(line.rstrip("\r\n") + "\n" for line in lines), "")


def _key_lines(lines: Sequence[str], key: str) -> range:
    """Find the lines of a key and its value, or else the place after the last key."""
    last = _front_matter(lines).length - 1
    start = end = next((n for n in range(last) if re.match(rf"{key} *:", lines[n])), last)
    while end < last and (end == start or re.match(r"[ \t-]", lines[end])):
        end += 1
    return range(start, end)


def _with_key(lines: Sequence[str], key: str, value: object, newline: str = "\n") -> list[str]:
    """Put a key in the place of its empty lines, or else at the front matter's end."""
    if not _front_matter(lines).length:
        lines = [f"---{newline}", f"---{newline}", *lines]
    blank = _key_lines(lines, key)
    written = as_yaml({key: value}, has_comments=False).replace("\n", newline)
    comments = [line for line in lines[blank.start : blank.stop] if line.lstrip()[:1] == "#"]
    return [*lines[: blank.start], *_LINE.findall(written), *comments, *lines[blank.stop :]]
