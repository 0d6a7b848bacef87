"""LaTeX, HTML and mathematics in fields."""

import pytest

from scholarfolio.maths.mathml import to_mathml


def tagged(spans):
    return "".join(map(tag, spans))


def tag(span):
    if span.children:
        return f"[{f'{span.kind} {span.source}'.strip()}:{tagged(span.children)}]"
    return f"${span.source}$" if span.kind == "math" else span.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\emph{a \textbf{b}} {\it c} d", "[emph:a [strong:b]] [emph:c] d"),
        (r"CO$_2$, m$^{-2}$, 30$^\circ$C, \ce{H2O}", "CO[sub:2], m[sup:-2], 30°C, H[sub:2]O"),
        ("<jats:italic>a</jats:italic> N<inf>2</inf>", "[emph:a] N[sub:2]"),
        (r"{\textless}i{\textgreater}a{\textless}/i{\textgreater}", "[emph:a]"),
        (r"$\less$i$\greater$a$\less$/i$\greater$ {$<$}b{$>$}c", "[emph:a] [strong:c]"),
        ("&lt;i&gt;a&lt;/i&gt; &amp;amp; b &#8211; c&nbsp;d", "[emph:a] & b – c d"),
        ("{{<i>}}a{{</i>}} b", "[emph:a] b"),
        ("a<b and c>d, List<T>, <script>x</script>", "a<b and c>d, List<T>, <script>x</script>"),
        ("R&D; AT&T &copy 1", "R&D; AT&T &copy 1"),
        (
            "<mml:math><mml:msub><mml:mi>H</mml:mi><mml:mn>0</mml:mn></mml:msub></mml:math> x",
            "${H}_{0}$ x",
        ),
        ("cost ($) and income ($)", "cost ($) and income ($)"),
        ("Pay $5 and $6", "Pay $5 and $6"),
        ("US$ 5 or US$ 6, $5-$10 or $1", "US$ 5 or US$ 6, $5-$10 or $1"),
        (r"$5 for $\alpha$ and $2n$", r"$5 for $\alpha$ and $2n$"),
        (r"``a'' `b' it's ~5 km, A.~B.", "“a” ‘b’ it's ~5 km, A. B."),
        (r"?`Qu\'e? \enquote{x} \LaTeX{} \TeX is", "¿Qué? “x” LaTeX TeX is"),
        (r"Nguy{\~{\^e}}n \textmu m 3 \texttimes 4 \textalpha-x", "Nguyễn μm 3 × 4 α-x"),
        (r"{\noopsort{z}}a \textcolor{red}{b} \unheardof{c} \mbox{d}", "a b c d"),
        (
            r"\${\textbackslash}alpha\$ and \$k\$-means, \$5 or \$6",
            r"$\alpha$ and $k$-means, $5 or $6",
        ),
        (r"{\$}{\$}{\backslash}ell {\_}1{\$}{\$} x", r"$\ell _1$ x"),
        (
            r"\documentclass[12pt]{minimal} \usepackage{a} \begin{document}$$k$$\end{document}",
            "$k$",
        ),
        (r"a \textquotedblleft b\textquotesingle s \verb|x_y|", "a “b's [code:x_y]"),
        (r"\ion{C}{4} \texorpdfstring{$x$}{y}", "C IV y"),
        (
            r"\href{https://example.org}{a} \url{https://example.org/a_b}",
            "a https://example.org/a_b",
        ),
    ],
)
def test_titles(paper, typed, shown):
    assert tagged(paper(title=typed).title.spans) == shown


def test_money_is_not_mathematics(paper):
    spans = paper(title=r"$5 and $6 for $\alpha$ or $2n$").title.spans
    assert [span.source for span in spans if span.kind == "math"] == [r"\alpha", "2n"]


@pytest.mark.parametrize(
    ("typed", "source", "reading"),
    [
        (r"$\Bbb R^4$", r"\mathbb R^4", "ℝ⁴"),
        (r"\(O(n \log n)\)", r"O(n \log n)", "O(n log n)"),
        (r"${\rm WSe}_{2}$", r"{\mathrm{WSe}}_{2}", "WSe₂"),
        (r"$10^{9} M_{\sun}$", r"10^{9} M_{\odot}", "10⁹ M⊙"),
        (r"$z \ga 6$", r"z \gtrsim 6", "z ≳ 6"),
        (r"$T_{\rm eff}$", r"T_{\mathrm{eff}}", "T_eff"),
        (r"$\sqrt{s} = 13$", r"\sqrt{s} = 13", "√s = 13"),
        (r"\ensuremath{\alpha}", r"\alpha", "α"),
        (r"$\left(\frac{a}{b}\right)$", r"\left(\frac{a}{b}\right)", "(a/b)"),
        (r"$\operatorname{SL}_2(\mathbb Z)$", r"\operatorname{SL}_2(\mathbb Z)", "SL₂(ℤ)"),
        (r"$\unicode{x3b1}$", "α", "α"),
        (r"$\frac{a+b}{c}$", r"\frac{a+b}{c}", "(a+b)/c"),
        (r"$\kappa = 1$", r"\kappa = 1", "κ = 1"),
        (r"$\ce{CO2}$", r"{\mathrm{CO}_{2}}", "CO₂"),
        (r"$\hat\beta \ne 0$", r"\hat\beta \ne 0", "β̂ ≠ 0"),
        (r"$\textit{in vivo}$", r"\textit{in vivo}", "in vivo"),
        (r"$\text{if $x$}$", r"\text{if $x$}", "if x"),
        (r"$\germ g\sp2$", r"\mathfrak g^2", "𝔤²"),
        (r"$50% \ss$", r"50\% ß", "50%ß"),
        (r"$5\arcsec$", "5″", "5″"),
    ],
)
def test_mathematics(paper, typed, source, reading):
    (span,) = paper(title=typed).title.spans
    assert (span.kind, span.source, span.text) == ("math", source, reading)
    assert to_mathml(span.source)


def test_abstracts_keep_paragraphs_and_safe_links(paper):
    typed = (
        "<jats:title>Abstract</jats:title><jats:p>One\n line.</jats:p><jats:p>Two.</jats:p>\n\n"
        r"See https://example.org/a_b, [b](https://example.org/b), \href{javascript:x()}{c} "
        'and <a href="data:text/html,x">d</a>.'
    )
    assert tagged(paper(f"abstract = {{{typed}}}").abstract.spans) == (
        "One line.\n\nTwo.\n\nSee [link https://example.org/a_b:https://example.org/a_b], "
        "[link https://example.org/b:b], c and d."
    )


@pytest.mark.parametrize(("typed", "shown"), [(r"\method", "method"), (r"$\method$", r"\method")])
def test_an_unknown_command_is_shown_by_name_and_reported(read, typed, shown):
    library = read(f"@misc{{k,\n title = {{{typed}: A Test}}}}")
    assert library.papers[0].title.plain == f"{shown}: A Test"
    assert str(library.problems[0]).startswith('refs.bib:2: "k" has the unknown command \\method')
