"""Reading and showing dates."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.when import read_when
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels


def shown(typed, language="en"):
    when, complaint = read_when(typed, language)
    assert complaint == ""
    return format_when(when, load_labels(language, {}))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2021", "2021"),
        ("2021 - 2024", "2021 – 2024"),
        ("2019--2020", "2019 – 2020"),
        ("2026–present", "2026 – present"),
        ("Sept. 2019 – Sept. 2020", "Sep 2019 – Sep 2020"),
        ("2022.08-", "Aug 2022 – present"),
        ("2019.09-2020.06", "Sep 2019 – Jun 2020"),
        ("05/2020 to 06/2021", "May 2020 – Jun 2021"),
        ("2025-04-01", "Apr 1, 2025"),
        ("Apr. 1, 2025", "Apr 1, 2025"),
        ("1st of April 2025", "Apr 1, 2025"),
        ("25/04/2025", "Apr 25, 2025"),
        ("2024-01-15 10:00:00 -0400", "Jan 15, 2024"),
        ("3-5 June 2024", "Jun 3 – 5, 2024"),
        ("June 3-5, 2024", "Jun 3 – 5, 2024"),
        ("Jan-Mar 2020", "Jan 2020 – Mar 2020"),
        ("Fall 2020", "Fall 2020"),
        ("Spring and Fall 2022", "Spring 2022, Fall 2022"),
        ("2024, 2025", "2024, 2025"),
        ("2018, 2020-2022", "2018, 2020 – 2022"),
        ("2023/24", "2023/24"),
        ("2020-21", "2020 – 2021"),
        ("1999-00", "1999 – 2000"),
        ("2011-12", "Dec 2011"),
        ("2021 - 2027 (expected)", "2021 – 2027 (expected)"),
        ("since May 2020", "May 2020 – present"),
        ("until 2021", "until 2021"),
        ("２０２４年５月", "May 2024"),
    ],
)
def test_what_people_type(typed, expected):
    assert shown(typed) == expected


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("fr", "août 2020 - aujourd'hui", "août 2020 – aujourd’hui"),
        ("de", "3. März 2021", "3. März 2021"),
        ("de", "03.04.2021", "3. Apr. 2021"),
        ("de", "Herbst 2021", "Herbst 2021"),
        ("es", "5 de enero de 2022", "5 ene 2022"),
        ("zh_CN", "2020年9月至今", "2020年9月 – 至今"),
        ("zh_CN", "2020年秋季学期", "2020年秋季"),
        ("ja", "May 2020", "2020年5月"),
    ],
)
def test_other_languages(language, typed, expected):
    assert shown(typed, language) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2025", "day/month or month/day"),
        ("2011/12", "month or an academic year"),
        ("2024-02-30", "not in the calendar"),
        ("2024 - 2021", "runs backwards"),
        ("Nov - Feb 2024", "runs backwards"),
        ("soon", "not a date"),
        ("June", "not a date"),
        ("2020 2021", "not a date"),
    ],
)
def test_what_cannot_be_read_is_shown_as_typed(typed, cause):
    when, complaint = read_when(typed)
    assert cause in complaint
    assert format_when(when, load_labels("en", {})) == typed


PIECES = st.sampled_from(
    [
        *"-/., ;(年月²٣",
        "0",
        "00",
        "2020",
        "0000",
        "9999",
        "13",
        "31",
        "2",
        "Feb",
        "Fall",
        "present",
        "since",
        "expected",
    ]
)


@given(
    st.text() | st.lists(PIECES, max_size=8).map("".join), st.sampled_from(["en", "de", "ja", "xx"])
)
def test_it_never_raises_and_never_drops_silently(typed, language):
    when, complaint = read_when(typed, language)
    assert bool(format_when(when, load_labels(language, {}))) == bool(typed.split())
    assert when.periods or complaint or not typed.split()


DAYS = st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1))


@given(DAYS, DAYS, st.sampled_from(["%Y", "%b %Y", "%B %d, %Y", "%d %b %Y", "%Y-%m-%d", "%Y.%m"]))
def test_what_is_shown_reads_back_the_same(one, other, style):
    typed = " - ".join(day.strftime(style) for day in sorted((one, other)))
    assert read_when(shown(typed))[0].periods == read_when(typed)[0].periods
