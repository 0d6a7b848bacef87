"""RIS, as EndNote, Zotero, Scopus, Web of Science, Embase, Ovid and publishers write it."""

import re
from dataclasses import replace

import rispy

from scholarfolio.bibliography.drafts import Draft, arxiv_fields, url_field
from scholarfolio.bibliography.fields.identifiers import (
    Identifier,
    find_doi,
    read_identifier,
    read_pubmed_id,
    resolved_doi,
)
from scholarfolio.bibliography.fields.name_writing import join_names
from scholarfolio.bibliography.latex.from_markup import from_markup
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
#: These may repeat, and each further line is a further value. In the others it continues the text.
_LISTS = "AU A1 A2 A3 A4 ED UR L2 SN DB DP AB N2"
_TEXTS = "TY TI T1 CT BT T2 T3 JF JO JA J2 PY Y1 DA VL IS SP EP ET M3 PB PU CY DO AN"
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
    doi = find_doi(tags.first("DO")) or next(filter(None, map(resolved_doi, _urls(tags))), "")
    draft = read_item(_item(tags, type), doi if read_identifier(doi) else "")
    return replace(draft, fields={**_names(tags, type), **draft.fields, **_more(tags, draft)})


def _item(tags: Tags, type: str) -> dict[str, object]:
    is_book = type == "monograph"
    title = tags.first("TI", "T1", "CT", *["BT"] * is_book)
    containers: tuple[str, ...] = ("T2", "T3") if is_book else ("JF", "T2", "BT", "JO", "JA", "J2")
    if type == "proceedings-article":  # Zotero names the proceedings in C3
        containers = (*containers, "C3")
    first, last = tags.first("SP"), tags.first("EP")
    pages = f"{first}-{last}" if first and last and first != last and "-" not in first else first
    return {
        "type": type,
        "title": without_full_stop(title),
        "container-title": "" if type in ("dissertation", "report") else tags.first(*containers),
        "issued": csl_date(tags.all("PY", "Y1", "DA")),
        "volume": tags.first("VL"),
        "issue": tags.first("IS"),
        "page": "" if is_book or type == "dissertation" else pages,  # there, how many it has
        "article-number": tags.first("C7"),
        "version": tags.first("ET") if type in ("software", "dataset") else "",
        "publisher": tags.first("PB", "PU"),
        "degree": tags.first("M3"),
        "ISBN": next(filter(None, map(_isbn, tags.all("SN"))), ""),
        "abstract": " ".join(tags.all("AB") or tags.all("N2")),
    }


def _isbn(typed: str) -> str:
    """The same tag holds an ISSN, which is shorter."""
    found = re.search(r"(?:\d-?){9,12}[\dX]", typed)
    return found[0] if found else ""


def _names(tags: Tags, type: str) -> dict[str, str]:
    authors = join_names(map(write_name, tags.all("AU") or tags.all("A1")))
    if tags.first("TY").upper() == "EDBOOK" and authors:
        return {"editor": authors}
    # Of an article, Ovid lists the authors that it cites under the editors' tag.
    editors = {
        "book-chapter": tags.all("A2", "ED"),
        "proceedings-article": tags.all("A2", "ED"),
        "monograph": tags.all("ED", "A3") or tags.all("A2"),
    }
    is_book = type in ("monograph", "book-chapter")  # of other types, A4 is a sponsor
    return {
        "author": authors,
        "editor": join_names(map(write_name, editors.get(type, []))),
        "translator": join_names(map(write_name, tags.all("A4") if is_book else [])),
    }


def _more(tags: Tags, draft: Draft) -> dict[str, str]:
    """The fields that a registrar's record would not have."""
    urls = _urls(tags)
    ids = [*map(read_identifier, urls), *map(read_pubmed_id, [*urls, tags.first("C2")])]
    values = {id.kind: id.value for id in (*ids, _database_pmid(tags)) if id}
    is_book = draft.type in ("book", "incollection")
    return {
        "edition": from_markup(tags.first("ET")) if is_book else "",
        "address": from_markup(tags.first("CY")) if is_book else "",
        **arxiv_fields(values.get("arxiv", "")),
        "pmid": values.get("pmid", ""),
        "pmcid": f"PMC{values['pmcid']}" if "pmcid" in values else "",
        # With a DOI, the address is as a rule that of the database's own page.
        "url": urls[0] if urls and not (draft.paper.doi or "arxiv" in values) else "",
    }


def _urls(tags: Tags) -> list[str]:
    return [url_field(url) for url in tags.all("UR", "L2") if url.startswith("http")]


def _database_pmid(tags: Tags) -> Identifier | None:
    named = (_PMID_TAGS.get(name.lower(), "") for name in tags.all("DB", "DP"))
    return next(filter(None, (read_pubmed_id(f"pmid:{tags.first(tag)}") for tag in named)), None)


FORMAT = Format(re.compile("^TY  - ", re.MULTILINE), _read)
