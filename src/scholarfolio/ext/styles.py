"""Loading the citation styles that a site names."""

from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.ext.domain import PortfolioDomain
from scholarfolio.ext.settings import place_in_conf
from scholarfolio.ext.site import Site
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.problems import Location, Problem
from scholarfolio.references.style import Style
from scholarfolio.references.styles import load_style

#: What a paper's page offers on a site that names no style.
USUAL_STYLE = "apa"


def load_styles(
    domain: PortfolioDomain, catalog: Catalog, labels: Labels, house: Style, confdir: Path
) -> tuple[dict[str, Style], list[Problem]]:
    queries = (query for facts in catalog.facts.values() for query in facts.queries)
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


def offered_style(site: Site) -> Style:
    """The style of the reference that a reader can copy from a paper's page."""
    return site.style_named(site.settings.style or USUAL_STYLE)
