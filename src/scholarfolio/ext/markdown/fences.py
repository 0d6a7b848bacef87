"""Finding fences that are never closed. Markdown takes all that follows one for its content."""

import re
from collections.abc import Container, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser
from sphinx.config import Config

from scholarfolio.content.reading.frontmatter import FrontMatter
from scholarfolio.content.reading.hiding.comments import find_comments, without_comments
from scholarfolio.ext.markdown.limits import MAX_DEPTH
from scholarfolio.model.problems import Location, Problem

#: Directives whose content is not Markdown.
_LITERAL = re.compile("code.*|sourcecode|.*literal.*|raw|math|eval-rst|mermaid|graphviz")


def unclosed_fences(source: FrontMatter, config: Config, ours: Container[str]) -> Iterator[Problem]:
    """Report each open fence, except of the directives in ``ours``, which report their own."""
    if source.file.endswith((".md", ".markdown")) and re.search("```|~~~|:::", source.body):
        parser = _parser(frozenset(config.myst_enable_extensions))
        text = without_comments(source.body, find_comments(source.body))
        yield from _unclosed(parser, ours, text, Location(source.file, source.length + 1))


@cache
def _parser(extensions: frozenset[str]) -> MarkdownIt:
    return create_md_parser(MdParserConfig(enable_extensions=set(extensions)), RendererHTML)


def _unclosed(
    parser: MarkdownIt, ours: Container[str], text: str, start: Location, depth: int = 0
) -> Iterator[Problem]:
    tokens: list[Token] = []
    parser.block.parse(text.rstrip() + "\n", parser, {}, tokens)
    for token in tokens:
        if token.type not in ("fence", "colon_fence") or not token.map:
            continue
        first, end = token.map
        where = Location(start.file, start.line + first)
        name = found[1] if (found := re.match(r"\s*\{(.+?)\}", token.info)) else ""
        is_code = bool(_LITERAL.fullmatch(name)) if name else token.type == "fence"
        runs_out = end - first < token.content.count("\n") + 2
        # One that lacks its closing line may be ended by that of the next.
        swallows = re.search(rf"^ {{0,3}}{token.markup}+ *[\w{{]", token.content, re.MULTILINE)
        if token.type == "colon_fence" and not token.info.strip() and (runs_out or swallows):
            message = f"this {token.markup} closes nothing; remove it, or open its block above"
            yield Problem(where, message, "note")
        elif name == "only" and token.info.split()[-1] == "draft" and not runs_out and not swallows:
            continue
        elif name.lower() not in ours and (runs_out or swallows):
            message = (
                f"this {f'{{{name}}}' if name else 'block'} is not closed; end it with a "
                f"{token.markup} line, and give it a longer fence than any that it holds"
            )
            # With no paragraph after it, the page looks as it should.
            shows_text_as_code = is_code and (swallows or re.search(r"\n\s*\n\S", token.content))
            yield Problem(where, message, "page" if shows_text_as_code else "note")
        elif not is_code and depth < MAX_DEPTH and re.search("```|~~~|:::", token.content):
            inside = Location(where.file, where.line + 1)
            yield from _unclosed(parser, ours, token.content, inside, depth + 1)
