"""The people whom an entry names, each with a family name that a funder's table can put first."""

import datetime
from typing import NamedTuple

from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.content.catalog import Catalog
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Ref
from scholarfolio.model.paper import Author
from scholarfolio.model.person import Person


class Named(NamedTuple):
    name: Author
    person: Person | None  #: if they are one of the site's people

    @property
    def plain(self) -> str:
        """The name without a title such as "Dr." or a remark in brackets."""
        name = self.name
        if self.person:
            return self.person.name
        is_unspaced = name.display.startswith(name.family + name.given)  # as Chinese names are
        parts = (name.given, name.family, name.suffix)
        return name.family + name.given if is_unspaced else " ".join(filter(None, parts))


def named_in(entry: Entry, catalog: Catalog) -> list[Named]:
    """List those in ``people`` and in ``with``, each once, without the entry's holders."""
    found = [Named(name_of(person), person) for person in catalog.people_in(entry.people)]
    found += [named_person(name, entry, catalog) for name in entry.names]
    holders = catalog.holders_of(entry)
    return [*{each.plain: each for each in found if each.person not in holders}.values()]


def named_person(name: Author, entry: Entry, catalog: Catalog) -> Named:
    """Find which of the site's people, if any, a name in an entry stands for."""
    spellings = (name.display, Named(name, None).plain)
    found = (
        catalog.person(Ref("person", each, entry.location, entry.docname)) for each in spellings
    )
    person = next(filter(None, found), None)
    return Named(name_of(person) if person else name, person)


def name_of(person: Person) -> Author:
    people = read_names(escape(person.name)).people
    return people[0] if len(people) == 1 else Author(person.name, person.name)


def affiliation_of(person: Person | None, today: datetime.date) -> str:
    """Return where one of the site's people is today, as far as their profile says."""
    if not person:
        return ""
    return person.now if person.now and person.has_left(today) else person.affiliation


def family_first(name: Author) -> str:
    return f"{name.family}, {name.given} {name.suffix}".strip() if name.given else name.display
