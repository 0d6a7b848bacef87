"""A formula as plain text."""

import re
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from latex2mathml.symbols_parser import SYMBOLS

from scholarfolio.maths.mathml import complaint, typeset
from scholarfolio.maths.plain import as_plain_text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\hat\beta", "β̂"),
        (r"\widetilde{O}(\sqrt{T})", "Õ(√T)"),
        (r"\overline{xy}", "x̄ȳ"),
        (r"\|x\|_2", "‖x‖₂"),
        (r"a \ne b", "a ≠ b"),
        ("a<-b", "a<-b"),
        ("f(x, y) = -1,000", "f(x, y) = -1,000"),
        (r"O(n \log n)", "O(n log n)"),
        ("O(n log n)", "O(n log n)"),
        ("Drosophila melanogaster", "Drosophila melanogaster"),
        (r"\mathrm{in vivo}", "in vivo"),
        (r"\frac a bc", "a/b c"),
        (r"a\pmod n", "a (mod n)"),
        (r"2\frac12", "2 1/2"),
        (r"\frac{a+b}{2\pi}x", "(a+b)/(2π) x"),
        (r"\frac{1}{(a+b)(a-b)}", "1/((a+b)(a-b))"),
        (r"\frac{dy}{dx}", "dy/dx"),
        (r"{\frac ab}^2", "(a/b)²"),
        (r"\sqrt[3]{a+b}", "³√(a+b)"),
        (r"\sqrt2 x", "√2 x"),
        (r"x_{ij}^2 y_k z", "x_ij² y_k z"),
        (r"e^{-x^2/2}", "e^(-x²/2)"),
        (r"\sum_{i=1}^n x_i", "∑_(i=1)ⁿ x_i"),
        (r"{}^{14}_6\mathrm C", "¹⁴₆C"),
        (r"f''(30^\circ)", "f″(30°)"),
        (r"\binom nk", "C(n, k)"),
        (r"\begin{pmatrix}1&0\\0&1\end{pmatrix}", "(1 0; 0 1)"),
        (r"\begin{align}a &= b \tag{1}\\ c &= d\end{align}", "a = b; c = d"),
        (r"\color{red}{x}\phantom{y}\cancel{z}", "xz\u0336"),
        (r"\overline{\nabla} \underline{x} \cancel{=}", "∇\u0304x\u0332=\u0336"),
        (r"\overbrace{a+b}^{n}", "⏞(a+b)ⁿ"),
        (r"\widehat{a+b}", "(a+b)\u0302"),
        (r"\hat{x_1}\overline{y_1}", "x̂₁ȳ₁"),
        (r"\hat{=}", "=\u0302"),
        (r"{x^2}^3", "(x²)³"),
        (r"2\sqrt[3]{x}+\sqrt[k]{y}", "2 ³√x+ᵏ√y"),
        (r"\surd", "√"),
        (r"\frac{a}{bc}", "a/(bc)"),
        (r"\frac{1}{(a+b)}", "1/(a+b)"),
        (r"\frac{a}{b}(x)", "(a/b)(x)"),
        (r"a/\frac{b}{c}", "a/(b/c)"),
        (r"a\big/-{\color{red}\tfrac{b}{c}}", "a/-(b/c)"),
        (r"\frac ab \div \frac cd", "(a/b) ÷ (c/d)"),
        (r"a/\,\frac{b}{c}", "a/ (b/c)"),
        (r"a\bmod\frac{b}{c}", "a mod (b/c)"),
        (r"\frac{n}{2}!+\frac{f}{g}'", "(n/2)!+(f/g)′"),
        (r"a/b-\frac{c}{d}", "a/b-c/d"),
        (r"\frac{\partial^2f}{\partial x^2}", "∂²f/∂x²"),
        (r"\begin{cases}1,&x>0\\0&\text{else}\end{cases}", "{1, x>0; 0, else"),
        (r"\ce{H2O + CO2}", "H₂O + CO₂"),
        (r"\sin^2 x", "sin² x"),
        (r"f\colon A \to B", "f: A → B"),
        (r"\{1,\dots,n\}", "{1,…,n}"),
    ],
)
def test_every_symbol_is_kept(latex, text):
    assert as_plain_text(latex) == text


