"""Entries from a file that Google Scholar, PubMed, Zotero or the like exported."""

import re
from pathlib import Path

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.dates import EARLY_ACCESS
from scholarfolio.bibliography.keys import fold_key
from scholarfolio.bibliography.library import complete_entries, read_bib_text
from scholarfolio.bibliography.limits import Budget
from scholarfolio.bibliography.syntax.entries import BibFile, RawEntry
from scholarfolio.model.problems import Location, Problem, line_at
from scholarfolio.sources import nbib, ris
from scholarfolio.sources.tagged import DamagedRecordError

_FORMATS = {".bib": "BibTeX", ".ris": "RIS", ".nbib": "PubMed"}
ENDINGS = tuple(_FORMATS)
#: The fields to leave out, since a site's source is public: paths, private notes and bookkeeping.
_DROPPED = re.compile(
    r"file|local-url|bdsk-.*|mendeley-.*|annote|comment(-.*)?|review|owner|groups|ranking|rating"
    r"|priority|read(status)?|printed|timestamp|(creation|modification)date|date-(added|modified)"
    r"|biburl|bibsource|crossref|xdata|.*[\s(].*"  # BibTeX allows no such name
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def is_export(path: Path) -> bool:
    """Tell whether a .txt file holds records, as those do that PubMed and Google Scholar save."""
    text = path.suffix.lower() == ".txt" and read_bib_text(path, path.name)
    starts = (ris.START, nbib.START, re.compile(r"(?m)^\W*@\w+ *[{(]"))
    return isinstance(text, str) and any(
        each.search(text.removeprefix("\ufeff")) for each in starts
    )


def read_export_file(path: Path, name: str) -> tuple[list[Draft], list[Problem]]:
    if isinstance(text := read_bib_text(path, name), Problem):
        return [], [text]
    # The name says little: PubMed saves its format as .txt, and some publishers RIS as .nbib.
    if not name.lower().endswith(".bib") and (records := read_records(text, name)):
        return records
    drafts, problems = read_export(text, name)
    wanted = _FORMATS.get(path.suffix.lower(), "BibTeX")
    if not drafts and (not problems or wanted != "BibTeX"):
        message = f"this file holds no {wanted} entry; export it again, as {wanted}"
        problems = [Problem(Location(name), message, "bib")]
    return drafts, problems


def read_records(text: str, name: str) -> tuple[list[Draft], list[Problem]] | None:
    """Read a tagged file, or return None if it is of no tagged format.

    Each record is read alone, since rispy merges or drops one that lacks its end.
    """
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "")  # Joining files leaves such marks.
    first, read = (
        (ris.START, ris.read_ris) if ris.START.search(text) else (nbib.START, nbib.read_nbib)
    )
    if not (starts := [found.start() for found in first.finditer(text)]):
        return None
    drafts, problems = [], []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        try:
            draft = read(text[start:end])
            if "title" not in draft.fields:
                raise DamagedRecordError("has no title; add one")
            drafts.append(draft)
        except DamagedRecordError as error:
            where = Location(name, line_at(text, start))
            problems.append(Problem(where, f"this record {error}", "bib"))
    return drafts, problems


def read_export(text: str, name: str) -> tuple[list[Draft], list[Problem]]:
    """Read BibTeX as drafts that inherit nothing, with a problem for each entry left out."""
    budget = Budget()
    file = BibFile(_CONTROLS.sub(" ", text), name, {}, budget)
    volumes = {fold_key(entry.fields.get("crossref", "")) for entry in file.entries} - {""}
    drafts, problems = list[Draft](), list[Problem]()
    for entry in complete_entries([file], budget, problems):
        if entry.damaged:
            continue
        is_venue = fold_key(entry.key) in volumes and "author" not in entry.fields
        draft = Draft(entry.type, _public_fields(entry), key=entry.key, is_venue=is_venue)
        if draft.fields.keys() & {"title", "booktitle"}:
            drafts.append(draft)
        elif not is_venue:
            problems.append(entry.problem("has no title; add one"))
    # A missing or misspelt key is not reported, since the entry gets a new one.
    return drafts, sorted(problems + [p for p in file.problems if p not in file.key_problems])


def _public_fields(entry: RawEntry) -> dict[str, str]:
    fields = entry.fields
    kept = {name: value for name, value in fields.items() if not _DROPPED.fullmatch(name)}
    if "annotation" in kept and not Draft(entry.type, kept).paper.annotation:
        del kept["annotation"]
    if "year" not in kept and (early := next(filter(None, map(fields.get, EARLY_ACCESS)), "")):
        kept["earlyaccessdate"] = early
    return kept
