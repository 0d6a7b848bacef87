"""A reference's title, without the quotation marks and punctuation round it."""

import re

from scholarfolio.model.styled_text import StyledText

_CLOSERS = {
    "“": '”"“', '"': '"”“', "”": "”", "„": '“”"', "«": "»", "»": "«", "‘": "’'", "'": "'’",
    "‚": "‘’", "《": "》", "「": "」",
}  # fmt: skip
_JOINTS = " ,;:|·•–—-，。、；："
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Z]\.){2,}|\b(?:al|etc|spp?|nov|Jr|Inc)\.|\.\.\.)$")


def bare_title(typed: StyledText) -> StyledText:
    title = _without_joints(typed.replace(r"\s{2,}|[^\S ]", " "))
    plain = title.plain
    if not plain:
        return title
    closers = _CLOSERS.get(plain[0], "")
    # An apostrophe is no closing mark.
    inner = re.sub(r"(?<=\w)['’](?=\w)|(?<=s)['’](?= )", "", plain[1:-1])
    if closers and plain[-1] in closers and not _closes_first(inner, plain[0]):
        title = title[1:-1]
    elif closers and not any(mark in plain[1:] for mark in closers if mark != "’" or mark in inner):
        title = title[1:]
    elif plain[-1] in '”»"' and not re.search('[“„«"]', plain[:-1]):
        title = title[:-1]
    title = _without_joints(title)
    if title.plain[-1:] in ("(", "["):
        title = _without_joints(title[:-1])
    return title


def _closes_first(inner: str, opener: str) -> bool:
    """Tell whether a title's first mark opens a quotation in the title: “Yes” and “no”."""
    marks = "".join({opener, *_CLOSERS[opener]})
    first = re.search(f"[{marks}]", inner)
    if not first or opener in "«»":
        return bool(first and first[0] != opener)
    is_closing = first.start() > 0 and inner[first.start() - 1] not in " ([—"
    return is_closing and len(re.findall(f"[{marks}]", inner)) % 2 == 0


def _without_joints(text: StyledText) -> StyledText:
    start = re.match(r"(?:[ ,;:|·•–—)\]-]|\.(?![.\w])(?<!\.\.))*", text.plain)
    text = text[start.end() if start else 0 :]
    end = len(text.plain.rstrip(_JOINTS))
    if not _ABBREVIATION.search(text.plain[max(end - 12, 0) : end]):
        end = len(text.plain.rstrip(f"{_JOINTS}."))
    while end < len(text) and text.styles[end].math:
        end += 1
    return text[:end]
