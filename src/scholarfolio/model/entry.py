"""Entries, the dated facts of a career: their fields, their kinds and their record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from scholarfolio.model.dates import When
from scholarfolio.model.links import Link, Phrase, Ref
from scholarfolio.model.problems import Location

#: How a field's value is typed. Any number of fields may be "markdown", "text" or "link", which is
#: one address. Each other type is that of one field, which has its own attribute of ``Entry``.
FieldType = Literal[
    "markdown", "text", "date", "people", "papers", "projects", "link", "links", "tags"
]


class Field(NamedTuple):
    """One thing that can be said of an entry: its title, or an option of its directive."""

    name: str
    type: FieldType
    help: str  #: its sentence in the manual's reference
    #: The English words round the value, as in "{count} students", or a link's text.
    label: str = ""
    #: Where Markdown or text is shown. Facts share one line, and each note has its own below that.
    line: Literal["", "title", "facts", "note"] = ""
    opens_line: bool = False  #: it stands before the fields that are above it in the table
    translated: bool = False  #: it may be given in another language, as in ``:title-de:``
    inherited: bool = False  #: a nested entry that lacks it takes its parent's
    other_names: tuple[str, ...] = ()  #: what people type in its place, and are corrected for
    kinds: tuple[str, ...] = ()  #: the kinds of entry that have it; empty for every kind


#: In the order in which options are listed and written, and values are shown on their line.
FIELDS = (
    Field("title", "markdown", "What it is. It follows the directive's name.",
          line="title", translated=True),
    Field("at", "markdown", "The institution, event or funder.",
          line="facts", translated=True, inherited=True,
          other_names=("venue", "institution", "organization", "organisation", "event", "funder")),
    Field("where", "text", "The place.",
          line="facts", translated=True, inherited=True, other_names=("location", "place", "city")),
    Field("when", "date", "A date, a span or a list of terms.",
          other_names=("date", "dates", "year", "years", "time")),
    Field("role", "text", "Your part in it.", line="facts", opens_line=True, translated=True),
    Field("amount", "text", "A sum of money.", line="facts"),
    Field("note", "markdown", "A remark, on a line of its own.", line="note", translated=True),
    Field("people", "people", "Others who share it, or the advisers or students.",
          other_names=("person", "author", "authors", "with", "student", "students")),
    Field("papers", "papers", "The papers that it is about."),
    Field("projects", "projects", "The projects that it belongs to."),
    Field("url", "link", "Its own page.", label="Link"),
    Field("slides", "link", "Its slides.", label="Slides"),
    Field("video", "link", "A recording.", label="Video"),
    Field("poster", "link", "Its poster.", label="Poster"),
    Field("code", "link", "Its source code.", label="Code"),
    Field("links", "links", "Any other links."),
    Field("tags", "tags", "Words by which `{entries}` can pick it. They are not shown.",
          other_names=("keyword", "keywords")),
)  # fmt: skip


@dataclass(frozen=True)
class EntryKind:
    """A kind of entry, such as a talk or a grant."""

    directive: str
    name: str  #: the label for one entry of this kind
    heading: str  #: the label for several
    cv_rank: int | None  #: its section's place in a CV; None if a CV does not add that section
    resume: str = "projects"  #: its section of resume.json, if it is in the CV
    in_feed: bool = False
    one_line: bool = False  #: a document runs its title and its facts together
    is_moment: bool = False  #: it never lasts years, so "2009-10" can only be a month
    #: Who its ``people`` are. Partners share the entry, and the others are only linked. On a page
    #: that is nobody's there is no one to advise, so there "advisers" are those who hold it.
    people: Literal["partners", "advisers", "mentees"] = "partners"

    @cached_property
    def fields(self) -> dict[str, Field]:
        """The fields of this kind by name, in the table's order."""
        return {f.name: f for f in FIELDS if not f.kinds or self.directive in f.kinds}

    @cached_property
    def options(self) -> tuple[str, ...]:
        """The names of its directive's options: every field but the title."""
        return tuple(name for name in self.fields if name != "title")

    @cached_property
    def shown_fields(self) -> list[Field]:
        """The fields that stand on an entry's opening lines, each line's in the order shown."""
        return sorted((f for f in self.fields.values() if f.line), key=lambda f: not f.opens_line)


PUBLICATIONS_RANK = 50
ENTRY_KINDS = {
    kind.directive: kind
    for kind in (
        EntryKind("education", "Education", "Education", 10, "education", people="advisers"),
        EntryKind("position", "Position", "Positions", 20, "work"),
        EntryKind("award", "Award", "Awards", 30, "awards", one_line=True),
        EntryKind("grant", "Grant", "Grants", 40),
        EntryKind("talk", "Talk", "Talks", 60, is_moment=True),
        EntryKind("course", "Course", "Teaching", 70),
        EntryKind("mentoring", "Mentoring", "Mentoring", 80, one_line=True, people="mentees"),
        EntryKind("service", "Service", "Service", 90, "volunteer", one_line=True),
        EntryKind("skills", "Skills", "Skills", 100, "skills"),
        EntryKind("news", "News", "News", None, in_feed=True, is_moment=True),
        EntryKind("entry", "Other", "Other", 110),
    )
}


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry in plain words. The formatted ones stay in the doctree, under ``anchor``."""

    kind: str
    docname: str
    anchor: str
    location: Location
    parent: str = ""  #: the anchor of the entry that holds this one
    #: By name, those of its Markdown and text fields that were typed or inherited.
    values: Mapping[str, Phrase] = field(default_factory=dict)
    when: When = When()
    body: Phrase = ()  #: without nested entries; one paragraph or list item a line
    people: tuple[Ref, ...] = ()
    papers: tuple[Ref, ...] = ()
    projects: tuple[Ref, ...] = ()
    tags: tuple[str, ...] = ()
    links: tuple[tuple[Link, Location], ...] = ()
    language: str = ""  #: the language of its title, in a site with several

    @property
    def title(self) -> Phrase:
        return self.values.get("title", ())

    @property
    def place(self) -> tuple[str, str]:
        """The page and anchor, which tell this entry from every other of the site."""
        return self.docname, self.anchor
