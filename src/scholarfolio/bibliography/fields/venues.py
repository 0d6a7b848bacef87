"""What kind of paper an entry is, and where it appeared: its venue and its pages."""

import re
from typing import NamedTuple

from babel import Locale

from scholarfolio.bibliography.fields.links import PaperLinks
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.fields.statuses import split_status
from scholarfolio.model.text import Span, Text

#: Each type of BibTeX entry -> the type of its paper.
TYPE_OF_ENTRY = {
    name: kind
    for kind, names in {
        "journal": "article periodical suppperiodical",
        "conference": "inproceedings conference",
        "book": "book mvbook collection mvcollection proceedings mvproceedings reference",
        "chapter": "inbook incollection inreference bookinbook suppbook suppcollection chapter",
        "thesis": "thesis phdthesis mastersthesis masterthesis bachelorsthesis bachelorthesis",
        "report": "report techreport manual standard",
        "preprint": "preprint",
        "review": "review",
        "dataset": "dataset data",
        "software": "software softwareversion softwaremodule",
        "patent": "patent",
    }.items()
    for name in names.split()
}
_JOURNAL = ("journal", "journaltitle", "shortjournal")
_BOOK = ("booktitle", "maintitle", "eventtitle")
_BODY = ("school", "institution")
_VENUES = {
    "journal": (*_JOURNAL, *_BOOK),
    "conference": (*_BOOK, *_JOURNAL),
    "chapter": (*_BOOK, *_JOURNAL),
    "book": (),
    "thesis": (*_BODY, "organization", "publisher", *_JOURNAL),
    "report": ("institution", "school", "organization", *_JOURNAL, "howpublished"),
}
_ANY_VENUE = (*_JOURNAL, *_BOOK, "howpublished", *_BODY, "organization")
_SUBTITLES = {
    "booktitle": "booksubtitle",
    "maintitle": "mainsubtitle",
    "journaltitle": "journalsubtitle",
}
_ADDRESS = re.compile(r"(?i)(available |online ){0,2}(at|from)?:? ?https?://\S+")
#: Each label, with the entry types and values of ``type`` that mean it, in letters only.
_GENRES = {
    "PhD thesis": "phd|(phd|doctoral)(thesis|dissertation)",
    "Master's thesis": "mathesis|(masters?|msc?)(thesis)?",
    "Bachelor's thesis": "bathesis|(bachelors?|bsc)(thesis)?",
    "Thesis": "thesis",
    "Technical report": "tech(nical)?rep(ort)?",
    "Research report": "res(earch)?report",
    "Working paper": "workingpaper",
    "Preprint": "preprint",
    "Dataset": "data(set|cd)?",
    "Software": "software(version|module)?",
    "Patent": "patent(us|eu|uk|de|fr)?",
    "Patent application": "patreq(us|eu|uk|de|fr)?",
}
_SERVERS = (
    "arXiv", "bioRxiv", "medRxiv", "ChemRxiv", "PsyArXiv", "SocArXiv", "EarthArXiv", "EdArXiv",
    "engrXiv", "TechRxiv", "EcoEvoRxiv", "MetaArXiv", "SSRN", "OSF Preprints", "Research Square",
    "Preprints.org", "PeerJ Preprints", "Authorea", "Cryptology ePrint Archive",
)  # fmt: skip
_SERVER_NAMES = {name.lower(): name for name in _SERVERS} | {"corr": "arXiv"}
_SERVER = re.compile(
    rf"(?:available at |iacr |e?preprint,? (?:at |on )?)?"
    rf"({'|'.join(map(re.escape, _SERVER_NAMES))})"
    r"(?:$|[:,.(]| (?:[:(\d]|preprint|e-?print|electronic|abs/|arxiv))"
)
_SERVER_DOIS = {
    "10.2139": "SSRN", "10.21203": "Research Square", "10.26434": "ChemRxiv",
    "10.31219": "OSF Preprints", "10.31234": "PsyArXiv", "10.31235": "SocArXiv",
}  # fmt: skip
_PREPRINT_DOI = re.compile(r"10\.(?:1101|64898)/\d")  # bioRxiv and medRxiv share both
#: What EndNote, Scopus and Web of Science put in ``type``.
_REDUNDANT = {
    "article", "journalarticle", "conferencepaper", "conferenceproceedings", "booksection",
    "bookchapter", "proceedingspaper", "earlyaccess",
}  # fmt: skip
PAGE_FIELDS = ("pages", "eid", "articleno", "article-number", "art_number")
_DASH = re.compile(r"( ?[-‐‑–—−]+ ?)")
#: One range, whose commas mark thousands and do not part a list: 10,964-10,979 or 987-1,004.
_THOUSANDS_RANGE = re.compile(rf"\d+(?:,\d{{3}})*{_DASH.pattern}\d+(?:,\d{{3}})*")
_ARTICLE_NUMBER = re.compile(r"e\d+[-–]+\d\d|\d+[-–]+\d+\.\d+")
#: A meeting's name, year or session, then a paper's number: EGU22-4051, GT2019-901, SM11A-01.
_MEETING_NUMBER = re.compile(
    r"(?:[A-Z]{3,} ?\d*|[A-Za-z]{2,} ?(?:19|20)\d\d|[A-Z]+\d+[A-Z]|[A-Z][a-z][A-Z]\d+)[-–]+\d+"
)
#: A chapter's number, as in "3", "3.2", "IV", "Chapter Two" and "2 and 3", and not its title.
_CHAPTER_NUMBER = re.compile(
    r"(?:(?i:chapters?|chaps?|chs?|chapitre|kapitel|kap|cap[ií]t[uo]lo|cap|part|section|appendix)"
    r"\b\.? ?|§ ?)?(?:(?:\d+[a-z]?|[IVXL]+|[ivxl]+|[A-Z]|(?i:one|two|three|four|five|six|seven"
    r"|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty))\b"
    r"(?:[-–.,& ]|and)*+)+"
)
#: A country in biblatex's ``patentus`` or ``countryus``.
_COUNTRY_KEY = re.compile(r"(?i)\b(?:patent|patreq|country)(us|eu|ep|uk|de|fr)\b")
#: The countries whose code on a patent is not biblatex's.
_PATENT_OFFICES = {"EU": "EP", "UK": "GB"}


