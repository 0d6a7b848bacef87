"""Mathematics in a site's pages."""

import pytest
from support import build, write_files

CONF = 'extensions = ["scholarfolio"]\n'
HOME = "---\nname: Ada Okafor\n---\n\nI study tides.\n"
FONT = "_static/scholarfolio/fonts/STIXTwoMath*"
PLACES = r"""
    # Places

    ## On $\alpha$

    The height is
    $$
    h = a
    - b
    =
    c
    $$
    where $$x_1$$ is \(d_i\), \(1\), \\(e\\) or $`f_1`$, 3$\times$ over.[^n]

    ## Displays

    \[
    \int_0^1 f
    \] and on.

    ```math
    g^2
    ```

    So $$
    y
    - 1
    $$ and
    \begin{cases} a & b \end{cases}

    - An item $ i $
      $$
      j

      + k
      $$

    > $$
    > q
    > $$

    | $t$ | Price |
    |---|---|
    | $u^2$ | $5 |

    <p align="center">In HTML, $v &lt; 1$ but <code>$w$</code></p>

    ## Entries

    :::{talk} $2^n$ ways to $\sim$100, for $5 or $6
    :note: A 3$\times$ gain
    :::

    We pay $15, or $20, `$x$`. \[[arXiv](https://arxiv.org)\] \[1\]

    [^n]: With $z$.
"""
NUMBERS = r"""
    $$
    \newcommand{\norm}[1]{\left\| #1 \right\|}
    \DeclareMathOperator*{\argmin}{arg\,min}
    $$

    # Numbers

    By \eqref{tide}, $\eqref{last}$, \ref{own}, \eqref{law}, {eq}`law` and $a \overset{\eqref{tide}}{=} b$.

    \begin{equation}
    \argmin_x \norm{\RR} \label{tide}
    \end{equation}

    $$
    \begin{align}
    a &= b \label{first} \\
      &= c \nonumber \\
      &= d \label{last}
    \end{align}
    $$

    $$ x = 1 \tag{<b>7} \label{own} $$

    $$
    e
    $$ (law)
"""
POST = r"""
    ---
    title: On $\pi$
    summary: We bound $\int_0^1 x\,dx$ for $5 or $6.
    date: 2024-01-02
    ---

    Text.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("maths")
    files = {
        "conf.py": CONF + r'mathjax3_config = {"tex": {"macros": {"RR": r"\mathbb{R}"}}}',
        "index.md": HOME + "\n:::{posts}\n:::\n",
        "places.md": PLACES,
        "numbers.md": NUMBERS,
        "posts/pi.md": POST,
        "posts/lead.md": "---\ndate: 2024-01-03\n---\n# Lead\n\nSo $\\int_0^1 x\\,dx$ is $\\frac{a+b}{2}$.",
    }
    write_files(root, files)
    return build(root)


def test_every_delimiter_in_every_place(site):
    assert site.problems == []
    displays = site.texts("places.html", "article math[display=block]")
    assert [text.strip("\u2063") for text in displays] == [
        "h=a−b=c",
        "∫01f",
        "g2",
        "y−1",
        "{ab",
        "j+k",
        "q",
    ]
    assert site.texts("places.html", "article math:not([display])") == [
        *("α", "x1", "di", "1", "e", "f1", "×", "i", "t", "u2", "v<1", "2n", "∼", "×", "z")
    ]
    page = site.page("places.html")
    assert not page.select("p div")
    for formula in page.select("math"):
        formula.decompose()
    text = page.article.get_text()
    assert "\\" not in text
    assert text.count("$") == 9
    assert "and on." in text
    assert "We pay $15, or $20, $x$. [arXiv] [1]" in text
    assert "\\alpha" not in site.read("places.html")


def test_macros_numbers_and_references(site):
    assert site.texts("numbers.html", "h1") == ["Numbers#"]
    assert site.texts("numbers.html", "article p") == ["By (1), (3), <b>7, (4), (4) and a=(1)b."]
    assert site.texts("numbers.html", ".eqno") == ["(1)", "(<b>7)", "(4)"]
    first, rows = site.texts("numbers.html", "div.math math")[:2]
    assert "‖ℝ‖" in first
    assert rows == "a=b(2)=c=d(3)"
    assert len(site.page("numbers.html").select("article p a")) == 5
    assert site.dead_links() == []


def test_summaries_and_cards(site):
    assert site.page("posts/pi.html").select(".sf-lead math msubsup")
    assert site.page("index.html").select(".sf-card math msubsup")
    assert "So ∫₀¹ x dx is (a+b)/2." in site.text("index.html")
    assert site.texts("posts/pi.html", "h1") == ["On π#"]
    description = site.page("posts/pi.html").select_one("meta[name=description]")["content"]
    assert description == "We bound ∫₀¹ x dx for $5 or $6."


def test_the_font_is_published_only_with_mathematics(site, make_site):
    assert sorted(file.suffix for file in site.out.glob(FONT)) == [".txt", ".woff2"]
    bib = "@article{a, title={On %s}, author={Ada Okafor}, year=2020, journal={J}}"
    assert any(make_site({"index.md": HOME, "refs.bib": bib % "$x^2$"}).out.glob(FONT))
    assert not any(make_site({"refs.bib": bib % "tides"}).out.glob(FONT))


def test_each_mistake_is_reported_at_its_line(make_site):
    page = r"""
        ---
        summary: On $\nonesuch$
        ---
        # Notes

        A paragraph, with
        $\other{x}$ and
        \eqref{missing}.

        Never closed: $\alpha + 1.

        C:\Users\ada\sum costs $5, and `$\beta` is code.
    """
    site = make_site({"index.md": HOME, "notes.md": page})
    expected = {
        2: r'"\nonesuch" is unknown',
        7: r'"\other" is unknown',
        8: 'label "missing"',
        10: r'"\alpha" is outside',
    }
    found = {int(problem.split(":")[1]): problem for problem in site.problems}
    assert found.keys() == expected.keys()
    assert all(cause in found[line] for line, cause in expected.items())


def test_a_macro_changed_in_conf_py_reaches_a_rebuild(make_site):
    conf = CONF + 'mathjax3_config = {"tex": {"macros": {"v": ["%s^#1", 1]}}}'
    make_site({"conf.py": conf % "a", "index.md": HOME + r"$\v2$"})
    assert make_site({"conf.py": conf % "bb"}).texts("index.html", "math") == ["bb2"]


def test_mathjax_gets_formulas_as_typed(make_site):
    site = make_site({"index.md": HOME, "numbers.md": NUMBERS}, html_math_renderer="mathjax")
    assert site.problems == []
    assert all(typed in site.text("numbers.html") for typed in (r"\newcommand", r"\label{tide}"))


def test_prose_about_latex_and_paths_is_no_problem(make_site):
    lines = [
        r"Pay $5, and open (x86)\Gamma or \log.",
        r"I set it in \LaTeX and paid $5.",
        r"Type \ref{fig:a} after \begin{document}.",
    ]
    site = make_site({"index.md": HOME, "notes.md": "\n\n".join(["# Notes", *lines])})
    assert site.problems == []
    assert site.texts("notes.html", "article p") == lines


def test_a_bar_that_cuts_a_formula_in_a_table_is_a_problem(make_site):
    table = "# T\n\n| a | b |\n|---|---|\n|US$|A$|\n| $P(A|B)$ | lost |\n"
    (problem,) = make_site({"index.md": HOME, "notes.md": table}).problems
    assert problem.startswith("notes.md:6: ") and r"write \vert" in problem


def test_an_equation_for_the_cv_leaves_no_gap_on_the_web(make_site):
    cv = "# CV\n\n:::{only} cv\n$$ a \\label{a} $$\n:::\n\n$$ b \\label{b} $$\n\nBy \\eqref{b}."
    site = make_site({"index.md": HOME, "cv.md": cv})
    assert site.texts("cv.html", ".eqno") == ["(1)"] and "By (1)." in site.text("cv.html")


def test_a_malformed_formula_in_a_bib_gets_a_note(make_site):
    bib = "@article{a, author={Ada Okafor}, year=2020,\n title={On \\emph{$x^a^b$} and $y^2$}}"
    site = make_site({"index.md": HOME, "refs.bib": bib})
    (note,) = (line for line in site.log.splitlines() if "the formula" in line)
    assert site.problems == [] and "refs.bib:2: " in note and '"x^a^b" in its title' in note


def test_macros_of_conf_py_hold_in_the_formulas_of_front_matter_and_papers(make_site):
    conf = CONF + 'mathjax3_config = {"tex": {"macros": {"v": ["%s^#1", 1], "own": "x"}}}'
    bib = r"""
        @preamble{"\newcommand{\own}{y}"}
        @article{a, author={Ada Okafor}, year=2020, journal={Seas},
          title={\v{S}ip, \(\v2\), \ensuremath{\v3} and $\v4\own$ for \$5}}
    """
    post = "---\ntitle: On $\\v2$\nsummary: By $\\v{3}$\ndate: 2024-01-02\n---\nText."
    files = {"index.md": HOME, "refs.bib": bib, "posts/a.md": post}
    make_site({**files, "conf.py": conf % "a"})
    site = make_site({"conf.py": conf % "bb"})  # a rebuild
    assert site.problems == []
    assert "Šip, bb², bb³ and bb⁴y for $5" in site.texts("papers/a/index.html", "title")[0]
    assert "On bb²" in site.texts("posts/a.html", "title")[0]
    assert site.page("posts/a.html").select_one("meta[name=description]")["content"] == "By bb³"


def test_a_macro_of_conf_py_that_never_ends_is_reported_where_it_is_used(make_site):
    conf = CONF + r'mathjax3_config = {"tex": {"macros": {"a": r"\a"}}}'
    bib = r"@article{a, author={Ada Okafor}, year=2020, title={On $\a$}}"
    page = "---\nsummary: On $\\a$\n---\n# Notes"
    site = make_site({"conf.py": conf, "index.md": HOME, "refs.bib": bib, "notes.md": page})
    places = [each.split(": ")[0] for each in site.problems if "does not use itself" in each]
    assert sorted(places) == ["notes.md:2", "refs.bib:1"]


def test_a_title_keeps_the_spaces_of_its_words_and_its_units_in_dollars(make_site):
    title = r"$\mathit{in vivo}$, ${\rm de novo}$, $\mathrm{d x}$, cost [$] and gain [$/t]"
    bib = f"@article{{a, author={{Ada Okafor}}, year=2020, title={{{title}}}}}"
    site = make_site({"index.md": HOME, "refs.bib": bib})
    assert site.texts("papers/a/index.html", "h1") == [
        "𝑖𝑛 𝑣𝑖𝑣𝑜, de novo, dx, cost [$] and gain [$/t]"
    ]
