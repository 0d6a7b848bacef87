"""Records in PubMed's own format, which it saves as .nbib or .txt."""

import re
from dataclasses import replace

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.name_writing import join_names, team_name
from scholarfolio.sources.pubmed import read_record
from scholarfolio.sources.tagged import DamagedRecordError, Tags, date_parts, write_name

START = re.compile("^PMID- ", re.M)
#: An article's number at PubMed. Most ids that are marked "pii" are only the publisher's own.
_NUMBER = re.compile(r"([^\[]+$|e\d+)(?: \[pii\])?")


def read_nbib(record: str) -> Draft:
    # A tag takes the first four columns, and an indented line continues the one before.
    unfolded = re.sub(r"\s*\n +", " ", record).split("\n")
    lines = [(line[:4].strip(), line[5:].strip()) for line in unfolded]
    tags = Tags()
    for tag, value in lines:
        tags.setdefault(tag, []).append(value)
    if len(tags.all("DP")) > 1:
        raise DamagedRecordError('runs into one that lacks its first line, "PMID-"; add that line')
    draft = read_record(_nbib_item(tags))
    editors = join_names(map(write_name, tags.all("FED") or tags.all("ED")))
    fields = {"author": _nbib_authors(lines), "editor": editors, **draft.fields}
    return replace(draft, fields=fields)


def _nbib_item(tags: Tags) -> dict[str, object]:
    title, book, ids = tags.first("TI"), tags.first("BTI"), tags.all("AID", "LID")
    return {
        "type": "journal-article" if not book else "book-chapter" if title else "monograph",
        "title": title or book,
        "container-title": (book if title else "") or tags.first("JT", "TA"),
        "issued": {"date-parts": [date_parts(tags.all("DP"))]},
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
            names.append(team_name(name) if tag == "CN" else write_name(name))
        before = tag
    return join_names(names)
