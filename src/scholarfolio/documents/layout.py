"""The lines that a letterhead, an entry and a reference make, for the Word and HTML writers."""

from scholarfolio.documents import model
from scholarfolio.documents.content import joined, link, wrap
from scholarfolio.documents.model import Content


def head_lines(head: model.Letterhead) -> list[Content]:
    """The name, and the lines under it."""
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


def entry_lines(entry: model.EntryItem) -> tuple[list[Content], Content, Content]:
    """Its opening lines, what is left of its body, and its closing line of links."""
    title, note, body = wrap("strong", entry.title), wrap("muted", entry.note), entry.body
    facts = joined([[entry.role], entry.at, [entry.where], [entry.amount]], entry.comma)
    lines = [joined([title, facts], entry.comma), note] if entry.one_line else [title, facts, note]
    match body:
        # A bare label, or a bare date, shares its line with the text that follows.
        case [model.Styled("paragraph", first), *rest] if not (
            facts or note or (title and entry.when)
        ):
            lines, body = [joined([title, first], ": ")], rest
    related = joined([*entry.related, entry.links], " · ")
    return [line for line in lines if line], body, related


def paper_line(paper: model.ListedPaper) -> Content:
    award = wrap("strong", paper.award)
    return joined([paper.authors, paper.title, paper.details, paper.note, award, paper.links], " ")


def legend_line(legend: model.Legend) -> Content:
    return joined(([f"{item['mark']} {item['meaning']}"] for item in legend.items), "\u2003")
