"""The lists on the old pages. A mark holds each one's place until every page has been read.

Only then is it known which items the site showed, and what each is called in the new site.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.jekyll.lab_template.content import Item
from scholarfolio.importers.markup import myst

#: Unicode reserves this character for a program's internal use. The colons make a block's fence
#: long enough for the list that replaces the mark.
_MARK = re.compile(":::\ufdd3(\\d+)\ufdd3")
_RUN = re.compile(rf"{_MARK.pattern}(?:\s+{_MARK.pattern})*")
_HEADING = r"(?:#+ |:{3,}\{band\} )(.+)|\*\*([^*]+)\*\*"


@dataclass
class Listing:
    kind: str  #: the name of the list that it becomes, such as "people"
    items: list[Item]
    style: str = ""
    condition: str = ""  #: the filter, as typed
    is_chosen: bool = False  #: whether the page named each item


@dataclass
class Run:
    """Neighbouring lists of one kind, which readers saw as one list."""

    page: NewPage
    heading: str  #: the words of the heading above the lists, or "" if that is the page's
    listings: list[Listing]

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
        above = re.findall(rf"(?m)^(?:{_HEADING})$", found.string[: found.start()])
        heading = myst.plain("".join(above[-1])).rstrip(":") if above else ""
        numbers = (int(number) for number in _MARK.findall(found[0]))
        run = Run(page, heading, [])
        for listing in (self._all[number] for number in numbers if number < len(self._all)):
            if run.listings and listing.kind != run.kind:
                yield run
                run = Run(page, heading, [])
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
            before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if before.strip(" >") or text[found.end() : found.end() + 1].strip():
                return f"\n\n{written}\n\n"  # a list cannot stand inside a line
            return written.replace("\n", f"\n{before}")

        return re.sub(r"\n{3,}", "\n\n", _RUN.sub(lists, text)) if _MARK.search(text) else text


def without_marks(text: str) -> str:
    return _MARK.sub("", text)
