"""Lists, with their bullets, numbers and labels."""

import re
from dataclasses import dataclass

from scholarfolio.cv_import.readers.flow import LIST_INDENT
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.quantities import (
    numeral,
)
from scholarfolio.cv_import.readers.latex.tokens import END_OF_FILE, source_of

COMMANDS = Commands()
_BULLETED = "itemize compactitem itemize* asparaitem"
_NUMBERED = "enumerate etaremune revnumerate compactenum enumerate* asparaenum thebibliography"
_UNMARKED = "description list trivlist compactdesc description*"


@dataclass
class _List:
    marker: str  #: with "*" for its number
    number: int = 1
    step: int = 1
    style: str = "arabic"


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
