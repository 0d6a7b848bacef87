"""``import FILE`` from the command to the built site, and the page that reviews it."""

import re

import pytest
from bs4 import BeautifulSoup
from imported_cv import Imported, import_cv
from pypdf import PdfReader
from support import build, run_cli, write_files

CV = """
    # Ada Okafor

    Lecturer, Example University | ada@example.edu | +1 555 010 4477

    ## Selected publications

    - Okafor, A. (2021). Tides in teacups. *Estuary Letters*, 3, 1-9.

    ## Talks

    - Waves &lt;script&gt;alert(1)&lt;/script&gt; and {ref}\\`x\\`, Example Seminar, May 2022

    ## Journal articles

    - Okafor, A. (2021). Tides in teacups. *Estuary Letters*, 3, 1-9.
    - Wen, L., & Moss, J. (2019). Marshes and the rising sea. *Coasts*, 1, 4-5.

    ## Book chapters

    - Okafor, A. (2018). Creeks of the north. In L. Wen (Ed.), *A Book of Creeks* (pp. 1-9). Example Press.

    ## Odds and ends

    - Swam round the island, 2019

    ## Grants

    - Secret waves, Example Trust, 2026 (pending)
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("import")
    write_files(folder, {"cv.md": CV})
    result = run_cli("import", "cv.md", "site", "--offline", cwd=folder, apart=True)
    assert (result.returncode, result.stderr) == (0, "")
    return Imported(folder / "site"), result.stdout


def test_the_command_says_what_came_over_and_what_is_private(made):
    said = made[1]
    for words in ("Created a site for Ada Okafor", "Talks: 1", "Publications: 3", "phone number, pending grant", "import-review.html"):  # fmt: skip
        assert words in said


def test_the_site_builds_with_the_owners_headings_and_no_private_fact(made):
    site = build(made[0].root, out=made[0].root.parent / "out")
    assert site.problems == []
    assert site.texts("cv.html", "main h2")[:5] == [
        f"{heading}#" for heading in ("Selected publications", "Talks", "Journal articles", "Book chapters", "Odds and ends")
    ]  # fmt: skip
    assert "Waves <script>alert(1)</script> and {ref}`x`" in site.text("talks.html")
    assert "Marshes and the rising sea" in site.text("publications.html")
    assert "Marshes" not in site.text("index.html")  # it shows the selected paper
    pdf = " ".join(page.extract_text() for page in PdfReader(site.out / "cv.pdf").pages)
    assert "Swam round the island" in pdf
    assert not re.search("Secret|4477", pdf + site.read("index.html") + site.read("cv.html"))


def test_a_list_of_papers_grows_by_type_where_it_can(made):
    assert re.findall(r":(?:type|papers|selected): .*", made[0].read("cv.md")) == [
        ":selected: true", ":type: journal", ":type: chapter",
    ]  # fmt: skip


def test_the_review_has_doubts_first_and_each_parts_true_line(made):
    site = made[0]
    page = BeautifulSoup(site.read("_private/import-review.html"), "html.parser")
    assert not page.select("script")
    rows = page.select("article")
    assert [bool(row.select(".doubt")) for row in rows[:3]] == [True, True, False]
    assert "named like Ada Okafor" in rows[0].text
    lines = {}
    for row in (row for row in rows if row.a):
        file, line = row.a.text.split(":")
        assert (site.root / "_private" / row.a["href"]).resolve() == site.root / file
        lines[row.select_one(".old .place").text, row.b.text] = site.read(file).splitlines()[
            int(line) - 1
        ]
    assert lines["cv.md:11", "Talk"].startswith(":::{talk} Waves")
    assert lines["cv.md:16", "Journal article"] == "@article{wen2019marshes,"
    assert lines["cv.md:24", "Kept as typed"] == "- Swam round the island, 2019"
    assert lines["cv.md:28", "Grant"] == ":::{grant} Secret waves"


def test_the_same_cv_gives_the_same_pages(tmp_path, made):
    again = import_cv(tmp_path, CV)
    assert (again.public, again.private) == (made[0].public, made[0].private)
