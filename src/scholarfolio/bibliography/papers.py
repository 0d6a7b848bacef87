"""One entry as a Paper."""

import re
from functools import lru_cache

from scholarfolio.bibliography.fields.credits import read_credits
from scholarfolio.bibliography.fields.dates import read_date, status_in
from scholarfolio.bibliography.fields.links import is_only_a_link, read_links
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.fields.venues import is_named_chapter, read_venue, with_subtitle
from scholarfolio.bibliography.keys import quoted, slug_for
from scholarfolio.bibliography.latex import reading as latex
from scholarfolio.bibliography.public_fields import public_fields
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.problems import nearest
from scholarfolio.model.text import Span, Text

_TRUE = {"true", "yes", "1", "y", "on"}
_FALSE = {"false", "no", "0", "n", "off", ""}
#: Fields whose loss to a typing slip would change the reference.
_ESSENTIAL = (
    "author",
    "title",
    "year",
    "journal",
    "booktitle",
    "publisher",
    "abstract",
    "selected",
)
_NOT_SLIPS = {
    "subtitle",
    "journaltitle",
    "fjournal",
    "published",
    "bookauthor",
    "authorid",
    "booksubtitle",
}


def read_paper(record: FieldReader, files: tuple[str, ...], old_keys: tuple[str, ...]) -> Paper:
    entry = record.entry
    _report_slips(record)
    names = {role: read_credits(record, role) for role in ("author", "editor", "translator")}
    addresses = read_links(record)
    venue = read_venue(record, addresses)
    date, status = read_date(record)
    note = _note(record)
    noted = status_in(note.plain)
    # Such a note is seldom removed once the paper is out, "Accepted" least of all.
    looks_published = date and (noted == "accepted" or record.raw("volume", "pages"))
    if noted and (noted == status or not looks_published):
        status, note = status or noted, Text()
    category = record.plain("category")
    is_type = category.lower() in PAPER_TYPES
    # Google Scholar mistakes the start of a bioRxiv number for pages.
    is_posted = venue.type == "preprint" and re.fullmatch(r"20\d\d-+\d\d", record.raw("pages"))
    award_name, award = _award(record)

    def detail(*fields: str) -> str:
        """Exporters put a preprint's id wherever they find room."""
        text = record.plain(*fields)
        return "" if addresses.arxiv and addresses.arxiv in text else text.strip(" ,;")

    return Paper(
        key=entry.key,
        slug=slug_for(entry.key),
        location=entry.location(),
        files=files,
        title=_title(record),
        type=category.lower() if is_type else venue.type,
        category="" if is_type else category,
        old_keys=old_keys,
        authors=names["author"].people,
        more_authors=names["author" if names["author"].people else "editor"].more,
        editors=names["editor"].people,
        translators=names["translator"].people,
        collaboration=record.plain("collaboration"),
        people=tuple(record.verbatim("people").replace(",", " ").replace(";", " ").split()),
        people_line=entry.lines.get("people", 0),
        date=date,
        status=status or venue.status,
        venue=venue.name,
        abbr=record.plain("abbr"),
        genre=venue.genre,
        volume=re.sub(r"^0+$|-$", "", detail("volume")),
        number=detail("number", "issue")
        or (detail("reportnumber") if venue.type == "report" else ""),
        pages="" if is_posted else _pages(detail("pages", "eid", "articleno", "article-number")),
        chapter="" if is_named_chapter(record) else detail("chapter"),
        series=detail("series"),
        edition=detail("edition"),
        version=detail("version"),
        publisher=detail(
            "publisher", *["organization", "institution"] * (venue.type in ("conference", "book"))
        ),
        place=detail("venue", "location", "address"),
        doi=addresses.doi,
        arxiv=addresses.arxiv,
        isbn=record.verbatim("isbn"),
        issn=record.verbatim("issn"),
        url=addresses.url,
        links=addresses.links,
        preview=record.verbatim("preview"),
        abstract=record.text("abstract", paragraphs=True, links=True),
        note=note,
        annotation=record.text("annotation", links=True),
        award_name=award_name,
        award=award,
        tags=_tags(record.raw("keywords", "keyword")),
        selected=_selected(record),
        entry_type=entry.type,
        fields=public_fields(entry, names, addresses, date),
    )


def _title(record: FieldReader) -> Text:
    fallback = "booktitle" if record.entry.type in ("proceedings", "book", "collection") else ""
    if is_named_chapter(record):
        return record.text("chapter") or Text.of(record.entry.key)
    title = with_subtitle(record.text("title", fallback), record.text("subtitle"))
    if not title and not record.entry.damaged:
        record.report("", "has no title; add one")
    return title or Text.of(record.entry.key)


def _pages(typed: str) -> str:
    typed = re.sub(r"^pp?\. ?", "", typed)
    if re.fullmatch(r"(?:n/a|[\W0])*", typed):  # an exporter's way of saying "none"
        return ""
    if re.fullmatch(r"e\d+-+\d\d|\d+-+\d+\.\d+", typed):  # an article's number, not a range
        return re.sub("-+", "-", typed)
    first, *rest = re.split(r" ?[-‐‑–—−]+ ?", typed.strip("-– "))
    return first if rest == [first] else "–".join([first, *rest])


def _note(record: FieldReader) -> Text:
    spans: list[Span] = []
    for name in ("note", "addendum", "additional_info"):
        text = record.text(name, links=True)
        if not text or (name == "note" and is_only_a_link(text.plain)):  # It has become a button.
            continue
        first, *rest = text.spans
        if first.kind == "text":  # al-folio appends additional_info, so it starts ". " or ", ".
            first = Span("text", re.sub(r"^[.,;] ", "", first.text))
        if spans:
            spans.append(Span("text", " " if spans[-1].plain.endswith((".", "!", "?")) else ". "))
        spans += [first, *rest]
    return Text(tuple(spans))


def _award(record: FieldReader) -> tuple[str, Text]:
    name, award = record.plain("award_name"), record.text("award", links=True)
    if award.plain.lower() in _TRUE | _FALSE:
        return name or "Award" * (award.plain.lower() in _TRUE), Text()
    if award.plain == name or (
        not name
        and len(award.plain) <= 40
        and len(award.spans) == 1
        and award.spans[0].kind == "text"
    ):
        return award.plain, Text()
    return name or "Award", award


def _tags(raw: str) -> tuple[str, ...]:
    text = latex.plain(raw)
    tags = (tag.strip() for tag in text.split(";" if ";" in text else ","))
    return tuple(dict.fromkeys(filter(None, tags)))


def _selected(record: FieldReader) -> bool:
    typed = record.plain("selected")
    if typed.lower() not in _TRUE and typed.lower() not in _FALSE:
        record.report("selected", f"has selected = {quoted(typed)}; write true or false")
    return typed.lower() in _TRUE


def _report_slips(record: FieldReader) -> None:
    for name, value in record.entry.fields.items():
        if value and (meant := _meant(name)) and meant not in record.entry.fields:
            record.report(name, f'has the unknown field {quoted(name)}; did you mean "{meant}"?')


@lru_cache(maxsize=1024)
def _meant(name: str) -> str | None:
    if name in _ESSENTIAL or name in _NOT_SLIPS:
        return None
    swapped = (known for known in _ESSENTIAL if sorted(known) == sorted(name))
    return next(swapped, None) or nearest(name, _ESSENTIAL, 0.83)
