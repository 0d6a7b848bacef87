"""DOIs without a record, arXiv's refusals, and registrars' wrong types."""

import json

import pytest
from loopback import ADA, TITLE, Reply, csl, recording, work

PAGE = "<!DOCTYPE html><title>Example Press</title>"


def on_orcid(server, doi, **more):
    record = work(1, authors=["Ada Okafor"], doi=doi, **more)
    server.orcid(record)
    server.on(f"/v3.0/{ADA}/work/1", record)


@pytest.mark.parametrize(
    ("reply", "is_elsewhere"),
    [
        *((Reply("", status), False) for status in (204, 406)),
        *((reply, True) for reply in (Reply(PAGE, 403), Reply(PAGE), Reply("%PDF-1.7"), Reply(""))),
    ],
)
def test_a_doi_without_a_record_gets_orcids(site, server, reply, is_elsewhere):
    away = Reply(status=302, headers={"Location": f"http://localhost:{server.server_port}/page"})
    server.on("/10.5555/odd", away if is_elsewhere else reply)
    server.on("/page", reply)
    on_orcid(server, "10.5555/odd")
    assert "holds only what ORCID has" in site.ok("sync").out
    assert [(paper.title.plain, paper.doi) for paper in site.papers] == [(TITLE, "10.5555/odd")]
    assert site.ok("sync").out == "1 already there.\n"


@pytest.mark.parametrize("reply", [Reply(PAGE, 403), Reply("", 401), Reply(PAGE), Reply("")])
def test_a_passing_refusal_of_doi_org_saves_no_poorer_record(site, server, reply):
    server.on("/10.5555/late", reply)
    on_orcid(server, "10.5555/late")
    result = site.run("sync")
    assert (result.status, site.bib) == (1, "")
    assert "Skipped 10.5555/late" in result.err
    server.doi(csl(volume="4"))
    site.ok("sync")
    assert [(paper.volume, len(paper.authors)) for paper in site.papers] == [("4", 2)]


def test_one_registrar_may_refuse_while_another_answers(site, server):
    refused = work(1, "Data", authors=["Ada Okafor"], doi="10.5281/data")
    server.orcid(refused, work(2, doi=server.doi(csl())))
    server.on(f"/v3.0/{ADA}/work/1", refused)
    server.on("/10.5281/data", Reply("", 403))
    assert (site.run("sync").status, [paper.doi for paper in site.papers]) == (1, ["10.5555/late"])
    server.on("/10.5281/data", Reply("", 403), csl("10.5281/data", "Data", volume="4"))
    site.ok("sync")
    assert site.papers[1].volume == "4"


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", 500),
        Reply("", 429, {"Retry-After": "9999"}),
        Reply(status=302, headers={"Location": "/page"}),
    ],
)
def test_a_publishers_broken_site_is_no_outage_of_doi_org(site, server, reply):
    away = Reply(status=302, headers={"Location": f"http://localhost:{server.server_port}/page"})
    server.on("/page", reply)
    works = [work(n, f"Paper {n}", authors=["Ada Okafor"], doi=f"10.5555/{n}") for n in range(1, 8)]
    for n, record in enumerate(works, 1):
        server.on(f"/10.5555/{n}", away)
        server.on(f"/v3.0/{ADA}/work/{n}", record)
    server.orcid(*works, work(9, doi=server.doi(csl(volume="4"))))
    site.ok("sync")
    assert [paper.volume for paper in site.papers] == [""] * 7 + ["4"]


@pytest.mark.parametrize("reply", [Reply("", 429), Reply("", 406), Reply(PAGE)])
def test_doi_org_stands_in_for_arxiv(site, server, reply):
    server.on("/api/query", reply)
    for id in ("2403.01234", "hep-th/9912001"):
        record = csl(f"10.48550/ARXIV.{id}", f"On {id}", type="article", publisher="arXiv")
        server.doi(record | {"container-title": None, "version": "2"})
    result = site.run("add", "2403.01234", "hep-th/9912001", "2403.99999")
    assert [(p.type, p.arxiv, p.date.iso, p.version, len(p.authors)) for p in site.papers] == [
        ("preprint", "2403.01234", "2024-03", "", 2),
        ("preprint", "hep-th/9912001", "1999-12", "", 2),
    ]
    assert result.err.splitlines()[-1].startswith("arXiv:2403.99999: arXiv ")