class Venue(NamedTuple):
    type: str
    name: Text
    genre: str = ""
    status: str = ""


def read_venue(reader: FieldReader, links: PaperLinks) -> Venue:
    entry_type = reader.entry.type
    kind = TYPE_OF_ENTRY.get(entry_type, "other")
    typed = reader.plain("type")
    genre = _genre(typed) or typed or _genre(entry_type)
    field = reader.which(*_VENUES.get(kind, _ANY_VENUE))
    name = reader.text("title" if is_named_chapter(reader) else field)
    if field == "howpublished" and "://" in reader.raw(field):
        name = Text.of(_ADDRESS.sub("", name.plain).strip(" ,.:"))
    name = with_subtitle(name, reader.text(_SUBTITLES.get(field, "")))
    status, rest, _ = split_status(name.plain, kind)
    if status:  # as in "Under review", "Submitted to Polar Notes" and "Polar Notes (in press)"
        name = Text.of(rest)
    if kind in ("journal", "conference", "report", "preprint", "other"):
        # A report that says what it is stays one, wherever it is also posted.
        is_report = kind == "report" and typed and genre != "Preprint"
        if not is_report and (server := _server(reader, name.plain, links)):
            own_genre = genre if typed and genre != "Preprint" else ""
            return Venue("preprint", Text.of(server), own_genre, status)
        if kind == "other" and not field and _PREPRINT_DOI.match(links.doi):
            return Venue("preprint", reader.text("publisher"), "Preprint", status)
        if genre == "Preprint" or name.plain.lower() == "preprint":
            return Venue("preprint", name, "Preprint", status)
    if kind == "journal" and re.fullmatch(r"(book ?)?review", reader.raw("entrysubtype").lower()):
        kind = "review"
    elif kind == "other":
        kind = _kind_by_genre(genre)
    if kind in ("journal", "conference", "chapter"):
        parts = genre.split("; ")
        genre = "; ".join(p for p in parts if re.sub(r"\W", "", p.lower()) not in _REDUNDANT)
    return Venue(kind, name, genre, status)


def is_named_chapter(reader: FieldReader) -> bool:
    """Tell whether an @inbook has its own title in ``chapter``, and the book's in ``title``."""
    if reader.entry.type != "inbook" or reader.which(*_BOOK):
        return False
    chapter = reader.plain("chapter")
    return bool(chapter and reader.raw("title")) and not _CHAPTER_NUMBER.fullmatch(chapter)


