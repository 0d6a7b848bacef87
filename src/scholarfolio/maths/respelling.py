"""LaTeX as people write it for MathJax, respelled as the LaTeX that the converter reads."""

import re
import unicodedata

from scholarfolio.maths import tex
from scholarfolio.maths.chemistry import expand_chemistry
from scholarfolio.maths.converter import has_command, refusal
from scholarfolio.maths.macros import Macros
from scholarfolio.maths.synonyms import code_point, symbol, synonyms
from scholarfolio.maths.tex import TexError, argument, option

_LENGTH = r"\s*[+-]?\s*(?:\d+\.?\d*|\.\d+)\s*(?:em|ex|pt|px|mu|mm|cm|in|pc)\s*"
_SIZED = r"(\\(?:left|right|middle|[bB]igg?[lrm]?))\s*"
#: Patterns, and their replacements.
_REWRITES = (
    (rf"\\\\\*?(?:\s*\[{_LENGTH}\])?", r"\\\\ "),
    (_SIZED + r"(?:<|\\lt(?![A-Za-z]))", r"\1\\langle "),
    (_SIZED + r"(?:>|\\gt(?![A-Za-z]))", r"\1\\rangle "),
    (_SIZED + r"\{\s*(\\[A-Za-z]+|\\?[^{}\\]|\\[{}])\s*\}", r"\1\2 "),
    (rf"\\[bB]igg?[lrm]?\s*\.|\\(?:raise|lower|moveleft|moveright){_LENGTH}", " "),
    (r"\\([hv])space\*", r"\\\1space"),
    (r"(\\(?:hspace|kern|hskip)\s*\{?\s*-?[\d.]+)\s*px", r"\1pt"),
    (r"\\(m?kern|[hm]skip)\s*\{([^{}]*)\}", r"\\\1 \2 "),
    # The converter wants "mu" after one set of spacing commands, and any other unit after the rest.
    (rf"\\(?:m?kern|[hm]skip)({_LENGTH})|\\mspace\s*\{{({_LENGTH})\}}", r"\\hspace{\1\2}"),
    (r"\\hspace(?=\s*\{[^{}]*mu\s*\})", r"\\mspace"),
    (rf"\\above(?:{_LENGTH}|\s*\{{{_LENGTH}\}})", r"\\over "),
    (r"\\root\s*(.{1,40}?)\\of(?![A-Za-z])", r"\\sqrt[\1]"),
    (r"\\verb([^A-Za-z\s])(.*?)\1", r"\\texttt{\2}"),
    (r"\\cfrac\s*\[[lcr]\]", r"\\cfrac"),
    (r"(?<!\\)\\(?:\s|\Z)", r"\\ "),
)  # fmt: skip
_TEXT = ("text", "textrm", "textbf", "textit", "textsf", "texttt")
_IN_TEXT = re.compile(r"\$((?:\\.|[^$\\])+)\$|\\\((.+?)\\\)|(\\[A-Za-z]+)|\\.|[_^&#]", re.DOTALL)
_LIMITS = re.compile(r"\s*\\(no)?limits(?![A-Za-z])")
_SCRIPT = re.compile(r"\s*([_^])")
_ALIGNED = ("align", "aligned", "alignat", "alignedat", "flalign", "split", "eqnarray")
_GATHERED = ("gather", "gathered", "multline", "multlined")
_PLAIN = ("equation", "displaymath", "math", "subequations")
_FENCES = {"": "..", "p": "()", "b": "[]", "B": (r"\{", r"\}"), "v": "||", "V": (r"\|", r"\|")}
_BRACKET = r"\s*+(\\[A-Za-z]++|\\.|[^\\{}])"
_SIDE = re.compile(rf"\\\\|\\(left|right)(?![A-Za-z]){_BRACKET}", re.DOTALL)
_FRACTION = re.compile(rf"\\(atop|over|above)withdelims{_BRACKET}{_BRACKET}", re.DOTALL)


def respell(latex: str, *, block: bool) -> str:
    latex = tex.without_comments(latex)
    if not tex.is_balanced(latex):
        raise TexError("a brace has no partner; add it, or write \\{ for a brace that is shown")
    latex = re.sub(r"(?s)\A\s*\\\[(.*)(?<!\\)\\\]\s*\Z", r"\1", latex)  # delimited twice
    own = Macros()
    latex = synonyms().expand(expand_chemistry(own.expand(own.define(latex))))
    latex = _bracket_fractions(latex)
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    return _Respeller(block).lines(_stack_rows(latex))


def is_command(name: str) -> bool:
    """Tell whether a formula may use the command of this name."""
    is_ours = name in synonyms().defined or name in ("ce", "pu", "unicode", "root", "of")
    return is_ours or has_command(name) or bool(symbol(name))


