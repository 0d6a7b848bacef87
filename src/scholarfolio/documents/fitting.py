"""Fitting the letterhead and the entries to a design's page, alike for the PDF and for Word."""

from typing import NamedTuple

from scholarfolio.documents import model
from scholarfolio.documents.content import joined, wrap
from scholarfolio.documents.layout import contact_parts, entry_lines, interests_line
from scholarfolio.documents.measures import Measures
from scholarfolio.documents.model import Content

#: Its spaces do not break, so no line ends with it, and a note is never alone on the next.
DOT = "\xa0·\xa0"
_WIDE_DOT = "\xa0\xa0·\xa0 "


class FittedHead(NamedTuple):
    """The lines under the name."""

    post: list[Content]
    contacts: list[Content]
    interests: Content


def fit_head(head: model.Letterhead, measures: Measures) -> FittedHead:
    """Break the letterhead's lines between their parts, so that none ends in a separator."""

    def lines(parts: list[Content], separator: Content, room: float) -> list[Content]:
        made: list[Content] = []
        for part in filter(any, parts):
            if made and measures.width(longer := [*made[-1], *separator, *part]) <= room:
                made[-1] = longer
            else:
                made.append(part)
        return made

    design, dot = measures.design, wrap("muted", [_WIDE_DOT])
    post_room = measures.line * design.size / design.styles["post"].size
    groups = contact_parts(head)
    every = [part for group in groups for part in group]
    # Of the ways that take the fewest lines, the first: by group, or else the most even.
    contacts = min(
        [line for group in groups for line in lines(group, dot, measures.line)],
        *(lines(every, dot, measures.line * share) for share in (0.6, 0.7, 0.8, 0.9, 1)),
        key=len,
    )
    post = lines([[head.role], [head.affiliation]], [head.comma], post_room)
    return FittedHead(post, contacts, interests_line(head))


class FittedEntry(NamedTuple):
    opening: list[Content]  #: its lines, the first of which stands beside the date
    rest: Content
    closing: Content
    closing_joins: bool  #: whether the closing ends the last opening line, or follows the rest
    date_room: float  #: 0 if there is no date, or it is so long that it follows the opening
    is_long: bool  #: whether the opening may break across pages


def fit_entry(entry: model.EntryItem, measures: Measures) -> FittedEntry:
    """Arrange an entry so that no short note takes a line of its own."""
    opening, rest, closing = entry_lines(entry, model.Break("gap"))
    date_room = measures.date_room(entry.when)
    if len(rest) == len(entry.body):  # otherwise it is a label and its text, on one line
        notes = [wrap("muted", note) for note in entry.notes]
        match rest:
            case [model.Styled("paragraph", only)] if measures.design.is_dense:
                notes, rest = ([*notes, only], []) if measures.is_short(only) else (notes, rest)
        opening = _opening(entry, notes, measures, date_room)
    joins = bool(closing) and (not rest or measures.is_short(closing))
    if measures.width(closing) < measures.line / 5:  # such as "Paper [7]"
        closing = [part.replace(" ", "\xa0") if isinstance(part, str) else part for part in closing]
    is_long = measures.is_long([node for line in opening for node in line])
    return FittedEntry(opening, rest, closing, joins, date_room, is_long)


def _opening(
    entry: model.EntryItem, notes: list[Content], measures: Measures, date_room: float
) -> list[Content]:
    title, facts = wrap("title", entry.title), joined(entry.facts, entry.comma)
    is_dense, below = measures.design.is_dense, [facts] if facts else []
    for note in filter(None, notes):
        if below and (is_dense or measures.is_short(note)):
            below[-1] = joined([below[-1], note], DOT)
        else:
            below.append(note)
    if not (title and below):
        return [title] if title else below
    if entry.one_line or is_dense or (not facts and measures.is_short(below[0])):
        room = measures.line - (0 if measures.column else date_room + measures.gutter)
        taken, separator = measures.width(title), entry.comma if facts else DOT
        if taken > room or taken + measures.width([separator, *below[0]]) <= room:
            return [joined([title, below[0]], separator), *below[1:]]
    return [title, *below]


def entry_style(entries: list[FittedEntry]) -> str:
    """Name the style of a list's entries, which stand closer if most of them are one line."""
    tall = sum(len(each.opening) > 1 or bool(each.rest) for each in entries)
    return "entry" if tall * 3 > len(entries) else "short_entry"
