"""The review page: each part of the old CV beside what it became, doubtful parts first."""

import posixpath
from collections.abc import Collection, Iterator
from importlib import resources
from typing import NamedTuple

import jinja2

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.content.reading.site_files.private import PRIVATE
from scholarfolio.cv_import.outcome import Biography, LeftOut, Part, ProfileFact, ReadCv, Typed
from scholarfolio.importers.markup import myst
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.paper import PAPER_TYPES
from scholarfolio.starter.entries import EntryDraft

REVIEW_PAGE = f"{PRIVATE}/import-review.html"


class _Row(NamedTuple):
    part: Part
    heading: str
    name: str  #: of what the part became
    fields: list[tuple[str, str]]
    address: str  #: of its file, from the review page


def review_page(cv: ReadCv, source: str, page: str, known: Collection[Part] = ()) -> str:
    """Write the review of the file ``source``, apart from the parts that the site had before.

    ``page`` is the review's path in the site.
    """
    passed_over = {part for part in known if not part.doubts}
    rows = [
        _Row(
            part,
            " › ".join(section.section.titles),
            name_of(part),
            [(name, value) for name, value in _fields(part) if value],
            posixpath.relpath(part.file, posixpath.dirname(page)) if part.file else "",
        )
        for section in cv.sections
        for part in section.parts
        if part not in passed_over
    ]
    template = (resources.files(__package__) / "review.html.in").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(
        cv=cv,
        source=source,
        known=len(passed_over),
        doubtful=[row for row in rows if row.part.doubts],
        private=[row for row in rows if row.part.private and not row.part.doubts],
        others=[row for row in rows if not (row.part.private or row.part.doubts)],
    )


def name_of(part: Part) -> str:
    """Say in a word or two what a part became."""
    match part.result:
        case EntryDraft(kind=kind):
            return ENTRY_KINDS[kind].name
        case Draft(paper=paper):
            return PAPER_TYPES[paper.type].name
        case ProfileFact():
            return "Profile"
        case Biography():
            return "Biography"
        case Typed():
            return "Kept as typed"
    return "Left out"


def _fields(part: Part) -> Iterator[tuple[str, str]]:
    match part.result:
        case EntryDraft(title=title, options=options, body=body):
            texts = {"title": title, **options, "text": body}
            yield from ((name, myst.plain(text)) for name, text in texts.items())
        case Draft(fields=fields, paper=paper):
            names = "; ".join(author.display + author.symbols for author in paper.authors)
            yield from (("title", paper.title.plain), ("author", names))
            others = (name for name in fields if name not in ("title", "author"))
            yield from ((name, plain_text(fields[name])) for name in others)
        case ProfileFact(key=key, value=value, label=label):
            yield label or key, value
        case LeftOut(reason=reason):
            yield "why", reason
