"""One rule says which spellings are the same tag, and a typed tag page keeps its lists."""

import pytest
from pypdf import PdfReader
from support import build, differences, write_files

ADA = "---\nname: Ada Okafor\n---\n"


def page(title, tags):
    return f'---\ndate: 2025-04-01\ntags: "{tags}"\n---\n# {title}\n'


def paper(title, tags):
    fields = f"author={{Okafor, Ada}}, title={{{title}}}, year=2020, keywords={{{tags}}}"
    return f"@misc{{{title}, {fields}}}\n"


FILES = {
    "index.md": ADA + ":::{talk} Spoken\n:tags: Deep_Learning\n:::\n",
    "posts/nets.md": page("Nets", "Deep learning, deep-learning, C#"),
    "projects/layers.md": page("Layers", "DEEP LEARNING, C++"),
    "refs.bib": paper("Printed", "deep learning") + paper("Brewed", "Café"),
}
TITLES = ".sf-card-title, .sf-paper-title, .sf-entry-title"


@pytest.mark.parametrize(
    ("tag", "titles"),
    [
        ("deep-learning", ["Nets", "Layers", "Printed", "Spoken"]),
        ("cafe", ["Brewed"]),
        ("c++", ["Layers"]),
        ("c#", ["Nets"]),
    ],
)
def test_every_list_goes_by_the_same_rule(make_site, tag, titles):
    names = ("{posts}", "{projects}", "{publications}", "{entries} talk")
    lists = "".join(f":::{name}\n:tags: {tag}\n:::\n" for name in names)
    site = make_site(FILES | {"all.md": f"# All\n{lists}"})
    assert site.problems == []
    assert site.texts("all.html", TITLES) == titles
    assert site.texts("posts/nets.html", ".sf-tags a") == ["Deep learning", "C#"]


@pytest.mark.parametrize("name", ["deep-learning", "deep-learning/index", "Deep_Learning"])
def test_a_typed_page_has_its_words_and_then_the_lists(make_site, name):
    site = make_site(FILES | {f"tags/{name}.md": "---\ndownloads: pdf\n---\n# Deep\n\nMy words.\n"})
    assert site.problems == site.dead_links() == []
    assert site.texts(f"tags/{name}.html", TITLES) == ["Nets", "Layers", "Printed"]
    (pdf,) = (site.out / "tags").rglob("*.pdf")
    text = PdfReader(pdf).pages[0].extract_text()
    assert text.index("My words") < text.index("Nets") < text.index("Printed")


def test_a_list_that_is_typed_there_is_not_added_and_papers_alone_suffice(make_site):
    typed = {
        "tags/deep-learning.md": "# Deep\n:::{projects}\n:tags: Deep learning\n:::\n",
        "tags/cafe.md": "# Café\n",
    }
    site = make_site(FILES | typed)
    assert site.texts("tags/deep-learning.html", TITLES) == ["Layers", "Nets", "Printed"]
    assert site.texts("tags/cafe.html", TITLES) == ["Brewed"]

    write_files(site.root, {"refs.bib": paper("Poured", "cafe")})
    assert build(site.root).texts("tags/cafe.html", TITLES) == ["Poured"]
    changed = differences(site.out, build(site.root, out=site.root.parent / "cold").out)
    assert [name for name in changed if not name.startswith(".")] == []


def test_one_label_translates_every_spelling(make_site):
    site = make_site(
        FILES | {"index.de.md": "Hallo.\n"},
        scholarfolio_languages=["en", "de"],
        scholarfolio_labels={"de": {"deep-learning": "Tiefes Lernen"}},
    )
    for name in ("posts/nets.html", "projects/layers.html"):
        assert site.texts(f"de/{name}", ".sf-tags a")[0] == "Tiefes Lernen"
    assert "Tiefes Lernen" in site.texts("de/tags/deep-learning/index.html", "h1")[0]
