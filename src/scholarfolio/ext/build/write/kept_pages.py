"""Keeping a page's file while all that it is made from stays the same.

That is known of a paper's page, which is filled into one shared frame, and of a typed page in which
Sphinx has nothing to look up. A page with a picture, a citation or a link is always written.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Set
from dataclasses import fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import cast

from markupsafe import escape
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import automatic_list, select_papers
from scholarfolio.content.urls import paper_page
from scholarfolio.ext.build.write.generated_pages import paper_context
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.downloads import files_of
from scholarfolio.ext.features.frame.menus import person_beside
from scholarfolio.ext.features.frame.page_context import PageSlots, edit_address, page_slots
from scholarfolio.ext.features.profile import profile_links
from scholarfolio.model.facts import Facts
from scholarfolio.model.links import Ref
from scholarfolio.model.paper import Paper
from scholarfolio.storage.cache import digest

#: The extensions that we know. Any other may put anything on a page as it is written.
_KNOWN = {"scholarfolio", "myst_parser", "myst_nb", "sphinx_design", "sphinxcontrib.bibtex"}
_SLOT = re.compile("\0(\\w+)\0")
#: The modules whose hooks treat every paper's page alike.
_KNOWN_HOOKS = ("sphinx.", "alabaster", "furo", "sphinx_design.", "myst_", "scholarfolio.")


class KeptPages:
    def __init__(self, edition: Edition, file_of: Callable[[str], str]) -> None:
        self._edition, self._folder, self._file_of = edition, edition.shared.folder, file_of
        self._builder = cast("StandaloneHTMLBuilder", edition.app.builder)

    def write_unless_kept(self, docnames: Set[str], write: Callable[[Set[str]], None]) -> None:
        """Pass the pages that cannot be kept to ``write``, Sphinx's own way to write pages."""
        folder, names = self._folder, docnames if self._can_keep() else ()
        uses = Counter(map(self._file_of, names))  # two pages at one address are both written
        ours = {name: self._file_of(name) for name in names if self._is_self_contained(name)}
        files = {name: file for name, file in ours.items() if uses[file] == 1}
        earlier = (name for name, file in files.items() if folder.was_stamped(file))
        kept = {name for name in earlier if folder.keep(files[name], self._stamp_of(name))}
        warnings = self._warning_count()
        if rest := set(docnames) - kept:
            write(rest)
        if self._warning_count() == warnings:  # a kept page repeats none
            for name in files.keys() - kept:
                folder.stamp(files[name], self._stamp_of(name))

    def _warning_count(self) -> int:
        """Count the warnings so far. The first language's application counts for all languages."""
        return html_builder.warning_count((self._edition.original or self._edition).app)

    def _can_keep(self) -> bool:
        config = self._builder.config
        is_known = {*config.extensions} <= _KNOWN and not is_set(config, "setup")
        has_extras = config.html_copy_source or config.html_last_updated_fmt is not None
        return is_known and not has_extras and can_share_frame(self._builder)

    def _is_self_contained(self, name: str) -> bool:
        """Tell whether a page is made from its own doctree and the Site, and no other doctree."""
        site = self._edition.site
        catalog = site.catalog
        page, facts = catalog.pages[name], catalog.facts[name]
        copies_text = name in catalog.entries_by_project or any(
            query.name == "entries" or query.layout == "bios" for query in facts.queries
        )
        in_toctree = html_builder.is_in_toctree(self._builder.env, name)
        is_special = page.kind == "paper" or f"{name}.embed.html" in site.documents
        is_special |= name in site.tags_by_page
        return not (facts.needs_sphinx or copies_text or in_toctree or is_special)

    def _shows_others(self, name: str) -> bool:
        """Tell whether a page's content may show a paper, or what another page says."""
        site = self._edition.site
        page, facts = site.catalog.pages[name], site.catalog.facts[name]
        is_landing = site.navigation.is_folder(name.removesuffix("/index"))
        return page.kind != "page" or is_landing or bool(facts.queries or _refs(site.catalog, name))

    def _stamp_of(self, name: str) -> str:
        site = self._edition.site
        view = self._edition.view(name)
        person = person_beside(view) or site.catalog.owner_of(name)
        beside = person and (
            person.id in site.catalog.papers_by_person,
            profile_links(view, person),
        )
        doctree = html_builder.doctree_file(self._builder, name).read_bytes()
        # The source's stamp is for front matter, which Sphinx takes out of the doctree.
        own = self._edition.domain.stamps[name], doctree, _stable_repr(site.catalog.facts[name])
        others = (self._others_stamp, *self._list_stamps(name)) if self._shows_others(name) else ()
        return digest(self._frame_stamp, *others, *own, repr((beside, files_of(site, name))))

    def _list_stamps(self, name: str) -> Iterator[str]:
        """Yield a digest of the papers in each of a page's lists, and of those that it counts."""
        catalog = self._edition.site.catalog
        page = catalog.pages[name]
        if page.kind == "profile":  # whose opening may count the papers
            papers = catalog.papers_by_person.get(page.owner or "", ())
            yield repr([(paper.year, paper.is_unpublished) for paper in papers])
        for query in (*catalog.facts[name].queries, automatic_list(catalog, page)):
            if query and query.name == "publications":
                yield digest(*map(catalog.stamp_of, select_papers(catalog, query)))

    @cached_property
    def _others_stamp(self) -> str:
        """A digest of every page's facts except its prose, and of each paper that a page names."""
        catalog = self._edition.site.catalog
        refs = (ref for name in catalog.pages for ref in _refs(catalog, name))
        named = (catalog.paper(ref.target) for ref in refs if ref.kind == "paper")
        papers = (catalog.stamp_of(paper) if paper else "" for paper in named)
        bare = partial(replace, text=(), characters=(), formula_characters="")
        return digest(*papers, *(_stable_repr(bare(each)) for each in catalog.facts.values()))

    @cached_property
    def _frame_stamp(self) -> str:
        """A digest of the settings, the theme's files, and all that the menus show."""
        builder, site = self._builder, self._edition.site
        catalog = site.catalog
        titles = [(catalog.title(p), catalog.facts[n].included) for n, p in catalog.pages.items()]
        frame = rendered(builder, "search", {"body": ""})
        return digest(site.stamp, html_builder.settings_stamp(builder), frame, repr(titles))


