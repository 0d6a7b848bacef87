"""Mathematics in a field: where it ends, its standard spelling, and a plain reading."""

import re
from functools import lru_cache

from scholarfolio.bibliography.latex import symbols
from scholarfolio.bibliography.limits import MAX_FORMULA_CHARS
from scholarfolio.bibliography.syntax.braces import argument, balance
from scholarfolio.maths import tex
from scholarfolio.maths.chemistry import expand_chemistry
from scholarfolio.maths.respelling import code_point, is_command

_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_COMMAND = re.compile(r"\\(?:([A-Za-z]++)|.)")
_FONTS = {
    "rm": "mathrm", "bf": "mathbf", "it": "mathit", "cal": "mathcal", "sf": "mathsf",
    "tt": "mathtt", "sc": "mathrm",
}  # fmt: skip
_SYNONYMS = {
    "Bbb": "mathbb", "mathbbm": "mathbb", "mathds": "mathbb", "frak": "mathfrak",
    "germ": "mathfrak", "scr": "mathscr", "Cal": "mathcal", "bold": "mathbf", "bm": "boldsymbol",
    "roman": "mathrm", "mbox": "text", "hbox": "text", "textrm": "text", "textnormal": "text",
    "textup": "text", "textsc": "text", "emph": "mathit", "textit": "mathit", "textbf": "mathbf",
    "textsf": "mathsf", "texttt": "mathtt", "dfrac": "frac", "tfrac": "frac",
    "nicefrac": "frac", "sun": "odot", "earth": "oplus", "la": "lesssim", "ga": "gtrsim",
}  # fmt: skip
_REWRITES = {"sp": "^", "sb": "_", "ensuremath": "", "protect": "", "xspace": "", "relax": ""}
_OPERATORS = re.compile(r"det|dim|ker|deg|gcd|arg|hom|Pr|lg|sec|csc|cot|coth|[bp]?mod")
_LAYOUT = re.compile(r"left|right|middle|[bB]igg?[lrm]?|\w+style|(no)?limits|math(rel|bin|op|ord)")
_SCRIPTS = {
    "^": dict(zip("0123456789+-−=()ni∘′*∗†‡", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ°′**†‡", strict=True)),
    "_": dict(zip("0123456789+-−=()⊙⊕", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎⊙⊕", strict=True)),
}
_SCRIPT = re.compile(r"\\.|[_^]")
_ROOT = re.compile(r"\\sqrt\s*\[([^\[\]]+)\]")
_FRACTION = re.compile(r"\\(?:c?frac|[dt]?(binom))(?![A-Za-z])")
_STRUCTURE = re.compile(
    r"\\begin\{(?:d?array|subarray|alignat\*?)\}\{[^{}]*\}|\\(?:begin|end)\{[^{}]*\}|&"
    r"|(?P<row>\s*\\\\(?:\[[\d.]+\w\w\])?)|\\no(?:number|tag)|\\hline|\\(?:left|right)\."
    r"|(?P<kept>\\.)"
)
_FONT_CALL = re.compile(r"\\(?:math[a-z]+|text)\s*(?=\{)")


def find_formula(text: str, opener: str, start: int) -> tuple[str, int] | None:
    """The formula that starts at ``start``, after ``opener``, and the offset past its end."""
    closer, stop = _CLOSERS[opener], start + MAX_FORMULA_CHARS
    end = text.find(closer, start, stop)
    while end > 0 and closer == "$" and text[end - 1] == "\\":
        end = text.find(closer, end + 1, stop)
    source = text[start:end]
    if end < 0 or not source.strip() or balance(source) != source or "\n" in source:
        return None
    if opener[0] == "$" and is_money(source, text[end + 1 : end + 2]):
        return None
    return source, end + len(closer)


def is_money(between: str, after: str) -> bool:
    """Prices, as in "$5 and $6", "US$ 5 or US$ 6", "$5-$10" and "5$ or 6$".

    A field is TeX, so "$z $s" and "$> $5" are formulas, unlike in prose (``maths.delimiters``).
    """
    amount = between.lstrip()[:1].isdigit()
    if amount and after.isdigit() and between[-1] in " (-–/":
        return True
    if re.search(r"\\[A-Za-z]|[_^=]", between):
        return False
    words = len(re.findall(r"(?<![^\s,.])(?!log|sin|cos|mod)[^\W\d]{2,}(?![^\s,.])", between))
    return words > 2 or (words > 0 and (amount or after.isdigit() or between[0] in " ,."))


@lru_cache(maxsize=4096)
def normalise(source: str) -> str:
    """Spell plain TeX, AMS-TeX and astronomers' commands in today's LaTeX."""
    source = re.sub(r"\\unicode\{(\w+)\}", lambda found: code_point(found[1]), source)
    source = expand_chemistry(source)
    source = _COMMAND.sub(_respell, re.sub(r"(?<!\\)([%#])", r"\\\1", source))
    # "{\rm x}" becomes "{\mathrm{x}}": a declaration runs to the end of its group.
    for found in reversed(list(_COMMAND.finditer(source))):
        if font := _FONTS.get(found[1]):
            scope, end = argument("{" + source[found.end() :] + "}", 0)
            rest = source[found.end() + end - 2 :]
            source = f"{source[: found.start()]}\\{font}{{{scope.strip()}}}{rest}"
    return re.sub(r"(\\math(?:bb|cal|frak|scr|bf|rm|sf)) ++(\w)", r"\1{\2}", source).strip()


def unknown_commands(source: str) -> list[str]:
    return [name for name in _COMMAND.findall(source) if name and not _is_mathematics(name)]


@lru_cache(maxsize=4096)
def _is_mathematics(name: str) -> bool:
    is_layout = _LAYOUT.fullmatch(name) or name in ("begin", "end")
    return bool(is_layout) or symbols.is_known(name) or is_command(name)


def _respell(command: re.Match[str]) -> str:
    name = command[1]
    if name in _SYNONYMS:
        return "\\" + _SYNONYMS[name]
    if name in _REWRITES:
        return _REWRITES[name]
    if name in ("lbrace", "rbrace", "lesssim", "gtrsim") or not name:
        return command[0]
    if name in symbols.EXTRA or name == "AA" or name.startswith(("text", "up")):
        text = symbols.symbol(name)
        if text and text not in "\\{}^_~$":
            return text
    return command[0]


def as_plain_text(latex: str) -> str:
    """Any formula, as typed, in plain Unicode."""
    if len(latex) > MAX_FORMULA_CHARS:
        return "…"
    latex = tex.replace_calls(
        latex, r"tag\*|tag|label|color|textcolor|[hv]?phantom", lambda *_: " "
    )
    latex = _STRUCTURE.sub(lambda found: "; " if found["row"] else found["kept"] or " ", latex)
    return plain_formula(normalise(" ".join(latex.split()))).strip("; ")


@lru_cache(maxsize=4096)
def plain_formula(source: str) -> str:
    """Normalised LaTeX as plain Unicode, for search, feeds and the CV."""
    try:
        return " ".join(_read(source).split())
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        # pylatexenc trips in many ways over a command that lacks its arguments.
        return " ".join(re.sub(r"[\\{}]", " ", source).split())


def _read(source: str) -> str:
    source = _ROOT.sub(r"{}^{\1}\\sqrt", source)  # pylatexenc would leave a root's index out
    source = _with_slashes(source)
    pieces, scripts, position = [], [], 0
    while found := _SCRIPT.search(source, position):
        if found[0] in _SCRIPTS:
            font = _FONT_CALL.match(source, found.end())
            script, end = argument(source, font.end() if font else found.end())
            scripts.append(_script(found[0], _read(script).replace(" ", "")))
            pieces += [source[position : found.start()], "\ue000"]
        else:
            pieces.append(source[position : (end := found.end())])
        position = end
    latex = _COMMAND.sub(_spell_out, "".join(pieces) + source[position:])
    plain = symbols.converter().latex_to_text(latex) if "\\" in latex else re.sub("[{}]", "", latex)
    remaining = iter(scripts)
    plain = re.sub(r"√\((\w)\)", r"√\1", plain)
    return re.sub(" *\ue000", lambda _: next(remaining, ""), plain.replace("~", " "))


def _with_slashes(source: str) -> str:
    """Fractions on one line, with the brackets that they then need."""
    made, position = "", 0
    while found := _FRACTION.search(source, position):
        above, end = tex.argument(source, found.end())
        below, end = tex.argument(source, end)
        halves = [_with_slashes(half) for half in (above, below)]
        held = [f"({half})" if _is_compound(half) else f"{{{half}}}" for half in halves]
        made += source[position : found.start()]
        made += "C({}, {})".format(*halves) if found[1] else "{{{}/{}}}".format(*held)
        position = end
    return made + source[position:]


def _is_compound(latex: str) -> bool:
    outside = re.sub(r"\([^()]*\)|[_^]\{[^{}]*\}", "", latex)
    return bool(re.search(r".[-+/]|\\(?:pm|mp|cdot|times|sum|prod|int)(?![a-z])", outside))


def _script(kind: str, text: str) -> str:
    if all(char in _SCRIPTS[kind] for char in text):
        return "".join(_SCRIPTS[kind][char] for char in text)
    return kind + (text if len(text) == 1 or text.isalnum() else f"({text})")


def _spell_out(command: re.Match[str]) -> str:
    """pylatexenc drops a command that it does not know, and the space after one that it does."""
    name = command[1]
    if not name:
        return command[0]
    if _LAYOUT.fullmatch(name):
        return ""
    spaced = command.string[command.end() : command.end() + 1] == " "
    if (text := symbols.symbol(name)) and text not in "\\{}%$&#":
        # After a letter such as \alpha the space only ends the command's name.
        spaced = spaced and command.string[command.end() + 1 : command.end() + 2] not in set(
            "=<>+-"
        )
        return command[0] if spaced and len(text) == 1 and text.isalpha() else text
    if symbols.is_known(name):
        return command[0]
    takes_argument = command.string[command.end() : command.end() + 1] == "{"
    return "" if takes_argument and not _OPERATORS.fullmatch(name) else name
