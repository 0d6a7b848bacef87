import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_cvs import lines, read_typed

from scholarfolio.cv_import.readers import read_source
from scholarfolio.model.problems import UserError

REFERENCES = [
    "Okafor, A., and Lindqvist, B. (2021). Tides in teacups and the measurement of very small seas. Journal of Brine, 4, 1-20.",
    "Lindqvist, B., Okafor, A., and Marsh, C. (2019). A theory of the foam that stands on the waves of shallow water. Foam, 2, 3-9.",
    "Marsh, C., and Okafor, A. (2018). Salt, and where it goes when nobody is looking at the pan. Proceedings of Salt, 11-19.",
]


@pytest.fixture
def read(tmp_path):
    return lambda text: read_typed(tmp_path, "cv.txt", text)


def test_headings_columns_bullets_and_spacing(read):
    source = read(
        "Jobs\n====\n2020  Fellow\tBrine\n        Led.  Taught.\n\n  * [ACL 2024] A. Okafor. Tides. Read\n# Talks"
    )
    assert lines(source) == [
        "Jobs",
        "2020|Fellow|Brine",
        "Led. Taught.",
        "* [ACL 2024] A. Okafor. Tides. Read",
        "# Talks",
    ]
    heading, job, detail, paper, _ = source.blocks
    assert (heading.is_ruled, paper.marker, paper.place.number) == (True, "*", 6)
    assert detail.indent > job.indent
    assert (detail.is_spaced, paper.is_spaced) == (False, True)


def test_references_on_a_line_each_stay_apart(read):
    assert lines(read("\n".join(REFERENCES))) == REFERENCES


@pytest.mark.parametrize("width", [60, 72, 80, 100])
@pytest.mark.parametrize(("hang", "gap"), [("", "\n\n"), ("    ", "\n"), ("", "\n")])
def test_wrapped_references_are_rejoined(read, width, hang, gap):
    typed = gap.join(textwrap.fill(each, width, subsequent_indent=hang) for each in REFERENCES)
    assert lines(read(typed)) == REFERENCES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "cv.txt").write_bytes("Zoë – “A”\r\nB\rC".encode(encoding))
    assert lines(read_source(tmp_path / "cv.txt")) == ["Zoë – “A”", "B", "C"]


@pytest.mark.parametrize("data", [b"PK\x03\x04\x00\x00", b"{\\rtf1 a}"])
def test_a_file_that_is_not_text_is_refused(tmp_path, data):
    (tmp_path / "cv.txt").write_bytes(data)
    with pytest.raises(UserError, match="is not plain text"):
        read_source(tmp_path / "cv.txt")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["salt ", "Sea, ", "2020 ", "\n", "\t", "   ", "\n- ", "\n---\n", "tides " * 9]
        )
    )
)
def test_no_word_is_lost(tmp_path_factory, pieces):
    typed = "Ada " + "".join(pieces)
    source = read_typed(tmp_path_factory.mktemp("cv"), "cv.txt", typed)
    shown = " ".join(block.text.plain for block in source.blocks)
    assert shown.replace("-", "").split() == typed.replace("-", "").split()
