"""Lines in a list of publications that are no references."""

import re

from scholarfolio.model.styled_text import StyledText

_LEGEND = re.compile(
    r"(?i)[\W\d]{0,3}(?:[*†‡§¶#+^]|note\b|(?:bold|underlined?|asteri\w+)\b).{0,80}"
    r"\b(?:denot|indicat|mark|equal|correspond|author|student|mentee|contribut|convention)"
    r"|.{0,60}\b(?:h-index|i10-index|google scholar|total citations)\b"
    r"|(?:\W*\w+){0,4}\W*(?:denotes?|indicates?) .{0,60}(?:author|student|mentee|contribution)"
    r"|.{0,60} (?:marked|denoted|indicated|shown) (?:with|by|in) (?:an? )?(?:asteri|bold|[*†])"
)
_REMARK = re.compile(
    r"\b(?:I|[Ww]e) (?:have|am|are|was|were)\b|^(?:See|Please|For a (?:full|complete)) "
    r"|^(?i:\d{1,3}\s(?:[\w-]+ ){0,2}(?:publications?|papers?|articles?|abstracts?|chapters?)\b"
    r"|(?:publications|papers) in )"
)
_SUBHEADING = re.compile(
    r"(?i)misc(?:ellaneous|\.)?|others?|selected|(?:first|co)[ -]?author(?:ed)?"
)


def is_legend(text: StyledText) -> bool:
    """Tell whether a line explains a list's marks, or gives figures of its citations."""
    return bool(_LEGEND.match(text.plain))


def is_remark(text: StyledText) -> bool:
    """Tell whether a line with no authors and no date speaks of the list, as "12 articles" does."""
    is_prose = len(text) > 300 and len(re.findall(r"[a-z]\. [A-Z]", text.plain[:400])) > 1
    return bool(_REMARK.search(text.plain)) or (is_prose and "\n" not in text.plain)


def is_subheading(text: StyledText) -> bool:
    """Tell whether a line with no authors and no venue only divides a list."""
    is_set_off = text.share("bold") == 1 and re.fullmatch(r"[\w-]+(?: [\w&-]+){0,3}:?", text.plain)
    return bool(is_set_off or _SUBHEADING.fullmatch(text.plain.rstrip(":")))
