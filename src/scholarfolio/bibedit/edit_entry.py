"""Changing some fields of an entry, in its owner's layout."""

import re
from collections.abc import Mapping

from scholarfolio.bibliography.bibtex_out import delimited
from scholarfolio.bibliography.syntax.entries import RawEntry, split_entries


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
