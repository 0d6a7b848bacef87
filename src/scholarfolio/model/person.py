"""A researcher, alumnus or co-author."""

import datetime
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from scholarfolio.model.contacts import Contact, mail_link, phone_link
from scholarfolio.model.dates import When
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Location


def member_folder(path: str) -> str:
    """Return ``people/<id>`` for that folder or anything in it, and "" for any other path."""
    return "/".join(path.split("/")[:2]) if path.startswith("people/") else ""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    location: Location
    #: ``people/<id>``, "" for the root researcher, None for someone with no page here.
    folder: str | None = None
    native_name: str = ""
    original_name: str = ""  #: if the profile is translated, the name by which pages may know them
    role: str = ""
    affiliation: str = ""
    group: str = ""
    joined: When = When()
    until: When = When()
    now: str = ""
    photo: str = ""  #: from the site's root
    focus: str = ""  #: of the photo: a key of FOCUS_POINTS
    emails: tuple[str, ...] = ()
    phone: str = ""
    address: str = ""
    pronouns: str = ""
    url: str = ""
    aliases: tuple[str, ...] = ()
    interests: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    orcid: str = ""  #: the bare iD
    order: float | None = None
    cv: bool = True
    nosearch: bool = False

    @property
    def email(self) -> str:
        """The first address, for outputs that have room for only one."""
        return self.emails[0] if self.emails else ""

    @property
    def contacts(self) -> list[Contact]:
        """The emails, the phone and the postal address, as far as they are given."""
        emails = (Contact("email", typed, mail_link(typed)) for typed in self.emails)
        phone = Contact("phone", self.phone, phone_link(self.phone))
        return [each for each in (*emails, phone, Contact("address", self.address)) if each.text]

    @property
    def is_researcher(self) -> bool:
        return self.folder is not None

    @property
    def is_member(self) -> bool:
        """Whether the person is more than a co-author, who has no page and has ``group: none``."""
        return self.is_researcher or self.group.lower() != "none"

    def has_left(self, today: datetime.date) -> bool:
        """Tell whether the person is an alumnus. In the year of ``until``, ``now`` settles that."""
        end = self.until.end
        has_moved = self.now and end and end.first <= (today.year, today.month, today.day)
        return bool(has_moved) or self.until.is_over(today) or self.group.casefold() == "alumni"

    def as_of(self, today: datetime.date) -> "Person":
        """Leave out ``now`` while the day of leaving is still to come."""
        return replace(self, now="") if self.until.end and not self.has_left(today) else self

    def path(self, name: str) -> str:
        """Return the path from the site's root of a file or page in this researcher's folder."""
        return f"{self.folder}/{name}" if self.folder else name

    @property
    def docname(self) -> str | None:
        return self.path("index") if self.is_researcher else None


def distinct_names(people: Iterable[Person]) -> dict[str, str]:
    """Name people for a menu, by id. Namesakes get the first detail that tells them apart."""
    by_id = {person.id: person for person in people}
    counts = Counter(person.name for person in by_id.values())

    def name_of(person: Person) -> str:
        if counts[person.name] == 1:
            return person.name
        others = [p for p in by_id.values() if p.name == person.name and p.id != person.id]
        taken = {"", *(detail for p in others for detail in (p.native_name, p.role, p.affiliation))}
        details = (person.native_name, person.role, person.affiliation) if person.is_member else ()
        return f"{person.name} ({next((d for d in details if d not in taken), person.id)})"

    return {person.id: name_of(person) for person in by_id.values()}
