"""Telling the fences of directives from those of code, in Markdown that is not yet parsed."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

#: The languages that R Markdown, Quarto and Pandoc write in braces, as MyST does a directive.
CHUNK_LANGUAGES = (
    "r", "rcpp", "python", "julia", "matlab", "octave", "stan", "stata", "sas", "sql", "ojs",
    "bash", "sh", "shell", "zsh", "console", "powershell", "c", "cpp", "c++", "fortran", "go",
    "haskell", "java", "perl", "ruby", "rust", "scala", "js", "javascript", "typescript", "css",
    "html", "xml", "json", "yaml", "yml", "toml", "ini", "markdown", "latex", "tex", "bibtex",
)  # fmt: skip
FENCE = re.compile(
    r"^[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)*+"  # in a quotation or a list
    r"(?P<fence>`{3,}+(?!.*`)|~{3,}|:{3,})(?P<info>.*)",
    re.MULTILINE,
)
_CODE = re.compile(
    r"\{(?:code(?:-\w+)?|sourcecode|eval-rst|math|mermaid|raw|literalinclude)\}", re.I
)
_INDENTED = re.compile(r"[ >]*(?: {4}|\t)")


def holds_markdown(fence: str, info: str) -> bool:
    """Tell whether a fence, followed by ``info``, opens a directive whose body is Markdown."""
    if _CODE.match(info):
        return False
    directive = re.match(r"\{([\w:-]+)\}", info)
    return fence[0] == ":" or bool(directive and directive[1].lower() not in CHUNK_LANGUAGES)


def closed_by(fence: str, around: Sequence[str]) -> int | None:
    """Return which of the open fences ``around`` it a bare fence closes, with all inside that one.

    That is the innermost one of the same length, or else the innermost shorter one.
    """
    fitting = [n for n, each in enumerate(around) if fence.startswith(each)]
    return max(fitting, key=lambda n: (around[n] == fence, n), default=None)


def end_of_code(text: str, opening: re.Match[str], around: Sequence[str]) -> int:
    """Find where a block of code ends: at its own fence, or before one of those ``around`` it."""
    for line in FENCE.finditer(text, opening.end()):
        if not line["info"].strip():
            if line["fence"].startswith(opening["fence"]):
                return line.end()
            if line["fence"].startswith(tuple(around)):
                return line.start()
    return len(text)


def pass_fence(text: str, line: re.Match[str], around: list[str]) -> int | None:
    """Open or close a directive in ``around``. If the fence opens code, return where that ends."""
    fence, info = line["fence"], line["info"].strip()
    if not info and (closed := closed_by(fence, around)) is not None:
        del around[closed:]
    elif holds_markdown(fence, info):
        around.append(fence)
    else:
        return end_of_code(text, line, around)
    return None


def prose_and_code(markdown: str) -> Iterator[tuple[str, str | None]]:
    """Split Markdown into prose, with None, and fenced blocks of code, each with its language."""
    start, position, around, indented = 0, 0, list[str](), IndentedCode(markdown)
    while line := FENCE.search(markdown, position):
        position = line.end()
        if line.start() not in indented and (end := pass_fence(markdown, line, around)):
            yield markdown[start : line.start()], None
            yield markdown[line.start() : end], line["info"].strip()
            start = position = end
    yield markdown[start:], None


class IndentedCode:
    """The offsets in a text that lie in indented code. The text is parsed only if one may."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __contains__(self, offset: int) -> bool:
        is_indented = _INDENTED.match(self._text, self._text.rfind("\n", 0, offset) + 1)
        return bool(is_indented) and bisect_right(self._edges, offset) % 2 == 1

    @cached_property
    def _edges(self) -> list[int]:
        """The start and the end of each block, in order."""
        tokens: list[Token] = []
        _parser().block.parse(self._text, _parser(), {}, tokens)
        starts = [0, *accumulate(len(line) + 1 for line in self._text.split("\n"))]
        return [
            starts[n] for token in tokens if token.type == "code_block" for n in token.map or ()
        ]


@cache
def _parser() -> MarkdownIt:
    """Make a parser that knows definitions and footnotes, which go on in indented lines too."""
    return MarkdownIt().use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
