"""Every label is in every catalogue, and the site follows its language."""

import re

import pytest
from samples import LAB

from scholarfolio.i18n.labels import catalogues
from scholarfolio.model.entry import ENTRY_KINDS

PAPER_KINDS = "article inproceedings book incollection phdthesis mastersthesis techreport dataset software patent misc"
LINKS = "url pdf html supp code data slides poster video website blog"


@pytest.mark.parametrize("catalogue", catalogues().values(), ids=catalogues())
def test_each_translation_has_the_slots_of_its_label(catalogue):
    assert all(catalogue.values())
    for label, translation in catalogue.items():
        assert sorted(re.findall(r"\{\w+\}", translation)) == sorted(re.findall(r"\{\w+\}", label))


def test_a_japanese_site_of_greek_content_shows_no_english(make_site):
    links = ", ".join(f"{name} = {{https://example.org/{name}}}" for name in LINKS.split())
    bib = "".join(
        f"@{kind}{{k{n}, title={{Τ{n}}}, author={{Αδα Ω and Β Γ and others}}, year={2000 + n}, pages={{1--2}},"
        f" author+an={{1=equal; 2=corresponding}}, editor={{Δ Ε}}, translator={{Ζ Η and Θ Ι}}, volume=2, number=3,"
        f" edition=2, version=1, booktitle={{Κ}}, abstract={{Λ}}, keywords={{μ}}, {links}}}\n"
        for n, kind in enumerate(PAPER_KINDS.split())
    )
    bib += "@book{soon, title={Ν}, editor={Αδα Ω}, year={in press}}\n@book{never, title={Ξ}, author={Αδα Ω}}"
    entries = "".join(
        f":::{{{kind}}} Ο\n:when: Fall 2020 - present\n:people: beta\n:papers: k1\n:projects: pi\n:::\n"
        for kind in ENTRY_KINDS
    )
    site = make_site(
        {
            "index.md": "# Ρ\n:::{publications}\n:group-by: type\n:::",
            "people/ada/index.md": f"---\nname: Αδα Ω\nemail: α@β\n---\n{entries}",
            "people/ada/all.md": "# Σ\n:::{publications}\n:::",
            "people/beta.md": "---\nname: Β Γ\nuntil: 2020\nnow: Υ\n---",
            "projects/pi.md": "# Π\n:::{paper} k1\nΦ\n:::",
            "posts/chi.md": "# Χ\n{paper}`k1`",
            "refs.bib": bib,
        },
        language="ja",
        html_baseurl="https://example.org/",
    )
    assert site.problems == []
    words = set()
    for file in site.out.rglob("*.html"):
        page = site.page(file)
        # A citation style has words of its own, such as APA's "Publication No."
        for code in page.select("pre, script, style, .headerlink, .sf-citation p"):
            code.decompose()
        for name in page.select(".sf-style-name"):
            name.string = name.string.replace("APA Style 7th edition", "")
        spoken = [
            tag.get(name, "")
            for tag in page.select("*")
            for name in ("aria-label", "title", "placeholder")
        ]
        words |= set(re.findall("[A-Za-z]{2,}", " ".join([page.get_text(" "), *spoken])))
    assert words <= {"BibTeX", "PDF", "HTML", "JavaScript", "CV"}


def test_a_site_in_german_with_a_label_of_its_own(make_site):
    cv = "# CV\n:::{position} Dozentin\n:when: März 2020 - heute\n:::\n:::{publications}\n:group-by: type\n:::"
    site = make_site(
        {**LAB, "people/ada-okafor/cv.md": cv},
        language="de",
        scholarfolio_labels={"Conference papers": "Tagungen"},
    )
    assert site.problems == []
    page = "people/ada-okafor/cv.html"
    assert site.texts(page, ".sf-when, h2") == [
        "März 2020 – heute",
        "Zeitschriftenartikel#",
        "Tagungen#",
    ]
    assert site.texts(page, ".sf-top a") == ["Personen"]
    assert site.texts("404.html", "h1") == ["Seite nicht gefunden"]
