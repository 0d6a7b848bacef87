"""calendar.ics, read here without the library that writes it."""

import re

import pytest
from support import CONF, build, write_files

BASE = 'html_baseurl = "https://example.org/lab/"\n'
BERLIN = f'{CONF}{BASE}scholarfolio_timezone = "europe/berlin"\n'


@pytest.fixture(autouse=True)
def on_2_january_2027(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1798891200")


def entry(title, when, more="", kind="event"):
    return f":::{{{kind}}} {title}\n:when: {when}\n{more}:::\n"


def events(site, name="calendar.ics"):
    data = (site.out / name).read_bytes()
    assert all(len(line) <= 75 and b"\n" not in line for line in data.split(b"\r\n"))
    blocks = re.findall(
        r"(?s)\nBEGIN:VEVENT\r\n(.*?)\r\nEND:VEVENT\r", data.replace(b"\r\n ", b"").decode()
    )
    found = [dict(re.findall(r"(?m)^([A-Z]+)[^:]*:(.*?)\r?$", block)) for block in blocks]
    assert len({each["UID"] for each in found}) == len(found)
    return found


def spans(site, title):
    keys = ("DTSTART", "DTEND", "RRULE")
    return [" ".join(e[k] for k in keys if k in e) for e in events(site) if e["SUMMARY"] == title]


def test_each_form_of_when_has_its_true_moments(make_site):
    cases = {
        "19 Jan 2027, 3pm - 4pm": ["20270119T140000Z 20270119T150000Z"],
        "2027-07-19 14:00": ["20270719T120000Z"],
        "19 Jan 2027, 3-4pm ET": ["20270119T200000Z 20270119T210000Z"],
        "19 Jan 2027, 10pm - midnight": ["20270119T210000Z 20270119T230000Z"],
        "31 Dec 2027, 10pm - 2am": ["20271231T210000Z 20280101T010000Z"],
        "19 Jan 2027": ["20270119 20270120"],
        "19-21 Jan 2027": ["20270119 20270122"],
        "19 Jan 3pm - 21 Jan 2027 noon": ["20270119T140000Z 20270121T110000Z"],
        "19 and 26 Jan 2027, 9am": ["20270119T080000Z", "20270126T080000Z"],
        "26-29 Mar 2027, 9am-5pm": [  # the clocks change on the 28th
            "20270326T080000Z 20270326T160000Z FREQ=DAILY;COUNT=2",
            "20270328T070000Z 20270328T150000Z FREQ=DAILY;COUNT=2",
        ],
        "Jan 2027": [],
        "until 19 Jan 2027": [],
    }
    typed = "".join(entry(f"E{number}", when) for number, when in enumerate(cases))
    typed += entry("Talk", "2020-02-03", kind="talk") + entry("News", "2020-02-03", kind="news")
    site = make_site({"conf.py": BERLIN, "index.md": f"# Lab\n\n{typed}"})
    assert site.problems == []
    assert {when: spans(site, f"E{number}") for number, when in enumerate(cases)} == cases
    assert (spans(site, "Talk"), spans(site, "News")) == (["20200203 20200204"], [])
    assert {each["DTSTAMP"] for each in events(site)} == {"20270102T000000Z"}


def test_with_no_zone_a_time_is_the_readers_own_and_a_note_asks_for_one(make_site):
    site = make_site({"index.md": "# Lab\n\n" + entry("Tides", "19 Jan 2027, 3-4pm")})
    assert spans(site, "Tides") == ["20270119T150000 20270119T160000"]
    assert site.problems == [] and re.search("index.md:4.*scholarfolio_timezone", site.log)


def test_text_stays_text_and_nothing_hidden_is_there(make_site):
    more = (
        ":at: Hall; A\n:where: Leeds\n:with: Jo Moss\n\nOne `C:\\New`\n\nEND:VEVENT "
        + "潮" * 60
        + "\n"
    )
    secret = entry("Secret", "2027-01-19")
    site = make_site({
        "conf.py": BERLIN + 'scholarfolio_title = "Tides, ebbs\\nand more"\n',
        "index.md": f"# Lab\n\n{entry('*Ebb*, flow', '2027-01-19', more)}\n<!--\n{secret}-->\n\n"
        f"::::{{only}} not html\n{secret}::::\n\n<div hidden>\n\n{secret}\n</div>\n",
        "draft.md": f"---\ndraft: true\n---\n# Draft\n\n{secret}",
        "_private/more.md": f"# More\n\n{secret}",
        "404.md": f"# Lost\n\n{secret}",
    })  # fmt: skip
    (only,) = events(site)
    assert (only["SUMMARY"], only["LOCATION"]) == (r"Ebb\, flow", r"Hall\; A\, Leeds")
    assert only["URL"] == "https://example.org/lab/#ebb-flow"
    assert only["DESCRIPTION"].replace("\u2060", "") == (
        rf"Speaker Jo Moss\nOne C:\\New\nEND:VEVENT {'潮' * 60}\n{only['URL']}"
    )
    assert r"X-WR-CALNAME:Tides\, ebbs\nand more" in site.read("calendar.ics")


def test_ids_stay_when_dates_move_and_events_are_added_above(make_site):
    def page(days, above=""):
        twins = [("Meeting", ""), ("Meeting", ""), ("Meeting", ":note: Budget\n"), ("Meeting", "")]
        twins += [
            ("TBA", ":with: Jo Moss\n"),
            ("TBA", ":with: Li Wen\n"),
            ("Tides", f":where: Room {days[0]}\n"),
        ]
        typed = (
            entry(title, f"{day} Feb 2027", more)
            for (title, more), day in zip(twins, days, strict=True)
        )
        return f"# Lab\n\n{above}{''.join(typed)}"

    def ids(site, days):
        by_day = {each["DTSTART"]: each["UID"] for each in events(site)}
        return [by_day[f"202702{day:02}"] for day in days]

    first, moved = [1, 2, 3, 4, 5, 6, 7], [20, 9, 18, 2, 16, 1, 3]
    site = make_site({"conf.py": BERLIN, "index.md": page(first)})
    before = ids(site, first)
    above = (
        entry("Meeting", "1 Mar 2027") + entry("Tides", "2 Mar 2027") + entry("TBA", "3 Mar 2027")
    )
    write_files(site.root, {"index.md": page(moved, above), "a.md": f"# A\n\n{above}"})
    site = build(site.root)
    assert ids(site, moved) == before and len(events(site)) == 13


def test_each_language_has_the_calendar_and_pages_lead_to_it(make_site):
    site = make_site({
        "conf.py": BERLIN + 'scholarfolio_languages = ["en", "de"]\n',
        "index.md": "# Lab\n\n[Ours](calendar.ics)\n",
        "all/typed.md": "# Typed\n\n" + entry("Tides", "2027-01-19", ":title-de: Gezeiten\n"),
        "table.md": "# Table\n\n:::{entries} event\n:layout: table\n:::\n\n:::{entries} event\n:::\n",
    })  # fmt: skip
    assert site.problems == [] and site.dead_links() == []
    (english,), (german,) = events(site), events(site, "de/calendar.ics")
    assert (german["SUMMARY"], german["UID"]) == ("Gezeiten", english["UID"])
    assert (
        site.page("index.html").select_one("link[type='text/calendar']")["href"] == "calendar.ics"
    )
    assert site.texts("index.html", ".sf-calendar") == []
    assert site.texts("table.html", ".sf-calendar") == ["Calendar · Subscribe"]
    assert [a["href"] for a in site.page("de/all/typed.html").select(".sf-calendar a")] == [
        "../../de/calendar.ics",
        "webcal://example.org/lab/de/calendar.ics",
    ]


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("calendar.ics", ""),
        ("calendar.ics", 'scholarfolio_files = ["calendar.ics"]\n'),
        ("_extra/calendar.ics", 'html_extra_path = ["_extra"]\n'),
    ],
)
def test_a_sites_own_calendar_stays(make_site, file, setting):
    link = "" if setting else "[Mine](calendar.ics)\n\n"
    page = f"# Lab\n\n{link}{entry('Tides', '2027-01-19')}"
    site = make_site({"conf.py": CONF + setting, "index.md": page, file: "mine"})
    assert site.problems == [] and site.dead_links() == []
    assert site.read("calendar.ics") == "mine" and "has its own calendar" in site.log


def test_the_calendar_goes_with_the_last_event_unless_a_list_awaits_more(make_site):
    site = make_site({"index.md": "# Lab\n\n" + entry("Tides", "2027-01-19")})
    write_files(site.root, {"index.md": "# Lab\n\n:::{entries} event\n:::\n"})
    assert events(build(site.root)) == []
    write_files(site.root, {"index.md": "# Lab\n"})
    assert "calendar" not in build(site.root).read("index.html")
    assert not (site.out / "calendar.ics").exists()


def test_a_rebuild_follows_a_mentioned_paper_and_the_zone(make_site):
    bib = "@misc{k, title={%s}, author={Moss, Jo}, year=2020}"
    page = "# Lab\n\n" + entry("On {paper}`k`", "2027-01-19 14:00")
    site = make_site({"conf.py": BERLIN, "index.md": page, "refs.bib": bib % "Tides"})
    write_files(site.root, {"refs.bib": bib % "Eddies"})
    assert spans(build(site.root), "On Eddies") == ["20270119T130000Z"]
    write_files(site.root, {"conf.py": BERLIN.replace("europe/berlin", "Asia/Tokyo")})
    assert spans(build(site.root), "On Eddies") == ["20270119T050000Z"]
