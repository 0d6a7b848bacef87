"""Which of an entry's facts are shown in a given place, on a page and in a document alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person


class ShownFacts(NamedTuple):
    at: str  #: in plain words, for an entry that inherits it
    where: str
    people: list[tuple[str, list[Person]]]  #: each line's label, and the people on that line
    named: dict[str, Person]  #: by their spelling in the title or note, which stands for a line
    projects: list[Page]
    papers: list[Paper]

    def split_at_names(self, text: str) -> Iterator[tuple[str, Person | None]]:
        """Yield the pieces of a title or note, each with the person whom it should link to."""
        names = "|".join(map(re.escape, sorted(self.named, key=len, reverse=True)))
        for piece in filter(None, re.split(f"({names})", text) if names else [text]):
            yield piece, self.named.get(piece)


def shown_facts(
    entry: Entry, parent: Entry | None, owner: Person | None, catalog: Catalog, labels: Labels
) -> ShownFacts:
    """An entry does not repeat the ``parent`` that it is shown in, or the ``owner`` of the page."""
    holders = catalog.holders_of(entry)
    linked = [person for person in catalog.people_in(entry.people) if person not in holders]
    label = labels("With") if owner in holders else ""
    if parent or catalog.is_sole(holders):
        holders = [person for person in catalog.people_in(entry.people) if person in holders]
    opening = f"{catalog.say(entry.title)}\n{catalog.say(entry.note)}" if linked else ""
    named = {spelt: person for person in linked if (spelt := _spelling_in(opening, person))}
    linked = [person for person in linked if person not in named.values()]
    lines = [
        (label, [person for person in holders if person is not owner]),
        (_role_of_linked(entry, len(linked), labels), linked),
    ]
    return ShownFacts(
        at="" if parent else catalog.say(entry.at),
        where="" if parent and parent.where == entry.where else entry.where,
        people=[(label, people) for label, people in lines if people],
        named=named,
        projects=catalog.projects_in(entry.projects),
        papers=catalog.papers_in(entry.papers),
    )


def _role_of_linked(entry: Entry, count: int, labels: Labels) -> str:
    """Give the label of the people whom an entry names, though it is not theirs."""
    if ENTRY_KINDS[entry.kind].people == "advisers":
        return labels("Advised by")
    return labels("Mentee") if count == 1 else labels("Mentees")


def _spelling_in(text: str, person: Person) -> str:
    """Find a person's name in a text, also with other initials or with the family name first."""
    for name in (person.name, person.original_name, person.native_name, *person.aliases):
        if not (words := [re.escape(word) for word in name.replace(",", " ").split()]):
            continue
        forms = [r",?\s+".join(words)]
        if len(words) > 1:
            forms += [rf"{words[0]}(\s+\w\.?)*\s+{words[-1]}", rf"{words[-1]},\s+{words[0]}"]
        # Only Latin letters continue a name, since some scripts put no spaces round one.
        if found := re.search(rf"(?i)(?<![a-zà-ž-])({'|'.join(forms)})(?![a-zà-ž-])", text):
            return found[0]
    return ""
