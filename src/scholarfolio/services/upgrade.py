"""Turning a preprint's entry into that of its published version, changing as little as possible."""

import re
from collections.abc import Mapping
from dataclasses import replace

from scholarfolio.bibliography.dates import status_in
from scholarfolio.bibliography.entries import RawEntry
from scholarfolio.bibliography.writing import format_entry
from scholarfolio.model.paper import Paper
from scholarfolio.services.drafts import Draft, url_field
from scholarfolio.services.duplicates import family_names, squeezed

#: They say where and when the preprint appeared, so the published version's replace them all.
_OF_THE_VENUE = (
    "journal", "journaltitle", "shortjournal", "booktitle", "howpublished", "series", "editor",
    "year", "month", "day", "date", "volume", "number", "issue", "pages", "eid", "publisher",
    "institution", "isbn", "issn", "doi", "type", "pubstate", "status", "version",
)  # fmt: skip
_BIBLATEX = {"journal": "journaltitle", "number": "issue"}


def upgraded_fields(fields: Mapping[str, str], old: Paper, new: Draft) -> dict[str, str]:
    """All that the entry should now hold. Every field not named here is its owner's."""
    result = {name: value for name, value in fields.items() if name not in _OF_THE_VENUE}
    for name in filter(new.fields.get, _OF_THE_VENUE):
        spelt = _BIBLATEX[name] if _BIBLATEX.get(name, "") in fields else name
        result[spelt] = new.fields[name]
    if old.date == new.paper.date:  # in whichever way it was typed
        for name in ("year", "month", "day", "date"):
            result[name] = fields.get(name, "")
    if squeezed(old.title.plain) != new.identity.title:
        result |= {"title": new.fields.get("title", ""), "subtitle": new.fields.get("subtitle", "")}
    if authors_changed(old, new.paper) and not has_marks(old):
        result["author"] = new.fields["author"]
    if status_in(fields.get("note", "")):
        del result["note"]
    result["abstract"] = fields.get("abstract") or new.fields.get("abstract", "")
    result = {name: value for name, value in result.items() if value or fields.get(name) == ""}
    return with_preprint(replace(new, fields=result), old)


def with_preprint(published: Draft, preprint: Paper) -> dict[str, str]:
    """Its fields, and whatever keeps the way to the preprint open."""
    fields = dict(published.fields)
    if preprint.arxiv and not published.paper.arxiv:
        eprint = {"eprint": preprint.arxiv, "archiveprefix": "arXiv"}
        is_free = not fields.keys() & {"eprint", "archiveprefix", "eprinttype"}
        fields |= eprint if is_free else {"arxiv": preprint.arxiv}
    elif not preprint.arxiv and preprint.doi.lower() not in ("", published.paper.doi.lower()):
        fields.setdefault("url", url_field(f"https://doi.org/{preprint.doi}"))
    return fields


def authors_changed(old: Paper, new: Paper) -> bool:
    return bool(new.authors) and family_names(old.authors) != family_names(new.authors)


def has_marks(paper: Paper) -> bool:
    """Marks are typed into a name or count the names, so a new list would lose or move them."""
    return any(author.symbols or author.roles for author in paper.authors)


def edit_entry(text: str, entry: RawEntry, type: str, fields: Mapping[str, str], eol: str) -> str:
    """The file's text with this entry changed in place, in its owner's layout."""
    edits = []
    for name, (start, end) in entry.spans.items():
        if name not in fields:
            edits.append((*_whole_field(text, entry, name), ""))
        elif fields[name] != entry.fields[name]:
            edits.append((start, end, _delimited(name, fields[name])))
    # New fields follow one that stays, so that the comma after the last is as it was.
    anchor = max((name for name in entry.spans if name in fields), key=entry.spans.__getitem__)
    start, end = entry.spans[anchor]
    layout = re.search(r"([\r\n][ \t]*)?([\w+:.-]+[ \t]*)(=[ \t]*)\s*\Z", text[entry.start : start])
    lead = eol + layout[1][1:] if layout and layout[1] else " "
    label, equals = (layout[2], layout[3]) if layout else ("", "= ")
    aligned = len(re.findall(r"\w  +=", text[entry.start : entry.end])) > 0
    added = "".join(
        f",{lead}{name.ljust(len(label) - 1) if aligned else name}{' ' * label.endswith(' ')}"
        f"{equals}{_delimited(name, value)}"
        for name, value in fields.items()
        if name not in entry.spans
    )
    edits.append((end, end, added))
    if entry.type != type:
        at = entry.start + text[entry.start : entry.end].lower().index(entry.type)
        edits.append((at, at + len(entry.type), type))
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def _delimited(name: str, value: str) -> str:
    line = format_entry("", "", {name: " ".join(value.split())})
    return line.partition(" = ")[2].removesuffix(",\n}")


def _whole_field(text: str, entry: RawEntry, name: str) -> tuple[int, int]:
    """From the line end before its name to the comma after its value."""
    start, end = entry.spans[name]
    label = re.search(r"(?:(?:\r\n|\r|\n)?[ \t]*)[\w+:.-]+\s*=\s*\Z", text[entry.start : start])
    comma = re.match(r"\s*,", text[end : entry.end])
    start, end = (
        entry.start + label.start() if label else start,
        end + (comma.end() if comma else 0),
    )
    if text[start] in "\r\n" and text[end : end + 1] not in "\r\n":  # more follows on its line
        start += len(text[start:end]) - len(text[start:end].lstrip())
    return start, end
