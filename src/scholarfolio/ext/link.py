"""The link step: once every page is read, make the Catalog, and report what was typed wrong."""

import datetime
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.matching import Matcher

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.linking import link_site, link_translation
from scholarfolio.content.reading.notebooks import unread_notebooks
from scholarfolio.content.reading.site_files.bib_files import unread_bib_files
from scholarfolio.content.reading.site_files.unread import unread_files
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.content.urls import Urls
from scholarfolio.ext import hosts
from scholarfolio.ext.audience.in_print import InPrint
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.components.fragments import Fragments
from scholarfolio.ext.components.templates import Templates
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.files.fields import without_withheld_files
from scholarfolio.ext.languages.files import own_files
from scholarfolio.ext.languages.problems import untranslated_pages
from scholarfolio.ext.languages.setting import labels_of
from scholarfolio.ext.read.sources import bib_files
from scholarfolio.ext.report import report
from scholarfolio.ext.site import Site, makes_website
from scholarfolio.ext.styles import load_styles
from scholarfolio.ext.write.copied_files import linked_files
from scholarfolio.ext.write.footer import footer_files
from scholarfolio.model.problems import Problem
from scholarfolio.references.house import HouseStyle
from scholarfolio.storage.memo import Memo


def link(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Returns the pages to write."""
    domain, is_website = domain_of(env), makes_website(app.builder)
    included = sphinx_names.included_pages(env)
    facts = {name: replace(each, included=name in included) for name, each in domain.facts.items()}
    printed = {n: replace(page.facts, included=n in included) for n, page in domain.printed.items()}
    if domain.first:
        catalog, problems = link_translation(
            domain.tree, facts, printed, domain_of(domain.first).site.catalog
        )
    else:
        own = publication_files(domain.tree.root)
        catalog, problems = link_site(
            domain.tree, facts, printed, domain.library, own, today(), domain.cache
        )
    catalog, withheld = without_withheld_files(catalog, domain.gate)
    problems += withheld
    labels = labels_of(app)
    house = HouseStyle(labels)
    styles, style_problems = load_styles(domain, catalog, labels, house, Path(app.confdir))
    website = Urls(catalog, cache(app.builder.get_target_uri), app.config.html_baseurl)
    website = replace(website, languages=domain.languages)
    if domain.languages.is_later:
        website = replace(website, own_files=own_files(catalog, domain.tree.root, domain.languages))
    domain.site = Site(
        is_website=is_website,
        title=_title(app, catalog),
        catalog=catalog,
        settings=domain.settings,
        labels=labels,
        style=house,
        styles=styles,
        urls=website if is_website else Urls(catalog, quote),
        edit_base=hosts.edit_base(domain.settings.repository, app.config, Path(app.srcdir)),
    )
    if is_website:
        in_footer, unusable = footer_files(domain.site, domain.tree.root, domain.gate)
        domain.site, problems = replace(domain.site, footer_files=in_footer), problems + unusable
    language = domain.languages.current
    domain.templates = Templates(
        Path(app.confdir), app.config.templates_path, domain.cache, language
    )
    domain.listed_papers = Memo(domain.cache, "listed papers", language)
    domain.fragments = Fragments(app.builder, env.get_doctree)
    domain.in_print = InPrint(app.builder)
    if domain.first:
        problems += domain.setting_problems
    else:
        problems += _unread_files(app, domain.site)
        problems += untranslated_pages(domain.tree, domain.languages)
    # On every build, not only when a page is read: a second build must not look clean.
    problems += [*domain.tree.problems, *domain.library.problems, *style_problems]
    problems += (p for each in (*facts.values(), *printed.values()) for p in each.problems)
    report(problems)
    # Any page may show any fact. Those that can be kept are known once the Site is complete.
    return sorted(filter(domain.wants, env.found_docs))


def _unread_files(app: Sphinx, site: Site) -> Iterator[Problem]:
    copied = (each.source for each in linked_files(site, ()))
    listed = (*domain_of(app.env).settings.files, *app.config.html_extra_path)
    downloads = {*copied, *sphinx_names.downloads(app.env), *(str(p).strip("/") for p in listed)}
    is_excluded = Matcher(app.config.exclude_patterns)

    def is_accounted_for(file: str) -> bool:
        paths = (file, *map(str, PurePosixPath(file).parents[:-1]))
        return any(path in downloads or is_excluded(path) for path in paths)

    root, visibility = Path(app.srcdir), domain_of(app.env).tree.visibility
    yield from unread_bib_files(root, bib_files(app), is_accounted_for)
    if ".ipynb" not in app.config.source_suffix:
        yield from unread_notebooks(root, lambda f: is_accounted_for(f) or visibility.hides(f))
    used = {*_named_files(app, site), *app.config.html_static_path, *app.config.templates_path}
    tree, endings = domain_of(app.env).tree, tuple(app.config.source_suffix)
    yield from unread_files(tree, endings, lambda f: f in used or is_accounted_for(f))


def _named_files(app: Sphinx, site: Site) -> Iterator[str]:
    """Yield the files that pages include or show, and that settings name."""
    env, catalog = app.env, site.catalog
    paths = {Path(app.srcdir, path) for paths in env.dependencies.values() for path in paths}
    yield from (p.relative_to(app.srcdir).as_posix() for p in paths if p.is_relative_to(app.srcdir))
    yield from (image for facts in catalog.facts.values() for image in facts.images)
    yield from (page.image for page in catalog.pages.values())
    yield from (person.photo for person in catalog.people.values())
    yield from (paper.preview for paper in catalog.papers)
    yield from filter(None, (app.config.html_logo, app.config.html_favicon))


def today() -> datetime.date:
    if (epoch := os.environ.get("SOURCE_DATE_EPOCH", "")).isdigit():
        return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
    return datetime.date.today()


def _title(app: Sphinx, catalog: Catalog) -> str:
    if title := domain_of(app.env).settings.title:
        return title
    if is_set(app.config, "html_title") or is_set(app.config, "project"):
        return str(app.config.html_title or app.config.project)
    if person := catalog.root_researcher:
        return person.name
    return catalog.title(catalog.pages[app.config.root_doc])
