"""The lists on the old pages. A mark holds each one's place until every page has been read.

Only then is it known which items the site showed, and what each is called in the new site.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.jekyll.lab_template.content import Item
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

#: Unicode reserves this character for a program's internal use. The colons make a block's fence
#: long enough for the list that replaces the mark.
_MARK = re.compile(":::\ufdd3(\\d+)\ufdd3")
_RUN = re.compile(rf"{_MARK.pattern}(?:\s+{_MARK.pattern})*")
#: A heading, a band's title, or a line in bold.
_HEADING = re.compile(r"(?m)^(?:(#+) (.+)|:{3,}\{band\} (.+)|\*\*([^*\n]+)\*\*:?)$")
_YEAR_OVER_MARK = re.compile(rf"(?m)^#+ \d{{4}}\n+(?={_MARK.pattern})")
_EMPTY = "\0"


@dataclass
class Listing:
    kind: str  #: the name of the list that it becomes, such as "people"
    items: list[Item]
    style: str = ""
    condition: str = ""  #: the filter, as typed
    is_chosen: bool = False  #: whether the page named each item

    @property
    def keys(self) -> set[str]:
        """The words of the filter, among which are the keys that it reads."""
        return set(re.findall(r"[\w-]+", self.condition))


@dataclass
class Run:
    """Neighbouring lists of one kind, which readers saw as one list."""

    page: NewPage
    headings: list[str]  #: the words of the headings that the lists are under, from the outermost
    listings: list[Listing]

    @property
    def heading(self) -> str:
        return self.headings[-1] if self.headings else ""

    @property
    def kind(self) -> str:
        return self.listings[0].kind

    @property
    def items(self) -> list[Item]:
        return list(dict.fromkeys(item for each in self.listings for item in each.items))

    @property
    def label(self) -> str:
        return self.heading or myst.plain(self.page.title)


@dataclass
class Listings:
    _all: list[Listing] = field(default_factory=list)

    def mark(self, listing: Listing) -> str:
        self._all.append(listing)
        return f":::\ufdd3{len(self._all) - 1}\ufdd3"

    def adopt(self, text: str) -> bool:
        """Count the marks in a loop's text as parts of a list. Tell whether there are any."""
        marks = [self._all[int(number)] for number in _MARK.findall(text)]
        for listing in marks:
            listing.is_chosen = False
        return bool(marks)

    def join_years(self, new: NewSite) -> None:
        """Drop the years that a lab's own loop put over papers and posts. Our lists have theirs."""

        def unless_dated(found: re.Match[str]) -> str:
            listing = self._all[int(found[1])]
            return "" if listing.kind in ("publications", "posts") else found[0]

        for page in new.pages.values():
            for prose in page.prose:
                prose.text = _YEAR_OVER_MARK.sub(unless_dated, prose.text)

    def runs(self, new: NewSite, kind: str) -> list[Run]:
        """List the runs of one kind, page by page, leaving out those with no items."""
        return [
            run
            for page in new.pages.values()
            for prose in page.prose
            for found in _RUN.finditer(prose.text)
            for run in self._runs_at(found, page)
            if run.kind == kind and run.items
        ]

    def _runs_at(self, found: re.Match[str], page: NewPage) -> Iterator[Run]:
        headings = _headings_over(found.string[: found.start()])
        numbers = (int(number) for number in _MARK.findall(found[0]))
        run = Run(page, headings, [])
        for listing in (self._all[number] for number in numbers if number < len(self._all)):
            if run.listings and listing.kind != run.kind:
                yield run
                run = Run(page, headings, [])
            run.listings.append(listing)
        if run.listings:
            yield run

    def replace(self, new: NewSite, write: Callable[[Run], str]) -> None:
        """Put the new site's lists in place of the marks."""
        for page in new.pages.values():
            for prose in page.prose:
                prose.text = self._replaced(prose.text, page, write)

    def _replaced(self, text: str, page: NewPage, write: Callable[[Run], str]) -> str:
        def lists(found: re.Match[str]) -> str:
            runs = (run for run in self._runs_at(found, page) if run.items)
            written = myst.join_blocks(*map(write, runs))
            if not written:
                return _EMPTY
            before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if before.strip(" >") or text[found.end() : found.end() + 1].strip():
                return f"\n\n{written}\n\n"  # a list cannot stand inside a line
            return written.replace("\n", f"\n{before}")

        def emptied(found: re.Match[str]) -> str:
            if len(found[3] or "") > len(found[1]):
                return found[0]  # the heading also stands over further sections
            message = f"the section {quoted(found[2])} is left out: its list is empty"
            page.origin.note(Fate.DOUBT, message, found[2])
            return ""

        if not _MARK.search(text):
            return text
        text = re.sub(rf"(?m)^(#+) (.*)\n+{_EMPTY}\n*(?=(#+) |\Z)", emptied, _RUN.sub(lists, text))
        return re.sub(r"\n{3,}", "\n\n", text.replace(_EMPTY, "")).strip("\n")


def _headings_over(text: str) -> list[str]:
    """List the headings whose sections are still open at the end of a text."""
    open_at: dict[int, str] = {}
    for marks, *words in _HEADING.findall(text):
        level = len(marks) or 7
        open_at = {each: heading for each, heading in open_at.items() if each < level}
        open_at[level] = myst.plain("".join(words)).rstrip(":")
    return list(open_at.values())