def _refs(catalog: Catalog, name: str) -> list[Ref]:
    """List what a page names in its front matter, roles, cards and entries."""
    facts = catalog.facts[name]
    refs = [*catalog.pages[name].papers, *facts.mentions, *(s.paper for s in facts.summaries)]
    return refs + [ref for entry in facts.entries for ref in entry.papers + entry.projects]


def _stable_repr(facts: Facts) -> str:
    """Return a ``repr`` of the facts that is the same in every process, with sets sorted."""
    values = (getattr(facts, each.name) for each in fields(facts))
    return repr([sorted(value) if isinstance(value, Set) else value for value in values])


def can_share_frame(builder: StandaloneHTMLBuilder) -> bool:
    """Tell whether no other theme, template or extension may treat each page differently."""
    config, modules = builder.config, html_builder.page_context_modules(builder)
    uses_our_maths = config.html_theme == "scholarfolio" and not config.templates_path
    is_utf8 = config.html_output_encoding == "utf-8"
    return uses_our_maths and is_utf8 and all(module.startswith(_KNOWN_HOOKS) for module in modules)


def rendered(builder: StandaloneHTMLBuilder, name: str, context: dict[str, object]) -> str:
    """Return the page that Sphinx would write, and leave no file."""
    file = Path(builder.doctreedir, "frame.html")
    try:
        builder.handle_page(name, context, "page.html", outfilename=file)
        return file.read_text("utf-8")
    finally:
        file.unlink(missing_ok=True)


class PaperFrame:
    """The HTML round every paper's page, rendered once from a sample paper, with slots."""

    def __init__(self, edition: Edition, sample: Paper) -> None:
        self._edition, self._site = edition, edition.site
        builder, name = cast("StandaloneHTMLBuilder", edition.app.builder), paper_page(sample)
        own = page_slots(self._site, name, {"sf_paper": sample}, builder.config)
        slots = PageSlots(*(f"\0{key}\0" if value else "" for key, value in own._asdict().items()))
        self._pieces = _SLOT.split(rendered(builder, name, {"body": "\0body\0", "sf_own": slots}))
        self._stamp = digest(self._site.stamp, *self._pieces)

    def stamp_of(self, paper: Paper) -> str:
        """Digest all that a paper's page is made from, or return "" if that cannot be known."""
        catalog = self._site.catalog
        if catalog.is_mentioned(paper):
            return ""
        return digest(self._stamp, catalog.stamp_of(paper), edit_address(self._site, paper))

    def page_of(self, paper: Paper) -> str:
        """Fill the frame for a paper, which gives the same HTML as Sphinx would write."""
        name, context, _ = paper_context(self._edition, paper)
        own = page_slots(self._site, name, context, self._edition.app.config)
        texts = {"head": own.head, "body": str(context["body"])}
        return "".join(
            texts.get(piece) or escape(getattr(own, piece)) if n % 2 else piece
            for n, piece in enumerate(self._pieces)
        )
