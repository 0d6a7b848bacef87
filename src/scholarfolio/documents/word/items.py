"""Entries and references as Word paragraphs."""

import re
from dataclasses import replace
from typing import Any

from docx.enum.text import WD_TAB_ALIGNMENT
from docx.shared import Pt

from scholarfolio.documents import model
from scholarfolio.documents.content import joined, wrap
from scholarfolio.documents.fitting import DOT, FittedEntry, entry_style, fit_entry
from scholarfolio.documents.layout import paper_line
from scholarfolio.documents.measures import as_text
from scholarfolio.documents.model import Content
from scholarfolio.documents.word import tables
from scholarfolio.documents.word.package import starts_left_to_right
from scholarfolio.documents.word.paragraphs import FootnoteHolder, ParagraphWriter, Place


class ItemWriter(ParagraphWriter):
    _references = (0, -1)  # the list that numbers them, and its last number

    def _entries(self, entries: list[model.EntryItem], place: Place) -> None:
        fitted = [fit_entry(entry, self.measures) for entry in entries]
        style = "Entry" if entry_style(fitted) == "entry" else "Short Entry"
        if place.style == "Entry Text":
            place = place.indented(self.measures.gutter)
        for fit in fitted:
            self._entry(fit, replace(place, style=style))

    def _entry(self, fit: FittedEntry, place: Place) -> None:
        lines, closing, when = list(fit.opening), wrap("muted", fit.closing), fit.date
        if when and not fit.date_room:
            lines.append([when])
        if fit.closing_joins:
            last = lines.pop() if lines else []
            lines, closing = [*lines, joined([last, closing], model.Styled("muted", [DOT]))], []
        first, *others = lines or [[]]
        made = self._dated(first, when if fit.date_room else "", fit.date_room, place)
        kept = len(made) if others else 0
        if others:
            made.append(self.paragraph(joined(others, "\n"), replace(place, style="Entry Details")))
        for n, layout in enumerate(made):
            if fit.is_long:
                layout.keep_together = False
            elif fit.rest or n < kept:
                layout.keep_with_next = True
        self.blocks(fit.rest + wrap("paragraph", closing), replace(place, style="Entry Text"))

    def _dated(self, line: Content, when: str, room: float, place: Place) -> list[Any]:
        """Add an entry's first line with its date, and return the formats of its paragraphs."""
        gutter = self.measures.gutter
        if not when:
            return [self.paragraph(line, place)]
        if place.column:
            layout = self.paragraph(["\t", *wrap("muted", [when]), "\t", *line], place, place.left)
            layout.tab_stops.add_tab_stop(Pt(place.column - gutter), WD_TAB_ALIGNMENT.RIGHT)
            layout.tab_stops.add_tab_stop(Pt(place.left))
            return [layout]
        beside = place.width - place.left - room - gutter
        if self.measures.width(line) <= beside or isinstance(place.holder, FootnoteHolder):
            layout = self.paragraph([*line, f"\t{when}"], place)
            layout.tab_stops.add_tab_stop(Pt(place.width), WD_TAB_ALIGNMENT.RIGHT)
            return [layout]
        # Words that wrap would run into a tab's date, and LibreOffice hides one beyond an indent.
        if self._starts_page:
            self._gap(place)
        is_under_heading, widths = self._is_under_heading(), [max(beside, room), room + gutter]
        first, second = tables.add_row(place.holder, widths, place.left)
        made = [
            self.paragraph(line, Place(first, widths[0], place.style)),
            self.paragraph([when], Place(second, widths[1], place.style, align="right")),
        ]
        for layout in made if is_under_heading else ():
            layout.space_before = 0
        self._last = None
        return made

    def _paper(self, node: model.PaperItem, place: Place) -> None:
        """Write a paper. Its title is a link, but a page of coloured titles is hard to read."""
        paper = self.document.papers[node.key]
        title, award = wrap("unmarked", paper.title), wrap("award", paper.award)
        styled = replace(paper, title=title, award=award, links=wrap("small", paper.links))
        inside = self._reference(node.label, paper_line(styled), place)
        self.blocks(node.body, replace(inside, style="Entry Text"))

    def _reference(self, label: str, line: Content, place: Place) -> Place:
        """Add a reference with a hanging indent, and return the place of its text."""
        measures, number = self.measures, re.fullmatch(r"\[([1-9][0-9]{0,5})\]", label)
        in_margin = bool(number and place.column) and self.file.direction == "ltr"
        has_room = label and not in_margin
        hanging = measures.label_room + measures.gutter / 3 if has_room else measures.gutter
        inside = place.indented(0 if in_margin else hanging, "Bibliography")
        # Such a reference runs against the document, and so ends at the column for dates.
        is_turned = self.file.direction == "rtl" and starts_left_to_right(as_text(line))
        own = inside.indented(-place.column if is_turned else 0)
        if number:
            list_id, last = self._references
            if (
                count := int(number[1])
            ) != last + 1:  # Word cannot count down, so each starts a list
                list_id = self.file.new_list("[1]", count, own.left, hanging, ends_there=in_margin)
            self._references = list_id, count
            layout = self.numbered(line, own, list_id)
        else:
            layout = self.paragraph(
                joined([wrap("muted", [label] if label else []), line], "\t"), own, hanging
            )
        if is_turned and place.column:
            layout.right_indent = Pt(place.column)
        if measures.is_long(line):
            layout.keep_together = False
        return inside
