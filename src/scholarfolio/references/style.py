"""What every citation style makes of a paper."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from scholarfolio.content.link_kinds import link_label
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.text import Span, Text

#: A longer list of authors is folded.
MAX_AUTHORS = 20
_STOPS = tuple(".?!。？！")


@dataclass(frozen=True, slots=True)
class Reference:
    """A paper in three parts with no final stops. A page gives each part a line of its own."""

    authors: Text
    title: Text
    details: Text


class Style(Protocol):
    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        """``ours`` gives the ids of the names to make ``person`` spans, which are never folded."""
        ...


def sentence(text: Text) -> Text:
    """The text with a full stop, unless it is empty or ends in one."""
    words = "".join(span.plain for span in text.spans if span.kind != "marks")
    return Text((*text.spans, Span("text", "."))) if words and not words.endswith(_STOPS) else text


def citation(style: Style, paper: Paper) -> Text:
    """A short reference in one run of text. It has no marks, since it stands with no legend."""
    made = style.reference(paper, {}, limit=10)
    names = (Span("text", "…") if each.kind == "gap" else each for each in made.authors.spans)
    authors = Text(tuple(span for span in names if span.kind != "marks"))
    return Text.joined(map(sentence, (authors, made.title, made.details)), " ")


def linked_citation(style: Style, paper: Paper, labels: Labels) -> Text:
    """The citation, then the paper's web links."""
    links = (
        Text((Span("link", "", Text.of(link_label(link.kind, labels)).spans, link.target),))
        for link in paper.links
        if not link.is_file
    )
    return Text.joined((citation(style, paper), *links), " ")
