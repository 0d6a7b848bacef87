"""The citation styles that a site names, and the reference that each paper's page offers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import Text
from scholarfolio.references.ahead import CitationJob, CitationsAhead
from scholarfolio.references.style import Style, citation
from scholarfolio.references.styles import load_style

#: What a paper's page offers on a site that names no style.
USUAL_STYLE = "apa"
#: For fewer papers, starting a second process takes longer than it saves.
_AHEAD_FROM = 200


def load_styles(
    edition: Edition, catalog: Catalog, house: Style
) -> tuple[dict[str, Style], list[Problem]]:
    queries = (
        query
        for facts in (*catalog.facts.values(), *catalog.printed_facts.values())
        for query in facts.queries
    )
    named = [(query.style, Location(query.location.file, query.style_line)) for query in queries]
    env = edition.env
    in_print = (page.names["cite"] for page in edition.domain.printed.values())
    for data in (env.domains["cite"].data, *in_print):
        named += (
            (name, locate(env, env.doc2path(page), line))
            for name, page, line in bibtex.named_styles(data)
        )
    setting = place_in_conf(Path(edition.app.confdir), "scholarfolio_style")
    named += [(edition.settings.style, setting), (USUAL_STYLE if catalog.papers else "", setting)]
    styles, problems = {}, []
    for name, where in named:
        try:
            if name and name not in styles:
                styles[name] = style_called(name, edition, house)
        except Unusable as cause:
            problems.append(Problem(where, str(cause), "setting"))
    return styles, problems


def style_called(name: str, edition: Edition, house: Style) -> Style:
    """Load a style by its name or file, or raise Unusable."""
    if name.lower() == "house":
        return house  # the site's own object, by which templates know the house style
    return load_style(name, edition.root, edition.labels, edition.shared.cache)


def format_citations_ahead(edition: Edition) -> None:
    """Start formatting references on the second core, which is idle while a cold build reads."""
    shared, style = edition.shared, edition.settings.style or USUAL_STYLE
    if edition.works_ahead and len(shared.library.papers) >= _AHEAD_FROM:
        job = CitationJob(edition.root, style, edition.labels, shared.cache, shared.library.stamp)
        edition.citations_ahead = CitationsAhead(job)


def prepare_citations(edition: Edition, papers: Sequence[Paper]) -> None:
    """Format the references that these papers still lack, which is faster all at once."""
    offered_style(edition.site).prepare(p for p in papers if p.key not in _made_ahead(edition))


def offered_citation(edition: Edition, paper: Paper) -> Text:
    """Return the reference that a reader can copy from a paper's page."""
    return _made_ahead(edition).get(paper.key) or citation(offered_style(edition.site), paper)


def _made_ahead(edition: Edition) -> Mapping[str, Text]:
    return edition.citations_ahead.result() if edition.citations_ahead else {}


def offered_style(site: Site) -> Style:
    return site.style_named(site.settings.style or USUAL_STYLE)
