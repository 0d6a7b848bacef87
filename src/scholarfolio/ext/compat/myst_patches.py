"""What we change in MyST's parser and renderer while our build runs."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from docutils import nodes
from docutils.frontend import Values
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils import base
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from myst_parser.mdit_to_docutils.html_to_nodes import default_html
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers import mdit

from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.ext.compat.patches import Patch
from scholarfolio.model.html_syntax import hides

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
#: On an inline token: the offset after it, and how many lines its paragraph has had by then.
_END = "scholarfolio_end"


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


@cache
def _settings(make: Callable[[object], Values], parser: object) -> Values:
    """Work docutils' settings out once. MyST would for each page, for a document it never uses."""
    return make(parser)


def patches(
    add_rules: Callable[[MarkdownIt], None], add_formula_rules: Callable[..., None]
) -> list[Patch]:
    """Return all our patches of MyST, which has no hook for adding rules or changing its own."""

    def add_all(count_words: Callable[..., None], md: MarkdownIt, **options: Any) -> None:
        count_words(md, **options)
        md.inline.ruler.before("text", "note_line", _note_line)
        md.add_render_rule("render_inline", _render_at_own_lines, "docutils")
        add_rules(md)

    return [
        Patch(SphinxRenderer, "render_link_unknown", _render_local_link),
        Patch(SphinxRenderer, "render_html_block", _render_html),
        Patch(base, "get_default_settings", lambda own, parser: _settings(own, parser).copy()),
        Patch(mdit, "gfm_autolink_plugin", _add_autolinks),
        Patch(mdit, "wordcount_plugin", add_all),  # which every parser gets
        Patch(mdit, "dollarmath_plugin", lambda _, md, **options: add_formula_rules(md, **options)),
    ]


def _note_line(state: StateInline, silent: bool) -> bool:
    """Record where the latest token ended. This rule runs first, and matches nothing."""
    if not silent and state.tokens and _END not in state.tokens[-1].meta:
        ends = (token.meta[_END] for token in reversed(state.tokens) if _END in token.meta)
        start, lines = next(ends, (0, 0))
        state.tokens[-1].meta[_END] = state.pos, lines + state.src.count("\n", start, state.pos)
    return False


def _render_at_own_lines(renderer: DocutilsRenderer, inline: SyntaxTreeNode) -> None:
    """Give each token its own line, where MyST would give the paragraph's first line."""
    if inline.token and inline.token.map and "\n" in inline.content:
        first, lines = inline.token.map[0], 0
        for token in inline.token.children or ():
            token.map = [first + lines, first + lines + 1]
            lines = token.meta.get(_END, (0, lines))[1]
    renderer.render_inline(inline)
