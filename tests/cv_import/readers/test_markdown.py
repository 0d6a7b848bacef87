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


def test_a_division_gives_its_facts_to_its_first_block(read):
    source = read(
        '::: {.item date="2018--20" funding="$5" mood=calm width=9}\nIce\n\nMore\n:::\n\n'
        '::: {.item title="Lecture notes" year=2021}\n:::\n\n::: {.notes date="1999"}\nno\n:::'
    )
    assert lines(source) == ["Ice|when=2018–20|amount=$5", "More", "title=Lecture notes|when=2021"]
    assert source.notes == [
        "cv.qmd:1 has attributes of no known meaning, which are left out: mood."
    ]


@pytest.mark.parametrize(
    ("front", "body", "shown"),
    [
        ("bibliography: a.bib\nnocite: '@*'", "::: {#refs}\n:::\n\nEnd", ["one", "two", "End"]),
        ("bibliography: [a.bib, b.bib]\nnocite: |\n  @two, @three", "# P", ["P", "two", "three"]),
        ("bibliography: a.bib", "See [@one].", ["See [@one].", "Publications", "one"]),
        ("bibliography: a.bib", "- @two\n\nme@one.org", ["two", "me@one.org"]),
        (
            "bibliography_x: a.bib\nbibliography_y: b.bib\nnocite: '@one, @three'",
            "::: {#refs_y}\n:::\n\nMid\n\n::: {#refs_x}\n:::",
            ["three", "Mid", "one"],
        ),
        ("bibliography:\n  y: b.bib\nnocite: '@*'", "::: {#refs-y}\n:::\nEnd", ["three", "End"]),
    ],
)
def test_front_matter_lists_papers(read, tmp_path, front, body, shown):
    for name, keys in {"a.bib": ("one", "two"), "b.bib": ("three",)}.items():
        (tmp_path / name).write_text("".join(f"@misc{{{k}, title={{T {k}}}}}\n" for k in keys))
    source = read(f"---\n{front}\n---\n{body}")
    assert [b.paper.key if b.paper else b.text.plain for b in source.blocks] == shown
    assert not source.notes


def test_a_missing_bibliography_is_told(read):
    (note,) = read("---\nbibliography: a.bib\nnocite: '@*'\n---\n# Papers").notes
    assert 'reads "a.bib", which is not among' in note
