"""Turning a preprint's entry into that of its published version, changing as little as possible."""

from collections.abc import Mapping
from dataclasses import replace

from scholarfolio.bibliography.drafts import Draft, arxiv_fields
from scholarfolio.bibliography.duplicates import family_names, is_provisional, squeezed, supersedes
from scholarfolio.bibliography.fields.statuses import split_status
from scholarfolio.bibliography.identifiers import doi_url
from scholarfolio.model.paper import Paper

#: The fields that say where and when a paper appeared. The published version replaces them all.
_OF_THE_VENUE = (
    "journal", "journaltitle", "shortjournal", "booktitle", "howpublished", "series", "editor",
    "year", "month", "day", "date", "volume", "number", "issue", "pages", "eid", "publisher",
    "institution", "isbn", "issn", "doi", "type", "pubstate", "status", "version",
)  # fmt: skip
_BIBLATEX = {"journal": "journaltitle", "number": "issue"}


def upgraded_fields(fields: Mapping[str, str], old: Paper, new: Draft) -> dict[str, str]:
    """Return all the fields of the upgraded entry, keeping any that its owner added."""
    result = {name: value for name, value in fields.items() if name not in _OF_THE_VENUE}
    for name in filter(new.fields.get, _OF_THE_VENUE):
        spelt = _BIBLATEX[name] if _BIBLATEX.get(name, "") in fields else name
        result[spelt] = new.fields[name]
    if old.date == new.paper.date:  # in whichever way it was typed
        for name in ("year", "month", "day", "date"):
            result[name] = fields.get(name, "")
    if squeezed(old.title.plain) != new.identity.title:
        result |= {"title": new.fields.get("title", ""), "subtitle": new.fields.get("subtitle", "")}
    if authors_changed(old, new.paper) and not _has_marks(old):
        result["author"] = new.fields["author"]
    result |= {name: new.fields[name] for name in ("pmid", "pmcid") if name in new.fields}
    noted = split_status(fields.get("note", ""))
    if noted.label and (noted.names_venue or not noted.rest):
        del result["note"]
    elif noted.label and old.status:
        result["note"] = noted.rest
    result["abstract"] = fields.get("abstract") or new.fields.get("abstract", "")
    result = {name: value for name, value in result.items() if value or fields.get(name) == ""}
    return with_preprint(replace(new, fields=result), old)


def combined(main: Draft, other: Draft) -> Draft:
    """Merge two drafts: ``other`` adds what ``main`` lacks, but no details of another venue."""
    alike = (main.type, main.paper.type) == (other.type, other.paper.type)
    alike &= main.paper.venue == other.paper.venue
    # These qualify the other's own title, names or state.
    unfit = {"subtitle", "author+an", "date", "note", *(() if alike else _OF_THE_VENUE)}
    extra = {k: v for k, v in other.fields.items() if k not in unfit and k not in main.fields}
    if other.paper.doi and not main.paper.doi and not is_provisional(other.paper):
        extra["doi"] = other.paper.doi
    merged = replace(main, fields={**main.fields, **extra})
    if supersedes(main.paper, other.paper):
        return replace(merged, fields=with_preprint(merged, other.paper))
    return merged


def with_preprint(published: Draft, preprint: Paper) -> dict[str, str]:
    """Return the published fields, with the preprint's arXiv id or its DOI as a link."""
    fields = dict(published.fields)
    if preprint.arxiv and not published.paper.arxiv:
        is_free = not fields.keys() & {"eprint", "archiveprefix", "eprinttype"}
        fields |= arxiv_fields(preprint.arxiv) if is_free else {"arxiv": preprint.arxiv}
    elif not preprint.arxiv and preprint.doi.lower() not in ("", published.paper.doi.lower()):
        fields.setdefault("url", doi_url(preprint.doi))
    return fields


def authors_changed(old: Paper, new: Paper) -> bool:
    return bool(new.authors) and family_names(old.authors) != family_names(new.authors)


def _has_marks(paper: Paper) -> bool:
    """Tell whether an author has a symbol or role, which new names would lose or move."""
    return any(author.symbols or author.roles for author in paper.authors)
