"""Telling what Zotero, Scopus, Web of Science or ORCID wrote from what was typed by hand."""

import re
from collections.abc import Mapping

_ZOTERO_KEY = re.compile(r"[^_]\S{0,200}_(?:\d{4}|nodate)(?:-\d+|[a-z])?")
_ZOTERO_FIELDS = {"file", "urldate", "langid", "shorttitle", "copyright"}
#: Lines of Zotero's "Extra", which its exporters put in ``note`` or ``annotation``.
ZOTERO_EXTRA = re.compile(
    r"(Accepted|ZSCC|Citation Key|Publisher|Place|PMC?ID|MAG ID|QID|Version Number|Page Version ID"
    r"|ADS Bibcode|(Book|Conference) (Title|Name)|\\?_eprint|Read\\?_Status|Comment|TLDR"
    r"|Number|IS[BS]N|Series Title|event-place): "
    r"|\d+ citations \("
)
_COMMA_THEN_ENTRY = re.compile(r"\s*+,\s*+@")
_SCOPUS_NOTE = re.compile(r"(?:Cited by:|cited By(?: \(since 1996\))?) ?\d+")
_SCOPUS_DETAIL = re.compile(r"Open Access$|^Conference (?:name:|date:|code:|of )", re.IGNORECASE)


def is_citation_count(note: str) -> bool:
    """Tell whether a note holds only what Scopus writes there: "Cited by: 3; All Open Access"."""
    first, *rest = (part.strip() for part in note.split(";"))
    return bool(_SCOPUS_NOTE.fullmatch(first)) and all(map(_SCOPUS_DETAIL.search, rest))


def is_exported(key: str, fields: Mapping[str, str], text: str, start: int, end: int) -> bool:
    """Tell whether a program wrote the entry that lies from ``start`` to ``end`` in ``text``."""
    is_scopus = fields.get("source") == "Scopus" or "scopus.com/" in fields.get("url", "")
    is_web_of_science = "unique-id" in fields
    is_zotero = "zotero" in fields.get("file", "").lower() or bool(
        key.count("_") > 1
        and _ZOTERO_KEY.fullmatch(key)
        and (fields.keys() & _ZOTERO_FIELDS or "\n\ttitle = " in text[start:end])
    )
    # ORCID passes on each source's own BibTeX, with commas between the entries.
    is_orcid = text[max(0, start - 20) : start].rstrip().endswith(",") or bool(
        _COMMA_THEN_ENTRY.match(text, end)
    )
    has_scopus_heading = text[:30].lstrip("\ufeff").split()[:2] == ["Scopus", "EXPORT"]
    return is_scopus or has_scopus_heading or is_web_of_science or is_zotero or is_orcid
