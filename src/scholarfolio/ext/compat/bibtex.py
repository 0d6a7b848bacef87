"""Letting sphinxcontrib-bibtex's roles and directives work on the entries that we parsed."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast

from docutils import nodes
from pybtex import richtext
from pybtex.database import Entry, Person
from pybtex.plugin import PluginNotFound, find_plugin, register_plugin
from pybtex.style import FormattedEntry
from pybtex.style.formatting import BaseStyle
from pybtex.style.labels.alpha import LabelStyle
from pybtex.style.names.plain import NameStyle
from pybtex.style.sorting.author_year_title import SortingStyle
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinxcontrib.bibtex.bibfile import BibData, BibFile, get_mtime
from sphinxcontrib.bibtex.directives import BibliographyKey, BibliographyValue
from sphinxcontrib.bibtex.domain import BibtexDomain, Citation

from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import paper_page
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.slugs import fold
from scholarfolio.model.text import Span
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import linked_citation

STYLE = "scholarfolio"  #: the name by which pybtex knows our style
_PAPER_PAGE = "scholarfolio"
_CLASSIC = (
    *("article", "book", "booklet", "inbook", "incollection", "inproceedings", "manual"),
    *("mastersthesis", "phdthesis", "proceedings", "techreport", "unpublished"),
)
_TAGS = {"emph": "em", "strong": "strong", "sub": "sub", "sup": "sup", "code": "code"}


def hand_over_entries(
    app: Sphinx, files: Mapping[str, Path], papers: tuple[Paper, ...], labels: Labels
) -> None:
    """Give the cite domain our entries, with paths and times that stop it from parsing again."""
    parsed = {
        path: BibFile(get_mtime(path), {p.key: None for p in papers if p.location.file == name})
        for name, path in files.items()
    }
    entries = _Entries(papers, labels)
    app.env.domains["cite"].data["bibdata"] = BibData(app.config.bibtex_encoding, parsed, entries)


def forget_past_builds(env: BuildEnvironment) -> None:
    """Drop the last build's paper pages, and undo the order in which past builds read pages."""
    data = env.domains["cite"].data
    typed = [
        (key, value) for key, value in data["bibliographies"].items() if key.id_ != _PAPER_PAGE
    ]
    data["bibliographies"] = dict(sorted(typed, key=lambda item: item[0].docname))
    data["citation_refs"].sort(key=lambda ref: ref.docname)


def cite_paper_pages(builder: Builder, catalog: Catalog, *, is_website: bool) -> None:
    """Make each cited publication's page a bibliography of one, so that {cite} links to it.

    That is needed only for a citation that sphinxcontrib-bibtex writes, in place of us.
    """
    data, style = builder.env.domains["cite"].data, PybtexStyle()
    cited = [{target.key for target in ref.targets} for ref in data["citation_refs"]]
    styles = map(_style_of, data["bibliographies"].values())
    if uses_our_citations(builder.config) and None not in styles:
        cited = [keys for keys in cited if not all(map(catalog.paper, keys))]
    for key in sorted(set().union(*cited)):
        if (paper := catalog.paper(key)) and catalog.is_publication(paper):
            page = paper_page(paper) if is_website else builder.config.root_doc
            home = BibliographyKey(page, _PAPER_PAGE)
            data["bibliographies"][home] = BibliographyValue(
                0, [], "", "citation", "", 1, "", "", ast.Constant(True), {}, []
            )
            entry = data["bibdata"].data[paper.key]
            formatted = style.format_entry(next(iter(style.format_labels([entry]))), entry)
            tooltip = formatted if builder.config.bibtex_tooltips else None
            data["citations"].append(Citation("", home, key, entry, formatted, tooltip))


def list_citations_again(builder: Builder, catalog: Catalog, *, is_website: bool) -> None:
    """Work out what each bibliography lists, after the pages' citations have been changed."""
    forget_past_builds(builder.env)
    cast("BibtexDomain", builder.env.domains["cite"]).env_updated()
    cite_paper_pages(builder, catalog, is_website=is_website)


def forget_citations(env: BuildEnvironment, removed: nodes.Element) -> None:
    """Keep what only this part of the current page cites out of every bibliography."""
    places = {(env.docname, id_) for node in removed.findall(nodes.Element) for id_ in node["ids"]}
    refs = env.domains["cite"].data["citation_refs"]
    refs[:] = [ref for ref in refs if (ref.docname, ref.citation_ref_id) not in places]


class Bibliography(NamedTuple):
    """A ``{bibliography}``, with what it lists."""

    docname: str
    anchor: str
    #: The citation style that it names, or "" for the site's. None leaves the list to pybtex.
    style: str | None
    options: BibliographyValue
    works: dict[str, tuple[Paper, str]]  #: each paper and its anchor, by the key that cites it


def bibliographies(env: BuildEnvironment) -> list[Bibliography]:
    """List the site's typed bibliographies. Each has its works in the order of citing."""
    data = env.domains["cite"].data
    found = {
        key: Bibliography(key.docname, key.id_, _style_of(value), value, {})
        for key, value in data["bibliographies"].items()
        if key.id_ != _PAPER_PAGE
    }
    places = {
        (ref.docname, target.key): None for ref in data["citation_refs"] for target in ref.targets
    }
    order = {place: n for n, place in enumerate(places)}

    def on_its_page(each: Citation) -> int:
        return order.get((each.bibliography_key.docname, each.key), len(order))

    for each in sorted(data["citations"], key=on_its_page):
        if each.bibliography_key in found:
            found[each.bibliography_key].works[each.key] = each.entry.paper, each.citation_id
    return list(found.values())


