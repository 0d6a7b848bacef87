"""The marks with which people comment out text in a .bib file, whatever BibTeX makes of them."""

import re
from typing import NamedTuple

from scholarfolio.bibliography.syntax.braces import balance, group_end


class BlockMarks(NamedTuple):
    opener: str  #: a pattern
    closer: str  #: a pattern
    ending: str  #: the closer, as a message spells it
    inner: str = ""  #: a pattern for other openers that the same closer ends


_HTML = BlockMarks("<!(?:--|[–—])", r"(?:--!?|[–—])>", "-->")
_IF = BlockMarks(
    r"\\if(?:false\b| ?0)", r"\\fi\b", r"\fi", r"\\if(?:true|x|num|dim|defined|mmode)?\b"
)
_ENVIRONMENT = BlockMarks(r"\\begin ?\{comment\}", r"\\end ?\{comment\}", r"\end{comment}")
_C = BlockMarks(r"(?<![^\s},\ufeff])/\*", r"\*/(?!\w)", "*/")
_LIQUID = BlockMarks(r"\{%-? *comment *-?%\}", r"\{%-? *endcomment *-?%\}", "{% endcomment %}")
_BLOCKS = (
    *(_HTML, _IF, _ENVIRONMENT, _C, _LIQUID),
    BlockMarks(r"\{#\s", r"#\}", "#}"),
    BlockMarks(r"^[ \t]*+#if 0\b", r"#endif\b", "#endif"),
    BlockMarks(r"^[ \t]*+%\{[ \t]*+$", r"^[ \t]*+%\}", "%}"),
    BlockMarks(r'^[ \t]*+"""(?=[ \t]*+$)', '"""', '"""'),
    BlockMarks(r"^[ \t]*+'''(?=[ \t]*+$)", "'''", "'''"),
)
#: A field's value is stepped over, since the "-->" of "A-->G" in a title closes nothing.
_VALUE = r"=\s*+\{(?:[^{}]++|\{[^{}]*+\})*+\}"


def _closed(*blocks: BlockMarks) -> str:
    return "|".join(
        rf"{opener}(?:(?!{opener}|{closer})[\s\S])*+{closer}" for opener, closer, *_ in blocks
    )


#: The start of a comment that runs to a closing mark.
BLOCK_OPENER = "|".join(marks.opener for marks in _BLOCKS)
#: The start of a comment that runs to the end of its line, when nothing precedes it there.
LINE_MARK = r"(?:[%％＃;!]|#(?!\d)|//|--|\\%|(?i:rem) |' )"
#: A comment between entries that runs to the end of its line.
LINE_COMMENT = (
    rf"(?:%|^[ \t\xa0\ufeff]*+{LINE_MARK}|(?<=[}}),])[ \t]*+(?:#|//)"
    r"|(?<= )(?:#++|//)(?= *+@)|(?i:@comment)\b(?!\s*+[{(])(?:\s*+(?=@))?)[^\n]*+"
)
#: A comment anywhere between an entry's fields. Any other "#" there joins two values.
FIELD_COMMENT = (
    r"(?:[%％]|//|(?<=\s);|#++[ \t]*+(?=[\w+-]++(?:[ \t]*+=|[ \t]++\w)))[^\n]*+"
    r"|(?i:@comment)\{(?:[^{}]++|\{[^{}]*+\})*+\}|"
) + _closed(_HTML, _IF, _ENVIRONMENT, _C, _LIQUID)
#: A line that starts with "%" is a comment, unless it goes on from "50" or is part of an address.
_IN_VALUE = re.compile(
    r"(?<![\d\s])[ \t]*+(?:\s*?\n[ \t]*+%(?![0-9A-F]{2})[^\n]*+)++|"
    + _closed(_HTML, _IF, _ENVIRONMENT)
)
#: In a list of names, a "%" starts a comment anywhere, except in a team's braces or as an escape.
_IN_NAMES = re.compile(r"(?P<kept>\{[^{}\n]*+\}|\\.|\d%|(?<=\w)(?:%[0-9A-F]{2})++)|%[^\n]*+")
#: LaTeX's commands for an author's remarks, which are not for readers.
REMARKS = frozenset(
    """todo TODO Todo ToDo fixme FIXME Fixme FixMe fxnote fxwarning fxerror fxfatal comment ignore
    hide marginpar marginnote pdfcomment pdfmargincomment missingfigure""".split()  # noqa: SIM905
)
_REMARK = re.compile(
    rf" ?\\(?:{'|'.join(sorted(REMARKS))})\*? ?"
    r"(?:\[(?:[^\[\]{}\\]|\\\w|\{[^{}]*+\}){0,1000}+\] ?)?(?=\{)"
)


def block_at(text: str, start: int) -> tuple[BlockMarks, int | None]:
    """Find the marks of the comment that opens at ``start``, and its end if it is ever closed."""
    openers = ((marks, re.compile(marks.opener, re.M).match(text, start)) for marks in _BLOCKS)
    marks, opener = next((marks, found) for marks, found in openers if found)
    inner = "|".join(filter(None, (marks.opener, marks.inner)))
    pattern = rf"(?P<closer>{marks.closer})|(?P<opener>{inner})|\\else\b|{_VALUE}"
    depth = 1
    for token in re.compile(pattern, re.MULTILINE).finditer(text, opener.end()):
        if token["opener"]:
            depth += 1
        elif token["closer"]:
            depth -= 1
        if depth == 0 or (depth == 1 and marks is _IF and token[0] == r"\else"):
            return marks, token.end()
    return marks, None


def may_hide_fields(text: str) -> bool:
    """Tell whether a file has a block comment, or a line's comment with an entry or a field."""
    if re.search(rf"{BLOCK_OPENER}|(?i:@comment)\s*+\{{\s*+@", text, re.MULTILINE):
        return True
    comments = re.findall(rf"(?:^|,)(?:[^\S\n]|\ufeff)*+(?:#|{LINE_MARK})(.*)", text, re.MULTILINE)
    return any(re.search(r'@\w++\s*+(?:\{|$)|\w\s*+=\s*+(?:[{"]|$)', each) for each in comments)


def without_comments_in_names(value: str) -> str:
    """Remove from a list of names each "%" and the rest of its line."""
    return balance(_IN_NAMES.sub(lambda found: found["kept"] or "", value))


def without_remarks(value: str) -> str:
    r"""Remove ``\todo{...}`` and similar commands from a field's value."""
    if "\\" not in value:
        return value
    pieces, position = [], 0
    while remark := _REMARK.search(value, position):
        pieces.append(value[position : remark.start()])
        position = group_end(value, remark.end()) or len(value)
        if remark[0].startswith(" ") and value[position : position + 1].isalnum():
            pieces.append(" ")
    return ("".join(pieces) + value[position:]).strip() if pieces else value


def without_comments(value: str) -> str:
    """Remove the comments from a field's value."""
    if "%" not in value and "<!" not in value and "\\" not in value:
        return value
    kept, count = _IN_VALUE.subn("", value)
    return balance(kept) if count else value
