"""A researcher's works from ORCID's public API."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from scholarfolio.bibliography import drafts
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.name_writing import join_names, name_list, unsplit_name
from scholarfolio.bibliography.identifiers import Identifier, read_identifier, read_pubmed_id
from scholarfolio.bibliography.latex.tags import parse_tags
from scholarfolio.bibliography.latex.writing import abstract_from_markup, from_markup, from_tex
from scholarfolio.sources.exported_file import read_export
from scholarfolio.sources.http import Api, Client, ServiceError
from scholarfolio.sources.loose_json import dig, list_at, text_at

API = Api(
    "ORCID",
    "SCHOLARFOLIO_ORCID_URL",
    "https://pub.orcid.org",
    path="/v3.0",
    interval=0.1,  # it allows twelve requests a second
)
#: What a work's BibTeX citation may add. Fields such as ``selected`` are never taken.
_FROM_CITATION = ("volume", "number", "pages", "publisher", "isbn", "abstract")
#: The field for each role that is no author's, or "" if a reference leaves that role out.
_FIELD_OF_ROLE = {
    "editor": "editor",
    "chair-or-translator": "translator",
    "assignee": "",
    "support-staff": "",
}
#: The types of work that have a chair, of a committee or a session, and no translator.
_CHAIRED = ("phdthesis", "inproceedings", "proceedings")


@dataclass(frozen=True, slots=True)
class OrcidWork:
    """One group of an ORCID record: the same work as each of its sources describes it."""

    put_code: Identifier  #: ORCID's id for the preferred version
    summary: Draft  #: the preferred version, which has no authors yet
    title: str  #: the title as plain text
    ids: tuple[Identifier, ...]  #: the ids of every version, the preferred one's first
    versions: int

    @property
    def id(self) -> Identifier:
        """The best identifier to look the work up by."""
        return next((id for id in self.ids if id.kind != "orcid"), self.put_code)


def fetch_works(client: Client, orcid: str) -> list[OrcidWork]:
    record = get_part(client, f"/{quote(orcid, safe='')}/works", needs="group")
    groups = [list_at(group, "work-summary") for group in list_at(record, "group")]
    return [_work(summaries) for summaries in groups if summaries]


def fetch_full_work(client: Client, orcid: str, work: OrcidWork) -> Draft:
    path = f"/{quote(orcid, safe='')}/work/{work.put_code.value}"
    record = get_part(client, path, needs="title")
    names = _contributors(record, work.summary.type)
    fields = {
        **work.summary.fields,
        **_summary(record).fields,
        **{role: join_names(names[role]) for role in ("author", "editor", "translator")},
        "abstract": abstract_from_markup(text_at(record, "short-description")),
    }
    citations, _ = read_export(text_at(record, "citation", "citation-value"), "")
    for cited in [draft for draft in citations if not draft.is_venue][:1]:
        # A repository may list only its own staff as contributors, but cites everyone.
        others = {name for each in names.values() for name in each} - {*names["author"]}
        authors = [a for a in cited.paper.authors if name_list([a], more=False) not in others]
        if len(authors) > len(names["author"]):
            fields["author"] = name_list(authors, more=cited.paper.more_authors)
        for name in (drafts.venue_field(work.summary.type), *_FROM_CITATION):
            typed = from_tex(cited.fields.get(name, ""))
            fields[name] = fields.get(name) or typed.replace("–", "--")
        if "year" not in fields and cited.paper.date:
            fields |= drafts.date_fields(cited.paper.date.parts)
    return replace(work.summary, fields=fields)


def get_part(client: Client, path: str, needs: str) -> dict[str, Any]:
    reply = client.get(path)
    if reply.status == 404:
        raise ServiceError("ORCID has no such record; check the iD")
    if reply.status == 301:  # with no address to follow
        raise ServiceError("ORCID has merged this record into another; use that one's iD")
    if reply.status == 409:
        raise ServiceError("ORCID says that this record is locked or deactivated; check the iD")
    record = reply.json()
    if not isinstance(record.get(needs), list | dict):
        raise reply.unreadable()
    return record


def _work(summaries: list[Any]) -> OrcidWork:
    ranked = preferred_first(summaries)
    codes = (re.sub("[^0-9]", "", text_at(summary, "put-code")) for summary in ranked)
    put_codes = [Identifier("orcid", code or "0") for code in codes]
    ids = [id for summary in ranked for id in _own_ids(summary)]
    ids.sort(key=lambda id: id.kind == "pmid")  # PubMed's record is the poorest
    title = parse_tags(text_at(ranked[0], "title", "title", "value")).text
    unique = tuple(dict.fromkeys(ids + put_codes))
    return OrcidWork(put_codes[0], _summary(ranked[0]), title, unique, len(ranked))


def preferred_first(items: Iterable[Any]) -> list[Any]:
    """Sort a record's items as their owner ranks them. A tie keeps ORCID's order."""
    return sorted(items, key=_display_index, reverse=True)


def _display_index(summary: Any) -> float:
    index = text_at(summary, "display-index")
    return float(index) if index.isdecimal() else 0


def _own_ids(summary: Any) -> list[Identifier]:
    """List a work's own ids, DOIs first. A ``part-of`` id names the book or journal instead."""
    ids = (
        _read_id(id)
        for id in list_at(summary, "external-ids", "external-id")
        if text_at(id, "external-id-relationship").lower() == "self"
    )
    return sorted(filter(None, ids), key=lambda id: id.kind != "doi")


