"""Commands that lay text out: headings, boxes, spaces and rules."""

import re
from dataclasses import replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.readers.flow import LIST_INDENT, Look, shifted, with_field
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.quantities import (
    LINE_WIDTH,
    take_quantity,
    value_of,
)
from scholarfolio.cv_import.readers.latex.tokens import Token, source_of
from scholarfolio.model.styled_text import StyledText

COMMANDS = Commands()
_LEVELS = {"chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3}
#: In points. A narrower space parts words, and a wider one cells.
_WIDE = 10


@COMMANDS.add(" ".join(_LEVELS), is_fixed=True)
def _heading(tex: Machine) -> None:
    def take(blocks: list[Block]) -> None:
        lines = [cell.text for block in blocks for cell in block.cells]
        if lines:  # A heading in a margin is broken into lines by hand.
            words = [b for b in blocks if b.cells]
            is_one = all(len(block.cells) == 1 for block in words)
            cells = (Cell(StyledText.joined(lines, " ")),) if is_one else tuple(map(Cell, lines))
            tex.flow.add_box([replace(words[0], cells=cells, level=level, marker="")], Look())
        tex.flow.end_line()

    level = _LEVELS[tex.name]
    tex.take("*")
    tex.optional()
    tex.flow.end_list()
    tex.has_headings |= tex.is_in_body
    tex.enter_argument()
    tex.open_box("{", take)
    tex.look = Look()


@COMMANDS.add("par endgraf", is_fixed=True)
def _end_paragraph(tex: Machine) -> None:
    tex.flow.end_paragraph()


@COMMANDS.add("newline linebreak break", is_fixed=True)
def _break_line(tex: Machine) -> None:
    if tex.name == "linebreak":
        tex.optional()
    tex.flow.break_line()


@COMMANDS.add("sf@endline")
def _end_line(tex: Machine) -> None:
    tex.flow.end_line()


@COMMANDS.add("vspace vskip addvspace", is_fixed=True)
def _vertical_space(tex: Machine) -> None:
    tex.take("*")
    points = take_quantity(tex) if tex.name == "vskip" else value_of(tex, tex.argument())
    if points > 1 and (tex.flow.is_line_empty or tex.name == "vskip"):
        tex.flow.end_paragraph()


@COMMANDS.add("hspace hskip kern", is_fixed=True)
def _horizontal_space(tex: Machine) -> None:
    tex.take("*")
    points = value_of(tex, tex.argument()) if tex.name == "hspace" else take_quantity(tex)
    if points >= _WIDE:
        tex.flow.gap(points if points < LINE_WIDTH else LIST_INDENT)
    elif points > 1:
        tex.write(" ")
    elif points < 0 and tex.flow.is_line_empty and tex.flow.shift:
        tex.flow.gap(max(points, -tex.flow.shift))


@COMMANDS.add("centering raggedright raggedleft")
def _align(tex: Machine) -> None:
    tex.look = tex.look._replace(is_centred=tex.name == "centering")


@COMMANDS.add("sf@indent")
def _indent(tex: Machine) -> None:
    tex.look = tex.look._replace(indent=tex.look.indent + LIST_INDENT)


@COMMANDS.add("hrule vrule", is_fixed=True)
def _rule(tex: Machine) -> None:
    while any(
        tex.take(word) for side in ("height", "width", "depth") for word in (side, f"\\@{side}")
    ):
        take_quantity(tex)
    if tex.name == "hrule":
        tex.flow.add_rule(tex.current.place)
        tex.flow.end_line()


@COMMANDS.add("rule", is_fixed=True)
def _rule_in_line(tex: Machine) -> None:
    _, width, height = tex.optional(), value_of(tex, tex.argument()), value_of(tex, tex.argument())
    if width > LINE_WIDTH / 5 and height > 0:
        tex.flow.add_rule(tex.current.place)


@COMMANDS.add("hbox vbox vtop", is_fixed=True)
def _plain_box(tex: Machine) -> None:
    if tex.take("to"):
        take_quantity(tex)
        tex.push("\\sf@cell")
    elif tex.name != "hbox":
        tex.push("\\sf@cell")


@COMMANDS.add("sf@room")
def _make_room(tex: Machine) -> None:
    tex.flow.make_room(value_of(tex, tex.argument()) / LINE_WIDTH)


@COMMANDS.add("sf@box")
def _begin_box(tex: Machine) -> None:
    tex.open_box("\\box", lambda blocks: tex.flow.add_box(blocks, tex.look))


@COMMANDS.add("sf@endbox")
def _end_box(tex: Machine) -> None:
    tex.close("\\box")


@COMMANDS.add("sf@cell")
def _cell(tex: Machine) -> None:
    tex.enter_argument()
    is_centred = tex.look.is_centred
    tex.open_box("{", lambda blocks: tex.flow.add_box(blocks, tex.look))
    tex.look = tex.look._replace(is_centred=is_centred)


@COMMANDS.add("sf@field")
def _field(tex: Machine) -> None:
    field = tex.word()
    tex.enter_argument()
    tex.open_box("{", lambda blocks: tex.flow.add_box(with_field(blocks, field), tex.look))


@COMMANDS.add("sf@margin")
def _margin_note(tex: Machine) -> None:
    """Read a note in the margin. In a CV without headings, one that is no date sets a part off."""

    def take(blocks: list[Block]) -> None:
        is_words = blocks and not any(re.search(r"\d", block.text.plain) for block in blocks)
        is_apart = is_words and tex.flow.is_line_empty and not tex.has_headings
        if is_apart:
            text = StyledText.joined((block.text for block in blocks), " ")
            blocks = [replace(blocks[0], cells=(Cell(text),), is_ruled=True)]
        tex.flow.add_box([replace(block, indent=0) for block in blocks], tex.look)
        if is_apart:
            tex.flow.end_paragraph()

    tex.enter_argument()
    tex.open_box("{", take)


@COMMANDS.add("sf@below")
def _footnote(tex: Machine) -> None:
    indent = tex.look.indent + LIST_INDENT
    tex.enter_argument()
    tex.open_box("{", lambda blocks: tex.flow.add_below([shifted(b, indent) for b in blocks]))
    tex.look = Look(size=0.8)


@COMMANDS.add("sf@head sf@shown")
def _head(tex: Machine) -> None:
    r"""Show a line, or with ``\sf@shown`` words. Those of the preamble wait for the page."""
    words = [tex.token("{"), *tex.argument(), tex.token("}")]
    if tex.is_in_body:
        tex.push(words, *["\\sf@endline"] * (tex.name == "sf@head"))
    else:
        tex.head += [*words, tex.token("\\sf@endline")]


@COMMANDS.add("sf@groups")
def _join_groups(tex: Machine) -> None:
    """Give a command all the arguments in braces that follow, as one with a separator."""
    command, separator = tex.argument(), tex.argument()
    joined: list[Token] = []
    while (group := tex.group()) is not None:
        joined += [*separator, *group] if joined and source_of(group) else group
    tex.push(command, "{", joined, "}")
