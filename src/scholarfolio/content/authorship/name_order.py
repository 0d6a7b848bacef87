"""Profiles whose name is written family name first, as in "Wang Xiaoming" and "Kovács Éva"."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.content.authorship.name_index import NameIndex
from scholarfolio.content.authorship.spellings import author_spelling, family_first_spellings
from scholarfolio.model.paper import Author
from scholarfolio.model.person import Person


def with_family_first_aliases(authors: Sequence[Author], people: Sequence[Person]) -> list[Person]:
    """The same people, with an alias such as "Wang, Xiaoming" where the papers show that order.

    Li Yang and Yang Li are two people, so a name that any paper has as typed is not turned round.
    """
    as_typed = NameIndex([replace(person, aliases=(), native_name="") for person in people])
    found = {id for author in authors if (fit := as_typed.fit(author)) for id in fit[1]}
    turned = {
        each.exact: person.id
        for person in people
        if person.id not in found
        for each in family_first_spellings(person.name)
    }
    index, aliases = NameIndex(people), defaultdict(list)
    for author in authors if turned else ():
        if (id := turned.get(author_spelling(author).exact)) and not index.fit(author):
            aliases[id].append(f"{author.family}, {author.given}")
    return [replace(person, aliases=(*person.aliases, *aliases[person.id])) for person in people]
