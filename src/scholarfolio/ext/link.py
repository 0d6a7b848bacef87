"""The link step: once every page is read, make the Catalog and report every problem."""

import datetime
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.linking import link_site
from scholarfolio.content.navigation import Navigation
from scholarfolio.content.reading.tree import Tree, publication_files
from scholarfolio.content.urls import Urls
from scholarfolio.ext import hosts
from scholarfolio.ext.components.fragments import Fragments
from scholarfolio.ext.config import is_set
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.settings import read_settings
from scholarfolio.ext.site import Site, makes_website
from scholarfolio.i18n.catalogues import load_labels


def _link(app: Sphinx, env: BuildEnvironment) -> list[str]:
    domain, root = domain_of(env), Path(app.srcdir)
    settings, problems = read_settings(app.config, Path(app.confdir))
    included = {name for names in env.included.values() for name in names}
    facts = {name: replace(each, included=name in included) for name, each in domain.facts.items()}
    catalog, linking_problems = link_site(
        domain.tree, facts, domain.library.papers, _published_bib_files(domain.tree), _today()
    )
    labels = load_labels(app.config.language, settings.labels)
    uri = cache(app.builder.get_target_uri) if makes_website(app.builder) else quote
    domain.site = Site(
        is_website=makes_website(app.builder),
        title=_title(app, catalog),
        catalog=catalog,
        settings=settings,
        labels=labels,
        addresses=Urls(uri, app.config.html_baseurl),
        navigation=Navigation(catalog, labels),
        edit_base=hosts.edit_base(settings.repository, app.config, root),
        fragments=Fragments(app.builder),
    )
    # On every build, not only when a page is read: a second build must not look clean.
    problems += [*domain.tree.problems, *domain.library.problems, *linking_problems]
    report(problems + [problem for each in facts.values() for problem in each.problems])
    # Any page may show any fact, and writing them all is what keeps a rebuild right.
    return sorted(env.found_docs if domain.only is None else env.found_docs & domain.only)


def _published_bib_files(tree: Tree) -> list[str]:
    """A person who is a draft takes their refs.bib with them."""
    return [
        file
        for file in publication_files(tree.root)
        if (profile := file.replace("refs.bib", "index")) in tree.pages
        or not (tree.root / f"{profile}.md").exists()
    ]


def _today() -> datetime.date:
    if (epoch := os.environ.get("SOURCE_DATE_EPOCH", "")).isdigit():
        return datetime.datetime.fromtimestamp(int(epoch), datetime.UTC).date()
    return datetime.date.today()


def _title(app: Sphinx, catalog: Catalog) -> str:
    if is_set(app.config, "html_title") or is_set(app.config, "project"):
        return str(app.config.html_title or app.config.project)
    if person := catalog.root_researcher:
        return person.name
    return catalog.title(catalog.pages[app.config.root_doc])


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _link, priority=600)
