"""Papers from doi.org, which answers in CSL-JSON for Crossref, DataCite, mEDRA and JaLC."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.identifiers import Identifier
from scholarfolio.sources import unixref
from scholarfolio.sources.csl_item import read_item
from scholarfolio.sources.http import BY_HAND, Api, Client, NotFoundError, Reply
from scholarfolio.sources.loose_json import list_at, text_at

API = Api(
    "doi.org",
    "SCHOLARFOLIO_DOI_URL",
    "https://doi.org",
    path="",
    accept="application/vnd.citationstyles.csl+json",
    interval=0.34,  # DataCite allows 1,000 requests in five minutes
    limiting=(403, 429),
    partners=("crossref.org", "crosscite.org", "datacite.org", "medra.org", "japanlinkcenter.org"),
)


def doi_path(doi: str) -> str:
    """Quote a DOI for an address, in which a client would drop "." and ".." between slashes."""
    return quote(doi, safe="" if "/." in doi else "/")


def fetch_record(client: Client, doi: str) -> Draft:
    reply = client.get(f"/{doi_path(doi)}")
    if reply.status in (400, 404, 410):
        raise NotFoundError("doi.org has no such DOI; check its spelling")
    # Anything else that the service itself sends, such as a bot check, may be gone next time.
    if (reply.is_foreign or reply.status in (204, 406)) and (sent := _in_place_of_a_record(reply)):
        raise NotFoundError(f"this DOI's registrar offers no record ({sent}); {BY_HAND}")
    item = reply.json()
    if not (text_at(item, "title") or text_at(item, "DOI")):
        raise reply.unreadable()
    draft = read_item(item | _book_of(client, doi, item), doi)
    if "title" not in draft.fields:
        raise NotFoundError(f"its record has no title; {BY_HAND}")
    return draft


def _book_of(client: Client, doi: str, item: dict[str, Any]) -> dict[str, Any]:
    """Fetch the title, volume and editors of the book that holds a work of Crossref's."""
    type, is_named = text_at(item, "type"), len(list_at(item, "container-title")) > 1
    is_part = type == "book-chapter" or (type == "proceedings-article" and item.get("ISSN"))
    if is_named or not is_part:
        return {}
    try:
        reply = client.get(f"/{doi_path(doi)}", accept=unixref.MEDIA_TYPE)
    except NotFoundError:
        return {}
    return unixref.read_book(reply.body)


def _in_place_of_a_record(reply: Reply) -> str:
    """Name what came instead of a record, as when a registrar sends us on to the publisher."""
    if reply.status != 200:
        return f"HTTP {reply.status}"
    if not (body := reply.body.removeprefix(b"\xef\xbb\xbf").lstrip()):
        return "an empty reply"
    return "" if body.startswith((b"{", b"[")) else "a web page instead of data"


def fetch(client: Client, ids: Sequence[Identifier]) -> dict[Identifier, Draft]:
    return {id: fetch_record(client, id.value) for id in ids}
