"""What a list directive asks for."""

from dataclasses import dataclass

from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Ref


@dataclass(frozen=True, slots=True)
class Query:
    name: str  #: of the directive
    docname: str
    location: Location
    people: tuple[Ref, ...] = ()
    everyone: bool = False  #: ``:people: all``
    limit: int | None = None
    group_by: str = "year"
    selected: bool = False
    papers: tuple[Ref, ...] = ()
    types: tuple[str, ...] = ()  #: of papers, or kinds of entries
    since: int | None = None
    tags: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
