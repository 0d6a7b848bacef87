"""sync --citations."""

import datetime
import json

import pytest
from loopback import Reply, csl, invented, recording, work

FILE = "sync-citations.json"
TODAY = datetime.date.today().isoformat()


def entry(key, ids, authors="Ada Okafor"):
    return f"@article{{{key}, title = {{Tides}}, author = {{{authors}}}, year = 2024, {ids}}}\n"


def record(doi, count=3, **more):
    return {
        "id": "https://openalex.org/W1",
        "doi": doi and f"https://doi.org/{doi}",
        "title": "Tides",
        "cited_by_count": count,
        **more,
    }


def page(*records, total=None):
    return {"meta": {"count": len(records) if total is None else total}, "results": list(records)}


def saved(site):
    return json.loads((site.root / FILE).read_bytes())


def counts(site):
    return {id: each["citations"] for id, each in saved(site)["papers"].items()}


@pytest.fixture
def site(site):
    site.write({"people/ada-okafor/index.md": "---\nname: Ada Okafor\n---\n"})
    site.write({"refs.bib": entry("tides", "doi = {10.5555/A}")})
    return site


@pytest.fixture
def counted(site, server):
    """A site whose one paper had 3 citations, long ago."""
    server.on("/works", page(record("10.5555/a")))
    site.ok("sync", "--citations")
    site.write({FILE: (site.root / FILE).read_text().replace(TODAY, "2020-01-02")})
    server.requests.clear()
    return site


def test_the_file(site, server):
    authors = "Okafor, A. and Zoe Marsh and L. Wen"
    site.write({"refs.bib": entry("tides", "doi = {10.5555/TIDES.2024.7}", authors)})
    server.on("/works", invented("openalex.json"))
    before = site.snapshot()
    site.ok("sync", "--citations", "--dry-run")
    assert site.snapshot() == before
    assert site.ok("sync", "--citations").out == "1 counted at OpenAlex.\n"
    assert site.snapshot().items() > before.items()
    assert (site.root / FILE).read_text("utf-8").splitlines() == [
        "{",
        '  "source": "OpenAlex",',
        f'  "date": "{TODAY}",',
        '  "papers": {',
        '    "10.5555/tides.2024.7": {',
        '      "title": "Tides of CO2 in marshes",',
        '      "citations": 1204,',
        '      "openalex": "W900000001",',
        '      "open_access": "https://example.org/tides",',
        '      "institutions": {',  # L. Wen may be either of two
        '        "A. Okafor": "Example University",',
        '        "Zoe Marsh": "Example Labs; Université d\'Exemple"',
        "      }",
        "    }",
        "  }",
        "}",
    ]


def test_openalex_is_not_asked_until_the_owner_says_so(site, server):
    site.ok("sync")
    assert (server.requests, (site.root / FILE).exists()) == ([], False)


def test_every_sync_refreshes_the_file_but_only_with_news(counted, server):
    before = counted.snapshot()
    counted.ok("sync")
    assert counted.snapshot() == before
    server.on("/works", page(record("10.5555/a", 4)))
    counted.ok("sync")
    assert (counts(counted), saved(counted)["date"]) == ({"10.5555/a": 4}, TODAY)


def test_a_new_paper_is_counted_in_the_same_run_and_a_deleted_one_goes(counted, server):
    profile = "---\nname: Ada Okafor\nlinks:\n  orcid: 0000-0002-1825-0097\n---\n"
    counted.write({"people/ada-okafor/index.md": profile, "refs.bib": ""})
    server.orcid(work(1, doi=server.doi(csl())))
    server.on("/works", page(record("10.5555/late", 7, title="A handbook")))
    assert 'OpenAlex knows 10.5555/late as "A handbook"' in counted.ok("sync").out
    assert counts(counted) == {"10.5555/late": 7}
    assert "handbook" not in counted.ok("sync").out


def test_each_kind_of_id(site, server):
    ids = ["arxiv = {2401.01234}", "pmid = {99}", "doi = {10.5555/a,b|c}", "doi = {10.5555/no}", ""]
    site.write({"refs.bib": "".join(entry(f"k{n}", each) for n, each in enumerate(ids))})
    by_filter = {
        "doi:10.48550/arxiv.2401.01234|10.5555/no": record("10.48550/arxiv.2401.01234", 1),
        "pmid:99": record(None, 2, ids={"pmid": "https://pubmed.ncbi.nlm.nih.gov/99"}),
    }
    server.on("/works", lambda request: page(by_filter[request.query["filter"]]))
    server.on("/works/doi:10.5555/a,b|c", record("10.5555/a,b|c", 3))
    said = site.ok("sync", "--citations").out
    assert counts(site) == {"arXiv:2401.01234": 1, "pmid:99": 2, "10.5555/a,b|c": 3}
    assert "Not found at OpenAlex: k3.\n" in said
    assert "or PubMed id: k4.\n" in said


