"""The comparison notices a loss, and nothing else."""

import pytest
from release.comparing import lost_data, lost_words
from release.reading import text_of


@pytest.mark.parametrize(
    ("today", "lost"),
    [
        ("New: two (small) tides; 2025.", []),
        ("two 2025", ["two [tides]"]),
        ("two tidesx 2025", ["two [tides]"]),
        ("two tides 2024", ["two tides [2025]"]),
        ("2025 two tides", ["two tides [2025]"]),
    ],
)
def test_words_may_be_added_but_not_lost_or_moved(today, lost):
    assert lost_words("two tides, 2025", today) == lost


def test_markup_and_the_encoding_of_a_formula_do_not_count(tmp_path):
    def text(html):
        (tmp_path / "page.html").write_text(f"<main>{html}</main>", "utf-8")
        return text_of(tmp_path / "page.html")

    old = text("<p>So <math><mi>m</mi><mi>log</mi><msup><mi>c</mi><mn>2</mn></msup></math></p>")
    new = "<div><b>So</b><math><mi>𝑚</mi><mo>log</mo><mo>\u2061</mo><mi>𝑐²</mi></math></div>"
    assert lost_words(old, text(new)) == []
    assert lost_words(old, text(new.replace("²", "<annotation>2</annotation>")))


@pytest.mark.parametrize(
    ("today", "is_lost"),
    [
        ([{"id": "z"}, {"id": "a", "year": 2025, "new": 1}, {"id": "b"}], False),
        ([{"id": "a", "year": "2025"}, {"id": "b"}], True),
        ([{"id": "a"}, {"id": "b"}], True),
        ([{"id": "b"}, {"id": "a", "year": 2025}], True),
        ([{"id": "a", "year": 2025}, {"id": "bb"}], True),
        ([], True),
        (None, True),
    ],
)
def test_data_may_grow_but_not_change(today, is_lost):
    assert bool(lost_data([{"id": "a", "year": 2025}, {"id": "b"}], today)) == is_lost
