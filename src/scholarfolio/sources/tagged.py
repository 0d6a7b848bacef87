"""Exported files with a tag at the start of each line: RIS, and PubMed's own format."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import rispy

from scholarfolio.bibliography.drafts import Draft, arxiv_fields, url_field
from scholarfolio.bibliography.fields.name_writing import (
    join_names,
    split_name,
    team_name,
    unsplit_name,
)
from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.bibliography.identifiers import (
    NAMED_ARXIV,
    Identifier,
    find_doi,
    read_identifier,
    read_pubmed_id,
    resolved_doi,
)
from scholarfolio.bibliography.latex.writing import from_markup
from scholarfolio.bibliography.syntax.grammar import MONTH_NAMES
from scholarfolio.model.problems import Location, Problem
from scholarfolio.sources.csl_item import read_item
from scholarfolio.sources.pubmed import read_record, without_full_stop

_SUFFIX = re.compile(r"(.*?)(?:[, ]+([JS]r\.?|II|III|IV|2nd|3rd|[4-9]th))?")
_MONTHS = {name[:3].lower(): str(number) for number, name in enumerate(MONTH_NAMES, 1)}
#: Crossref's name for each type, which ``read_item`` takes at its word.
_RIS_TYPES = {
    **dict.fromkeys(("JOUR", "JFULL", "EJOUR", "INPR", "MGZN", "NEWS", "ABST"), "journal-article"),
    **dict.fromkeys(("CONF", "CPAPER"), "proceedings-article"),
    **dict.fromkeys(("CHAP", "ECHAP", "ENCYC"), "book-chapter"),
    **dict.fromkeys(("BOOK", "EBOOK", "EDBOOK"), "monograph"),
    **dict.fromkeys(("DATA", "DBASE"), "dataset"),
    "THES": "dissertation",
    "RPRT": "report",
    "COMP": "software",
    "PAT": "patent",
}
#: RIS's tags whose further lines are further values. In other tags, such a line continues the text.
_LISTS = "AU A1 A2 A3 A4 ED UR L2 SN DB DP AB N2"
_TEXTS = "TY TI T1 CT BT T2 T3 JF JO JA J2 PY Y1 DA VL IS SP EP ET M3 PB PU CY DO AN ID L3"
_CUSTOM = "C2 C3 C5 C7"
_RIS_TAGS = {tag: tag for tag in f"{_LISTS} {_TEXTS} {_CUSTOM}".split()}
#: An ISBN. The same tag may hold an ISSN, which is shorter.
_ISBN = re.compile(r"(?:\d-?){9,12}[\dX]")
#: Where each database puts the PubMed id.
_PMID_TAGS = {"scopus": "C2", "embase": "C5", "pubmed": "AN", "nlm": "AN", "medline": "AN"}
#: An article's number at PubMed. Most ids that are marked "pii" are only the publisher's own.
_NUMBER = re.compile(r"([^\[]+$|e\d+)(?: \[pii\])?")


class _DamagedRecordError(Exception):
    """Why a record is left out, as the end of a sentence that starts "this record"."""


class _Tags(dict[str, Any]):
    """One record's values, by their tag: a text or a list of texts for each."""

    def all(self, *tags: str) -> list[str]:
        found = (self.get(tag, []) for tag in tags)
        values = (v.strip() for each in found for v in ([each] if isinstance(each, str) else each))
        return list(filter(None, values))

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")


def read_records(text: str, name: str) -> tuple[list[Draft], list[Problem]] | None:
    """Read a tagged file, or return None if it is of no tagged format.

    Each record is read alone, since rispy merges or drops one that lacks its end.
    """
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "")  # Joining files leaves such marks.
    first_tag, read = ("TY  - ", _read_ris) if "\nTY  - " in f"\n{text}" else ("PMID- ", _read_nbib)
    if not (starts := [found.start() for found in re.finditer(f"(?m)^{first_tag}", text)]):
        return None
    drafts, problems = [], []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            draft = read(text[start:end])
            if "title" not in draft.fields:
                raise _DamagedRecordError("has no title; add one")
            drafts.append(draft)
        except _DamagedRecordError as error:
            where = Location(name, text.count("\n", 0, start) + 1)
            problems.append(Problem(where, f"this record {error}", "bib"))
    return drafts, problems


