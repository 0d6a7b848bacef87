"""RIS records, as EndNote, Zotero, Scopus, Web of Science, Embase, Ovid and we write them."""

import re
from collections.abc import Mapping
from dataclasses import replace

import rispy

from scholarfolio.bibliography import drafts
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.name_writing import join_names, split_name, team_name
from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.bibliography.fields.statuses import status_as_date, status_in
from scholarfolio.bibliography.fields.venues import read_pages
from scholarfolio.bibliography.identifiers import (
    NAMED_ARXIV,
    Identifier,
    arxiv_url,
    find_doi,
    read_identifier,
    read_pubmed_id,
    resolved_doi,
)
from scholarfolio.bibliography.latex.writing import abstract_from_markup, from_markup, from_plain
from scholarfolio.references.ris import NOTE_LABELS, PROVIDER, tags_of
from scholarfolio.sources.pubmed import without_full_stop
from scholarfolio.sources.tagged import DamagedRecordError, Tags, date_parts, write_name

#: A record's first line. Some exporters put one space, or a tab, before the hyphen.
START = re.compile(r"^TY[ \t\xa0]{1,3}-[ \t\xa0]", re.M)
_TAG = re.compile(r"^([A-Z][A-Z\d])[ \t\xa0]{1,3}-(?:[ \t\xa0]|$)", re.M)
#: Each type that has tags of its own, with its BibTeX type and the types that are read like it.
_TYPES = {
    "JOUR": ("article", "JFULL EJOUR INPR MGZN NEWS ABST"),
    "CPAPER": ("inproceedings", "CONF"),
    "CHAP": ("incollection", "ECHAP ENCYC DICT"),
    "BOOK": ("book", "EBOOK EDBOOK CLSWK"),
    "THES": ("phdthesis", ""),
    "RPRT": ("techreport", "GOVDOC STAND"),
    "PAT": ("patent", ""),
    "DATA": ("dataset", "DBASE"),
    "COMP": ("software", ""),
    "GEN": ("misc", ""),
}
#: The tags whose further lines are further values. In other tags, such a line continues the text.
_LISTS = "AU A1 A2 A3 A4 ED C2 UR L2 SN DB DP AB N1 N2 KW"
_TEXTS = (
    "TY TI T1 CT BT T2 T3 JF JO JA J2 PY Y1 DA VL NV SV IS M1 SE SP EP ET M3 PB PU CY OP DO AN ID"
    " LA L3 C1 C3 C5 C7 ER"
)
_READ = {tag: tag for tag in f"{_LISTS} {_TEXTS}".split()}
_ROLES = ("author", "editor", "translator", "bookauthor")
#: A role after a name. Without brackets or a second comma, "Ed" is a given name.
_TYPED_ROLES = {
    role: re.compile(
        rf"(?i:,? ?[(\[](?:{words})\.?[)\]]|(?<=,)([^,]+), ?(?:{words})\.?)$|,? (?:{words})\.?$"
    )
    for role, words in {
        "editor": "eds?|editors?|edt|hrsg|hg|éds?|dir",
        "translator": "trans|transl|translators?|trad|übers",
        "author": "authors?|aut",
    }.items()
}
_ISBN = re.compile(r"(?:\d-?){9,12}[\dX]")
_ISBN_OR_ISSN = re.compile(r"(?:97[89](?:-?\d){10}|\d{4}-\d{3}[\dX])(?: \(\w+\))?")
#: What databases put in an article's record, but is no part of its reference.
_NOT_OF_AN_ARTICLE = ("publisher", "address", "series", "type", "volumes")
#: Where each database puts the PubMed id.
_PMID_TAGS = {"scopus": "C2", "embase": "C5", "pubmed": "AN", "nlm": "AN", "medline": "AN"}


def read_ris(record: str) -> Draft:
    """Read one record. Notes and keywords may be private, and are read only from our own."""
    tags = _parse(record)
    named = tags.first("TY").upper()
    kind = next((k for k, (_, alike) in _TYPES.items() if named in (k, *alike.split())), "GEN")
    # A reference manager that imports our record keeps its provider, but not its second line.
    is_ours = tags.first("DP") == PROVIDER and list(tags)[1:2] == ["ID"]
    values = {name: tags.all(*own) for name, own in tags_of(kind).items()}
    read = _own_fields if is_ours else _foreign_fields
    fields = {
        **drafts.date_fields(date_parts(tags.all("PY", "Y1", "DA"))),
        "pages": from_plain(read_pages(_pages(tags))).replace("–", "--"),
        "doi": _doi(tags),
        **_ids(tags),
    }
    fields |= read(tags, kind, values)
    type, venue = _TYPES[kind][0], fields.pop("venue", "")
    if type == "phdthesis":
        type, fields["type"] = drafts.thesis_type(fields.get("type", ""))
    elif type == "article" and not (venue or is_ours or fields.get("pubstate")):
        type = "misc"
    if (place := drafts.venue_field(type)) in ("publisher", "howpublished"):
        # A main title would be taken for the venue before "howpublished" is.
        place = "booktitle" if "maintitle" in fields else "howpublished"
    fields[place] = venue
    draft = Draft(type, fields, key=tags.first("ID") if is_ours else "")
    # With a DOI, a database's address is as a rule that of its own page.
    return draft if is_ours or not draft.paper.doi else replace(draft, fields=fields | {"url": ""})


