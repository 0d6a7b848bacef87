"""A formula as plain text."""

import pytest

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
        (r"\{1,\dots,n\}", "{1,…,n}"),
    ],
)
def test_every_symbol_is_kept(latex, text):
    assert as_plain_text(latex) == text


@pytest.mark.parametrize("latex", [r"\unheardof x", r"\frac{a}", "x_1_2", "{a"])
def test_a_formula_that_cannot_be_typeset_keeps_its_source(latex):
    assert as_plain_text(latex) == latex
