"""Keeping typed pages that show nothing from elsewhere, while they and their frame are the same.

A page with a list, a picture or a link into the site is written on every build.
"""

from collections.abc import Callable, Set
from functools import cached_property

from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.components.frame import person_beside
from scholarfolio.ext.components.profile import profile_links
from scholarfolio.ext.components.templates import View
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.write.pages.paper_frame import can_share_frame, rendered
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.storage.cache import digest

#: Any other extension may put anything on a page as it is written.
_KNOWN = {"scholarfolio", "myst_parser", "myst_nb", "sphinx_design", "sphinxcontrib.bibtex"}


class PlainPages:
    def __init__(
        self, builder: StandaloneHTMLBuilder, folder: OutputFolder, file_of: Callable[[str], str]
    ) -> None:
        self._builder, self._folder, self._file_of = builder, folder, file_of
        self._domain = domain_of(builder.env)

    def write_unless_kept(self, docnames: Set[str], write: Callable[[Set[str]], None]) -> None:
        """``write`` is Sphinx's own way of writing pages."""
        folder, plain = self._folder, filter(self._is_plain, docnames if self._can_keep() else ())
        files = {name: self._file_of(name) for name in plain}
        earlier = (name for name, file in files.items() if folder.was_stamped(file))
        kept = {name for name in earlier if folder.keep(files[name], self._stamp_of(name))}
        warnings = sphinx_names.warning_count(self._builder)
        if rest := set(docnames) - kept:
            write(rest)
        if sphinx_names.warning_count(self._builder) == warnings:  # a kept page repeats none
            for name in files.keys() - kept:
                folder.stamp(files[name], self._stamp_of(name))

    def _can_keep(self) -> bool:
        config = self._builder.config
        is_known = {*config.extensions} <= _KNOWN and not sphinx_names.is_set(config, "setup")
        has_extras = config.html_copy_source or config.html_last_updated_fmt is not None
        return is_known and not has_extras and can_share_frame(self._builder)

    def _is_plain(self, name: str) -> bool:
        """Whether it gets nothing for its kind, its front matter or its place either."""
        site = self._domain.site
        page = site.catalog.pages[name]
        return (
            site.catalog.facts[name].is_plain
            and page.kind == "page"
            and not (page.papers or page.downloads)
            and not site.navigation.is_folder(name.removesuffix("/index"))
            and not any(sphinx_names.toctree_neighbours(self._builder, name))
        )

    def _stamp_of(self, name: str) -> str:
        site = self._domain.site
        view = View(site, self._domain.templates, name)
        person = person_beside(view)
        beside = person and (
            person.id in site.catalog.papers_by_person,
            profile_links(view, person),
        )
        own = sphinx_names.doctree_file(self._builder, name).read_bytes()
        return digest(self._shared, own, repr(site.catalog.facts[name]), repr(beside))

    @cached_property
    def _shared(self) -> str:
        """Of the settings, the theme's files, and all that the menus show."""
        builder, site = self._builder, self._domain.site
        catalog = site.catalog
        titles = [(catalog.title(p), catalog.facts[n].included) for n, p in catalog.pages.items()]
        frame = rendered(builder, "search", {"body": ""})
        return digest(site.stamp, sphinx_names.settings_stamp(builder), frame, repr(titles))