def _parse(record: str) -> Tags:
    is_regular = record.startswith("TY  - ")

    def regular(line: re.Match[str]) -> str:
        # Among regular lines, "US - China trade" continues the line before.
        return line[0] if is_regular and line[1] not in _READ else f"{line[1]}  - "

    def as_author(line: re.Match[str]) -> str:
        # Authors may be under AU and A1 in turn, or the whole list may be under both.
        return line[0] if f"\nAU{line[1]}" in record else f"AU{line[1]}"

    record = _TAG.sub(regular, record)
    record = re.sub(r"(?m)^A1(  - [^,\n]*(?:, ?\w)?)", as_author, record)
    found = rispy.loads(
        record,
        mapping=_READ,
        list_tags=_LISTS.split(),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    if not found:
        raise DamagedRecordError('is cut off before its last line, "ER  -"; export it again')
    if record.count("\nER  -") > 1:
        raise DamagedRecordError('runs into one that lacks its first line, "TY  -"; add that line')
    return Tags(found[0])


def _own_fields(tags: Tags, kind: str, values: Mapping[str, list[str]]) -> dict[str, str]:
    """Read a record that ``export`` wrote, in which each value means what it says."""
    notes = Tags()
    for label, _, text in (note.partition(": ") for note in tags.all("N1")):
        notes.setdefault(label, []).append(text)
    values = {**values, **{n: notes[label] for n, label in NOTE_LABELS.items() if label in notes}}
    fields = {
        name: join_names(map(_own_name, each)) if name in _ROLES else from_plain(each[0])
        for name, each in values.items()
        if each
    }
    if fields.pop("more", ""):
        role = "author" if "author" in fields else "editor"
        fields[role] = join_names((fields.get(role, ""), "others"))
    preprint = arxiv_url(_ids(tags).get("eprint", ""))
    day = re.fullmatch(r"\d+/\d+/0?(\d+)", tags.first("DA"))
    joint = "; " if any("," in word for word in tags.all("KW")) else ", "
    return fields | {
        "title": from_plain(tags.first("TI")),
        "url": next((url for url in _urls(tags) if url != preprint), ""),
        "day": day[1] if day else "",
        "abstract": from_plain(tags.first("AB")),
        "keywords": from_plain(joint.join([*tags.all("KW"), ""]).rstrip(", ")),
    }


def _own_name(name: str) -> str:
    parts = name.split(", ", 2)
    is_whole = len(parts) == 1 or name.endswith(",")
    return team_name(name.rstrip(",")) if is_whole else split_name(*parts)


def _foreign_fields(tags: Tags, kind: str, values: Mapping[str, list[str]]) -> dict[str, str]:
    """Read another program's record, in which a tag may hold something else than it should."""
    texts = {name: each[0] for name, each in values.items() if each and name not in _ROLES}
    title = tags.first("TI", "T1", "CT") or (tags.first("BT") if kind == "BOOK" else "")
    genre = "" if find_doi(tags.first("M3")) else tags.first("M3")
    texts |= {"title": without_full_stop(title), "issn": "", "origtitle": "", "type": ""}
    if "isbn" in values:  # the same tag may hold an ISSN, which is shorter
        texts["isbn"] = next(iter(_ISBN.findall(" ".join(values["isbn"]))), "")
    if "origtitle" in values:
        texts |= _original(tags.first("OP"))
    if kind == "JOUR":
        texts |= dict.fromkeys(_NOT_OF_AN_ARTICLE, "") | {
            "venue": tags.first("JF") or texts.get("venue", "")
        }
        # To a database, a plain "Review" is an article that surveys a field.
        texts |= drafts.subtype_fields(genre if "book" in genre.lower() else "")
    elif kind == "CHAP" and "Scopus" in tags.all("DB"):  # its IS is the number in a series
        texts |= {"volumes": "", "number": tags.first("IS")}
    elif kind == "THES":  # EndNote has the degree in VL
        degree = "" if tags.first("VL").isdigit() else texts.pop("volume", "")
        is_vague = genre.lower() in ("", "thesis", "dissertation", "thesis/dissertation")
        texts["type"] = degree if is_vague and degree else genre
    elif kind in ("RPRT", "PAT"):
        texts |= {
            "type": genre,
            "number": _number(values["number"], tags.first("C3") if kind == "PAT" else ""),
        }
    elif tags.first("TY").upper() in ("UNPB", "MANSCPT"):
        texts["type"] = genre
    if kind in ("BOOK", "THES"):  # SP is how many pages it has
        texts["pages"] = ""
    return {
        **{name: from_markup(text) for name, text in texts.items()},
        **_names(tags, values),
        "pubstate": _status(tags),
        "abstract": abstract_from_markup(" ".join(tags.all("AB") or tags.all("N2"))),
    }


def _names(tags: Tags, values: Mapping[str, list[str]]) -> dict[str, str]:
    """Write each role's names. A role that is typed after a name outranks the tag's."""
    named, authors = tags.first("TY").upper(), values["author"]
    tagged = {
        "author": authors,
        "editor": values["editor"],
        # EndNote has a report's department in A4, and Scopus a PubMed id in C2.
        "translator": [name for name in values["translator"] if not is_team(name)],
        "bookauthor": [name for name in values.get("bookauthor", []) if not re.search(r"\d", name)],
    }
    if named == "EDBOOK" and authors:
        tagged |= {"author": [], "editor": authors}
    elif named == "EBOOK" or (named == "BOOK" and not (authors or tagged["editor"])):
        # EndNote swaps A2 and A3 in an EBOOK, and a series' editor is never a book's only name.
        tagged["editor"] = tags.all("A2") or tagged["editor"]
    names: dict[str, list[str]] = {role: [] for role in _ROLES}
    for role, name in ((role, name) for role, each in tagged.items() for name in each):
        typed = next((r for r, mark in _TYPED_ROLES.items() if mark.search(name)), "")
        bare = _TYPED_ROLES[typed].sub(r"\1", name) if typed else name
        names[typed if typed and typed != "author" else role].append(write_name(bare))
    return {role: join_names(each) for role, each in names.items()}


def _original(text: str) -> dict[str, str]:
    """Read "original publication", which is a year or a title. EBSCO has a count of pages there."""
    if re.fullmatch(r"1[4-9]\d\d|20\d\d", text):
        return {"origdate": text}
    return {} if text.isdigit() else {"origtitle": text}


def _number(found: list[str], country: str) -> str:
    """Choose a report's or a patent's number, which shares its tag with ISBNs and ISSNs."""
    number = min(found, key=lambda text: bool(_ISBN_OR_ISSN.fullmatch(text)), default="")
    if re.match(r"97[89]", number) and _ISBN_OR_ISSN.fullmatch(number):
        return ""
    lacks_country = number[:1].isdigit() and re.fullmatch("[A-Z]{2}", country)
    return f"{country} {number}" if lacks_country else number


def _status(tags: Tags) -> str:
    """Find "in press" or the like in the type, a date, or a note that says nothing else."""
    if tags.first("TY").upper() == "INPR" or tags.first("M3").lower() == "article in press":
        return "in press"
    dates = (re.sub(r"[\d/]", "", date) for date in tags.all("PY", "Y1", "DA"))
    # Few people delete such a note once the paper is out.
    notes = [] if tags.all("VL", "SP", "DO") else tags.all("N1")
    found = (*(status_as_date(date.strip()).label for date in dates), *map(status_in, notes))
    return next(filter(None, found), "")


def _pages(tags: Tags) -> str:
    """Read the pages, or else the article's number, which RefWorks gives as its last page."""
    first, last = tags.first("SP"), tags.first("EP")
    is_whole = first == last or first.endswith((f"-{last}", f"–{last}"))
    pages = f"{first}–{last}" if first and last and not is_whole else first or last
    return pages or tags.first("C7")


def _doi(tags: Tags) -> str:
    """Find the DOI, also in L3 or M3. Springer's ID is a DOI, but the ACM's may not be."""
    keys = [key for key in tags.all("ID") if key.startswith("10.1007/")]
    found = (
        find_doi(tags.first("DO")),
        *map(resolved_doi, _urls(tags)),
        *map(find_doi, (*tags.all("L3", "M3"), *keys)),
    )
    return next(filter(read_identifier, found), "")


def _ids(tags: Tags) -> dict[str, str]:
    """Read a record's address, and its ids at arXiv and PubMed."""
    urls = _urls(tags)
    ids = [*map(read_identifier, urls), *map(read_pubmed_id, [*urls, tags.first("C2")])]
    values = {id.kind: id.value for id in (*ids, _database_pmid(tags)) if id}
    own = [url for url in urls if not ("arxiv" in values and NAMED_ARXIV.search(url))]
    return {
        **drafts.arxiv_fields(values.get("arxiv", "")),
        "pmid": values.get("pmid", ""),
        "pmcid": f"PMC{values['pmcid']}" if "pmcid" in values else "",
        "url": own[0] if own else "",
    }


def _urls(tags: Tags) -> list[str]:
    """List a record's addresses, of which one line may hold several."""
    urls = (url for line in tags.all("UR", "L2") for url in re.split(r";? +(?=https?://)", line))
    return [drafts.url_field(url) for url in urls if url.startswith("http")]


def _database_pmid(tags: Tags) -> Identifier | None:
    named = (_PMID_TAGS.get(name.lower(), "") for name in tags.all("DB", "DP"))
    return next(filter(None, (read_pubmed_id(f"pmid:{tags.first(tag)}") for tag in named)), None)
