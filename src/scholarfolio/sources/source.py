"""What a metadata source has to provide. ``lookup.SOURCES`` lists them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.identifiers import Identifier
from scholarfolio.sources.http import Api, Client, ServiceError

Answer = Draft | ServiceError
Answers = Mapping[Identifier, Answer]


@dataclass(frozen=True, slots=True)
class Source:
    api: Api
    kind: str  #: the kind of identifier that the source answers for
    noun: str  #: what messages call such an identifier: "a DOI"
    #: Finds the identifier in what a user typed. An identifier of another kind is passed over.
    read: Callable[[str], Identifier | None]
    #: Gives an answer for each id. A ServiceError that it raises is the answer for them all.
    fetch: Callable[[Client, Sequence[Identifier]], Answers]
    batch: int = 1  #: how many ids ``fetch`` takes at once
    #: Improves an answer, or replaces a failure, with the connection to doi.org that it is given.
    ask_doi_org: Callable[[Client, Identifier, Answer], Answer] | None = None
