"""Finding the people of a site by the names that somebody typed."""

import re
from collections.abc import Collection

from scholarfolio.model.person import Person
from scholarfolio.model.problems import either, nearest, quoted
from scholarfolio.model.slugs import slugify
from scholarfolio.page_edit.mistakes import Mistakes


def people_called(typed: str, people: Collection[Person]) -> list[Person]:
    """Find those who have an id, a name or an alias. Capitals and accents do not count."""
    if by_id := [person for person in people if person.id == typed]:
        return by_id
    slug = slugify(typed)
    named = [p for p in people if slug and slug in map(slugify, (p.name, p.native_name))]
    return named or [p for p in people if slug and slug in map(slugify, p.aliases)]


def similar_name(typed: str, people: Collection[Person]) -> str:
    """Return the name that a typed one may be a slip for, a part of, or turned round, or ""."""
    words = set(slugify(typed).split("-"))
    parts = {person.name: set(slugify(person.name).split("-")) for person in people}
    sharing = (name for name, own in parts.items() if own <= words or words <= own)
    return nearest(typed, parts, 0.75) or next(sharing, "")


def find_person(
    typed: str, people: Collection[Person], field: str, mistakes: Mistakes, otherwise: str
) -> Person | None:
    """Find one person, or note a mistake. ``otherwise`` is the remedy for an unknown name."""
    found = people_called(typed, people)
    if len(found) > 1:
        ids = either(f'"{person.id}"' for person in found)
        mistakes.add(field, f"several people are called {quoted(typed)}; write {ids}")
    elif not found:
        meant = similar_name(typed, people)
        advice = f'did you mean "{meant}"? If not, {otherwise}' if meant else otherwise
        mistakes.add(field, f"nobody on this site is called {quoted(typed)}; {advice}")
    return found[0] if len(found) == 1 else None


def find_people(typed: str, people: Collection[Person], mistakes: Mistakes) -> list[Person]:
    """Find each person of an entry's ``people``, or note a mistake."""
    advice = "correct the name, or move it to the other people, who need no page"
    names = split_names(typed, people)
    found = (find_person(name, people, "people", mistakes, advice) for name in names)
    return list(dict.fromkeys(filter(None, found)))


def split_names(typed: str, people: Collection[Person]) -> list[str]:
    """Split a list of names. A comma may be part of a known name, or of one between semicolons."""
    between = ";" if ";" in typed else "[,，、]| and | & "
    names = [typed] if people_called(typed, people) else map(str.strip, re.split(between, typed))
    return [name for name in names if name]