def test_batches_and_pages(site, server):
    site.write({"refs.bib": "".join(entry(f"k{n}", f"doi = {{10.5555/{n}}}") for n in range(120))})

    def answer(request):
        dois = request.query["filter"].removeprefix("doi:").split("|")
        found = [record(doi, count) for doi in dois for count in (1, 9, 2)]
        start = (int(request.query["page"]) - 1) * 100
        return page(*found[start : start + 100], total=len(found))

    server.on("/works", answer)
    site.ok("sync", "--citations")
    assert counts(site) == {f"10.5555/{n}": 9 for n in range(120)}
    assert len(server.requests) == 5


def test_a_rejected_filter_is_asked_one_by_one(site, server):
    server.on("/works", Reply({"error": "Invalid filter"}, 400))
    server.on("/works/doi:10.5555/a", record("10.5555/a"))
    site.ok("sync", "--citations")
    assert counts(site) == {"10.5555/a": 3}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply({"reason": "daily_budget"}, 429, {"Retry-After": "40000"}), "OPENALEX_API_KEY"),
        (Reply("", 503), "unavailable"),
        (Reply(""), "empty reply"),
        (Reply({}), "cannot be read"),
        (Reply(page(record("10.5555/a", None))), "cannot be read"),
        (Reply(page(record("10.5555/a"), total=10**6)), "cannot be read"),
        (Reply('{"results": [{"id'), "cannot be read"),
        (Reply('{"results": [{"id', headers={"Content-Length": "999"}), "cut off"),
        (Reply("<!DOCTYPE html><p>Just a moment"), "web page"),
    ],
)
def test_a_failure_keeps_the_saved_figures_and_starts_no_file(counted, server, reply, cause):
    before = counted.snapshot()
    server.on("/works", reply)
    server.on("/works/doi:10.5555/a", reply)
    result = counted.run("sync")
    assert (result.status, counted.snapshot()) == (1, before)
    assert cause in result.err
    assert "The saved figures are kept." in result.err
    (counted.root / FILE).unlink()
    assert counted.run("sync", "--citations").status == 1
    assert not (counted.root / FILE).exists()


def test_a_short_pause_is_waited_for(counted, server):
    server.on("/works", Reply("", 429, {"Retry-After": "1"}), page(record("10.5555/a", 4)))
    counted.ok("sync")
    assert counts(counted) == {"10.5555/a": 4}


@pytest.mark.parametrize("headers", [{"Retry-After": "40000"}, {"Retry-After": "5"}, {}])
def test_single_works_are_free_once_the_days_budget_is_spent(site, server, headers):
    site.write({"refs.bib": "".join(entry(f"k{n}", f"doi = {{10.5555/{n}}}") for n in range(60))})
    server.on("/works", Reply({"reason": "daily_budget"}, 429, headers))
    for n in range(59):
        server.on(f"/works/doi:10.5555/{n}", record(f"10.5555/{n}", n + 1))
    assert "Not found at OpenAlex: k59." in site.ok("sync", "--citations").out
    assert counts(site) == {f"10.5555/{n}": n + 1 for n in range(59)}
    assert len({each.query["filter"] for each in server.requests if each.path == "/works"}) == 1


def test_single_works_stop_at_a_refusal_and_keep_what_came(site, server):
    site.write({"refs.bib": "".join(entry(f"k{n}", f"doi = {{10.5555/{n}}}") for n in range(9))})
    for path in ("/works", "/works/doi:10.5555/1"):
        server.on(path, Reply("", 429, {"Retry-After": "40000"}))
    server.on("/works/doi:10.5555/0", record("10.5555/0"))
    assert site.run("sync", "--citations").status == 1
    assert (counts(site), len(server.requests)) == ({"10.5555/0": 3}, 3)


def test_an_empty_list_keeps_the_saved_figures(counted, server):
    before = counted.snapshot()
    server.on("/works", page())
    assert "Not found at OpenAlex: tides." in counted.ok("sync").out
    assert counted.snapshot() == before


