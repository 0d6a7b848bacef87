"""Times of day in `when`, as people type them."""

import datetime
import random

import pytest

from scholarfolio.content.reading.when import read_dates, read_when
from scholarfolio.content.zones import site_zone, typed_zone
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import catalogues, load_labels
from scholarfolio.model.dates import Date, Hours, Period, When

DAY = "19 Jan 2027"


def shown(when, language="en_GB"):
    return format_when(when, load_labels(language, {}), with_times=True)


def read(typed, language="en"):
    when, complaint = read_when(typed, language)
    assert (complaint, when.time_doubt) == ("", "")
    return shown(when)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        (", 3pm - 4pm", "15:00 – 16:00"), (", 3-4pm", "15:00 – 16:00"), (" 3–4 PM", "15:00 – 16:00"),
        (", 11-1pm", "11:00 – 13:00"), (", 9-5pm", "09:00 – 17:00"), (", 12-1pm", "12:00 – 13:00"),
        (", 11-12pm", "11:00 – 12:00"), (", 11am-1", "11:00 – 13:00"), (", 3pm-4", "15:00 – 16:00"),
        (", 3.30 p.m.", "15:30"), (" at 3:30 P.M.", "15:30"), (" @ 3pm", "15:00"),
        (", 14h30", "14:30"), (", 14 h 30", "14:30"), (", 14h-15h30", "14:00 – 15:30"),
        (", 14:00 Uhr", "14:00"), (", 14-16 Uhr", "14:00 – 16:00"), (", 14 Uhr c.t.", "14:15"),
        (", 14.00-15.30", "14:00 – 15:30"), (", 14.30", "14:30"), (" 9:30", "09:30"),
        (", noon", "12:00"), (", 12 noon - 1pm", "12:00 – 13:00"), (", 10-noon", "10:00 – 12:00"),
        (", 12am", "00:00"), (", 12:30pm", "12:30"), (", 11:30-1:00", "11:30 – 13:00"),
        (" from 3pm to 4:30pm", "15:00 – 16:30"), (" (3pm-4pm)", "15:00 – 16:00"),
        (" - 3pm", "15:00"), (" | 3pm", "15:00"), (", from 6pm", "18:00"), (", 6pm onwards", "18:00"),
        (", 10pm - 1am", "22:00 – 01:00"), (", 10-2am", "22:00 – 02:00"), (", 23:00-1:00", "23:00 – 01:00"),
        (", 9pm - midnight", "21:00 – 00:00"), (", 20:00-24:00", "20:00 – 00:00"),
        (", 07:00-8:00", "07:00 – 08:00"), (", 7:30-13:00", "07:30 – 13:00"),
        (", 3pm CET", "15:00 CET"), (", 3-4pm (ET)", "15:00 – 16:00 ET"), (", 3pm-4 ET", "15:00 – 16:00 ET"),
        (", 3pm EST - 4pm EST", "15:00 – 16:00 EST"), (", 15:00 UTC+5:30", "15:00 UTC+5:30"),
        (", 3pm Eastern Time", "15:00 Eastern Time"), (", 3pm, New York time", "15:00 New York time"),
        (", 3pm Europe/Berlin", "15:00 Europe/Berlin"), (", 3pm IST", "15:00 IST"),
    ],
)  # fmt: skip
def test_a_time_after_a_day(typed, hours):
    assert read(DAY + typed) == f"{DAY}, {hours}"


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("2027-01-19 14:00-15:00", "en"), ("2027-01-19T14:00-15:00", "en"), ("2027/1/19, 2-3pm", "en"),
        ("2027-01-19 14:00 - 2027-01-19 15:00", "en"), ("Jan 19, 2027, 2:00 – 3:00 PM", "en"),
        ("Tuesday, January 19th, 2027 at 2-3pm", "en"), ("Tue 19 Jan 2027 2pm-3pm", "en"),
        ("2-3pm, Tues. 19 Jan 2027", "en"), ("2-3pm on Tuesday 19 January 2027", "en"),
        ("19 Jan 2027 (Tue), 2-3pm", "en"), ("Jan 19, 2-3pm, 2027", "en"), ("1/19/2027 2-3pm", "en"),
        ("Di., 19.01.2027, 14:00–15:00 Uhr", "de"), ("Dienstag, den 19. Januar 2027 von 14 bis 15 Uhr", "de"),
        ("mardi 19 janvier 2027 de 14h à 15h", "fr"), ("mar. 19 janv. 2027, 14h00-15h00", "fr"),
        ("martes, 19 de enero de 2027, de 14:00 a 15:00 h", "es"),
        ("terça-feira, 19 de janeiro de 2027, das 14h às 15h", "pt"),
        ("martedì 19 gennaio 2027, dalle 14:00 alle 15:00", "it"),
        ("2027年1月19日（火）14:00〜15:00", "ja"), ("2027年1月19日 午後2時～3時", "ja"),
        ("2027年1月19日 星期二 下午2点-3点", "zh"), ("2027년 1월 19일 (화) 오후 2시~3시", "ko"),
    ],
)  # fmt: skip
def test_one_seminar_in_many_spellings(typed, language):
    assert read(typed, language) == f"{DAY}, 14:00 – 15:00"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("19-21 Jan 2027, 9am-5pm", "19 – 21 Jan 2027, 09:00 – 17:00"),
        ("Tue-Thu, 19-21 Jan 2027", "19 – 21 Jan 2027"),
        ("Tue 19 Jan 3pm - Thu 21 Jan 2027, noon", "19 Jan 2027, 15:00 – 21 Jan 2027, 12:00"),
        ("2027-01-19 22:00 - 2027-01-20 02:00", "19 Jan 2027, 22:00 – 20 Jan 2027, 02:00"),
        ("19-20 Jan 2027, 10pm-2am", "19 Jan 2027, 22:00 – 20 Jan 2027, 02:00"),
        ("19 Jan 2027, 3pm - 21 Jan 2027", "19 Jan 2027, 15:00 – 21 Jan 2027"),
        ("19 and 26 Jan 2027, 3pm", "19 Jan 2027, 15:00; 26 Jan 2027, 15:00"),
        ("19 Jan 2027, 3pm; 26 Jan 2027, 4pm CET", "19 Jan 2027, 15:00 CET; 26 Jan 2027, 16:00 CET"),
        ("2027-01-19 10:00:00 -0400", "19 Jan 2027, 10:00 UTC-04:00"),
        ("2027-01-19T10:00:00-05:00", "19 Jan 2027, 10:00 UTC-05:00"),
        ("2027-01-19T10:00:00.000Z", "19 Jan 2027, 10:00 UTC"),
        ("2027-01-19 14:00-15:00 -05:00", "19 Jan 2027, 14:00 – 15:00 UTC-05:00"),
        ("2027-01-19 14:00 -15:00", "19 Jan 2027, 14:00 – 15:00"),
        ("2027-01-19T00:00:00Z", "19 Jan 2027"),
        ("2027-01-19T10:00+01:00", "19 Jan 2027, 10:00 UTC+01:00"),
    ],
)  # fmt: skip
def test_several_days_and_time_stamps(typed, meant):
    assert read(typed).replace(" ", "") == meant.replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (f"{DAY}, 3:30", "morning or the afternoon; write 3:30pm, 15:30 or 3:30am"),
        (f"{DAY}, 4pm-3pm", "ends before it starts"),
        (f"{DAY}, 15:00-15:00", "ends before it starts"),
        (f"{DAY}, 25:00", "not on the clock"),
        (f"{DAY}, 14am", "not on the clock"),
        (f"{DAY}, midnight", "write 00:00 or 23:59"),
        (f"{DAY}, 3pm CET - 4pm ET", "two time zones"),
        (f"Monday {DAY}, 3pm", "names a Monday, but 2027-01-19 is a Tuesday"),
        ("Tue-Fri 19-21 Jan 2027", "names a Friday, but 2027-01-21 is a Thursday"),
        ("Jan 2027, 3pm", "has a time but no first and last day"),
    ],
)
def test_a_doubtful_time_is_reported_and_the_date_is_kept(typed, cause):
    when, complaint = read_when(typed)
    assert cause in complaint and when.start.parts[:2] == (2027, 1)


