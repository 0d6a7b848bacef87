"""Digests of all that a typed page or a document is made from."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import fields, replace
from functools import cached_property, partial
from typing import cast

from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.downloads import Download
from scholarfolio.content.lists import automatic_list, select_papers
from scholarfolio.ext.build.lookups import LookupStamps
from scholarfolio.ext.build.write.paper_frame import can_share_frame, rendered
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.downloads import files_of
from scholarfolio.ext.features.frame.menus import person_beside
from scholarfolio.ext.features.profile import profile_links
from scholarfolio.model.facts import Facts, Query
from scholarfolio.model.links import Ref
from scholarfolio.storage.cache import digest

#: The extensions that we know. Any other may put anything on a page as it is written.
_KNOWN = {"scholarfolio", "myst_parser", "myst_nb", "sphinx_design", "sphinxcontrib.bibtex"}


class Stamps:
    """The stamps of one edition, whose Site is complete. An empty stamp means "not known"."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._site, self._catalog = edition, edition.site, edition.site.catalog
        self._builder = cast("StandaloneHTMLBuilder", edition.app.builder)
        self._lookups = LookupStamps(edition)
        self._contents: dict[str, str] = {}

    def of_page(self, name: str) -> str:
        if not (self._knows_hooks and self._is_self_contained(name)):
            return ""
        view = self._edition.view(name)
        person = person_beside(view) or self._catalog.owner_of(name)
        beside = person and (
            person.id in self._catalog.papers_by_person,
            profile_links(view, person),
        )
        others = self._others if self._shows_others(name) else ""
        files = files_of(self._site, name)
        return digest(self._frame, others, self._content(name), repr((beside, files)))

    def of_document(self, download: Download, pages: Sequence[str]) -> str:
        """Stamp a document that was gathered from the doctrees of these pages."""
        catalog, person = self._catalog, download.cv_of
        facts = [catalog.for_print.facts.get(name) for name in pages]
        is_unknown = any(not each or "unknown" in each.looks_up for each in facts)
        is_special = download.page and self._is_special(download.page.docname)
        if is_unknown or is_special or not self._knows_hooks:
            return ""
        of_person = person and Query("publications", person.path("index"), person.location)
        papers = select_papers(catalog, of_person) if of_person else ()
        own = (download.docname, *download.forms, *map(catalog.stamp_of, papers))
        return digest(self._settings, self._others, self._printed, *own, *map(self._content, pages))

    @cached_property
    def _knows_hooks(self) -> bool:
        config = self._builder.config
        is_known = {*config.extensions} <= _KNOWN and not is_set(config, "setup")
        has_extras = config.html_copy_source or config.html_last_updated_fmt is not None
        return is_known and not has_extras and can_share_frame(self._builder)

    def _is_self_contained(self, name: str) -> bool:
        """Tell whether a page is made from its own doctree and the Site, and no other doctree."""
        facts = self._catalog.facts[name]
        copies_text = name in self._catalog.entries_by_project or any(
            query.name == "entries" or query.layout == "bios" for query in facts.queries
        )
        in_toctree = html_builder.is_in_toctree(self._builder.env, name)
        is_special = self._is_special(name) or f"{name}.embed.html" in self._site.documents
        return not ("unknown" in facts.looks_up or copies_text or in_toctree or is_special)

    def _is_special(self, name: str) -> bool:
        """Tell whether a page is a paper's or a tag's, and so shows papers that it never names."""
        return self._catalog.pages[name].kind == "paper" or name in self._site.tags_by_page

    def _shows_others(self, name: str) -> bool:
        """Tell whether a page's content may show a paper, or what another page says."""
        page, facts = self._catalog.pages[name], self._catalog.facts[name]
        is_landing = self._site.navigation.is_folder(name.removesuffix("/index"))
        has_lists = facts.queries or _refs(self._catalog, name) or self._lookups.needs_library(name)
        return page.kind != "page" or is_landing or bool(has_lists)

    def _content(self, name: str) -> str:
        """Digest a page's text, the papers in its lists, and what Sphinx looks up for it."""
        if name not in self._contents:
            doctree = html_builder.doctree_file(self._builder, name).read_bytes()
            # The source's stamp is for front matter, which Sphinx takes out of the doctree.
            source, facts = self._edition.domain.stamps[name], self._catalog.facts[name]
            found = (*self._lists(name), *self._lookups.stamps_of(name))
            self._contents[name] = digest(source, doctree, _stable_repr(facts), *found)
        return self._contents[name]

    def _lists(self, name: str) -> Iterator[str]:
        """Yield a digest of the papers in each of a page's lists, and of those that it counts."""
        catalog = self._catalog
        page = catalog.pages[name]
        if page.kind == "profile":  # whose opening may count the papers
            papers = catalog.papers_by_person.get(page.owner or "", ())
            yield repr([(paper.year, paper.is_unpublished) for paper in papers])
        for query in (*catalog.facts[name].queries, automatic_list(catalog, page)):
            if query and query.name == "publications":
                yield digest(*map(catalog.stamp_of, select_papers(catalog, query)))

    @cached_property
    def _others(self) -> str:
        """A digest of every page's facts except its prose, and of each paper that a page names."""
        catalog = self._catalog
        refs = (ref for name in catalog.pages for ref in _refs(catalog, name))
        named = (catalog.paper(ref.target) for ref in refs if ref.kind == "paper")
        papers = (catalog.stamp_of(paper) if paper else "" for paper in named)
        bare = partial(replace, text=(), characters=(), formula_characters="")
        return digest(*papers, *(_stable_repr(bare(each)) for each in catalog.facts.values()))

    @cached_property
    def _printed(self) -> str:
        """A digest of the passages that only documents have, and of all that they may look up."""
        if not (printed := self._catalog.printed_facts):
            return ""
        sources = (self._edition.domain.stamps[name] for name in printed)
        return digest(*sources, *map(_stable_repr, printed.values()), *self._lookups.all_stamps())

    @cached_property
    def _settings(self) -> str:
        return digest(self._site.stamp, html_builder.settings_stamp(self._builder))

    @cached_property
    def _frame(self) -> str:
        """A digest of the settings, the theme's files, and all that the menus show."""
        catalog = self._catalog
        titles = [(catalog.title(p), catalog.facts[n].included) for n, p in catalog.pages.items()]
        return digest(self._settings, rendered(self._builder, "search", {"body": ""}), repr(titles))


def _refs(catalog: Catalog, name: str) -> list[Ref]:
    """List what a page names in its front matter, roles, cards and entries."""
    facts = catalog.facts[name]
    refs = [*catalog.pages[name].papers, *facts.mentions, *(s.paper for s in facts.summaries)]
    return refs + [ref for entry in facts.entries for ref in entry.papers + entry.projects]


def _stable_repr(facts: Facts) -> str:
    """Return a ``repr`` of the facts that is the same in every process, with sets sorted."""
    values = (getattr(facts, each.name) for each in fields(facts))
    return repr([sorted(value) if isinstance(value, Set) else value for value in values])
