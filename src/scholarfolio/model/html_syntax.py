"""Patterns for the parts of raw HTML, to be compiled with DOTALL and IGNORECASE."""

CLOSED_COMMENT = r"<!--(?:-?>|.*?--!?>)"
#: As in a browser, one that is not closed runs to the end.
COMMENT = rf"(?:{CLOSED_COMMENT}|<!--.*)"
#: A start or end tag. A ">" in quotes does not end it.
TAG = r"""</?[A-Za-z][\w:-]*+(?:[\s/](?:[^<>"']|"[^"]*"|'[^']*')*+)?>"""


def whole_element(names: str) -> str:
    """An element with its content. ``names`` is like "script|style". It makes one group."""
    return rf"<(?P<element>{names})\b.*?(?:</(?P=element)\b[^<>]*>?|\Z)"
