"""Entries, the dated facts of a career: their fields, their kinds and their record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from scholarfolio.model.dates import When
from scholarfolio.model.links import Link, Phrase, Ref
from scholarfolio.model.paper import Author
from scholarfolio.model.problems import Location

#: How a field's value is typed. Any number of fields may be "markdown", "text" or "link", which is
#: one address. Each other type is that of one field, which has its own attribute of ``Entry``.
FieldType = Literal[
    "markdown", "text", "date", "status", "people", "names", "papers", "projects", "link", "links",
    "tags", "image",
]  # fmt: skip


class Field(NamedTuple):
    """One thing that can be said of an entry: its title, or an option of its directive."""

    name: str
    type: FieldType
    help: str  #: its sentence in the manual's reference
    heading: str  #: the label of its column in a table
    #: The English words round the value, as in "{count} students", or a link's text.
    label: str = ""
    #: Where Markdown or text is shown. Facts share one line, and each note has its own below that.
    line: Literal["", "title", "facts", "note"] = ""
    opens_line: bool = False  #: it stands before the fields that are above it in the table
    translated: bool = False  #: it may be given in another language, as in ``:title-de:``
    inherited: bool = False  #: a nested entry that lacks it takes its parent's
    is_term: bool = False  #: a later language shows it by its label, if the site has one for it
    is_money: bool = False  #: a total adds it up
    is_personal: bool = False  #: it is true of the page's owner, and not of others who share it
    other_names: tuple[str, ...] = ()  #: what people type in its place, and are corrected for
    kinds: tuple[str, ...] = ()  #: the kinds of entry that have it; empty for every kind


#: In the order in which options are listed and written, and values are shown on their line.
FIELDS = (
    Field("title", "markdown", "What it is. It follows the directive's name.", "Title",
          line="title", translated=True),
    Field("at", "markdown", "The institution, event or funder.", "Institution",
          line="facts", translated=True, inherited=True,
          other_names=("venue", "institution", "organization", "organisation", "event", "funder")),
    Field("where", "text", "The place.", "Place",
          line="facts", translated=True, inherited=True, other_names=("location", "place", "city")),
    Field("when", "date", "A date, a span or a list of terms.", "Date",
          other_names=("date", "dates", "year", "years", "time")),
    Field("type", "text", "A word or two, such as `invited` or `travel grant`.", "Type",
          line="facts", opens_line=True, translated=True, is_term=True,
          other_names=("kind", "category")),
    Field("degree", "text", "The degree that they work for.", "Degree",
          line="facts", opens_line=True, translated=True, is_term=True, kinds=("mentoring",)),
    Field("number", "text", "Its code in the catalogue.", "Number",
          line="facts", opens_line=True, kinds=("course",)),
    Field("role", "text", "Your part in it.", "Role",
          line="facts", opens_line=True, translated=True),
    Field("role", "text", "Your part in it, which is not that of others who share it.", "Role",
          line="facts", opens_line=True, translated=True, is_personal=True, kinds=("grant",)),
    Field("number", "text", "The funder's number for it.", "Number",
          label="No. {number}", line="facts", kinds=("grant",)),
    Field("amount", "text", "A sum of money.", "Amount", line="facts", is_money=True),
    Field("share", "text", "Your part of `amount`, as a sum or a percentage.", "Share",
          label="share: {amount}", line="facts", is_money=True, is_personal=True, kinds=("grant",)),
    Field("effort", "text", "The time that you give to it.", "Effort",
          label="effort: {time}", line="facts", translated=True, is_personal=True,
          kinds=("grant",)),
    Field("status", "status", "Why it is not counted as funding.", "Status", kinds=("grant",)),
    Field("students", "text", "How many took it.", "Students",
          label="students: {count}", line="facts", translated=True,
          other_names=("enrolment", "enrollment", "size"), kinds=("course",)),
    Field("now", "markdown", "Where they are now.", "Now",
          label="now {place}", line="facts", translated=True, is_term=True, kinds=("mentoring",)),
    Field("thesis", "markdown", "The title of the thesis.", "Thesis",
          label="Thesis: {title}", line="note", translated=True,
          other_names=("dissertation",), kinds=("education", "mentoring")),
    Field("note", "markdown", "A remark, on a line of its own.", "Note",
          line="note", translated=True),
    Field("people", "people", "Those of the site who share it, or the advisers or students.",
          "People", other_names=("person", "author", "authors", "student", "students")),
    Field("with", "names", "Others, who need no page here.", "With",
          other_names=("adviser", "advisers", "advisor", "advisors", "supervisor", "supervisors",
                       "co-pi", "co-pis", "co-investigators", "collaborators", "speaker")),
    Field("papers", "papers", "The papers that it is about.", "Papers"),
    Field("projects", "projects", "The projects that it belongs to.", "Projects"),
    Field("url", "link", "Its own page.", "Link", label="Link"),
    Field("slides", "link", "Its slides.", "Slides", label="Slides"),
    Field("video", "link", "A recording.", "Video", label="Video"),
    Field("poster", "link", "Its poster.", "Poster", label="Poster"),
    Field("code", "link", "Its source code.", "Code", label="Code"),
    Field("links", "links", "Any other links.", "Links"),
    Field("tags", "tags", "Words by which `{entries}` can pick it. They are not shown.", "Tags",
          other_names=("keyword", "keywords")),
    Field("image", "image", "A picture beside it, on the web.", "Image",
          other_names=("picture", "photo")),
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
    #: The label before the names in ``with``, for one name and for several.
    others: tuple[str, str] = ("With", "With")
    #: The same for an entry that is nobody's, if that differs.
    others_alone: tuple[str, str] | None = None
    #: The labels of columns that are not the field's own ``heading``, each after the field's name.
    columns: tuple[tuple[str, str], ...] = ()
    #: Its name also serves as a subheading of other kinds, as "Outreach" does under "Service".
    is_narrow: bool = False
    in_calendar: bool = False  #: it shows its times, and is in calendar.ics if it has a day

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
        EntryKind("education", "Education", "Education", 10, "education",
                  people="advisers", others=("Advised by", "Advised by")),
        EntryKind("position", "Position", "Positions", 20, "work"),
        EntryKind("award", "Award", "Awards", 30, "awards", one_line=True),
        EntryKind("grant", "Grant", "Grants", 40,
                  others=("Co-investigator", "Co-investigators"), columns=(("at", "Funder"),)),
        EntryKind("talk", "Talk", "Talks", 60, is_moment=True, in_calendar=True,
                  others_alone=("Speaker", "Speakers"), columns=(("at", "Event"),)),
        EntryKind("course", "Course", "Teaching", 70),
        EntryKind("mentoring", "Mentoring", "Mentoring", 80, one_line=True, people="mentees",
                  others=("Mentee", "Mentees"), columns=(("title", "Name"), ("when", "Years"))),
        EntryKind("service", "Service", "Service", 90, "volunteer", one_line=True),
        EntryKind("outreach", "Outreach", "Outreach", 92, "volunteer",
                  one_line=True, is_narrow=True),
        EntryKind("media", "Media", "Media coverage", 94, one_line=True, is_moment=True,
                  columns=(("at", "Media"),), is_narrow=True),
        EntryKind("membership", "Membership", "Memberships", 96, "volunteer",
                  one_line=True, is_narrow=True),
        EntryKind("skills", "Skills", "Skills", 100, "skills"),
        EntryKind("news", "News", "News", None, in_feed=True, is_moment=True),
        EntryKind("event", "Event", "Events", None, is_moment=True, in_calendar=True,
                  others=("Speaker", "Speakers")),
        EntryKind("entry", "Other", "Other", 110),
    )
}  # fmt: skip


class Proposal(NamedTuple):
    """The labels of a grant that is not funding, and its section's place in a CV."""

    mark: str  #: beside its date
    name: str
    heading: str
    cv_rank: int


