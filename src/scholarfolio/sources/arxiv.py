"""Preprints from arXiv's Atom API."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from scholarfolio.bibliography.drafts import Draft, arxiv_fields, arxiv_year, date_fields
from scholarfolio.bibliography.fields.name_writing import join_names, unsplit_name
from scholarfolio.bibliography.identifiers import (
    ARXIV_DOI_PREFIX,
    Identifier,
    read_identifier,
)
from scholarfolio.bibliography.latex.writing import from_tex
from scholarfolio.sources.doi import fetch_record
from scholarfolio.sources.http import Api, Client, NotFoundError, Reply, ServiceError

API = Api(
    "arXiv",
    "SCHOLARFOLIO_ARXIV_URL",
    "https://export.arxiv.org",
    path="/api/query",
    accept="application/atom+xml",
    interval=3.0,
)
_NAMESPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}


class _RejectedError(ServiceError):
    """The entry titled "Error": one id is at fault, and the whole list goes unanswered."""


def fetch(client: Client, ids: Sequence[Identifier]) -> dict[Identifier, Draft | ServiceError]:
    query = {"id_list": ",".join(id.value for id in ids), "max_results": str(len(ids))}
    try:
        found = _read_feed(client.get(params=query))
    except ServiceError as error:
        if isinstance(error, _RejectedError) and (half := len(ids) // 2):
            return {**fetch(client, ids[:half]), **fetch(client, ids[half:])}
        return dict.fromkeys(ids, error)
    # arXiv leaves an unknown id out of its reply.
    return {
        id: found.get(id) or NotFoundError("arXiv has no such paper; check the id") for id in ids
    }


def ask_doi_org(
    client: Client, id: Identifier, answer: Draft | ServiceError
) -> Draft | ServiceError:
    """Replace a failure with the record of the paper's DOI: arXiv often turns machines away."""
    if isinstance(answer, Draft | NotFoundError | _RejectedError):
        return answer
    try:
        record = fetch_record(client, f"{ARXIV_DOI_PREFIX}arxiv.{id.value}").fields
    except ServiceError:  # a new paper has no DOI for some hours
        return answer
    # The record gives only a year, but an id starts with its year and month.
    number = id.value.rpartition("/")[2]
    year = arxiv_year(id.value)
    fields = {
        "title": record["title"],
        "author": record.get("author", ""),
        **date_fields([year, number[2:4]]),
        **arxiv_fields(id.value),
        "abstract": record.get("abstract", ""),
    }
    return Draft("misc", fields)


def _read_feed(reply: Reply) -> dict[Identifier, Draft]:
    body = reply.body if reply.status == 400 else reply.content()
    try:
        feed = ElementTree.fromstring(body)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise reply.unreadable() from None
    found = {}
    for entry in feed.iterfind("entry", _NAMESPACES):
        if "/api/errors" in _text(entry, "id"):
            raise _RejectedError(f"arXiv says: {_text(entry, 'summary')[:200]}; check the id")
        if (id := read_identifier(_text(entry, "id"))) and _text(entry, "title"):
            found[id] = _draft(id, entry)
    if reply.status != 200 or feed.tag != f"{{{_NAMESPACES['']}}}feed":
        raise reply.unreadable()
    return found


def _draft(id: Identifier, entry: ElementTree.Element) -> Draft:
    names = (_text(author, "name") for author in entry.iterfind("author", _NAMESPACES))
    category = entry.find("arxiv:primary_category", _NAMESPACES)
    subject = "" if category is None else category.get("term", "")
    # Authors may give several DOIs, such as an erratum's after the paper's.
    published = read_identifier(_text(entry, "arxiv:doi").partition(" ")[0])
    fields = {
        "title": from_tex(_text(entry, "title")),
        "author": join_names(unsplit_name(name) for name in names),
        **date_fields(_text(entry, "published").split("-")[:2]),
        **arxiv_fields(id.value),
        "primaryclass": re.sub(r"[^\w.-]", "", subject),
        "doi": published.value if published and published.kind == "doi" else "",
        "abstract": from_tex(_text(entry, "summary")),
    }
    return Draft("misc", fields)


def _text(element: ElementTree.Element, name: str) -> str:
    return " ".join(element.findtext(name, "", _NAMESPACES).split())
