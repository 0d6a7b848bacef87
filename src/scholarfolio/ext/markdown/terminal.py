"""The text that a notebook's cell prints, as a terminal would show it in the end."""

import re
from itertools import groupby

from docutils import nodes

from scholarfolio.ext.compat import extensions
from scholarfolio.model.typed_text import ESCAPE_CODE, without_controls

_TOKEN = re.compile(rf"{ESCAPE_CODE.pattern}|[^\x1b\r\n\b]+|.", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MOVE_UP = re.compile(r"\x1b\[(\d{0,4})[AF]")


def settle_printed_text(doctree: nodes.document) -> None:
    """Join the pieces in which a cell printed, and keep a progress bar's last state."""
    blocks = filter(extensions.is_printed_text, doctree.findall(nodes.literal_block))
    for holder in {id(block.parent): block.parent for block in blocks}.values():
        for is_printed, run in groupby(list(holder.children), extensions.is_printed_text):
            streams: dict[str, list[nodes.Element]] = {}
            for block in run if is_printed else ():
                assert isinstance(block, nodes.Element)
                streams.setdefault(" ".join(block["classes"]), []).append(block)
            for first, *rest in streams.values():
                first.rawsource = _on_screen("".join(each.rawsource for each in (first, *rest)))
                first[:] = [nodes.Text(first.rawsource)]
                for block in rest if first.rawsource.strip() else (first, *rest):
                    holder.remove(block)


def _on_screen(text: str) -> str:
    """Carry out returns, backspaces and moves of the cursor. Of the codes, only colours stay."""
    lines, row, is_rewritten = [""], 0, False
    for token in _TOKEN.findall(text):
        if token == "\n":
            row, is_rewritten = row + 1, True
            if row == len(lines):
                lines.append("")
        elif token == "\r":
            is_rewritten = True
        elif token == "\b":
            if not lines[row].endswith(_colour_at_end(lines[row]) or "\0"):
                lines[row] = lines[row][:-1]
        elif up := _MOVE_UP.fullmatch(token):
            row, is_rewritten = max(0, row - int(up[1] or 1)), True
        elif token in ("\x1b[2K", "\x1b[1K") or (token in ("\x1b[K", "\x1b[0K") and is_rewritten):
            lines[row] = ""
        elif _COLOUR.fullmatch(token):
            lines[row] += token
        elif token[0] != "\x1b":
            before = _colour_at_end(lines[row]) if is_rewritten else lines[row]
            lines[row], is_rewritten = before + without_controls(token), False
    return "\n".join(lines).strip("\n")


def _colour_at_end(line: str) -> str:
    """Return the last of a line's codes for colours, which holds for the text that follows."""
    found = _COLOUR.match(line, max(line.rfind("\x1b"), 0))
    return found[0] if found else ""
