"""A pybtex style that formats any entry as our lists do, whichever fields it lacks."""

from typing import Any

from pybtex import richtext
from pybtex.database import Entry, Person
from pybtex.plugin import register_plugin
from pybtex.style import FormattedEntry
from pybtex.style.formatting import BaseStyle

from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import linked_citation

_CLASSIC = (
    *("article", "book", "booklet", "inbook", "incollection", "inproceedings", "manual"),
    *("mastersthesis", "phdthesis", "proceedings", "techreport", "unpublished"),
)
_TAGS = {"emph": "em", "strong": "strong", "sub": "sub", "sup": "sup", "code": "code"}


class PaperEntry(Entry):  # type: ignore[misc]
    """A paper with our clean names, and the fields as typed for ``:filter:`` and other styles."""

    def __init__(self, paper: Paper, labels: Labels) -> None:
        def person(author: Author) -> Person:
            made = Person()
            made.first_names = [escape(name) for name in author.given.split()]
            made.last_names = [escape(author.family)]
            return made

        fields = dict(paper.fields)
        fields |= {
            "title": f"{{{escape(paper.title.plain)}}}",
            "year": str(paper.year or escape(paper.status)),
            "keywords": escape(", ".join(paper.tags)),
            "abbr": escape(paper.abbr),
        }
        # pybtex's own styles know classic BibTeX alone.
        kind = paper.entry_type if paper.entry_type in _CLASSIC else "misc"
        fields.setdefault(
            "journal" if kind == "article" else "howpublished", escape(paper.venue.plain)
        )
        names = {"author": paper.authors or paper.translators, "editor": paper.editors}
        persons = {role: [person(name) for name in each] for role, each in names.items() if each}
        if paper.more_authors and "author" in persons:
            persons["author"].append(Person("others"))
        kept = {name: value for name, value in fields.items() if value and name not in names}
        super().__init__(kind, kept, persons)
        self.key, self.paper, self.labels = paper.key, paper, labels


class PybtexStyle(BaseStyle):  # type: ignore[misc]
    default_label_style = "alpha"
    default_sorting_style = "author_year_title"

    @classmethod
    def register(cls) -> None:
        register_plugin("pybtex.style.formatting", "scholarfolio", cls, force=True)

    def format_entry(
        self, label: str, entry: PaperEntry, bib_data: object = None
    ) -> FormattedEntry:
        spans = linked_citation(HouseStyle(entry.labels), entry.paper, entry.labels).spans
        return FormattedEntry(entry.key, richtext.Text(*map(_rich, spans)), label)


def _rich(span: Span) -> Any:
    children = [span.text, *map(_rich, span.children)]
    if span.kind == "link":
        return richtext.HRef(span.source, *children)
    return (
        richtext.Tag(_TAGS[span.kind], *children)
        if span.kind in _TAGS
        else richtext.Text(*children)
    )
