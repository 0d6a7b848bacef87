"""Markdown comes through, and what cannot is a problem."""

import io
import json
import unicodedata

import typst
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from support import build

from scholarfolio.documents.pdf.stage import LIBRARY
from scholarfolio.maths.tree import formula

FONTS = typst.Fonts(include_system_fonts=False)
BIB = r"""
@article{one, author={Okafor, Ada}, title={Sorting in $O(n \log n)$}, journal={Notes}, year=2024,
  doi={10.1000/one}}
"""


def png(size=(60, 20)):
    Image.new("RGB", size, "teal").save(data := io.BytesIO(), "png")
    return data.getvalue()


def plain(text):
    """Mathematical letters as ordinary ones, and no spaces."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def test_blocks_and_inline_styles(make_cv):
    page = """
        # CV
        Some *slanted*, **heavy**, `typed`, ~~struck~~ and <b>tagged</b> words.[^n] Again.[^n]

        [^n]: The small print.

        3. third
           - inner
        4. fourth

        Term
        : Its meaning.

        | Course | Size |
        |--------|-----:|
        | Logic  |   40 |

        > A quotation.

        :::{admonition} Note
        Take care.
        :::

        :::{dropdown} Folded
        Unfolded.
        :::

        ```python
        print(1)
        ```
    """
    _, pdf = make_cv(page)
    assert (
        "3. third • inner 4. fourth Term Its meaning. Course Size Logic 40 A quotation. "
        "Note Take care. Folded Unfolded. print(1)"
    ) in pdf.text
    assert pdf.text.count("The small print.") == 1
    assert pdf.set_in("Italic") == ["slanted"]
    assert pdf.set_in("Serif-Bold") == ["heavy", "tagged"]
    assert pdf.set_in("Mono")[0] == "typed"


def test_typst_syntax_stays_text(make_cv):
    typed = "#panic() @ref $5 a * b _ <x> // c /* d ] ) \\n = + ~"
    page = f"# CV\n\n:::{{award}} {typed}\n:role: {typed}\n:note: {typed}\n\nBody {typed}\n:::\n"
    _, pdf = make_cv(page, {"index.md": f"---\nname: Ada Okafor\nrole: '{typed}'\n---\n"})
    assert plain(pdf.text).count(plain(typed)) == 5


def test_a_paragraph_longer_than_a_page_is_whole(make_cv):
    words = [f"w{n}x" for n in range(3000)]
    _, pdf = make_cv(f"# CV\n\n:::{{service}} Reviewer\n{' '.join(words)}\n:::\n")
    assert len(pdf.pages) > 2
    assert set(words) <= set(pdf.text.split())


FORMULAS = [
    r"\sum_{i=1}^n \frac{a}{b} \sqrt[3]{x} \sqrt{y} \int_0^1 \lim_{x\to0} f''(x)",
    r"\hat x \bar y \overline{ab} \vec v \underbrace{a+b}_{c} \overbrace{d}^e \underline x",
    r"\mathbb{R} \mathcal{O} \mathbf{AB1} \mathrm{CO}_2 \text{ if } \operatorname{tr} \mathsf{xy}",
    r"\left(\frac12\right) \big[ \binom nk \left.x\right| \not= \not\in \quad \! {}^{14}C",
    r"\begin{pmatrix}a&b\\c\end{pmatrix} \begin{cases}1&x>0\\0\end{cases}",
    r"\begin{aligned}a&=b\\c&=d\end{aligned}",
    r"\boxed{x} \cancel{y} \phantom{z} \color{red}{w} \xrightarrow{f} \overset{a}{b} \#",
]


def test_mathematics_is_typeset_in_text_and_titles(make_cv):
    every = "\n\n".join(f"Inline ${each}$.\n\n$$\n{each}\n$$" for each in FORMULAS)
    page = "# CV\n\nSo $E = mc^2$ and $\\text{a @b}$.\n\n$$\n\\alpha + \\beta\n$$ (sum)\n\n" + every
    _, pdf = make_cv(page, {"refs.bib": BIB})
    text = plain(pdf.text)
    assert "SoE=mc2anda@b.α+β(1)" in text
    assert "SortinginO(nlogn)" in text
    assert "\\" not in text
    assert "𝐸" in "".join(pdf.set_in("Math"))


def test_macros_tags_and_references_mean_the_same(make_cv):
    page = r"""
        # CV

        $$\newcommand{\half}[1]{\frac{#1}{2}}$$

        By \eqref{own}, a 3$\times$ gain in $\boldsymbol{x}$:
        $$ \half{y} \tag{7a} \label{own} $$
    """
    _, pdf = make_cv(page)
    assert "By(7a),a3×gaininx:y2(7a)" in plain(pdf.text)
    assert "𝒙" in pdf.text


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"x1^_{}&'", *(w for f in FORMULAS for w in f.split())]), max_size=5)
)
def test_typst_sets_any_formula_that_we_accept(pieces):
    parts = formula(" ".join(pieces), block=True)
    made = parts is not None and {"latex": "", "block": True, "parts": parts}
    assume(made)
    source = b'#import "math.typ": formula\n#formula(json(bytes(sys.inputs.made)))'
    pdf = typst.compile(
        source, root=LIBRARY, font_paths=FONTS, sys_inputs={"made": json.dumps(made)}
    )
    assert pdf.startswith(b"%PDF")


LINKS = """
    # CV
    {cite:t}`one`, {paper}`the paper <one>`, {person}`li`, {project}`atlas`, [](projects/atlas.md),
    {download}`data <data.csv>`, [elsewhere](https://example.org/else).

    :::{talk} Talk
    :slides: slides.pdf
    :::
"""
LINKED = {
    "refs.bib": BIB,
    "people/li.md": "---\nname: Li Wen\nurl: https://example.org/li\n---\n",
    "projects/atlas.md": "# Atlas\n",
    "data.csv": "1\n",
    "slides.pdf": b"%PDF",
}
ELSEWHERE = {"https://doi.org/10.1000/one", "https://example.org/li", "https://example.org/else"}


def test_links_without_a_base_url_lead_only_off_the_site(make_cv):
    _, pdf = make_cv(LINKS, LINKED)
    assert plain("Okafor [2024], the paper, Li Wen, Atlas, Atlas, data, elsewhere.") in plain(
        pdf.text
    )
    assert pdf.links == ELSEWHERE


def test_links_with_a_base_url_lead_to_files_that_exist(make_site, read_cv):
    base = "https://example.org/site/"
    for builder in ("html", "dirhtml"):
        files = {"index.md": "---\nname: Ada Okafor\n---\n", "cv.md": LINKS, **LINKED}
        site = make_site(files, builder, html_baseurl=base)
        own = {link.removeprefix(base) for link in read_cv(site).links - ELSEWHERE}
        assert {"", "papers/one/", "slides.pdf"} < own
        assert len(own) == 5
        assert all((site.out / path).exists() for path in own)


def test_a_bibliography_and_a_warning_each_come_once(make_cv):
    page = "# CV\n\n{cite:p}`book` [gone](gone.md)\n\n```{bibliography}\n```\n"
    files = {"cited.bib": "@book{book, author={Wen, Li}, title={Only Cited}, year=1999}"}
    site, pdf = make_cv(page, files, problems=1, bibtex_bibfiles=["cited.bib"])
    assert "gone.md" in site.problems[0]
    assert pdf.text.count("Only Cited") == site.text("cv.html").count("Only Cited") == 1


def test_an_entry_brings_its_images_links_and_footnotes_from_its_page(make_cv):
    page = """
        # Awards
        :::{award} Cup
        ![The cup](cup.png) See [the rules](rules.md).[^a]
        :::

        [^a]: Shared with others.
    """
    files = {"more/awards.md": page, "more/cup.png": png(), "more/rules.md": "# Rules\n"}
    site, pdf = make_cv(files=files, html_baseurl="https://example.org/")
    assert "Shared with others." in pdf.text
    assert "https://example.org/more/rules.html" in pdf.links
    assert pdf.pages[0].images[0].image.size == (60, 20)

    (site.root / "more/cup.png").write_bytes(png((30, 30)))
    build(site.root, html_baseurl="https://example.org/")
    assert type(pdf)(site.out / "cv.pdf").pages[0].images[0].image.size == (30, 30)


def test_a_tall_image_fits_the_page(make_cv):
    _, pdf = make_cv("# CV\n\n![](tall.png)\n", {"tall.png": png((400, 2000))})
    heights = []

    def visit(operator, operands, matrix, text_matrix):
        if operator == b"Do":
            heights.append(abs(matrix[3]))

    for page in pdf.pages:
        page.extract_text(visitor_operand_before=visit)
    assert 300 < max(heights) < pdf.pages[0].mediabox.height


def test_what_cannot_be_shown_is_a_problem_on_every_build(make_cv):
    page = """
        # CV

        <iframe src="https://example.org/video"></iframe>

        ![far](https://example.org/far.png)

        ![broken](broken.png)

        <table><tr><td>kept</td><td>words</td></tr></table>

        ```{toctree}
        other
        ```
    """
    files = {"broken.png": b"not a picture", "other.md": "# Other\n"}
    site, pdf = make_cv(page, files, problems=5)
    assert [line.split(": ")[0] for line in site.problems] == [
        f"cv.md:{n}" for n in (7, 3, 5, 9, 11)
    ]
    assert all(line.endswith("[scholarfolio.cv]") for line in site.problems[1:])
    assert "damaged" in site.problems[0] and "<iframe>" in site.problems[1]
    assert "far broken kept words" in pdf.text
    assert build(site.root).problems == site.problems
