"""Telling a remark on the authors' marks, and a note for readers, from private notes."""

import re
from collections.abc import Sequence

from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.model.paper import ROLE_SYMBOLS, Author
from scholarfolio.model.problems import Problem
from scholarfolio.model.text import Text

#: Lines of Zotero's "Extra", which its exporters put in ``note`` or ``annotation``.
_EXTRA = re.compile(
    r"(Accepted|ZSCC|Citation Key|Publisher|Place|PMC?ID|MAG ID|QID|Version Number|Page Version ID"
    r"|ADS Bibcode|(Book|Conference) (Title|Name)|\\?_eprint|Read\\?_Status|Comment|TLDR"
    r"|Number|IS[BS]N|Series Title|event-place): "
    r"|\d+ citations \("
)
_ON_AUTHORS = re.compile(
    r"equal(ly)? contrib|contributed? equally|(joint|shared|co)[- ]?(first|senior|last|lead)\b"
    r"|corresponding author|\b(marked|denotes?|indicates?) ",
    re.IGNORECASE,
)
_NEW_LINE = re.compile(r"\n\n|<br ?/?>|\\\\|\\par\b")
_NEW_SENTENCE = re.compile(r"(?<=\w{3}[.!?]) ")


def read_annotation(reader: FieldReader, authors: Sequence[Author]) -> Text:
    """Read ``annotation`` if it explains an author's mark, and so is no private note."""
    if not (typed := reader.raw("annotation")):
        return Text()
    if _explains_marks(typed, authors):
        return reader.text("annotation", links=True)
    message = (
        'an "annotation" that does more than explain an author\'s mark, such as *, is not shown, '
        'in this entry or any other; to show one, rename the field to "addendum"'
    )
    reader.problems.append(Problem(reader.entry.location("annotation"), message, "note"))
    return Text()


def has_extra_as_note(entry: RawEntry) -> bool:
    """Tell whether an entry's ``note`` is Zotero's "Extra", such as "Publisher: Elsevier"."""
    return entry.exported and bool(_EXTRA.match(entry.fields.get("note", "")))


def _explains_marks(typed: str, authors: Sequence[Author]) -> bool:
    """Tell whether each sentence starts with an author's mark, or says what such marks mean."""
    marks = {mark for author in authors for mark in author.symbols if mark not in " ,()"}
    marks.update(ROLE_SYMBOLS.get(role, "") for author in authors for role in author.roles)
    if not marks or _EXTRA.search(typed):
        return False
    lines = (re.sub("[∗⁎]", "*", plain_text(line)) for line in _NEW_LINE.split(typed))
    return all(
        sentence.lstrip("([^ ")[:1] in marks or _ON_AUTHORS.search(sentence)
        for line in lines
        for sentence in _NEW_SENTENCE.split(line)
        if sentence.strip()
    )
