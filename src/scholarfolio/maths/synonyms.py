"""Commands of MathJax and of common packages that the converter lacks, in terms of its own."""

from functools import cache

from scholarfolio.maths.macros import Macro, Macros

#: Each key lists commands, and the value is what they stand for.
_MEANINGS = {
    # Letters
    "mathbbm mathds": r"\mathbb", "pmb": r"\boldsymbol", "mathup": r"\mathrm",
    "mathsfit": r"\mathsf", "mathnormal": "{#1}", "scr": r"\mathscr", "mit": r"\it", "sl": r"\it",
    "em": r"\it", "mbox hbox textnormal textup textmd textsc": r"\text", "textsl emph": r"\textit",
    "TeX": r"\text{TeX}", "LaTeX": r"\text{LaTeX}", "KaTeX": r"\text{KaTeX}",
    "textsuperscript": r"{}^{\text{#1}}", "textsubscript": r"{}_{\text{#1}}",
    # Signs
    "dotsb dotsm dotsi": r"\cdots", "dotsc dotso hdots": r"\ldots", "centerdot": r"\cdot",
    "thickapprox": r"\approx", "intop smallint": r"\int", "qed": r"\square", "textmu": r"\upmu",
    "dprime": r"{\prime\prime}", "trprime": r"{\prime\prime\prime}",
    "qprime": r"{\prime\prime\prime\prime}", "*": "*",
    "varliminf": r"\mathop{\underline{\lim}}", "varlimsup": r"\mathop{\overline{\lim}}",
    "varinjlim": r"\mathop{\underrightarrow{\lim}}",
    "varprojlim": r"\mathop{\underleftarrow{\lim}}",
    **{
        name: rf"\operatorname{{{name}}}"
        for name in ("sech", "csch", "arccot", "arcsec", "arccsc", "sgn", "tr", "Tr", "rank")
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
    "label require vspace leftroot uproot cline": "", "rule Space": "",
    "nonumber notag allowbreak nobreak hfil hfill boldmath unboldmath oldstyle protect xspace": "",
    "Tiny tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge qedhere": "",
}  # fmt: skip
#: The number of arguments, for commands that drop their last one.
_ARGUMENTS = {
    "label": 1, "require": 1, "vspace": 1, "leftroot": 1, "uproot": 1, "cline": 1, "rule": 2,
    "Space": 3,
}  # fmt: skip


@cache
def synonyms() -> Macros:
    macros = Macros(r"\newcommand\smash[2][]{{#2}} \newcommand\bbox[2][]{{#2}}")
    for names, body in _MEANINGS.items():
        used = max((n for n in (1, 2, 3) if f"#{n}" in body), default=0)
        macros.defined |= {name: Macro(body, _ARGUMENTS.get(name, used)) for name in names.split()}
    return macros


def symbol(name: str) -> str | None:
    """The character of one of unicode-math's commands."""
    from latex2mathml.symbols_parser import convert_symbol  # slow to load, and seldom needed

    code = convert_symbol(f"\\{name}")
    return chr(int(code, 16)) if code else None
