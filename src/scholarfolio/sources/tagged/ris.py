"""RIS, as EndNote, Zotero, Scopus, Web of Science, Embase, Ovid and publishers write it."""

import re
from dataclasses import replace

import rispy

from scholarfolio.bibliography.drafts import Draft, arxiv_fields, url_field
from scholarfolio.bibliography.fields.name_writing import join_names
from scholarfolio.bibliography.identifiers import (
    NAMED_ARXIV,
    Identifier,
    find_doi,
    read_identifier,
    read_pubmed_id,
    resolved_doi,
)
from scholarfolio.bibliography.latex.writing import from_markup
from scholarfolio.sources.csl_item import read_item
from scholarfolio.sources.pubmed import without_full_stop
from scholarfolio.sources.tagged.records import (
    DamagedRecordError,
    Format,
    Tags,
    csl_date,
    write_name,
)

#: Crossref's name for each type, which ``read_item`` takes at its word.
_TYPES = {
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
#: The tags whose further lines are further values. In other tags, such a line continues the text.
_LISTS = "AU A1 A2 A3 A4 ED UR L2 SN DB DP AB N2"
_TEXTS = "TY TI T1 CT BT T2 T3 JF JO JA J2 PY Y1 DA VL IS SP EP ET M3 PB PU CY DO AN ID L3"
_CUSTOM = "C2 C3 C5 C7"
_TAGS = {tag: tag for tag in f"{_LISTS} {_TEXTS} {_CUSTOM}".split()}
#: Where each database puts the PubMed id.
_PMID_TAGS = {"scopus": "C2", "embase": "C5", "pubmed": "AN", "nlm": "AN", "medline": "AN"}


def _read(record: str) -> Draft:
    found = rispy.loads(
        record,
        mapping=_TAGS,
        list_tags=_LISTS.split(),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    if not found:
        raise DamagedRecordError('is cut off before its last line, "ER  -"; export it again')
    if record.count("\nER  -") > 1:
        raise DamagedRecordError('runs into one that lacks its first line, "TY  -"; add that line')
    tags = Tags(found[0])
    type = _TYPES.get(tags.first("TY").upper(), "document")
    draft = read_item(_item(tags, type), _doi(tags))
    return replace(
        draft, fields={**_names(tags, type), **draft.fields, **_extra_fields(tags, draft)}
    )


def _doi(tags: Tags) -> str:
    """Find the DOI, also in L3 or M3. Springer's ID is one, but the ACM's may only look so."""
    keys = [key for key in tags.all("ID") if key.startswith("10.1007/")]
    found = (
        find_doi(tags.first("DO")),
        *map(resolved_doi, _urls(tags)),
        *map(find_doi, (*tags.all("L3", "M3"), *keys)),
    )
    return next(filter(read_identifier, found), "")


def _item(tags: Tags, type: str) -> dict[str, object]:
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
        "issued": csl_date(tags.all("PY", "Y1", "DA")),
        "volume": tags.first("VL"),
        "issue": tags.first("IS"),
        # Of a book it is how many it has. RefWorks gives an article's number as its last page.
        "page": "" if is_book or type == "dissertation" else pages or last,
        "article-number": tags.first("C7"),
        "version": tags.first("ET") if type in ("software", "dataset") else "",
        "publisher": tags.first("PB", "PU"),
        "degree": tags.first("M3"),
        "ISBN": next(filter(None, map(_isbn, tags.all("SN"))), ""),
        "abstract": " ".join(tags.all("AB") or tags.all("N2")),
    }


def _isbn(typed: str) -> str:
    """Find an ISBN. The same tag may hold an ISSN, which is shorter."""
    found = re.search(r"(?:\d-?){9,12}[\dX]", typed)
    return found[0] if found else ""


def _names(tags: Tags, type: str) -> dict[str, str]:
    authors = join_names(map(write_name, tags.all("AU") or tags.all("A1")))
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
        "editor": join_names(map(write_name, editors.get(type, tags.all("ED")))),
        "translator": join_names(map(write_name, tags.all("A4") if is_book else [])),
    }


def _extra_fields(tags: Tags, draft: Draft) -> dict[str, str]:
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


def _urls(tags: Tags) -> list[str]:
    """List a record's addresses, of which one line may hold several."""
    urls = (url for line in tags.all("UR", "L2") for url in re.split(r";? +(?=https?://)", line))
    return [url_field(url) for url in urls if url.startswith("http")]


def _database_pmid(tags: Tags) -> Identifier | None:
    named = (_PMID_TAGS.get(name.lower(), "") for name in tags.all("DB", "DP"))
    return next(filter(None, (read_pubmed_id(f"pmid:{tags.first(tag)}") for tag in named)), None)


FORMAT = Format(re.compile("^TY  - ", re.MULTILINE), _read)
