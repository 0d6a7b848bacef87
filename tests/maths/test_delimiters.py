"""What is a formula in prose, and what is not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.maths.delimiters import formula_at, formula_in_latex, pieces


def formulas(text):
    return [piece.latex for piece in pieces(text) if not isinstance(piece, str)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (r"3$\times$ in $\sim$100 cups, $\pm$5 cm, H$_2$O", [r"\times", r"\sim", r"\pm", "_2"]),
        ("p $<$0.05, $2n$, $2$-norm, $k-$means, $5$", ["<", "2n", "2", "k-", "5"]),
        ("$ab + cd + ef$ and $1 - P$", ["ab + cd + ef", "1 - P"]),
        (r"Let $ x $ be $ a_1 + 2 $ or $\alpha $.", [" x ", " a_1 + 2 ", r"\alpha "]),
        ("It costs $5 and $x^2$ more", ["x^2"]),
        (r"$f = \text{1 if $x$}$ and $\$5$", [r"f = \text{1 if $x$}", r"\$5"]),
        ("$$a$$, $`b_1`$ and $c$$d$", ["a", "b_1", "c", "d"]),
        (r"\(d_i\), \( n \), \(f(x)\) and \[ y = 2x \]", ["d_i", " n ", "f(x)", " y = 2x "]),
        (r"\\(a\_1 \\{ b \\}\\) and \\[a \\\\ b\\]", [r"a_1 \{ b \}", r"a \\ b"]),
        (r"$\sigma\_D x\_i \text{a\_b}$", [r"\sigma_D x_i \text{a\_b}"]),
        (r"$\mathbf{x}\_i$ and $my\_loss$", [r"\mathbf{x}_i", r"my\_loss"]),
    ],
)
def test_formulas(text, found):
    assert formulas(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "We pay $15 an hour, or $20 at night.",
        "$5-$10, $5/$6, $.50–$1 and $1M ($2M in all)",
        "5$ or 6$, 5$-10$, 5 $ or 6 $",
        "US$ 5 or US$ 6",
        "US$, or else A$",
        "A$AP Rocky and the singer Ke$ha",
        "$ 5 / $ 6",
        "$1M (US$)",
        "from $5 to 10$",
        "$5,000 from the fund, in A$",
        "cheap ($$) or dear ($$$)",
        "$HOME/$USER and $PATH:$HOME, or $A_DIR and $B_DIR",
        r"\$x\$",
        "Use $my_var = $other, then $outcome_1 $outcome_2",
        "NSF_2020 $500,000 (PI_share=$100,000)",
        "the cell $A$1",
        r"^\d+$ and ^\w+$",
        "The PID is $$ in bash, and $$ again",
        "$$; cheap ($) or dear ($$)",
        r"Use \\[ and \\], \\( and \\), or \begin{equation} and \end{equation}.",
        "\\(a\\) first\n\\(b\\) second, \\(c\\) 2020, \\(C++\\), x\\[i_j\\]",
        "<kbd>$</kbd> x_1 <kbd>$</kbd>",
        "Costs $5 <!-- x_1$ -->",
        "$$ a_1\n:::{only} cv\nb\n:::\n$$",
        r"\[[arXiv](https://arxiv.org/abs/1_2)\] \[1\] \[2, 3\] \[x\] \[my_file\] \[sic\] \[^1\]",
        r"Okafor \(2020\), item\(s\), \(see above\), \(MIT\), \(e.g., this\), \(p. 4\)",
    ],
)
def test_prose(text):
    assert formulas(text) == []


@given(st.lists(st.sampled_from([*"$\\()[]{}` \n5x^", "$$", r"\begin{align}", r"\end{align}"])))
def test_no_text_is_lost(parts):
    text, position = "".join(parts), 0
    for piece in pieces(text):
        if isinstance(piece, str):
            assert text.startswith(piece, position)
            position += len(piece)
        else:
            assert piece.latex in text[position : piece.end] or "\\\\" in text
            position = piece.end
    assert position == len(text)


@pytest.mark.parametrize(
    "text",
    [
        "Cost ($/QALY) was lower for patients aged > 65 than cost ($/LY).",
        "Costs in US$/kg were lower (p < 0.05) than those in US$/L",
        "From $US5 million - the price of a house - to $US10 million",
        "Price ($/kWh) and price ($/MWh)",
        "In US$, or else A$",
    ],
)
def test_prose_between_currency_signs_is_text_on_a_page_and_in_a_bib_file(text):
    assert list(pieces(text)) == [text]
    assert formula_in_latex(text, text.index("$"), 1000) is None


@pytest.mark.parametrize(
    "latex",
    ["xy, yz, zx", "AA, Aa, aa", "(px, py, pz)", "f(xy, yz, zx)", "price * qty + tax", "dx dy dz"],
)
def test_a_formula_of_short_names_is_one_on_a_page_and_in_a_bib_file(latex):
    assert formula_at(f"${latex}$", 0).latex == latex
    assert formula_in_latex(f"${latex}$", 0, 1000).latex == latex
