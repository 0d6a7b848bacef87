"""Fields and entry types that the site does not read, but that look meant for it."""

import re
from functools import lru_cache

from scholarfolio.bibliography.bibtex_out import OFFERED_FIELDS
from scholarfolio.bibliography.fields.links import LINK_FIELDS
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.fields.venues import TYPE_OF_ENTRY
from scholarfolio.model.problems import Problem, nearest, quoted

#: Fields whose loss to a typing slip would change the reference.
_ESSENTIAL = (
    "author", "title", "year", "journal", "booktitle", "publisher", "abstract", "selected",
)  # fmt: skip
#: The other fields that a page shows, and that people type by hand.
_SHOWN = (
    *LINK_FIELDS, "editor", "translator", "subtitle", "month", "date", "volume", "number", "issue",
    "pages", "chapter", "series", "edition", "school", "institution", "organization", "address",
    "location", "howpublished", "journaltitle", "note", "addendum", "additional_info", "abbr",
    "award", "award_name", "keywords", "preview", "category", "people", "author+an", "doi", "url",
    "arxiv", "eprint", "isbn", "issn", "pubstate", "crossref", "bookauthor", "maintitle",
    "origdate",
)  # fmt: skip
#: Fields of the site, of biblatex and of reference managers that are spelt as they should be.
_KNOWN = {*_ESSENTIAL, *_SHOWN, *OFFERED_FIELDS}
_ALSO_KNOWN = re.compile(
    r"keyword|status|hal|ids|xdata|xref|annotation|annote|notes|comments?|review|fjournal"
    r"|published|authorid|editor[abc]|coden|file|copyright|rights|license|source|biburl|bibsource"
    r"|ee|adsurl|local-url|ur[in]|(?:bdsk|mendeley)-.*"
    r"|(?:opt|alt|old|x|_).*|.*_"  # renamed to switch it off
)
#: What people and other themes call a field of ours.
_OTHER_NAMES = {
    name: field
    for field, names in {
        "booktitle": "conference proceedings",
        "journal": "journal_name journalname zeitschrift",
        "year": "jahr",
        "school": "university",
        "note": "introduction foreword afterword commentator annotator editortype bookpagination",
        "volume": "vol",
        "number": "no",
        "pages": "pp",
        "keywords": "tags",
        "selected": "featured",
        "preview": "image thumbnail teaser",
        "url": "link",
        "code": "github repo repository",
        "data": "dataset",
        "supp": "supplement supplementary",
        "arxiv": "arxivid arxiv_id",
    }.items()
    for name in names.split()
}
_OTHER_TYPES = ("misc", "online", "unpublished", "booklet", "electronic")


def report_unread_names(reader: FieldReader) -> None:
    """Report a mistyped entry type, and each field that is mistyped or named as elsewhere."""
    entry = reader.entry
    if meant := _meant_type(entry.type):
        reader.report("", f'has the unknown type "@{entry.type}"; did you mean "@{meant}"?')
    for name, value in entry.fields.items():
        if not value or name in _KNOWN or _ALSO_KNOWN.fullmatch(name):
            continue
        slip = _meant_field(name)
        if slip and slip not in entry.fields:
            message = f'has the unknown field {quoted(name)}; did you mean "{slip}"?'
            make = entry.problem if slip in _ESSENTIAL else entry.flaw
            reader.problems.append(make(message, name))
        elif remedy := _remedy(reader, name, slip or _OTHER_NAMES.get(name, "")):
            message = f"the field {quoted(name)} is not shown, in this entry or any other; {remedy}"
            reader.problems.append(Problem(entry.location(name), message, "note"))


def _remedy(reader: FieldReader, name: str, meant: str) -> str:
    fields = reader.entry.fields
    value = fields[name]
    if not (meant or value.startswith(("http://", "https://"))):
        return ""
    if any(value in fields.get(shown, "") for shown in (*_ESSENTIAL, *_SHOWN)):
        return ""
    if meant:
        return f'to show its value, put that in "{meant}"'
    return 'to get a button, rename it to "website", "code", "data", "slides" or "video"'


@lru_cache(maxsize=1024)
def _meant_field(name: str) -> str:
    swapped = (known for known in _ESSENTIAL if sorted(known) == sorted(name))
    close = (known for known in (*_ESSENTIAL, *_SHOWN) if _is_slip(name, known))
    return next(swapped, "") or next(close, "") or nearest(name, _ESSENTIAL, 0.83) or ""


@lru_cache(maxsize=1024)
def _meant_type(typed: str) -> str:
    known = (*TYPE_OF_ENTRY, *_OTHER_TYPES)
    if typed in known or typed == "music":
        return ""
    return next((name for name in known if _is_slip(typed, name)), "")


def _is_slip(typed: str, known: str) -> bool:
    """Tell whether two letters are swapped, or one is added, left out or wrong."""
    if len(known) <= 3:
        return sorted(typed) == sorted(known)
    pairs = enumerate(zip(typed, known, strict=False))
    start = next((n for n, (one, other) in pairs if one != other), min(len(typed), len(known)))
    rest, wanted = typed[start:], known[start:]
    is_swap = rest[:2] == wanted[1::-1] and rest[2:] == wanted[2:]
    # In a short name, a wrong letter makes another word: "core", "node", "rate".
    is_wrong = rest[1:] == wanted[1:] and (len(known) > 4 or known in _ESSENTIAL)
    return is_swap or is_wrong or rest[1:] == wanted or rest == wanted[1:]
