"""A dated fact of a career."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scholarfolio.model.dates import When
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Phrase, Ref


class EntryKind(NamedTuple):
    name: str  #: what one is called
    heading: str
    cv_rank: int | None  #: its section's place in a CV; with None, a CV does not add it
    resume: str = "projects"  #: its section of resume.json, if it is in the CV
    in_feed: bool = False
    one_line: bool = False  #: a document runs its title and its facts together
    #: Who its ``people`` are. Partners share the entry, and the others are only linked. On a page
    #: that is nobody's there is no one to advise, so there "advisers" are those who hold it.
    people: Literal["partners", "advisers", "mentees"] = "partners"


#: What an entry may also give in another language, as in ``:title-de:``.
TRANSLATED_OPTIONS = ("title", "at", "where", "role", "note")
PUBLICATIONS_RANK = 50
#: By the name of the directive.
ENTRY_KINDS = {
    "education": EntryKind("Education", "Education", 10, "education", people="advisers"),
    "position": EntryKind("Position", "Positions", 20, "work"),
    "award": EntryKind("Award", "Awards", 30, "awards", one_line=True),
    "grant": EntryKind("Grant", "Grants", 40),
    "talk": EntryKind("Talk", "Talks", 60),
    "course": EntryKind("Course", "Teaching", 70),
    "mentoring": EntryKind("Mentoring", "Mentoring", 80, one_line=True, people="mentees"),
    "service": EntryKind("Service", "Service", 90, "volunteer", one_line=True),
    "skills": EntryKind("Skills", "Skills", 100, "skills"),
    "news": EntryKind("News", "News", None, in_feed=True),
    "entry": EntryKind("Other", "Other", 110),
}


@dataclass(frozen=True, slots=True)
class Entry:
    """Its words are plain here; the formatted ones stay in the doctree, under ``anchor``."""

    kind: str
    docname: str
    anchor: str
    location: Location
    parent: str = ""  #: the anchor of the entry that holds this one
    title: Phrase = ()
    at: Phrase = ()  #: inherited from the parent, as is ``where``
    where: str = ""
    when: When = When()
    role: str = ""
    amount: str = ""
    note: Phrase = ()
    body: Phrase = ()  #: without nested entries; one paragraph or list item a line
    people: tuple[Ref, ...] = ()
    papers: tuple[Ref, ...] = ()
    projects: tuple[Ref, ...] = ()
    tags: tuple[str, ...] = ()
    links: tuple[tuple[Link, Location], ...] = ()
    language: str = ""  #: that of its title, in a site with several

    @property
    def place(self) -> tuple[str, str]:
        """Tells it from every other entry of the site."""
        return self.docname, self.anchor
