"""The citation styles that a site names, and the reference that each paper's page offers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.ext.domain import PortfolioDomain, domain_of
from scholarfolio.ext.languages.setting import labels_of
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.ext.site import Site, makes_website
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import Text
from scholarfolio.references.ahead import CitationsAhead, Order
from scholarfolio.references.style import Style, citation
from scholarfolio.references.styles import load_style

#: What a paper's page offers on a site that names no style.
USUAL_STYLE = "apa"
#: For fewer papers, starting a second process takes longer than it saves.
_AHEAD_FROM = 200


def load_styles(
    domain: PortfolioDomain, catalog: Catalog, labels: Labels, house: Style, confdir: Path
) -> tuple[dict[str, Style], list[Problem]]:
    queries = (
        query
        for facts in (*catalog.facts.values(), *catalog.printed_facts.values())
        for query in facts.queries
    )
    named = [(query.style, Location(query.location.file, query.style_line)) for query in queries]
    setting = place_in_conf(confdir, "scholarfolio_style")
    named += [(domain.settings.style, setting), (USUAL_STYLE if catalog.papers else "", setting)]
    styles, problems = {}, []
    for name, where in named:
        try:
            if name.lower() == "house":
                styles[name] = house
            elif name and name not in styles:
                styles[name] = load_style(name, domain.tree.root, labels, domain.cache)
        except Unusable as cause:
            problems.append(Problem(where, str(cause), "setting"))
    return styles, problems


def format_citations_ahead(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """In a cold build, the second core is idle while the pages are read."""
    domain = domain_of(env)
    is_worth_it = app.fresh_env_used and len(domain.library.papers) >= _AHEAD_FROM
    # With -j, Sphinx uses the other cores itself.
    if is_worth_it and makes_website(app.builder) and domain.only is None and app.parallel <= 1:
        style, root = domain.settings.style or USUAL_STYLE, domain.tree.root
        order = Order(root, style, labels_of(app), domain.cache, domain.library.stamp)
        domain.citations_ahead = CitationsAhead(order)


def prepare_citations(domain: PortfolioDomain, papers: Sequence[Paper]) -> None:
    """Format those of these papers together, which is faster than one by one."""
    _offered_style(domain.site).prepare(p for p in papers if p.key not in _made_ahead(domain))


def offered_citation(domain: PortfolioDomain, paper: Paper) -> Text:
    """The reference that a reader can copy from a paper's page."""
    return _made_ahead(domain).get(paper.key) or citation(_offered_style(domain.site), paper)


def _made_ahead(domain: PortfolioDomain) -> Mapping[str, Text]:
    return domain.citations_ahead.result() if domain.citations_ahead else {}


def _offered_style(site: Site) -> Style:
    return site.style_named(site.settings.style or USUAL_STYLE)