def read_main_title(reader: FieldReader, *said: Text) -> Text:
    """Read the title of a work in several volumes, unless it is one of those ``said`` already."""
    title = with_subtitle(reader.text("maintitle"), reader.text("mainsubtitle"))
    return Text() if title in said else title


def with_country(reader: FieldReader, number: str, place: str) -> tuple[str, str]:
    """Return a patent's number, after its country's code, and its place if that is no such code."""
    named = (code for code, name in Locale("en").territories.items() if place in (name, code))
    by_name = [*filter(str.isalpha, named)]
    keys = _COUNTRY_KEY.findall(f"{reader.raw('type')} {place}") + by_name
    codes = dict.fromkeys(_PATENT_OFFICES.get(key.upper(), key.upper()) for key in keys)
    own = next(iter(codes), "")
    if not re.match(r"[A-Z]{2}", number.replace(".", "")):
        number = f"{own} {number}".strip()
    if by_name or _COUNTRY_KEY.search(place):
        place = ", ".join(code for code in codes if not number.startswith(code))
    return number, place


def with_subtitle(title: Text, subtitle: Text) -> Text:
    if not (title and subtitle):
        return title or subtitle
    joint = " " if title.plain.endswith(("?", "!", ":", ".")) else ": "
    return Text((*title.spans, Span("text", joint), *subtitle.spans))


def _genre(typed: str) -> str:
    if not typed or typed in ("article", "inproceedings"):
        return ""
    letters = re.sub(r"[\W_]", "", typed.lower())
    return next((label for label, ways in _GENRES.items() if re.fullmatch(ways, letters)), "")


def _server(reader: FieldReader, venue: str, links: PaperLinks) -> str:
    """Name a paper's preprint server, unless the paper has since appeared somewhere else."""
    if venue and venue.lower() != "preprint":
        found = _SERVER.match(venue.lower())
        return _SERVER_NAMES[found[1]] if found else ""
    for name in ("publisher", "eprinttype", "archiveprefix"):
        if found := _SERVER.match(reader.plain(name).lower()):
            return _SERVER_NAMES[found[1]]
    return "arXiv" if links.arxiv else _SERVER_DOIS.get(links.doi.partition("/")[0], "")


def _kind_by_genre(genre: str) -> str:
    """Choose the type of paper for a @misc or the like, from its genre."""
    if genre.lower().endswith("thesis"):
        return "thesis"
    if genre.lower().endswith(("report", "working paper")):
        return "report"
    return genre.lower() if genre in ("Dataset", "Software", "Patent") else "other"


def read_pages(typed: str) -> str:
    """Write pages with an en dash in each range, and a hyphen inside a page's own number."""
    typed = re.sub(r"^pp?\. ?", "", typed)
    if re.fullmatch(r"(?:n/a|[\W0])*", typed):  # an exporter's way of saying "none"
        return ""
    if _THOUSANDS_RANGE.fullmatch(typed):
        return _range(typed)
    return re.sub(r"[^,;+& ][^,;+&]*", lambda run: _range(run[0]), typed.strip("-– "))


def _range(typed: str) -> str:
    if " and " in typed:
        return " and ".join(map(_range, typed.split(" and ")))
    pieces = _DASH.split(typed)
    parts, dashes = pieces[::2], pieces[1::2]
    long = [index for index, dash in enumerate(dashes, 1) if dash not in ("-", "‐", "‑")]
    if len(parts) == 2 and not _is_article_number(typed, *parts):
        middle = 1
    elif len(parts) > 2 and len(long) == 1:  # 12-1--12-9
        middle = long[0]
    elif len(parts) == 4 and parts[0] == parts[2]:  # 12-1-12-9
        middle = 2
    else:  # P4-11-07
        return "-".join(parts)
    first, last = "-".join(parts[:middle]), "-".join(parts[middle:])
    return first if first == last else f"{first}–{last}"


def _is_article_number(typed: str, first: str, last: str) -> bool:
    """Tell a number such as e00920-16, whose dash Zotero doubles, from a range: e120–28."""
    start = re.fullmatch(r"[A-Za-z]*(\d+)", first)
    descends = (
        start and last.isdecimal() and len(last) <= len(start[1]) and last <= start[1][-len(last) :]
    )
    if _MEETING_NUMBER.fullmatch(typed) or (descends and first != last and "–" not in typed):
        return True
    return bool(_ARTICLE_NUMBER.fullmatch(typed)) and (
        "–" not in typed or first.startswith("e0") or ("." in last and "." not in first)
    )
