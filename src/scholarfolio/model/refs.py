"""Mentions of people, papers, projects and pages, as typed."""

from dataclasses import dataclass
from typing import Literal

from scholarfolio.model.problems import Location

RefKind = Literal["person", "paper", "project", "page"]


@dataclass(frozen=True, slots=True)
class Ref:
    kind: RefKind
    target: str
    location: Location
    docname: str  #: the page it was typed on, which decides the nearest project


#: Plain text in which each role waits for the Catalog to give it a name.
Phrase = tuple[str | Ref, ...]
