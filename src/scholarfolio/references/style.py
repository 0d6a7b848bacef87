"""What every citation style makes of a paper."""

import re
from collections.abc import Iterable, Mapping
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
    """A paper in three parts.

    Unless it is ``punctuated`` they have no final stops, and a page gives each a line of its own.
    """

    authors: Text
    title: Text
    details: Text
    #: The parts are all before the title, the title and all after it. Nothing goes between.
    punctuated: bool = False


class Style(Protocol):
    numbered: bool  #: whether the style numbers its lists; a reference never holds the number
    stamp: str  #: differs between any two styles that write a reference differently

    def prepare(self, papers: Iterable[Paper]) -> None:
        """Format these papers together, which is faster than one by one. No result changes."""
        ...

    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        """``ours`` gives the ids of the names to make ``person`` spans, which are never folded."""
        ...


def sentence(text: Text) -> Text:
    """The text with a full stop, unless it is empty or ends in one."""
    words = "".join(span.plain for span in text.spans if span.kind != "marks")
    return Text((*text.spans, Span("text", "."))) if words and not words.endswith(_STOPS) else text


def capitalized(text: Text) -> Text:
    """The text as the start of a sentence. A name such as "eLife" or "arXiv" stays as it is."""
    first = text.spans[0] if text.spans else None
    word = first and first.kind == "text" and re.match(r"[^\W\d_]+(?=[.,]?(?:\s|$))", first.text)
    if not (first and word and word[0].islower()):
        return text
    return Text((Span("text", first.text[0].title() + first.text[1:]), *text.spans[1:]))


def citation(style: Style, paper: Paper) -> Text:
    """A short reference in one run of text. It has no marks, since it stands with no legend."""
    made = style.reference(paper, {}, limit=10)
    if made.punctuated:
        spans = (*made.authors.spans, *made.title.spans, *made.details.spans)
        return Text(tuple(span for span in spans if span.kind != "marks"))
    names = (Span("text", "…") if each.kind == "gap" else each for each in made.authors.spans)
    authors = Text(tuple(span for span in names if span.kind != "marks"))
    return Text.joined(map(sentence, (authors, made.title, capitalized(made.details))), " ")


def linked_citation(style: Style, paper: Paper, labels: Labels) -> Text:
    """The citation, then those of the paper's web links that it does not hold."""
    cited = citation(style, paper)
    shown = {span.source for span in cited.spans if span.kind == "link"}
    links = (
        Text((Span("link", "", Text.of(link_label(link.kind, labels)).spans, link.target),))
        for link in paper.links
        if not link.is_file and link.target not in shown
    )
    return Text.joined((cited, *links), " ")
