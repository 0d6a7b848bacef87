"""The numbers of equations, which are the same on a page, in its PDF and in its Word file."""

import re

import pytest
from support import CONF, build, write_files
from test_cases import markup

HOME = "---\nname: Ada Okafor\n---\n\nI study tides.\n"
NUMBER = re.compile(r"\(\d[a-z′]*\)")
#: Each page, its numbers from top to bottom, and its last paragraph.
PAGES = {
    "nonumber": (
        r"""
        \begin{align} a &= b \nonumber \\ c &= d \\ e &= f \notag \\ g &= h \end{align}

        \begin{gather} a \nonumber \\ b \nonumber \end{gather}

        \begin{eqnarray} a &=& b \nonumber \\ &=& c \\ \end{eqnarray}

        \begin{multline} a \\ b \nonumber \end{multline}

        \begin{equation} \begin{split} a &= b \\ &= c \end{split} \notag \end{equation}

        \begin{align*} a &= b \nonumber \\ c &= d \end{align*}

        \begin{align} a &= b \tag{9} \\ c &= d \end{align}

        \begin{equation} z \label{z} \end{equation}

        By \ref{z}.
        """,
        "(1) (2) (3) (9) (4) (5)",
        "By 5.",
    ),
    "groups": (
        r"""
        \begin{equation} z \end{equation}

        \begin{subequations}
        \label{all}
        \begin{align} a &= b \\ c &= d \nonumber \\ e &= f \label{e} \end{align}

        and then we also have that $x$ obeys

        \begin{equation} g \label{g} \end{equation}
        \begin{equation*} h \end{equation*}
        \end{subequations}

        $$
        \begin{subequations} \begin{gather} a \\ b \end{gather} \label{late} \end{subequations}
        $$

        \begin{equation} y \label{y} \end{equation}

        By \ref{all}, \ref{e}, \ref{g}, \ref{late} and \ref{y}.
        """,
        "(1) (2a) (2b) (2c) (3a) (3b) (4)",
        "By 2, 2b, 2c, 3 and 4.",
    ),
    "tags": (
        r"""
        $$ a \tag{\ref{later}'} \label{early} $$

        $$ b \label{later} $$

        \begin{align*} c &= d \tag{\ref{early}'} \label{row} \\ e &= f \tag{\ref{later}b} \end{align*}

        $$ g \tag{$\ref{later}'$} $$

        By \ref{early} and \ref{row}.
        """,
        "(1′) (1) (1′′) (1b) (1′)",
        "By 1′ and 1′′.",
    ),
    "cleveref": (
        r"""
        \begin{align} a &= b \label{a} \\ c &= d \label{b} \end{align}

        By~\cref{a}, \Cref{b}, \autoref{a}, \ref*{b}, \cref{a, b}, \crefrange{a}{b}, $x\cref{a,b}$.
        """,
        "(1) (2) (1) (2) (1) (1) (2) (1) (2) (1) (2)",
        "By\xa0(1), (2), (1), 2, (1), (2), (1)–(2), x(1),\xa0(2).",
    ),
    "ties": (
        r"""
        $$ a $$ (law)

        Eq.~\ref{law}~and~$\ref{law}$, Eq.\ \ref{law}, no~{eq}`law`; ~5 stays.
        """,
        "(1) (1)",
        "Eq.\xa01\xa0and\xa01, Eq.\xa01, no\xa0(1); ~5 stays.",
    ),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("numbers")
    head = "---\ndownloads: pdf, docx\n---\n# Notes\n"
    pages = {f"{name}.md": head + re.sub("(?m)^ +", "", page[0]) for name, page in PAGES.items()}
    toctree = "\n".join([":::{toctree}", *PAGES, ":::"])
    write_files(root, {"conf.py": CONF + "numfig = True", "index.md": HOME + toctree, **pages})
    return build(root)


@pytest.mark.parametrize("name", PAGES)
def test_numbers_are_latexs_and_the_same_everywhere(site, name):
    _, numbers, references = PAGES[name]
    assert site.problems == []
    article = site.page(f"{name}.html").article
    assert article.select("section > p")[-1].get_text() == references
    for text in (
        article.get_text(),
        markup(site.out / f"{name}.pdf"),
        markup(site.out / f"{name}.docx"),
    ):
        found = NUMBER.findall(re.sub(r"\s", "", text).replace("″", "′′"))
        assert " ".join(found) == numbers


def test_every_reference_has_its_anchor_and_a_group_keeps_its_words(site):
    assert site.dead_links() == []
    assert "and then we also have that x obeys" in site.texts("groups.html", "article p")


def test_each_label_of_a_clever_reference_is_a_link(site):
    links = site.page("cleveref.html").select("article a[href^='#equation-']:not(.headerlink)")
    assert "".join(link["href"].removeprefix("#equation-") for link in links) == "abababab"


def test_a_repeated_label_is_reported_and_leads_to_the_first(make_site):
    page = r"""
        # Notes

        $$ a \label{tide} $$

        \begin{align}
        b &= c \label{row} \\
        d &= e \label{tide} \\
        f &= g \label{row}
        \end{align}

        $$ h \tag{\ref{own}} \label{own} $$

        $$ i \tag{\ref{nonesuch}} $$

        By \eqref{tide}.
    """
    site = make_site({"index.md": HOME, "notes.md": page})
    expected = {7: '"tide" too', 8: '"row" too', 11: "refers to itself", 13: '"nonesuch"'}
    found = {int(problem.split(":")[1]): problem for problem in site.problems}
    assert found.keys() == expected.keys()
    assert all(cause in found[line] for line, cause in expected.items())
    assert site.texts("notes.html", "article p") == ["By (1)."]
