"""One site in English, German and Arabic."""

import io
import json
import re

import docx
import pytest
from PIL import Image
from pypdf import PdfReader
from support import CONF, build, write_files

BASE = "https://example.org/lab/"


def png(colour):
    Image.new("RGB", (9, 9), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


FILES = {
    "conf.py": CONF
    + f"""html_baseurl = "{BASE}"
scholarfolio_languages = ["en", "de", "ar"]
scholarfolio_title = {{"en": "Tide Lab", "de": "Gezeitenlabor"}}
scholarfolio_footer = {{"en": "Made by hand", "de": "Handarbeit, siehe [Forschung](research.md)"}}
scholarfolio_labels = {{"Feed": "Atom", "de": {{"Students": "Studierende", "tea": "Tee"}}}}
""",
    "index.md": """
        ---
        name: Ada Okafor
        role: Professor
        affiliation: Example University
        myst:
          substitutions: {sea: Baltic}
          enable_extensions: [substitution]
        ---

        [Deutsch](index.de.md)
        """,
    "index.de.md": "Ich messe Gezeiten: {{ sea }}. Mit {person}`kit` an {paper}`tides`.",
    "refs.bib": "@article{tides, author={Ada Okafor and Kit Orrin}, title={Tides in teacups},"
    " journal={Spills}, year=2020, pdf={files/tides.pdf}}",
    "files/tides.pdf": b"%PDF-tides",
    "files/data.csv": "1,2",
    "publications.md": "# Publications\n\n:::{publications}\n:::\n",
    "people/kit.md": "---\nname: Kit Orrin\ngroup: Students\nrole: Student\n---\n",
    "people/kit.de.md": "---\nrole: Doktorand\n---\n",
    "people/li/index.md": "---\nname: Wen Li\nrole: Fellow\n---\n\nKept words.",
    "people/li/index.ar.md": "---\nname: ون لي\n---\n",
    "research.md": """
        ---
        title: Work
        order: 1
        nosearch: true
        redirect_from: /old/
        ---
        # Research

        ## Methods

        (kettles)=
        ## Kettles

        ![Plot](b/plot.png) [data](files/data.csv)
        """,
    "research.de.md": """
        ---
        redirect_from: /alt/
        ---
        # Forschung

        ## Methoden

        ## Kessel

        ![Bild](a/plot.png) [Daten](files/data.csv) [Vita](cv.pdf)
        """,
    "a/plot.png": png("red"),
    "b/plot.png": png("blue"),
    "notes.md": """
        # Notes

        "Quoted" [methods](research.md#methods), {ref}`kettles`, [talk](talks.md#waves).
        """,
    "talks.md": """
        # Talks

        :::{talk} Waves
        :title-de: Wellen
        :at: Tide Days
        :at-de: Gezeitentage
        :where: Munich
        :where-de: München
        :when: March 2021
        :people: Wen Li
        :::
        """,
    "news.md": "# News\n\n:::{news} Old kettle\n:when: 2020\n:::\n",
    "news.de.md": "# Neues\n\n:::{news} Neuer Kessel\n:when: 2020\n:::\n",
    "cv.md": """
        ---
        downloads: docx, embed
        ---
        # CV

        ## Studies

        ::::{education} PhD
        :title-de: Promotion
        :when: 2010

        See [the thesis][thesis].[^1] ![Plot](b/plot.png)

        :::{award} Nested prize
        :::
        ::::

        ## Jobs

        :::{position} Professor
        :note-de: unbefristet
        :when: 2015
        :::

        [thesis]: https://example.org/thesis
        [^1]: With honours.
        """,
    "cv.de.md": "# Lebenslauf\n\nKurz.[^1]\n\n## Studium\n\n## Stellen\n\n[^1]: Sehr kurz.\n",
    "cv.ar.md": "# السيرة الذاتية\n",
    "papers/tides.md": "---\naffiliations: {Example Labs: 2}\n---\nOur method.",
    "papers/tides.de.md": "Unsere Methode.",
    "posts/hello.md": "---\ndate: 2021-03-04\ntags: tea\n---\n# Hello\n",
    "posts/hello.de.md": "# Hallo\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write_files(root := tmp_path_factory.mktemp("languages"), FILES)
    return build(root, language="fr")  # as Read the Docs would pass it


def hrefs(site, name, selector):
    return [each["href"] for each in site.page(name).select(selector)]


def test_it_is_sound(site):
    assert site.problems == []
    assert site.dead_links() == []
    assert not list(site.out.rglob("*.de.*"))


def test_each_language_has_its_frame(site):
    marks = [site.page(f"{f}index.html").html for f in ("", "de/", "ar/")]
    assert [(m["lang"], m.get("dir")) for m in marks] == [("en", None), ("de", None), ("ar", "rtl")]
    assert site.texts("de/research.html", "title") == ["Forschung · Gezeitenlabor"]
    assert site.texts("ar/research.html", "title") == ["Research · Tide Lab"]
    menu = site.texts("de/index.html", ".sf-top > ul > li > a")
    assert menu[:3] == ["Forschung", "Personen", "Publikationen"]
    assert "Handarbeit" in site.texts("de/index.html", "footer")[0]
    assert hrefs(site, "de/index.html", "footer div a") == ["../de/research.html"]
    assert "Atom" in site.texts("index.html", "footer")[0]
    assert "Atom" not in site.texts("de/index.html", "footer")[0]
    titles = [
        site.page(f"{f}research.html").select_one(".headerlink")["title"] for f in ("", "de/")
    ]
    assert titles == ["Link to this heading", "Link zu dieser Überschrift"]


def test_front_matter_is_inherited(site):
    assert all(w in site.text("de/index.html") for w in ("Example University", "Gezeiten: Baltic"))
    assert site.texts("de/posts/hello.html", ".sf-tags a") == ["Tee"]
    assert all(
        w in site.text("de/papers/tides/index.html") for w in ("Example Labs", "Unsere Methode")
    )
    assert "4. März 2021" in site.text("de/posts/hello.html")
    assert all(w in site.text("de/people/index.html") for w in ("Studierende", "Doktorand"))
    assert all(w in site.text("ar/people/li/index.html") for w in ("ون لي", "Fellow", "Kept words"))


def test_a_page_with_no_translation_keeps_its_language(site):
    article = site.page("ar/notes.html").article
    assert (article["lang"], article["dir"]) == ("en", "ltr")
    assert "“Quoted”" in site.text("de/notes.html")
    assert not site.page("de/research.html").article.get("lang")
    assert 'not translated into "de", and so shown in "en": notes.md, ' in site.log
    assert site.log.count('not translated into "de"') == 1


def test_links_stay_in_the_language(site):
    assert hrefs(site, "de/notes.html", "article p a") == [
        "research.html#methoden",
        "../de/research.html#kessel",
        "talks.html#waves",
    ]
    assert site.texts("de/notes.html", "article p a")[1] == "Kessel"
    assert hrefs(site, "index.html", "article p a")[-1] == "de/index.html"
    for path in (site.out / "de").rglob("*.html"):
        for link in site.page(path).select("body a[href]:not([hreflang])"):
            target = (path.parent / link["href"].partition("#")[0]).resolve()
            assert target.suffix != ".html" or target.is_relative_to(site.out / "de"), path


def test_entries_are_translated_in_place(site):
    assert site.texts("de/talks.html", "#waves")[0].startswith(
        "März 2021 Wellen Gezeitentage · München"
    )
    assert site.page("de/talks.html").select_one("#waves")["lang"] == "de"
    assert site.texts("talks.html", "#waves")[0].startswith("Mar 2021 Waves Tide Days · Munich")
    assert "ون لي" in site.text("ar/talks.html")


def test_a_translation_without_entries_gets_the_originals(site):
    assert site.texts("de/cv.html", "#studium .sf-entry-title") == ["Promotion", "Nested prize"]
    assert "unbefristet" in site.texts("de/cv.html", "#stellen")[0]
    assert "https://example.org/thesis" in hrefs(site, "de/cv.html", "#phd a")
    [mark] = hrefs(site, "de/cv.html", "#phd .footnote-reference")
    assert "With honours" in site.texts("de/cv.html", mark)[0]
    assert "Sehr kurz" in site.text("de/cv.html")
    assert site.texts("ar/cv.html", "section section:has(#phd) > h2") == ["Studies#"]


def test_a_retyped_entry_is_translated_in_the_feed(site):
    assert "Neuer Kessel" in site.read("de/feed.xml")
    assert "Old kettle" not in site.read("de/feed.xml") + site.text("de/news.html")
    assert "Old kettle" in site.read("feed.xml")
    assert f"<id>{BASE}de/posts/hello.html</id>" in site.read("de/feed.xml")


def test_each_language_has_its_documents(site):
    def words(path):
        return " ".join(page.extract_text() for page in PdfReader(site.out / path).pages)

    assert all(each in words("de/cv.pdf") for each in ("Promotion", "Wellen", "Vorträge"))
    assert "Promotion" not in words("cv.pdf")
    assert "../de/cv.pdf" in hrefs(site, "de/research.html", "article a")
    assert {"../de/cv.pdf", "../de/cv.docx"} <= {*hrefs(site, "de/cv.html", "article a")}
    assert hrefs(site, "de/cv.embed.html", "base") == ["../de/cv.html"]
    assert "Promotion" in site.read("de/resume.json")


def test_each_language_has_its_search(site):
    form = site.page("de/index.html").select_one("form.sf-search")
    assert (form["data-index"], form["data-root"]) == ("../de/_search/index.json", "../")
    names = json.loads(site.read("de/_search/index.json"))["recordFiles"]
    found = {r[0]: r[1] for name in names for r in json.loads(site.read(f"de/_search/{name}"))}
    assert found["de/talks.html#waves"] == "Wellen"
    assert all(link.startswith("de/") for link in found)
    assert "de/research.html" not in found  # its original asks for that


def test_files_are_published_once(site):
    files = [path for f in ("de", "ar") for path in (site.out / f).rglob("*") if path.is_file()]
    others = {p.name for p in files if p.suffix != ".html" and "_search" not in p.parts}
    assert others == {"cv.pdf", "cv.docx", "resume.json", "feed.xml"}
    for name, colour in (("research.html", "blue"), ("de/research.html", "red")):
        shown = (site.out / name).parent / site.page(name).select_one("article img")["src"]
        assert shown.read_bytes() == png(colour)


def test_the_switcher_leads_to_the_same_page(site):
    links = site.page("de/posts/hello.html").select(".sf-languages a")
    assert [(a.text.strip(), a["href"], a["lang"]) for a in links] == [
        ("English", "../../posts/hello.html", "en"),
        ("Deutsch", "../../de/posts/hello.html", "de"),
        ("العربية", "../../ar/posts/hello.html", "ar"),
    ]
    assert "../../de/papers/tides/index.html" in hrefs(
        site, "papers/tides/index.html", ".sf-languages a"
    )


def test_search_engines_are_told(site):
    links = site.page("de/research.html").select("link[hreflang]")
    assert {each["hreflang"]: each["href"].removeprefix(BASE) for each in links} == {
        "en": "research.html",
        "de": "de/research.html",
        "ar": "ar/research.html",
        "x-default": "research.html",
    }
    assert hrefs(site, "de/research.html", "[rel=canonical]") == [f"{BASE}de/research.html"]
    listed = re.findall(f"<loc>{BASE}(.*)</loc>", site.read("sitemap.xml"))
    assert {"", "de/", "ar/research.html"} <= {*listed}
    assert [each for each in listed if "papers/" in each] == ["papers/tides/"]


def test_a_paper_has_one_page_for_scholar(site):
    name = "de/papers/tides/index.html"
    assert "citation_title" in site.read("papers/tides/index.html")
    assert not site.page(name).select(
        'meta[name^="citation_"], link[hreflang], script[type*="ld+"]'
    )
    assert hrefs(site, name, "[rel=canonical]") == [f"{BASE}papers/tides/"]
    assert "../../../papers/tides/tides.pdf" in hrefs(site, name, "article a")


def test_each_file_keeps_its_own_old_addresses(site):
    assert hrefs(site, "old/index.html", "a") == ["../research.html"]
    assert hrefs(site, "alt/index.html", "a") == ["../de/research.html"]


def test_adding_and_removing_a_language_moves_nothing(make_site):
    files = {
        name: text
        for name, text in FILES.items()
        if not re.search(r"\.(ar|de)\.|^cv|^talks|^notes", name)
    }
    files |= {
        "conf.py": CONF,
        "index.md": "# Lab",
        "posts/hello.de.md": "---\nnav: false\n---\n# Hallo",
    }
    one = make_site(files, "dirhtml")
    before = {path.relative_to(one.out).as_posix() for path in one.out.rglob("*")}
    assert "posts/hello.de/index.html" in before  # an ordinary page, without the setting
    two = build(one.root, "dirhtml", scholarfolio_languages=["en", "de"])
    assert (two.problems, two.dead_links()) == ([], [])
    assert hrefs(two, "de/index.html", ".sf-languages a")[0] == "../"
    gone = [path for path in before if not (two.out / path).exists()]
    assert [path for path in gone if not re.search(r"hello\.de|^_search/", path)] == []
    build(one.root, "dirhtml")
    assert {path.relative_to(one.out).as_posix() for path in one.out.rglob("*")} == before


def test_the_first_language_need_not_be_english(make_site):
    site = make_site({
        "conf.py": CONF + 'scholarfolio_languages = ["de", "en", "zh-hant"]',
        "index.md": "---\nname: Ada Okafor\nuntil: Mai 2090\n---\n:::{award} Preis\n:when: März 2020\n:title-zh-hant: 獎\n:::",
        "index.en.md": "---\nrole: Chair\n---\nHello.",
        "cv.pdf": b"%PDF-de",
        "cv.en.pdf": b"%PDF-en",
        "old.rst": "Alt\n===\n\n.. talk:: Wellen\n   :title-en: Waves\n   :when: Mai 2020\n",
        "old.en.rst": "Old\n===\n",
    })  # fmt: skip
    assert site.problems == []
    assert "Mar 2020 Preis" in site.text("en/index.html")
    assert "May 2020 Waves" in site.text("en/old.html")
    assert site.page("zh-hant/index.html").html["lang"] == "zh-Hant"
    assert "2020年3月 獎" in site.text("zh-hant/index.html")
    assert site.page("zh-hant/index.html").select_one("input[type=search]")["placeholder"] == "搜尋"
    assert (site.read("cv.pdf"), site.read("en/cv.pdf")) == ("%PDF-de", "%PDF-en")
    assert "../cv.pdf" in hrefs(site, "zh-hant/index.html", "article a")


def test_a_hebrew_site_runs_right_to_left(make_site):
    site = make_site({"index.md": "# שלום"}, language="he")
    assert site.page("index.html").html["dir"] == site.page("404.html").html["dir"] == "rtl"
    assert not site.page("index.html").select(".sf-languages, [hreflang]")


def test_arabic_documents_run_right_to_left(site):
    word = docx.Document(site.out / "ar/cv.docx")
    assert word.styles["Normal"].element.xpath("w:pPr/w:bidi/@w:val") == ["1"]
    heading = next(each for each in word.paragraphs if each.text == "المحاضرات")
    assert all(run.font.rtl for run in heading.runs)
    assert not docx.Document(site.out / "de/cv.docx").element.xpath(".//w:rtl")

    def left_edge(path):
        edges = []

        def note(text, matrix, *_):
            edges.extend([matrix[4]] if "Okafor" in text else [])

        PdfReader(site.out / path).pages[0].extract_text(visitor_text=note)
        return edges[0]

    assert left_edge("cv.pdf") < 100 < 300 < left_edge("ar/cv.pdf")


def test_an_untranslated_page_may_be_in_a_language_with_no_known_quotation_marks(make_site):
    files = {"index.md": "# مختبر", "a.md": '# أ\n\n"مد"', "index.de.md": '# Labor\n\n"Flut"'}
    site = make_site(files, scholarfolio_languages=["ar", "de"])
    assert site.problems == []
    assert "„Flut“" in site.text("de/index.html") and '"مد"' in site.text("de/a.html")
