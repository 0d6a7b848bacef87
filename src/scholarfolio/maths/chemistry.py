"""The common part of mhchem's ``\\ce`` and ``\\pu``, as ordinary LaTeX."""

import re

from scholarfolio.maths.tex import argument, option, replace_calls

_ARROWS = {
    "<=>>": "rightleftharpoons", "<<=>": "rightleftharpoons", "<=>": "rightleftharpoons",
    "<-->": "rightleftharpoons", "<->": "leftrightarrow", "->": "rightarrow", "<-": "leftarrow",
}  # fmt: skip
_ARROW = re.compile("|".join(_ARROWS))
_SIGNS = {"+": "+", "-": "-", "=": "=", "v": r"\downarrow ", "^": r"\uparrow "}
_WORD = re.compile(r"(?:\$[^$]*\$|\{[^{}]*\}|\\[A-Za-z]+ ?|(?!<[-=<]|->)\S)+")
_AMOUNT = re.compile(r"(\d+)/(\d+)|\d+(?:\.\d+)?|[nx](?=[A-Z]|$)")
_PIECE = re.compile(
    r"\$(?P<maths>[^$]*)\$|(?P<script>[_^])(?P<level>\{[^{}]*\}|\d*[+-]|\d+|\\?\w)"
    r"|(?P<count>\d+)|(?P<charge>[+-]+)(?=$|[)\]]|\((?:aq|[slg])\))|(?P<dot>[*.·]\d*)"
    r"|(?P<letters>[A-Za-z]+)|\\[A-Za-z]+ ?|\\?."
)
_BONDS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}"}


def expand_chemistry(latex: str) -> str:
    return replace_calls(
        latex, "ce|pu", lambda name, typed: f"{{{(_reaction if name == 'ce' else _unit)(typed)}}}"
    )


def _reaction(typed: str) -> str:
    made, position, follows_word = "", 0, False
    while position < len(typed):
        if arrow := _ARROW.match(typed, position):
            above, position = option(typed, arrow.end(), spaced=False)
            below, position = option(typed, position, spaced=False)
            name, follows_word = _ARROWS[arrow[0]], False
            if above is None:
                made += f"\\{name} "
            else:
                made += f"\\x{name}[{{{_reaction(below or '')}}}]{{{_reaction(above)}}}"
        elif word := _WORD.match(typed, position):
            gap = r"\," if follows_word else ""
            made += _SIGNS.get(word[0]) or gap + _species(word[0])
            position, follows_word = word.end(), word[0] not in _SIGNS
        else:
            made += typed[position].strip()
            position += 1
    return made


def _species(word: str) -> str:
    if word.startswith("{") and argument(word, 0)[1] == len(word):
        return rf"\text{word}"
    made = ""
    if amount := _AMOUNT.match(word):
        made = rf"\tfrac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]
        word = word[amount.end() :]
        made += r"\," if word[:1].isalpha() else ""
    for piece in _PIECE.finditer(word):
        if piece["script"]:
            level = re.sub("[A-Za-z]{2,}", r"\\mathrm{\g<0>}", piece["level"].strip("{}"))
            level = piece["level"] if "\\" in piece["level"] else level
            base = "{}" if piece.start() == 0 else ""
            made += f"{base}{piece['script']}{{{level}}}"
        elif piece["count"]:
            made += f"_{{{piece[0]}}}"
        elif piece["charge"]:
            made += f"^{{{piece[0]}}}"
        elif piece["dot"]:
            made += rf"\cdot {piece[0][1:]}"
        elif piece["letters"]:
            made += rf"\mathrm{{{piece[0]}}}"
        else:
            made += piece["maths"] or _BONDS.get(piece[0], piece[0])
    return made


def _unit(typed: str) -> str:
    typed = re.sub(r"(?<=\d)[eE]([+-]?\d+)", r"\\times10^{\1}", typed.strip())
    typed = re.sub(r"(?<=[A-Za-z])(?<!\\times)\^?(-?\d+)", r"^{\1}", typed)
    return r"\mathrm{" + re.sub(r"\s+|(?<=[A-Za-z}])[.*]", r"\\,", typed) + "}"
