"""The HTML that a notebook's cell puts out, as a document's content.

An author cannot rewrite that HTML as Markdown, so its tables, lists and code are converted.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from scholarfolio.documents.content import BLOCKS, merged
from scholarfolio.documents.model import Break, Cell, Content, Listing, Table
from scholarfolio.ext.gathering.raw_html import SHOWN_OR_LOST, HtmlGatherer

_CELLS = ("td", "th", "caption")
_ENDS_CELL = (*_CELLS, "tr", "thead", "tbody", "tfoot")
_LINES = ("div", "li", "dt", "dd", "figcaption")
_MAX_SPAN = 100


@dataclass
class _OpenTable:
    rows: list[list[Cell]] = field(default_factory=list)
    head: int = 0  #: how many of the first rows are headings
    caption: Cell = field(default_factory=lambda: Cell([], 1, 1, ""))
    cell: tuple[Cell, int] | None = None  #: the open cell, and where its content starts


class OutputGatherer(HtmlGatherer):
    def __init__(self, content: Content, address: Callable[[str], str]) -> None:
        super().__init__(content, address)
        self._tables: list[_OpenTable] = []
        self._code: str | None = None  # the text so far of an open <pre>

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._inside:
            return
        if self._code is not None:
            self._code += "\n" if tag == "br" else ""
        elif tag == "pre":
            self._code = ""
        elif tag == "table":
            self._tables.append(_OpenTable())
        elif self._tables and tag in _ENDS_CELL:
            self._start_in_table(self._tables[-1], tag, dict(attrs))
        elif tag in _LINES:
            self._end_line()
            self._content.append("• " if tag == "li" else "")
        elif tag in SHOWN_OR_LOST:
            super().handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if self._code is not None:
            if tag == "pre":
                self._content.append(Listing(self._code.strip("\n")))
                self._code = None
        elif self._tables and tag in (*_ENDS_CELL, "table") and not self._inside:
            self._end_cell(table := self._tables[-1])
            if tag == "thead":
                table.head = len(table.rows)
            elif tag == "table":
                self._content += _finished(self._tables.pop())
        elif tag in _LINES:
            self._end_line()
        else:
            super().handle_endtag(tag)

    def handle_data(self, data: str) -> None:
        if self._code is not None:
            self._code += data
        elif not self._tables or self._tables[-1].cell:
            super().handle_data(data)

    def close(self) -> None:
        """End what the output left open."""
        super().close()
        self._inside = ""
        for tag in ("pre", *["table"] * len(self._tables)):
            self.handle_endtag(tag)
        self._content[:] = _trimmed(self._content)

    def _end_line(self) -> None:
        last = next((n for n in reversed(self._content) if not isinstance(n, str) or n.strip()), "")
        if last and (isinstance(last, str) or last.type not in ("break", *BLOCKS)):
            self._content.append(Break())

    def _start_in_table(self, table: _OpenTable, tag: str, given: dict[str, str | None]) -> None:
        self._end_cell(table)
        if tag == "tr" or (tag in ("td", "th") and not table.rows):
            table.rows.append([])
        if tag == "caption":
            table.cell = table.caption, len(self._content)
        elif tag in _CELLS:
            cell = Cell([], _span(given.get("colspan")), _span(given.get("rowspan")), "")
            table.rows[-1].append(cell)
            table.cell = cell, len(self._content)

    def _end_cell(self, table: _OpenTable) -> None:
        if table.cell:
            (cell, start), table.cell = table.cell, None
            cell.body = _trimmed(self._content[start:])
            del self._content[start:]


def _span(typed: str | None) -> int:
    is_number = typed and typed.isdecimal() and len(typed) < 6
    return max(1, int(typed or 1)) if is_number else 1


def _trimmed(content: Content) -> Content:
    """Drop the line breaks and spaces at both ends of some content."""
    places = [
        n
        for n, node in enumerate(content)
        if (node.strip() if isinstance(node, str) else node.type != "break")
    ]
    return merged(content[places[0] : places[-1] + 1]) if places else []


def _finished(table: _OpenTable) -> Content:
    """Make a table whose cells fill its rows exactly, as a document's writers need."""
    rows = table.rows
    taken: list[set[int]] = [set() for _ in rows]
    for y, row in enumerate(rows):
        end = table.head if y < table.head else len(rows)
        for cell in row:
            x = next(n for n in count() if n not in taken[y])
            room = min((n for n in taken[y] if n > x), default=x + _MAX_SPAN) - x
            cell.columns, cell.rows = min(cell.columns, room), min(cell.rows, end - y)
            for places in taken[y : y + cell.rows]:
                places.update(range(x, x + cell.columns))
    if not (width := max((max(places, default=-1) + 1 for places in taken), default=0)):
        return []
    for row, places in zip(rows, taken, strict=True):
        row += [Cell([], 1, 1, "") for _ in range(width - len(places))]
    return [Table(width, table.caption.body, rows[: table.head], rows[table.head :])]
