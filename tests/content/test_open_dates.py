"""Dates that are still open, and dates that are only approximate."""

import pytest

from scholarfolio.content.reading.when import read_when


def periods(typed):
    when, complaint = read_when(typed)
    assert not complaint
    return when.periods


@pytest.mark.parametrize("start", ["2019", "Sep 2019", "Fall 2019", "2019-09", "2015, 2019"])
@pytest.mark.parametrize(
    "mark", ["+", " +", "＋", "…", "...", " - ...", " →", " ->", "-->", " =>", " ⟶", " onwards"]
)
def test_a_trailing_mark_means_until_now(start, mark):
    assert periods(start + mark) == periods(f"{start} - present")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"2019{mark}2021", "2019 - 2021") for mark in ("~", " ~ ", "～", "年~", "...", " -> ")),
        ("2019 + 2021", "2019, 2021"), ("2019+, 2015", "2019 - present, 2015"),
        ("From Sep 2019", "since Sep 2019"), ("from 2019 to 2021", "2019 - 2021"),
        ("2019~", "2019 - present"), ("〜2019", "until 2019"), ("2019.", "2019"),
    ],
)  # fmt: skip
def test_a_mark_keeps_its_other_meanings(typed, meant):
    assert periods(typed) == periods(meant)


@pytest.mark.parametrize(
    "typed",
    ["2019 – 2021+", "2019-21+", "2019–22 onwards", "2019, 2020, ...", "~2019", "~ Sep 2019",
     "2015 - ~2019", "2015, ~2019", "c. 2019", "ca. 2019", "circa 2019", "≈2019"],
)  # fmt: skip
def test_an_inexact_date_is_shown_as_typed_with_a_complaint(typed):
    when, complaint = read_when(typed)
    assert (when.periods, typed in complaint) == ((), True)
