"""Fetching what the user named, or what ORCID lists."""

from collections.abc import Callable, Iterator, Sequence

import httpx

from scholarfolio.bibliography.fields.identifiers import Identifier
from scholarfolio.sources.arxiv import ARXIV, Answer, fetch_preprints
from scholarfolio.sources.doi import DOI, fetch_doi
from scholarfolio.sources.http import Client, ServiceError
from scholarfolio.sources.orcid import ORCID


class Services:
    """``notify`` is given a line for each step that the user has to wait for."""

    def __init__(self, http: httpx.Client, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.doi = Client(DOI, http, notify)
        self.arxiv = Client(ARXIV, http, notify)
        self.orcid = Client(ORCID, http, notify)

    def look_up(self, ids: Sequence[Identifier]) -> Iterator[Answer]:
        ids = list(dict.fromkeys(ids))
        if preprints := [id for id in ids if id.kind == "arxiv"]:
            more = f" and {len(preprints) - 1} more" * (len(preprints) > 1)
            self.notify(f"Looking up {preprints[0]}{more}")
            yield from fetch_preprints(self.arxiv, preprints)
        dois = [id for id in ids if id.kind == "doi"]
        for number, id in enumerate(dois, 1):
            self.notify(f"Looking up {id}" + f" ({number} of {len(dois)})" * (len(dois) > 1))
            try:
                yield id, fetch_doi(self.doi, id)
            except ServiceError as error:
                yield id, error
