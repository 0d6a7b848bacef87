"""The filter above a list of papers: its choices, and its chart of papers per year."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from scholarfolio.content.catalog import fold
from scholarfolio.content.lists.parts import ListPart
from scholarfolio.content.lists.selection import type_heading, year_heading
from scholarfolio.content.tags import spellings_by_tag
from scholarfolio.ext.core.view import View
from scholarfolio.model.paper import Paper

#: The chart goes back no further, so that one mistyped year cannot stretch it.
_CHART_YEARS = 80


def filter_html(
    view: View,
    papers: Sequence[Paper],
    suffix: str,
    parts: Sequence[ListPart],
    *,
    counted: bool = False,
) -> Markup:
    """Render the filter of a whole list. ``suffix`` tells a page's filters apart in its address."""
    years = {paper.year for paper in papers if paper.year}
    span = range(min(years), max(years) + 1)[-_CHART_YEARS:] if len(years) > 1 else ()
    counts = Counter(year_heading(paper, view.labels) for paper in papers)
    tags = spellings_by_tag(sorted({tag for paper in papers for tag in paper.tags}))
    spellings = {names[-1]: names for _, names in sorted(tags.items())}
    members = {person.id: person.name for p in papers for person in view.catalog.members_on(p)}
    facets = {
        "person": dict(sorted(members.items(), key=lambda member: fold(member[1]))),
        "year": {name: name for name in counts},
        "type": {p.category or p.type: type_heading(p, view.labels) for p in papers},
        "tag": {name: view.labels.tag(name) for name in spellings},
        "spellings": spellings,
    }
    chart = [(year, counts[str(year)]) for year in span]
    return view.render("filter", "filter", len(papers), facets, chart, suffix, parts, counted)
