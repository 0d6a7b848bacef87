"""Turning a preprint's entry into that of its published version, changing as little as possible.

This is what ``--update`` does, also to a paper that is "in press" or "submitted":

- The type and the fields of the venue, date and DOI are replaced, but see ``with_listed_venue``.
- The title and authors are replaced if they have changed. Authors with marks such as ``*`` stay.
- An abstract is added if there is none, and a PubMed id is taken if the new version has one.
- A status such as "under review" is removed from ``note``.
- All else stays, including the key, and so the page's address.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from scholarfolio.bibliography.bibtex_out import delimited
from scholarfolio.bibliography.drafts import Draft, arxiv_fields
from scholarfolio.bibliography.duplicates import family_names, is_provisional, squeezed, supersedes
from scholarfolio.bibliography.fields.statuses import split_status
from scholarfolio.bibliography.identifiers import doi_url
from scholarfolio.bibliography.latex.writing import formula, from_spans
from scholarfolio.bibliography.syntax.entries import RawEntry, split_entries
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
    has_marks = any(author.symbols or author.roles for author in old.authors)
    if authors_changed(old, new.paper) and not has_marks:  # new names would lose or move the marks
        result["author"] = new.fields["author"]
    result |= {name: new.fields[name] for name in ("pmid", "pmcid") if name in new.fields}
    noted = split_status(fields.get("note", ""))
    if noted.label and (noted.names_venue or not noted.rest):
        del result["note"]
    elif noted.label and old.status:
        result["note"] = noted.rest
    result["abstract"] = fields.get("abstract") or new.fields.get("abstract", "")
    left_empty = {name: "" for name in fields if not fields[name]}  # which a Draft would drop
    return left_empty | dict(with_preprint(replace(new, fields=result), old).fields)


def with_listed_venue(new: Draft, old: Paper) -> Draft:
    """Keep the conference or book of an accepted paper that has appeared in a series of books.

    The publisher's record may name only the series, or a title in which no conference is seen.
    """
    is_part = new.type in ("inproceedings", "incollection")
    is_known = old.type == "conference" and bool(new.paper.series)
    is_lacking = old.type != "preprint" and not new.paper.venue
    if not (is_part and old.is_forthcoming and old.venue and (is_known or is_lacking)):
        return new
    type = "inproceedings" if old.type == "conference" else new.type
    book = from_spans(old.venue.spans, lambda span: formula(span.source))
    return replace(new, type=type, fields={**new.fields, "booktitle": book})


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
    return with_preprint(merged, other.paper) if supersedes(main.paper, other.paper) else merged


def with_preprint(published: Draft, preprint: Paper) -> Draft:
    """Return the published draft, with the preprint's arXiv id or its DOI as a link."""
    fields = dict(published.fields)
    if preprint.arxiv and not published.paper.arxiv:
        is_free = not fields.keys() & {"eprint", "archiveprefix", "eprinttype"}
        fields |= arxiv_fields(preprint.arxiv) if is_free else {"arxiv": preprint.arxiv}
    elif not preprint.arxiv and preprint.doi.lower() not in ("", published.paper.doi.lower()):
        fields.setdefault("url", doi_url(preprint.doi))
    return replace(published, fields=fields)


def authors_changed(old: Paper, new: Paper) -> bool:
    return bool(new.authors) and family_names(old.authors) != family_names(new.authors)


def edit_entry(text: str, entry: RawEntry, type: str, fields: Mapping[str, str], eol: str) -> str:
    """Return the file's text with this entry changed in place, in its owner's layout."""
    edits = []
    for name, (start, end) in entry.spans.items():
        if name not in fields:
            edits.append((*_whole_field(text, entry, name), ""))
        elif fields[name] != entry.fields[name]:
            edits.append((start, end, delimited(name, " ".join(fields[name].split()))))
    # New fields follow one that stays, so that the comma after the last is as it was.
    last = max((name for name in entry.spans if name in fields), key=entry.spans.__getitem__)
    added = {name: value for name, value in fields.items() if name not in entry.spans}
    end = entry.spans[last][1]
    edits.append((end, end, _laid_out_like(text, entry, last, added, eol)))
    if entry.type != type:
        at = entry.start + text[entry.start : entry.end].lower().index(entry.type)
        edits.append((at, at + len(entry.type), type))
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    # Some exporters repeat a field, and only its first copy has a span.
    for edited in split_entries(text, "")[0]:
        if edited.start == entry.start and edited.fields.keys() - fields.keys():
            return edit_entry(text, edited, type, fields, eol)
    return text


def _laid_out_like(
    text: str, entry: RawEntry, model: str, fields: Mapping[str, str], eol: str
) -> str:
    """Write fields, each after a comma, indented and aligned as the field ``model`` is."""
    before = text[entry.start : entry.spans[model][0]]
    layout = re.search(r"([\r\n][ \t]*)?([\w+:.-]+[ \t]*)(=[ \t]*)\s*\Z", before)
    lead = eol + layout[1][1:] if layout and layout[1] else " "
    label, equals = (layout[2], layout[3]) if layout else (" ", "= ")
    width = len(label) if re.search(r"\w  +=", before) else 0
    space = " " if label.endswith(" ") else ""
    return "".join(
        f",{lead}{name + space:<{width}}{equals}{delimited(name, ' '.join(value.split()))}"
        for name, value in fields.items()
    )


def _whole_field(text: str, entry: RawEntry, name: str) -> tuple[int, int]:
    """Return a field's span, from the line end before its name to the comma after its value."""
    start, end = entry.spans[name]
    label = re.search(r"(?:(?:\r\n|\r|\n)?[ \t]*)[\w+:.-]+\s*=\s*\Z", text[entry.start : start])
    comma = re.match(r"\s*,", text[end : entry.end])
    start = entry.start + label.start() if label else start
    end += comma.end() if comma else 0
    if text[start] in "\r\n" and text[end : end + 1] not in "\r\n":  # more follows on its line
        start += len(text[start:end]) - len(text[start:end].lstrip())
    return start, end
