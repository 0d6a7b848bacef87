"""A paper's pages: ranges, and numbers that only look like one."""

import re

PAGE_FIELDS = ("pages", "eid", "articleno", "article-number", "art_number")
_DASH = re.compile(r"( ?[-‐‑–—−]+ ?)")
_ARTICLE_NUMBER = re.compile(r"e\d+[-–]+\d\d|\d+[-–]+\d+\.\d+")


def read_pages(typed: str) -> str:
    """Write pages with an en dash in each range, and a hyphen inside a page's own number."""
    typed = re.sub(r"^pp?\. ?", "", typed)
    if re.fullmatch(r"(?:n/a|[\W0])*", typed):  # an exporter's way of saying "none"
        return ""
    return re.sub(r"[^,;+& ][^,;+&]*", lambda run: _range(run[0]), typed.strip("-– "))


def _range(typed: str) -> str:
    if " and " in typed:
        return " and ".join(map(_range, typed.split(" and ")))
    pieces = _DASH.split(typed)
    parts, dashes = pieces[::2], pieces[1::2]
    long = [index for index, dash in enumerate(dashes, 1) if dash not in ("-", "‐", "‑")]
    if len(parts) == 2 and not _is_article_number(typed, *parts):
        middle = 1
    elif len(parts) > 2 and len(long) == 1:  # 12-1--12-9
        middle = long[0]
    elif len(parts) == 4 and parts[0] == parts[2]:  # 12-1-12-9
        middle = 2
    else:  # P4-11-07
        return "-".join(parts)
    first, last = "-".join(parts[:middle]), "-".join(parts[middle:])
    return first if first == last else f"{first}–{last}"


def _is_article_number(typed: str, first: str, last: str) -> bool:
    """Tell a number such as e00920-16, whose dash Zotero doubles, from a range: e120–28."""
    return bool(_ARTICLE_NUMBER.fullmatch(typed)) and (
        "–" not in typed or first.startswith("e0") or ("." in last and "." not in first)
    )
