"""What a service knows of a researcher, from which their pages are first written."""

from dataclasses import dataclass, field

from scholarfolio.model.dates import Date
from scholarfolio.model.links import Link


@dataclass(frozen=True, slots=True)
class Milestone:
    """A dated fact, which becomes an entry. One that is filed under two headings is equal."""

    kind: str  #: a key of ENTRY_KINDS
    title: str  #: "" if only the organization is known
    organization: str = ""
    department: str = ""
    where: str = ""
    start: Date | None = None
    end: Date | None = None
    #: Having no end means that it still goes on.
    ongoing: bool = field(default=False, compare=False)
    is_employment: bool = field(default=False, compare=False)
    amount: str = ""
    note: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Career:
    """All its text is plain, and on one line but for the biography."""

    orcid: str
    names: tuple[str, ...] = ()  #: their own, the preferred one first; none if it is private
    other_names: tuple[str, ...] = ()
    biography: str = ""
    email: str = ""
    interests: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()  #: each with its owner's label, which may be ""
    milestones: tuple[Milestone, ...] = ()
    left_out: tuple[str, ...] = ()  #: addresses that a page cannot link to
    unread_grants: tuple[str, ...] = ()  #: the titles of those whose amount did not arrive
