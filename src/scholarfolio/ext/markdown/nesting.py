"""Refusing Markdown that nests too deeply, or includes itself. The rest of the page stays."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from scholarfolio.ext.markdown.limits import (
    MAX_DEPTH,
    MAX_EMPHASIS_DEPTH,
    MAX_HTML_DEPTH,
    MAX_INCLUDES,
    TOO_DEEP,
)
from scholarfolio.ext.markdown.problem_tokens import problem_token, wrap_fences
from scholarfolio.model.html_syntax import COMMENT, TAG, whole_element

_DEPTH = "scholarfolio_depth"
_MARKUP = re.compile(f"{COMMENT}|{whole_element('script|style')}|(?P<tag>{TAG})", re.DOTALL | re.I)
#: The elements that have no end tag, or whose end tag people leave out.
_UNCOUNTED = re.compile(
    "a|area|br|col|dd|dt|embed|hr|img|input|li|link|meta|option|p|param|source|t[dhr]|track|wbr"
)
_INCLUDE = re.compile(r"\s*\{include\}\s+(.*\S)", re.IGNORECASE)
_IN_RST = re.compile(r"\.\. include::\s+(.*\S)")


def plugin(md: MarkdownIt) -> None:
    # Past its own limit, markdown-it drops the rest of the page. A list's item counts twice there.
    md.options["maxNesting"] = 2 * MAX_DEPTH + 4
    blocks = _Blocks(md.block.tokenize)
    setattr(md.block, "tokenize", blocks.tokenize)  # noqa: B010
    wrap_fences(md, blocks.run_fence)
    md.core.ruler.after("inline", "limit_emphasis", _limit_emphasis)
    md.core.ruler.after("inline", "limit_html", _limit_html)


class _Blocks:
    """A counter of the parser's depth. A directive's text is parsed while the directive runs."""

    def __init__(self, tokenize: Callable[[StateBlock, int, int], None]) -> None:
        self._tokenize = tokenize
        self._depth = 0

    def tokenize(self, state: StateBlock, first: int, stop: int) -> None:
        """Parse a text, or the content of one list item, quotation or footnote."""
        if self._depth > MAX_DEPTH:
            _skip(state, first, stop)
            return
        start = len(state.tokens)
        self._depth += 1
        self._tokenize(state, first, stop)
        for token in state.tokens[start:]:
            if token.type in ("fence", "colon_fence"):
                token.meta.setdefault(_DEPTH, self._depth)
        self._depth -= 1

    def run_fence(self, token: Token, document: nodes.document, run: Callable[[], None]) -> str:
        """Run a fence at its own depth, or else return why it is refused."""
        outer, self._depth = self._depth, token.meta.get(_DEPTH, self._depth)
        refusal = _run_unless_circular(token, document, run)
        self._depth = outer
        return refusal


def _skip(state: StateBlock, first: int, stop: int) -> None:
    """Pass over the lines of the current container, and report them."""
    line = first = min(state.skipEmptyLines(first), stop)
    while line < stop and (state.isEmpty(line) or state.sCount[line] >= state.blkIndent):
        line += 1
    if line > first:
        state.tokens.append(problem_token(TOO_DEEP, line=first))
    state.line = line


def _limit_emphasis(state: StateCore) -> None:
    for token in state.tokens:
        if token.children and len(token.children) > MAX_EMPHASIS_DEPTH:
            token.children = list(_shallow(token.children))


def _shallow(tokens: list[Token]) -> Iterator[Token]:
    """Yield a paragraph's tokens, without the marks that nest too deeply. Their words stay."""
    depth = 0
    for token in tokens:
        outer, depth = depth, depth + token.nesting
        if not token.nesting or max(outer, depth) <= MAX_EMPHASIS_DEPTH:
            yield token
        elif outer == MAX_EMPHASIS_DEPTH:
            yield problem_token(
                f"this emphasis is over the limit of {MAX_EMPHASIS_DEPTH} levels; "
                "remove some of its marks"
            )


def _limit_html(state: StateCore) -> None:
    if "<" in state.src:
        state.tokens = list(_shallow_html(state.tokens, []))


def _shallow_html(tokens: list[Token], opened: list[str]) -> Iterator[Token]:
    """Yield the tokens that do not lie in too many elements. ``opened`` names the open ones."""
    for token in tokens:
        was_deep = len(opened) > MAX_HTML_DEPTH
        if token.type in ("html_block", "html_inline"):
            token.content, is_cut = _cut_html(token.content, opened)
            if is_cut and not was_deep:
                message = (
                    f"this HTML is left out, since it is over the limit of {MAX_HTML_DEPTH} "
                    "levels; close the tags above it, or remove some"
                )
                yield problem_token(message, line=token.map[0] if token.map else None)
            if token.content.strip():
                yield token
        elif token.type == "inline":  # a tag that is left open ends with its paragraph
            outer = len(opened)
            token.children = list(_shallow_html(token.children or [], opened))
            del opened[outer:]
            yield token
        elif token.nesting or not was_deep:
            yield token


def _cut_html(html: str, opened: list[str]) -> tuple[str, bool]:
    """Return the HTML without the elements that lie too deep, and whether it had any."""
    kept, done, is_cut = [], 0, False
    for found in _MARKUP.finditer(html):
        name = re.split(r"[\s/>]", (found["tag"] or "").lstrip("</"), maxsplit=1)[0].lower()
        if not name or _UNCOUNTED.fullmatch(name) or found[0].endswith("/>"):
            continue
        was_deep = len(opened) > MAX_HTML_DEPTH
        if not found[0].startswith("</"):
            opened.append(name)
        elif name in opened[-MAX_HTML_DEPTH:]:
            while opened.pop() != name:
                pass
        if len(opened) > MAX_HTML_DEPTH and not was_deep:
            kept.append(html[done : found.start()])
            is_cut = True
        elif was_deep and len(opened) <= MAX_HTML_DEPTH:
            done = found.end() if len(opened) == MAX_HTML_DEPTH else found.start()
    if len(opened) <= MAX_HTML_DEPTH:
        kept.append(html[done:])
    return "".join(kept), is_cut


@dataclass
class _Includes:
    running: list[tuple[str, str]]  #: each file, with the options that choose a part of it
    count: int = 0


def _run_unless_circular(fence: Token, document: nodes.document, run: Callable[[], None]) -> str:
    """Run a fence, or else return why the file that it includes is refused."""
    is_rst = fence.info.strip() == "{eval-rst}"
    if not (named := _IN_RST.search(fence.content) if is_rst else _INCLUDE.match(fence.info)):
        run()
        return ""
    env = document.settings.env
    page = _Includes([(os.path.realpath(document["source"]), "")])
    page = env.current_document.setdefault("scholarfolio_includes", page)
    page.count += 1
    include = os.path.realpath(env.relfn2path(named[1])[1]), fence.content.strip()
    if include in page.running:
        return (
            f'"{named[1]}" is not included here, since it would include itself without end; '
            "remove this include, or name another file"
        )
    if page.count > MAX_INCLUDES:
        return (
            f'"{named[1]}" is not included, since the page is over the limit of '
            f"{MAX_INCLUDES:,} includes; split the page"
        )
    page.running.append(include)
    run()
    page.running.pop()
    return ""
