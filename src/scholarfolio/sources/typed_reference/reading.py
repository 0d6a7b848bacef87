"""Reading a typed reference as a draft. Words that no field takes become its note."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from scholarfolio.bibliography.drafts import Draft, subtype_fields, thesis_type, venue_field
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.sources.typed_reference import details, kinds, vocabulary
from scholarfolio.sources.typed_reference.authors import (
    NameList,
    is_name,
    people_in,
    read_name_list,
)
from scholarfolio.sources.typed_reference.corrections import as_review, corrected
from scholarfolio.sources.typed_reference.labeller import Part, label_parts
from scholarfolio.sources.typed_reference.links import Links
from scholarfolio.sources.typed_reference.margins import take_summary, take_tag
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
_SAME_AUTHORS = re.compile(r"\s*(?:[—―⸺⸻]+(?=[.,( ])|[—–_-]{2,}|(?i:idem|eadem|ders|dies)\.)")
_IN = re.compile(r"^(?:(?i:published |appeared )?(?:in|In)|[Ee][nm](?=:)|[Dd]ans)(?: ?: ?| )")
_LEFT = re.compile(f"[^{TAKEN}]+")
_AWARD = re.compile(rf"(?i)\b(?:{vocabulary.AWARD})\b")
_LEGEND = re.compile(
    r"(?i)\W{0,3}(?:[*†‡§¶#+^]|note\b|(?:bold|underlined?|asteri\w+)\b).{0,80}"
    r"\b(?:denot|indicat|mark|equal|correspond|author|student|mentee|contribut)"
    r"|.{0,60}\b(?:h-index|i10-index|google scholar|total citations)\b"
    r"|(?:\W*\w+){0,4}\W*(?:denotes?|indicates?) .{0,60}(?:author|student|mentee|contribution)"
)
_SENTENCE = re.compile(
    r"\b(?:I|[Ww]e) (?:have|am|are|was|were)\b|^(?:See|Please|For a (?:full|complete)) "
)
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
        self.doubts: list[str] = []
        self.links.take_ids_and_buttons()
        self.tag = take_tag(self.text)
        self.notes.append(StyledText.of(self.tag.more))
        name, summary = take_summary(self.text)
        if name == "abstract":
            self.fields[name] = to_latex(summary, links=True)
        else:
            self.notes.append(summary)
        seen = text_to_label(self.text)
        self.parts = corrected(label_parts(seen, context.owner), seen)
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
        self.fields |= details.take_date(self.text, self.parts)
        self.fields |= details.take_numbers(self.text, self.parts)
        said = {part.label: self._words(part.label) for part in self.parts}
        said = {label: words for label, words in said.items() if words}
        is_printed = bool(self.tag.abbr or self.fields.keys() & {"volume", "pages"})
        is_presentation = kinds.is_presentation(said, is_printed=is_printed)
        said |= {"editor": "named"} if "editor" in self.fields and names.people else {}
        has_venue = bool(said.keys() & {"journal", "book", "publisher"} or self.tag.abbr)
        has_facts = has_venue or bool(status or self.fields.get("year"))
        is_named = any(is_name(each.display) for each in names.people) or self.has_same_authors
        is_certain = is_named and has_facts
        is_sentence = not (is_named or has_facts) and _SENTENCE.search(self.typed.plain)
        if is_sentence or (_LEGEND.match(self.typed.plain) and not is_certain):
            return TypedReference(parts={"note": self.typed})
        type = self._take_venue(said, status, has_venue)
        authors = self._credit(names)
        year = re.search(vocabulary.YEAR, f"{self.tag.year} {self.context.year}")
        if year and not self.fields.get("year"):
            self.fields["year"] = year[0]
        if self.tag.year not in ("", self.fields.get("year")):
            self.notes.append(StyledText.of(f"{self.tag.abbr} {self.tag.year}"))
        self._take_notes()
        self._doubt(title, has_venue)
        fields = {"title": to_latex(title), **self.fields, **self.links.fields}
        return TypedReference(
            Draft(type, fields),
            shown | {"title": title},
            authors,
            tuple(self.doubts),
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
        asides = (*authors.asides, editors.after_gap, *editors.asides)
        self.notes += map(StyledText.of, asides)
        return authors

    def _credit(self, names: NameList) -> tuple[str, ...]:
        """Write the authors, with those whom the text leaves to be understood."""
        people, owner = names.people, people_in(self.context.owner)
        if self.has_same_authors:
            above = [each for name in self.context.authors_above for each in people_in(name)]
            people = (*(above or owner), *people)
        elif names.follows_with or not (people or names.after_gap):
            people = (*owner, *(each for each in people if each.display != self.context.owner))
            if names.people and owner:
                self.doubts.append("The order of the authors is not given; you are put first.")
        is_edited = names.are_editors and "editor" not in self.fields
        self.fields["editor" if is_edited else "author"] = names._replace(people=people).field
        if names.after_gap:
            self.fields["addendum"] = from_plain(names.after_gap)
            self.doubts.append("Some authors are left out, so those after the gap are in a note.")
        if odd := [
            each.display for each in names.people if each.given and not is_name(each.display)
        ]:
            self.doubts.append(f'"{odd[0]}" may not be a name.')
        return tuple(each.display for each in people)

    def _take_venue(self, said: Mapping[str, str], status: str, has_venue: bool) -> str:
        """Take the venue, the publisher and the place, and return the type of the entry."""
        headings, abbr = self.context.headings, self.tag.abbr
        label = "journal" if kinds.JOURNAL_TAG.search(abbr) else "book"
        known = {label: abbr, **said} if abbr and not said.keys() & {"journal", "book"} else said
        kind = kinds.choose_kind(known, kinds.kinds_in_headings(headings), self.fields)
        if not status and "volume" not in self.fields:
            status = kinds.status_in_headings(headings, has_venue=has_venue)
            if not status and kind != "working" and "doi" not in self.links.fields:
                # No page shows this field. It keeps the work from being sent to Crossref.
                self.fields["listedunder"] = from_plain(kinds.unpublished_heading(headings))
        kind = "article" if kind == "working" and status and has_venue else kind
        type = self._take_genre(kind, has_venue)
        venues = self._of("journal") + self._of("book")
        if type in ("phdthesis", "mastersthesis", "techreport", "book", "dataset", "software"):
            venues = self._of("publisher") or venues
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

    def _take_notes(self) -> None:
        for part in self._of("note"):
            words = trimmed(self.text.peek(part.start, part.end))
            if _AWARD.search(words.plain) and "award" not in self.fields:
                self.fields["award"] = to_latex(trimmed(self.text.take(*part[1:])), links=True)
            elif (
                _MARKS_EXPLAINED.fullmatch(words.plain)
                and words.plain[0] in self.fields.get("author", "")
                and "annotation" not in self.fields
            ):
                self.fields["annotation"] = to_latex(trimmed(self._take(part)))
        self.links.add_the_rest()
        spare = [StyledText.of(words, Style(url=url)) for words, url in self.links.spare]
        pieces = [*self.notes, *self.text.pieces(), *spare]
        needless = rf"(?i)in(?: the)?|and|[eé]ds?|doi|{self.fields.get('year', '')}"
        needless += "|arxiv(?: preprint)?" * ("eprint" in self.links.fields)
        kept = (piece for piece in pieces if not re.fullmatch(needless, piece.plain))
        self.fields["note"] = ". ".join(
            filter(None, (to_latex(piece, links=True) for piece in kept))
        )

    def _doubt(self, title: StyledText, has_venue: bool) -> None:
        if not self.fields.get("year") and not self.fields.get("pubstate"):
            self.doubts.append("No year was found.")
        if not (
            has_venue or self.links.fields or self.fields["pubstate"] or self.fields.get("type")
        ):
            self.doubts.append("No journal, conference or publisher was found.")
        if re.search(r"[a-z]{3}\. [A-Z]", title.plain) or len(title) > 250:
            self.doubts.append("The title may hold more than the title.")


def _bare_name(text: StyledText) -> StyledText:
    name = trimmed(trimmed(unstyled(text)).replace(_IN, ""))
    if name.plain[:1] in ('"', "“", "„", "«"):
        return bare_title(name)
    is_shortened = re.search(r"\. [A-Z][a-z]{1,5}$", name.plain) and f"{name.plain}." in text.plain
    return name + StyledText.of(".") if is_shortened else name
