"""The layouts ``bios`` and ``list`` of {people}."""

import docx
import pytest
from pypdf import PdfReader
from samples import picture
from support import CONF, build, differences, write_files

SITE = {
    "conf.py": f'{CONF}scholarfolio_languages = ["en", "ar"]\n',
    "index.md": """
        ---
        downloads: pdf, docx
        ---
        # Lab

        :::{people}
        :group: Staff
        :layout: bios
        :::

        :::{people}
        :group: alumni
        :layout: list
        :::
        """,
    "people/ada/index.md": r"""
        ---
        name: Ada Okafor
        group: Staff
        photo: ada.png
        ---
        :::{hero} Big words
        :::

        I study *tides* of $x^2$ with {person}`li`.[^1] See [notes](notes.md), [data](data.csv),
        [below](#later) and <a href="data.csv">raw</a>.<span hidden>SECRET</span>

        <!-- SECRET -->

        <div hidden>

        SECRET

        </div>

        :::{only} cv
        On paper.
        :::

        :::{only} html
        On screen.
        :::

        ![A wave](ada.png)

        ```{toctree}
        notes
        ```

        ## Later

        Not the biography.

        [^1]: A footnote.
        """,
    "people/ada/ada.png": picture(),
    "people/ada/data.csv": "1,2\n",
    "people/ada/notes.md": "# Notes\n",
    "people/li/index.md": """
        ---
        name: Li Wen
        group: Staff
        ---
        I count waves.

        :::{people}
        :people: li
        :layout: bios
        :::
        """,
    "people/li/index.ar.md": "أعدّ الأمواج.\n",
    "people/mo/index.md": "---\nname: Mo Reed\ngroup: Staff\nsummary: Builds *gauges*.\n---\n",
    "people/ned.md": "---\nname: Ned <Ash>\ngroup: Staff\nrole: Engineer\n---\n",
    "people/sam/index.md": "---\nname: Sam SECRET\ngroup: Staff\ndraft: true\n---\nSECRET\n",
    "people/kit.md": "---\nname: Kit Orrin\nrole: Postdoc\njoined: 2019\nuntil: 2023\nnow: at Example Labs\n---\n",
    "people/jo.md": "---\nname: Jo Moss\nuntil: 2021\n---\n",
    "people/pat.md": "---\nname: Pat Lune\ngroup: alumni\njoined: 2015\n---\n",
}


@pytest.fixture(scope="module", params=["html", "dirhtml"])
def site(tmp_path_factory, request):
    write_files(root := tmp_path_factory.mktemp("rows"), SITE)
    built = build(root, request.param, html_baseurl="https://example.org/")
    assert built.problems == []
    return built


def test_a_biography_is_the_opening_text_with_working_links(site):
    ada, li, mo = site.page("index.html").select(".sf-bio-text")
    assert ada.em.text == "tides" and ada.math.msup and ada.img["alt"] == "A wave"
    assert [link.text for link in ada.select("a")] == [
        "Li Wen",
        "1",
        "notes",
        "data",
        "below",
        "raw",
    ]
    assert ada.text.split()[-2:] == ["On", "screen."]
    assert (li.text.strip(), mo.em.text) == ("I count waves.", "gauges")
    assert site.dead_links() == []


def test_a_biography_has_nothing_that_its_page_hides(site):
    for name in ("index.html", "ar/index.html"):
        assert "SECRET" not in site.read(name) and "On paper" not in site.read(name)


def test_someone_with_no_page_has_initials_a_name_and_a_role(site):
    assert site.texts("index.html", ".sf-bio")[-1].endswith("Ned <Ash> Engineer")
    assert len(site.page("index.html").select(".sf-bio > .sf-avatar")) == 4


def test_each_biography_says_its_language(site):
    ada, li, _ = site.page("ar/index.html").select(".sf-bio-text")
    assert [(each["lang"], each["dir"]) for each in (ada, li)] == [("en", "ltr"), ("ar", "rtl")]
    assert li.text.strip() == "أعدّ الأمواج."


def test_a_list_has_roles_years_and_where_people_are_now(site):
    assert site.texts("index.html", ".sf-roll li") == [
        "Kit Orrin Postdoc · now at Example Labs 2019 – 2023",
        "Jo Moss until 2021",
        "Pat Lune 2015",
    ]


def test_documents_have_both_layouts_as_read_for_print(site):
    pdf = PdfReader(site.out / "index.pdf").pages[0]
    word = docx.Document(site.out / "index.docx")
    for text in (pdf.extract_text(), " ".join(each.text for each in word.paragraphs)):
        words = " ".join(text.split())
        assert "On paper." in words and "I count waves." in words and "Builds gauges" in words
        assert "Kit Orrin, Postdoc, 2019 – 2023, now at Example Labs" in words
        assert not any(each in words for each in ("SECRET", "On screen", "Not the biography"))
    links = {each.get_object().get("/A", {}).get("/URI") for each in pdf["/Annots"]}
    assert "https://example.org/people/ada/data.csv" in links


def test_search_finds_listed_people_who_have_no_page(make_site):
    files = {name: SITE[name] for name in ("people/kit.md", "people/ned.md")}
    site = make_site({**files, "index.md": SITE["index.md"], "people/index.md": "# People\n"})
    index = "".join(file.read_text("utf-8") for file in site.out.rglob("*search*/**/*.json"))
    assert "Kit Orrin" in index and "Engineer" in index


def test_a_rebuild_follows_a_translated_biography(make_site, tmp_path):
    root = make_site(SITE).root
    write_files(root, {"people/li/index.ar.md": "أعدّ *الأمواج*.\n"})
    again = build(root)
    assert again.texts("ar/index.html", ".sf-bio-text em")[1] == "الأمواج"
    assert differences(again.out, build(root, out=tmp_path / "cold").out) == []


def test_a_bibliography_stays_on_its_own_page(make_site):
    cites = "See {cite:t}`k`.\n\n```{bibliography}\n```\n"
    site = make_site(
        {
            "refs.bib": "@misc{k, author={Ada Okafor}, title={Tides}, year=2020}",
            "index.md": "# Lab\n\n:::{people}\n:layout: bios\n:::\n\n:::{entries} news\n:::\n",
            "people/ada/index.md": f"---\nname: Ada Okafor\n---\n{cites}",
            "people/li/index.md": f"---\nname: Li Wen\n---\n:::{{news}} Out\n{cites}:::\n",
        }
    )
    assert site.text("index.html").count("See Okafor") == 2
    assert "Tides" not in site.text("index.html") and site.dead_links() == []


def test_other_builders_get_plain_biographies(make_site):
    site = make_site({**SITE, "conf.py": CONF}, "text")
    assert "I count waves." in site.read("index.txt") and "Kit Orrin" in site.read("index.txt")


def test_a_biography_leaves_behind_what_serves_its_whole_page(make_site):
    text = (
        "One <style>.zqno{top:0}</style> `<style>` two.\n\n```{contents}\n```\n\n"
        '<div>Three.<script>zqno()</script><link rel="zqno"></div>\n\nFour.\n\n## Later\n'
    )
    site = make_site({
        "index.md": "# Lab\n\n:::{people}\n:layout: bios\n:::\n\n:::{people}\n:layout: list\n:::",
        "people/ada/index.md": f"---\nname: Ada Okafor\njoined: 2099\n---\n{text}",
    })  # fmt: skip
    assert site.problems == []
    assert "One <style> two. Three. Four." in site.texts("index.html", ".sf-bios")[0]
    assert "zqno" not in site.read("index.html") and "Later" not in site.text("index.html")
    assert "2099" in site.text("index.html") and "present" not in site.text("index.html")
