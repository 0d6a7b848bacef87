import pytest
from filled_forms import phone_photo
from support import build

from scholarfolio.model.entry import ENTRY_KINDS

JO = "---\nname: Jo Moss\n---\n"
CV = """\
# CV\t
<!-- :::{talk} Hidden -->

## Talks

:::{talk}   Late
:when: 2024
:::

(early)=
:::{talk} Early
:when: 2019
:::

## Awards

:::{award} Medal
:when: 2020
:::"""


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_entry_takes_its_place_and_every_other_byte_stays(site, start, newline):
    site.write({"index.md": JO, "cv.md": (start + CV.replace("\n", newline)).encode()})
    said = site.ok("new", "entry", "talk", "Tides", "--when", "Mar 2022", "--at=Kiel").out
    new = ":::{talk} Tides\n:at: Kiel\n:when: Mar 2022\n:::\n\n"
    wanted = start + CV.replace("(early)=", f"{new}(early)=").replace("\n", newline)
    assert (site.root / "cv.md").read_bytes().decode() == wanted
    assert said == "Added to cv.md:10\n"
    again = site.ok("new", "entry", "Talk", "tides", "--when", "2022-03", "--at", "Kiel").out
    assert again == "The site has this already, at cv.md:10\n"


def test_every_kind_can_be_added_and_is_shown_once(site):
    site.write({"index.md": JO})
    for kind in ENTRY_KINDS:
        site.ok("new", "entry", kind, f"First-{kind}-item", "--when", "3 May 2020")
    built = build(site.root)
    assert not built.problems
    text = " ".join(built.text(f"{page}.html") for page in ("cv", "news", "events"))
    assert {text.count(f"First-{kind}-item") for kind in ENTRY_KINDS} == {1}


def test_news_beside_a_list_of_news_is_shown_once_and_dated_today(site, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1798675200")
    site.write({"news.md": "# News\n\n:::{entries} news\n:::\n"})
    site.ok("new", "entry", "news", "Costs of $x^2$ <b>rise</b> by 5*3*2", "--text", "More.")
    text = (built := build(site.root)).text("news.html")
    assert text.count("<b>rise</b> by 5*3*2") == 1 and "2026" in text and "More." in text
    assert built.page("news.html").select("math")


@pytest.mark.parametrize(("folder", "flags"), [(".", ["--private"]), ("_private", [])])
def test_a_private_entry_is_exported_and_never_published(site, folder, flags):
    home = site.root / "people/li-wen"
    (home / folder).mkdir(exist_ok=True)
    site.write({"people/li-wen/cv.md": "# CV\n\n:::{grant} Public\n:when: 2020\n:::\n"})
    options = ["--status", "pending", "--amount", "$5,000", *flags]
    site.ok("new", "entry", "grant", "Deepsecret", *options, folder=f"people/li-wen/{folder}")
    assert (home / "_private/.gitignore").read_text().endswith("*\n")
    out = build(site.root).out
    assert not [p for p in out.rglob("*") if p.is_file() and b"Deepsecret" in p.read_bytes()]
    site.ok("export", "cv", "../li.md", "--person", "li-wen")
    assert "Deepsecret" in (site.root.parent / "li.md").read_text()


def test_files_are_named_from_where_the_command_is_run(site):
    site.write({"people/li-wen/files/a.pdf": b"%PDF", "people/li-wen/files/b.jpg": phone_photo()})
    options = ["--slides", "a.pdf", "--image", "b.jpg", "--people", "Ada Okafor"]
    site.ok("new", "entry", "talk", "Rows", *options, folder="people/li-wen/files")
    built = build(site.root)
    page = built.page("people/li-wen/cv.html")
    assert not built.problems
    assert page.select(".sf-entry img") and page.select(".sf-entry a[href$='a.pdf']")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["entry"], "TITLE"),
        (["entry", "talk"], "the title is missing"),
        (["entry", "talk", "A", "--papers", "secret"], 'the site lacks "secret"'),
        (["entry", "talk", "A", "--links", "[a](https://example.org), b"], 'the site lacks "b"'),
        (["entry", "tlak", "A"], 'did you mean "talk"?'),
        (["entry", "talk", "A", "--when", "soonish"], '--when: "soonish"'),
        (["entry", "talk", "A", "--wher", "Kiel"], 'did you mean "where"?'),
        (["entry", "talk", "A", "--at"], "lacks its value"),
        (["entry", "talk", "A", "--slides", "none.pdf"], 'the site lacks "none.pdf"'),
        (["entry", "talk", "A", "--people", "Li Wem"], 'did you mean "Li Wen"?'),
        (["entry", "grant", "A", "--status", "maybe"], '--status: this cannot be "maybe"'),
        (["entry", "event", "A"], "an event needs a date"),
        (["post", "A", "--when", "2020"], "only an entry has such an option"),
        (["post", "A", "--draft", "yes"], "only an entry has such an option"),
    ],
)
def test_a_mistake_changes_nothing(site, words, said):
    site.write({"_private/refs.bib": "@misc{secret, title = {Secret}}"})
    before, result = site.snapshot(), site.run("new", *words)
    assert result.status and said in result.err
    assert site.snapshot() == before
