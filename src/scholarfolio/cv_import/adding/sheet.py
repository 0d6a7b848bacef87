"""Reading a sheet like that of ``export entries``: a row of headings, and an entry on each row."""

import re
from collections.abc import Iterator
from pathlib import Path

from scholarfolio.content.heading_topics import kind_for
from scholarfolio.content.reading.entry_options import FUNDED
from scholarfolio.content.reading.when import read_when
from scholarfolio.cv_import.adding.sheet_dates import as_typed_date, is_day_first
from scholarfolio.cv_import.adding.sheet_rows import HEADER_ROWS, MAX_ROWS, Sheet, read_csv
from scholarfolio.cv_import.blocks import Block, Cell, Place
from scholarfolio.cv_import.outcome import Part, ReadCv, ReadSection, Section
from scholarfolio.cv_import.readers.limits import MAX_BYTES
from scholarfolio.cv_import.steps.dates import as_option
from scholarfolio.cv_import.steps.private_words import private_fact_in
from scholarfolio.cv_import.steps.proposals import Proposals
from scholarfolio.model.dates import MONTHS, When
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS
from scholarfolio.model.problems import UserError, did_you_mean
from scholarfolio.model.slugs import slugify
from scholarfolio.model.styled_text import StyledText
from scholarfolio.starter.entries import EntryDraft, draft_from_text, period

_OWN_COLUMNS = {
    "kind": "kind category section",
    "start": "start from start-date start-year begin",
    "end": "end to until end-date end-year",
    "month": "month",
    "private": "private confidential",
    "at": "journal conference university employer agency sponsor host outlet",
    "text": "text description details summary",
    "title": "name",
    "note": "notes",
}
#: Each column by the slug of each heading that it may have. A field's own name wins.
_COLUMNS = {
    **{slugify(name): f.name for f in FIELDS for name in (*f.other_names, f.heading)},
    **{f.name: f.name for f in FIELDS},
    **{word: name for name, words in _OWN_COLUMNS.items() for word in words.split()},
}
_DATES = ("when", "start", "end")
_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!|NAME\?|###+)")
_NO = re.compile("(?i)|no?|false|0|-|public")
_MOST_MISTAKES = 10


class _Mistake(Exception):
    pass


def read_sheet(path: Path, language: str) -> ReadCv:
    """Read every row, or refuse the file with each mistake's row and cause."""
    parts, mistakes, notes = list[Part](), list[str](), list[str]()
    for sheet in (sheets := _sheets(path)):
        file = f"{path.name}, {sheet.name}" if len(sheets) > 1 else path.name
        rows = sheet.rows[:HEADER_ROWS]
        top = next((n for n, (_, row) in enumerate(rows) if _count_headings(row) > 1), None)
        if top is None:
            notes += [f'{file} was not read, since it has no column "title".'] * bool(rows)
            continue
        table = _Table(sheet, top, language)
        for number, row in table.rows:
            place = Place(file, "row" if path.suffix.lower() == ".xlsx" else "line", number)
            try:
                parts.append(table.read(row, place))
            except _Mistake as mistake:
                mistakes.append(f"{place}: {mistake}")
        notes += table.notes(file)
    _refuse_mistakes(mistakes)
    if not parts:
        raise UserError(
            f"{path} has no entries; give it a row of headings such as kind, title, when and at, "
            "and an entry on each row below"
        )
    return ReadCv("", language, [ReadSection(Section(), parts)], notes)


