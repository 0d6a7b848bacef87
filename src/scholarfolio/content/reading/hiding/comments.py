"""Taking the comments out of Markdown before it is parsed.

Markdown itself ends a comment that opens in the middle of a line where the paragraph, list item or
table cell ends, and shows the rest.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scholarfolio.content.reading.hiding.fences import FENCE, IndentedCode, pass_fence
from scholarfolio.model.html_syntax import TAG

#: Each opener with its closer. Word and macOS turn "--" into a dash. The other kinds are those of
#: Jekyll, kramdown, Hugo, Jinja and LaTeX.
_KINDS = {
    r"<!(?:--|[–—])": r"(?:--|[–—])(?:!?| )>",
    r"\{%-?\s*comment\s*-?%\}": r"\{%-?\s*endcomment\s*-?%\}",
    r"\{::comment\}": r"\{:/(?:comment)?\}",
    r"\{\{-?\s*/\*": r"\*/\s*-?\}\}",
    r"\{#\s(?=[^{}]*#\})": r"#\}",
    r"\\iffalse\b": r"\\fi\b",
    r"\\begin\{comment\}": r"\\end\{comment\}",
}
_OPENER = re.compile("|".join(f"({opener})" for opener in _KINDS))
_MARKS = [re.compile(f"(?P<opener>(?<!`){opener})|{closer}") for opener, closer in _KINDS.items()]
_WHOLE = re.compile(
    r"<!---?>"
    r"|(?<![^\n])[ \t>]*+\[(?://|comment|#)?\]: *(?:#|<>)\s.*"  # a link that nothing uses
    r"|(?<![^\n])[ \t]*+(?:#|//|%) *:[\w-]+:.*"  # an option, if it stands among others
    r"|(?<![^\n])%%\n(?:(?!%%\n|#).*\n){1,200}+%%$|(?<=\s)%%(?!%)[^%\n]+%%",  # Obsidian's
    re.MULTILINE,
)
_NEW_BLOCK = r"\n[ \t>]*(?:\n|[-*+#|] |\d+[.)] |```|~~~|:::|<!--)"
_TOKEN = re.compile(
    r"<!---->|"  # hides nothing, and parts what would be markup, as in ":<!---->tada:"
    rf"{FENCE.pattern}|(?P<whole>{_WHOLE.pattern})|(?P<comment>{_OPENER.pattern})"
    # The same characters are no comment in a percent line, an escape, code, a script or a tag.
    r"|^[ \t>]*+%.*|\\[^\n]"
    r"|^[ \t>]*+:?(?:start-after|start-at|end-before|end-at):.*"  # an include's markers
    rf"|(?P<ticks>`++)(?:(?:(?!{_NEW_BLOCK})[\s\S]){{1,5000}}?(?<!`)(?P=ticks)(?!`))?"
    rf"|<(?P<element>(?i:script|style|textarea))\b|(?P<tag>{TAG})",
    re.MULTILINE,
)
#: Two quotations typed as in LaTeX, whose backticks would pair up round the start of a comment.
_TEX_QUOTES = re.compile(r"`+\w[^`']*'[\s\S]*<!--")
_FRONT_MATTER = re.compile(r"---\n\{.*\n---\n")
#: Lines that must stay together: a table's rows, and a directive's options.
_ROW_OR_OPTION = re.compile(r"\n[ \t>]*(?:\||(?:(?:#|//|%) *)?:[\w-]+:)")
_OPTION = re.compile(r"[ \t]*(?:#|//) *:")
_OPENING_OR_OPTION = re.compile(r"[ \t]*(?:[:`]{3,}\{|(?:(?:#|//|%) *)?:[\w-]+:)")
_BETWEEN = re.compile(r"[ \t]*+(?:\n[ \t]*+)?")
#: Blank lines change nothing before such a line.
_TAKES_BLANKS = re.compile(r"\n(?=[ \t]*(?:\n|#{1,6} |```|~~~|:::))")


class Comment(NamedTuple):
    start: int
    end: int
    is_closed: bool = True  #: if not, it runs to the end of the text
    is_in_doubt: bool = False  #: its writer may have meant it to end elsewhere


def without_comments(markdown: str, comments: Iterable[Comment]) -> str:
    """Remove what ``find_comments`` found. Each later block keeps its line number."""
    pieces, position, owed = [], 0, 0
    for comment in (*_joined(markdown, comments), None):
        start, end, new = _replacement(markdown, comment) if comment else (None, 0, "")
        text = markdown[position:start]
        if owed and (place := _TAKES_BLANKS.search(text)):
            text, owed = text[: place.start()] + "\n" * owed + text[place.start() :], 0
        pieces += [text, new]
        position, owed = end, owed + markdown.count("\n", start, end) - new.count("\n")
    return "".join(pieces) + "\n" * owed


def _joined(text: str, comments: Iterable[Comment]) -> list[Comment]:
    """Make one comment of those that follow each other on a line, or on the next."""
    joined: list[Comment] = []
    for comment in comments:
        if joined and _BETWEEN.fullmatch(text, joined[-1].end, comment.start):
            comment = Comment(joined.pop().start, comment.end)
        joined.append(comment)
    return joined


def _replacement(text: str, comment: Comment) -> tuple[int, int, str]:
    """Return the stretch of the text to replace for a comment, and what to put there."""
    start, end = comment[:2]
    line_start = text.rfind("\n", 0, start) + 1
    before, rest = text[line_start:start], text[end : end + 200].partition("\n")[0]
    if before.strip(" \t>") or rest.strip():
        return start, end, ""
    is_between = _line_above(text, start).lstrip(" \t>")[:1] == "|" or _follows_option(text, start)
    if is_between and _ROW_OR_OPTION.match(text, end + len(rest)):
        return line_start, end + len(rest) + 1, ""
    # On lines of its own it parts two lists, but no block of HTML, as a blank line would.
    lines = text[line_start:end]
    indent = lines.removesuffix(lines.lstrip(" \t>"))
    filler = f"\n{indent}." * lines.count("\n")
    return line_start, end, f"{indent}<!--{filler}-->"


def _line_above(text: str, place: int) -> str:
    end = max(0, text.rfind("\n", 0, place))
    return text[text.rfind("\n", 0, end) + 1 : end]


def _follows_option(text: str, place: int) -> bool:
    return bool(_OPENING_OR_OPTION.match(_line_above(text, place)))


def find_comments(markdown: str) -> Iterator[Comment]:
    """Find the comments that stand outside code."""
    if not (_OPENER.search(markdown) or _WHOLE.search(markdown)):
        return
    position = head.end() if (head := _FRONT_MATTER.match(markdown)) else 0
    code, ends = IndentedCode(markdown), dict[int, _Ends]()
    open_fences: list[str] = []
    unclosed_elements: set[str] = set()
    while found := _TOKEN.search(markdown, position):
        start, position = found.span()
        if (found["fence"] or found["whole"] or found["comment"]) and start in code:
            continue
        if found["fence"]:
            position = pass_fence(markdown, found, open_fences) or found.start("info")
        elif _OPTION.match(found[0]) and not _follows_option(markdown, start):
            position = start + 1  # a heading that starts with an emoji, as in "# :wave: Hello"
        elif found["whole"]:
            yield Comment(start, position, is_in_doubt=found[0].startswith("%%\n"))
        elif found["comment"] and (opener := _OPENER.match(markdown, start)):
            kind = (opener.lastindex or 1) - 1
            if kind not in ends:
                ends[kind] = _Ends(markdown, _MARKS[kind])
            yield (comment := ends[kind].comment_at(start, position))
            position = comment.end
        elif found["ticks"] and _TEX_QUOTES.match(found[0]):
            position = found.end("ticks")
        elif found["tag"] and re.search(r"\n\s*\n", found[0]):
            position = start + 1
        elif (name := (found["element"] or "").lower()) and name not in unclosed_elements:
            if end := re.compile(f"</{name}", re.IGNORECASE).search(markdown, position):
                position = end.end()
            else:
                unclosed_elements.add(name)


class _Ends:
    """The ends of the comments of one kind. A passage that is commented out may hold others."""

    def __init__(self, text: str, marks: re.Pattern[str]) -> None:
        self._length = len(text)
        self._closers: list[tuple[int, int]] = []
        self._paired: dict[int, int] = {}
        openers = []
        for mark in marks.finditer(text):
            if mark["opener"]:
                openers.append(mark.start())
                continue
            self._closers.append(mark.span())
            if openers:
                self._paired[openers.pop()] = mark.end()
        self._unpaired = set(openers)

    def comment_at(self, start: int, body: int) -> Comment:
        if (first := bisect_left(self._closers, (body, 0))) == len(self._closers):
            return Comment(start, self._length, is_closed=False)
        nearest = self._closers[first][1]
        end = self._paired.get(start, nearest)
        return Comment(start, end, is_in_doubt=end != nearest or start in self._unpaired)