class _Respeller:
    def __init__(self, block: bool) -> None:
        self.block = block

    def lines(self, latex: str) -> str:
        """Respell a whole formula, which may have rows and cells but no environment for them."""
        rows = _rows(latex)
        if any(len(tex.split(row, "&")) > 1 for row in rows):
            return self.table("aligned", rows)
        return self.table("gathered", rows) if len(rows) > 1 else self.run("".join(rows))

    def run(self, latex: str) -> str:
        made, position, previous = [], 0, ""
        while found := tex.COMMAND.search(latex, position):
            between = latex[position : found.start()]
            previous = "" if between.strip() else previous
            text, position = self.command(latex, found)
            # The converter takes these only after an operator.
            if text in (r"\limits", r"\nolimits") and refusal(rf"{previous}{text}_a"):
                text = " "
            made += [between, previous := text]
        return "".join(made) + latex[position:]

    def command(self, latex: str, found: re.Match[str]) -> tuple[str, int]:
        name, end = found[0][1:], found.end()
        is_starred = name in ("operatorname", "tag") and latex.startswith("*", end)
        if name == "begin":
            if not (whole := tex.environment(latex, found.start())):
                raise TexError(f"\\begin{{{argument(latex, end)[0]}}} has no \\end; add it")
            return self.environment(*whole[:2]), whole[2]
        if name in ("color", "textcolor"):
            model, end = option(latex, end)
            typed, end = argument(latex, end)
            switch = r"\color" + (f"[{model}]{{{typed}}}" if model else _colour(typed.strip()))
            if name == "color":
                return switch, end
            typed, end = argument(latex, end)
            return f"{{{switch}{self.run(typed)}}}", end
        if name not in (*_TEXT, "tag", "operatorname", "mathop", "unicode"):
            is_known = not name.isalpha() or has_command(name)
            return found[0] if is_known else _literal(symbol(name)) or found[0], end
        typed, end = argument(latex, end + 1 if is_starred else end)
        if name == "tag":
            return r"\qquad" + self.text("text", typed if is_starred else f"({typed})"), end
        if name == "unicode":
            return _literal(code_point(typed)), end
        if name in _TEXT:
            return self.text(name, typed), end
        if name == "mathop":
            return self.operator(self.run(typed), latex, end, self.block)
        star = "*" if is_starred else ""
        if not refusal(call := rf"\operatorname{star}{{{typed}}}"):
            return call, end
        upright = rf"\mathrm{{{self.run(typed)}}}"
        return self.operator(upright, latex, end, self.block and is_starred)

    def operator(self, body: str, latex: str, end: int, has_limits: bool) -> tuple[str, int]:
        """Respell an operator that is more than letters, and the limits after it at ``end``."""
        if limits := _LIMITS.match(latex, end):
            has_limits, end = not limits[1], limits.end()
        while has_limits and (script := _SCRIPT.match(latex, end)):
            typed, end = argument(latex, script.end())
            if tex.COMMAND.fullmatch(typed) and latex.startswith("{", end) and refusal(typed):
                inner, end = argument(latex, end)  # as in _\mathrm{x}
                typed += f"{{{inner}}}"
            side = "under" if script[1] == "_" else "over"
            body = rf"\{side}set{{{self.run(typed)}}}{{{body}}}"
        return rf"\mathop{{{body}}}", end

    def text(self, style: str, typed: str) -> str:
        """Respell words, which may hold formulas, and signs that LaTeX would want escaped."""
        made, words, position = "", "", 0
        while found := _IN_TEXT.search(typed, position):
            words += typed[position : found.start()]
            inner, position = found[1] or found[2], found.end()
            if found[3] and (
                found[3][1:] in (*_TEXT, "textcolor") or refusal(rf"\text{{{found[3]}{{a}}}}")
            ):
                last = position
                while typed.startswith("{", position):
                    last, position = position, argument(typed, position)[1]
                inner = typed[found.start() : position]
                if found[3] == r"\textcolor":  # what it colours is still text
                    inner = rf"{typed[found.start() : last]}{{\{style}{typed[last:position]}}}"
            if inner:
                made += rf"\{style}{{{words}}}" if words else ""
                made += f"{{{self.run(inner)}}}"
                words = ""
            elif found[0][-1] in "_&#%$" or found[0] in (r"\{", r"\}"):
                words += f"\\{found[0][-1]}{{}}"  # the braces keep the space after it
            else:
                words += {"^": r"\textasciicircum{}", r"\\": " "}.get(found[0], found[0])
        rest = rf"\{style}{{{words}{typed[position:]}}}"
        return f"{{{made}{rest}}}" if made else rest

    def environment(self, name: str, body: str) -> str:
        kind, start = name.rstrip("*"), 0
        place, end = option(body, 0)
        if place in ("t", "b", "c", "l", "r") and (kind != name or not kind.endswith("matrix")):
            start = end
        if kind in ("alignat", "alignedat", "array", "darray", "subarray"):
            columns, start = argument(body, start)
        if kind in _PLAIN:
            return self.lines(body)
        rows = _rows(body[start:])
        if kind == "eqnarray":  # "a &=& b" has a column too many
            cells = (tex.split(row, "&") for row in rows)
            rows = ["&".join([row[0], " ".join(row[1:])]) for row in cells]
        if kind in _ALIGNED:
            return self.table("aligned", rows)
        if kind in _GATHERED:
            return self.lines(r"\\".join(rows))
        if kind.endswith("array"):
            return self.table(kind, rows, f"{{{_columns(columns)}}}")
        if kind.endswith("smallmatrix") and (fences := _FENCES.get(kind[:-11])):
            small = self.table(
                "matrix", [rf"\scriptstyle {row}".replace("&", r"&\scriptstyle ") for row in rows]
            )
            return rf"\left{fences[0]}{small}\right{fences[1]}"
        return self.table(kind, rows)

    def table(self, name: str, rows: list[str], columns: str = "") -> str:
        if name in ("aligned", "gathered") and any(r"\tag" in row for row in rows):
            rows = _with_tag_column(rows)
            if name == "gathered":
                name, columns = "darray", "{ccr}"
        body = r"\\ ".join(map(self.run, rows))
        return rf"\begin{{{name}}}{columns}{body}\end{{{name}}}"