def _read_id(id: Any) -> Identifier | None:
    kind = text_at(id, "external-id-type").lower()
    typed = text_at(id, "external-id-value"), text_at(id, "external-id-normalized", "value")
    if kind == "pmid":
        return read_pubmed_id(f"pmid:{typed[0]}") or read_pubmed_id(typed[0])
    if kind in ("doi", "arxiv"):
        return read_identifier(typed[0]) or read_identifier(typed[1])
    return None


def _summary(summary: Any) -> Draft:
    named = text_at(summary, "type").lower()
    type = drafts.entry_type(named)
    genre = drafts.thesis_type("")[1] if type == "phdthesis" else ""  # ORCID has no degree
    title, subtitle = (
        from_markup(text_at(summary, "title", part, "value")) for part in ("title", "subtitle")
    )
    venue = from_markup(text_at(summary, "journal-title", "value"))
    date = dig(summary, "publication-date")
    ids = {id.kind: id.value for id in reversed(_own_ids(summary))}
    fields = {
        # Some sources put the journal's name in the subtitle.
        "title": drafts.full_title(title, "" if subtitle == venue else subtitle),
        drafts.venue_field(type): venue,
        **drafts.date_fields([text_at(date, part, "value") for part in ("year", "month")]),
        "type": genre or ("Preprint" if named == "preprint" else ""),
        **drafts.subtype_fields(named),
        "doi": ids.get("doi", ""),
        **drafts.arxiv_fields(ids.get("arxiv", "")),
        "pmid": ids.get("pmid", ""),
        "url": "" if ids.keys() - {"pmid"} else drafts.url_field(text_at(summary, "url", "value")),
    }
    return Draft(type, fields, main_title=title)


def _contributors(record: Any, type: str) -> dict[str, list[str]]:
    """List the names for each field, once each, although ORCID repeats a name for each role."""
    names: dict[str, list[str]] = defaultdict(list)
    last_role = ""
    for person in list_at(record, "contributors", "contributor"):
        role = text_at(person, "contributor-attributes", "contributor-role").lower()
        name = unsplit_name(parse_tags(text_at(person, "credit-name", "value")).text)
        field = _FIELD_OF_ROLE.get(role.replace("_", "-"), "author")
        listed = names["" if field == "translator" and type in _CHAIRED else field]
        if name and not (listed[-1:] == [name] and role != last_role):
            listed.append(name)
        last_role = role
    return names