@pytest.mark.parametrize(
    "typed",
    ["3pm", "19 Jan, 3pm", f"{DAY}, 10am and 2pm", f"{DAY}, 3pm CET / 9am ET", f"{DAY}, 3pm sharp",
     f"{DAY}, until 4pm", "Tuesdays, 3pm"],
)  # fmt: skip
def test_what_cannot_be_read_is_shown_as_typed(typed):
    when, complaint = read_when(typed)
    assert not when.periods and when.typed == typed and "19 Jan 2027, 3pm - 4pm" in complaint


@pytest.mark.parametrize("typed", ["2025-04-01 3:00", "2025-04-01 25:99", "2025-04-01T18:00:00xyz"])
def test_a_time_stamp_keeps_its_date_whatever_its_time(typed):
    when, complaint = read_when(typed)
    assert (when.start, complaint) == (Date(2025, 4, 1), "")
    assert when.time_doubt and when.time and not when.periods[0].hours


@pytest.mark.parametrize("typed", [f"{DAY}, 9-10", f"{DAY}, 1500-1600", "2027-01-19, 3"])
def test_bare_figures_after_a_day_are_in_doubt(typed):
    assert "read as a further date" in read_when(typed)[0].time_doubt


def test_times_are_shown_as_each_language_writes_them():
    when = read_when(f"{DAY}, 3-4pm")[0]
    assert [shown(when, language) for language in ("en", "de", "ja", "ko")] == [
        "Jan 19, 2027, 3:00 – 4:00 PM",
        "19. Jan. 2027, 15:00 – 16:00",
        "2027年1月19日 15:00 – 16:00",
        "2027년 1월 19일 오후 3:00 – 오후 4:00",
    ]
    assert all("19" in shown(when, language) for language in catalogues())


