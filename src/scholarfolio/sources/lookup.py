"""The table of metadata sources, and looking identifiers up in them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.identifiers import Identifier, read_identifier, read_pubmed_id
from scholarfolio.sources import arxiv, doi, openalex, orcid, pubmed
from scholarfolio.sources.http import Api, BusyError, Client, GetHttp, NotFoundError, ServiceError

if TYPE_CHECKING:
    from scholarfolio.sources.crossref import Matches

Answer = Draft | ServiceError
Answers = Mapping[Identifier, Answer]
#: How many other DOIs are tried, to learn whether doi.org works.
_CONTROLS = 3


@dataclass(frozen=True, slots=True)
class Source:
    """A service that has papers' metadata, with the functions that ask it."""

    api: Api
    kind: str  #: the kind of identifier that the source answers for
    noun: str  #: what messages call such an identifier: "a DOI"
    #: Finds the identifier in what a user typed. An identifier of another kind is passed over.
    read: Callable[[str], Identifier | None]
    #: Gives an answer for each id. A ServiceError that it raises is the answer for them all.
    fetch: Callable[[Client, Sequence[Identifier]], Answers]
    #: Improves an answer, or replaces a failure, with the connection to doi.org that it is given.
    ask_doi_org: Callable[[Client, Identifier, Answer], Answer] | None = None
    batch: int = 1  #: how many ids ``fetch`` takes at once


SOURCES = (
    # Many ids go in one request, since each request to arXiv costs three seconds.
    Source(arxiv.API, "arxiv", "an arXiv id", read_identifier, arxiv.fetch, arxiv.ask_doi_org, 50),
    Source(doi.API, "doi", "a DOI", read_identifier, doi.fetch),
    Source(pubmed.API, "pmid", "a PubMed id", read_pubmed_id, pubmed.fetch, pubmed.ask_doi_org),
    Source(pubmed.API, "pmcid", "a PMC id", read_pubmed_id, pubmed.fetch, pubmed.ask_doi_org),
)


def recognise(typed: str) -> Identifier | None:
    """Return the identifier in a text, as the first source that can read it does."""
    found = (id for source in SOURCES if (id := source.read(typed)) and id.kind == source.kind)
    return next(found, None)


class Lookup:
    """One command's connections. ``notify`` is given a line for each step that takes time."""

    def __init__(self, http: GetHttp, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.orcid = Client(orcid.API, http, notify)
        self.openalex = Client(openalex.API, http, notify)
        self._http = http
        self._clients = {source.api: Client(source.api, http, notify) for source in SOURCES}

    def look_up(self, ids: Iterable[Identifier]) -> Answers:
        """Fetch an answer for each id of a kind that has a source."""
        unique, answers = dict.fromkeys(ids), dict[Identifier, Answer]()
        for source in SOURCES:
            own = [id for id in unique if id.kind == source.kind]
            batches = [own[n : n + source.batch] for n in range(0, len(own), source.batch)]
            for number, batch in enumerate(batches, 1):
                more = f" and {len(batch) - 1} more" if len(batch) > 1 else ""
                count = f" ({number} of {len(batches)})" if len(batches) > 1 else ""
                self.notify(f"Looking up {batch[0]}{more}{count}")
                answers |= self._ask(source, batch)
        return answers

    def match_references(
        self, drafts: Sequence[Draft], progress: Callable[[int, int], None]
    ) -> "Matches":
        """Confirm and complete typed references. Nothing is sent of those that are unpublished."""
        from scholarfolio.sources import crossref  # it loads the reader of typed references

        client = Client(crossref.API, self._http, self.notify)
        return crossref.match_references(client, drafts, progress)

    def settle_failures(self, answers: Answers, others: Iterable[Identifier]) -> Answers:
        """Count a DOI as not found if it fails again while another DOI works.

        Its registrar may fail on it for ever. ``others`` are DOIs that are likely to work.
        """
        found = [id for id, answer in answers.items() if isinstance(answer, Draft)]
        unasked = (id for id in others if id not in answers)
        controls = [id for id in (*found, *unasked) if id.kind == "doi"][:_CONTROLS]
        settled = dict(answers)
        for id in (id for id in answers if id.kind == "doi" and _is_fault(answers[id])):
            if not any(isinstance(self.look_up([each])[each], Draft) for each in controls):
                break
            again = self.look_up([id])[id]
            settled[id] = NotFoundError(str(again)) if _is_fault(again) else again
        return settled

    def _ask(self, source: Source, ids: Sequence[Identifier]) -> Answers:
        try:
            answers = source.fetch(self._clients[source.api], ids)
        except ServiceError as error:
            answers = dict.fromkeys(ids, error)
        if not (improve := source.ask_doi_org):
            return answers
        return {id: improve(self._clients[doi.API], id, answer) for id, answer in answers.items()}


def _is_fault(answer: Answer) -> bool:
    return not isinstance(answer, Draft | NotFoundError | BusyError)