def papers_by_page(env: BuildEnvironment, catalog: Catalog) -> dict[str, list[Paper]]:
    """List for each page the works that it cites, or has in a bibliography."""
    data, found = env.domains["cite"].data, defaultdict[str, list[Paper]](list)
    for ref in data["citation_refs"]:
        found[ref.docname] += filter(None, (catalog.paper(target.key) for target in ref.targets))
    for each in bibliographies(env):
        found[each.docname] += (catalog.papers_by_key[p.key] for p, _ in each.works.values())
    return dict(found)


def citation_state(env: BuildEnvironment) -> Iterator[str]:
    """Describe what each page cites and what each bibliography lists, without their lines."""
    data = env.domains["cite"].data
    yield from (repr(ref._replace(line=0)) for ref in data["citation_refs"])
    for key, value in data["bibliographies"].items():
        options = value._replace(line=0, filter_=None, citation_nodes=None)
        yield repr((key, _style_of(value), options))
    for each in data["citations"]:
        yield repr((each.bibliography_key, each.key, each.citation_id, each.formatted_entry.label))


def paper_with_key(env: BuildEnvironment, key: str) -> Paper | None:
    """Find a paper by any of its keys."""
    return cast("_Entries", env.domains["cite"].data["bibdata"].data).paper(key)


def add_unlisted_footnotes(env: BuildEnvironment, doctree: nodes.document) -> None:
    """End the page with the notes of ``{footcite}`` that no ``{footbibliography}`` has taken."""
    if waiting := env.current_document.get("bibtex_foot_bibliography"):
        doctree.extend(waiting.children)


def uses_our_citations(config: Config) -> bool:
    """Tell whether a site leaves citations to us, and has set no style of sphinxcontrib-bibtex."""
    chosen = config.bibtex_default_style, config.bibtex_reference_style
    return chosen == (STYLE, "author_year")


class _NamedStyle(str):
    """The name of our pybtex style, which carries the citation style that a list asks for."""

    __slots__ = ("typed",)
    typed: str


def _style_of(bibliography: BibliographyValue) -> str | None:
    return getattr(bibliography.style, "typed", "") if bibliography.style == STYLE else None


def accept_our_styles(env: BuildEnvironment) -> None:
    """Let a bibliography's ``:style:`` be a citation style, where pybtex has none of that name."""
    found = env.domains["cite"].data["bibliographies"]
    for key, value in found.items():
        if key.docname == env.docname and not _is_pybtex_style(value.style):
            style = _NamedStyle(STYLE)
            style.typed = value.style
            found[key] = value._replace(style=style)


def _is_pybtex_style(name: str) -> bool:
    with suppress(PluginNotFound):
        return name == STYLE or bool(name and find_plugin("pybtex.style.formatting", name))
    return False


def named_styles(data: Mapping[str, Any]) -> Iterator[tuple[str, str, int]]:
    """Yield each citation style that the cite domain's data names, with its page and line."""
    for key, value in data["bibliographies"].items():
        yield _style_of(value) or "", key.docname, value.line


def cited_footnotes(
    env: BuildEnvironment, doctree: nodes.document
) -> list[tuple[nodes.Element, Paper]]:
    """List the footnotes that ``{footcite}`` has made on the current page, with their papers."""
    names = env.current_document.get("bibtex_footcite_names") or {}
    papers = {name: paper_with_key(env, key) for key, name in names.items()}
    for file in env.domains["cite"].data["bibdata"].bibfiles if names else ():
        env.note_dependency(file)
    notes = doctree.findall(nodes.footnote) if papers else ()
    return [
        (note, paper) for note in notes for name in note["names"] if (paper := papers.get(name))
    ]


def entries_of(env: BuildEnvironment, bibliography: nodes.Element) -> Iterator[tuple[str, Paper]]:
    """Yield pybtex's label and the paper of each reference in a {bibliography}."""
    for each in env.domains["cite"].data["citations"]:
        if each.bibliography_key == (bibliography["docname"], bibliography["ids"][0]):
            yield each.formatted_entry.label, each.entry.paper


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
    # Classes, since pybtex would look for each name in every installed package.
    default_name_style = NameStyle
    default_label_style = LabelStyle
    default_sorting_style = SortingStyle

    @classmethod
    def register(cls) -> None:
        register_plugin("pybtex.style.formatting", STYLE, cls, force=True)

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


class _Entries(Mapping[str, PaperEntry]):
    """A stand-in for pybtex's database. Most sites cite little, so entries are made on demand."""

    def __init__(self, papers: tuple[Paper, ...] = (), labels: Labels | None = None) -> None:
        self._papers, self._labels = papers, labels or Labels()
        self._made: dict[str, PaperEntry] = {}

    @property
    def entries(self) -> "_Entries":
        return self

    @cached_property
    def _by_key(self) -> dict[str, Paper]:
        return {fold(key): paper for paper in self._papers for key in (*paper.old_keys, paper.key)}

    def paper(self, key: str) -> Paper | None:
        return self._by_key.get(fold(key))

    def __getitem__(self, key: str) -> PaperEntry:
        paper = self._by_key[fold(key)]
        if paper.key not in self._made:
            self._made[paper.key] = PaperEntry(paper, self._labels)
        return self._made[paper.key]

    def __iter__(self) -> Iterator[str]:
        return (paper.key for paper in self._papers)

    def __len__(self) -> int:
        return len(self._papers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Entries, ()  # handed over anew on each build, so not worth storing
