"""Making a draft from a record in CSL-JSON, as each registrar bends that format."""

import re
from functools import partial
from typing import Any

from scholarfolio.bibliography.drafts import (
    Draft,
    date_fields,
    entry_type,
    full_title,
    subtype_fields,
    thesis_type,
    venue_field,
)
from scholarfolio.bibliography.fields.name_writing import join_names, split_name, team_name
from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.bibliography.identifiers import read_identifier
from scholarfolio.bibliography.latex.tags import parse_tags
from scholarfolio.bibliography.latex.writing import abstract_from_markup, from_markup
from scholarfolio.sources.loose_json import dig, first, list_at, text_at

_RELATIONS = ("has-preprint", "is-preprint-of")
#: "issued" is the earlier of print and online, and so may be a year before the paper's volume.
_DATES = ("published-print", "issued", "published", "published-online", "posted", "approved")
#: Springer's series of proceedings. Crossref files their papers as chapters.
_PROCEEDINGS_SERIES = re.compile(
    r"Lecture Notes (?:in (?:Computer Science|Artificial Intelligence|Bioinformatics|Business Inf"
    r"|Networks and Systems)|of the Institute for Computer)|Springer Proceedings in |IFMBE Proc"
    r"|Communications in Computer and Information Science|IFIP Advances in "
)


def read_item(item: dict[str, Any], doi: str = "") -> Draft:
    """Make a draft from a record. ``doi`` stands in if the record names none."""
    value = partial(_latex_at, item)
    type, id = _entry_type(item), read_identifier(text_at(item, "DOI"))
    in_a_book = type in ("inproceedings", "incollection", "book", "proceedings")
    authors, editors, translators = (
        join_names(map(_name, list_at(item, role))) for role in ("author", "editor", "translator")
    )
    genre = ""
    if type == "phdthesis":
        type, genre = thesis_type(value("degree") or value("genre"))
    fields = {
        "title": full_title(value("title"), value("subtitle")),
        "author": authors,
        # A journal article's "editor" handled its review, and is no part of the reference.
        "editor": editors if in_a_book or not authors else "",
        "translator": translators,
        "type": genre,
        **subtype_fields(text_at(item, "type")),
        **_venue(item, type),
        **_date(item),
        "volume": value("volume"),
        "number": value("issue"),
        "pages": re.sub(r"\s*(?:-|–|\{\})+\s*", "--", value("page")) or value("article-number"),
        "version": value("version"),
        "publisher": value("publisher") if in_a_book or type in ("dataset", "software") else "",
        "isbn": value("ISBN") if in_a_book else "",
        "doi": id.value if id and id.kind == "doi" else doi,
        "abstract": abstract_from_markup(text_at(item, "abstract")),
    }
    related = (
        read_identifier(text_at(other, "id"))
        for relation in _RELATIONS
        for other in list_at(item, "relation", relation)
    )
    return Draft(type, fields, related=tuple(filter(None, related)), main_title=value("title"))


def _latex_at(item: dict[str, Any], *path: str) -> str:
    return from_markup(text_at(item, *path))


def _entry_type(item: dict[str, Any]) -> str:
    type = entry_type(text_at(item, "type"))
    container = text_at(item, "container-title")
    # JaLC names no type.
    if not text_at(item, "type") and container and any(map(item.get, ("volume", "issue", "ISSN"))):
        return "article"
    # CSL had no type for software until 2022, and DataCite still sends a book with a version.
    if text_at(item, "type") == "book" and text_at(item, "version") and not item.get("ISBN"):
        return "software"
    # DataCite calls any text an article, and names the repository as its journal.
    if type == "article" and (not container or _is_deposit(item, container)):
        return "misc"
    is_in_proceedings = _names_only_a_series(item) and _PROCEEDINGS_SERIES.match(container)
    if type == "incollection" and (_conference(item) or is_in_proceedings):
        return "inproceedings"
    return type


def _conference(item: dict[str, Any]) -> str:
    """Find the name of a paper's conference, which Springer gives as an "assertion"."""
    asserted = {text_at(each, "name"): each for each in list_at(item, "assertion")}
    named = text_at(item, "event", "name") or text_at(item, "event")
    return named or text_at(asserted.get("conference_name"), "value")


def _names_only_a_series(item: dict[str, Any]) -> bool:
    """Tell whether a chapter's one container is a series, which has an ISSN as no book does."""
    is_series = item.get("ISSN") or _PROCEEDINGS_SERIES.match(text_at(item, "container-title"))
    is_chapter = text_at(item, "type") == "book-chapter"
    return is_chapter and len(list_at(item, "container-title")) == 1 and bool(is_series)


def _is_deposit(item: dict[str, Any], container: str) -> bool:
    from_crossref = text_at(item, "type") == "journal-article"
    return not from_crossref and container == text_at(item, "publisher") and not item.get("volume")


def _venue(item: dict[str, Any], type: str) -> dict[str, str]:
    containers = [from_markup(text_at(title)) for title in list_at(item, "container-title")]
    value = partial(_latex_at, item)
    if type in ("inproceedings", "incollection"):  # Crossref lists the series before the book
        if not containers or _names_only_a_series(item):
            containers.append(from_markup(_conference(item)))
        book = containers[-1]
        return {"booktitle": book, "series": containers[0] if len(containers) > 1 else ""}
    container = first(containers) or ""
    if type in ("book", "proceedings"):
        return {"series": container}
    if type in ("dataset", "software"):
        return {}
    host = value("institution", "name") or container or value("publisher")
    if text_at(item, "type") == "posted-content" and text_at(item, "subtype") in ("", "preprint"):
        # The OSF servers give their name only as the group's title.
        group = value("group-title")
        return {"howpublished": group if "xiv" in group.lower() else host, "type": "Preprint"}
    return {venue_field(type): container if type == "article" else host}


def _date(item: dict[str, Any]) -> dict[str, str]:
    """Read the date of a work's printed version or its issue, or else the date that it has."""

    def date_of(record: Any) -> dict[str, str]:
        dates = (date_fields(list_at(first(dig(record, name, "date-parts")))) for name in _DATES)
        return next(filter(None, dates), {})

    own, of_issue = date_of(item), date_of(item.get("journal-issue"))
    is_early = not item.get("published-print") and of_issue.get("year", "") > own.get("year", "")
    return of_issue if is_early else own


def _name(person: Any) -> str:
    def part(*names: str) -> str:
        return " ".join(parse_tags(text_at(person, name)).text for name in names).strip()

    if family := part("dropping-particle", "non-dropping-particle", "family"):
        return split_name(family, part("given"), part("suffix"))
    whole = part("name") or part("literal") or part("given")
    # DataCite leaves a person's name whole when the depositor did not split it.
    if part("literal").count(",") == 1 and not is_team(whole):
        return split_name(*whole.partition(",")[::2])
    return team_name(whole)
