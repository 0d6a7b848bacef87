"""Making the letterhead and the references of a document, and the lines that all writers set."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Urls
from scholarfolio.documents import model
from scholarfolio.documents.content import (
    from_spans,
    joined,
    link,
    merged,
    web_address,
    words,
    wrap,
)
from scholarfolio.documents.model import Content, Node
from scholarfolio.i18n.formats import comma_between
from scholarfolio.i18n.labels import Labels
from scholarfolio.i18n.languages import direction_of
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.text import Span, Text
from scholarfolio.references.style import Reference, capitalized, sentence

#: A longer address is shown by its label.
_SHORT = 40


def letterhead(person: Person, title: str, urls: Urls, labels: Labels) -> model.Letterhead:
    """Make a document's letterhead. A CV has no ``title``, and alone names the interests."""
    interests = [] if title else [words(interest) for interest in person.interests]
    comma = comma_between(interests, labels.language, is_list=True)
    return model.Letterhead(
        id=person.id,
        name=words(person.name),
        native_name=words(person.native_name),
        pronouns=words(person.pronouns),
        role=words(person.role),
        affiliation=words(person.affiliation),
        comma=comma_between((person.role, person.affiliation), labels.language),
        interests=interests,
        interests_comma="; " if any(comma.strip() in each for each in interests) else comma,
        address=words(person.address),
        contacts=list(_contacts(person, urls, labels)),
        labels={
            "cv": words(title) or labels("Curriculum Vitae"),
            "interests": labels("Research interests"),
        },
    )


def _contacts(person: Person, urls: Urls, labels: Labels) -> Iterator[model.Contact]:
    # The mark keeps a number's groups of digits in order among right-to-left words.
    mark = "\u200e" if direction_of(labels.language) == "rtl" else ""
    for way in person.contacts:
        if way.kind == "email":
            yield model.Contact(way.kind, words(way.text), web_address(way.url))
        elif way.kind == "phone":
            yield model.Contact(way.kind, mark + words(way.text), way.url)
    found = [("homepage", urls.page(person.path("index")))]
    found += [(link.kind, urls.to(link)) for link in person.links if link.kind != "cv"]
    seen = set()
    for kind, url in found:
        # Spelt out where it can be, since a CV is often read on paper.
        short = unquote(re.sub(r"^(https?://(www\.)?|mailto:)|/$", "", url))
        if web_address(url) and short not in seen:
            seen.add(short)
            is_readable = len(short) <= _SHORT and "?" not in short
            text = short if is_readable else link_label(kind, labels)
            yield model.Contact(kind, text, url)


def listed_paper(
    paper: Paper, reference: Reference, urls: Urls, labels: Labels
) -> model.ListedPaper:
    authors, title, details = _parts(reference)
    linked = link(urls.to(paper), from_spans(title[1].spans, links=False))
    notes = (from_spans(sentence(text).spans) for text in (paper.note, paper.annotation))
    return model.ListedPaper(
        kind=paper.category or paper.type,
        year=paper.year,
        authors=from_spans(authors.spans),
        title=merged([title[0], *linked, title[2]]),
        details=from_spans(details.spans),
        note=joined(notes, " "),
        award=joined([[paper.award_name], from_spans(paper.award.spans)], ": "),
        links=[] if reference.punctuated else _links(paper, reference, urls, labels),
    )


def _parts(reference: Reference) -> tuple[Text, tuple[str, Text, str], Text]:
    """Split a reference into authors, title and details, which are to be joined by spaces.

    The title comes with the punctuation that stands before and after it.
    """
    authors, title, details = reference.authors, reference.title, reference.details
    if not reference.punctuated:
        stop = sentence(title).plain.removeprefix(title.plain)
        return sentence(authors), ("", title, stop), sentence(capitalized(details))
    before, after, opening, closing = list(authors.spans), list(details.spans), "", ""
    if before and before[-1].kind == "text":
        rest, _, opening = before[-1].text.rpartition(" ")
        before[-1] = Span("text", rest)
    if after and after[0].kind == "text":
        closing, _, rest = after[0].text.partition(" ")
        after[0] = Span("text", rest)
    return Text(tuple(before)), (opening, title, closing), Text(tuple(after))


def _links(paper: Paper, reference: Reference, urls: Urls, labels: Labels) -> Content:
    """Make a paper's links. Its identifier is spelt out, since documents are read on paper."""
    names = {kind: link_label(kind, labels) for kind in ("code", "data")}
    if paper.doi and not paper.doi.lower().startswith("10.48550/arxiv"):
        names["doi"] = f"doi:{paper.doi}"
    elif paper.arxiv and paper.arxiv not in reference.details.plain:
        names["arxiv"] = f"arXiv:{paper.arxiv}"
    found = ((urls.to(each), names[each.kind]) for each in paper.links if each.kind in names)
    return joined((link(url, [name]) for url, name in found if url), " · ")


def name_line(head: model.Letterhead) -> tuple[str, str, str]:
    """Return the name, and the native name and the pronouns that follow it, which may be empty."""
    native = "" if head.native_name in head.name else head.native_name
    pronouns = head.pronouns.strip("()（）")
    return head.name, native, f"({pronouns})" if pronouns else ""


def contact_parts(head: model.Letterhead) -> list[list[Content]]:
    """Return the ways to reach someone in groups: by post, by email or phone, and on the web."""
    direct: list[Content] = []
    web: list[Content] = []
    for each in head.contacts:
        part: Content = [model.Hyperlink(each.url, [each.text]) if each.url else each.text]
        (direct if each.kind in ("email", "phone") else web).append(part)
    return [[[head.address]], direct, web]


def interests_line(head: model.Letterhead) -> Content:
    listed = head.interests_comma.join(head.interests)
    return [*wrap("title", [head.labels["interests"]]), f": {listed}"] if listed else []


def head_lines(head: model.Letterhead) -> list[Content]:
    """Return the line with the name, and the lines under it, for a page of any width."""
    lines = [
        joined(([part] for part in name_line(head)), " "),
        joined([[head.role], [head.affiliation]], head.comma),
        joined((part for group in contact_parts(head) for part in group), " · "),
        interests_line(head),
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


def reference_line(reference: model.Reference) -> Content:
    return joined([[reference.label], reference.body], " ")


def legend_line(legend: model.Legend) -> Content:
    return joined(([f"{item['mark']} {item['meaning']}"] for item in legend.items), "\u2003")