@pytest.mark.parametrize("latex", [r"\unheardof x", r"\frac{a}", "x_1_2", "{a"])
def test_a_formula_that_cannot_be_typeset_keeps_its_source(latex):
    assert as_plain_text(latex) == latex


def symbols(text):
    """Count a text's symbols, with small and styled letters as ordinary ones."""
    text = unicodedata.normalize("NFKD", text).translate(str.maketrans("−∗", "-*"))
    return Counter(re.sub("[\\s\u2061-\u2064\ufe00-\ufe0f]", "", text))


def test_no_command_for_a_symbol_is_lost():
    checked = 0
    for name in filter(re.compile(r"\\[A-Za-z]+").fullmatch, SYMBOLS):
        if complaint(name):  # it takes arguments
            continue
        shown, text = "".join(typeset(name, block=False).itertext()), as_plain_text(f"a {name} b")
        assert not symbols(shown) - symbols(text) or name == r"\surd", name
        assert text.isprintable(), name
        checked += 1
    assert checked > 2500


#: Each formula's LaTeX, and the symbols that its plain text must hold.
ATOMS = {
    "x": "x", "7": "7", r"\beta ": "β", r"\nabla ": "∇", r"\infty ": "∞", r"\mathbb{R}": "R",
    r"\mathcal{L}": "L", r"\mathfrak{g}": "g", r"\boldsymbol{\mu}": "μ", r"\text{if}": "if",
    r"\ell ": "ℓ", r"\hbar ": "ℏ", r"\operatorname{Var}": "Var", r"\log y": "logy",
}  # fmt: skip
#: Each construction, with A and B for its parts, and the symbols that it adds to theirs.
CONSTRUCTIONS = {
    r"\hat{A}B": "\u0302", r"\widetilde{A}B": "\u0303", r"\bar{A}B": "\u0304", r"\vec{A}B": "\u20d7",
    r"\dot{A}B": "\u0307", r"\ddot{A}B": "\u0308", r"\check{A}B": "\u030c", r"\overline{A}B": "\u0304",
    r"\underline{A}B": "\u0332", r"\cancel{A}B": "\u0336", r"\underbrace{A}_{B}": "⏟",
    r"\overbrace{A}^{B}": "⏞", r"\|A\|_{B}": "‖‖", r"\lvert A\rvert B": "||",
    r"\left\langle A\middle|B\right\rangle ": "⟨|⟩", r"\lfloor A\rceil B": "⌊⌉",
    r"\Bigl[A\Bigr]^{B}": "[]", r"\{A:B\}": "{:}", r"\frac{A}{B}": "/", r"\binom{A}{B}": "",
    r"\sqrt{A}B": "√", r"\sqrt[{A}]{B}": "√", r"{A}^{B}": "", r"{A}_{B}": "", r"{A}'B": "′",
    r"{}_{A}^{B}C": "C", r"\sum_{A}^{B}": "∑", r"\oint_{A}B": "∮", r"\lim_{A}B": "lim",
    r"\begin{bmatrix}A&1\\2&B\end{bmatrix}": "[12]", r"\begin{cases}A&B\end{cases}": "{",
    r"\begin{aligned}A&=B\end{aligned}": "=", r"A\ne B": "≠", r"A\not\subset B": "⊄",
    r"A\leq B": "≤", r"A\otimes B": "⊗", r"A\xrightarrow{B}1": "→1", r"\overset{A}{\sim}B": "∼",
    r"A\pmod{B}": "(mod)", r"\boxed{A}\textcolor{red}{B}": "",
}  # fmt: skip


def built(construction, one, other):
    latex = re.sub(
        "(?<![a-z\\\\])[AB]", lambda at: (one if at[0] == "A" else other)[0], construction
    )
    return latex, CONSTRUCTIONS[construction] + one[1] + other[1]


FORMULAS = st.recursive(
    st.sampled_from(list(ATOMS.items())),
    lambda parts: st.builds(built, st.sampled_from(list(CONSTRUCTIONS)), parts, parts),
    max_leaves=8,
)


@given(FORMULAS)
def test_no_symbol_is_lost_however_constructions_nest(formula):
    latex, wanted = formula
    text = as_plain_text(latex)
    assert not symbols(wanted) - symbols(text)
    assert text.isprintable() and "\\" not in text
