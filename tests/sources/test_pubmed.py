import json

import pytest
from loopback import Reply, csl, invented, recording

PUBMED, PMC = "/api/ctxp/v1/pubmed/", "/api/ctxp/v1/pmc/"
DOI = "10.5555/tides.2024.7"


@pytest.mark.parametrize(
    ("typed", "path", "number"),
    [
        ("pmid:99000001", PUBMED, "99000001"),
        ("PMID: 99000001.", PUBMED, "99000001"),
        ("https://pubmed.ncbi.nlm.nih.gov/99000001/?from=search#top", PUBMED, "99000001"),
        ("www.ncbi.nlm.nih.gov/pubmed/99000001", PUBMED, "99000001"),
        ("https://europepmc.org/article/MED/99000001", PUBMED, "99000001"),
        ("PMC9900002", PMC, "9900002"),
        ("PMCID: PMC9900002", PMC, "9900002"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC9900002/pdf/main.pdf", PMC, "9900002"),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC9900002/", PMC, "9900002"),
    ],
)
def test_each_spelling_is_fetched_once(site, server, typed, path, number):
    server.on(path, invented("pubmed.json"))
    site.ok("add", typed)
    assert server.requests[0].query == {"format": "csl", "id": number, "tool": "scholarfolio"}
    (paper,) = site.papers
    assert paper.title.plain == "Tides of CO2 in Spartina marshes: a ten-year record"
    assert (paper.type, paper.venue.plain) == ("journal", "Examples & counterexamples")
    assert (paper.pages, paper.doi, len(paper.authors)) == ("101–118", DOI, 3)
    server.requests.clear()
    assert "3 already there" in site.ok("add", "pmid:99000001", "PMC9900002", DOI).out
    assert server.requests == []


def test_the_publishers_record_adds_what_pubmed_lacks(site, server):
    server.on(PUBMED, invented("pubmed.json"))
    server.on(f"/{DOI}", invented("crossref.json"))
    site.ok("add", "pmid:99000001")
    (paper,) = site.papers
    assert paper.abstract.plain == "Uptake rose by 5%."
    assert paper.venue.plain == "Examples & Counterexamples"
    assert "emph" in {span.kind for span in paper.title.spans}
    assert dict(paper.fields)["pmid"] == "99000001"


def test_a_doi_that_is_somebody_elses_adds_nothing(site, server):
    server.on(PUBMED, invented("pubmed.json"))
    server.doi(csl(DOI, "Another paper", ["Jan Roe"]))
    site.ok("add", "pmid:99000001")
    assert site.papers[0].title.plain.startswith("Tides")


@pytest.mark.parametrize(
    "field",
    [
        "PMID = 99000001",
        "eprint = {99000001}, eprinttype = {pubmed}",
        "url = {https://pubmed.ncbi.nlm.nih.gov/99000001/}",
        "note = {Publisher: Example Press PMID: 99000001}",
    ],
)
def test_a_listed_id_needs_no_request(site, server, field):
    site.write({"refs.bib": f"@article{{mine, title = {{T}}, year = 2020, {field}}}"})
    assert 'already there as "mine"' in site.ok("add", "pmid:99000001").out
    assert server.requests == []


def test_both_kinds_of_id_share_one_rate_limit(site, server):
    record = json.loads(invented("pubmed.json")) | {"DOI": None}
    server.on(PUBMED, record)
    server.on(PMC, record)
    site.ok("add", "pmid:99000001", "PMC9900002")
    first, second = server.requests
    assert second.time - first.time > 1 / 3
    assert len(site.papers) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(""), "empty reply"),
        (Reply("[]"), "no such paper"),
        (Reply({}), "cannot be read"),
        (Reply({"status": "error", "message": "Not found"}), "no such paper"),
        (Reply("", 404), "no such paper"),
        (Reply("", 429), "limiting requests"),
        (Reply('{"title": "Cut'), "cannot be read"),
        (Reply('{"title": "Cut', headers={"Content-Length": "999"}), "cut off"),
        (Reply("<!DOCTYPE html><p>Checking your browser"), "web page"),
    ],
)
def test_a_bad_reply_costs_only_its_own_id(site, server, reply, cause):
    server.on(PUBMED, lambda r: reply if r.query["id"] == "1" else invented("pubmed.json"))
    result = site.run("add", "pmid:1", "pmid:99000001")
    assert result.status == 1
    assert result.err.splitlines()[-1].startswith("pmid:1: ")
    assert cause in result.err.splitlines()[-1]
    assert len(site.papers) == 1


def test_a_bare_number_is_not_guessed_at(site, server):
    assert "write pmid:99000001" in site.run("add", "99000001").err
    assert server.requests == []


def test_the_recorded_reply(site, server):
    server.on(PUBMED, recording("ncbi-ctxp-pubmed.json"))
    site.ok("add", "pmid:37189997")
    (paper,) = site.papers
    assert (paper.key, paper.venue.plain, paper.pages) == ("gerth2023muscle", "Children", "748")
    assert dict(paper.fields)["pmcid"] == "PMC10137273"
