"""The parts of raw HTML. Compile these patterns with DOTALL and IGNORECASE."""

import re
from collections.abc import Mapping

CLOSED_COMMENT = r"<!--(?:-?>|.*?--!?>)"
#: Any comment. As in a browser, one that is not closed runs to the end.
COMMENT = rf"(?:{CLOSED_COMMENT}|<!--.*)"
#: A start or end tag. A ">" in quotes does not end it.
TAG = r"""</?[A-Za-z][\w:-]*+(?:[\s/](?:[^<>"']|"[^"]*"|'[^']*')*+)?>"""
HIDING_STYLE = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
#: sphinx-design's class that hides, unless another of its classes shows on wider screens.
_HIDING_CLASS = re.compile(r"(?!.*\bsd-d-\w\w-(?!none))(?:.*\s)?sd-d-none(?!\S)", re.DOTALL)


def whole_element(names: str) -> str:
    """Make a pattern, with one group, for a whole element. ``names`` is like "script|style"."""
    return rf"<(?P<element>{names})\b.*?(?:</(?P=element)\b[^<>]*>?|\Z)"


#: A comment, or an element or tag inside which "<!--" starts no comment.
_COMMENT_OR_NONE = re.compile(
    f"(?P<comment>{COMMENT})|{whole_element('script|style|textarea')}|{TAG}", re.DOTALL | re.I
)


def without_html_comments(html: str) -> str:
    if "<!--" not in html:
        return html
    return _COMMENT_OR_NONE.sub(lambda found: "" if found["comment"] else found[0], html)


def without_tags(html: str) -> str:
    """Remove the tags from a short text, such as a name. Entities stay as they are."""
    return re.sub(r"</?[a-zA-Z][^<>]*>", "", html)


def depth_change(html: str, names: str) -> int:
    """Count the start tags of some elements, less their end tags. ``names`` is like "div|ul"."""
    return sum(-1 if slash else 1 for slash in re.findall(rf"(?i)<(/?)(?:{names})\b", html))


def hides(attributes: Mapping[str, str | None]) -> bool:
    """Tell whether attributes hide an element. A reader can find what is hidden "until-found"."""
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    style, classes = attributes.get("style") or "", attributes.get("class") or ""
    return is_hidden or bool(HIDING_STYLE.search(style) or _HIDING_CLASS.match(classes))
