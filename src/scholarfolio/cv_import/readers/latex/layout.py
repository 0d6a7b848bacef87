"""Commands that lay text out: environments, headings, lists, boxes, spaces and rules."""

import re
from dataclasses import dataclass, replace

from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.readers.flow import LIST_INDENT, Flow, Look, shifted, with_field
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.quantities import (
    LINE_WIDTH,
    numeral,
    take_quantity,
    value_of,
)
from scholarfolio.cv_import.readers.latex.tokens import END_OF_FILE, Token, Tokens, source_of
from scholarfolio.cv_import.readers.latex.unknown import unknown_environment
from scholarfolio.model.styled_text import StyledText

COMMANDS = Commands()
_LEVELS = {"chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3}
#: In points. A narrower space parts words, and a wider one cells.
_WIDE = 10
_BULLETED = "itemize compactitem itemize* asparaitem"
_NUMBERED = "enumerate etaremune revnumerate compactenum enumerate* asparaenum thebibliography"
_UNMARKED = "description list trivlist compactdesc description*"


@dataclass
class _List:
    marker: str  #: with "*" for its number
    number: int = 1
    step: int = 1
    style: str = "arabic"


@COMMANDS.add("begin", is_fixed=True)
def _begin(tex: Machine) -> None:
    name = tex.word()
    if name == "document":
        _begin_document(tex)
        return
    tex.open(name)
    if f"\\{name}" in tex.meanings:
        tex.push(f"\\{name}")
    else:
        unknown_environment(tex, name)


def _begin_document(tex: Machine) -> None:
    if tex.is_in_body:  # an included file that can be typeset alone
        tex.open("document")
        return
    tex.close_to(0)
    tex.is_in_body, tex.flow, tex.look = True, Flow(), Look()
    tex.push(tex.head)


@COMMANDS.add("end", is_fixed=True)
def _end(tex: Machine) -> None:
    name = tex.word()
    if name != "document":
        tex.push(*[f"\\end{name}"] * (f"\\end{name}" in tex.meanings), "\\sf@close", "{", name, "}")
    elif any(group.name == name for group in tex.groups):
        tex.close(name)
        tex.push("\\endinput")
    else:
        tex.clear()
        tex.push("\\sf@atend")


@COMMANDS.add("sf@close")
def _close(tex: Machine) -> None:
    tex.close(tex.word())


@COMMANDS.add("sf@skipenvironment")
def _skip_environment(tex: Machine) -> None:
    name = tex.groups[-1].name if tex.groups else ""
    while tex.peek() != END_OF_FILE:
        if tex.pop().text == "\\end" and source_of(tex.argument()) == name:
            break
    tex.close(name)


@COMMANDS.add("tikzpicture tikz")
def _drawing(tex: Machine) -> None:
    """Keep the words of a drawing's nodes, which may be the name or a heading."""
    tex.optional()
    drawing = tex.group() if tex.name == "tikz" else None
    if drawing is None:
        drawing = tex.until(";" if tex.name == "tikz" else "\\end") or []
        tex.push(*["\\end"] * (tex.name != "tikz" and bool(drawing)))
    cells: list[str | Tokens] = []
    with tex.reading(drawing):
        while tex:
            if tex.pop().text in ("node", "\\node"):
                while (
                    tex.optional() is not None
                    or tex.optional("(", ")") is not None
                    or tex.take("at")
                ):
                    pass
                cells += ("\\sf@cell", "{", tex.group() or (), "}")
    tex.push(*cells)


@COMMANDS.add("begingroup bgroup", is_fixed=True)
def _begin_group(tex: Machine) -> None:
    tex.open("\\begingroup")


@COMMANDS.add("endgroup egroup", is_fixed=True)
def _end_group(tex: Machine) -> None:
    tex.close("\\begingroup")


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


@COMMANDS.add(f"{_BULLETED} {_NUMBERED} {_UNMARKED}", is_fixed=True)
def _begin_list(tex: Machine) -> None:
    name, options = tex.name, source_of(tex.optional() or ())
    marker = "•" if name in _BULLETED.split() else "*." if name in _NUMBERED.split() else ""
    if name == "list":
        options, _ = f"label={source_of(tex.argument())}", tex.argument()
    elif name == "thebibliography":
        tex.argument()
    state = _List(marker, step=-1 if name in ("etaremune", "revnumerate") else 1)
    if label := re.search(r"label *= *([^,]*)", options):
        counter = re.search(r"\\(arabic|[rR]oman|[aA]lph|the)", label[1])
        state.marker = "*." if counter else "•" * bool(label[1].strip("{} ~"))
        state.style = counter[1] if counter else state.style
    start = re.search(r"start *= *([0-9]{1,6})", options)
    state.number = int(start[1]) if start else _items_ahead(tex) if state.step < 0 else 1
    tex.flow.end_line()
    tex.open("\\list", tex.flow.end_list, state)
    tex.look = tex.look._replace(indent=tex.look.indent + LIST_INDENT, is_centred=False)


def _items_ahead(tex: Machine) -> int:
    """Count the items of a list that is numbered downwards."""
    count = depth = ahead = 0
    while depth >= 0 and (text := tex.peek(ahead)) != END_OF_FILE:
        depth += (text == "\\begin") - (text == "\\end")
        count += text == "\\item" and not depth
        ahead += 1
    tex.spend(ahead)
    return count


@COMMANDS.add(
    " ".join(f"end{name}" for name in f"{_BULLETED} {_NUMBERED} {_UNMARKED}".split()), is_fixed=True
)
def _end_list(tex: Machine) -> None:
    tex.close("\\list")


@COMMANDS.add("item", is_fixed=True)
def _item(tex: Machine) -> None:
    state = next((g.state for g in reversed(tex.groups) if isinstance(g.state, _List)), _List("•"))
    if (label := tex.optional()) is not None:
        tex.flow.start_item("")
        tex.push("\\sf@cell", "{", label, "}")
        return
    has_number = state.number > 0 or "*" not in state.marker
    tex.flow.start_item(
        state.marker.replace("*", numeral(state.number, state.style)) if has_number else "•"
    )
    state.number += state.step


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
        tex.flow.add_box(blocks, tex.look)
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