def _write_name(name: str) -> str:
    """Write a BibTeX name from "Okafor, Ada", "Eze, Obi, Jr.", "Okafor AN" or a team's name."""
    family, comma, rest = (part.strip() for part in name.partition(","))
    if is_team(name) or (comma and not rest):  # EndNote ends a team's name with a comma
        return team_name(name.rstrip(", "))
    if not comma or not (parts := _SUFFIX.fullmatch(rest)):
        return unsplit_name(name)
    # RefWorks writes "Dijk, Joris,D.", and "null" for a given name that it lacks.
    given = "" if parts[1] == "null" else re.sub(r",(?=\S)", " ", parts[1])
    return split_name(family, given, parts[2] or "")


def _csl_date(dates: Iterable[str]) -> dict[str, list[list[str]]]:
    """Read the first year, and a month from "2024/03/15", "2024 Mar 15" or "MAR 15"."""
    year, months = "", []
    for date in dates:
        found = re.search(r"\b([12]\d{3})(?:[/-](\d\d?)\b)?", date)
        year = year or (found[1] if found else "")
        if not found or found[1] == year:  # another year's is the date of an early version
            if found and found[2]:
                months.append(found[2])
            months += filter(None, map(_MONTHS.get, re.findall(r"\b[a-z]{3}", date.lower())))
    return {"date-parts": [[year, *months[:1]]]}


