from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_cvs import lines, read_typed, urls, words_with

from scholarfolio.cv_import.readers import read_source
from scholarfolio.model.problems import UserError


@pytest.fixture
def read(tmp_path):
    return lambda text, **others: read_typed(tmp_path, "index.html", text, **others)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            "<head><title>no</title><body><nav>no</nav><script>no</script><!-- no --><p hidden>no</p>a",
            ["a"],
        ),
        (
            "<style>.x{display:none} @media print{.y{display:none}}</style><p class=x>no<p class=y>a",
            ["a"],
        ),
        ("<p class='d-none d-md-block'>a</p><p style='display: none'>no</p>", ["a"]),
        (
            "<a href='#a'>About</a> | <a href='#b'>Jobs</a><h2><a href='#c'>Jobs</a></h2>",
            ["## Jobs"],
        ),
        ("<ul><li>a<br>b<li><p>c<ul><li>d</ul></ul>", ["• a\nb", "• c", "• d"]),
        ("<ol reversed><li>a<li>b</ol>", ["2. a", "1. b"]),
        ("<dl><dt>2020<dd>Prize<dt>2019<dd>Medal</dl>", ["2020|Prize", "2019|Medal"]),
        ("<table><tr><td>2020<td>a<br>b<tr><td>&nbsp;<td>c</table>", ["2020|a\nb", "|c"]),
        (
            "<table><tr><td><h2>A</h2><p>a</td><td><h2>B</h2><p>b</td></tr></table>",
            ["## A", "a", "## B", "b"],
        ),
        (
            "<table><tr><td><img src=a.png></td><td>Tides<br>Ada<p>On tides</td></tr></table>",
            ["Tides\nAda", "On tides"],
        ),
        ("<p>Prize<span style='float:right'>2020</span></p>", ["Prize|2020"]),
        ("<div><span class=cv-date>2020</span>Prize</div>", ["2020|Prize"]),
        ("<div class=row><div>2020</div><div><div>Prize</div></div></div>", ["2020|Prize"]),
        ("<p>2020&nbsp;&nbsp;&nbsp;Prize\n of <b>S</b>alt</p>", ["2020|Prize of Salt"]),
        ("<pre>2020    Prize\n2019    Medal</pre>", ["2020|Prize", "2019|Medal"]),
        ("<h2><button>Jobs</button></h2><button>More</button>", ["## Jobs"]),
    ],
)
def test_what_a_visitor_reads_becomes_blocks(read, typed, shown):
    assert lines(read(typed)) == shown


def test_styles_come_from_a_sheet_in_the_pages_folder(read):
    source = read(
        "<html lang=de-AT><link href=s.css>\n<p><span class=me>Ada</span> <i>Sea</i>",
        s_css=".me{font-weight:700}",
    )
    assert (words_with(source, "bold"), words_with(source, "italic")) == (["Ada"], ["Sea"])
    assert (source.language, source.blocks[0].place.number) == ("de", 2)


def test_only_web_and_mail_addresses_are_links(read):
    typed = "<a href=cv.pdf>CV</a> <a href='javascript:x()'>X</a> <a href=mailto:a@example.org><i></i></a>"
    source = read(typed)
    assert (lines(source), urls(source)) == (["CV X a@example.org"], ["mailto:a@example.org"])
    assert "cv.pdf" in source.notes[0]
    assert (
        urls(read(f"<link rel=canonical href=https://example.org/ada/>{typed}"))[0]
        == "https://example.org/ada/cv.pdf"
    )


def test_a_page_may_name_its_encoding(tmp_path):
    (tmp_path / "a.html").write_bytes("<meta charset=iso-8859-2><p>Łódź".encode("iso-8859-2"))
    assert lines(read_source(tmp_path / "a.html")) == ["Łódź"]


def test_deep_nesting_is_refused(read):
    with pytest.raises(UserError, match="nested too deeply"):
        read("<div>" * 1000 + "a")


TAGS = ["table", "tr", "td", "ul", "ol", "li", "dl", "dt", "dd", "p", "h2", "b", "br", "hr", "div"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([*TAGS, *(f"/{tag}" for tag in TAGS), "div class=row", "img", ""]),
        max_size=30,
    )
)
def test_no_word_is_lost_or_repeated(tmp_path_factory, tags):
    typed = "".join(f"<{tag}>" if tag else f" word{n}x " for n, tag in enumerate(tags))
    words = []
    with suppress(UserError):
        source = read_typed(tmp_path_factory.mktemp("cv"), "a.html", typed)
        words = " ".join(block.text.plain for block in source.blocks).split()
    assert sorted(words) == sorted(f"word{n}x" for n, tag in enumerate(tags) if not tag)
