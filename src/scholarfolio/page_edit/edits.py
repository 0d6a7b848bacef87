"""Inserting entries, text and keys into a user's page, which keeps every byte that it has."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.model.dates import When
from scholarfolio.model.entry import Entry
from scholarfolio.page_edit.front_matter import (
    LINE,
    front_matter,
    key_lines,
    with_inner_key,
    with_key,
)
from scholarfolio.page_edit.outline import (
    Stretch,
    TypedEntry,
    heading_slug,
    opening_text,
    read_outline,
)
from scholarfolio.starter.entries import EntryDraft

_MARK = "\ufeff"
#: Headings that a page lacks, each as a line of Markdown, from the outermost.
_Headings = tuple[str, ...]


@dataclass(eq=False)
class NewBlock:
    """An entry or some text for a page."""

    markdown: str
    page: str  #: its usual page, from the owner's folder
    draft: EntryDraft | None = None
    #: Once it is written: its file, from the site's root, and its first line there.
    file: str = ""
    line: int = 0

    @property
    def when(self) -> When:
        return self.draft.when if self.draft else When()


class PageEdit:
    """The changes to one page. Each names a place in the page as it was read."""

    def __init__(self, file: TextFile, entries: Sequence[Entry], title: str = "") -> None:
        """Read a page. One that does not exist yet gets the ``title``."""
        self.file, self._title = file, "" if file.text.strip() else title
        self._lines: list[str] = LINE.findall(file.text.removeprefix(_MARK))
        by_line = {e.location.line: e for e in entries if e.location.file == file.name}
        self.stretches = read_outline(self._lines, by_line)
        self._front = front_matter(self._lines)
        #: By the number of lines before them, the new blocks under each run of new headings.
        self._new: dict[int, dict[_Headings, list[NewBlock]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._oldest_first: dict[tuple[int, int], bool] = {}  #: by a list's line and length
        self._head = self._lines[: self._front.length]  #: the front matter, as it will be
        self._dropped: set[int] = set()  #: the lines to take out

    def under(self, titles: Sequence[str]) -> list[Stretch]:
        """Find the stretches with a heading, whose parents do not differ from the page's."""
        slugs = tuple(map(heading_slug, titles))
        found = [each for each in self.stretches if slugs and each.slugs[-1:] == slugs[-1:]]
        exact = [each for each in found if each.slugs[-len(slugs) :] == slugs]
        return exact or [each for each in found if each.level <= 2]

    def add_to(self, stretch: Stretch, block: NewBlock, beside: Sequence[TypedEntry]) -> None:
        """Add a block in the order of some entries, or without any at the stretch's end."""
        if not (beside and block.draft):
            self._new[stretch.end][()].append(block)
            return
        if (run := (beside[0].start, len(beside))) not in self._oldest_first:
            self._oldest_first[run] = _is_oldest_first(beside)
        follows = partial(_follows, new=block.when, is_oldest_first=self._oldest_first[run])
        place = bisect_left(beside, True, key=lambda each: follows(each.entry.when))
        waiting = self._new[beside[place].start if place < len(beside) else beside[-1].end][()]
        waiting.insert(bisect_left(waiting, True, key=lambda each: follows(each.when)), block)

    def add_year(self, years: Sequence[Stretch], year: int, block: NewBlock) -> None:
        """Add a block under a new heading for its year, in the order of some such headings."""
        typed = [int(each.slugs[-1]) for each in years]
        is_oldest_first = typed[0] < typed[-1]
        later = (s for s, n in zip(years, typed, strict=True) if (n > year) == is_oldest_first)
        line = next((each.start for each in later), years[-1].end)
        new = self._new[line]
        new[(f"{'#' * years[0].level} {year}",)].append(block)
        new_years = (each for each in new if each and re.fullmatch(r"#+ \d{4}", each[0]))
        for heading in sorted(new_years, reverse=not is_oldest_first):
            new[heading] = new.pop(heading)

    def add_section(self, titles: Sequence[str], block: NewBlock) -> None:
        """Add a block under new headings: inside the nearest one that the page has, or last."""
        known = next((n for n in range(len(titles) - 1, 0, -1) if self.under(titles[:n])), 0)
        level, line = 1, self.stretches[-1].end
        if known:
            parent = self.under(titles[:known])[0]
            after = self.stretches[self.stretches.index(parent) + 1 :]
            level = parent.level
            line = next((each.start for each in after if each.level <= level), line)
        new = enumerate(titles[known:], level + 1)
        self._new[line][tuple(f"{'#' * min(n, 6)} {title}" for n, title in new)].append(block)

    def fill_key(self, key: str, value: object) -> bool:
        """Give a key of the front matter a value, unless it has one. Tell whether that was done."""
        typed = front_matter(self._head).values.get(key)
        return not (typed and typed.plain.strip(", ")) and self.set_key(key, value)

    def set_key(self, key: str, value: object) -> bool:
        """Give a key of the front matter a value. Tell whether that could be done."""
        return self._set_head(with_key(self._head, key, value, self.file.newline))

    def set_link(self, label: str, address: str) -> bool:
        """Give a label under ``links`` an address. Tell whether that could be done."""
        return self._set_head(
            with_inner_key(self._head, "links", label, address, self.file.newline)
        )

    def _set_head(self, lines: list[str] | None) -> bool:
        if lines is None or self._front.problems:
            return False
        self._head = lines
        return True

    def replace_opening(self, markdown: str) -> bool:
        """Replace the text with which the page opens. Tell whether that could be done."""
        if opening := opening_text(self._lines):
            line, self._dropped = opening
            self._new[line][()].insert(0, NewBlock(markdown, ""))
        return bool(opening)

    @property
    def dropped_text(self) -> str:
        return "".join(self._lines[number] for number in sorted(self._dropped))

    def apply(self) -> None:
        """Change the file's text, and note on each new block its file and line."""
        body = self._with_blocks()[self._front.length :]
        if body and self._head and not self._head[-1].endswith(("\n", "\r")):
            self._head[-1] += self.file.newline
        for block in (b for new in self._new.values() for each in new.values() for b in each):
            block.file, block.line = (
                self.file.name,
                block.line + len(self._head) - self._front.length,
            )
        self.file.text = _MARK * self.file.text.startswith(_MARK) + "".join([*self._head, *body])

    def line_of(self, key: str) -> int:
        return key_lines(self._head, key).start + 1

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
            for headings, blocks in _in_order(self._new.get(number, {})):
                for depth, heading in enumerate(headings, 1):
                    if headings[:depth] != shown[:depth]:
                        write(heading)
                shown = headings
                for block in blocks:
                    block.line = write(block.markdown)
            if number not in self._dropped:
                lines += [newline] * bool(number in self._new and line.strip())
                lines += [line] * bool(line)
        return lines


def _in_order(new: dict[_Headings, list[NewBlock]]) -> list[tuple[_Headings, list[NewBlock]]]:
    """Sort what stands at one place, so that nothing falls under a heading that is not its own."""
    first: dict[_Headings, int] = {}
    for headings in new:
        for depth in range(len(headings)):
            first.setdefault(headings[: depth + 1], len(first))

    def rank(headings: _Headings) -> list[tuple[int, int]]:
        return [(-each.index(" "), first[headings[: n + 1]]) for n, each in enumerate(headings)]

    return sorted(new.items(), key=lambda item: rank(item[0]))


def _is_oldest_first(entries: Sequence[TypedEntry]) -> bool:
    dates = [each.entry.when.recency for each in entries if each.entry.when.periods]
    return sum((a < b) - (a > b) for a, b in pairwise(dates)) > 0


def _follows(old: When, new: When, is_oldest_first: bool) -> bool:
    """Tell whether an entry belongs after a new one. Undated entries are last in either order."""
    if not (old.periods and new.periods):
        return bool(new.periods)
    return old.recency > new.recency if is_oldest_first else old.recency < new.recency
