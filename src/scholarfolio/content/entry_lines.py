"""Which of an entry's facts stand on which line, and in which order, on pages and in documents."""

import re
from collections.abc import Callable, Mapping, Sequence, Sized
from typing import Generic, NamedTuple, TypeVar

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Target
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS, Entry, Field
from scholarfolio.model.links import Link, Ref
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person

#: A piece of a line: a node of a doctree or of a document. Plain words are a ``str`` in both.
Piece = TypeVar("Piece")
#: A label, with the people, the names, the project or the papers that follow it.
Related = tuple[str, Sequence[Person | str | Page | Paper]]


class Medium(NamedTuple, Generic[Piece]):
    """The functions that make the pieces of one entry's lines, for a page or for a document."""

    markdown: Callable[[str], list[Piece]]  #: gives what was typed for the field of this name
    words: Callable[[str], Piece]
    link: Callable[[Target, str], list[Piece]]


class EntryLines(NamedTuple, Generic[Piece]):
    """An entry's lines, in the order shown. Its body goes between the notes and ``related``."""

    title: list[Piece]
    facts: list[list[Piece]]  #: the parts of one line
    speakers: list[Related]  #: an event's people, whom even a brief list names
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
        if value := _value(field, entry, parent, catalog, labels, medium):
            if named and field.line != "facts":
                value = _with_names_linked(value, named, medium)
            values[field.name] = value
            around = _label_round(field, _plain(field, entry, catalog, labels), labels)
            before, after = ([medium.words(words)] if words else [] for words in around)
            lines[field.line].append([*before, *value, *after])
    projects = [(labels("Project"), [page]) for page in catalog.projects_in(entry.projects)]
    speakers = people if entry.kind == "event" else []
    related: list[Related] = [*([] if speakers else people), *projects]
    if papers := catalog.papers_in(entry.papers):
        related.append((labels("Paper") if len(papers) == 1 else labels("Papers"), papers))
    links = [(link, labels(kind.fields[link.kind].label)) for link, _ in entry.links]
    title = [piece for part in lines["title"] for piece in part]
    return EntryLines(title, lines["facts"], speakers, lines["note"], related, links, values)


def plain_values(entry: Entry, catalog: Catalog, labels: Labels) -> dict[str, str]:
    """Return an entry's title, facts and notes by name, as plain text with their labels."""
    return {
        field.name: words.join(_label_round(field, words, labels))
        for field in ENTRY_KINDS[entry.kind].shown_fields
        if (words := _plain(field, entry, catalog, labels))
    }


def plain_names(entry: Entry, catalog: Catalog, labels: Labels) -> str:
    """Return the names in an entry's ``with`` as plain text after their label, or ""."""
    names = [
        each if isinstance(each, str) else each.name for each in others(entry, catalog, labels)
    ]
    return f"{_role_of_others(entry, names, catalog, labels)} {', '.join(names)}" if names else ""


def others(entry: Entry, catalog: Catalog, labels: Labels) -> list[Person | str]:
    """List the names in ``with``. A name or id of one of the site's people gives that person."""
    refs = (Ref("person", name.display, entry.location, entry.docname) for name in entry.names)
    found: list[Person | str] = [catalog.person(ref) or ref.target for ref in refs]
    return [*found, labels("et al.")] if entry.more_names else found


def _plain(field: Field, entry: Entry, catalog: Catalog, labels: Labels) -> str:
    words = catalog.say(entry.values.get(field.name, ()))
    return labels.typed(words) if field.is_term else words


def _value(
    field: Field,
    entry: Entry,
    parent: Entry | None,
    catalog: Catalog,
    labels: Labels,
    medium: Medium[Piece],
) -> list[Piece]:
    """Return a field's value as it is shown, which is empty if the parent has shown it already."""
    if field.type == "markdown" and (typed := medium.markdown(field.name)):
        return typed
    value = entry.values.get(field.name)
    if not value or (field.inherited and parent and parent.values.get(field.name) == value):
        return []
    return [medium.words(_plain(field, entry, catalog, labels))]


def _label_round(field: Field, value: str, labels: Labels) -> list[str]:
    """Return the words before a value and after it. A fact like "120 students" needs none."""
    if not field.label:
        return ["", ""]
    around = re.split(r"\{\w+\}", labels(field.label), maxsplit=1)
    typed, own = (
        re.findall(r"\w+(?![\w-])", text.casefold()) for text in (value, " ".join(around))
    )
    if field.line == "facts" and own and own in (typed[: len(own)], typed[-len(own) :]):
        return ["", ""]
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
    said = [*listed, owner, catalog.say(entry.title), *catalog.say(entry.title).split(", ")]
    rest = [*linked, *(each for each in others(entry, catalog, labels) if each not in said)]
    lines: dict[str, list[Person | str]] = {label: [p for p in holders if p is not owner]}
    if rest:
        lines.setdefault(_role_of_others(entry, rest, catalog, labels), []).extend(rest)
    return named, [(label, people) for label, people in lines.items() if people]


def _role_of_others(entry: Entry, people: Sized, catalog: Catalog, labels: Labels) -> str:
    """Return the label of the people whom an entry names, though it is not theirs."""
    kind = ENTRY_KINDS[entry.kind]
    one, several = kind.others if catalog.holders_of(entry) else kind.others_alone or kind.others
    return labels(one if len(people) == 1 else several)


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
