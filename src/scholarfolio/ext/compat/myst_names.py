"""What we use of MyST that it does not document."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from myst_parser.mocking import MockIncludeDirective
from myst_parser.slugs import github_slugify
from sphinx.directives.other import Include
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from scholarfolio.model.problems import Location

#: The options that MyST adds to Sphinx's {include}.
INCLUDE_OPTIONS = {
    "relative-images": directives.flag,
    "relative-docs": directives.path,
    "heading-offset": directives.nonnegative_int,
}


class FencedBlock(NamedTuple):
    fence: str
    lines: list[str]  #: between the fences, as typed
    location: Location  #: the place of the opening fence
    added_lines: int  #: blank ones that MyST put before ``lines``


def fenced_block(
    directive: SphinxDirective, where: Location, line_at: Callable[[Location, int], str]
) -> FencedBlock | None:
    """Return a directive's text as it was typed, or None in reStructuredText.

    For each fence that opens straight under another, MyST adds a blank line and counts it.
    """
    if not (fence := re.match(r":{3,}|`{3,}|~{3,}", directive.block_text)):
        return None
    opening, *lines = directive.block_text.split("\n")[:-2]
    back = next((n for n in range(8) if line_at(where, -n).rstrip().endswith(opening.strip())), 0)
    where = Location(where.file, where.line - back)
    added = lines[:1] == [""] and bool(line_at(where, 1).strip())
    return FencedBlock(fence[0], lines[added:], where, added)


def allow_anchor(env: BuildEnvironment, anchor: str, line: int, words: str) -> None:
    """Let a link such as talks.md#waves pass MyST's check of the current page's anchors."""
    slugs = env.metadata[env.docname].setdefault("myst_slugs", {})
    slugs.setdefault(anchor, (line, anchor, words))


def add_anchor(document: nodes.document, heading: nodes.Element, anchor: str) -> None:
    """Give a section or rubric one more anchor, unless the page has that anchor elsewhere."""
    env, slugs = document.settings.env, getattr(document, "myst_slugs", {})
    words = (heading[0] if isinstance(heading, nodes.section) else heading).astext()
    if anchor not in slugs and document.ids.setdefault(anchor, heading) is heading:
        heading["ids"] += [] if anchor in heading["ids"] else [anchor]
        slugs[anchor] = heading.line, heading["ids"][0], words
        env.metadata[env.docname].setdefault("myst_slugs", {})[anchor] = slugs[anchor]


def forget_heading(directive: SphinxDirective, section: nodes.Element) -> None:
    """Drop the anchors of a section that a directive removes, and of the sections inside."""
    slugs = getattr(getattr(directive.state, "_renderer", None), "_heading_slugs", {})
    for each in section.findall(nodes.section):
        slugs.pop(each.get("slug"), None)
        for anchor in each["ids"]:
            directive.state.document.ids.pop(anchor, None)


def heading_anchor(env: BuildEnvironment, docname: str, typed: str) -> str:
    """Spell an anchor as MyST does. GitHub ignores an anchor's case, and keeps combining marks."""
    slugs, plain = env.metadata.get(docname, {}).get("myst_slugs", {}), github_slugify(typed)
    return plain if typed not in slugs and plain in slugs else typed


def is_markdown(document: nodes.document) -> bool:
    return hasattr(document, "myst_slugs")


def links_within_page(document: nodes.document) -> Iterator[tuple[nodes.reference, str]]:
    """Yield each link such as ``[words](#anchor)`` with its anchor, before MyST resolves links."""
    links = document.findall(nodes.reference)
    return ((link, link["refuri"][1:]) for link in links if link.get("id_link"))


def point_at(link: nodes.reference, anchor: str) -> None:
    """Resolve such a link in MyST's place."""
    del link["id_link"], link["refuri"]
    link["refid"] = anchor


def typed_address(link: nodes.Element) -> str:
    return str(link.get("typed_address") or "")


def is_markdown_link(link: nodes.Element) -> bool:
    return bool(link.get("myst_link_uri"))


def local_anchor(link: nodes.Element) -> str:
    """Return the anchor of a link to a place on the link's own page, or else ""."""
    return str(link.get("reflocalid") or "")


def is_plain_box(node: nodes.Element) -> bool:
    """Tell whether a node comes from a colon fence that names no directive."""
    return bool(node.get("is_div"))


def div(name: str, *children: nodes.Node) -> nodes.container:
    """Make a <div> with just these classes. Without ``is_div``, docutils would add "container"."""
    return nodes.container("", *children, classes=name.split(), is_div=True)


def run_include(typed: Directive) -> Sequence[nodes.Node]:
    """Run MyST's {include}, or in reStructuredText Sphinx's, with another directive's input."""
    given = (typed.arguments, typed.options)
    if renderer := getattr(typed.state, "_renderer", None):
        return MockIncludeDirective(renderer, typed.name, Include, *given, [], typed.lineno).run()
    return Include(
        *(typed.name, typed.arguments, typed.options, typed.content, typed.lineno),
        *(typed.content_offset, typed.block_text, typed.state, typed.state_machine),
    ).run()
