"""Writing styled text and blocks as Markdown that shows the same words."""

import re
from collections.abc import Sequence
from itertools import groupby

from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps.items import is_deeper
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import StyledText
from scholarfolio.starter.markdown import as_markdown, escape, link, not_opening_a_block

#: From the outermost, each style that Markdown keeps, with what stands before and after it.
_MARKS = {
    "superscript": ("<sup>", "</sup>"),
    "subscript": ("<sub>", "</sub>"),
    "bold": ("**", "**"),
    "italic": ("*", "*"),
}
#: Emphasis that starts or ends with punctuation may not count as emphasis.
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)
BETWEEN_CELLS = " · "


def as_field(text: StyledText, *, is_label: bool) -> str:
    """Write an entry's field, which takes no HTML. A label is never bold, or italic as a whole."""
    if not is_label:
        return inline(text, ("bold", "italic"))
    return inline(text, () if text.share("italic") > 0.9 else ("italic",))


def inline(text: StyledText, styles: Sequence[str] = tuple(_MARKS)) -> str:
    """Write a text on one line."""
    text = text.replace("\t", BETWEEN_CELLS).replace(r"\s+", " ").strip()
    parts = [_linked(part, url, styles) for part, url in _parts(text, "url")]
    # Before a link, "!" would make a picture.
    return "".join([*(re.sub("!$", r"\\!", part) for part in parts[:-1]), *parts[-1:]])


def plain(text: StyledText) -> str:
    return " ".join(text.plain.split())


def as_typed(blocks: Sequence[Block]) -> str:
    """Write blocks as paragraphs and bullets. A table's row is a bullet."""
    markdown, outer = "", list[Block]()
    for block in blocks:
        lines = [
            not_opening_a_block(inline(line)) for line in block.text.split("\n") if line.strip()
        ]
        if not lines:
            continue
        if block.marker or block.is_row:
            gap = "\n" if outer else "\n\n"
            outer = [*(above for above in outer if is_deeper(block, above)), block][-4:]
            indent = "  " * len(outer)
            markdown += f"{gap}{indent[2:]}- " + f"\\\n{indent}".join(lines)
        elif outer and is_deeper(block, outer[-1]):
            markdown += "".join(f"\\\n{'  ' * len(outer)}{line}" for line in lines)
        else:
            markdown += "\n\n" + "\\\n".join(lines)
            outer = []
    return markdown.lstrip("\n")


def _parts(text: StyledText, style: str) -> list[tuple[StyledText, object]]:
    """Cut a text wherever one of its styles changes."""
    parts, start = [], 0
    for value, same in groupby(getattr(each, style) for each in text.styles):
        end = start + len(list(same))
        parts.append((text[start:end], value))
        start = end
    return parts


def _linked(text: StyledText, url: object, styles: Sequence[str]) -> str:
    words = text.strip()
    if not (isinstance(url, str) and is_allowed_url(url) and words):
        return _marked(text, styles, finds_addresses=True)
    target = re.sub(r"[\s<>\\\"`$]", lambda found: f"%{ord(found[0]):02X}", url)
    label = _marked(words, styles, finds_addresses=False).replace("]", "&#93;")
    before, _, after = text.plain.partition(words.plain)
    return f"{before}{link(label, target)}{after}"


def _marked(text: StyledText, styles: Sequence[str], *, finds_addresses: bool) -> str:
    if not styles:
        write = as_markdown if finds_addresses else escape
        parts = _parts(text, "math")
        return "".join(
            f"${p.plain.strip()}$" if is_math else write(p.plain) for p, is_math in parts
        )
    markdown, (opening, closing) = "", _MARKS[styles[0]]
    for part, has_style in _parts(text, styles[0]):
        words = (
            _WORDS.search(part.plain)
            if opening[0] == "*"
            else re.search(r"\S(?:.*\S)?", part.plain)
        )
        if not (has_style and words) or part.share("math") or "://" in part.plain:
            markdown += _marked(part, styles[1:], finds_addresses=finds_addresses)
            continue
        before, inner, after = (
            _marked(piece, styles[1:], finds_addresses=finds_addresses)
            for piece in (
                part[: words.start()],
                part[words.start() : words.end()],
                part[words.end() :],
            )
        )
        markdown += f"{before}{opening}{inner}{closing}{after}"
    return markdown
