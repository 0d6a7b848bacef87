"""{publications}: a list of papers, with its filter."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from markupsafe import Markup

from scholarfolio.content.list_parts import ListPart, has_filter
from scholarfolio.content.lists import (
    group_papers,
    select_papers,
    type_heading,
    year_heading,
)
from scholarfolio.documents import content, model
from scholarfolio.documents.model import Content
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.components.canvas import Canvas, Nodes, bullets, raw
from scholarfolio.ext.components.templates import View
from scholarfolio.ext.documents.gatherer import Gatherer
from scholarfolio.model.paper import Paper
from scholarfolio.model.query import Query
from scholarfolio.references.house import legend

OPTIONS: tuple[str, ...] = (
    "people", "limit", "group-by", "selected", "papers", "type", "since", "tags",
)  # fmt: skip
#: From this length, the browser lays out only the rows in view.
_LONG = 200
#: Stands for the way to the site's root, in a row that many pages share.
_UP = "\0up\0"


def draw(query: Query, canvas: Canvas) -> Nodes:
    groups = group_papers(select_papers(canvas.catalog, query), query.group_by, canvas.labels)
    if not canvas.site.is_website:
        lists = ((name, bullets(map(canvas.citation, papers))) for name, papers in groups)
        return [node for name, items in lists for node in canvas.section(name, items)]
    if not (papers := [paper for _, found in groups for paper in found]):
        return []
    parts = canvas.site.list_parts.get(query, ()) if query.docname == canvas.docname else ()
    head = ""
    if has_filter(query, len(papers)):
        canvas.filters += 1
        head = filter_html(canvas, papers, str(canvas.filters) if canvas.filters > 1 else "", parts)
    if parts:
        groups = group_papers(parts[0].papers, query.group_by, canvas.labels)
    sections = (canvas.section(name, raw(rows_html(canvas, ps, papers))) for name, ps in groups)
    body = [node for section in sections for node in section]
    return [div("sf-publications", raw(head), *body, canvas.html("filter", "foot", papers, parts))]


def part_html(view: View, title: str, query: Query, papers: Sequence[Paper]) -> Markup:
    """The content of a page on which a long list continues."""
    groups = group_papers(papers, query.group_by, view.labels)
    lists = [(heading, rows_html(view, found, papers)) for heading, found in groups]
    return view.render("filter", "part", title, lists, papers, view.site.list_parts[query])


def rows_html(view: View, papers: Sequence[Paper], whole: Sequence[Paper]) -> Markup:
    """Some papers of the list ``whole``. Badges get a column if a third of its rows have one."""
    anywhere, rows = copy(view), view.templates.shared
    anywhere.urls = replace(view.urls, up=_UP)
    for paper in papers:
        if paper.key not in rows:
            rows[paper.key] = anywhere.render("papers", "row", paper)
    html = "".join(rows[paper.key] for paper in papers).replace(_UP, view.urls.up or "")
    has_column = sum(bool(paper.abbr or paper.preview) for paper in whole) * 3 >= len(whole)
    classes = " sf-badged" * has_column + " sf-long" * (len(whole) >= _LONG)
    return view.render("papers", "rows", Markup(html), classes)


def filter_html(
    view: View, papers: Sequence[Paper], suffix: str, parts: Sequence[ListPart]
) -> Markup:
    years = {paper.year for paper in papers if paper.year}
    span = range(max(min(years), max(years) - 79), max(years) + 1) if len(years) > 1 else ()
    counts = Counter(year_heading(paper, view.labels) for paper in papers)
    tags = sorted({tag for p in papers for tag in p.tags}, key=lambda tag: (tag.lower(), tag))
    facets = {
        "year": {name: name for name in counts},
        "type": {p.category or p.type: type_heading(p, view.labels) for p in papers},
        "tag": {tag: tag for tag in tags},
    }
    chart = [(year, counts[str(year)]) for year in span]
    return view.render("filter", "filter", len(papers), facets, chart, suffix, parts[1:])


def gather(query: Query, into: Gatherer) -> Content:
    by = "none" if query.group_by == "none" else "type"
    return gather_papers(select_papers(into.catalog, query), into, by, named=len(query.types) == 1)


def gather_papers(papers: Sequence[Paper], into: Gatherer, by: str, *, named: bool) -> Content:
    """``named``: the author chose one type, and so has given it a heading of their own."""
    into.shown_papers.update(paper.key for paper in papers)
    made = gather_legend(papers, into)
    for heading, found in group_papers(papers, by, into.labels):
        made += content.under("" if named else heading, [model.PaperItem(p.key, []) for p in found])
    return made


def gather_legend(papers: Sequence[Paper], into: Gatherer) -> Content:
    items = [{"mark": mark, "meaning": meaning} for mark, meaning in legend(papers, into.labels)]
    return [model.Legend(items)] if items else []
