import json

import pytest
from loopback import ADA, TITLE, Reply, csl, preprint, recording, work
from support import run_cli

LI = "0000-0000-0000-0001"


def full(server, record):
    server.on(f"/v3.0/{ADA}/work/{record['put-code']}", record)
    return record


def give_li_an_orcid(site):
    site.write({"people/li-wen/index.md": f"---\nname: Li Wen\nlinks:\n  orcid: {LI}\n---\n"})


def test_the_recorded_profile_syncs_into_a_site_that_passes_check(site, server):
    record = json.loads(recording("orcid-works.json"))
    server.on(f"/v3.0/{ADA}/works", record)
    for summary in (group["work-summary"][0] for group in record["group"]):
        full(server, summary)
        ids = (summary["external-ids"] or {}).get("external-id") or []
        for doi in (id["external-id-value"] for id in ids if id["external-id-type"] == "doi"):
            item = csl(doi, summary["title"]["title"]["value"], ["Ada Okafor"])
            item["issued"] = {"date-parts": [[summary["publication-date"]["year"]["value"]]]}
            if summary["type"] != "journal-article":
                item |= {"type": "article", "container-title": None, "publisher": "Example Archive"}
            server.doi(item)
    result = site.ok("sync")
    dois = [paper.doi for paper in site.papers]
    assert len(dois) == len(set(dois)) == 51  # of 111: the rest are versions and copies
    assert "Skipped" not in result.out  # each work without an id repeats one that has a DOI
    check = run_cli("check", cwd=site.root)
    assert check.returncode == 0, check.stdout + check.stderr
    before = site.snapshot()
    server.requests.clear()
    site.ok("sync")
    assert (site.snapshot(), len(server.requests)) == (before, 1)
    site.write({"refs.bib": ""})
    site.ok("sync")
    assert site.bib == ""


def test_the_recorded_full_work(site, server):
    server.orcid(full(server, json.loads(recording("orcid-work-detail.json"))))
    site.ok("sync")
    (paper,) = site.papers
    assert (paper.key, paper.type, paper.people) == ("kreutzer2020dose", "journal", ("ada-okafor",))
    assert (len(paper.authors), paper.volume, paper.pages) == (4, "38", "1–10")
    assert "sub" in {span.kind for span in paper.abstract.spans}


def test_recorded_empty_and_unknown_records(site, server):
    server.on(f"/v3.0/{ADA}/works", recording("orcid-works-empty.json"))
    assert "has no public works" in site.ok("sync").out
    server.on(f"/v3.0/{ADA}/works", Reply(recording("orcid-not-found.json"), 404))
    give_li_an_orcid(site)
    server.orcid(work(1, doi=server.doi(csl())), id=LI)
    result = site.run("sync")
    assert (result.status, len(site.papers)) == (1, 1)
    assert f"Ada Okafor ({ADA}): ORCID has no such record" in result.err


def test_without_an_orcid_there_is_nothing_to_do(site, server):
    site.write({"people/ada-okafor/index.md": "---\nname: Ada Okafor\n---\n"})
    site.write({"people/jo.md": f"---\nname: Jo Ode\nlinks:\n  orcid: {LI}\n---\n"})
    assert "No researcher has an ORCID iD" in site.ok("sync").out
    assert server.requests == []


def test_the_preferred_version_is_taken(site, server):
    other, chosen = server.doi(csl("10.5555/other")), server.doi(csl(title="Typed wrongly"))
    server.orcid([work(1, "Other", rank="9", doi=other), work(2, rank="10", doi=chosen)])
    site.ok("sync")
    assert [(paper.doi, paper.title.plain) for paper in site.papers] == [(chosen, TITLE)]


def test_the_doi_of_the_book_is_not_the_chapters(site, server):
    chapter = work(1, type="book-chapter", authors=["Okafor, Ada"], doi="10.5555/book")
    chapter["external-ids"]["external-id"][0]["external-id-relationship"] = "part-of"
    server.orcid(full(server, chapter))
    site.ok("sync")
    assert [(paper.type, paper.doi) for paper in site.papers] == [("chapter", "")]


def test_an_unknown_doi_falls_back_on_orcid_but_an_outage_waits(site, server):
    unknown = full(server, work(1, authors=["Ada Okafor"], doi="10.5555/unknown"))
    server.orcid(unknown, work(2, "Delayed", doi="10.5555/busy"), full(server, work(3, "Bare")))
    server.on("/10.5555/busy", Reply("", 503))
    result = site.run("sync")
    assert (result.status, [paper.title.plain for paper in site.papers]) == (1, [TITLE])
    assert 'Skipped 10.5555/busy ("Delayed"): doi.org is unavailable' in result.err
    assert 'Skipped orcid:3 ("Bare"): it has no authors' in result.out
    server.doi(csl("10.5555/busy", "Delayed"))
    assert "1 added" in site.ok("sync").out


