"""The book that holds a chapter, from Crossref's XML. Its CSL-JSON names only the book's series."""

import re
from typing import Any
from xml.etree import ElementTree

MEDIA_TYPE = "application/vnd.crossref.unixref+xml"
_BOOKS = ("book_series_metadata", "book_set_metadata", "book_metadata")
#: How the title or subtitle of a book says that it is a conference's.
_OF_A_CONFERENCE = re.compile(
    r"(?:^|, )Proceedings(?:$|,| of the)|(?:Revised|Selected) (?:\w+ )?Papers$"
    r"|(?:\d(?:st|nd|rd|th)|International|Annual)\b.{0,40}\b(?:Conference|Workshop|Symposium)"
)
#: The start of "16th International Conference, AGI 2023, Stockholm, ...", which names the meeting.
_MEETING = re.compile(r"[^,]+, [^,]+ [12]\d{3}(?=,|$)")


def read_book(xml: bytes) -> dict[str, Any]:
    """Read the keys of a CSL record that describe its book, or none if the XML names no book."""
    try:
        record = ElementTree.fromstring(xml)
    except (ElementTree.ParseError, ValueError, LookupError):
        return {}
    if (book := record.find(".//{*}proceedings_series_metadata")) is not None:
        return _in_series(book, _text(book, "proceedings_title"))
    if (
        book := next((b for name in _BOOKS for b in record.iterfind(f".//{{*}}{name}")), None)
    ) is None:
        return {}
    title, subtitle = _text(book, "titles/title"), _text(book, "titles/subtitle")
    is_conference = any(map(_OF_A_CONFERENCE.search, (title, subtitle)))
    if is_conference:  # the rest of the subtitle gives the meeting's town and days
        meeting = _MEETING.match(subtitle)
        subtitle = meeting[0] if meeting and not re.search(r"\d{4}", title) else ""
    keys = _in_series(book, ": ".join(filter(None, (title, subtitle))))
    return keys | {"type": "proceedings-article"} if is_conference else keys


def _in_series(book: ElementTree.Element, title: str) -> dict[str, Any]:
    if not title:
        return {}
    editors = [
        {"given": _text(person, "given_name"), "family": _text(person, "surname")}
        for person in book.iterfind("{*}contributors/{*}person_name[@contributor_role='editor']")
    ]
    keys = {
        "container-title": [_text(book, "series_metadata/titles/title"), title],
        "volume": _text(book, "volume"),
        "editor": editors,
    }
    return {key: value for key, value in keys.items() if value}


def _text(element: ElementTree.Element, path: str) -> str:
    found = element.find("/".join(f"{{*}}{name}" for name in path.split("/")))
    return "" if found is None else " ".join("".join(found.itertext()).split())