BARE = {"container-title": None, "publisher": "Example Archive"}


@pytest.mark.parametrize(
    ("record", "at_orcid", "added", "synced"),
    [
        ({**BARE, "type": "book", "version": "1.2"}, "other", "software", "software"),
        ({**BARE, "type": "book", "version": "2"}, "book", "software", "book"),
        ({**BARE, "type": "book"}, "software", "book", "software"),
        (
            {**BARE, "type": "book", "version": "2", "ISBN": "9780000000002"},
            "other",
            "book",
            "book",
        ),
        ({"type": None, "volume": "4"}, "other", "journal", "journal"),
        ({**BARE, "type": None}, "journal-article", "other", "journal"),
        ({**BARE, "type": "article"}, "dissertation-thesis", "other", "thesis"),
        ({}, "book", "journal", "journal"),
        ({}, "book-review", "journal", "review"),
        ({}, "conference-paper", "journal", "journal"),
    ],
)
def test_types(site, server, record, at_orcid, added, synced):
    on_orcid(server, doi := server.doi(csl() | record), type=at_orcid)
    site.ok("add", doi)
    assert site.papers[0].type == added
    site.write({"refs.bib": "", "sync-ignore.txt": ""})
    site.ok("sync")
    (paper,) = site.papers
    assert paper.type == synced
    named = "Journal of Examples" if synced in ("journal", "review") else "Example Archive"
    assert (paper.venue.plain or paper.publisher) == named


def dated(*parts):
    return {"date-parts": [list(parts)]}


@pytest.mark.parametrize(
    ("dates", "wanted"),
    [
        ({"published_print": dated(2025, 3), "published_online": dated(2024, 11)}, "2025-03"),
        ({"journal_issue": {"published-print": dated(2025, 3)}}, "2025-03"),
        ({"journal_issue": {"published-online": dated(2025, 1)}}, "2025-01"),
        ({"journal_issue": {"published-online": dated(2024, 1)}}, "2024-11"),
        ({"published_print": dated(None)}, "2024-11"),
    ],
)
def test_a_paper_that_was_online_first_has_the_date_of_its_volume(site, server, dates, wanted):
    site.ok("add", server.doi(csl(issued=dated(2024, 11, 2), volume="9", **dates)))
    assert site.papers[0].date.iso == wanted


@pytest.mark.parametrize("prefix", ["10.1101", "10.64898"])
def test_both_prefixes_of_biorxiv_mean_a_preprint(site, server, prefix):
    doi = f"{prefix}/2025.12.01.123456"
    entry = f"@misc{{k, title={{{TITLE}}}, author={{Ada Okafor}}, year=2025, doi={{{doi}}}}}"
    site.write({"refs.bib": entry})
    assert site.papers[0].type == "preprint"
    assert "is the published version" in site.ok("add", server.doi(csl())).out
    site.write({"refs.bib": ""})
    server.doi(csl(doi, type="posted-content", institution=[{"name": "bioRxiv"}]))
    site.ok("add", f"https://www.biorxiv.org/content/{doi}v2.full")
    assert [(p.type, p.venue.plain, p.doi) for p in site.papers] == [("preprint", "bioRxiv", doi)]


@pytest.mark.parametrize(
    ("record", "genre"),
    [
        ({"type": "dissertation", "degree": ["PhD"]}, "PhD thesis"),
        ({"type": "dissertation", "degree": ["MSc"]}, "Master's thesis"),
        ({"type": "thesis", "genre": "Bachelor Thesis"}, "Bachelor's thesis"),
        ({"type": "thesis"}, "Thesis"),
    ],
)
def test_a_thesis_has_the_degree_that_its_record_gives(site, server, record, genre):
    site.ok("add", server.doi(csl() | BARE | record))
    assert [(paper.type, paper.genre) for paper in site.papers] == [("thesis", genre)]


def test_the_recorded_reply_of_jalc(site, server):
    on_orcid(server, server.doi(json.loads(recording("doi-jalc.json"))))
    site.ok("sync")
    assert [(paper.type, paper.date.iso) for paper in site.papers] == [("journal", "1924-02")]
