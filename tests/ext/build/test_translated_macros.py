"""A page's macros in its translation."""

from pypdf import PdfReader
from support import CONF

ORIGINAL = r"""
    # CV

    ```{include} _macros.md
    ```

    ## A

    :::{talk} Why $\x$
    :title-de: Warum $\x\y$
    :when: 2021
    :::

    $$\renewcommand{\x}{2}$$

    ## B

    :::{talk} How $\x$
    :when: 2020
    :::
    """


def test_formulas_keep_the_meaning_that_the_original_gives_them(make_site):
    site = make_site({
        "conf.py": CONF + 'scholarfolio_languages = ["en", "de"]',
        "index.md": "---\nname: Ada Okafor\n---",
        "_macros.md": r"$$\newcommand{\x}{1} \newcommand{\y}{7}$$",
        "cv.md": ORIGINAL,
        "cv.de.md": "# Vita\n\nText $\\x$.\n\n$$\\newcommand{\\x}{3}$$\n\n"
        "## Y {#b}\n\nMehr $\\x$.\n\n## X {#a}\n\nText.",
    })  # fmt: skip
    assert site.problems == []
    assert site.texts("de/cv.html", "article math") == ["1", "3", "2", "17"]
    printed = PdfReader(site.out / "de/cv.pdf").pages[0].extract_text()
    assert "Warum17" in "".join(printed.split())
