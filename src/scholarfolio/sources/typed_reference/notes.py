"""Making a reference's note of the words that are left, without those that a field says already."""

import re
from collections.abc import Iterable, Mapping

from scholarfolio.bibliography.duplicates import squeezed, words
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference.remainder import to_latex

_JOINING = re.compile(r"(?i)in(?: the)?|and|[eé]ds?|doi")
#: By type of entry, the words with which a list labels such a work.
_LABELS = {
    "article": "journal(?: article)?|article",
    "inproceedings": "conference(?: paper)?",
    "incollection": "(?:book )?chapter",
    "book": "book",
    "patent": "patent",
    "dataset": "data ?set",
    "software": "software",
}
_PAGE_COUNT = re.compile(r"(\d{1,4}) ?(?:pp?|pages|Seiten|páginas)")
_BEFORE_PAGE_COUNT = re.compile(rf"[,.] (?={_PAGE_COUNT.pattern}$)")
_EDITION = re.compile(r"(?i)(\d{1,2}(?:st|nd|rd|th)|second|third|fourth) ed(?:ition|n)?")


def note_fields(pieces: Iterable[StyledText], type: str, read: Mapping[str, str]) -> dict[str, str]:
    """Make the note, and the few fields that a whole piece of it may belong in."""
    fields: dict[str, str] = {}
    said = [read.get(name, "") for name in ("year", "type", "journal", "booktitle", "howpublished")]
    said += [f"{each} {said[0]}" for each in said[1:]]
    said += ["arXiv", "arXiv preprint"] * ("eprint" in read)
    repeats = {squeezed(plain_text(each)) for each in said} - {""}
    kept = []
    for piece in (each for whole in pieces for each in whole.split(_BEFORE_PAGE_COUNT)):
        text, is_linked = piece.plain, any(style.url for style in piece.styles)
        is_label = type in _LABELS and re.fullmatch(_LABELS[type], text, re.I)
        if not is_linked and (is_label or _JOINING.fullmatch(text) or squeezed(text) in repeats):
            continue
        name, value = _field_of(text, read.get("journal", ""))
        if name and name not in fields and not is_linked:
            fields[name] = from_plain(value)
        else:
            kept.append(to_latex(piece, links=True))
    return fields | {"note": ". ".join(dict.fromkeys(filter(None, kept)))}


def _field_of(text: str, journal: str) -> tuple[str, str]:
    for name, pattern in (("pagetotal", _PAGE_COUNT), ("edition", _EDITION)):
        if found := pattern.fullmatch(text):
            return name, found[1]
    short, whole = words(text), iter(words(journal))
    # Each word of "Phys. Rev. A" starts a word of "Physical Review A", in order.
    is_short = len(short) > 1 and all(any(w.startswith(start) for w in whole) for start in short)
    return ("shortjournal", text) if is_short else ("", "")
