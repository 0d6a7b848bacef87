"""Reading a typed reference as a draft. Words that no field takes become its note."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from scholarfolio.bibliography.drafts import Draft, subtype_fields, thesis_type, venue_field
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.model.paper import ACCEPTED
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.sources.typed_reference import details, kinds, vocabulary
from scholarfolio.sources.typed_reference.authors import (
    NameList,
    is_name,
    people_in,
    read_name_list,
    with_initials_spelt,
)
from scholarfolio.sources.typed_reference.corrections import (
    as_review,
    corrected,
    with_remarks_whole,
)
from scholarfolio.sources.typed_reference.doubts import doubts_about
from scholarfolio.sources.typed_reference.labeller import Part, label_parts
from scholarfolio.sources.typed_reference.links import Links
from scholarfolio.sources.typed_reference.margins import take_labelled_lines, take_summary, take_tag
from scholarfolio.sources.typed_reference.notes import note_fields
from scholarfolio.sources.typed_reference.other_text import is_legend, is_remark, is_subheading
from scholarfolio.sources.typed_reference.remainder import (
    TAKEN,
    Remainder,
    to_latex,
    trimmed,
    unstyled,
)
from scholarfolio.sources.typed_reference.title import bare_title

#: A longer text is no reference, even one that names some hundreds of authors.
MAX_CHARACTERS = 10_000
_BRACKETED = re.compile(r"\([^()]*\)")
_SAME_AUTHORS = re.compile(
    r"\s*(?:[—―⸺⸻]+(?=[.,( ])|[—–_-]{2,}|\.(?= )|(?i:idem|eadem|ders|dies)\.)"
)
_IN = re.compile(
    r"^(?:(?i:published |appeared |chapter )?(?:in|In)|[Ee][nm](?=:)|[Dd]ans)(?: ?: ?| )(?:the )?"
)
_BODY = re.compile(
    rf"(?=[A-Z])(?=.*(?i:\b(?:{vocabulary.INSTITUTION}|bank|council|agency)\b))[\w ,&-]+\.?"
)
_LEFT = re.compile(f"[^{TAKEN}]+")
_AWARD = re.compile(rf"(?i)\b(?:{vocabulary.AWARD})\b")
_MARKS_EXPLAINED = re.compile(r"[*†‡§¶#+] ?\w.{0,60}(?i:author|contribut)\w*(?: equally)?")


@dataclass(frozen=True)
class ListContext:
    """What a list says of all its references."""

    owner: str = ""  #: "Given Family", the author where authors are left out or follow "with"
    headings: tuple[str, ...] = ()  #: outermost first
    year: str = ""  #: from a column or a subheading, for a text that has none
    authors_above: tuple[str, ...] = ()  #: the names that "———" stands for


@dataclass(frozen=True)
class TypedReference:
    draft: Draft | None = None  #: None if the text has no title, or is no reference
    #: As typed: "authors", "title", "venue", "date", "place", and "note" for all other words.
    parts: Mapping[str, StyledText] = field(default_factory=dict)
    authors: tuple[str, ...] = ()  #: each "Given Family", the owner too
    doubts: tuple[str, ...] = ()
    is_certain: bool = False  #: it names authors, a title, and a venue, a year or a status
    is_presentation: bool = False  #: its own words say that it is a talk or a poster


def read_reference(text: StyledText, context: ListContext) -> TypedReference:
    if not 0 < len(text) <= MAX_CHARACTERS:
        return TypedReference(parts={"note": text})
    return _Reading(text.replace(f"[{TAKEN}\xa0\u2009\u202f]", " ").strip(), context).read()


def text_to_label(text: Remainder) -> StyledText:
    """Show the labeller a break between columns wherever something was taken."""
    return StyledText(text.plain.replace(TAKEN, "\t"), text.styles)


class _Reading:
    """One reference, from which each step takes what it can read."""

    def __init__(self, text: StyledText, context: ListContext) -> None:
        self.typed, self.context = text, context
        self.text = Remainder(text)
        self.links = Links(self.text)
        self.fields: dict[str, str] = {}
        self.notes: list[StyledText] = []
        self.links.take_ids_and_buttons()
        self.tag = take_tag(self.text)
        self.notes.append(StyledText.of(self.tag.more))
        is_unpublished = kinds.names_projects(context.headings)
        self.notes += take_labelled_lines(self.text, is_unpublished=is_unpublished)
        name, summary = take_summary(self.text)
        if name == "abstract":
            self.fields[name] = to_latex(summary, links=True)
        else:
            self.notes.append(summary)
        seen = text_to_label(self.text)
        self.parts = with_remarks_whole(corrected(label_parts(seen, context.owner), seen), seen)
        if kinds.kinds_in_headings(context.headings) == ["review"]:
            self.parts = as_review(self.parts, seen.plain, context.owner)
        dashes = _SAME_AUTHORS.match(self.text.plain)
        self.has_same_authors = bool(dashes and self.text.take(*dashes.span()))

    def read(self) -> TypedReference:
        shown = self._as_typed()
        title = self._take_title()
        if not any(map(str.isalpha, title.plain)) and not title.plain.isdigit():
            return TypedReference(parts=shown)
        names = self._take_names()
        status = details.take_status(self.text, self.parts)
        self.fields |= details.take_series(self.text, self.parts)
        self.fields |= details.take_date(self.text, self.parts)
        self.fields |= details.take_numbers(self.text, self.parts, self.fields)
        said = {part.label: self._words(part.label) for part in self.parts}
        said = {label: words for label, words in said.items() if words}
        is_printed = bool(self.tag.abbr or self.fields.keys() & {"volume", "pages"})
        is_presentation = kinds.is_presentation(said, is_printed=is_printed)
        said |= {"editor": "named"} if "editor" in self.fields and names.people else {}
        has_venue = bool(said.keys() & {"journal", "book", "publisher"} or self.tag.abbr)
        is_named = any(is_name(each.display) for each in names.people) or self.has_same_authors
        is_dated = bool(status or self.fields.get("year") or self.tag.year)
        # An address has names, a place and figures too, but no long title.
        is_certain = is_named and (is_dated or (has_venue and title.plain.count(" ") > 3))
        is_alone = not (is_named or has_venue or kinds.names_projects(self.context.headings))
        if (
            (is_legend(self.typed) and not is_certain)
            or (is_remark(self.typed) and not (is_dated or any(p.given for p in names.people)))
            or (is_subheading(self.typed) and is_alone)
        ):
            return TypedReference(parts={"note": self.typed})
        type = self._take_venue(said, status, has_venue)
        authors = self._credit(names)
        self._complete_year(has_venue)
        self._take_notes(type)
        first = {"author": "", "editor": "", "title": to_latex(title)}
        draft = Draft(type, first | self.fields | self.links.fields)
        return TypedReference(
            draft,
            shown | {"title": title},
            authors,
            tuple(doubts_about(draft, names, self.context.owner, self.context.headings)),
            is_certain,
            is_presentation,
        )

    def _of(self, *labels: str) -> list[Part]:
        return [part for part in self.parts if part.label in labels]

    def _words(self, label: str) -> str:
        pieces = (trimmed(self.text.peek(part.start, part.end)) for part in self._of(label))
        return _IN.sub("", StyledText.joined(pieces, ", ").plain)

    def _take(self, part: Part, *, are_links_shown: bool = True) -> StyledText:
        self.links.add_links_of(part.start, part.end, are_shown=are_links_shown)
        return self.text.take(part.start, part.end)

    def _as_typed(self) -> dict[str, StyledText]:
        """Sort all of the text into the parts of a talk's entry."""
        rest = Remainder(self.typed)
        labels = {"authors": ["author"], "title": ["title"], "date": ["date"], "place": ["place"]}
        labels["venue"] = ["book", "journal", "publisher"]
        shown = {}
        for name, own in labels.items():
            # An id in the middle of a part is no word of that part.
            runs = (
                run for _, a, b in self._of(*own) for run in _LEFT.finditer(self.text.plain, a, b)
            )
            shown[name] = StyledText.joined((trimmed(rest.take(*run.span())) for run in runs), ", ")
        shown["note"] = StyledText.joined(rest.pieces(), ". ")
        return {name: text for name, text in shown.items() if text}

    def _take_title(self) -> StyledText:
        return next((bare_title(self._take(part)) for part in self._of("title")), StyledText())

    def _take_names(self) -> NameList:
        """Take the first list of authors and the first of editors. Any other stays for the note."""
        authors, editors = (
            next((read_name_list(self._take(p, are_links_shown=False)) for p in found), NameList())
            for found in (self._of("author"), self._of("editor"))
        )
        self.fields |= {"editor": editors.field} if editors.people else {}
        self.notes += map(StyledText.of, (*authors.asides, editors.after_gap, *editors.asides))
        for affiliation in authors.affiliations:
            self.links.keep_unshown(affiliation)
        return authors

    def _credit(self, names: NameList) -> tuple[str, ...]:
        """Write the authors, with those whom the text leaves to be understood."""
        owner = people_in(self.context.owner)
        people = with_initials_spelt(names.people, owner[0]) if owner else names.people
        if self.has_same_authors:
            above = [each for name in self.context.authors_above for each in people_in(name)]
            people = (*(above or owner), *people)
        elif names.follows_with or not (people or names.after_gap):
            people = (*owner, *(each for each in people if each.display != self.context.owner))
        is_edited = names.are_editors and "editor" not in self.fields
        self.fields["editor" if is_edited else "author"] = names._replace(people=people).field
        self.fields["addendum"] = from_plain(names.after_gap)
        return tuple(each.display for each in people)

    def _take_venue(self, said: Mapping[str, str], status: str, has_venue: bool) -> str:
        """Take the venue, the publisher and the place, and return the type of the entry."""
        headings, abbr = self.context.headings, self.tag.abbr
        label = "journal" if kinds.JOURNAL_TAG.search(abbr) else "book"
        known = {label: abbr, **said} if abbr and not said.keys() & {"journal", "book"} else said
        kind = kinds.choose_kind(known, kinds.kinds_in_headings(headings), self.fields)
        kind = "techreport" if self.fields.get("type") else kind
        if not status and "volume" not in self.fields:
            status = kinds.status_in_headings(headings, has_venue=has_venue)
            # In a list by year, "In press" is the first of the subheadings and ends at the next.
            status = "" if status in ACCEPTED and self.context.year else status
            if not status and kind != "working" and "doi" not in self.links.fields:
                # No page shows this field. It keeps the work from being sent to Crossref.
                self.fields["listedunder"] = from_plain(kinds.unpublished_heading(headings))
        kind = "article" if kind == "working" and status and has_venue else kind
        type = self._take_genre(kind, has_venue)
        venues = self._of("journal") + self._of("book")
        if type in ("phdthesis", "mastersthesis", "techreport", "book", "dataset", "software"):
            bodies = [p for p in self._of("note") if _BODY.fullmatch(self.text.plain, *p[1:])]
            venues = self._of("publisher") or venues or bodies
        for name, parts in (
            (venue_field(type), venues),
            ("publisher", self._of("publisher")),
            ("address", self._of("place")),
        ):
            for part in parts:
                if not self.fields.get(name) and self.text.plain[part.start : part.end].strip():
                    self.fields[name] = to_latex(_bare_name(self._take(part)))
        if not self.fields.get(venue_field(type)):
            self.fields[venue_field(type)] = from_plain(abbr)
        self.fields |= {"abbr": from_plain(abbr), "pubstate": from_plain(status)}
        return "unpublished" if type == "misc" and status and kind != "preprint" else type

    def _take_genre(self, kind: str, has_venue: bool) -> str:
        if kind == "thesis":
            found = self.text.take_match(kinds.GENRES[kind], 0, len(self.typed))
            type, genre = thesis_type(found[0] if found else "")
            self.fields["type"] = from_plain(genre)
            return type
        if kind in ("working", "preprint"):
            self.fields["type"] = "Preprint" if kind == "preprint" else "Working paper"
            return "misc" if kind == "preprint" else "techreport" if has_venue else "unpublished"
        if kind == "review":
            self.fields |= subtype_fields(kind)
            return "article"
        is_bare = not has_venue and kind in ("", "article", "inproceedings", "incollection")
        return "misc" if is_bare or not kind else kind

    def _complete_year(self, has_venue: bool) -> None:
        """Give a text with no year that of its tag, its list or its arXiv id."""
        posted = "" if has_venue and not self.fields.get("type") else self.links.year_posted
        year = re.search(vocabulary.YEAR, f"{self.tag.year} {self.context.year} {posted}")
        if year and not self.fields.get("year"):
            self.fields["year"] = year[0]
        if self.tag.year not in ("", self.fields.get("year")):
            self.notes.append(StyledText.of(f"{self.tag.abbr} {self.tag.year}"))

    def _take_notes(self, type: str) -> None:
        for part in self._of("note"):
            words = trimmed(self.text.peek(part.start, part.end))
            if _AWARD.search(words.plain) and "award" not in self.fields:
                brackets = _BRACKETED.finditer(self.text.plain, part.start, part.end)
                span = next((each.span() for each in brackets if _AWARD.search(each[0])), part[1:])
                self.fields["award"] = to_latex(trimmed(self.text.take(*span)), links=True)
            elif (
                _MARKS_EXPLAINED.fullmatch(words.plain)
                and words.plain[0] in self.fields.get("author", "")
                and "annotation" not in self.fields
            ):
                self.fields["annotation"] = to_latex(trimmed(self._take(part)))
        self.links.add_the_rest()
        spare = [StyledText.of(words, Style(url=url)) for words, url in self.links.spare]
        pieces = [*self.notes, *self.text.pieces(), *spare]
        self.fields |= note_fields(pieces, type, self.fields | self.links.fields)


def _bare_name(text: StyledText) -> StyledText:
    name = trimmed(trimmed(unstyled(text)).replace(_IN, ""))
    if name.plain[:1] in ('"', "“", "„", "«"):
        return bare_title(name)
    is_shortened = (
        re.search(r"\. (?:J|(?!Press)[A-Z][a-z]{1,5})$", name.plain)
        and f"{name.plain}." in text.plain
    )
    return name + StyledText.of(".") if is_shortened else name
