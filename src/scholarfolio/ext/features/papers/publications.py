"""{publications}: a list of papers, with its filter."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from docutils import nodes
from markupsafe import Markup

from scholarfolio.content.lists import (
    Groups,
    ListPart,
    has_filter,
    select_papers,
    type_heading,
    year_heading,
)
from scholarfolio.content.tags import spellings_by_tag
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes, bullets, raw
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.templates import View
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.facts import Query
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import distinct_names
from scholarfolio.model.slugs import alphabetical
from scholarfolio.references.house import legend
from scholarfolio.references.listing import Listing, list_papers

#: The chart goes back no further, so that one mistyped year cannot stretch it.
_CHART_YEARS = 80


class Layout(NamedTuple):
    """The look of a list's rows on the website."""

    macro: str  #: the macro of papers.html that makes a row
    css_class: str


LAYOUTS = {
    "list": Layout("row", "sf-tiled"),
    "showcase": Layout("showcase", "sf-showcase"),
    "compact": Layout("row", "sf-compact"),
}
OPTIONS: tuple[str, ...] = (
    "people", "limit", "group-by", "selected", "papers", "type", "since", "until", "tags",
    "while-members", "style", "numbered", "mark", "counted", "sort", "layout", "unless-selected",
)  # fmt: skip
#: From this length, the browser lays out only the rows in view.
_LONG = 200
#: Stands for the way to the site's root, in a row that many pages share.
_UP = "\0up\0"
#: Stands for the paper's number, in the same way.
_NUMBER = "\0number\0"


def listing_of(query: Query, site: Site) -> Listing:
    papers, style = select_papers(site.catalog, query), site.style_named(query.style)
    return list_papers(
        papers, query, style, site.catalog, site.labels, site.lettering(query.docname)
    )


def draw(query: Query, canvas: Canvas) -> Nodes:
    listing = listing_of(query, canvas.site)
    if not canvas.site.is_website:
        return _plain(listing, canvas)
    if not (papers := listing.papers):
        return []
    parts = canvas.site.list_parts.get(query, ()) if query.docname == canvas.docname else ()
    head = ""
    if has_filter(query, len(papers)):
        canvas.filters += 1
        suffix = str(canvas.filters) if canvas.filters > 1 else ""
        head = filter_html(canvas, papers, suffix, parts, counted=query.counted)
    groups = (listing.part(parts[0].papers) if parts else listing).groups
    lists = _groups_html(canvas, groups, listing, query.layout)
    body = [node for name, rows in lists for node in canvas.section(name, raw(rows))]
    return [div("sf-publications", raw(head), *body, canvas.html("filter", "foot", papers, parts))]


def _plain(listing: Listing, canvas: Canvas) -> Nodes:
    def line(paper: Paper) -> Nodes:
        number = listing.numbers.get(paper.key)
        words = canvas.citation(paper, listing.style)
        return [nodes.Text(f"[{number}] "), *words] if number else words

    lists = ((name, bullets(map(line, papers))) for name, papers in listing.groups)
    return [node for name, items in lists for node in canvas.section(name, items)]


def part_html(view: View, title: str, query: Query, papers: Sequence[Paper]) -> Markup:
    """Render the content of a page on which a long list continues."""
    listing, parts = listing_of(query, view.site), view.site.list_parts[query]
    part = listing.part(papers)
    lists = _groups_html(view, part.groups, part, query.layout)
    head = filter_html(view, listing.papers, "", parts, counted=query.counted)
    return view.render("filter", "part", title, head, lists, listing.papers, parts)


def _groups_html(
    view: View, groups: Groups[Paper], listing: Listing, layout_name: str
) -> list[tuple[str, Markup]]:
    """Render the rows of some of a list's groups, and return each group's with its heading."""
    layout = LAYOUTS[layout_name or "list"]
    anywhere, whole, style = copy(view), listing.papers, listing.style
    anywhere.urls = view.urls.reached_by(_UP)

    def row(paper: Paper) -> str:
        html = view.templates.rows.remember(
            lambda: str(anywhere.render("papers", layout.macro, paper, style, _NUMBER)),
            *(layout.macro, style.stamp, view.catalog.stamp_of(paper)),
        )
        number = listing.numbers.get(paper.key)
        return html.replace(_NUMBER, f'<p class="sf-number">[{number}]</p>' if number else "")

    pictured = sum(bool(view.catalog.teaser(paper)) for paper in whole)
    classes = (
        layout.css_class,
        "sf-teased" if pictured * 3 >= len(whole) else "",  # so the pictures' column is wider
        "sf-long" if len(whole) >= _LONG else "",
        "sf-numbered" if listing.numbers else "",
    )
    css, up = "".join(f" {each}" for each in classes if each), view.urls.up or ""
    rows = ((name, "".join(map(row, papers)).replace(_UP, up)) for name, papers in groups)
    return [(name, view.render("papers", "rows", Markup(html), css)) for name, html in rows]


def gather(query: Query, into: Gatherer) -> Content:
    if into.is_cv and query.group_by == "year" and not query.numbered:
        query = replace(query, group_by="type")
    into.note_undated(select_papers(into.catalog, query.at_any_time), query.window)
    # A CV's list of one type has a typed heading already.
    is_named = into.is_cv and len(query.types) == 1 and query.group_by == "type"
    query = replace(query, group_by="none") if is_named else query
    return gather_papers(select_papers(into.catalog, query), query, into)


def gather_papers(papers: Sequence[Paper], query: Query, into: Gatherer) -> Content:
    if into.overrides.tallied:
        papers = into.tally.count(papers, query.window)
    if into.is_completing:
        papers = [paper for paper in papers if paper.key not in into.shown_papers]
    runs_on = into.is_cv and not query.numbered
    listing = list_papers(
        papers, query, into.style_named(query.style), into.catalog, into.labels, into.lettering
    )
    made = gather_legend(listing.papers, into)
    for heading, found in listing.groups:
        numbers = (None if runs_on else listing.numbers.get(paper.key, 0) for paper in found)
        items = (into.paper_item(p, listing.style, n) for p, n in zip(found, numbers, strict=True))
        made += content.under(heading, list(items))
    return made


def gather_legend(papers: Sequence[Paper], into: Gatherer) -> Content:
    items = [{"mark": mark, "meaning": meaning} for mark, meaning in legend(papers, into.labels)]
    return [model.Legend(items)] if items else []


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
    shown = {name: view.labels.tag(name) for name in spellings}
    members = distinct_names(person for p in papers for person in view.catalog.members_on(p))
    facets = {
        "person": dict(sorted(members.items(), key=lambda member: alphabetical(member[1]))),
        "year": {name: name for name in counts},
        "type": {p.category or p.type: type_heading(p, view.labels) for p in papers},
        "tag": dict(sorted(shown.items(), key=lambda tag: alphabetical(tag[1]))),
        "spellings": spellings,
    }
    chart = [(year, counts[str(year)]) for year in span]
    return view.render("filter", "filter", len(papers), facets, chart, suffix, parts, counted)
