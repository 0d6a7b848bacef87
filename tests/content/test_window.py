"""``since`` and ``until`` that are counted back from today."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.window import day_counted_back, read_window


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Today", "2028-02-29"),
        ("5 years ago", "2023-02-28"),
        ("a year ago", "2027-02-28"),
        ("Four  years ago", "2024-02-29"),
        ("14 months ago", "2026-12-29"),
    ],
)
def test_an_end_is_counted_from_the_day_of_the_build(monkeypatch, typed, day):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1835395200")  # 29 Feb 2028
    window, complaints, _ = read_window({"since": typed, "until": typed}, "en")
    assert (window.since.iso, window.until.iso, complaints) == (day, day, {})


@pytest.mark.parametrize("typed", ["5 years", "last year", "2 weeks ago", "99999 years ago"])
def test_another_way_to_count_is_refused_with_the_remedy(typed):
    assert "5 years ago" in read_window({"since": typed}, "en")[1]["since"].partition(";")[2]


@given(st.dates(datetime.date(2000, 1, 1), datetime.date(2100, 1, 1)), st.integers(0, 999))
def test_months_are_counted_back_to_a_day_of_the_calendar(today, count):
    day = datetime.date(*day_counted_back(f"{count} months ago", today).parts)
    assert (today.year - day.year) * 12 + today.month - day.month == count
    assert day.day == today.day or (day + datetime.timedelta(1)).day == 1