def _stack_rows(latex: str) -> str:
    r"""Give the rows between ``\left`` and ``\right`` an environment of their own."""
    made, position = [""], 0
    for side in _SIDE.finditer(latex):
        made[-1] += latex[position : side.start()]
        position = side.end()
        if side[1] == "right" and len(made) > 1:
            body = made.pop()
            has_rows = len(tex.split(body, r"\\")) > 1
            made[-1] += rf"\begin{{gathered}}{body}\end{{gathered}}" if has_rows else body
        made[-1] += side[0]
        if side[1] == "left":
            made.append("")
    return "".join(made) + latex[position:]


def _bracket_fractions(latex: str) -> str:
    r"""Rewrite plain TeX's ``{a \atopwithdelims() b}`` as ``{\left({a \atop b}\right)}``."""
    while found := _FRACTION.search(latex):
        start = _group_start(latex, found.start())
        end = start + len(tex.argument(f"{{{latex[start:]}}}", 0)[0])
        fraction = rf"{latex[start : found.start()]}\{found[1]} {latex[found.end() : end]}"
        latex = rf"{latex[:start]}\left{found[2]}{{{fraction}}}\right{found[3]} {latex[end:]}"
    return latex


def _group_start(latex: str, position: int) -> int:
    """Return the offset after the brace that opens the group around ``position``."""
    starts = [0]
    for token in re.finditer(r"\\.|[{}]", latex[:position], re.DOTALL):
        if token[0] == "{":
            starts.append(token.end())
        elif token[0] == "}" and len(starts) > 1:
            starts.pop()
    return starts[-1]


def _rows(body: str) -> list[str]:
    rows = tex.split(body, r"\\")
    while rows and not rows[-1].strip():
        rows.pop()
    return rows


def _with_tag_column(rows: list[str]) -> list[str]:
    """Move each row's ``\\tag`` to a column of its own, which is set flush right."""
    cells = [tex.split(row, "&") for row in rows]
    width = max(map(len, cells))
    width += width % 2
    made, tags = [], []

    def take(name: str, typed: str) -> str:
        tags.append(f"\\{name}{{{typed}}}")
        return ""

    for row in cells:
        rest = [tex.replace_calls(cell, r"tag\*|tag", take) for cell in row]
        made.append("&".join([*rest, *[""] * (width - len(row)), "".join(tags)]))
        tags.clear()
    return made


def _columns(typed: str) -> str:
    """Reduce the description of an array's columns to their sides and rules."""
    typed = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda found: found[2] * int(found[1]), typed)
    typed = re.sub(r"[@!<>]?\{(?:[^{}]|\{[^{}]*\})*\}", "", typed)
    return re.sub(r"[^lcr|:]", "", re.sub("[pmb]", "l", typed)) or "c"


def _colour(typed: str) -> str:
    r"""Write the argument of ``\color``. Like MathJax, accept CSS's colours as well as LaTeX's."""
    if not refusal(rf"\color{{{typed}}}"):
        return f"{{{typed}}}"
    from PIL.ImageColor import getrgb

    try:
        return "[HTML]{{{:02X}{:02X}{:02X}}}".format(*(min(n, 255) for n in getrgb(typed)))
    except ValueError:
        raise TexError(f'the colour "{typed}" is unknown; use one such as red or #a0522d') from None


def _literal(text: str | None) -> str:
    if text and unicodedata.category(text[0]).startswith("M"):
        return rf"\overset{{\text{{~{text}}}}}"  # an accent
    if text and not text.isascii() and refusal(text):
        return rf"\mathbin{{\text{{{text}}}}}"
    special = {"\\": r"\backslash ", "^": r"\text{\textasciicircum}", "~": r"\sim "}
    return "".join(f"\\{c}" if c in "#$%&_{}" else special.get(c, f" {c}") for c in text or "")