@pytest.mark.parametrize("reply", [Reply("", 500), Reply("{}")])
@pytest.mark.parametrize("is_the_only_new_one", [True, False])
def test_a_doi_that_always_fails_comes_from_orcid(site, server, reply, is_the_only_new_one):
    sound = work(1, doi=server.doi(csl()))
    if is_the_only_new_one:
        site.ok("add", "10.5555/late")
    server.orcid(full(server, work(2, "Odd", authors=["Ada Okafor"], doi="10.5555/odd")), sound)
    server.on("/10.5555/odd", reply)
    assert '10.5555/odd ("Odd") gave no record' in site.ok("sync").out
    assert {paper.doi for paper in site.papers} == {"10.5555/late", "10.5555/odd"}
    assert "2 already there" in site.ok("sync").out


def test_passing_trouble_does_not_cost_a_paper_its_own_record(site, server):
    site.ok("add", server.doi(csl()))
    new = full(server, work(2, "New", authors=["Ada Okafor"], doi="10.5555/new"))
    server.orcid(work(1, doi="10.5555/late"), new)
    for of_new, of_old in ((Reply("", 503), Reply("", 503)), (Reply("", 429), csl())):
        server.on("/10.5555/new", of_new)
        server.on("/10.5555/late", of_old)
        assert (site.run("sync").status, len(site.papers)) == (1, 1)
    server.on("/10.5555/new", *[Reply("", 503)] * 3, csl("10.5555/new", "New", volume="4"))
    site.ok("sync")
    assert site.papers[1].volume == "4"


def test_a_work_with_only_a_pubmed_id_comes_from_pubmed(site, server):
    record = csl(title="Tides", PMID="99000001", volume="7") | {"DOI": None}
    server.on("/api/ctxp/v1/pubmed/", record)
    both = [work(2, rank="9", pmid="99000002"), work(3, doi=server.doi(csl()))]
    server.orcid(work(1, "Tides", pmid="99000001"), both)
    site.ok("sync")
    old, new = site.papers
    assert (old.volume, dict(old.fields)["pmid"], new.doi) == ("7", "99000001", "10.5555/late")
    assert "2 already there" in site.ok("sync").out
    site.write({"refs.bib": ""})
    assert "2 in sync-ignore.txt" in site.ok("sync").out
    server.on("/api/ctxp/v1/pubmed/", Reply("", 500))
    server.orcid(full(server, work(4, "Ebb", authors=["Ada Okafor"], pmid="99000004")))
    assert 'pmid:99000004 ("Ebb") gave no record' in site.ok("sync").out
    assert dict(site.papers[0].fields)["pmid"] == "99000004"


def test_of_a_deposits_versions_the_latest_is_taken(site, server):
    dois = [server.doi(csl(f"10.5555/data.1.v{n}", f"Data {n}")) for n in (1, 3, 2)]
    server.orcid(*(work(n, doi=doi) for n, doi in enumerate(dois)))
    site.ok("sync")
    assert [paper.title.plain for paper in site.papers] == ["Data 3"]


def test_a_shared_team_paper_is_added_once_and_is_everyones(site, server):
    give_li_an_orcid(site)
    site.write({"people/ada-okafor/refs.bib": ""})
    team = server.doi(csl(author=[{"name": "Example Collaboration"}]))
    server.orcid(work(1, doi=team), work(2, doi=server.doi(csl("10.5555/named", "Named"))))
    server.orcid(work(3, doi=team), id=LI)
    site.ok("sync")
    assert [paper.people for paper in site.papers] == [("ada-okafor", "li-wen"), ()]
    assert {paper.location.file for paper in site.papers} == {"people/ada-okafor/refs.bib"}


def test_a_listed_paper_that_does_not_name_its_researcher_is_pointed_out(site, server):
    site.write({"refs.bib": "@misc{team, title={T}, author={{A Team}}, doi={10.5555/late}}"})
    server.orcid(work(1, doi="10.5555/late"))
    before = site.bib
    assert "add people = {ada-okafor} to its entry" in site.ok("sync").out
    assert site.bib == before


@pytest.mark.parametrize("how", ["typed", "add", "% ", "<!-- "])
def test_a_paper_that_sync_did_not_add_stays_away_too(site, server, how):
    entry = "@article{late, title={T}, author={Ada Okafor},\n doi={10.5555/LATE}}"
    server.orcid(work(1, doi=server.doi(csl())))
    if how == "typed":
        site.write({"refs.bib": entry})
        site.ok("sync")
    elif how == "add":
        site.ok("add", "10.5555/late")
    site.write({"refs.bib": "" if how.isalpha() else f"{how}{entry} -->\n"})
    site.ok("sync")
    assert not site.papers


