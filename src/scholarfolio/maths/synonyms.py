"""Commands of plain TeX, MathJax and common packages, in terms of standard LaTeX."""

import re
from functools import cache

from scholarfolio.maths import tex
from scholarfolio.maths.chemistry import expand_chemistry
from scholarfolio.maths.macros import Macro, Macros

#: Each key lists commands, and the value is what they stand for.
_MEANINGS = {
    # Letters
    "mathbbm mathds Bbb": r"\mathbb", "pmb bm varvec": r"\boldsymbol", "mathup roman": r"\mathrm",
    "frak germ": r"\mathfrak", "Cal": r"\mathcal", "bold": r"\mathbf", "sc": r"\rm",
    "mathsfit": r"\mathsf", "mathnormal": "{#1}", "scr": r"\mathscr", "mit": r"\it", "sl": r"\it",
    "em": r"\it", "mbox hbox textnormal textup textmd textsc": r"\text", "textsl emph": r"\textit",
    "TeX": r"\text{TeX}", "LaTeX": r"\text{LaTeX}", "KaTeX": r"\text{KaTeX}",
    "textsuperscript": r"{}^{\text{#1}}", "textsubscript": r"{}_{\text{#1}}",
    # Signs
    "dotsb dotsm dotsi": r"\cdots", "dotsc dotso hdots": r"\ldots", "centerdot": r"\cdot",
    "thickapprox": r"\approx", "intop smallint": r"\int", "qed": r"\square", "textmu": r"\upmu",
    "dprime": r"{\prime\prime}", "trprime": r"{\prime\prime\prime}",
    "qprime": r"{\prime\prime\prime\prime}", "*": "*", "sp": "^", "sb": "_",
    "colon": r"\mathpunct{:}\,",
    "sun": r"\odot", "earth": r"\oplus", "la": r"\lesssim", "ga": r"\gtrsim",
    "varliminf": r"\mathop{\underline{\lim}}", "varlimsup": r"\mathop{\overline{\lim}}",
    "varinjlim": r"\mathop{\underrightarrow{\lim}}",
    "varprojlim": r"\mathop{\underleftarrow{\lim}}",
    **{
        name: rf"\operatorname{{{name}}}"
        for name in ("sech", "csch", "arccot", "arcsec", "arccsc", "sgn", "tr", "Tr", "rank",
                     "arcsinh", "arccosh", "arctanh")
    },
    # Constructions
    "substack": r"\begin{subarray}{c}#1\end{subarray}", "nicefrac sfrac": "{}^{#1}/_{#2}",
    "cancelto": r"\overset{#1}{\cancel{#2}}", "sout": r"\cancel", "fbox": r"\boxed{\text{#1}}",
    "colorbox": r"\boxed{\text{#2}}", "fcolorbox": r"\boxed{\text{#3}}", "cr newline": r"\\",
    "intertext shortintertext": r"\text{#1}\\", "skew": "{#2{#3}}", "strut": r"\mathstrut",
    "eqalign eqalignno": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}", "array": r"\begin{matrix}#1\end{matrix}",
    **{
        name: rf"\begin{{{name}}}#1\end{{{name}}}"
        for name in ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "cases")
    },
    # Fine placing, links and styles, of which only the content is kept
    "ensuremath mathclap mathllap mathrlap clap llap rlap vcenter shoveleft shoveright": "{#1}",
    "lefteqn": "{#1}", "href class style cssId": "{#2}", "raisebox": r"\text{#2}",
    "label require vspace leftroot uproot cline": "", "rule Space": "", "relax": "",
    "nonumber notag allowbreak nobreak hfil hfill boldmath unboldmath oldstyle protect xspace": "",
    "Tiny tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge qedhere": "",
}  # fmt: skip
#: The number of arguments, for commands that drop their last one.
_ARGUMENTS = {
    "label": 1, "require": 1, "vspace": 1, "leftroot": 1, "uproot": 1, "cline": 1, "rule": 2,
    "Space": 3,
}  # fmt: skip
#: Plain TeX's switches of font, which hold to the end of their group.
_SWITCH = re.compile(r"\\\\|\\(rm|bf|it|cal|sf|tt)(?![A-Za-z])")


@cache
def synonyms() -> Macros:
    macros = Macros(r"\newcommand\smash[2][]{{#2}} \newcommand\bbox[2][]{{#2}}")
    for names, body in _MEANINGS.items():
        used = max((n for n in (1, 2, 3) if f"#{n}" in body), default=0)
        macros.defined |= {name: Macro(body, _ARGUMENTS.get(name, used)) for name in names.split()}
    return macros


def in_standard_latex(latex: str) -> str:
    """Rewrite the commands that LaTeX lacks or frowns on, as far as the formula stays legible."""
    latex = tex.replace_calls(latex, "unicode", lambda _, typed: code_point(typed))
    return _without_switches(tex.COMMAND.sub(_renamed, expand_chemistry(latex)))


def _renamed(command: re.Match[str]) -> str:
    macro = synonyms().defined.get(command[0][1:])
    is_renaming = macro and not macro.arguments and "{" not in macro.body
    return macro.body if macro and is_renaming else command[0]


def _without_switches(latex: str) -> str:
    r"""Rewrite ``{\rm x}`` as ``{\mathrm{x}}``."""
    for found in reversed([each for each in _SWITCH.finditer(latex) if each[1]]):
        scope, _ = tex.argument(f"{{{latex[found.end() :]}}}", 0)
        rest = latex[found.end() + len(scope) :]
        latex = f"{latex[: found.start()]}\\math{found[1]}{{{scope.strip()}}}{rest}"
    return latex


def code_point(typed: str) -> str:
    r"""Return the character for the argument of MathJax's ``\unicode{x3b1}``."""
    if not re.fullmatch(r"x[0-9A-Fa-f]{2,5}|[0-9]{2,6}", typed):
        return typed
    char = chr(int(typed[1:], 16) if typed[0] == "x" else int(typed))
    return char if char.isprintable() else " "


def symbol(name: str) -> str | None:
    """Return the character for one of unicode-math's commands, or None for any other name."""
    from latex2mathml.symbols_parser import convert_symbol  # slow to load, and seldom needed

    code = convert_symbol(f"\\{name}")
    return chr(int(code, 16)) if code else None
