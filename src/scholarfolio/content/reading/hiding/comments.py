"""Taking the comments out of Markdown before it is parsed.

Markdown itself ends a comment that opens in the middle of a line where the paragraph, list item or
table cell ends, and shows the rest.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scholarfolio.content.reading.hiding.fences import FENCE, end_of_code, holds_markdown
from scholarfolio.model.html_syntax import TAG

#: Word and macOS turn "--" into a dash. The other kinds are Jekyll's, kramdown's and Hugo's.
_KINDS = {
    r"<!(?:--|[–—])": r"(?:--|[–—])(?:!?| )>",
    r"\{%-?\s*comment\s*-?%\}": r"\{%-?\s*endcomment\s*-?%\}",
    r"\{::comment\}": r"\{:/(?:comment)?\}",
    r"\{\{-?\s*/\*": r"\*/\s*-?\}\}",
}
_OPENER = re.compile("|".join(f"({opener})" for opener in _KINDS))
_ENDS = [re.compile(f"(?P<opener>(?<!`){opener})|{closer}") for opener, closer in _KINDS.items()]
_NEW_BLOCK = r"\n[ \t>]*(?:\n|[-*+#|] |\d+[.)] |```|~~~|:::|<!--)"
_TOKEN = re.compile(
    rf"{FENCE.pattern}|(?P<comment>{_OPENER.pattern})"
    # The same characters are no comment in a percent line, an escape, code, a script or a tag.
    r"|^[ \t>]*+%.*|\\[^\n]"
    r"|^[ \t>]*+:?(?:start-after|start-at|end-before|end-at):.*"  # an include's markers
    rf"|(?P<ticks>`++)(?:(?:(?!{_NEW_BLOCK})[\s\S]){{1,5000}}?(?<!`)(?P=ticks)(?!`))?"
    rf"|<(?P<element>(?i:script|style|textarea))\b|(?P<tag>{TAG})",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"---\n\{.*\n---\n")
_LIST_ITEM = re.compile(r"[ \t]|(?:[-*+:~]|\d{1,9}[.)]|\[\^.*?\]:|:.+?:)\s")
#: Blank lines change nothing before such a line.
_TAKES_BLANKS = re.compile(r"\n(?=[ \t]*(?:\n|\Z|#{1,6} |```|~~~|:::))")


class Comment(NamedTuple):
    start: int
    end: int
    is_closed: bool = True  #: if not, it runs to the end of the text
    holds_another: bool = False  #: so that its end is in doubt


def without_comments(markdown: str, comments: Iterable[Comment]) -> str:
    """Remove what ``find_comments`` found. Each later block keeps its line number."""
    pieces, position, owed = [], 0, 0
    for comment in (*comments, None):
        text = markdown[position : comment.start if comment else None]
        if owed and (place := _TAKES_BLANKS.search(text)):
            text, owed = text[: place.start()] + "\n" * owed + text[place.start() :], 0
        pieces.append(text)
        if not comment:
            break
        position = comment.end
        lines = markdown.count("\n", comment.start, comment.end)
        before = markdown[markdown.rfind("\n", 0, comment.start) + 1 : comment.start]
        rest = markdown[position : position + 200].partition("\n")[0]
        if before.strip(" \t>") or rest.strip():
            owed += lines
        elif before:
            pieces.append("<!---->")  # a comment on lines of its own parts two lists
            owed += lines
        else:
            pieces.append("<!---->" + "\n" * lines)
    return "".join(pieces)


def find_comments(markdown: str) -> Iterator[Comment]:
    """Find the comments that stand outside code."""
    if not _OPENER.search(markdown):
        return
    position = head.end() if (head := _FRONT_MATTER.match(markdown)) else 0
    open_fences: list[str] = []
    unclosed_elements: set[str] = set()
    while found := _TOKEN.search(markdown, position):
        position = found.end()
        if found["fence"]:
            position = _after_fence(markdown, found, open_fences)
        elif found["tag"] and re.search(r"\n\s*\n", found[0]):
            position = found.start() + 1
        elif (name := (found["element"] or "").lower()) and name not in unclosed_elements:
            if end := re.compile(f"</{name}", re.IGNORECASE).search(markdown, position):
                position = end.end()
            else:
                unclosed_elements.add(name)
        elif found["comment"] and not _is_indented_code(markdown, found.start()):
            comment = _comment_at(markdown, found.start())
            yield comment
            position = comment.end


def _comment_at(text: str, start: int) -> Comment:
    opener = _OPENER.match(text, start)
    assert opener and opener.lastindex
    if empty := re.compile("<!---?>").match(text, start):
        return Comment(start, empty.end())
    # A passage that is commented out may hold comments of its own.
    depth, first_end = 1, 0
    for mark in _ENDS[opener.lastindex - 1].finditer(text, opener.end()):
        depth += 1 if mark["opener"] else -1
        if depth == 0:
            return Comment(start, mark.end(), holds_another=bool(first_end))
        if not mark["opener"]:
            first_end = first_end or mark.end()
    return Comment(start, first_end or len(text), bool(first_end), bool(first_end))


def _after_fence(text: str, line: re.Match[str], open_fences: list[str]) -> int:
    """Open or close a directive, or skip a block of code. Returns where to go on."""
    fence, info = line["fence"], line["info"].strip()
    closed = [n for n, each in enumerate(open_fences) if fence.startswith(each)]
    if closed and not info:
        del open_fences[closed[-1] :]
    elif holds_markdown(fence, info):
        open_fences.append(fence)
    else:
        return end_of_code(text, line, open_fences)
    return line.start("info")


def _is_indented_code(text: str, place: int) -> bool:
    """Tell whether this place is in lines that are indented after a blank one, outside any list."""
    end, after_blank = place + 1, False
    while end >= 0:
        start = text.rfind("\n", 0, end) + 1
        line, end = text[start:end], start - 1
        if not line.strip():
            after_blank = True
        elif line.startswith(("    ", "\t")):
            after_blank = False
        else:
            return after_blank and not _LIST_ITEM.match(line)
    return True
