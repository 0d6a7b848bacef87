"""A title for a page with none: its person's name, ``title:``, a headline or its file's name."""

from docutils import nodes

from scholarfolio.content.reading.frontmatter import FrontMatter
from scholarfolio.ext.core.canvas import from_spans
from scholarfolio.ext.core.nodes import ancestors, blocks_in, give_anchor
from scholarfolio.ext.core.state import Edition
from scholarfolio.maths.mathml import complaint
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.model.slugs import humanize, slugify
from scholarfolio.model.text import Span

_UNSEEN = (nodes.docinfo, nodes.meta, nodes.comment, nodes.target, nodes.system_message)


def add_title(edition: Edition, doctree: nodes.document) -> None:
    give_title(edition, doctree)
    title = next(iter(doctree.findall(nodes.title)))
    if (headline := _headline(doctree)) and headline.astext() == title.astext():
        headline.parent.remove(headline)  # a document would say it twice


def _headline(doctree: nodes.document) -> nodes.rubric | None:
    """Find the headline of the page's {hero}."""
    rubrics = (r for hero in blocks_in(doctree, "hero")[:1] for r in hero.findall(nodes.rubric))
    return next((rubric for rubric in rubrics if rubric.get("part") == "headline"), None)


def give_title(edition: Edition, doctree: nodes.document) -> None:
    page = edition.current_page
    seen = [node for node in doctree.children if not isinstance(node, _UNSEEN)]
    sections = [node for node in seen if isinstance(node, nodes.section)]
    is_first = sections[:1] == list(doctree.findall(nodes.section))[:1]  # not so after {only}
    headline = _headline(doctree)
    if headline and not any(isinstance(each, nodes.section) for each in ancestors(headline)):
        sections = []  # after a headline, a "#" heading starts a section
    if sections and is_first and is_top_level(sections[0], edition.current_source):
        # With a title at hand, a "#" heading is a section if it follows text or has peers.
        opens, is_alone = sections[0] is seen[0], len(sections) == 1
        if page.kind == "profile":
            is_title = opens
        elif page.kind == "paper":
            is_title = False
        else:
            is_title = (opens and is_alone) if page.label else (opens or is_alone)
        if is_title:
            return
    if page.kind == "paper" and seen[:1] == sections[:1] != []:
        _drop_retyped_title(sections[0], page.label)
    if page.kind == "profile":
        title = edition.tree.people[page.owner or ""].name
    elif page.docname == ERROR_PAGE:
        title = page.label or edition.labels("Page not found")
    else:
        title = page.label or humanize("home" if page.docname == "index" else page.name)
    words: list[nodes.Node] = [nodes.Text(title)]
    if page.kind != "profile" and title == page.rich_label.plain:
        words = [node for span in page.rich_label.spans for node in _as_nodes(span)]
    if headline and page.kind != "profile" and not page.label:
        title, words = headline.astext(), headline.children
        headline.parent.remove(headline)
    section = nodes.section("", nodes.title(title, "", *words))
    give_anchor(section, slugify(title) or "top", doctree)
    kept = [node for node in doctree.children if isinstance(node, nodes.docinfo | nodes.meta)]
    section.extend([node for node in doctree.children if node not in kept])
    doctree[:] = [*kept, section]


def _as_nodes(span: Span) -> list[nodes.Node]:
    if span.kind == "math" and not complaint(span.source):
        return [nodes.math(span.source, span.source)]
    return from_spans([span])


def _drop_retyped_title(section: nodes.section, title: str) -> None:
    if slugify(section[0].astext()) == slugify(title):
        anchors = nodes.target(ids=section["ids"])
        section.parent.replace(section, [anchors, *section.children[1:]])


def is_top_level(section: nodes.section, source: FrontMatter) -> bool:
    """Tell whether a heading was typed with one "#". Docutils does not keep the level."""
    if not source.file.endswith((".md", ".ipynb")) or not str(section.source).endswith(
        source.file.split("/")[-1]
    ):
        return True
    heading, underline = (source.line((section.line or 0) + n).lstrip() for n in (0, 1))
    return not heading.startswith("##") and (
        heading.startswith("#") or not underline.startswith("-")
    )
