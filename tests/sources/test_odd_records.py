"""DOIs without a record, arXiv's refusals, and registrars' wrong types."""

import json

import pytest
from loopback import ADA, TITLE, Reply, csl, recording, work

PAGE = "<!DOCTYPE html><title>Example Press</title>"


def on_orcid(server, doi, **more):
    record = work(1, authors=["Ada Okafor"], doi=doi, **more)
    server.orcid(record)
    server.on(f"/v3.0/{ADA}/work/1", record)


@pytest.mark.parametrize("is_elsewhere", [False, True])
@pytest.mark.parametrize(
    "reply", [Reply("", 204), Reply(PAGE, 403), Reply(PAGE), Reply("%PDF-1.7"), Reply("")]
)
def test_a_doi_without_a_record_gets_orcids(site, server, reply, is_elsewhere):
    away = Reply(status=302, headers={"Location": f"http://localhost:{server.server_port}/page"})
    server.on("/10.5555/odd", away if is_elsewhere else reply)
    server.on("/page", reply)
    on_orcid(server, "10.5555/odd")
    assert "holds only what ORCID has" in site.ok("sync").out
    assert [(paper.title.plain, paper.doi) for paper in site.papers] == [(TITLE, "10.5555/odd")]
    assert site.ok("sync").out == "1 already there.\n"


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
    named = "Journal of Examples" if synced == "journal" else "Example Archive"
    assert (paper.venue.plain or paper.publisher) == named


def test_the_recorded_reply_of_jalc(site, server):
    on_orcid(server, server.doi(json.loads(recording("doi-jalc.json"))))
    site.ok("sync")
    assert [(paper.type, paper.date.iso) for paper in site.papers] == [("journal", "1924-02")]