def _sheets(path: Path) -> list[Sheet]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than {MAX_BYTES // 1_000_000} MB; give fewer rows")
    if path.suffix.lower() == ".xlsx":
        from scholarfolio.cv_import.adding.workbook import read_workbook  # slow to load

        sheets = read_workbook(path)
    else:
        sheets = [read_csv(path, _count_headings)]
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS:
        raise UserError(f"{path} has more than {MAX_ROWS:,} rows; add them in several parts")
    return sheets


def _refuse_mistakes(mistakes: list[str]) -> None:
    if (more := len(mistakes) - _MOST_MISTAKES) > 0:
        mistakes = [*mistakes[:_MOST_MISTAKES], f"Other rows with mistakes: {more}."]
    if mistakes:
        raise UserError("\n".join([*mistakes, "Nothing was added."]))


def _column(heading: str) -> str:
    """Name what a column holds, by its heading without a remark such as "(optional)"."""
    return _COLUMNS.get(slugify(heading[:80].partition("(")[0]), "")


def _count_headings(row: list[str]) -> int:
    names = set(map(_column, row)) - {""}
    return len(names) if "title" in names else 0


class _Table:
    """The rows under a row of headings."""

    def __init__(self, sheet: Sheet, top: int, language: str) -> None:
        self.sheet, self.header, self.language = sheet, sheet.rows[top][1], language
        self.rows = [each for each in sheet.rows[top + 1 :] if each[1] != self.header]
        self.columns = [*map(_column, self.header)]
        dates = [number for number, name in enumerate(self.columns) if name in _DATES]
        self.day_first = is_day_first(row[n] for _, row in self.rows for n in dates if n < len(row))
        self.unknown: dict[str, None] = {}  #: the headings of filled columns that name no field

    def notes(self, file: str) -> Iterator[str]:
        if self.sheet.has_hidden:
            yield f"{file} has hidden rows or columns, which are left out."
        if names := ", ".join(f'"{heading}"' for heading in self.unknown):
            yield f"{file} has columns that name no field of an entry, which are left out: {names}."

    def read(self, row: list[str], place: Place) -> Part:
        values, others = self._values(row)
        kind = _kind(values, self.sheet.name)
        when = self._when(values, others if ENTRY_KINDS[kind].in_calendar else [])
        values["when"] = as_option(when, self.language)
        is_marked = not _NO.fullmatch(values.pop("private", ""))
        facts = (
            private_fact_in(cell, is_title=n == "title") for n, cell in [*values.items(), *others]
        )
        private = "marked row" if is_marked else next(filter(None, facts), "")
        entry = _entry(kind, values, others, self.sheet.name)
        status = entry.options.get("status")
        block = Block(tuple(Cell(StyledText.of(cell)) for cell in row if cell), place, is_row=True)
        doubts = [f"{when.doubt}."] if when.doubt and not ENTRY_KINDS[kind].is_moment else []
        return Part([block], entry, f"{status} grant" if status else private, doubts)

    def _values(self, row: list[str]) -> tuple[dict[str, str], list[tuple[str, str]]]:
        """Give a row's cells by their column, and with its heading any second cell of one field."""
        if any(row[len(self.header) :]):
            raise _Mistake(
                "this row has more cells than headings; put quotes round one with commas"
            )
        values, others = dict[str, str](), list[tuple[str, str]]()
        for heading, name, cell in zip(self.header, self.columns, row, strict=False):
            if cell and not name:
                self.unknown[heading] = None
            elif _ERROR.fullmatch(cell):
                raise _Mistake(f'the formula under "{heading}" has no result; type its value')
            elif cell and values.setdefault(name, cell) != cell:
                others.append((heading, cell))
        return values, others

    def _when(self, values: dict[str, str], times: list[tuple[str, str]]) -> When:
        """Take a row's date from ``when``, or else from ``start`` and ``end``.

        Of ``times``, the cells that a second column such as "Time" has, one may join the date.
        """
        cells = (values.pop(name, "") for name in _DATES)
        typed, start, end = (as_typed_date(cell, day_first=self.day_first) for cell in cells)
        if typed.isdecimal() and (month := values.pop("month", "")):
            names = {str(number): name for number, name in enumerate(MONTHS, 1)}
            typed = f"{names.get(month.lstrip('0'), month)} {typed}"
        if end and not start and typed.isdecimal():  # the columns "Year" and "Until"
            typed, start = "", typed
        typed = typed or (period(start, end) if start or not end else f"until {end}")
        if re.fullmatch(r"[2-5]\d{4}", typed):
            raise _Mistake(
                f'"{typed}" is a spreadsheet\'s count of days; format its cell as a date'
            )
        when, complaint = read_when(typed, self.language)
        if complaint and re.search(r"\d", typed):
            raise _Mistake(complaint)
        for time in [each for each in times if _column(each[0]) == "when"]:
            timed, complaint = read_when(f"{typed}, {time[1]}", self.language)
            if timed.periods == when.periods and not complaint:
                times.remove(time)
                return timed
        return when


def _entry(
    kind: str, values: dict[str, str], others: list[tuple[str, str]], sheet: str
) -> EntryDraft:
    """Make a row's entry. A value that no field of its kind can hold joins its text."""
    title, text = values.pop("title", ""), values.pop("text", "")
    if not (title or text):
        raise _Mistake("this row has no title; add one")
    if kind == "grant":
        values["status"] = _status(values.get("status", ""), sheet)
    fields = ENTRY_KINDS[kind].fields
    options = {name: value for name, value in values.items() if name in fields}
    others = [*others, *((n.capitalize(), v) for n, v in values.items() if n not in fields)]
    lines = (f"{heading}: {cell}" for heading, cell in others)
    return draft_from_text(kind, title, options, "\n".join([text, *lines]))


def _status(typed: str, sheet: str) -> str:
    """Read a grant's status from its cell, or from a sheet's name such as "Pending grants"."""
    if FUNDED.fullmatch(typed.casefold()):
        return ""
    status = Proposals([] if typed else [sheet]).status(typed, None)[0]
    if typed and not status:
        raise _Mistake(f'the status "{typed}" is unclear; write funded, pending or unfunded')
    return status


def _kind(values: dict[str, str], sheet: str) -> str:
    """Take a row's kind from its own column, or else from its type or the sheet's name."""
    everything = f"write one of {', '.join(ENTRY_KINDS)}"
    if typed := values.pop("kind", ""):
        if kind := _kind_named(typed) or kind_for(typed, ""):
            return kind
        advice = did_you_mean(typed, ENTRY_KINDS, everything)
        raise _Mistake(f'"{typed}" is no kind of entry; {advice}')
    type = values.get("type", "")
    if (kind := _kind_named(type)) == "event":  # a type of outreach or service, as a rule
        kind = ""
    elif kind:
        del values["type"]
    if kind := kind or _kind_named(sheet) or kind_for(sheet, "") or kind_for(type, ""):
        return kind
    raise _Mistake(f'this row has no kind; in a column "kind", {everything}')


def _kind_named(words: str) -> str:
    slug = slugify(words)
    return next((name for name, k in ENTRY_KINDS.items() if slug in (name, slugify(k.name))), "")