def test_a_deleted_paper_stays_deleted_until_its_line_goes_too(site, server):
    server.arxiv(preprint(title="A preprint"))
    server.orcid(
        work(1, doi=server.doi(csl())),
        work(2, "A preprint", "preprint", arxiv="arXiv:2401.01234"),
        full(server, work(3, "Without\nan id", authors=["Ada Okafor"])),
    )
    before = site.snapshot()
    assert "3 to add" in site.ok("sync", "--dry-run").out
    assert site.snapshot() == before
    site.ok("sync")
    site.write({"refs.bib": ""})
    assert site.ok("sync").out == "3 in sync-ignore.txt.\n"
    ignore = site.root / "sync-ignore.txt"
    ignore.write_text(ignore.read_text().replace("orcid:3  # Without an id\n", ""))
    site.ok("sync")
    assert [paper.title.plain for paper in site.papers] == ["Without an id"]
    assert "1 added" in site.ok("add", "10.5555/late").out


@pytest.mark.parametrize("line", ["https://doi.org/10.5555/LATE", "doi: 10.5555/late # not mine"])
def test_the_ignore_list_as_people_type_it(site, server, line):
    site.write({"sync-ignore.txt": f"\ufeff# Mine\r\n\r\n{line}".encode()})
    server.orcid(work(1, doi=server.doi(csl())))
    site.ok("sync")
    assert (site.bib, len(server.requests)) == ("", 1)


def test_a_mistake_in_the_ignore_list_stops_the_run(site, server):
    site.write({"sync-ignore.txt": "10.5555/a\nMy worst paper\n"})
    result = site.run("sync")
    assert (result.status, server.requests) == (1, [])
    assert result.err.startswith('sync-ignore.txt:2: "My worst paper" is not one DOI')


def test_a_synced_preprint_is_upgraded_on_request(site, server):
    server.arxiv(preprint())
    early = work(1, type="preprint", arxiv="2401.01234")
    server.orcid(early)
    site.ok("sync")
    published = work(2, rank="1", doi=server.doi(csl(title="Renamed")), arxiv="2401.01234")
    server.orcid([early, published], work(3, doi=server.doi(csl("10.5555/new", "New"))))
    assert 'is the published version of "okafor2024late"' in site.ok("sync").out
    site.ok("sync", "--update")
    assert [(p.key, p.type, p.arxiv) for p in site.papers] == [
        ("okafor2024late", "journal", "2401.01234"),
        ("okafor2025new", "journal", ""),
    ]


def test_a_paper_known_only_by_its_preprint_keeps_orcids_venue(site, server):
    server.arxiv(preprint())
    server.orcid(full(server, work(1, arxiv="2401.01234")))
    site.ok("sync")
    assert [(p.type, p.arxiv, len(p.authors)) for p in site.papers] == [
        ("journal", "2401.01234", 2)
    ]


def test_a_preprint_without_an_id_is_upgraded_once_it_gains_a_doi(site, server):
    server.orcid(full(server, work(1, type="preprint", authors=["Ada Okafor"])))
    site.ok("sync")
    server.orcid(work(1, doi=server.doi(csl())))
    site.ok("sync", "--update")
    assert [(paper.type, paper.doi) for paper in site.papers] == [("journal", "10.5555/late")]


def test_a_book_review_without_a_doi(site, server):
    review = work(1, type="book-review", authors=["Ada Okafor"])
    server.orcid(full(server, review | {"journal-title": {"value": "Tide Notes"}}))
    site.ok("sync")
    assert [(paper.type, paper.venue.plain) for paper in site.papers] == [("review", "Tide Notes")]


@pytest.mark.parametrize(
    ("type", "role", "translators"),
    [
        ("book", "chair-or-translator", ["Jo Park"]),
        ("translation", "CHAIR_OR_TRANSLATOR", ["Jo Park"]),
        ("dissertation-thesis", "chair-or-translator", []),
        ("patent", "assignee", []),
        ("data-set", "support-staff", []),
    ],
)
def test_not_every_contributor_is_an_author(site, server, type, role, translators):
    people = [("Ada Okafor", "co-inventor"), ("Li Wen", "author"), ("Li Wen", "assignee")]
    listed = [
        {"credit-name": {"value": name}, "contributor-attributes": {"contributor-role": role}}
        for name, role in (*people, ("Jo Park", role))
    ]
    cited = "@misc{k, title={T}, author={Ada Okafor and Li Wen and Jo Park}}"
    more = {"contributors": {"contributor": listed}, "citation": {"citation-value": cited}}
    server.orcid(full(server, work(1, type=type) | more))
    site.ok("sync")
    (paper,) = site.papers
    assert [each.display for each in paper.authors] == ["Ada Okafor", "Li Wen"]
    assert [each.display for each in paper.translators] == translators


def test_a_citation_gives_authors_and_pages_but_no_field_of_the_site(site, server):
    bibtex = "@article{x, title={T}, author={Okafor, Ada and Wen\ud800, Li}, pages={1--9},"
    bibtex += r" volume={\input{7}}, selected={true}, people={li-wen}}"
    record = work(1, authors=["Ada Okafor"]) | {"citation": {"citation-value": bibtex}}
    server.orcid(full(server, record))
    site.ok("sync")
    (paper,) = site.papers
    assert (len(paper.authors), paper.pages, paper.selected, paper.people) == (2, "1–9", False, ())
    assert "input" not in site.bib
