"""The link step: once every page is read, make the Catalog and report every problem."""

import datetime
import os
from functools import cache
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.content.addresses import Addresses
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.labels import load_labels
from scholarfolio.content.linking import link_site
from scholarfolio.content.navigation import Navigation
from scholarfolio.content.tree import publication_files
from scholarfolio.ext import hosts
from scholarfolio.ext.config import is_set
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.fragments import Fragments
from scholarfolio.ext.report import report
from scholarfolio.ext.settings import read_settings
from scholarfolio.ext.site import Site, makes_website


def _link(app: Sphinx, env: BuildEnvironment) -> list[str]:
    domain, root = domain_of(env), Path(app.srcdir)
    settings, problems = read_settings(app.config, Path(app.confdir))
    catalog, linking_problems = link_site(
        domain.tree, domain.facts, domain.library.papers, publication_files(root), _today()
    )
    labels = load_labels(app.config.language, settings.labels)
    included = {name for names in env.included.values() for name in names}
    uri = cache(app.builder.get_target_uri) if makes_website(app.builder) else quote
    domain.site = Site(
        is_website=makes_website(app.builder),
        title=_title(app, catalog),
        catalog=catalog,
        settings=settings,
        labels=labels,
        addresses=Addresses(uri, app.config.html_baseurl),
        navigation=Navigation(catalog, labels, hidden=included),
        edit_base=hosts.edit_base(settings.repository, app.config, root),
        fragments=Fragments(app.builder),
    )
    # On every build, not only when a page is read: a second build must not look clean.
    problems += [*domain.tree.problems, *domain.library.problems, *linking_problems]
    report(problems + [problem for facts in catalog.facts.values() for problem in facts.problems])
    # Any page may show any fact, and writing them all is what keeps a rebuild right.
    return sorted(env.found_docs if domain.only is None else env.found_docs & domain.only)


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
