"""Any page as a PDF, a Word file or a page to embed."""

import io
import zipfile

import docx
import pytest
from paperwork import LAB
from PIL import Image
from pypdf import PdfReader
from support import CONF, build, write_files

NOTES = """
---
downloads: [pdf, Word, embed]
---
# Field notes

Plain, *slanted*, **heavy**, [a link](https://example.org/?a=1&b=2), $x^2$ and <w:p>.[^n]

[^n]: A note with [its own link](https://example.org/note).

## Kit

- Bucket
  1. Tin
  2. Wood
- Rope

| Size | Use |
|---|--:|
| Small | `tea` |

![A dot](dot.png) ![A wave](wave.svg)

$$a = \\frac{1}{2}$$

:::{only} cv
Phone 555-0100
:::

:::{only} html
Click here
:::

:::{publications}
:papers: d19, c24
:numbered:
:::
"""
WAVE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0 40 20" stroke="red"/></svg>'


def files():
    Image.new("RGB", (8, 8), "teal").save(dot := io.BytesIO(), "png")
    return {
        **LAB,
        "conf.py": CONF,
        "people/ada/index.md": "---\nname: Ada Okafor\nrole: Professor\ndownloads: docx\n---\n",
        "people/li/index.md": "---\nname: Li Wen\ndownloads: docx\n---\n",
        "people/ada/notes.md": NOTES,
        "people/ada/dot.png": dot.getvalue(),
        "people/ada/wave.svg": WAVE,
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write_files(root := tmp_path_factory.mktemp("downloads"), files())
    built = build(root, "dirhtml")
    assert built.problems == []
    return built


def test_buttons_lead_to_the_files(site):
    for page in ("notes", "cv"):
        buttons = site.page(f"people/ada/{page}/index.html").select(".sf-downloads a")
        assert [(each.text, each["href"].rpartition("/")[2]) for each in buttons] == [
            ("Download PDF", f"{page}.pdf"),
            ("Download Word", f"{page}.docx"),
        ]
    assert site.texts("people/ada/index.html", ".sf-profile-links a") == ["CV (PDF)"]
    assert site.texts("people/li/index.html", ".sf-profile li a") == ["CV (PDF)", "CV (Word)"]
    assert [link for link in site.dead_links() if "embed" not in link] == []


def test_a_pdf_has_the_letterhead_and_only_what_the_page_lists(site):
    [page] = PdfReader(site.out / "people/ada/notes.pdf").pages
    text = " ".join(page.extract_text().split())
    assert text.startswith("Ada Okafor Professor Field notes")
    assert "555-0100" in text and "Brine" in text
    assert "Click here" not in text and "Salix" not in text and "keynote" not in text


def test_the_word_file_is_made_of_words_own_parts(site):
    word = docx.Document(site.out / "people/ada/notes.docx")
    styles = {each.text.strip(): each.style.name for each in word.paragraphs}
    assert [styles[text] for text in ("Ada Okafor", "Kit", "Bucket", "Tin")] == ["Title", "Heading 1", "List Bullet", "List Number"]  # fmt: skip
    assert [[cell.text for cell in row.cells] for row in word.tables[0].rows] == [["Size", "Use"], ["Small", "tea"]]  # fmt: skip
    [first] = (each for each in word.paragraphs if each.text.startswith("Plain"))
    assert [link.url for link in first.hyperlinks] == ["https://example.org/?a=1&b=2"]
    assert [run.text for run in first.runs if run.italic] == ["slanted"]
    assert len(word.inline_shapes) == 2
    with zipfile.ZipFile(site.out / "people/ada/notes.docx") as package:
        body = package.read("word/document.xml").decode()
        assert b"its own link" in package.read("word/footnotes.xml")
        assert b"example.org/note" in package.read("word/_rels/footnotes.xml.rels")
    assert body.count("<m:oMath") >= 2 and body.count("<w:numPr>") == 6
    assert "txbx" not in body and "Click here" not in body


def test_the_word_cv_is_completed_as_the_pdf_is(site):
    word = docx.Document(site.out / "people/ada/cv.docx")
    headings = [each.text for each in word.paragraphs if each.style.name == "Heading 1"]
    assert sorted(headings) == ["Other things", "Positions", "Publications"]
    lines = "\n".join(each.text for each in word.paragraphs)
    assert "Professor\t2018 – present\nExample University" in lines


def test_the_same_bytes_on_each_build(site, tmp_path):
    write_files(tmp_path, files())
    again = build(tmp_path, "dirhtml")
    for name in ("notes.docx", "cv.docx", "notes.pdf"):
        assert (again.out / "people/ada" / name).read_bytes() == (site.out / "people/ada" / name).read_bytes()  # fmt: skip


def test_an_embedded_page_is_the_web_content_alone(site):
    page = site.page("people/ada/notes.embed.html")
    base = (site.out / "people/ada" / page.base["href"]).resolve()
    assert (base, page.base["target"]) == (site.out / "people/ada/notes", "_top")
    assets = [each.get("src") or each["href"] for each in page.select("img, link[rel=stylesheet]")]
    assert assets and all((base / name.partition("?")[0]).exists() for name in assets)
    assert not page.select("nav, header, footer")
    assert "Click here" in page.text and "555-0100" not in page.text


def test_a_limit_on_pages_and_an_authors_own_pdf(make_site):
    site = make_site(
        {
            "index.md": "# Home",
            "long.md": "---\ndownloads: pdf\nmax_pages: 1\n---\n# Long\n" + "Words.\n\n" * 80,
            "own.md": "---\ndownloads: pdf\n---\n# Own",
            "own.pdf": "mine",
        }
    )
    [problem] = site.problems
    assert problem.startswith("long.md:3: WARNING: the PDF has 2 pages, and max_pages is 1")
    assert site.read("own.pdf") == "mine"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("downloads: 1200", '"1200" is no kind of download'),
        ("downloads: [{file: paper.pdf}]", '"downloads" takes plain text'),
        ("download: pdf", 'did you mean "downloads"?'),
        ("max_pages: many", '"max_pages" cannot be "many"'),
        ("look: {colour: red}", '"look" takes plain text'),
        ("joined: long ago", '"long ago" is not a date'),
    ],
)
def test_a_key_that_is_used_for_something_else_is_a_problem_and_the_page_is_built(
    make_site, line, cause
):
    site = make_site({"index.md": f"---\nname: Ada Okafor\n{line}\n---\nTides."})
    [problem] = site.problems
    assert problem.startswith("index.md:3: ") and cause in problem
    assert "Tides." in site.text("index.html")


def test_an_authors_own_embedded_page_is_published_instead(make_site):
    site = make_site(
        {"index.md": "# Home", "a.md": "---\ndownloads: embed\n---\n# A", "a.embed.html": "Mine"}
    )
    assert (site.problems, site.read("a.embed.html")) == ([], "Mine")
