"""Whole replies in each service's own shape. Those in replies/ are invented."""

from loopback import ADA, invented

from scholarfolio.bibedit import add
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.identifiers import Identifier
from scholarfolio.sources import lookup
from scholarfolio.sources.http import Api
from scholarfolio.sources.lookup import Source

DOI = "10.5555/tides.2024.7"


def names(paper):
    return [author.display for author in paper.authors]


def test_crossref(site, server):
    server.on(f"/{DOI}", invented("crossref.json"))
    site.ok("add", DOI)
    (paper,) = site.papers
    assert (paper.key, paper.type, paper.doi) == ("okafor2024tides", "journal", DOI)
    assert paper.title.plain == "Tides of CO2 in Spartina marshes: a ten-year record"
    assert {"sub", "emph"} < {span.kind for span in paper.title.spans}
    assert names(paper) == ["Ada Okafor", "Obi Eze Jr.", "Rivers and Lakes Consortium"]
    assert (paper.venue.plain, paper.editors) == ("Examples & Counterexamples", ())
    assert (paper.date.iso, paper.volume, paper.number, paper.pages) == (
        "2024-03",
        "7",
        "2",
        "101–118",
    )
    assert paper.abstract.plain == "Uptake rose by 5%."


def test_datacite(site, server):
    server.on("/10.5555/data.42", invented("datacite.json"))
    site.ok("add", "10.5555/data.42")
    (paper,) = site.papers
    assert (paper.type, paper.publisher, paper.version) == ("dataset", "Example Repository", "v1.2")
    assert names(paper) == ["Li Wen", "Ada Okafor", "Example Marsh Observatory"]
    assert paper.abstract.plain == "Hourly readings from twelve gauges."


def test_arxiv(site, server):
    server.on("/api/query", invented("arxiv.xml"))
    result = site.run("add", "astro-ph/0699001", "2401.99999")
    assert "arXiv:2401.99999: arXiv has no such paper" in result.err
    (paper,) = site.papers
    assert (paper.type, paper.arxiv, paper.date.iso) == ("preprint", "astro-ph/0699001", "2006-09")
    assert paper.title.plain == "Tides on moons with M < 10²² kg"
    assert [author.family for author in paper.authors] == ["Okafor", "van der Roe"]
    assert paper.abstract.plain == "Some 4–16% of moons are locked."
    assert dict(paper.fields)["primaryclass"] == "astro-ph"


def test_orcid(site, server):
    server.on(f"/v3.0/{ADA}/works", invented("orcid-works.json"))
    server.on(f"/v3.0/{ADA}/work/13", invented("orcid-work.json"))
    server.on(f"/{DOI}", invented("crossref.json"))
    site.ok("sync")
    article, talk = site.papers
    assert (article.doi, article.pages) == (DOI, "101–118")
    assert (talk.type, talk.venue.plain) == ("conference", "Proceedings of Marsh Days")
    assert (names(talk), talk.pages) == (["Ada Okafor", "Li Wen"], "3–9")
    assert (talk.doi, talk.selected) == ("", False)
    before = site.snapshot()
    site.ok("sync")
    assert site.snapshot() == before


def test_a_row_in_the_table_is_all_that_a_source_needs(site, server, monkeypatch):
    def read(typed):
        return Identifier("shelf", typed[6:]) if typed.startswith("shelf:") else None

    def fetch(client, ids):
        return {id: Draft("book", client.get(f"/{id.value}").json()) for id in ids}

    api = Api("Shelf", "SHELF_URL", server.url, "/shelf", 0)
    sources = (*lookup.SOURCES, Source(api, "shelf", "a shelf mark", read, fetch))
    for module in (lookup, add):
        monkeypatch.setattr(module, "SOURCES", sources)
    server.on("/shelf/7", {"title": "Crabs", "author": "Wen, Li", "year": "2020"})
    assert "a shelf mark" in site.run("add", "shelf:7", "nonsense").err
    assert [paper.key for paper in site.papers] == ["wen2020crabs"]
    assert "1 already there" in site.ok("add", "shelf:7").out
