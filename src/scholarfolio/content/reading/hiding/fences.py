"""Telling the fences of directives from those of code, in Markdown that is not yet parsed."""

import re
from bisect import bisect_right
from collections.abc import Sequence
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
    """``info`` is what follows the opening fence."""
    if _CODE.match(info):
        return False
    directive = re.match(r"\{([\w:-]+)\}", info)
    return fence[0] == ":" or bool(directive and directive[1].lower() not in CHUNK_LANGUAGES)


def end_of_code(text: str, opening: re.Match[str], around: Sequence[str]) -> int:
    """Find where a block of code ends: at its own fence, or before one of those ``around`` it."""
    for line in FENCE.finditer(text, opening.end()):
        if not line["info"].strip():
            if line["fence"].startswith(opening["fence"]):
                return line.end()
            if line["fence"].startswith(tuple(around)):
                return line.start()
    return len(text)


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
    """Definitions and footnotes also go on in indented lines."""
    return MarkdownIt().use(deflist_plugin).use(footnote_plugin, inline=False, move_to_end=False)
