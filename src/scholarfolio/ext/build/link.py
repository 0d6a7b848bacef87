"""The link step: once every page is read, make the Catalog, and report what was typed wrong."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.util.matching import Matcher

from scholarfolio.content.calendar_entries import CALENDAR
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.emptiness import without_empty_pages
from scholarfolio.content.linking import link_pages, link_papers
from scholarfolio.content.reading.unread import (
    unread_bib_files,
    unread_files,
    unread_notebooks,
)
from scholarfolio.content.urls import Urls
from scholarfolio.ext.build.configure import hosts
from scholarfolio.ext.build.private import private_problems
from scholarfolio.ext.build.translations import first_labels, untranslated_pages
from scholarfolio.ext.build.wanted_pages import wanted_pages
from scholarfolio.ext.build.write.calendar_file import makes_calendar
from scholarfolio.ext.compat import bibtex, sphinx_names
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.private_reader import reads_private
from scholarfolio.ext.core.settings import bib_files
from scholarfolio.ext.core.site import Site, makes_website
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.frame.footer import footer_files
from scholarfolio.ext.features.papers.styles import load_styles
from scholarfolio.ext.files.copied_files import linked_files, own_files
from scholarfolio.ext.files.fields import without_withheld_files
from scholarfolio.model.problems import Problem
from scholarfolio.references.house import HouseStyle


def link(edition: Edition, builder: Builder, config: Config) -> list[str]:
    """Make the edition's Site from all that was read, and return the pages to write."""
    tree, shared, is_website = edition.tree, edition.shared, makes_website(builder)
    catalog, problems = _catalog(edition)
    catalog, withheld = without_withheld_files(catalog, shared.gate)
    if is_website and not reads_private((edition.original or edition).app):  # an export needs all
        catalog = without_empty_pages(catalog, edition.labels, wanted_pages(edition, catalog))
    styles, style_problems = load_styles(edition, catalog, house := HouseStyle(edition.labels))
    has_calendar, calendar_notes = makes_calendar(edition, catalog) if is_website else (False, [])
    site = Site(
        is_website=is_website,
        title=edition.settings.title or _title(config, catalog),
        catalog=catalog,
        settings=edition.settings,
        labels=edition.labels,
        style=house,
        styles=styles,
        urls=_website_urls(edition, catalog, has_calendar) if is_website else Urls(catalog, quote),
        edit_base=hosts.edit_base(edition.settings.repository, config, edition.root),
        cited=bibtex.papers_by_page(edition.env, catalog),
        first_labels=first_labels(edition),
        translated_now=tuple(sorted(tree.translated_now)),
        has_calendar=has_calendar,
    )
    if is_website:
        in_footer, unusable = footer_files(site, tree.root, shared.gate)
        site, problems = replace(site, footer_files=in_footer), problems + unusable
    edition.use_site(site)
    bibtex.cite_paper_pages(builder, catalog, is_website=is_website)
    if not edition.original:
        problems += [*_unread_files(edition), *untranslated_pages(tree, edition.languages)]
        problems += [*private_problems(edition), *calendar_notes]
    # On every build, not only when a page is read: a second build must not look clean.
    problems += [*edition.setting_problems, *tree.problems, *shared.library.problems]
    report([*problems, *withheld, *style_problems])
    # Any page may show any fact. The pages that can be kept are known once the Site is complete.
    return sorted(filter(edition.writes, edition.env.found_docs))


def _catalog(edition: Edition) -> tuple[Catalog, list[Problem]]:
    tree, shared, domain = edition.tree, edition.shared, edition.domain
    # A translation holds the entries that its original includes, whether it has that line or not.
    included = sphinx_names.included_pages((edition.original or edition).env)
    facts, printed = (
        {name: replace(each, included=name in included, outline=None) for name, each in by_page}
        for by_page in (domain.facts.items(), ((n, p.facts) for n, p in domain.printed.items()))
    )
    if edition.original:
        catalog, problems = edition.original.site.catalog, list[Problem]()
    else:
        catalog, problems = link_papers(tree, shared.library, edition.today, shared.cache)
    catalog, page_problems = link_pages(tree, facts, printed, catalog, edition.zone)
    problems += (p for each in (*facts.values(), *printed.values()) for p in each.problems)
    return catalog, problems + page_problems


def _website_urls(edition: Edition, catalog: Catalog, has_calendar: bool) -> Urls:
    app, languages = edition.app, edition.languages
    own = own_files(catalog, edition.root, languages) if edition.original else frozenset()
    own |= {CALENDAR} if edition.original and has_calendar else set()
    urls = Urls(catalog, cache(app.builder.get_target_uri), app.config.html_baseurl)
    return replace(urls, languages=languages, own_files=own)


def _unread_files(edition: Edition) -> Iterator[Problem]:
    app, site, tree = edition.app, edition.site, edition.tree
    copied = (each.source for each in linked_files(site, ()))
    listed = (*edition.settings.files, *app.config.html_extra_path)
    downloads = {*copied, *sphinx_names.downloads(app.env), *(str(p).strip("/") for p in listed)}
    is_excluded = Matcher(app.config.exclude_patterns)

    def is_accounted_for(file: str) -> bool:
        paths = (file, *map(str, PurePosixPath(file).parents[:-1]))
        return any(path in downloads or is_excluded(path) for path in paths)

    root, visibility = edition.root, tree.visibility
    yield from unread_bib_files(visibility, bib_files(app), is_accounted_for)
    if ".ipynb" not in app.config.source_suffix:
        yield from unread_notebooks(root, lambda f: is_accounted_for(f) or visibility.hides(f))
    used = {*_named_files(app, site), *app.config.html_static_path, *app.config.templates_path}
    endings = tuple(app.config.source_suffix)
    yield from unread_files(tree, endings, lambda f: f in used or is_accounted_for(f))


def _named_files(app: Sphinx, site: Site) -> Iterator[str]:
    """Yield the files that pages include or show, and that settings name."""
    env, catalog = app.env, site.catalog
    paths = {Path(app.srcdir, path) for paths in env.dependencies.values() for path in paths}
    yield from (p.relative_to(app.srcdir).as_posix() for p in paths if p.is_relative_to(app.srcdir))
    yield from (image for facts in catalog.facts.values() for image in facts.images)
    yield from (entry.image.path for entry in catalog.entries if entry.image)
    yield from (page.image for page in catalog.pages.values())
    yield from (person.photo for person in catalog.people.values())
    yield from (paper.preview for paper in catalog.papers)
    yield from filter(None, (app.config.html_logo, app.config.html_favicon))


def _title(config: Config, catalog: Catalog) -> str:
    if is_set(config, "html_title") or is_set(config, "project"):
        return str(config.html_title or config.project)
    if person := catalog.root_researcher:
        return person.name
    return catalog.title(catalog.pages[config.root_doc])
