"""Spans of years with a shortened end, and academic terms."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scholarfolio.content.reading.when import read_when
from scholarfolio.content.reading.window import read_window
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels
from scholarfolio.importers.common.entries import without_day


def shown(typed, language="en"):
    when, complaint = read_when(typed, language)
    assert (complaint, when.doubt) == ("", "")
    return format_when(when, load_labels(language, {}))


SPELLINGS = {
    "2007 – 2011": [
        *(f"2007{dash}11" for dash in ("–", "—", "‒", "―", "−", "--", "~", "～", " - ", " – ", " -", "- ", " to ")),
        *("'07-'11", "’07–11", "'07-11", "2007-'11", "AY 2007-11"),
    ],
    "1999 – 2002": ["1999–02", "'99-'02"],
    "1999 – 2000": ["1999–00"],
    "2007 – 2009": ["2007–9"],
    "2009 – 2010": ["2009–10"],
    "2011 – 2012, 2012 – 2013": ["2011-12, 2012-13", "2011–12 and 2012–13"],
    "2011/12, 2012/13": ["2011/12, 2012/13"],
    "2009 – 2013": ["2009-10 - 2012-13", "2009–10 – 2012–13", "2009–10 to 2013"],
    "2019 – present": ["2019–20 - present"],
    "until 2021": ["until 2020–21"],
    "Jun 3, 2024 – Jul 2024": ["June 3 - July 2024"],
    "Sep 2007 – 2011": ["Sep 2007–11", "Sep 2007-11"],
    "Sep 2019 – Jun 2021": ["Sep '19 – Jun '21", "Sep’19-Jun’21"],
    "Nov 2007 – Mar 2009": ["2007-11 - 2009-03", "2007-11–2009-03", "2007-11-2009-03"],
    "Nov 2007 – Dec 2009": ["2007-11 - 2009-12"],
    "Nov 2007 – present": ["2007-11 - present", "2007-11-"],
    "Oct 2009, Mar 2010": ["2009-10, 2010-03"],
    "Mar 2021": ["2021-03", "2021‐03", "2021/3", "03/2021", "'2021-03'"],
    "Mar 1985": ["1985-03"],
    "Oct 2009": ["2009.10", "2009年10月"],
    "Oct 5, 2009": ["2009-10-05", "2009–10–05"],
    "Jun 2024 – Jul 5, 2024": ["June 2024 - 5 July"],
    "2019/20": [
        *("2019/20", "2019 / 20", "2019/2020", "19/20", "'19/'20", "AY 2019-20", "AY2019–2020", "AY 19-20"),
        *("2019-20 AY", "Academic year 2019/20", "a.a. 2019/2020", "Studienjahr 2019/20", "2019-2020学年"),
    ],
    "2009/10": ["AY 2009-10", "AY 2009/10"],
    "Fall 2022": ["Fall '22", "Fall ’22", "Fall ‘22", "Fall'22", "fall 22", "HS22", "Fall quarter 2022", "2022 Fall"],
    "Spring 1998": ["Spring '98", "Frühling 1998", "printemps 1998", "1998년 봄학기"],
    "Spring 2022, Fall 2023": ["Spring 22, Fall 23", "Spring '22 & Fall '23"],
    "Summer 2024": ["SoSe 24", "SS24", "SS 2024", "Sommersemester 2024"],
    "Winter 2024/25": [
        *("WiSe 24/25", "WS24/25", "WS 2024", "WS 2024-25", "WS 2024–25", "WS 24-25", "Wintersemester 2024/2025"),
        *("Winter 2024/25", "Winter 2024-2025", "Winter term 2024/25", "Hiver 2024-25"),
    ],
    "Winter 2009/10": ["WS 2009/10", "WS 09/10", "Winter 2009-10"],
    "Winter 1999/00": ["WS 99/00"],
    "Winter 2020/21 – Summer 2022": ["WS 2020/21 - SS 2022", "WiSe 20/21 bis SoSe 22"],
    "Summer 2020 – Winter 2020/21": ["SS 2020 – WS 2020/21"],
    "Summer 2020, Winter 2020/21": ["SS 20, WS 20/21", "SS 2020 + WS 2020/21"],
    "Fall 2020/21, Spring 2020/21": ["Fall and Spring 2020/21"],
    "Michaelmas 2023": ["Michaelmas Term 2023", "Michaelmas '23"],
    "Hilary 2024, Trinity 2024": ["Hilary and Trinity terms 2024"],
    "Q3 2024": ["Q3 2024", "2024-Q3", "2024Q3", "Q3/2024", "Q3 '24", "3rd quarter 2024"],
    "Q1 2024 – Q2 2024": ["Q1-Q2 2024"],
    "Semester 1 2024": ["Semester 1, 2024", "2024 Semester 1"],
    "Term 2 2023/24": ["Term 2, 2023/24"],
    "S1 2024": ["S1 2024", "2024-S1"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "expected"), [(t, e) for e, all_ in SPELLINGS.items() for t in all_]
)
def test_spellings(typed, expected):
    assert shown(typed) == expected


@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("de", "Wintersemester 2024/25", "Winter 2024/25"),
        ("de", "seit SoSe 24", "Sommer 2024 – heute"),
        ("fr", "1er semestre 2024", "1er semestre 2024"),
        ("es", "curso 2021-22", "2021/22"),
        ("ja", "2024年度前期", "2024年前期"),
        ("ko", "2024년 1학기", "2024년 1학기"),
        ("ko", "2024년 1월", "2024년 1월"),
    ],
)
def test_terms_in_other_languages(language, typed, expected):
    assert shown(typed, language) == expected


@pytest.mark.parametrize(
    ("typed", "language", "remedy"),
    [
        ("2009-10", "en", '"Oct 2009" for that month, or "2009 - 2010"'),
        ("2007-11", "en", '"Nov 2007" for that month, or "2007 - 2011"'),
        ("2007/11", "en", '"2007 - 2011"'),
        ("1999-02", "en", '"1999 - 2002"'),
        ("2007-9", "en", '"2007 - 2009"'),
        ("2008-09 - 2010-11", "en", '"2008 - 2009"'),
        ("until 2009-10", "en", '"2009 - 2010"'),
        ("2024.1", "pt_BR", '"S1 2024"'),
    ],
)
def test_a_month_that_could_be_something_else_draws_a_note(typed, language, remedy):
    when, complaint = read_when(typed, language)
    assert not complaint and when.start.month and remedy in when.doubt


@pytest.mark.parametrize(
    "typed",
    ["2021–03", "2021–21", "May 22", "Jan 19 - Jun 2023", "11/12", "05/21", "Fall", "Fall - Spring 2020", "AY", "Q5 2024", "WS 2021/22 - SS 2021"],
)  # fmt: skip
def test_what_is_in_doubt_is_not_guessed(typed):
    when, complaint = read_when(typed)
    assert complaint and not when.periods


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("WS 2020/21", ["Nov 2020", "Feb 2021"], ["Feb 2020", "SoSe 2020", "SoSe 21"]),
        ("Spring 2020/21", ["Apr 2021"], ["2020"]),
        ("Michaelmas 2020/21", ["Nov 2020"], ["2021"]),
        ("2007–11", ["2010", "'11"], ["2012"]),
        ("Q2 2024", ["Jun 2024"], ["Q3 2024"]),
    ],
)
def test_a_window_holds_the_months_of_a_term(typed, inside, outside):
    for date in (*inside, *outside):
        window, complaints, _ = read_window({"since": date, "until": date}, "en")
        assert not complaints and window.holds(read_when(typed)[0]) == (date in inside)


def test_an_import_writes_no_ambiguous_month():
    assert [without_day(day) for day in ("2009-10-01", "2021-03-01")] == ["Oct 2009", "2021-03"]


PIECES = [
    *"-–/.,' ",
    "2009",
    "2024",
    "10",
    "25",
    "00",
    "1",
    "WS",
    "Fall",
    "AY",
    "Q1",
    "term",
    "May",
    "since",
]


@settings(derandomize=True, max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7), st.sampled_from(["", " "]))
def test_any_mixture_is_read_or_refused(pieces, space):
    when, complaint = read_when(typed := space.join(pieces))
    assert when.periods or complaint or not typed.strip()
    assert all(p.end is None or p.start.year <= p.end.year for p in when.periods)
    assert bool(format_when(when, load_labels("en", {}))) == bool(typed.strip())


def test_each_place_for_a_date_draws_the_note(make_site):
    site = make_site(
        {
            "index.md": "---\nname: Ada Okafor\n---\n\n:::{entries} all\n:until: 2009-10\n:::\n",
            "cv.md": "# CV\n\n:::{position} A\n:when: 2009-10\n:::\n\n:::{talk} B\n:when: 2009-10\n:::\n",
            "projects/tides.md": "---\nwhen: 2009-10\n---\n# Tides\n",
        }
    )
    noted = re.findall(r"([\w.]+:\d+): .*is ambiguous", site.log)
    assert site.problems == [] and sorted(noted) == ["cv.md:4", "index.md:6", "tides.md:2"]
