"""What we use of MyST that it does not document."""

import re
from collections.abc import Callable
from typing import NamedTuple

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from scholarfolio.model.problems import Location


class FencedBlock(NamedTuple):
    fence: str
    lines: list[str]  #: between the fences, as typed
    location: Location  #: of the opening fence
    added_lines: int  #: blank ones that MyST put before ``lines``


def fenced_block(
    directive: SphinxDirective, where: Location, line_at: Callable[[Location, int], str]
) -> FencedBlock | None:
    """A directive's own text, or None in reStructuredText.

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


def is_markdown_link(link: nodes.Element) -> bool:
    return bool(link.get("myst_link_uri"))


def local_anchor(link: nodes.Element) -> str:
    """The anchor, if this is a link to a place on its own page."""
    return str(link.get("reflocalid") or "")


def is_plain_box(node: nodes.Element) -> bool:
    """Whether it comes from a colon fence that names no directive."""
    return bool(node.get("is_div"))


def div(name: str, *children: nodes.Node) -> nodes.container:
    """A <div> with these classes alone: without ``is_div`` it would also get "container"."""
    return nodes.container("", *children, classes=name.split(), is_div=True)
