"""Markup reads the same in a .bib file as in a service's reply."""

import pytest

from scholarfolio.bibliography.latex.writing import from_markup, from_plain


@pytest.mark.parametrize(
    ("mathml", "latex", "plain"),
    [
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", r"\sqrt[3]{x}", "³√x"),
        ("<msub><mi>T</mi><mi>c</mi></msub>", "{T}_{c}", "T_c"),
        ("<mover><mi>x</mi><mo>^</mo></mover>", r"\hat{x}", "x̂"),
        ("<mfenced><mi>a</mi><mi>b</mi></mfenced>", "(a,b)", "(a,b)"),
        ("<mi>a</mi><mo>&lt;</mo><mn>2</mn><annotation>no</annotation>", "a<2", "a<2"),
        ("<mi>n</mi><mtext> is odd</mtext>", r"n\text{ is odd}", "n is odd"),
        (
            "<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>",
            "{}^{14}C",
            "¹⁴C",
        ),
    ],
)
@pytest.mark.parametrize("route", [str, from_markup])
def test_mathml(paper, route, mathml, latex, plain):
    (span,) = paper(title=route(f"<math>{mathml}</math>")).title.spans
    assert (span.source, span.text) == (latex, plain)


def test_mathml_in_a_bib_file_may_hold_latex(paper):
    title = paper(title=r"<math><mi>\alpha</mi><mo>=</mo><mn>5</mn><mo>\%</mo></math>").title
    assert title.plain == "α=5%"


@pytest.mark.parametrize("tag", ["p", "h2", "ul", "hr"])
@pytest.mark.parametrize("route", [str, from_markup])
def test_a_block_parts_the_words_around_it(paper, route, tag):
    assert paper(title=route(f"a<{tag}>b.</{tag}>c")).title.plain == "a b. c"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("$n > 2$", ["math"]),
        ("$2^n$", ["math"]),
        ("from $5 to $6", ["text"]),
        ("US$, or else A$", ["text"]),
    ],
)
def test_dollars_in_plain_text(paper, text, kinds):
    assert [span.kind for span in paper(title=from_plain(text)).title.spans] == kinds
