"""Writing an answer as Markdown that keeps its links and emphasis, and can do nothing else."""

import re
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt

from scholarfolio.model.links import is_allowed_url
from scholarfolio.starter.markdown import ADDRESS, as_markdown, as_paragraphs, escape

_STYLES = {"em": "*", "strong": "**"}
#: A link that is passed over, or else a bare address, whose "_" is no emphasis.
_LINK_OR_ADDRESS = re.compile(rf"\[[^\[\]]*\]\(\S*\)|<https?://\S*>|(?=http){ADDRESS.pattern}")
#: Such a line was ended on purpose, and not by the edge of a page that it was copied from.
_SHORT_LINE = re.compile(r"(?m)^(.{1,50})$")


def as_prose(typed: str) -> str:
    return as_paragraphs(_SHORT_LINE.sub(r"\1\n", typed), _as_line)


def _as_line(typed: str) -> str:
    """Write each token anew, so that nothing which the parser passed over becomes markup."""
    markdown, target = "", ""
    linked = _LINK_OR_ADDRESS.sub(lambda found: f"<{found[1]}>" if found[1] else found[0], typed)
    [line] = _parser().parseInline(linked)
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
    parser = MarkdownIt("zero").enable(["autolink", "emphasis", "escape", "link"])
    parser.validateLink = is_allowed_url  # type: ignore[method-assign, assignment]
    return parser
