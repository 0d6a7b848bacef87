"""Telling al-folio's ``annotation``, a remark on the authors, from Zotero's private notes."""

import re
from collections.abc import Mapping

from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import Text

_OF_ZOTERO = {"file", "urldate", "langid"}
_OF_BIBLATEX = {"journaltitle", "date"}
_OF_A_SITE = {"selected", "abbr", "preview", "bibtex_show", "additional_info", "award"}
#: Lines of Zotero's "Extra", which its exporters put in this field.
_EXTRA = re.compile(
    r"(Accepted|ZSCC|Citation Key|Publisher|Place|PMC?ID|MAG ID|QID|Version Number|Page Version ID"
    r"|ADS Bibcode|(Book|Conference) (Title|Name)|\\?_eprint|Read\\?_Status|Comment|TLDR"
    r"|Number|IS[BS]N|Series Title|event-place): "
    r"|\d+ citations \("
)
_ON_AUTHORS = re.compile(
    r"equal(ly)? contrib|contributed equally|(joint|shared|co)[- ]?(first|senior|last|lead)\b"
    r"|corresponding author|alphabetical (author )?order|listed alphabetically",
    re.IGNORECASE,
)
_MARKS = re.compile(r"[*∗†‡§¶‖]|\\d?dag")


def read_annotation(reader: FieldReader) -> Text:
    if not has_private_annotation(reader.entry.fields):
        return reader.text("annotation", links=True)
    message = (
        'an "annotation" that looks like a private note from Zotero is not shown; '
        'to show one, rename the field to "addendum"'
    )
    # At the top of the file, so that a whole library draws one note.
    reader.problems.append(Problem(Location(reader.entry.location().file), message, "note"))
    return Text()


def has_extra_as_note(entry: RawEntry) -> bool:
    """Whether its ``note`` is Zotero's "Extra", such as "Publisher: Elsevier"."""
    return entry.exported and bool(_EXTRA.match(entry.fields.get("note", "")))


def has_private_annotation(fields: Mapping[str, str]) -> bool:
    if not (text := fields.get("annotation")):
        return False
    if _EXTRA.search(text):
        return True
    authors = fields.get("author", "")
    explains_mark = set(_MARKS.findall(text)) & set(_MARKS.findall(authors))
    named = re.match(r"[^:]{1,60} (\w{2,}): ", text)  # "Ada Okafor: led the field work"
    if explains_mark or (named and named[1] in authors) or "author+an" in fields:
        return False
    if len(text) < 200 and _ON_AUTHORS.search(text):
        return False
    names = fields.keys()
    # Better BibTeX guards a title's capitals with doubled braces, word by word.
    is_zoteros = bool(names & _OF_ZOTERO) or " {{" in fields.get("title", "")
    return is_zoteros or bool(names & _OF_BIBLATEX and not names & _OF_A_SITE)
