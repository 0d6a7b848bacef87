"""The lines that a letterhead, an entry and a reference make, for the writers of documents."""

from typing import NamedTuple

from scholarfolio.documents import model
from scholarfolio.documents.content import joined, link, wrap
from scholarfolio.documents.model import Content, Node


def head_lines(head: model.Letterhead) -> list[Content]:
    """Return the line with the name, and the lines under it."""
    native = "" if head.native_name in head.name else head.native_name
    listed = head.interests_comma.join(head.interests)
    interests = [*wrap("strong", [head.labels["interests"]]), f": {listed}"]
    lines = [
        joined([[head.name], [native]], " "),
        joined([[head.role], [head.affiliation]], head.comma),
        joined((link(contact.url, [contact.text]) for contact in head.contacts), " · "),
        interests if head.interests else [],
    ]
    return [line for line in lines if line]


class EntryLayout(NamedTuple):
    """An entry as every format of document sets it."""

    opening: list[Content]  #: the lines beside its date
    rest: Content  #: its body, without a paragraph that has moved up into the opening
    closing: Content  #: one line of related people, projects, papers and links


def entry_lines(entry: model.EntryItem, after_label: str | Node = ": ") -> EntryLayout:
    """Arrange an entry. ``after_label`` parts a bare title from text that joins its line."""
    title, facts, rest = wrap("title", entry.title), joined(entry.facts, entry.comma), entry.body
    lines = [joined([title, facts], entry.comma)] if entry.one_line else [title, facts]
    lines += [wrap("muted", note) for note in entry.notes]
    is_bare = not (facts or entry.notes or (title and entry.when))
    match rest:
        # A bare label, or a bare date, shares its line with the text that follows.
        case [model.Styled("paragraph", first), *others] if is_bare:
            lines, rest = [joined([title, first], after_label)], others
    closing = joined([*entry.related, entry.links], " · ")
    return EntryLayout([line for line in lines if line], rest, closing)


def paper_line(paper: model.ListedPaper) -> Content:
    award = wrap("strong", paper.award)
    return joined([paper.authors, paper.title, paper.details, paper.note, award, paper.links], " ")


def legend_line(legend: model.Legend) -> Content:
    return joined(([f"{item['mark']} {item['meaning']}"] for item in legend.items), "\u2003")
