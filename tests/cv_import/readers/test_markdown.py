import pytest
from markup_cvs import lines, read_typed, urls, words_with

from scholarfolio.model.problems import UserError


@pytest.fixture
def read(tmp_path):
    return lambda text: read_typed(tmp_path, "cv.qmd", text)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            "## Jobs {#jobs .wide}\n\nFellow\\\nBrine  \n2020--21\nOslo\\",
            ["## Jobs", "Fellow", "Brine", "2020–21 Oslo"],
        ),
        ("a <!-- no\n\n# no --> b\n{: .wide}\n\n{% comment %}no{% endcomment %}", ["a", "b"]),
        ("* TOC\n{:toc}\n\na", ["a"]),
        ("::: {.columns}\na\n\n::: {.content-hidden}\nno\n:::\n:::\nb", ["a", "b"]),
        ("2020\n:   Prize\n\n2019\n:   Medal", ["2020|Prize", "2019|Medal"]),
        ("| | |\n|-|-|\n| 2020 | a<br>b |\n| | c |", ["2020|a\nb", "|c"]),
        ("2020. Prize\n2017. Medal", ["2020. Prize", "2017. Medal"]),
        ("3. a\n2. b\n1. c", ["3. a", "2. b", "1. c"]),
        ("Prize \\hfill 2020\n\n\\newpage\n\n    Medal", ["Prize|2020", "Medal"]),
        ("$5,000 and $6,000[^a]\n\n[^a]: Shared", ["$5,000 and $6,000a", "a Shared"]),
        ("| a\n| b", ["a", "b"]),
        (
            "---\nauthor: Ada Okafor\ntitle: CV\nphone: 555\n---\na",
            ["name=Ada Okafor", "phone=555", "a"],
        ),
        ("---\nauthor: admin\ntitle: Ada Okafor\n---\na", ["Ada Okafor", "a"]),
    ],
)
def test_markdown_becomes_blocks(read, typed, shown):
    assert lines(read(typed)) == shown


def test_a_year_that_opens_a_line_is_no_marker(read):
    assert read("2020. Prize").blocks[0].text.plain == "2020. Prize"


def test_emphasis_and_links(read):
    source = read("**Ada** 1^st^ [Sea]{.smallcaps} $x^2$ [pdf](https://example.org/~a/~b)")
    shown = [words_with(source, each) for each in ("bold", "superscript", "small_caps", "math")]
    assert shown == [["Ada"], ["st"], ["Sea"], ["x^2"]]
    assert urls(source) == ["https://example.org/~a/~b"]


def test_code_is_left_out_with_a_note_and_lines_keep_their_numbers(read):
    source = read("---\nlang: fr\n---\n```{r}\nsecret()\n```\n\na `r 1+1` {{ site.x }}\n\n- b")
    assert (lines(source), source.language) == (["a", "• b"], "fr")
    assert [block.place.number for block in source.blocks] == [8, 10]
    assert source.notes[0].startswith("cv.qmd:4 has code")


def test_damaged_front_matter_is_refused(read):
    with pytest.raises(UserError, match=r"cv\.qmd:3: the front matter cannot be read"):
        read("---\na: b\nc: d: e\n---\ntext")
