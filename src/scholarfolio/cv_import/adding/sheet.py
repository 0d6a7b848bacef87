"""Reading a sheet like that of ``export entries``: a row of headings, and an entry on each row."""

import re
from collections.abc import Iterator
from pathlib import Path

from scholarfolio.content.heading_topics import kind_for
from scholarfolio.content.reading.when import read_when
from scholarfolio.cv_import.adding.sheet_rows import read_sheets
from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.outcome import Part, ReadCv, ReadSection, Section
from scholarfolio.cv_import.steps.dates import as_option
from scholarfolio.cv_import.steps.private_words import private_fact_in
from scholarfolio.cv_import.steps.proposals import Proposals
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import UserError, did_you_mean
from scholarfolio.model.slugs import slugify
from scholarfolio.model.styled_text import StyledText
from scholarfolio.starter.entries import EntryDraft, draft_from_text, period

_OWN_COLUMNS = {
    "kind": "kind category section",
    "start": "start from start-date start-year begin",
    "end": "end to until end-date end-year",
    "text": "text description details summary",
    "title": "name",
    "note": "notes",
}
#: Each column by the slug of each heading that it may have.
_COLUMNS = {
    **{slugify(name): f.name for f in FIELDS for name in (*f.other_names, f.heading, f.name)},
    **{word: name for name, words in _OWN_COLUMNS.items() for word in words.split()},
}
_MOST_MISTAKES = 10


class _Mistake(Exception):
    pass


def read_sheet(path: Path, language: str) -> ReadCv:
    """Read every row, or refuse the file with each mistake's row and cause."""
    parts, mistakes, notes = list[Part](), list[str](), list[str]()
    for name, rows in (sheets := read_sheets(path)):
        file = f"{path.name}, {name}" if len(sheets) > 1 else path.name
        top = next((n for n, (_, row) in enumerate(rows[:20]) if _is_header(row)), None)
        if top is None:
            notes += [f'{file} was not read, since it has no column "title".'] * bool(rows)
            continue
        header = rows[top][1]
        for number, row in (each for each in rows[top + 1 :] if each[1] != header):
            place = Place(file, "row" if path.suffix.lower() == ".xlsx" else "line", number)
            try:
                parts.append(_read_row(header, row, place, name, language))
            except _Mistake as mistake:
                mistakes.append(f"{place}: {mistake}")
    if mistakes:
        more = [f"{len(mistakes) - _MOST_MISTAKES} more rows have mistakes."] * (
            len(mistakes) > _MOST_MISTAKES
        )
        raise UserError("\n".join([*mistakes[:_MOST_MISTAKES], *more, "Nothing was added."]))
    if not parts:
        raise UserError(
            f"{path} has no entries; give it a row of headings such as kind, title, when and at, "
            "and an entry on each row below"
        )
    return ReadCv("", language, [ReadSection(Section(), parts)], notes)


def _is_header(row: list[str]) -> bool:
    names = {_COLUMNS.get(slugify(cell)) for cell in row} - {None}
    return "title" in names and len(names) > 1


def _read_row(header: list[str], row: list[str], place: Place, sheet: str, language: str) -> Part:
    if any(row[len(header) :]):
        raise _Mistake("this row has more cells than headings; put quotes round a cell with commas")
    cells = [(heading, cell) for heading, cell in zip(header, row, strict=False) if cell]
    values, others = dict[str, str](), list[tuple[str, str]]()
    for heading, cell in cells:
        name = _COLUMNS.get(slugify(heading), "")
        if name and name not in values:
            values[name] = cell
        else:
            others.append((heading, cell))
    entry = _entry(values, others, sheet, language)
    block = Block(tuple(Cell(StyledText.of(cell)) for _, cell in cells), place, is_row=True)
    facts = (private_fact_in(cell, is_title=cell == values.get("title")) for _, cell in cells)
    status = entry.options.get("status")
    return Part([block], entry, f"{status} grant" if status else next(filter(None, facts), ""))


def _entry(
    values: dict[str, str], others: list[tuple[str, str]], sheet: str, language: str
) -> EntryDraft:
    """Make a row's entry. A value that no field of its kind can hold joins its text."""
    kind = _kind(values, sheet)
    title, text = values.pop("title", ""), values.pop("text", "")
    if not (title or text):
        raise _Mistake("this row has no title; add one")
    values["when"] = _when(values, language)
    if kind == "grant" and (typed := values.pop("status", "")):
        values["status"] = Proposals(()).status(typed, None)[0]
        others += [] if values["status"] else [("Status", typed)]
    fields, options = ENTRY_KINDS[kind].fields, {}
    for name, value in values.items():
        if name in fields and (fields[name].type != "link" or _may_be_link(value)):
            options[name] = value
        else:
            others.append((name.capitalize(), value))
    lines = (f"{heading}: {cell}" if heading else cell for heading, cell in others)
    return draft_from_text(kind, title, options, "\n".join([text, *lines]))


def _may_be_link(value: str) -> bool:
    return is_allowed_url(value) or bool(re.fullmatch(r"[\w./-]+\.\w{2,4}(?:#\S*)?", value))


def _kind(values: dict[str, str], sheet: str) -> str:
    typed = values.pop("kind", "")
    if kind := next(_kinds_named(typed or sheet), ""):
        return kind
    if not typed and (kind := next(_kinds_named(values.get("type", "")), "")):
        del values["type"]
        return kind
    everything = f"write one of {', '.join(ENTRY_KINDS)}"
    if typed:
        raise _Mistake(
            f'"{typed}" is no kind of entry; {did_you_mean(typed, ENTRY_KINDS, everything)}'
        )
    raise _Mistake(f'this row has no kind; in a column "kind", {everything}')


def _kinds_named(words: str) -> Iterator[str]:
    yield from (
        name for name, kind in ENTRY_KINDS.items() if slugify(words) in (name, slugify(kind.name))
    )
    yield from filter(None, [kind_for(words, "")])


def _when(values: dict[str, str], language: str) -> str:
    """Take a row's date from ``when``, or else from ``start`` and ``end``."""
    typed, start, end = (values.pop(name, "") for name in ("when", "start", "end"))
    typed = typed or (period(start, end) if start or not end else f"until {end}")
    when, complaint = read_when(typed, language)
    if complaint and re.search(r"\d", typed):
        raise _Mistake(complaint)
    return as_option(when, language)
