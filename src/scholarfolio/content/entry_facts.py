"""Which of an entry's facts are shown in a given place, on a page and in a document alike."""

from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person


class ShownFacts(NamedTuple):
    at: str  #: in plain words, for an entry that inherits it
    where: str
    people_label: str
    people: list[Person]
    projects: list[Page]
    papers: list[Paper]


def shown_facts(
    entry: Entry, parent: Entry | None, owner: Person | None, catalog: Catalog, labels: Labels
) -> ShownFacts:
    """An entry does not repeat the ``parent`` that it is shown in, or the ``owner`` of the page."""
    everyone = catalog.people_of(entry)
    people = catalog.people_in(entry.people) if parent or catalog.is_sole(everyone) else everyone
    return ShownFacts(
        at="" if parent else catalog.say(entry.at),
        where="" if parent and parent.where == entry.where else entry.where,
        people_label=labels("With") if owner in everyone else "",
        people=[person for person in people if person is not owner],
        projects=catalog.projects_in(entry.projects),
        papers=catalog.papers_in(entry.papers),
    )
