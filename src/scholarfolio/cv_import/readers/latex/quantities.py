"""Counters and lengths, which are read so that their numbers never show as text."""

import operator
import re

from scholarfolio.cv_import.readers.latex.machine import Builtin, Commands, Machine
from scholarfolio.cv_import.readers.latex.macros import Macro
from scholarfolio.cv_import.readers.latex.tokens import Tokens, source_of

COMMANDS = Commands()
LINE_WIDTH = 520  #: in points
_UNITS = {
    "pt": 1, "bp": 1, "px": 1, "dd": 1, "pc": 12, "em": 10, "ex": 4.3, "mm": 2.85, "cm": 28.5,
    "in": 72, "mu": 0.5, "sp": 0, "filll": LINE_WIDTH, "fill": LINE_WIDTH, "fil": LINE_WIDTH,
}  # fmt: skip
_UNIT = re.compile(f"(?:true)?({'|'.join(_UNITS)})")
_WIDTHS = ("\\textwidth", "\\linewidth", "\\columnwidth", "\\hsize", "\\paperwidth", "\\fill")
#: How LaTeX and its packages name their lengths and counts.
REGISTER = re.compile(
    r"\\\w*(?:sep|skip|width|height|margin|indent|penalty|offset|size|badness|tolerance|stretch)"
    r"|\\(?:hangafter|looseness|[hv]fuzz|fill|p@|z@|pdf(?:output|gentounicode|minorversion)|c@\w+"
    r"|LT(?:left|right|pre|post))"
)
LENGTH = re.compile(
    rf"[-+ ]*(?:[\d.]+ ?(?:{_UNIT.pattern})|[\d.]*(?:{REGISTER.pattern}))(?:[-+ ].*)?"
)
COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_MOST = 2**31  # as in TeX


def take_quantity(tex: Machine, *, has_unit: bool = True) -> float:
    """Take a number or a length, in points, with any "plus" and "minus" after it."""
    sign, digits = 1, ""
    while (text := tex.peek_expanded()) in (" ", "+", "-", "--"):
        sign *= -1 if tex.pop().text == "-" else 1
    while re.fullmatch(r"[0-9]+|\." if has_unit else "[0-9]+", text) and len(digits) < 20:
        digits += tex.pop().text
        text = tex.peek_expanded()
    value = sign * (float(digits[:20]) if re.fullmatch(r"\d+\.?\d*|\.\d+", digits) else 1)
    tex.take("true")
    tex.skip_spaces()
    if digits and not has_unit:
        return value
    if digits and (unit := _UNIT.match(tex.peek_expanded())):
        rest = tex.pop().text[unit.end() :]
        tex.push(*[rest] * bool(rest))
        value *= _UNITS[unit[1]]
    elif tex.take("\\value"):
        value *= tex.numbers.get(f"\\c@{tex.word()}", 0)
    elif (name := tex.peek()) in tex.numbers or REGISTER.fullmatch(name):
        value *= tex.numbers.get(tex.pop().text, LINE_WIDTH if name in _WIDTHS else 0)
    elif not digits:
        return 0
    if has_unit and any(map(tex.take, ("plus", "minus", "\\@plus", "\\@minus"))):
        take_quantity(tex)
    return max(min(value, _MOST), -_MOST)


def value_of(tex: Machine, tokens: Tokens) -> float:
    """Work out an argument that is a quantity, or a sum of quantities."""
    with tex.reading([t for t in tokens if t.text not in (" ", "\\numexpr", "\\dimexpr", "\\the")]):
        value = LINE_WIDTH if tex.take("\\stretch") else take_quantity(tex)
        while tex.peek() in ("+", "-"):
            value += take_quantity(tex)
    return max(min(value, _MOST), -_MOST)


def assign(tex: Machine) -> None:
    r"""Read what follows a register's name, as in ``\parskip=2pt``."""
    name = tex.current.text
    if tex.take("=") or re.fullmatch(r"[-.]|[0-9]+", tex.peek()):
        tex.numbers[name] = take_quantity(tex)


@COMMANDS.add("newlength newdimen newskip newcount")
def _new_register(tex: Machine) -> None:
    name = source_of(tex.argument())
    tex.define(name, Builtin(assign), is_global=True)
    tex.numbers[name] = 0


@COMMANDS.add("setlength addtolength")
def _set_length(tex: Machine) -> None:
    is_added, name = tex.name == "addtolength", source_of(tex.argument())
    if "=" not in name:  # LaTeX accepts "\setlength{\parskip=0pt}", with no second argument.
        tex.numbers[name] = value_of(tex, tex.argument()) + is_added * tex.numbers.get(name, 0)


@COMMANDS.add("advance multiply divide")
def _advance(tex: Machine) -> None:
    name = tex.pop().text
    tex.take("by")
    amount = take_quantity(tex)
    tex.numbers[name] = tex.numbers.get(name, 0) + amount * (tex.name == "advance")


@COMMANDS.add("newcounter newtotcounter")
def _new_counter(tex: Machine) -> None:
    name, _ = tex.word(), tex.optional()
    body = [*map(tex.token, ("\\arabic", "{", name, "}"))]
    tex.define(f"\\the{name}", Macro((), body), is_global=True)


@COMMANDS.add("setcounter addtocounter stepcounter refstepcounter")
def _set_counter(tex: Machine) -> None:
    name = f"\\c@{tex.word()}"
    amount = 1 if "step" in tex.name else value_of(tex, tex.argument())
    tex.numbers[name] = amount + (tex.name != "setcounter") * tex.numbers.get(name, 0)


@COMMANDS.add("arabic roman Roman alph Alph", expands=True)
def _show_counter(tex: Machine) -> None:
    tex.push(numeral(int(tex.numbers.get(f"\\c@{tex.word()}", 0)), tex.name))


@COMMANDS.add("the number", expands=True)
def _show_register(tex: Machine) -> None:
    if tex.take("\\numexpr"):
        tex.push(str(int(value_of(tex, tex.until("\\relax", within_paragraph=True) or ()))))
    elif tex.peek() == "\\value" or tex.peek() in tex.numbers:
        tex.push(str(int(take_quantity(tex, has_unit=False))))


def numeral(number: int, style: str) -> str:
    text = "" if style.lower() == "roman" and 0 < number < 4000 else str(number)
    for letters, value in () if text else _ROMAN.items():
        count, number = divmod(number, value)
        text += letters * count
    if style.lower() == "alph" and 0 < number < 27:
        text = chr(ord("a") + number - 1)
    return text.upper() if style[0].isupper() else text
