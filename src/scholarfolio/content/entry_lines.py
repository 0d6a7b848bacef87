"""Which of an entry's facts stand on which line, and in which order, on pages and in documents."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Target
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry, Field
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person

#: A piece of a line: a node of a doctree or of a document. Plain words are a ``str`` in both.
Piece = TypeVar("Piece")
#: A label, with the people, the project or the papers that follow it.
Related = tuple[str, Sequence[Person | Page | Paper]]


class Medium(NamedTuple, Generic[Piece]):
    """The functions that make the pieces of one entry's lines, for a page or for a document."""

    markdown: Callable[[str], list[Piece]]  #: gives what was typed for the field of this name
    words: Callable[[str], Piece]
    link: Callable[[Target, str], list[Piece]]


class EntryLines(NamedTuple, Generic[Piece]):
    """An entry's lines, in the order shown. Its body goes between the notes and ``related``."""

    title: list[Piece]
    facts: list[list[Piece]]  #: the parts of one line
    notes: list[list[Piece]]  #: a line each
    related: list[Related]
    links: list[tuple[Link, str]]  #: each with its text
    values: dict[str, list[Piece]]  #: the title, facts and notes by name, without their labels


def compose_lines(
    entry: Entry,
    parent: Entry | None,
    owner: Person | None,
    catalog: Catalog,
    labels: Labels,
    medium: Medium[Piece],
) -> EntryLines[Piece]:
    """Compose an entry's lines, without repeating its ``parent`` or the page's ``owner``."""
    kind = ENTRY_KINDS[entry.kind]
    named, people = _people(entry, parent, owner, catalog, labels)
    values: dict[str, list[Piece]] = {}
    lines: dict[str, list[list[Piece]]] = {"title": [], "facts": [], "note": []}
    for field in kind.shown_fields:
        if value := _value(field, entry, parent, catalog, medium):
            if named and field.line != "facts":
                value = _with_names_linked(value, named, medium)
            values[field.name] = value
            before, after = (
                [medium.words(words)] if words else [] for words in _label_round(field, labels)
            )
            lines[field.line].append([*before, *value, *after])
    projects = [(labels("Project"), [page]) for page in catalog.projects_in(entry.projects)]
    related: list[Related] = [*people, *projects]
    if papers := catalog.papers_in(entry.papers):
        related.append((labels("Paper") if len(papers) == 1 else labels("Papers"), papers))
    links = [(link, labels(kind.fields[link.kind].label)) for link, _ in entry.links]
    title = [piece for part in lines["title"] for piece in part]
    return EntryLines(title, lines["facts"], lines["note"], related, links, values)


def plain_values(entry: Entry, catalog: Catalog, labels: Labels) -> dict[str, str]:
    """Return an entry's title, facts and notes by name, as plain text with their labels."""
    return {
        field.name: catalog.say(value).join(_label_round(field, labels))
        for field in ENTRY_KINDS[entry.kind].shown_fields
        if (value := entry.values.get(field.name))
    }


def _value(
    field: Field, entry: Entry, parent: Entry | None, catalog: Catalog, medium: Medium[Piece]
) -> list[Piece]:
    """Return a field's value as it is shown, which is empty if the parent has shown it already."""
    if field.type == "markdown" and (typed := medium.markdown(field.name)):
        return typed
    value = entry.values.get(field.name)
    if not value or (field.inherited and parent and parent.values.get(field.name) == value):
        return []
    return [medium.words(catalog.say(value))]


def _label_round(field: Field, labels: Labels) -> list[str]:
    """Return the words before a field's value, and the words after it."""
    around = re.split(r"\{\w+\}", labels(field.label), maxsplit=1)
    return around if len(around) == 2 else [f"{around[0]} ".lstrip(), ""]


def _with_names_linked(
    line: list[Piece], named: Mapping[str, Person], medium: Medium[Piece]
) -> list[Piece]:
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    made = []
    for piece in line:
        if not isinstance(piece, str):
            made.append(piece)
            continue
        for words in filter(None, re.split(f"({names})", piece)):
            made += medium.link(named[words], words) if words in named else [medium.words(words)]
    return made


def _people(
    entry: Entry, parent: Entry | None, owner: Person | None, catalog: Catalog, labels: Labels
) -> tuple[dict[str, Person], list[Related]]:
    """Return the people whom the title or a note names, by their spelling there, and the rest."""
    listed, holders = catalog.people_in(entry.people), catalog.holders_of(entry)
    linked = [person for person in listed if person not in holders]
    label = labels("With") if owner in holders else ""
    if parent or catalog.is_sole(holders):
        holders = [person for person in listed if person in holders]
    named = {}
    if linked:
        prose = (f.name for f in ENTRY_KINDS[entry.kind].shown_fields if f.line != "facts")
        text = "\n".join(catalog.say(entry.values.get(name, ())) for name in prose)
        named = {spelt: person for person in linked if (spelt := _spelling_in(text, person))}
        linked = [person for person in linked if person not in named.values()]
    lines = [
        (label, [person for person in holders if person is not owner]),
        (_role_of_linked(entry, len(linked), labels), linked),
    ]
    return named, [(label, people) for label, people in lines if people]


def _role_of_linked(entry: Entry, count: int, labels: Labels) -> str:
    """Return the label of the people whom an entry names, though it is not theirs."""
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
