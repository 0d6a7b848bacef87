"""A whole reference as one run of text, for bibliographies and for builders other than HTML."""

from scholarfolio.content.link_kinds import link_label
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Span, Text
from scholarfolio.references.house_details import Name, byline, details


def citation(paper: Paper, labels: Labels) -> Text:
    line = byline(paper, (), labels)
    names = ", ".join(item.author.display if isinstance(item, Name) else "…" for item in line.items)
    spans: list[Span] = []
    for part in (Text.of(f"{names} {line.tail}".strip()), paper.title, details(paper, labels)):
        if part:
            stop = "" if part.plain.endswith(tuple(".?!。？！")) else "."
            spans += [Span("text", " " if spans else ""), *part.spans, Span("text", stop)]
    return Text(tuple(spans))


def reference(paper: Paper, labels: Labels) -> Text:
    """The citation, then its web links."""
    spans = list(citation(paper, labels).spans)
    for link in paper.links:
        if not link.is_file:
            label = Span("text", link_label(link.kind, labels))
            spans += [Span("text", " "), Span("link", children=(label,), source=link.target)]
    return Text(tuple(spans))