def _read_ris(record: str) -> Draft:
    """Read RIS as EndNote, Zotero, Scopus, Web of Science, Embase, Ovid and others write it."""
    found = rispy.loads(
        record,
        mapping=_RIS_TAGS,
        list_tags=_LISTS.split(),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    if not found:
        raise _DamagedRecordError('is cut off before its last line, "ER  -"; export it again')
    if record.count("\nER  -") > 1:
        raise _DamagedRecordError('runs into one that lacks its first line, "TY  -"; add that line')
    tags = _Tags(found[0])
    type = _RIS_TYPES.get(tags.first("TY").upper(), "document")
    draft = read_item(_ris_item(tags, type), _doi(tags))
    fields = {**_ris_names(tags, type), **draft.fields, **_extra_fields(tags, draft)}
    return replace(draft, fields=fields)


def _doi(tags: _Tags) -> str:
    """Find the DOI, also in L3 or M3. Springer's ID is one, but the ACM's may only look so."""
    keys = [key for key in tags.all("ID") if key.startswith("10.1007/")]
    found = (
        find_doi(tags.first("DO")),
        *map(resolved_doi, _urls(tags)),
        *map(find_doi, (*tags.all("L3", "M3"), *keys)),
    )
    return next(filter(read_identifier, found), "")


def _ris_item(tags: _Tags, type: str) -> dict[str, object]:
    is_book = type == "monograph"
    title = tags.first("TI", "T1", "CT") or (tags.first("BT") if is_book else "")
    containers: tuple[str, ...] = ("T2", "T3") if is_book else ("JF", "T2", "BT", "JO", "JA", "J2")
    if type == "proceedings-article":  # Zotero names the proceedings in C3
        containers = (*containers, "C3")
    first, last = tags.first("SP"), tags.first("EP")
    pages = f"{first}-{last}" if first and last and first != last and "-" not in first else first
    container = "" if type in ("dissertation", "report") else tags.first(*containers)
    series = tags.all("T3") if container and type in ("proceedings-article", "book-chapter") else []
    return {
        "type": type,
        "title": without_full_stop(title),
        "container-title": [*series, container],
        "issued": _csl_date(tags.all("PY", "Y1", "DA")),
        "volume": tags.first("VL"),
        "issue": tags.first("IS"),
        # Of a book it is how many it has. RefWorks gives an article's number as its last page.
        "page": "" if is_book or type == "dissertation" else pages or last,
        "article-number": tags.first("C7"),
        "version": tags.first("ET") if type in ("software", "dataset") else "",
        "publisher": tags.first("PB", "PU"),
        "degree": tags.first("M3"),
        "ISBN": _ISBN.findall(" ".join(tags.all("SN")))[:1],
        "abstract": " ".join(tags.all("AB") or tags.all("N2")),
    }


def _ris_names(tags: _Tags, type: str) -> dict[str, str]:
    authors = join_names(map(_write_name, tags.all("AU") or tags.all("A1")))
    if tags.first("TY").upper() == "EDBOOK" and authors:
        return {"editor": authors}
    # Of an article, Ovid lists the authors that it cites under A2.
    editors = {
        "book-chapter": tags.all("A2", "ED"),
        "proceedings-article": tags.all("A2", "ED"),
        "monograph": tags.all("ED", "A3") or tags.all("A2"),
    }
    is_book = type in ("monograph", "book-chapter")  # of other types, A4 is a sponsor
    return {
        "author": authors,
        "editor": join_names(map(_write_name, editors.get(type, tags.all("ED")))),
        "translator": join_names(map(_write_name, tags.all("A4") if is_book else [])),
    }


def _extra_fields(tags: _Tags, draft: Draft) -> dict[str, str]:
    """Read the fields that a registrar's record would not have."""
    urls = _urls(tags)
    ids = [*map(read_identifier, urls), *map(read_pubmed_id, [*urls, tags.first("C2")])]
    values = {id.kind: id.value for id in (*ids, _database_pmid(tags)) if id}
    is_book = draft.type in ("book", "incollection")
    is_report = draft.type == "techreport" and not find_doi(tags.first("M3"))
    own = [url for url in urls if not ("arxiv" in values and NAMED_ARXIV.search(url))]
    return {
        "edition": from_markup(tags.first("ET")) if is_book else "",
        "address": from_markup(tags.first("CY")) if draft.type != "article" else "",
        "type": from_markup(tags.first("M3")) if is_report else "",
        **arxiv_fields(values.get("arxiv", "")),
        "pmid": values.get("pmid", ""),
        "pmcid": f"PMC{values['pmcid']}" if "pmcid" in values else "",
        # With a DOI, the address is as a rule that of the database's own page.
        "url": own[0] if own and not draft.paper.doi else "",
    }


def _urls(tags: _Tags) -> list[str]:
    """List a record's addresses, of which one line may hold several."""
    urls = (url for line in tags.all("UR", "L2") for url in re.split(r";? +(?=https?://)", line))
    return [url_field(url) for url in urls if url.startswith("http")]


def _database_pmid(tags: _Tags) -> Identifier | None:
    named = (_PMID_TAGS.get(name.lower(), "") for name in tags.all("DB", "DP"))
    return next(filter(None, (read_pubmed_id(f"pmid:{tags.first(tag)}") for tag in named)), None)


def _read_nbib(record: str) -> Draft:
    """Read a record in PubMed's own format, which it saves as .nbib or .txt."""
    # A tag takes the first four columns, and an indented line continues the one before.
    unfolded = re.sub(r"\s*\n +", " ", record).split("\n")
    lines = [(line[:4].strip(), line[5:].strip()) for line in unfolded]
    tags = _Tags()
    for tag, value in lines:
        tags.setdefault(tag, []).append(value)
    if len(tags.all("DP")) > 1:
        raise _DamagedRecordError('runs into one that lacks its first line, "PMID-"; add that line')
    draft = read_record(_nbib_item(tags))
    editors = join_names(map(_write_name, tags.all("FED") or tags.all("ED")))
    fields = {"author": _nbib_authors(lines), "editor": editors, **draft.fields}
    return replace(draft, fields=fields)


def _nbib_item(tags: _Tags) -> dict[str, object]:
    title, book, ids = tags.first("TI"), tags.first("BTI"), tags.all("AID", "LID")
    return {
        "type": "journal-article" if not book else "book-chapter" if title else "monograph",
        "title": title or book,
        "container-title": (book if title else "") or tags.first("JT", "TA"),
        "issued": _csl_date(tags.all("DP")),
        "volume": tags.first("VI"),
        "issue": tags.first("IP"),
        "page": tags.first("PG"),
        "article-number": next((n[1] for n in map(_NUMBER.fullmatch, tags.all("LID")) if n), ""),
        "publisher": tags.first("PB"),
        "ISBN": tags.first("ISBN"),
        "abstract": tags.first("AB"),
        "DOI": next((id.removesuffix(" [doi]") for id in ids if id.endswith(" [doi]")), ""),
        "PMID": tags.first("PMID"),
        "PMCID": tags.first("PMC"),
    }


def _nbib_authors(lines: list[tuple[str, str]]) -> str:
    """Write the list of authors, skipping the short name that follows each full one."""
    names, before = [], ""
    for tag, name in (line for line in lines if line[0] in ("FAU", "AU", "CN")):
        if (before, tag) != ("FAU", "AU"):
            names.append(team_name(name) if tag == "CN" else _write_name(name))
        before = tag
    return join_names(names)
