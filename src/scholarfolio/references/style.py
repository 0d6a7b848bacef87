"""What every citation style makes of a paper."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from scholarfolio.content.link_kinds import link_label
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import ROLE_SYMBOLS, Author, Paper
from scholarfolio.model.text import Span, Text

#: A longer list of authors is folded.
MAX_AUTHORS = 20
_STOPS = tuple(".?!。？！")


@dataclass(frozen=True, slots=True)
class Reference:
    """A paper's reference, in three parts.

    Unless it is ``punctuated``, the parts have no final stops, and a page gives each a line.
    """

    authors: Text
    title: Text
    details: Text
    #: The parts are all before the title, the title and all after it. Nothing goes between.
    punctuated: bool = False


class Manner(NamedTuple):
    """How a style joins citations and tells them apart. The defaults are the house style's."""

    opening: str = "["
    closing: str = "]"
    delimiter: str = "; "
    is_raised: bool = False
    is_numeric: bool = False  #: a citation is a number in a list
    sorts: bool = False  #: citations that stand together are put in their list's order
    collapses: bool = True  #: as in "1–3" and "Okafor, 2020, 2021"
    lists_by_author: bool = True  #: otherwise a list is in the order of citing
    #: From how many names a citation ends in "et al.", and how many it then shows.
    et_al: tuple[int, int] | None = (3, 1)
    # What it may add to citations that would be the same:
    adds_names: bool = False
    adds_initials: bool = True
    adds_letters: bool = True
    adds_title: bool = False
    gives_year: bool = True  #: MLA's citations have none
    gives_pages: bool = True  #: it has a place for what is typed after a citation


class Naming(NamedTuple):
    """How a citation names its authors."""

    shown: int = 0  #: how many; 0 leaves that to the style
    with_initials: bool = False
    with_title: bool = False
    in_sentence: bool = False  #: with "and", where the style may have "&"


class Cite(NamedTuple):
    """One paper in a citation."""

    paper: Paper
    naming: Naming = Naming()
    number: str = ""  #: its number in a list
    before: str = ""  #: such as "see"
    after: str = ""  #: such as "p. 5"

    @property
    def pages(self) -> str:
        """The pages that follow the citation, without their "p.", which a style may drop or add."""
        found = re.fullmatch(r"(?:pp?\.\s?)?(\d+(?:(?:[-–]|, ?)\d+)*)", self.after)
        return found[1].replace("-", "–") if found else ""


class Style(Protocol):
    name: str  #: what readers know it as; the house style has none
    manner: Manner
    numbered: bool  #: whether the style numbers its lists; a reference never holds the number
    stamp: str  #: differs between any two styles that write a reference differently

    def prepare(self, papers: Iterable[Paper]) -> None:
        """Format these papers together, which is faster than one by one. No result changes."""

    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        """Format a paper. Each name in ``ours`` becomes a ``person`` span, and is never folded."""

    def short(self, cites: Sequence[Cite]) -> list[Reference]:
        """Format citations, each in three parts: before its names, the names, and after them."""


def sentence(text: Text) -> Text:
    """End a text with a full stop, unless it is empty or already has one."""
    words = "".join(span.plain for span in text.spans if span.kind != "marks")
    return Text((*text.spans, Span("text", "."))) if words and not words.endswith(_STOPS) else text


def capitalized(text: Text) -> Text:
    """Start a text with a capital. A name such as "eLife" or "arXiv" stays as it is."""
    first = text.spans[0] if text.spans else None
    word = first and first.kind == "text" and re.match(r"[^\W\d_]+(?=[.,]?(?:\s|$))", first.text)
    if not (first and word and word[0].islower()):
        return text
    return Text((Span("text", first.text[0].title() + first.text[1:]), *text.spans[1:]))


def citation(style: Style, paper: Paper) -> Text:
    """Write a short reference as one run of text, with no marks, since it has no legend."""
    made = style.reference(paper, {}, limit=10)
    if made.punctuated:
        spans = (*made.authors.spans, *made.title.spans, *made.details.spans)
        return Text(tuple(span for span in spans if span.kind != "marks"))
    names = (Span("text", "…") if each.kind == "gap" else each for each in made.authors.spans)
    authors = Text(tuple(span for span in names if span.kind != "marks"))
    return Text.joined(map(sentence, (authors, made.title, capitalized(made.details))), " ")


def linked_citation(style: Style, paper: Paper, labels: Labels) -> Text:
    """Write a paper's citation, followed by the web links that the citation lacks."""
    cited = citation(style, paper)
    shown = {span.source for span in cited.spans if span.kind == "link"}
    links = (
        Text((Span("link", "", Text.of(link_label(link.kind, labels)).spans, link.target),))
        for link in paper.links
        if not link.is_file and link.target not in shown
    )
    return Text.joined((cited, *links), " ")


def role_symbols(paper: Paper) -> dict[str, str]:
    return ROLE_SYMBOLS | dict(paper.role_symbols)


def marks(person: Author, paper: Paper) -> tuple[Span, ...]:
    """Return the span of marks that follows an author's name, if the name has any."""
    if not (person.symbols or person.roles or paper.marked):
        return ()
    roles = (role_symbols(paper).get(role, "") for role in paper.roles_of(person))
    symbols = person.symbols + "".join(mark for mark in roles if mark not in person.symbols)
    return (Span("marks", symbols),) if symbols else ()


def collaboration(paper: Paper, labels: Labels) -> str:
    """Name a paper's collaboration, unless it is already among the authors."""
    team = paper.collaboration
    if not team or any(team.casefold() in person.display.casefold() for person in paper.byline):
        return ""
    if re.search("collaboration|consortium|team|group", team, re.IGNORECASE):
        return team
    return labels("{name} Collaboration", name=team)
