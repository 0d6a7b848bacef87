"""The fences in Markdown that is not yet parsed.

Those of directives are told from those of code, and those of an {only} passage are mended where
Markdown would publish the passage, in whole or in part.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from scholarfolio.model.problems import line_at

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

_ONLY = re.compile(r"\{only\}(\s|$)", re.IGNORECASE)
_MISTYPED = re.compile(r"[{(\[]\s*only\b|only\b(?!-(?:dark|light))|\.?draft$", re.IGNORECASE)
_LINE = re.compile(
    rf"{FENCE.pattern}|^[ \t>]*(?P<short>::?|``)(?P<rest>(?:\{{only\}} +\w+)?[ \t]*)$", re.M | re.I
)
_ADVICE = 'this passage is left out; write ":::{only}", then a space and the condition'
_ENDS_EARLY = "this {only} ends early; give it a longer fence than any that it holds"
#: Longer than any fence that people type.
_LONG = 100
#: Past the limit on nesting, so what lies deeper is left out anyway.
_DEEPEST = 50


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


class Slip(NamedTuple):
    line: int  #: counted from 1
    message: str


class _Fence(NamedTuple):
    marks: str
    info: str
    start: int
    info_start: int
    end: int


@dataclass
class _Block:
    opening: _Fence
    depth: int
    is_mistyped: bool
    is_hidden: bool  #: it is an {only}, or stands in one
    closing: _Fence | None = None
    ends_early: bool = False  #: the end of an inner block would close it


def with_mended_passages(markdown: str) -> tuple[str, list[Slip]]:
    """Hide a mistyped passage, and have each passage end where its writer meant."""
    if not re.search("only|draft", markdown, re.IGNORECASE):
        return markdown, []
    changes: list[tuple[int, int, str]] = []
    slips, hidden_until = [], 0
    for block in _blocks(markdown):
        opening, closing = block.opening, block.closing
        if block.is_mistyped:
            changes.append((opening.info_start, opening.end, "{only} html and not html"))
        if block.ends_early or block.is_mistyped:
            marks = "~" * (_LONG - block.depth)
            changes += [(each.start, each.info_start, marks) for each in (opening, closing) if each]
        if block.is_hidden and opening.start >= hidden_until:  # slips within it do no harm
            hidden_until = closing.end if closing else len(markdown)
            if block.is_mistyped or (block.ends_early and _has_text_after_end(markdown, block)):
                line = line_at(markdown, opening.start)
                slips.append(Slip(line, _ADVICE if block.is_mistyped else _ENDS_EARLY))
    pieces, position = [], 0
    for start, end, new in sorted(changes):
        pieces += [markdown[position:start], new]
        position = end
    return "".join([*pieces, markdown[position:]]), slips


def _blocks(text: str) -> list[_Block]:
    """Pair each closing fence with the nearest opening one, as people do and Markdown does not."""
    blocks: list[_Block] = []
    around: list[_Block] = []
    position, code = 0, IndentedCode(text)
    while line := _LINE.search(text, position):
        position, fence = line.end(), _fence(line)
        if line.start() in code:
            continue
        outer = [each.opening.marks for each in around]
        closed = closed_by(fence.marks, outer)
        is_in_passage = bool(around) and around[-1].is_hidden
        is_bare = not (fence.info or (is_in_passage and _opens_code(text, line)))
        if is_bare and closed is not None:
            around[closed].closing = fence
            del around[closed:]
            continue
        if line["short"] and not fence.info:
            continue
        if is_in_passage and closed is not None:
            for each in around:
                each.ends_early = True
        is_only = bool(_ONLY.match(fence.info))
        is_mistyped = bool(line["short"] or (_MISTYPED.match(fence.info) and not is_only))
        if is_mistyped or holds_markdown(fence.marks, fence.info):
            is_hidden = is_in_passage or is_only or is_mistyped
            if len(around) < _DEEPEST:
                blocks.append(_Block(fence, len(around), is_mistyped, is_hidden))
                around.append(blocks[-1])
        else:
            position = end_of_code(text, line, outer)
    return blocks


def _opens_code(text: str, line: re.Match[str]) -> bool:
    """Tell a bare fence that opens code from a closing one, by the blank lines round the two."""
    marks = re.escape(line["fence"] or ":")
    block = re.compile(
        rf"(?<=\n\n){marks}\n(?!{marks})\S(?:(?!\n{marks})[\s\S])*\S\n{marks}\n(?:\n|{marks})"
    )
    return marks[0] != ":" and bool(block.match(text, line.start()))


def hidden_passages(markdown: str) -> list[range]:
    """Find the stretches that an {only} keeps off the web."""
    return [
        range(block.opening.start + 1, block.closing.start if block.closing else len(markdown))
        for block in _blocks(markdown)
        if block.is_mistyped or re.match(r"(?i)\{only\}(?! *html$)", block.opening.info)
    ]


def _fence(line: re.Match[str]) -> _Fence:
    marks, info = ("short", "rest") if line["short"] else ("fence", "info")
    return _Fence(line[marks], line[info].strip(), line.start(marks), line.start(info), line.end())


def _has_text_after_end(text: str, block: _Block) -> bool:
    """Tell whether more than closing fences lie between Markdown's end of a block and its own."""
    body = text[block.opening.end : block.closing.start if block.closing else None]
    ends = (line for line in FENCE.finditer(body) if not line["info"].strip())
    first = next((line for line in ends if line["fence"].startswith(block.opening.marks)), None)
    return first is None or bool(body[first.end() :].strip(" \t\n>:`~"))
