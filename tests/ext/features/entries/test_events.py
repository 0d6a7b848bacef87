"""Events: their order in lists, their status by the day, and where they are and are not shown."""

import csv
import datetime

import pytest
from pypdf import PdfReader
from support import CONF, build, differences, run_cli, write_files

ADA = "---\nname: Ada Okafor\n---\n"


def event(title, when, more="", kind="event"):
    return f":::{{{kind}}} {title}\n:when: {when}\n{more}:::\n"


def listed(kinds, *options):
    return "# List\n\n" + "\n".join([f":::{{entries}} {kinds}", *options, ":::\n"])


def set_clock(monkeypatch, moment):
    seconds = datetime.datetime.fromisoformat(f"{moment}Z").timestamp()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(seconds)))


SEMINARS = "# Seminars\n\n" + "".join([
    event("March", "2 Mar 2027, 3pm"),
    event("Afternoon", "19 Jan 2027, 3pm - 4pm", ":with: Jo Moss\n"),
    event("Morning", "2027-01-19 09:00-10:00"),
    event("From Tokyo", "19 Jan 2027, 11pm JST"),  # 6 in the morning in Los Angeles
    event("Series", "5 Jan and 2 Feb 2027, noon"),
    event("Workshop", "18-20 Jan 2027"),
    event("Old", "1 Dec 2026, 3pm"),
    event("Older", "1 Nov 2026"),
])  # fmt: skip
COMING = ["Workshop", "From Tokyo", "Morning", "Afternoon", "Series", "March"]
LISTS = {
    "upcoming": ([":status: upcoming", ":brief:"], COMING),
    "two": ([":status: upcoming", ":limit: 2"], COMING[:2]),
    "since": ([":since: today"], COMING),
    "either": ([":status: current, upcoming"], COMING),
    "bare": ([":limit: 2"], COMING[:2]),
    "every": ([], [*COMING, "Old", "Older"]),
    "past": ([":status: past"], ["Old", "Older"]),
    "current": ([":status: current"], ["Workshop", "From Tokyo", "Morning", "Afternoon"]),
    "compact": ([":layout: compact", ":limit: 4"], [*COMING[:3], "Afternoon · Jo Moss"]),
    "newest": ([":sort: date", ":limit: 1"], ["March"]),
}


def test_the_soonest_is_first_on_the_sites_own_day_and_again_on_a_later_one(make_site, monkeypatch):
    set_clock(monkeypatch, "2027-01-20T03:00")  # still the 19th in California
    files = {f"{name}.md": listed("event", *options) for name, (options, _) in LISTS.items()}
    conf = CONF + 'scholarfolio_timezone = "America/Los_Angeles"\n'
    site = make_site({"conf.py": conf, "index.md": "# Lab\n", "seminars.md": SEMINARS, **files})
    assert site.problems == []
    found = {name: site.texts(f"{name}.html", ".sf-entry-title") for name in LISTS}
    assert found == {name: titles for name, (_, titles) in LISTS.items()}
    assert site.texts("upcoming.html", ".sf-entry")[3] == (
        "Jan 19, 2027, 3:00 – 4:00 PM Upcoming Afternoon Speaker Jo Moss"
    )
    set_clock(monkeypatch, "2027-01-21T09:00")
    site = build(site.root)
    for name in ("two", "since"):
        assert site.texts(f"{name}.html", ".sf-entry-title") == ["Series", "March"]
    cold = build(site.root, out=site.root / "_build/cold")
    assert [name for name in differences(site.out, cold.out) if ".doctrees" not in name] == []


def test_an_event_is_in_no_cv_and_a_talks_hour_only_on_pages(make_site, monkeypatch):
    set_clock(monkeypatch, "2027-01-02T12:00")
    entries = event("Colloquium", "1 Dec 2026, 3pm") + event(
        "Keynote", "2 Dec 2026, 9am", "", "talk"
    )
    site = make_site({
        "conf.py": CONF + 'html_baseurl = "https://example.org/"\n',
        "index.md": ADA,
        "diary.md": f"---\ndownloads: pdf\n---\n# Diary\n\n{entries}",
        "cv.md": listed("all"),
        "all.md": listed("all"),
    })  # fmt: skip
    assert site.problems == []
    assert site.texts("all.html", ".sf-when") == ["Dec 2, 2026, 9:00 AM", "Dec 1, 2026, 3:00 PM"]
    cv, diary = (PdfReader(site.out / f).pages[0].extract_text() for f in ("cv.pdf", "diary.pdf"))
    assert "3:00 PM" in diary and "9:00 AM" in diary
    assert run_cli("export", "report", "../report.md", cwd=site.root).returncode == 0
    for text in (cv, site.read("resume.json"), (site.root / "../report.md").read_text("utf-8")):
        assert "Keynote" in text and "Colloquium" not in text and "9:00" not in text
    assert "Colloquium" not in site.read("feed.xml")
    search = "".join(path.read_text("utf-8") for path in site.out.glob("_search/**/*.json"))
    assert "Colloquium" in search and "3:00 PM" in search


