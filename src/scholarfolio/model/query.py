"""The record of what a list directive asks for."""

from dataclasses import dataclass, replace

from scholarfolio.model.dates import Window
from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Ref


@dataclass(frozen=True, slots=True)
class Query:
    name: str  #: the directive's name
    docname: str
    location: Location
    people: tuple[Ref, ...] = ()
    everyone: bool = False  #: ``:people: all``
    limit: int | None = None
    group_by: str = "year"
    sort: str = ""  #: "date" or "citations"; empty is by date, or as ``papers`` were typed
    selected: bool = False
    or_latest: bool = False  #: with ``selected``: all papers, if none is selected
    papers: tuple[Ref, ...] = ()
    types: tuple[str, ...] = ()  #: types of paper, or kinds of entry
    window: Window = Window()  #: ``:since:`` and ``:until:``
    tags: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    while_members: bool = False
    style: str = ""  #: empty for the site's
    style_line: int = 0  #: the line of ``:style:``
    numbered: str = ""  #: "up", "down" or "none"; empty leaves it to the style
    marks: tuple[str, ...] = ()  #: names of groups, or "mentees"
    counted: bool = False  #: each heading says how many items it has
    brief: bool = False  #: entries have no text, links or nested entries
    layout: str = ""  #: on the website; empty for the list's usual one

    @property
    def at_any_time(self) -> "Query":
        """The same list, with no window and no limit."""
        return replace(self, window=Window(), limit=None)
