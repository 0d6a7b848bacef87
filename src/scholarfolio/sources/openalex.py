"""Citation counts, free copies, retractions and authors' institutions from OpenAlex."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scholarfolio.bibliography.citations_file import (
    is_count,
    is_web_address,
    is_work_id,
    plain_line,
)
from scholarfolio.bibliography.identifiers import (
    ARXIV_DOI_PREFIX,
    Identifier,
    read_identifier,
    read_pubmed_id,
)
from scholarfolio.bibliography.latex.tags import parse_tags
from scholarfolio.sources.doi import doi_path
from scholarfolio.sources.http import Api, Client, LimitError, Reply, ServiceError
from scholarfolio.sources.loose_json import dig, list_at, text_at

KEY_VARIABLE = "OPENALEX_API_KEY"
API = Api(
    "OpenAlex",
    "SCHOLARFOLIO_OPENALEX_URL",
    "https://api.openalex.org",
    path="/works",
    interval=0.1,  # it allows ten requests a second without a key
    key_variable=KEY_VARIABLE,
)
_SELECT = {"select": "id,doi,ids,title,cited_by_count,is_retracted,best_oa_location,authorships"}
#: A filter takes 100 values, but a request only 8,190 bytes.
_BATCH = 50
#: The most pages that one batch may fill, although a DOI can have several records.
_PAGES = 50
#: In a filter, characters such as "," "|" and "+" are syntax.
_FITS_A_FILTER = re.compile(r"[\w./()-]{1,100}", re.A)


@dataclass(frozen=True, slots=True)
class Authorship:
    names: tuple[str, ...]  #: the author's name on the paper, and on their profile
    institutions: str


@dataclass(frozen=True, slots=True)
class Work:
    id: str
    title: str
    count: int
    open_access: str
    retracted: bool
    authorships: tuple[Authorship, ...]  #: OpenAlex gives only the first 100


def fetch_works(
    client: Client, ids: Iterable[Identifier], notify: Callable[[str], None]
) -> dict[Identifier, Work | ServiceError]:
    """Fetch each work, leaving out ids that OpenAlex lacks. After a failure, ask no more."""
    answers: dict[Identifier, Work | ServiceError] = {}
    waiting, has_budget = dict.fromkeys(ids), True
    batches = list(_batches(list(waiting)))
    try:
        for number, batch in enumerate(batches, 1):
            notify(f"Asking OpenAlex for citations ({number} of {len(batches)})")
            records = None
            try:
                if has_budget and _fits_a_filter(batch[0]):
                    records = _fetch_batch(client, batch)
            except LimitError:  # lists cost credits, but single works are free
                notify("OpenAlex is limiting lists; asking for each paper alone")
                has_budget = False
                client.end_long_pause()
            listed = _by_id(records or [], batch)
            for id in batch:
                if work := _fetch_one(client, id) if records is None else listed.get(id):
                    answers[id] = work
                del waiting[id]
    except ServiceError as error:
        answers |= dict.fromkeys(waiting, error)
    return answers


def _query(id: Identifier) -> tuple[str, str]:
    """Return the name and the value of the filter that finds an id."""
    if id.kind == "arxiv":
        return "doi", f"{ARXIV_DOI_PREFIX}arxiv.{id.value}"
    return id.kind, id.value


def _batches(ids: Sequence[Identifier]) -> Iterator[Sequence[Identifier]]:
    for name in ("doi", "pmid"):
        own = [id for id in ids if _query(id)[0] == name and _fits_a_filter(id)]
        yield from (own[n : n + _BATCH] for n in range(0, len(own), _BATCH))
    yield from ([id] for id in ids if not _fits_a_filter(id))


def _fits_a_filter(id: Identifier) -> bool:
    return bool(_FITS_A_FILTER.fullmatch(_query(id)[1]))


def _by_id(
    records: Iterable[tuple[Any, Work]], ids: Sequence[Identifier]
) -> dict[Identifier, Work]:
    """Match a list's records to their ids. Of several records for one id, take the most cited."""
    found: dict[Identifier, Work] = {}
    for record, work in records:
        doi, pmid = text_at(record, "doi"), text_at(record, "ids", "pmid")
        for id in (read_identifier(doi), read_pubmed_id(pmid)):
            if id and id in ids:
                other = found.get(id, work)
                best = max(other, work, key=lambda each: (each.count, each.id))
                found[id] = replace(best, retracted=other.retracted or work.retracted)
    return found


def _fetch_batch(client: Client, ids: Sequence[Identifier]) -> list[tuple[Any, Work]] | None:
    """Fetch the records that match a batch, or return None if OpenAlex rejects the filter."""
    wanted = f"{_query(ids[0])[0]}:{'|'.join(_query(id)[1] for id in ids)}"
    query = {"filter": wanted, "corpus": "all", "per_page": "100", **_SELECT}
    records: list[tuple[Any, Work]] = []
    for page in range(1, _PAGES + 1):  # by number, since a cursor needs a key
        reply = client.get(params={**query, "page": str(page)})
        if reply.status in (400, 414):
            return None
        data = reply.json()
        results, total = data.get("results"), dig(data, "meta", "count")
        if not (isinstance(results, list) and is_count(total)):
            break
        records += ((record, _work(record, reply)) for record in results)
        if len(records) >= total or not results:
            return records
    raise reply.unreadable()


def _fetch_one(client: Client, id: Identifier) -> Work | None:
    name, value = _query(id)
    reply = client.get(f"/{name}:{doi_path(value)}", _SELECT)
    return None if reply.status in (400, 404) else _work(reply.json(), reply)


def _work(record: Any, reply: Reply) -> Work:
    id, count = text_at(record, "id").rpartition("/")[2], dig(record, "cited_by_count")
    if not (is_work_id(id) and is_count(count)):
        raise reply.unreadable()
    free = dig(record, "best_oa_location")
    addresses = (text_at(free, key).replace(" ", "%20") for key in ("pdf_url", "landing_page_url"))
    return Work(
        id=id,
        title=plain_line(parse_tags(text_at(record, "title")).text),
        count=count,
        open_access=next(filter(is_web_address, addresses), ""),
        retracted=dig(record, "is_retracted") is True,
        authorships=tuple(map(_authorship, list_at(record, "authorships"))),
    )


def _authorship(record: Any) -> Authorship:
    names = text_at(record, "raw_author_name"), text_at(record, "author", "display_name")
    places = (plain_line(text_at(each, "display_name")) for each in list_at(record, "institutions"))
    # Sorted, so that a new order is no change to the saved file.
    return Authorship(tuple(filter(None, names)), "; ".join(sorted(set(places) - {""})))