def test_mistakes_in_times_and_zones_are_reported_at_their_line(make_site):
    whens = ["19 Jan 2027, 3pm IST", "19 Jul 2027, 3pm EST", "2027-01-19 3:30", "Mon 19 Jan 2027"]
    site = make_site({
        "conf.py": CONF + 'scholarfolio_timezone = "Europe/Berln"\n',
        "index.md": "# Lab\n\n" + "".join(event("E", when) for when in whens),
    })  # fmt: skip
    said = "\n".join([*site.problems, site.log])
    for place, words in (
        ("conf.py:2", 'did you mean "Europe/Berlin"?'),
        ("index.md:4", '"IST" is not known as one time zone'),
        ("index.md:7", "so this time is read as EDT"),
        ("index.md:10", "morning or the afternoon"),
        ("index.md:13", "is a Tuesday"),
    ):
        assert any(place in line and words in line for line in said.splitlines()), place
    assert "Jan 19, 2027, 3:00 PM IST" in site.text("index.html")


def test_a_translation_has_the_originals_times(make_site):
    site = make_site({
        "conf.py": CONF + 'scholarfolio_languages = ["en", "de"]\nscholarfolio_timezone = "UTC"\n',
        "index.md": "# Lab\n\n" + event("Tides", "1 Dec 2020, 3-4pm") + event("Ebb", "2 Dec 2020, 3pm"),
        "index.de.md": "# Labor\n\n" + event("Gezeiten", "1.12.2020") + event("Ebbe", "2.12.2020, 16 Uhr"),
    })  # fmt: skip
    assert site.texts("de/index.html", ".sf-when") == [
        "1. Dez. 2020, 15:00 – 16:00",
        "2. Dez. 2020, 15:00",
    ]
    (problem,) = site.problems
    assert "index.de.md:6" in problem and '":when:" differs from the original' in problem


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_times_and_pictures_survive_a_sheet(tmp_path, ending):
    old, new, sheet = tmp_path / "old", tmp_path / "new", tmp_path / f"entries.{ending}"
    shared = {
        "conf.py": CONF,
        "index.md": ADA,
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    }
    typed = event("Tides", "Tue 19 Jan 2027, 3-4pm CET", ":with: Jo Moss\n:image: /dot.svg\n")
    write_files(old, {**shared, "events.md": f"# Events\n\n{typed}"})
    write_files(new, shared)
    assert run_cli("export", "entries", sheet, cwd=old).returncode == 0
    result = run_cli("add", sheet, "--offline", cwd=new)
    assert result.returncode == 0, result.stderr
    assert any(typed in page.read_text("utf-8") for page in new.glob("*.md"))


def test_a_sheets_time_joins_its_date_and_no_heading_or_type_makes_an_event(tmp_path):
    write_files(root := tmp_path / "site", {"conf.py": CONF, "index.md": ADA})
    rows = [
        ("kind", "title", "date", "time", "type"),
        ("event", "Tides", "1/19/2027", "3-4pm", ""),
        ("event", "Ebb", "1/26/27 14:00", "", ""),
        ("", "Open day", "2020", "", "Event"),
    ]
    with (tmp_path / "outreach.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    cv = "# Ada Okafor\n\n## Education\n\n- 2010 PhD, Example University\n\n## Events\n\n- 2019 Shore Day, Leeds\n"
    (tmp_path / "cv.md").write_text(cv, "utf-8")
    for name in ("outreach.csv", "cv.md"):
        result = run_cli("add", tmp_path / name, "--offline", cwd=root)
        assert result.returncode == 0, result.stderr
    text = "".join(page.read_text("utf-8") for page in root.glob("*.md"))
    assert ":when: 2027-01-19, 3-4pm\n" in text and ":when: 2027-01-26 14:00\n" in text
    assert text.count("{event}") == 2 and "{outreach} Open day" in text and "Shore Day" in text


@pytest.mark.parametrize(
    ("typed", "shown"), [("4321", "3421"), ("1234", "1234"), ("3421", "3421"), ("4123", "3421")]
)
def test_a_page_shows_its_next_event_first_unless_it_is_a_programme(
    make_site, monkeypatch, typed, shown
):
    set_clock(monkeypatch, "2027-02-20T12:00")
    page = "# Seminars\n\n" + "".join(event(f"No{n}", f"2027-0{n}-10") for n in typed)
    site = make_site({"index.md": listed("event", ":sort: start"), "seminars.md": page})
    assert site.texts("seminars.html", ".sf-entry-title") == [f"No{n}" for n in shown]
    assert site.texts("index.html", ".sf-entry-title") == [f"No{n}" for n in "4321"]


def test_a_list_of_several_kinds_has_the_next_events_first(make_site, monkeypatch):
    set_clock(monkeypatch, "2027-01-10T12:00")
    typed = [event(day, f"{day} 2027") for day in ("20 Jul", "19 Jan", "12 Jan")]
    typed.append(event("Told", "2 Jan 2027", kind="news"))
    site = make_site({"index.md": listed("news, event"), "all.md": "# All\n\n" + "".join(typed)})
    titles = [each.replace("Event ", "") for each in site.texts("index.html", ".sf-entry-title")]
    assert titles == ["12 Jan", "19 Jan", "20 Jul", "Told"]


def test_times_that_are_likely_slips_are_named(make_site):
    typed = event("A", "19 Jul 2099, 3pm GMT") + event("B", "Tue 19 Jan - Tue 23 Mar 2027, 3pm")
    site = make_site({"index.md": f"# Lab\n\n{typed}"}, scholarfolio_timezone="Europe/London")
    assert "GMT has no summer time, so this is 16:00 in Europe/London" in site.log
    assert ["daily or weekly" in problem for problem in site.problems] == [True]
