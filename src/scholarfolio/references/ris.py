"""Papers in the RIS format, which Zotero, EndNote and universities' repositories read.

A tag's meaning depends on the record's type. ``tags_of`` gives it, for writing and for reading.

RIS has no place for italics, a formula's LaTeX, marks on names, or the site's own fields such as
``pdf``, ``award`` and ``selected``. An export loses these.
"""

from collections.abc import Iterable, Iterator

from scholarfolio.bibliography.identifiers import arxiv_url, pubmed_ids
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper

#: The "database provider" of our own records, whose notes and keywords are known to be public.
PROVIDER = "scholarfolio"
#: Each BibTeX field's tags, of which the first is written. "venue" is the journal, school or so.
_TAGS = {
    "author": "AU",
    "editor": "ED",
    "translator": "A4",
    "venue": "T2 JF BT JO JA J2",
    "series": "T3",
    "volume": "VL",
    "volumes": "NV",
    "number": "IS M1",
    "edition": "ET",
    "type": "M3",
    "publisher": "PB PU",
    "address": "CY",
    "language": "LA",
}
_OF_A_DEPOSIT = {"venue": "", "edition": "", "version": "ET"}
#: What differs by type, as Zotero reads it. "" means that the type has no tag for the field.
_TAGS_BY_TYPE = {
    # Of an article, ET is the day on which it went online, and Ovid lists cited authors under A2.
    "JOUR": {"edition": "", "issn": "SN"},
    "BOOK": {
        "editor": "A3 ED",
        "venue": "",
        "series": "T2 T3",
        "number": "M1 IS",
        "origtitle": "OP",
        "isbn": "SN",
    },
    "CHAP": {
        "editor": "A2 ED",
        "bookauthor": "C2",
        "volumes": "NV IS M1",
        "number": "SV",
        "chapter": "SE",
        "origtitle": "OP",
        "isbn": "SN",
    },
    "CPAPER": {
        "editor": "A2 ED",
        "translator": "",
        "venue": "C3 T2 JF BT JO JA J2",
        "address": "CY C1",
        "isbn": "SN",
    },
    "THES": {"venue": "PB PU", "publisher": "", "isbn": "SN"},
    "RPRT": {"venue": "PB PU", "publisher": "", "series": "T2 T3", "number": "SN IS M1"},
    "PAT": {"number": "SN IS M1", "volume": "", "volumes": "", "series": "", "edition": ""},
    "DATA": {**_OF_A_DEPOSIT, "translator": "", "volumes": "", "number": "NV"},
    "COMP": {**_OF_A_DEPOSIT, "series": "T2 T3", "number": "IS", "language": ""},
}
#: The label of each field in a note, where it goes if the record's type has no tag for it.
NOTE_LABELS = {
    "pubstate": "Status",
    "addendum": "Note",
    "more": "Further names",
    "collaboration": "Collaboration",
    "translator": "Translator",
    "bookauthor": "Book author",
    "venue": "Published in",
    "maintitle": "Main title",
    "issuetitle": "Special issue",
    "entrysubtype": "Kind",
    "series": "Series",
    "volume": "Volume",
    "volumes": "Number of volumes",
    "chapter": "Chapter",
    "edition": "Edition",
    "version": "Version",
    "publisher": "Publisher",
    "year": "Years",
    "month": "Season",
    "origdate": "Original date",
    "origtitle": "Original title",
    "origpublisher": "Original publisher",
    "origlocation": "Original place",
    "language": "Language",
    "category": "Category",
    "isbn": "ISBN",
    "issn": "ISSN",
    "pmid": "PMID",
    "pmcid": "PMCID",
}


def tags_of(type: str) -> dict[str, list[str]]:
    """Return the tags of each field in a type of record."""
    return {name: tags.split() for name, tags in (_TAGS | _TAGS_BY_TYPE.get(type, {})).items()}


def ris(papers: Iterable[Paper]) -> str:
    """Write papers as RIS. Each value is put on one line, so that no text can start a field."""
    return "".join(map(_record, papers))


def _record(paper: Paper) -> str:
    lines = (f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in _lines(paper) if value)
    return "".join(lines) + "ER  - \r\n\r\n"


def _lines(paper: Paper) -> Iterator[tuple[str, str]]:
    type = PAPER_TYPES[paper.type].ris
    tags = tags_of(type)
    yield from (("TY", type), ("ID", paper.key))
    for name, value in _fields(paper):
        if own := tags.get(name):
            yield own[0], value
        elif value:
            yield "N1", f"{NOTE_LABELS[name]}: {value}"
    first, _, last = paper.pages.partition("–")
    is_one_range = not any(mark in paper.pages for mark in ",;+&")
    yield from {
        "TI": paper.title.plain,
        # EndNote has only the conference's name, where Zotero also has the proceedings' title.
        "T2": paper.venue.plain if type == "CPAPER" else "",
        "PY": str(paper.year or paper.status),
        "DA": paper.date.iso.replace("-", "/") if paper.date and paper.date.month else "",
        "SP": first if is_one_range else paper.pages,
        "EP": last if is_one_range else "",
        "DO": paper.doi,
        "AB": paper.abstract.plain,
        "DP": PROVIDER,
    }.items()
    preprint = arxiv_url(paper.arxiv) if paper.arxiv else ""
    yield from (("UR", url) for url in dict.fromkeys((paper.url, preprint)))
    yield from (("KW", tag) for tag in paper.tags)


def _fields(paper: Paper) -> Iterator[tuple[str, str]]:
    """Yield a paper's values under the names of their BibTeX fields."""
    for role, people in {
        "author": paper.authors,
        "editor": paper.editors,
        "translator": paper.translators,
        "bookauthor": paper.book_authors,
    }.items():
        yield from ((role, _name(person)) for person in people)
    is_span, typed = paper.last_year is not None, dict(paper.fields)
    yield from {
        "more": "not listed" if paper.more_authors else "",
        "collaboration": paper.collaboration,
        "venue": paper.venue.plain,
        "maintitle": paper.main_title.plain,
        "issuetitle": paper.issue_title,
        "entrysubtype": "review" if paper.type == "review" else "",
        "type": paper.genre,
        "series": paper.series,
        "volume": paper.volume,
        "volumes": paper.volumes,
        "number": paper.number,
        "chapter": paper.chapter,
        "edition": paper.edition,
        "version": paper.version,
        "publisher": paper.publisher,
        "address": paper.place,
        "year": f"{paper.year}–{paper.last_year or 'present'}" if is_span else "",
        "month": paper.date.term if paper.date else "",
        "pubstate": paper.status,
        "addendum": paper.note.plain,
        "language": typed.get("langid") or typed.get("language", ""),
        "category": paper.category,
        "isbn": paper.isbn,
        "issn": paper.issn,
    }.items()
    originals = ("origdate", "origtitle", "origpublisher", "origlocation")
    yield from zip(originals, paper.original, strict=True)
    yield from ((id.kind, str(id).removeprefix("pmid:")) for id in pubmed_ids(paper))


def _name(person: Author) -> str:
    if not person.given:  # the comma keeps EndNote from splitting a team's name
        return person.display + ("," if " " in person.display else "")
    return ", ".join(filter(None, (person.family, person.given, person.suffix)))
