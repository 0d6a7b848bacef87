"""What typed text points at: labelled links, and mentions of people, papers, projects and pages."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Literal

from scholarfolio.model.problems import Location

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):", re.IGNORECASE)
_ALLOWED = re.compile(r"https?://[^\s/?#]|mailto:\S", re.IGNORECASE)

RefKind = Literal["person", "paper", "project", "page"]


@dataclass(frozen=True, slots=True)
class Link:
    kind: str  #: a field, option or service (``pdf``, ``slides``, ``orcid``), or a user's label
    #: A web or mail address, or a file: as typed when read, from the site's root once linked.
    target: str
    fragment: str = ""  #: what follows a file's name, with any query, such as ``#page=2``

    @property
    def is_file(self) -> bool:
        return not has_scheme(self.target)


def has_scheme(target: str) -> bool:
    return _SCHEME.match(target) is not None


def is_allowed_url(target: str) -> bool:
    """Tell whether an address is a web or mail address, and not ``javascript:`` or the like."""
    return _ALLOWED.match(target) is not None


def is_local_host(host: str) -> bool:
    """Tell by its name whether a host is this computer, or on its own network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))


@dataclass(frozen=True, slots=True)
class Ref:
    """A mention of a person, paper, project or page, as typed."""

    kind: RefKind
    target: str
    location: Location
    docname: str  #: the page it was typed on, which decides the nearest project


#: Plain text in which each role waits for the Catalog to give it a name.
Phrase = tuple[str | Ref, ...]
