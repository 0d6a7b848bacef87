"""What we use of MyST that it does not document."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from docutils import nodes
from docutils.frontend import Values
from docutils.parsers.rst import Directive, directives
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils import base
from myst_parser.mdit_to_docutils.html_to_nodes import default_html
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.mocking import MockIncludeDirective
from myst_parser.parsers import mdit
from myst_parser.slugs import github_slugify
from sphinx.directives.other import Include
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.ext.compat.patches import Patch
from scholarfolio.model.html_syntax import hides
from scholarfolio.model.problems import Location

_Render = Callable[[SphinxRenderer, SyntaxTreeNode], None]
_InlineRule = Callable[[StateInline, bool], bool]
_ADDRESS_END = re.compile(r"\s|\[\^|(?:\{[\w:+-]+\})?`|[。，、；！？]")
_NOT_A_HOST = re.compile(r"@(?:\.?[A-Za-z0-9_-])++(?<![A-Za-z])")
_IMAGES = re.compile(r"(\s*<img\s[^<>]*>)+\s*", re.IGNORECASE)
#: Fine in HTML, but MyST makes an <img> an {image}, which refuses them.
_REFUSED = re.compile(
    r"""\s(?:align=(["']?)(?:top|bottom|baseline|(?:abs)?middle)\1|(?:width|height)=(["']?)auto\2"""
    r"""|height=(["']?)[\d.]+%\3)(?=[\s/>])""",
    re.IGNORECASE,
)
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


def _render_local_link(own: _Render, renderer: SphinxRenderer, token: SyntaxTreeNode) -> None:
    """Leave a local link's whole address on its node."""
    if str(token.attrGet("href")).startswith("//"):  # another host, not a file
        renderer.render_link_url(token)
        return
    own(renderer, token)
    if isinstance(link := renderer.current_node[-1], nodes.Element):
        link["typed_address"] = token.attrGet("href")


def _render_html(own: _Render, renderer: SphinxRenderer, node: SyntaxTreeNode) -> None:
    """Show an <img> without the attributes that MyST would refuse the image for."""
    makes_images = "html_image" in renderer.md_config.enable_extensions
    if makes_images and node.token and _IMAGES.fullmatch(node.content):
        if any(hides(tag.attributes) for tag in opening_tags(node.content)):  # MyST would show it
            source, line = renderer.document["source"], base.token_line(node)
            renderer.current_node += default_html(node.content, source, line)
            return
        node.token.content = _REFUSED.sub("", node.content)
    own(renderer, node)


def _add_autolinks(own: Callable[[MarkdownIt], None], md: MarkdownIt) -> None:
    own(md)
    ruler = md.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name.startswith("gfm_autolink"):
            ruler.at(name, partial(_link_bare_address, rule))


def _link_bare_address(rule: _InlineRule, state: StateInline, silent: bool) -> bool:
    """End a bare address before a footnote, a role, code, or a Chinese full stop."""
    if _NOT_A_HOST.match(state.src, state.pos):  # as on GitHub, mAP@0.5 is no email address
        return False
    if not state.src.startswith(("://", "www."), state.pos):
        return rule(state, silent)
    end = _ADDRESS_END.search(state.src, state.pos, limit := state.posMax)
    state.posMax = end.start() if end else limit
    is_link, state.posMax = rule(state, silent), limit
    return is_link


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


@cache
def _default_settings(make: Callable[[object], Values], parser: object) -> Values:
    """Work docutils' settings out once. MyST would for each page, for a document it never uses."""
    return make(parser)


PATCHES = [
    Patch(SphinxRenderer, "render_link_unknown", _render_local_link),
    Patch(SphinxRenderer, "render_html_block", _render_html),
    Patch(mdit, "gfm_autolink_plugin", _add_autolinks),
    Patch(base, "get_default_settings", lambda own, parser: _default_settings(own, parser).copy()),
]


def run_include(typed: Directive) -> Sequence[nodes.Node]:
    """Run MyST's {include}, or in reStructuredText Sphinx's, with another directive's input."""
    given = (typed.arguments, typed.options)
    if renderer := getattr(typed.state, "_renderer", None):
        return MockIncludeDirective(renderer, typed.name, Include, *given, [], typed.lineno).run()
    return Include(
        *(typed.name, typed.arguments, typed.options, typed.content, typed.lineno),
        *(typed.content_offset, typed.block_text, typed.state, typed.state_machine),
    ).run()
