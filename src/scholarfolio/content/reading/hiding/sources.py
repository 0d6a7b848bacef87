"""Telling whether a page's source file says more than the page does."""

import re

from scholarfolio.content.reading.frontmatter import FrontMatter, read_front_matter
from scholarfolio.content.reading.hiding.comments import find_comments
from scholarfolio.content.reading.hiding.fences import FENCE, end_of_code, holds_markdown
from scholarfolio.content.reading.hiding.passages import with_mended_passages
from scholarfolio.content.reading.pages import PAGE_KEYS, PROJECT_KEYS
from scholarfolio.content.reading.profiles import PROFILE_KEYS

#: ``aliases`` may be former names, which no page shows.
_PUBLIC_KEYS = {*PAGE_KEYS, *PROJECT_KEYS, *PROFILE_KEYS, "orphan", "html_meta"} - {"aliases"}
_IN_MARKDOWN = re.compile(
    r"(?i:\{only\})|^[ \t>*+-]*%|^\+\+\+ *\S|^ *\[.*\]: *(?:#|<>)(?:\s|$)", re.MULTILINE
)
_IN_RST = re.compile(r"^ *\.\.(?: +(?![\w:-]+::|[_\[|])\S| *$| +(?i:only)::)|<!--", re.MULTILINE)
_FORMULA = re.compile(r"\$|\\[(\[]|\\begin|math\b")
#: Not escaped, and neither an address's "%20" nor the sign that ends a number in a sentence.
_TEX_COMMENT = re.compile(r"(?<!\\)%(?![\dA-F]{2})(?![$.,;)]).*\w")


def may_hide_text(text: str, file: str) -> bool:
    """In doubt, the answer is yes."""
    if _FORMULA.search(text) and _TEX_COMMENT.search(text):
        return True
    if (file.lower().endswith(".rst") or "{eval-rst}" in text) and _IN_RST.search(text):
        return True
    matter = read_front_matter(text, file)
    prose = _without_code(text)
    labels = re.findall(r"\[\^[^\]]+\](?=:)", prose)
    return bool(
        _hides_in_front_matter(matter)
        or any(find_comments(text))
        or with_mended_passages(text)[1]
        or _IN_MARKDOWN.search(prose)
        or any(prose.count(label) == 1 for label in labels)
    )


def _hides_in_front_matter(matter: FrontMatter) -> bool:
    lines = (matter.line(number + 1) for number in range(matter.length))
    has_comment = any(re.search(r"(^|\s)#", line) for line in lines)
    return has_comment or not {key.lower() for key in matter.values} <= _PUBLIC_KEYS


def _without_code(text: str) -> str:
    pieces, start, position = [], 0, 0
    while line := FENCE.search(text, position):
        position = line.end()
        info = line["info"].strip()
        if info and not holds_markdown(line["fence"], info):
            pieces.append(text[start : line.start()])
            start = position = end_of_code(text, line, ())
    return "".join([*pieces, text[start:]])
