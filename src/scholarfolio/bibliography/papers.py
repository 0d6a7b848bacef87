"""Reading one entry as a Paper."""

import re

from scholarfolio.bibliography.bibtex_out import public_fields
from scholarfolio.bibliography.field_names import report_unread_names
from scholarfolio.bibliography.fields.credits import read_annotation, read_credits
from scholarfolio.bibliography.fields.dates import Dating, read_date, read_original
from scholarfolio.bibliography.fields.links import LINK_FIELDS, is_only_a_link, read_links
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.fields.statuses import Status, split_status, status_in
from scholarfolio.bibliography.fields.venues import (
    PAGE_FIELDS,
    Venue,
    is_named_chapter,
    read_main_title,
    read_pages,
    read_venue,
    with_country,
    with_subtitle,
)
from scholarfolio.bibliography.keys import slug_for
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.bibliography.syntax.exporters import is_citation_count
from scholarfolio.model.paper import ACCEPTED, PAPER_TYPES, Paper
from scholarfolio.model.problems import Location, Problem, quoted
from scholarfolio.model.text import Span, Text

_ROLES = ("author", "editor", "translator", "bookauthor")
_TRUE = {"true", "yes", "1", "y", "on"}
_FALSE = {"false", "no", "0", "n", "off", ""}
#: The types of paper that are only manuscripts until they are accepted.
_REFEREED = ("journal", "conference", "chapter", "book", "review", "other")


def read_paper(entry: RawEntry, problems: list[Problem]) -> Paper:
    reader = FieldReader(entry, problems)
    report_unread_names(reader)
    names = {role: read_credits(reader, role) for role in _ROLES}
    links = read_links(reader)
    dating = read_date(reader)
    venue, note = _with_status(reader, read_venue(reader, links), _note(reader), dating)
    category = reader.plain("category")
    is_type = category.lower() in PAPER_TYPES
    kind = category.lower() if is_type else venue.type
    # Until it is accepted, such a paper is a manuscript. A dated report has appeared.
    needs_acceptance = kind in _REFEREED or (kind == "report" and not dating.date)
    if venue.status and venue.status not in ACCEPTED and needs_acceptance:
        kind = "manuscript"
    # Google Scholar mistakes the start of a bioRxiv number for pages.
    is_posted = venue.type == "preprint" and re.fullmatch(r"20\d\d-+\d\d", reader.raw("pages"))
    award_name, award = _award(reader)
    bodies = (
        ("organization", "institution") if venue.type in ("conference", "book") else ("holder",)
    )

    def detail(*fields: str) -> str:
        """Read a field, unless it only repeats the paper's status or its arXiv id."""
        text = reader.plain(*fields)
        is_status = venue.status and status_in(text) == venue.status
        return "" if is_status or (links.arxiv and links.arxiv in text) else text.strip(" ,;")

    title, place = _title(reader), detail("venue", "location", "address")
    number = detail("number", "issue") or (detail("reportnumber") if venue.type == "report" else "")
    volume = re.sub(r"^0+$|-$", "", detail("volume"))
    if venue.type == "patent":
        number, place = with_country(reader, number, place or detail("nationality"))
    pages = detail(*PAGE_FIELDS)
    # Any field but "pages" holds an article's number, which is no range.
    pages = read_pages(pages) if reader.which("pages") else pages.replace("–", "-")
    return Paper(
        key=entry.key,
        slug=slug_for(entry.key),
        location=entry.location(),
        files=entry.files,
        title=title or Text.of(entry.key),
        type=kind,
        category="" if is_type else category,
        old_keys=tuple(entry.old_keys),
        authors=names["author"].people,
        more_authors=names["author" if names["author"].people else "editor"].more,
        editors=names["editor"].people,
        translators=names["translator"].people,
        book_authors=names["bookauthor"].people,
        collaboration=reader.plain("collaboration"),
        people=tuple(reader.verbatim("people").replace(",", " ").replace(";", " ").split()),
        people_line=entry.lines.get("people", 0),
        date=dating.date,
        last_year=dating.last_year,
        status=venue.status,
        venue=venue.name,
        main_title=read_main_title(reader, title, venue.name),
        issue_title=with_subtitle(reader.text("issuetitle"), reader.text("issuesubtitle")).plain,
        original=read_original(reader),
        abbr=reader.plain("abbr"),
        genre=venue.genre,
        volume=f"{volume}.{part}" if volume and (part := detail("part")) else volume,
        volumes=detail("volumes"),
        number=number,
        pages="" if is_posted else pages,
        chapter="" if is_named_chapter(reader) else detail("chapter"),
        series=detail("series"),
        edition=detail("edition"),
        version=detail("version"),
        publisher=detail("publisher", *bodies),
        place=place,
        doi=links.doi,
        arxiv=links.arxiv,
        isbn=reader.verbatim("isbn"),
        issn=reader.verbatim("issn"),
        url=links.url,
        links=links.links,
        preview=reader.verbatim("preview"),
        link_lines=tuple(
            (n, entry.lines[n]) for n in (*LINK_FIELDS, "preview") if n in entry.lines
        ),
        abstract=reader.text("abstract", paragraphs=True, links=True),
        note=note,
        annotation=read_annotation(reader, [a for each in names.values() for a in each.people]),
        award_name=award_name,
        award=award,
        tags=_tags(reader.raw("keywords", "keyword")),
        selected=_selected(reader),
        entry_type=entry.type,
        fields=public_fields(entry, names, links, dating.date),
    )


