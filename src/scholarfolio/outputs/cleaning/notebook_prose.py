"""Removing the comments from a notebook's Markdown cell."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from scholarfolio.outputs.cleaning.edits import CannotClean

_PART = re.compile(
    r"(?P<hidden>^[ >]*(?:[`~:]{3,} *(?:\{ *only\b(?!\} *html *$)|only\b|\{[^\n]*content-hidden)"
    r"|\.\. +only::)|<\w+\s(?:[^<>]*\s)?hidden[\s=>]|<\w+\s[^<>]*display *: *none)"
    r"|(?P<ticks>`+)[^`\n]+(?P=ticks)"
    r"|(?P<formula>\$\$.*?\$\$|\$(?=\S)[^$\n]*(?<=\S)\$(?!\d)"
    r"|\\begin\{(?P<name>[\w*]+)\}.*?\\end\{(?P=name)\})"
    r"|(?P<comment><!--.*?-->|^ {0,3}%[^\n]*\n?|^ {0,3}\[[^\]\n]*\]: *(?:#|<>)\s[^\n]*\n?)"
    r"|(?P<unclosed><!--)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_FORMULA_COMMENT = re.compile(r"(\\.)|%.*?(?=\$*$)|(?s:<!--.*?-->)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*---\n(?=(?:#.*\n)*[\w-]+ ?:)(?s:.*?)\n---")
_YAML_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(?:^|[ \t]+)#.*""", re.MULTILINE)
_HOLDS_MARKDOWN = re.compile(r" *(\{(?!code|literal)|only\b)")


def without_comments(source: str, cell_number: int) -> str:
    """Remove comments. Other hidden text, whose end may be in doubt, raises CannotClean."""
    text = re.sub(r"\r\n?", "\n", source)
    if cell_number == 1 and (matter := _FRONT_MATTER.match(text)):
        text = _YAML_COMMENT.sub(_first_group, matter[0]) + text[matter.end() :]
    # In code, the marks of a comment are plain text.
    code, lines = {*_code_lines(text, 0)}, text.split("\n")
    masked = "\n".join("x" * len(line) if n in code else line for n, line in enumerate(lines))
    for found in reversed(list(_PART.finditer(masked))):
        if found["hidden"] or found["unclosed"]:
            raise CannotClean(
                f"its cell {cell_number} has hidden text; "
                'tag that cell "remove-cell", or offer a copy without the text'
            )
        if found["comment"] or found["formula"]:
            start, stop = found.span()
            new = _FORMULA_COMMENT.sub(_first_group, text[start:stop]) if found["formula"] else ""
            text = text[:start] + new + text[stop:]
    return text


def _first_group(found: re.Match[str]) -> str:
    return found[1] or ""


def _code_lines(text: str, first: int) -> Iterator[int]:
    for token in MarkdownIt().parse(text):
        if token.type == "fence" and token.map:
            if _HOLDS_MARKDOWN.match(token.info):
                yield from _code_lines(token.content, first + token.map[0] + 1)
            else:
                yield from range(first + token.map[0], first + token.map[1])
