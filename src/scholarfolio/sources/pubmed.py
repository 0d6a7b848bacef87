"""Papers by PubMed or PubMed Central id, from NCBI's citation exporter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.duplicates import share_authors
from scholarfolio.bibliography.identifiers import Identifier, read_pubmed_id
from scholarfolio.sources.csl_item import read_item
from scholarfolio.sources.doi import fetch_record
from scholarfolio.sources.http import Api, Client, NotFoundError, ServiceError
from scholarfolio.sources.loose_json import text_at

API = Api(
    "PubMed",
    "SCHOLARFOLIO_PUBMED_URL",
    "https://pmc.ncbi.nlm.nih.gov",
    path="/api/ctxp/v1",
    interval=0.34,  # it allows three requests a second
)
_DATABASES = {"pmid": "pubmed", "pmcid": "pmc"}
#: What the library's catalogue adds to a journal's name: "Lancet (London, England)".
_CATALOGUE_NOTE = re.compile(r" : .*| \([^()]*,[^()]*\)$| \([^()]* : [^()]*\)$")


def fetch(client: Client, ids: Sequence[Identifier]) -> dict[Identifier, Draft]:
    (id,) = ids
    query = {"format": "csl", "id": id.value, "tool": "scholarfolio"}
    reply = client.get(f"/{_DATABASES[id.kind]}/", query)
    is_empty = reply.status in (400, 404) or (reply.status == 200 and reply.body.strip() == b"[]")
    if is_empty or text_at(item := reply.json(), "status") == "error":
        raise NotFoundError("PubMed has no such paper; check the id")
    draft = read_record({id.kind.upper(): id.value, **item})
    if "title" not in draft.fields:
        raise reply.unreadable()
    return {id: draft}


def read_record(item: dict[str, Any]) -> Draft:
    """Make a draft from PubMed's CSL-JSON, without the habits of its catalogue."""
    tidied = {
        "title": without_full_stop(text_at(item, "title")),
        "container-title": _CATALOGUE_NOTE.sub("", text_at(item, "container-title")),
        "page": re.sub(r"(\d+)-(\d+)\b", _whole_range, text_at(item, "page")),
    }
    draft = read_item(item | tidied)
    ids = (read_pubmed_id(f"{kind}:{text_at(item, kind.upper())}") for kind in _DATABASES)
    fields = {id.kind: str(id).removeprefix("pmid:") for id in ids if id}
    return replace(draft, fields={**draft.fields, **fields})


def without_full_stop(title: str) -> str:
    """Drop the full stop that databases add to a title, but not that of "U.S." or "sp. nov."."""
    return re.sub(r"(?<!\.\w)(?<!\.)(?<! sp)(?<! spp)(?<! nov)(?<! al)\.$", "", title)


def _whole_range(pages: re.Match[str]) -> str:
    """Write out a range of pages, since PubMed has 616-7 for 616-617."""
    first, last = pages.groups()
    return f"{first}-{first[: max(0, len(first) - len(last))]}{last}"


def ask_doi_org(
    client: Client, id: Identifier, answer: Draft | ServiceError
) -> Draft | ServiceError:
    """Add the abstract, the italics and the journal's own spelling from the publisher's record."""
    if not (isinstance(answer, Draft) and answer.paper.doi):
        return answer
    try:
        record = fetch_record(client, answer.paper.doi)
    except ServiceError:
        return answer
    if record.type != answer.type or not share_authors(record.paper, answer.paper):
        return answer
    fields = {**record.fields, **answer.fields}
    better = ["journal", "abstract"]
    if not record.paper.title.plain.isupper():
        better.append("title")
    if len(record.paper.authors) >= len(answer.paper.authors):
        better.append("author")
    fields |= {name: record.fields[name] for name in better if name in record.fields}
    return replace(record, fields=fields)