def test_figures_that_could_not_be_refreshed_keep_their_own_date(counted, server):
    others = "".join(entry(f"k{n}", f"doi = {{10.5555/{n}}}") for n in range(50))
    counted.write({"refs.bib": others + counted.bib})
    server.on("/works", page(record("10.5555/0")), Reply("", 429, {"Retry-After": "40000"}))
    server.on("/works/doi:10.5555/a", Reply("", 503))
    assert counted.run("sync").status == 1
    dates = {id: each.get("date") for id, each in saved(counted)["papers"].items()}
    assert dates == {"10.5555/0": None, "10.5555/a": "2020-01-02"}


def test_a_preprints_count_does_not_replace_the_papers(counted, server):
    counted.write({"refs.bib": entry("tides", "doi = {10.5555/a}, arxiv = {2401.01234}")})
    server.on("/works", page(record("10.48550/arxiv.2401.01234", 1)))
    counted.ok("sync")
    assert counts(counted) == {"10.5555/a": 3}


def test_a_retraction_is_pointed_out_until_the_entry_says_so(counted, server):
    server.on("/works", page(record("10.5555/a", is_retracted=True)))
    assert 'refs.bib:1: OpenAlex lists "tides" as retracted' in counted.ok("sync").out
    counted.write({"refs.bib": entry("tides", "doi = {10.5555/a}, note = {Retracted}")})
    assert "retracted" not in counted.ok("sync").out


def test_a_damaged_file_is_left_alone(counted, server):
    counted.write({FILE: "{\n<<<<<<< HEAD\n"})
    before = counted.snapshot()
    result = counted.run("sync", "--citations")
    assert (result.status, counted.snapshot(), server.requests) == (1, before, [])
    assert result.err.startswith(f"{FILE}:2: a merge was left unfinished")


@pytest.mark.parametrize(
    ("key", "status"), [("s3cret\n", 200), ("s3cret", 401), ("s3cret\nmore", 0), ("“s3cret”", 0)]
)
def test_the_key_goes_only_into_a_header(site, server, monkeypatch, key, status):
    monkeypatch.setenv("OPENALEX_API_KEY", key)
    server.on("/works", Reply({**page(record("10.5555/a")), "api_key": key}, status))
    result = site.run("sync", "--citations")
    assert ("OPENALEX_API_KEY" in result.err) == (status != 200) == bool(result.status)
    assert [r.headers["Authorization"] for r in server.requests] == ["Bearer s3cret"] * bool(status)
    assert "s3cret" not in repr([result, site.snapshot(), [r.query for r in server.requests]])


def test_the_key_does_not_follow_a_redirect_to_another_host(site, server, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "s3cret")
    elsewhere = f"http://localhost:{server.server_port}/moved"
    server.on("/works", Reply(status=301, headers={"Location": elsewhere}))
    server.on("/moved", page())
    site.ok("sync", "--citations")
    assert ["Authorization" in request.headers for request in server.requests] == [True, False]


def test_the_recorded_replies(site, server):
    works = [json.loads(recording(f"openalex-work{end}.json")) for end in ("", "-sparse")]
    listed = json.loads(recording("openalex-list.json"))
    listed["results"] += works
    entries = (
        entry(f"k{n}", f"doi = {{{each['doi']}}}", "Thanassi, W.")
        for n, each in enumerate(listed["results"])
    )
    site.write({"refs.bib": "".join(entries)})
    server.on("/works", listed)
    site.ok("sync", "--citations")
    papers = saved(site)["papers"]
    assert len(papers) == 3
    full, sparse = papers["10.1155/2012/291294"], papers["10.14264/3e10f66"]
    assert full["citations"] == works[0]["cited_by_count"]
    assert full["open_access"].endswith("291294.pdf")
    assert "Stanford University" in full["institutions"]["W. Thanassi"]
    assert sparse.keys() == {"title", "citations", "openalex"}


def test_invisible_characters_do_not_damage_a_saved_name(site, server):
    place = {"display_name": "Univer\xadsität\xa0Tide\u200b دانش\u200cگاه"}
    authorships = [{"raw_author_name": "Ada Okafor", "institutions": [place]}]
    server.on("/works", page(record("10.5555/a", title="Ti\xaddes", authorships=authorships)))
    site.ok("sync", "--citations")
    site.ok("sync")
    figures = saved(site)["papers"]["10.5555/a"]
    assert figures["title"] == "Tides"
    assert figures["institutions"] == {"Ada Okafor": "Universität Tide دانش\u200cگاه"}
