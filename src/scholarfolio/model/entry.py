"""A dated fact of a career."""

from dataclasses import dataclass

from scholarfolio.model.dates import When
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Phrase, Ref

#: Each kind with its name and its heading, in the order of a CV.
ENTRY_KINDS = {
    "education": ("Education", "Education"),
    "position": ("Position", "Positions"),
    "award": ("Award", "Awards"),
    "grant": ("Grant", "Grants"),
    "talk": ("Talk", "Talks"),
    "course": ("Course", "Teaching"),
    "mentoring": ("Mentoring", "Mentoring"),
    "service": ("Service", "Service"),
    "skills": ("Skills", "Skills"),
    "news": ("News", "News"),
    "entry": ("Other", "Other"),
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
    on_web: bool = True  #: false inside {only} cv and the like
    links: tuple[tuple[Link, Location], ...] = ()