#: By the value of ``status``.
PROPOSALS = {
    "pending": Proposal("Pending", "Pending grant", "Pending grants", 42),
    "unfunded": Proposal("Unfunded", "Unfunded proposal", "Unfunded proposals", 44),
}
#: All that entries are called and listed under.
SECTIONS: Mapping[str, EntryKind | Proposal] = {**ENTRY_KINDS, **PROPOSALS}


class Money(NamedTuple):
    """A sum as it was typed. It is read only if a total needs it."""

    text: str
    language: str
    location: Location


class Image(NamedTuple):
    """An entry's picture."""

    path: str  #: as typed; once the site is linked, from the site's root
    location: Location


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
    #: By name, its sums of money as the original has them, which no translation rewords.
    money: Mapping[str, Money] = field(default_factory=dict)
    #: The items of ``type``, as lists know them. They are the same in every language.
    types: tuple[str, ...] = ()
    status: str = ""  #: a key of PROPOSALS, or "" for anything but a proposal
    status_hint: str = ""  #: words in or above a grant with no status that suggest a proposal
    when: When = When()
    when_location: Location | None = None  #: only of a ``when`` that has a time
    image: Image | None = None
    body: Phrase = ()  #: without nested entries; one paragraph or list item a line
    people: tuple[Ref, ...] = ()
    names: tuple[Author, ...] = ()  #: those in ``with``
    more_names: bool = False  #: they end in "and others"
    papers: tuple[Ref, ...] = ()
    projects: tuple[Ref, ...] = ()
    tags: tuple[str, ...] = ()
    links: tuple[tuple[Link, Location], ...] = ()
    language: str = ""  #: the language of its title, in a site with several

    @property
    def title(self) -> Phrase:
        return self.values.get("title", ())

    @property
    def section(self) -> str:
        """Its key of SECTIONS: its kind, unless it is only a proposal."""
        return self.status or self.kind

    @property
    def shows_time(self) -> bool:
        """Whether it has a time of day, and is of a kind that shows one."""
        has_time = any(period.hours for period in self.when.periods)
        return has_time and ENTRY_KINDS[self.kind].in_calendar

    def stays_in(self, parent: "Entry") -> bool:
        """Tell whether this entry goes wherever its parent is listed, as a proposal does not."""
        return self.status in ("", parent.status)

    @property
    def place(self) -> tuple[str, str]:
        """The page and anchor, which tell this entry from every other of the site."""
        return self.docname, self.anchor

    @property
    def parent_place(self) -> tuple[str, str]:
        """The ``place`` of the entry that holds this one. If none does, it is no entry's place."""
        return self.docname, self.parent