def _with_status(
    reader: FieldReader, venue: Venue, note: Text, dating: Dating
) -> tuple[Venue, Text]:
    """Give the venue its status, wherever that was typed, and take the status out of the note."""
    status, noted = dating.status, split_status(note.plain, venue.type)
    is_formatted = any(span.kind != "text" for span in note.spans)
    if noted.label and (noted.label == status.label or _is_current(reader, noted, venue, dating)):
        status = status if status.label and not noted.rest else noted
        has_other_venue = noted.names_venue and venue.name and venue.name.plain != noted.rest
        if noted.rest and (is_formatted or has_other_venue):
            status = Status(noted.label)
        else:
            note = Text()
    if status.names_venue and not venue.name:
        venue = venue._replace(name=Text.of(status.rest))
    elif status.rest != venue.name.plain:
        note = Text.joined([Text.of(status.rest), note], ". ")
    return venue._replace(status=dating.status.label or status.label or venue.status), note


def _is_current(reader: FieldReader, noted: Status, venue: Venue, dating: Dating) -> bool:
    """Tell whether a note's status still holds. Few are removed once the paper is out."""
    if not dating.date:
        return True
    if noted.label == "accepted" or reader.raw("volume", "pages"):
        return False
    # A longer note counts only if a manuscript would otherwise pass for a publication.
    is_manuscript = noted.label not in ACCEPTED and venue.type in _REFEREED
    return not noted.rest or (is_manuscript and not reader.raw("doi"))


def _title(reader: FieldReader) -> Text:
    fallback = "booktitle" if reader.entry.type in ("proceedings", "book", "collection") else ""
    if is_named_chapter(reader):
        return reader.text("chapter")
    title = with_subtitle(reader.text("title", fallback), reader.text("subtitle"))
    if not title and not reader.entry.damaged:
        reader.report("", "has no title; add one")
    return title


def _note(reader: FieldReader) -> Text:
    spans: list[Span] = []
    for name in ("titleaddon", "note", "addendum", "additional_info"):
        if name == "note" and reader.entry.has_extra_as_note:
            message = (
                'a "note" that looks like Zotero\'s "Extra" is not shown; '
                'to show one, rename the field to "addendum"'
            )
            reader.problems.append(Problem(Location(reader.entry.location().file), message, "note"))
            continue
        text = reader.text(name, links=True)
        has_become_button = name == "note" and is_only_a_link(text.plain)
        if not text or has_become_button or (name == "note" and is_citation_count(text.plain)):
            continue
        first, *rest = text.spans
        if first.kind == "text":  # al-folio appends additional_info, so it starts ". " or ", ".
            first = Span("text", re.sub(r"^[.,;] ", "", first.text))
        if spans:
            spans.append(Span("text", " " if spans[-1].plain.endswith((".", "!", "?")) else ". "))
        spans += [first, *rest]
    return Text(tuple(spans))


def _award(reader: FieldReader) -> tuple[str, Text]:
    name, award = reader.plain("award_name"), reader.text("award", links=True)
    if award.plain.lower() in _TRUE | _FALSE:
        return name or ("Award" if award.plain.lower() in _TRUE else ""), Text()
    is_short = len(award.plain) <= 40 and [span.kind for span in award.spans] == ["text"]
    if award.plain == name or (is_short and not name):
        return award.plain, Text()
    return name or "Award", award


def _tags(raw: str) -> tuple[str, ...]:
    text = plain_text(raw)
    tags = (tag.strip() for tag in text.split(";" if ";" in text else ","))
    return tuple(dict.fromkeys(filter(None, tags)))


def _selected(reader: FieldReader) -> bool:
    typed = reader.plain("selected")
    if typed.lower() not in _TRUE and typed.lower() not in _FALSE:
        reader.report("selected", f"has selected = {quoted(typed)}; write true or false")
    return typed.lower() in _TRUE
