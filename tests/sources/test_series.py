"""Conference papers in a series of books, which Crossref files as chapters of the series."""

import pytest
from loopback import ADA, TITLE, Reply, csl, work

DOI = "10.5555/978-0-00_7"
SERIES = "Lecture Notes in Computer Science"
MEETING = "9th International Conference, TIDE 2024, Hull, UK, May 6-8, 2024, Proceedings, Part I"
XML = """<?xml version="1.0" encoding="UTF-8"?>
<doi_records><doi_record><crossref><book book_type="other"><book_series_metadata language="en">
  <series_metadata><titles><title>{series}</title></titles></series_metadata>
  <contributors><person_name contributor_role="editor" sequence="first">
    <given_name>Zoë</given_name><surname>Roe</surname></person_name></contributors>
  <titles><title>{title}</title><subtitle>{subtitle}</subtitle></titles><volume>8001</volume>
</book_series_metadata><content_item component_type="chapter">
  <contributors><person_name contributor_role="author"><surname>Okafor</surname></person_name>
  </contributors><titles><title>The chapter</title></titles>
</content_item></book></crossref></doi_record></doi_records>"""


def book(title="Advances in Tides", subtitle=MEETING, series=SERIES):
    return XML.format(title=title, subtitle=subtitle, series=series)


def serve(server, xml, series=SERIES, **more):
    record = csl(DOI, type="book-chapter", container_title=series, page="10-19", **more)
    record["ISSN"] = ["0000-0000"]
    server.on(f"/{DOI}", lambda request: xml if "unixref" in request.headers["Accept"] else record)


def listed(type, fields):
    return f"@{type}{{mine, title={{{TITLE}}}, author={{Ada Okafor and Li Wen}}, {fields}}}\n"


@pytest.mark.parametrize(
    ("title", "subtitle", "type", "venue"),
    [
        ("Tides", MEETING, "conference", "Tides: 9th International Conference, TIDE 2024"),
        ("Tides – TIDE 2024", MEETING, "conference", "Tides – TIDE 2024"),
        ("Proceedings of the Tide Days", "", "conference", "Proceedings of the Tide Days"),
        ("Tides &amp; Us", "Essays for Jan Roe", "chapter", "Tides & Us: Essays for Jan Roe"),
        ("On Plato's Symposium", "", "chapter", "On Plato’s Symposium"),
    ],
)
def test_the_book_is_asked_for(site, server, title, subtitle, type, venue):
    serve(server, book(title, subtitle))
    site.ok("add", DOI)
    (paper,) = site.papers
    assert (paper.type, paper.venue.plain.replace("'", "’")) == (type, venue)
    assert (paper.series, paper.volume, paper.pages) == (SERIES, "8001", "10–19")
    assert (paper.title.plain, [each.display for each in paper.editors]) == (TITLE, ["Zoë Roe"])


@pytest.mark.parametrize("xml", [Reply("", 406), "<html><p>Sign in", "<doi_records/>", {}])
def test_without_the_book_the_series_is_still_no_books_title(site, server, xml):
    serve(server, xml)
    site.ok("add", DOI)
    assert [(p.type, p.venue.plain, p.series) for p in site.papers] == [("conference", "", SERIES)]


def test_springers_name_of_the_conference_stands_in_for_the_book(site, server):
    named = [{"name": "conference_name", "value": "Tide Days"}]
    serve(server, Reply("", 406), "Studies in Tides", assertion=named)
    site.ok("add", DOI)
    assert [(paper.type, paper.venue.plain) for paper in site.papers] == [
        ("conference", "Tide Days")
    ]


@pytest.mark.parametrize("status", [403, 503])
def test_a_passing_failure_of_the_second_request_saves_nothing(site, server, status):
    serve(server, Reply("", status))
    assert (site.run("add", DOI).status, site.bib) == (1, "")


@pytest.mark.parametrize("xml", [book(), Reply("", 406)])
@pytest.mark.parametrize(
    "entry",
    [
        listed("inproceedings", "booktitle={Proc. of TIDE}, year=2025"),
        listed("inproceedings", "booktitle={International Conference on Tides}, year=2024"),
        listed("article", f"journal={{{SERIES}}}, year=2025"),
    ],
)
def test_a_listed_paper_is_not_added_again(site, server, xml, entry):
    serve(server, xml)
    site.write({"refs.bib": entry})
    assert "1 already there" in site.ok("add", DOI).out
    assert site.bib == entry


def test_the_journal_version_is_another_paper(site, server):
    serve(server, book())
    site.write({"refs.bib": listed("article", "journal={Tide Notes}, year=2025")})
    assert "1 added" in site.ok("add", DOI).out


@pytest.mark.parametrize("xml", [book(), Reply("", 406)])
@pytest.mark.parametrize(
    "fields",
    [
        "booktitle={Tide Days}, year=2025, note={To appear}",
        "booktitle={Tide Days (to appear)}, year=2025",
        "booktitle={Tide Days}, year={in press}",
    ],
)
def test_an_update_keeps_the_conference_of_a_paper_that_was_to_appear(site, server, xml, fields):
    serve(server, xml)
    site.write({"refs.bib": listed("inproceedings", fields)})
    site.ok("add", "--update", DOI)
    (paper,) = site.papers
    assert (paper.type, paper.venue.plain, paper.series) == ("conference", "Tide Days", SERIES)
    assert (paper.status, paper.year, paper.pages, paper.doi) == ("", 2025, "10–19", DOI)


def test_an_update_replaces_the_conference_that_a_paper_was_only_submitted_to(site, server):
    serve(server, book("Tides 2024"))
    site.write({"refs.bib": listed("inproceedings", "booktitle={Submitted to Mud Days}")})
    site.ok("add", "--update", DOI)
    assert [paper.venue.plain for paper in site.papers] == ["Tides 2024"]


@pytest.mark.parametrize(
    ("xml", "at_orcid", "venue"),
    [
        (Reply("", 406), "Tide Days", "Tide Days"),
        (Reply("", 406), "Studies in Tides", ""),
        (book("Tides", "", "Studies in Tides"), "Tide Days", "Tides"),
    ],
)
def test_sync_takes_orcids_word_for_a_conference_paper(site, server, xml, at_orcid, venue):
    serve(server, xml, "Studies in Tides")
    summary = work(1, type="conference-paper", doi=DOI) | {"journal-title": {"value": at_orcid}}
    server.orcid(summary, id=ADA)
    site.ok("sync")
    assert [(paper.type, paper.venue.plain) for paper in site.papers] == [("conference", venue)]


def test_proceedings_that_are_registered_as_a_journal(site, server):
    name = "Proceedings of the Conference on Tides"
    server.orcid(work(1, type="conference-paper", doi=server.doi(csl(container_title=name))))
    site.ok("sync")
    assert [(paper.type, paper.venue.plain) for paper in site.papers] == [("conference", name)]
