"""Telling whether a page's source file says more than the page does."""

import re

from scholarfolio.content.reading.frontmatter import FrontMatter, read_front_matter
from scholarfolio.content.reading.hiding.comments import find_comments, without_comments
from scholarfolio.content.reading.hiding.fences import (
    hidden_passages,
    prose_and_code,
    with_mended_passages,
)
from scholarfolio.content.reading.pages import PAGE_KEYS, PROJECT_KEYS
from scholarfolio.content.reading.profiles import PROFILE_KEYS
from scholarfolio.maths import tex
from scholarfolio.maths.delimiters import pieces

#: No page shows ``joined``, or ``aliases``, which may be former names.
_PUBLIC_KEYS = {*PAGE_KEYS, *PROJECT_KEYS, *PROFILE_KEYS, "orphan", "html_meta"}
_PUBLIC_KEYS -= {"aliases", "joined"}
_REMARK_LINE = re.compile(r"^[ \t>*+-]*%.*\n?|^ *\[.*\]: *(?:#|<>)(?: .*)?$\n?|^\+\+\+ *\S.*", re.M)
_ONLY = re.compile(r"\{only\}(?! *html *$)|\{[^\n]*content-hidden", re.MULTILINE | re.IGNORECASE)
_IN_RST = re.compile(r"^ *\.\.(?: +(?![\w:-]+::|[_\[|])\S| *$| +(?i:only)::)|<!--", re.MULTILINE)
_RST_FORMULA = re.compile(r"\bmath:[\s\S]*(?<!\\)%")


def may_hide_text(text: str, file: str) -> bool:
    """Tell whether a page's source holds words that the web page lacks. In doubt, it does."""
    if file.lower().endswith(".txt"):  # text to include, or else data, in which "%" is common
        return "{only}" in text or "<!--" in text
    if _hides_in_front_matter(read_front_matter(text, file)):
        return True
    if file.lower().endswith(".rst"):
        return bool(_IN_RST.search(text) or _RST_FORMULA.search(text))
    return has_hidden_passage(text) or without_remarks(text) != text


def has_hidden_passage(markdown: str) -> bool:
    """Tell whether Markdown hides more than the remarks that ``without_remarks`` can remove."""
    parts = list(prose_and_code(markdown))
    prose = "".join(text for text, info in parts if info is None)
    labels = re.findall(r"\[\^[^\]]+\](?=:)", prose)
    prose_shown = without_remarks(prose)
    return bool(
        _ONLY.search(prose)
        or with_mended_passages(markdown)[1]
        or any(not comment.is_closed for comment in find_comments(markdown))
        or any(prose_shown.count(label) == 1 for label in labels)
        or any(info == "{eval-rst}" and _IN_RST.search(text) for text, info in parts)
    )


def is_in_hidden_text(markdown: str, offset: int) -> bool:
    """Tell whether words that are hidden come next, after the mark that hides them."""
    comments = (range(each.start + 1, each.end) for each in find_comments(markdown))
    holders = (each for each in (*comments, *hidden_passages(markdown)) if offset in each)
    return any(re.search(r"\w", markdown[offset : each.stop]) for each in holders)


def without_remarks(markdown: str) -> str:
    """Remove every kind of comment, also from formulas."""
    kept = []
    for text, info in prose_and_code(without_comments(markdown, find_comments(markdown))):
        if info is None:
            for piece in pieces(text := _REMARK_LINE.sub("", text)):
                if not isinstance(piece, str):
                    text = text.replace(piece.latex, _without_tex_comments(piece.latex))
        elif info.startswith(("math", "{math}")):
            text = _without_tex_comments(text)
        kept.append(text)
    return "".join(kept)


def _without_tex_comments(latex: str) -> str:
    """Leave a formula that has no comment as it was typed, with its bare percent signs."""
    cleaned = tex.without_comments(latex)
    return latex if cleaned.count("%") == latex.count("%") else cleaned


def _hides_in_front_matter(matter: FrontMatter) -> bool:
    lines = [matter.line(number + 1) for number in range(matter.length)]
    has_comment = any(re.search(r"(^|\s)#", line) for line in lines)
    return has_comment or not {key.lower() for key in matter.values} <= _PUBLIC_KEYS
