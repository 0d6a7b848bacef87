"""Fitting the letterhead and the entries to a design's page, alike for the PDF and for Word."""

from dataclasses import dataclass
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
    date: str  #: as it is shown
    date_room: float  #: 0 if there is no date, or it is so long that it follows the opening
    is_long: bool  #: whether the opening may break across pages


def fit_entry(entry: model.EntryItem, measures: Measures) -> FittedEntry:
    """Arrange an entry so that no short note takes a line of its own."""
    opening, rest, closing = entry_lines(entry, model.Break("gap"))
    date, status = measures.date_and_status(entry.when)
    design, date_room = measures.design, measures.date_room(date)
    is_label = len(rest) < len(entry.body)  # whose text has joined its line
    remarks: list[Content] = [*entry.notes, [status]]
    notes = [wrap("muted", remark) for remark in remarks if any(remark)]
    match rest:
        case [model.Styled("paragraph", only)] if design.is_dense and not is_label:
            notes, rest = ([*notes, only], []) if measures.is_short(only) else (notes, rest)
    joins = bool(closing) and (not rest or measures.is_short(closing))
    if is_label:
        opening = [joined([*opening, *notes], DOT)]
    else:
        ending = measures.width([DOT, *closing]) if joins and (date_room or not date) else 0
        opening = _Opening(entry, notes, ending, measures).lines(date_room)
    if measures.width(closing) < measures.line / 5:  # such as "Paper [7]"
        closing = [part.replace(" ", "\xa0") if isinstance(part, str) else part for part in closing]
    is_long = measures.is_long([node for line in opening for node in line])
    return FittedEntry(opening, rest, closing, joins, date, date_room, is_long)


@dataclass(frozen=True)
class _Opening:
    """The choice of where an entry's title, facts and notes break into lines."""

    entry: model.EntryItem
    notes: list[Content]
    ending: float  #: the width of what follows on the last line
    measures: Measures

    def lines(self, date_room: float) -> list[Content]:
        entry, measures = self.entry, self.measures
        title, is_run_on = wrap("title", entry.title), entry.one_line or measures.design.is_dense
        if not title:
            return self._below(entry.facts)
        if is_run_on or (not entry.facts and all(map(measures.is_short, self.notes))):
            room = measures.line - (0 if measures.column else date_room + measures.gutter)
            head, notes = joined([title, *entry.facts], entry.comma), self._below([])
            whole = joined([head, *notes], DOT)
            if measures.width(whole) + self.ending <= room:
                return [whole]
            is_wrapped = measures.width(title) > room
            if (is_wrapped or measures.width(head) <= room) and self._fills_a_line(notes):
                return [head, *notes]
            if is_wrapped:
                return [whole]
        return [title, *self._below(entry.facts)]

    def _below(self, facts: list[Content]) -> list[Content]:
        """Return the lines of facts and notes. A note that is pushed down takes a fact with it."""
        comma, measures = self.entry.comma, self.measures
        lines = self._with_notes(facts)
        if len(lines) != 1 or measures.width(lines[0]) + self.ending <= measures.line:
            return lines
        for count in range(len(facts), 0, -1):
            first, rest = joined(facts[:count], comma), self._with_notes(facts[count:])
            if measures.width(first) <= measures.line and self._fills_a_line(rest):
                fits = measures.width(rest[0]) + self.ending <= measures.line
                stop = [comma.rstrip()] if facts[count:] else []
                return [first + stop, *rest] if fits else lines
        return lines

    def _with_notes(self, facts: list[Content]) -> list[Content]:
        lines = [joined(facts, self.entry.comma)] if facts else []
        for note in self.notes:
            if lines and (self.measures.design.is_dense or self.measures.is_short(note)):
                lines[-1] = joined([lines[-1], note], DOT)
            else:
                lines.append(note)
        return lines

    def _fills_a_line(self, lines: list[Content]) -> bool:
        """Tell whether there are enough words for these lines to stand by themselves."""
        width = sum(map(self.measures.width, lines)) + self.ending
        return bool(lines) and width >= self.measures.line / 3


def entry_style(entries: list[FittedEntry]) -> str:
    """Name the style of a list's entries, which stand closer if most of them are one line."""
    tall = sum(len(each.opening) > 1 or bool(each.rest) for each in entries)
    return "entry" if tall * 3 > len(entries) else "short_entry"
