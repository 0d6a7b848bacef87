"""One formula, as MathML and as Word's markup."""

import re
import unicodedata
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.maths.mathml import complaint, to_mathml
from scholarfolio.maths.omml import to_omml
from scholarfolio.maths.plain import as_plain_text


def signs(markup):
    return re.sub(
        "[\\s\u2061-\u2063\u200b\ufe00-\ufe0f]", "", "".join(fromstring(markup).itertext())
    )


def tags(markup):
    return [element.tag.rpartition("}")[2] for element in fromstring(markup).iter()]


SHOWN = {
    r"\boldsymbol{x} \mathbf{Ax} \mathscr{F} \mathbbm{1} {\bf y}": "𝒙𝐀𝐱ℱ𝟙𝐲",
    r"a \\[2pt] b": "ab",
    r"a &= b \\ &= c": "a=b=c",
    r"\begin{eqnarray} a &=& b \nonumber \end{eqnarray}": "a=b",
    r"\begin{alignat*}{2} a &= b \end{alignat*}": "a=b",
    r"\begin{equation}\begin{split} a &= b \end{split}\end{equation}": "a=b",
    r"\begin{array}[t]{@{}l*{2}{c}} a & b \end{array}": "ab",
    r"\begin{smallmatrix} a & b \end{smallmatrix}": "ab",
    r"\sum_{\substack{i \\ j}} \left< x \right>": "∑ij⟨x⟩",
    r"\text{if $x<0$, a_b & \alpha}": "ifx<0,a_b&α",
    r"\operatorname*{\mathbb{E}}_x \mathop{\max}\limits_y": "𝔼xmaxy",
    r"\color{#a0522d} x \textcolor{lightblue}{y} \small z": "xyz",
    r"\newcommand{\R}[1][2]{r^#1} \R \R[3]": "r2r3",
    r"\let\old\sin \renewcommand{\sin}{\old^2} \sin x": "sin2x",
    r"\def\a#1{\langle#1\rangle} \a x \DeclarePairedDelimiter\abs{|}{|} \abs*{y}": "⟨x⟩|y|",
    r"\newenvironment{m}{\begin{matrix}}{\end{matrix}} \begin{m} a \end{m}": "a",
    r"\text{a \textcolor{red}{b c} \textbf{d}}": "abcd",
    r"a \mkern1em b \mspace{2pt} c \kern3mu d \hspace{2mu} e \mkern-2mu f": "abcdef",
    r"\left\{ a \\ \left[ b \right] \right.": "{a[b]",
    r"\begin{aligned} a &= \left( b \\ &+ c \right) \end{aligned}": "a=(b+c)",
    r"x {a^{2} \atopwithdelims() b} {c \abovewithdelims[]1pt d} y": "x(a2b)[cd]y",
    r"a \overwithdelims\{\} b": "{ab}",
    r"x \tag*{$\Box$}": "x◻",
    "50% + x % a comment\n + y": "50%+x+y",
    r"\ce{2H2 + SO4^2- -> Na+} \pu{3 m s-1}": "2H2+SO42−→Na+3ms−1",
    r"\upalpha \twoheaduparrow \hourglass \unicode{x3b2}": "α↟⧖β",
}


@pytest.mark.parametrize(("latex", "shown"), SHOWN.items())
def test_what_is_shown(latex, shown):
    mathml = to_mathml(latex, block=True)
    assert signs(mathml) == shown
    assert set(re.findall('mathvariant="(.*?)"', mathml)) <= {"normal"}
    letters = [c for c in signs(to_omml(latex, block=True)) if unicodedata.category(c)[0] in "LN"]
    assert letters == [c for c in shown if unicodedata.category(c)[0] in "LN"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\nonesuch x", r'"\nonesuch" is unknown; correct it, or define it with \newcommand'),
        (r"\frac{a", "a brace has no partner"),
        (r"\begin{cases} a", r"has no \end"),
        (r"\def\a{\a} \a", r"\a never ends"),
        (r"\def\a{\a\a} \a", "too long"),
        (r"\color{nonesuch} x", 'the colour "nonesuch"'),
    ],
)
def test_what_is_refused(latex, cause):
    assert (to_mathml(latex), to_omml(latex, block=False)) == (None, None)
    assert cause in complaint(latex)


def test_text_stays_text():
    latex = r'\text{<script>a</script>} \href{javascript:b}{c} \style{color:red}{d} \class{"e}{f}'
    for markup in (to_mathml(latex), to_omml(latex, block=False)):
        assert signs(markup) == "<script>a</script>cdf"
        assert not re.search("<script|javascript|red|class=.(?!sf-)", markup)


@pytest.mark.parametrize(
    ("latex", "made"),
    [
        (r"\frac{a}{b}", "f num den"),
        (r"\sum_i^n x_i = 1", "nary sub sup e sSub e sub"),
        (r"\sqrt[3]{\hat x}", "rad deg e acc e"),
        (r"\lim_n \overline{x}", "limLow e lim bar e"),
        (r"\begin{pmatrix} a & b \end{pmatrix}", "d e m mr e e"),
        (r"\begin{aligned} a &= b \\ &= c \end{aligned}", "m mr e e mr e e"),
    ],
)
def test_word_gets_its_own_constructions(latex, made):
    markup = re.sub(r"<m:(\w+Pr)>.*?</m:\1>", "", to_omml(latex, block=True))
    assert [tag for tag in tags(markup) if tag not in ("r", "t")] == ["oMath", *made.split()]


@given(st.lists(st.sampled_from([*"{}^_&'$#\\\0", *" ".join(SHOWN).split()]), max_size=6))
def test_any_input_is_typeset_everywhere_or_explained(parts):
    latex = " ".join(parts)
    mathml, omml = to_mathml(latex, block=True), to_omml(latex, block=True)
    assert "\n" not in as_plain_text(latex)
    if complaint(latex, block=True):
        assert (mathml, omml) == (None, None)
    else:
        assert (tags(mathml)[0], tags(omml)[0]) == ("math", "oMath")


@pytest.mark.parametrize(
    ("latex", "rows"),
    [
        ("a+b=c", ["a", "+", "b", "=", "c"]),
        (r"{abcd = -efgh \times (ijkl)}", ["abcd=", "−efgh×", "(ijkl)"]),
        (r"\left(abcd + efgh + \frac{ijkl}{m} + nop\right)", ["(abcd+efgh+ijklm+nop)"]),
    ],
)
def test_a_long_formula_may_break_after_a_sign_but_not_within_growing_brackets(latex, rows):
    math = next(each for each in fromstring(to_mathml(latex)).iter() if each.tag.endswith("math"))
    assert ["".join(row.itertext()) for row in math] == rows
