"""Writing an answer as Markdown that keeps its links and emphasis, and can do nothing else."""

import re
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from scholarfolio.model.links import is_allowed_url
from scholarfolio.starter.markdown import as_markdown, as_paragraphs, escape

_STYLES = {"em": "*", "strong": "**"}
#: GitHub's own brackets round an address, which ``as_markdown`` links by itself.
_BRACKETED = re.compile(r"<(https?://[^\s<>]+)>")


def as_prose(typed: str) -> str:
    return as_paragraphs(typed, _as_line)


def _as_line(typed: str) -> str:
    """Write each token anew, so that nothing which the parser passed over becomes markup."""
    markdown, target = "", ""
    [line] = _parser().parseInline(_BRACKETED.sub(r"\1", typed))
    for above, token in pairwise([line, *(line.children or ())]):
        if token.type == "link_open":
            target = str(token.attrGet("href"))
            markdown = re.sub(r"!$", "&#33;", markdown) + "["  # or it would be a picture
        elif token.type == "link_close":
            markdown += escape(target) * (above.type == "link_open")  # a link with no words
            markdown, target = f"{markdown}](<{target}>)", ""
        elif token.tag in _STYLES:
            markdown += _STYLES[token.tag]
        elif target:
            markdown += escape(token.content).replace("]", "&#93;")
        else:
            markdown += as_markdown(token.content)
    return markdown


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable(["emphasis", "link"])
    parser.validateLink = is_allowed_url  # type: ignore[method-assign, assignment]
    return parser