def test_any_shown_time_is_read_back():
    chance = random.Random(1)
    for _ in range(400):
        first = datetime.datetime(2027, 1, 1) + datetime.timedelta(minutes=chance.randrange(10**6))
        end = (first + datetime.timedelta(minutes=chance.randrange(1, 720))).time()
        days = chance.choice((0, 0, 2, 40))
        last = first + datetime.timedelta(days)
        runs_on, zone = bool(days and chance.random() < 0.5), chance.choice(("", "CET", "UTC+2"))
        hours = Hours(first.time(), chance.choice((end, end, None)), zone, runs_on)
        period = Period(*(Date(*each.timetuple()[:3]) for each in (first, last)), hours=hours)
        for language in ("en", "en_GB", "de", "fr"):
            typed = shown(When("typed", (period,)), language)
            when, complaint = read_when(typed, language)
            assert (complaint, when.periods, when.periods[0].hours) == ("", (period,), hours), typed


def test_no_text_raises_and_none_changes_its_dates():
    chance = random.Random(2)
    words = "2027 2027-01-19 19 Jan 3 12 24 0 :00 :30 .30 pm am h Uhr - – , ; ( ) noon T Z CET +01 Tue to 時 ٣"
    for _ in range(6000):
        picked = chance.choices(words.split(), k=chance.randrange(1, 8))
        typed = chance.choice(("", "2027-01-19 ")) + "".join(
            w + chance.choice(("", " ")) for w in picked
        )
        when, plain = read_when(typed)[0], read_dates(typed)[0]
        assert shown(when) and (not plain.periods or when.periods == plain.periods), typed


@pytest.mark.parametrize(
    ("typed", "own", "offset"),
    [
        ("ET", "", -5), ("pst", "", -8), ("UK time", "", 0), ("Berlin time", "", 1), ("UTC+5:30", "", 5.5),
        ("-0400", "", -4), ("Central European Time", "", 1), ("asia/tokyo", "", 9), ("AoE", "", -12),
        ("CST", "Asia/Shanghai", 8), ("CST", "America/Chicago", -6), ("IST", "Asia/Kolkata", 5.5),
        ("CST", "", None), ("IST", "Europe/London", None), ("local time", "", None), ("-1500", "", None),
    ],
)  # fmt: skip
def test_a_typed_zone(typed, own, offset):
    moment = datetime.datetime(2027, 1, 19, 15)
    zone = typed_zone(typed, moment, site_zone(own))
    assert (zone and zone.utcoffset(moment).total_seconds() / 3600) == offset
