"""Tables and tabbing, whose rows become blocks."""

import re
from dataclasses import dataclass, field, replace

from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.readers.flow import side_by_side
from scholarfolio.cv_import.readers.latex.machine import Builtin, Commands, Machine
from scholarfolio.cv_import.readers.latex.quantities import LINE_WIDTH, take_quantity, value_of
from scholarfolio.cv_import.readers.latex.text import accent
from scholarfolio.cv_import.readers.latex.tokens import Token, Tokens, source_of

COMMANDS = Commands()
_WITH_WIDTH = "tabular* tabularx tabulary xltabular supertabular*"
_TABLES = f"{_WITH_WIDTH} tabular array tabu tblr xtabular supertabular"
_TABLES += " longtable longtable* longtabu longtblr"
_MAX_COLUMNS = 50


@dataclass
class _Column:
    opening: Tokens = ()  #: what starts each of its cells, such as a font
    width: float = 0
    has_dash: bool = False  #: a dash joins it to the next, as between the two years of a span


@dataclass
class _Table:
    columns: list[_Column]
    rows: list[list[Block]] = field(default_factory=list)
    cells: list[list[Block]] = field(default_factory=list)  #: of the open row
    column: int = 0
    is_spaced: bool = False
    first_head: int | None = None  #: how many rows a long table has above its repeated ones

    def end_row(self) -> None:
        row = side_by_side(self.cells, is_row=len(self.cells) > 1)
        if has_text := any(block.cells for block in row):
            self.rows.append([replace(row[0], is_spaced=self.is_spaced), *row[1:]])
        self.cells, self.column, self.is_spaced = [], 0, not has_text


def _columns(tex: Machine, specification: Tokens) -> list[_Column]:
    columns, opening = list[_Column](), list[Token]()
    with tex.reading(specification):
        while tex and len(columns) < _MAX_COLUMNS:
            letter = tex.character().text
            if letter == "*":
                count, repeated = value_of(tex, tex.argument()), tex.argument()
                tex.push(*[repeated] * min(int(count), _MAX_COLUMNS))
            elif letter == ">":
                opening = tex.argument()
            elif letter in ("@", "!", "<"):
                is_dash = re.fullmatch(
                    r"(?:\\[, ]|[~ ])*(?:-+|–)(?:\\[, ]?|[~ ])*", source_of(tex.argument())
                )
                if is_dash and columns:
                    columns[-1].has_dash = True
            elif letter.isalpha():
                tex.optional()
                width = value_of(tex, tex.group() or ())
                columns.append(_Column([t for t in opening if t.text != "$"], width))
                opening = []
    return columns


@COMMANDS.add(f"{_TABLES} tabbing", is_fixed=True)
def _begin_table(tex: Machine) -> None:
    name, specification, width = tex.name, list[Token](), 0.0
    if name in _WITH_WIDTH.split():
        tex.optional()
        width = value_of(tex, tex.argument())
    if name != "tabbing":
        if tex.take("to") or tex.take("spread"):
            width = take_quantity(tex)
        tex.optional()
        specification = tex.argument()
    table = _Table(_columns(tex, specification))

    def close() -> None:
        table.end_row()
        tex.flow.add_box([block for row in table.rows for block in row], tex.look)
        if name.startswith(("long", "super", "xl", "tabbing")):
            tex.flow.end_paragraph()

    if name.startswith(("long", "super", "xl", "tabbing")):
        tex.flow.end_paragraph()
    tex.flow.make_room((width or sum(column.width for column in table.columns)) / LINE_WIDTH)
    tex.open("\\table", close)
    if name == "tabbing":
        for stop in ("\\=", "\\>", "\\`", "\\'"):
            tex.define(stop, Builtin(next_cell))
        for move in ("\\+", "\\<"):
            tex.define(move, tex.meanings["\\relax"])
        tex.define("\\a", Builtin(_accent_in_tabbing))
    _open_cell(tex, table)


def _accent_in_tabbing(tex: Machine) -> None:
    tex.current = tex.current._replace(text=f"\\{tex.character().text}")
    if tex.name in ("=", "`", "'"):
        accent(tex)


@COMMANDS.add(" ".join(f"end{name}" for name in f"{_TABLES} tabbing".split()), is_fixed=True)
def _end_table(tex: Machine) -> None:
    tex.close("\\table")


def _open_cell(tex: Machine, table: _Table) -> None:
    tex.open_box("\\cell", lambda blocks: table.cells.append(blocks), table)
    if table.column < len(table.columns) and not any(
        tex.peek(n) == "\\multicolumn" for n in (0, 1)
    ):
        tex.push(table.columns[table.column].opening)


def _open_table(tex: Machine, *, through_braces: bool = False) -> _Table | None:
    """Return the table whose cell is open, unless the text is in a box or a list inside it."""
    for group in reversed(tex.groups):
        if isinstance(group.state, _Table):
            return group.state
        if group.on_close or (group.name == "{" and not through_braces):
            break
    return None


def next_cell(tex: Machine) -> None:
    if not (table := _open_table(tex, through_braces=True)):
        tex.write("&" if tex.current.text == "&" else " ")
        return
    table.column += 1
    if table.column <= len(table.columns) and table.columns[table.column - 1].has_dash:
        tex.write("–" * (not tex.flow.is_line_empty))
    else:
        tex.close("\\cell")
        _open_cell(tex, table)


@COMMANDS.add("\\ tabularnewline cr", is_fixed=True)
def _end_row(tex: Machine) -> None:
    tex.take("*")
    option = tex.optional()
    if option and not re.match(r"[-+\d.\\]", source_of(option)):  # the next line opens with a label
        tex.push("[", option, "]")
    is_spaced = value_of(tex, option or ()) > 1
    if table := _open_table(tex):
        tex.close("\\cell")
        table.end_row()
        table.is_spaced |= is_spaced
        _open_cell(tex, table)
    elif is_spaced:
        tex.flow.end_paragraph()
    else:
        tex.flow.break_line()


@COMMANDS.add("kill")
def _drop_row(tex: Machine) -> None:
    if table := _open_table(tex):
        tex.close("\\cell")
        table.cells, table.column = [], 0
        _open_cell(tex, table)


@COMMANDS.add("endfirsthead endhead endfoot endlastfoot")
def _end_repeated_rows(tex: Machine) -> None:
    """Keep a long table's first head, and drop what it repeats on each page."""
    if table := _open_table(tex):
        if table.first_head is None:
            table.first_head = len(table.rows) * tex.name.endswith("head")
        del table.rows[table.first_head :]


@COMMANDS.add("hline toprule midrule bottomrule")
def _rule(tex: Machine) -> None:
    """Note the rule under a table's first row, if that row is one cell, as a heading is."""
    if tex.name != "hline":
        tex.optional()
    table = _open_table(tex)
    if table and len(table.rows) == 1 and sum(bool(c.text) for c in table.rows[0][0].cells) == 1:
        table.rows[0][0] = replace(table.rows[0][0], is_ruled=True)
