"""Entries from a .bib file that Google Scholar, DBLP, Zotero or the like exported."""

import re
from dataclasses import replace
from pathlib import Path

from scholarfolio.bibliography.keys import fold_key
from scholarfolio.bibliography.limits import MAX_FILE_BYTES, Budget, LimitError
from scholarfolio.bibliography.syntax.commands import Commands
from scholarfolio.bibliography.syntax.entries import BibFile, RawEntry
from scholarfolio.bibliography.syntax.inheritance import Inheritance
from scholarfolio.model.problems import Problem
from scholarfolio.sources.drafts import Draft
from scholarfolio.sources.http import ServiceError

#: Paths on the owner's disk, private notes and exporters' bookkeeping. A site's source is public.
_DROPPED = re.compile(
    r"file|local-url|bdsk-.*|mendeley-.*|annote|comment(-.*)?|review|owner|groups|ranking|rating"
    r"|priority|read(status)?|printed|timestamp|(creation|modification)date|date-(added|modified)"
    r"|biburl|bibsource|crossref|xdata"
)
_OF_ZOTERO = {"file", "urldate", "langid", "journaltitle", "date"}
_OF_A_SITE = {"selected", "abbr", "preview", "bibtex_show", "additional_info", "award"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read_export_file(path: Path, name: str) -> tuple[list[Draft], list[Problem]]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ServiceError(f"it is over {MAX_FILE_BYTES // 10**6} MB; export fewer papers")
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ServiceError('it is not UTF-8; export it with the encoding "UTF-8"') from None
    except OSError as error:
        raise ServiceError(f"it cannot be read ({error.strerror}); check its path") from None
    drafts, problems = read_export(text, name)
    if not drafts and not problems:
        raise ServiceError("it holds no BibTeX entry; export it again, as BibTeX")
    return drafts, problems


def read_export(text: str, name: str) -> tuple[list[Draft], list[Problem]]:
    """Entries that stand alone, and a problem for each that is left out."""
    budget = Budget()
    file = BibFile(_CONTROLS.sub(" ", text), name, {}, budget)
    inheritance, commands = Inheritance(file.entries, budget), Commands(file.preambles, budget)
    volumes = {fold_key(entry.fields.get("crossref", "")) for entry in file.entries} - {""}
    drafts, problems = list[Draft](), list[Problem]()
    for entry in file.entries:
        is_venue = fold_key(entry.key) in volumes and "author" not in entry.fields
        if entry.damaged or entry.type in ("xdata", "set", "control"):
            continue
        try:
            fields = inheritance.fields(entry, problems)
            draft = _draft(entry, {k: commands.expand(v) for k, v in fields.items()})
        except LimitError as error:
            problems.append(entry.problem(str(error)))
            continue
        if draft.fields.keys() & {"title", "booktitle"}:
            drafts.append(replace(draft, is_venue=is_venue))
        elif not is_venue:
            problems.append(entry.problem("has no title; add one"))
    # A missing or misspelt key is no matter, since the entry gets a new one.
    return drafts, sorted(problems + [p for p in file.problems if p not in file.key_problems])


def _draft(entry: RawEntry, fields: dict[str, str]) -> Draft:
    kept = {name: value for name, value in fields.items() if not _DROPPED.fullmatch(name)}
    # Zotero's BibLaTeX keeps private notes in the field where al-folio keeps a public one.
    if fields.keys() & _OF_ZOTERO and not fields.keys() & _OF_A_SITE:
        kept.pop("annotation", None)
    return Draft(entry.type, kept, key=entry.key)
