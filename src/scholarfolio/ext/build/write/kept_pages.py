"""Keeping a typed page's file while all that it is made from stays the same."""

from collections import Counter
from collections.abc import Callable, Iterator, Set
from dataclasses import fields, replace
from functools import cached_property, partial
from itertools import chain
from typing import cast

from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.lists import automatic_list, select_papers
from scholarfolio.ext.build.lookups import LookupStamps
from scholarfolio.ext.build.write.paper_frame import can_share_frame, rendered
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.core.log import collecting_reports
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.downloads import files_of
from scholarfolio.ext.features.frame.menus import person_beside
from scholarfolio.ext.features.profile import profile_links
from scholarfolio.model.facts import Facts
from scholarfolio.model.links import Ref
from scholarfolio.storage.cache import digest

#: The extensions that we know. Any other may put anything on a page as it is written.
_KNOWN = {"scholarfolio", "myst_parser", "myst_nb", "sphinx_design", "sphinxcontrib.bibtex"}


class KeptPages:
    def __init__(self, edition: Edition, file_of: Callable[[str], str]) -> None:
        self._edition, self._folder, self._file_of = edition, edition.shared.folder, file_of
        self._builder = cast("StandaloneHTMLBuilder", edition.app.builder)
        self._lookups = LookupStamps(edition)

    def write_unless_kept(self, docnames: Set[str], write: Callable[[Set[str]], None]) -> None:
        """Pass the pages that cannot be kept to ``write``, Sphinx's own way to write pages."""
        folder, names = self._folder, docnames if self._can_keep() else ()
        uses = Counter(map(self._file_of, names))  # two pages at one address are both written
        ours = {name: self._file_of(name) for name in names if self._is_self_contained(name)}
        files = {name: file for name, file in ours.items() if uses[file] == 1}
        cache = self._edition.shared.cache
        key = cache.key("images of kept pages", self._edition.languages.current)
        before: dict[str, list[str]] = cache.load(key) or {}
        earlier = (name for name in before.keys() & files if folder.was_stamped(files[name]))
        kept = {n: before[n] for n in earlier if folder.keep(files[n], self._stamp_of(n))}
        html_builder.copy_images_too(self._builder, chain(*kept.values()))
        rest = docnames - kept.keys()
        quiet = self._write_and_watch(rest, write) if rest else {}
        for name in quiet.keys() & files:
            folder.stamp(files[name], self._stamp_of(name))
        cache.store(key, kept | quiet)

    def _write_and_watch(
        self, names: Set[str], write: Callable[[Set[str]], None]
    ) -> dict[str, list[str]]:
        """Write pages, and return the images of each page that drew no warning.

        A kept page would repeat no warning. A page is resolved before it is noted, and written
        before the next page is noted.
        """
        images: dict[str, list[str]] = {}
        counts = [0]

        def note(name: str, files: list[str]) -> None:
            images[name] = files
            counts.append(len(reports))

        html_builder.watch_pages(self._builder, note)
        with collecting_reports() as reports:
            write(names)
        counts.append(len(reports))
        if reports and html_builder.writes_in_parallel(self._builder):  # whose warnings come last
            return {}
        return {name: images[name] for n, name in enumerate(images) if counts[n] == counts[n + 2]}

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
        return not ("unknown" in facts.looks_up or copies_text or in_toctree or is_special)

    def _shows_others(self, name: str) -> bool:
        """Tell whether a page's content may show a paper, or what another page says."""
        site = self._edition.site
        page, facts = site.catalog.pages[name], site.catalog.facts[name]
        is_landing = site.navigation.is_folder(name.removesuffix("/index"))
        has_lists = facts.queries or _refs(site.catalog, name) or self._lookups.needs_library(name)
        return page.kind != "page" or is_landing or bool(has_lists)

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
        looked_up, files = self._lookups.stamps_of(name), files_of(site, name)
        return digest(self._frame_stamp, *others, *own, *looked_up, repr((beside, files)))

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
