"""``init --orcid`` and ``new person --orcid``. The careers here are invented."""

import json
import random

import pytest
from loopback import ADA, Reply, csl, recording, work
from pypdf import PdfReader
from support import build

from scholarfolio.content.reading.tree import read_people

OTHER = "0000-0001-5109-3700"
RECORD = f"/v3.0/{OTHER}/record"


def date(typed):
    return dict(zip(("year", "month"), ({"value": p} for p in typed.split("-")), strict=False))


def post(title, start="", end="", at="Example University", **more):
    return {
        "role-title": title,
        "organization": {"name": at, "address": {"city": "Leeds", "country": "GB"}},
        "start-date": date(start),
        "end-date": date(end),
        **{name.replace("_", "-"): value for name, value in more.items()},
    }


def record(name="Noor Haddad", biography="", aliases=(), keywords=(), links=(), **sections):
    given, _, family = name.rpartition(" ")
    urls = [{"url-name": label, "url": {"value": url}} for label, url in links]
    return {
        "orcid-identifier": {"path": OTHER},
        "person": {
            "name": {"given-names": {"value": given}, "family-name": {"value": family}},
            "biography": {"content": biography},
            "other-names": {"other-name": [{"content": each} for each in aliases]},
            "keywords": {"keyword": [{"content": each} for each in keywords]},
            "researcher-urls": {"researcher-url": urls},
        },
        "activities-summary": {
            f"{kind}s": {
                "affiliation-group": [{"summaries": [{f"{kind}-summary": p}]} for p in posts]
            }
            for kind, posts in sections.items()
        },
    }


def serve(server, reply, papers=0):
    server.on(RECORD, reply)
    titles = {f"10.5555/p{n}": f"Tides of kind {n}" for n in range(papers)}
    for doi, title in titles.items():
        server.doi(csl(doi, title, ("Noor Haddad", "Ada Okafor")))
    server.orcid(*(work(n + 1, titles[doi], doi=doi) for n, doi in enumerate(titles)), id=OTHER)


def init(site, *args):
    return site.run("init", "../own", "--orcid", OTHER, *args), site.root.parent / "own"


def test_a_career_becomes_a_site_and_a_cv(site, server):
    career = record(
        biography="I study tides,\nand teacups.\n\nTopics:\n• Waves\n- Spoons",
        aliases=["Noor K. Haddad", "NH", "Noor Haddad"],
        keywords=["Tides, Waves (small, large)"],
        links=[
            ("My GitHub", "https://github.com/example"),
            ("A talk", "https://youtube.com/watch?v=1"),
            ("CV", "www.example.org/cv.pdf"),
            ("ORCID", "https://example.org/orcid"),
            ("Odd", "javascript:alert(1)"),
        ],
        employment=[
            post("Postdoc", "2015-09", "2019-08", at="Old College"),
            post("Reader", "2019-09", department_name="Physics"),
            post("Dean", "2999"),
            post("Tutor", end="2012"),
            post("Intern", "2011", "2010"),
        ],
        education=[post("PhD", end="2015"), post(None, "2006", "2010", at="Tide School")],
        distinction=[post("Small Waves Prize", "2021")],
        membership=[post(None, "2016", at="Tide Society")],
    )
    serve(server, career, papers=11)
    result, own = init(site)
    assert result.status == 0
    assert "Publications: 11" in result.out and '"javascript:alert(1)"' in result.out
    (noor,), _ = read_people(own)
    assert (noor.role, noor.affiliation) == ("Reader", "Example University")
    assert (noor.aliases, noor.interests) == (
        ("Noor K. Haddad",),
        ("Tides", "Waves (small, large)"),
    )
    assert [link.kind for link in noor.links] == [
        "orcid",
        "github",
        "A talk",
        "Full CV",
        "example.org",
    ]
    assert (
        "I study tides, and teacups.\n\nTopics:\n\n- Waves\n- Spoons\n"
        in (own / "index.md").read_text()
    )
    assert (
        ":::{position} Reader\n:at: Physics, Example University\n"
        ":where: Leeds, United Kingdom\n:when: Sep 2019 - present\n:::\n"
    ) in (own / "cv.md").read_text()
    built = build(own)
    assert built.problems == []
    assert built.text("publications.html").count("Tides of kind") >= 11
    cv = " ".join(" ".join(p.extract_text() for p in PdfReader(built.out / "cv.pdf").pages).split())
    for fact in (
        *("Sep 2015 – Aug 2019", "until 2012", "2011 - 2010", "Tide School", "Small Waves Prize"),
        *("Member", "2016 – present", "Tides of kind 10"),
    ):
        assert fact in cv
    assert "2021 – present" not in cv
    assert "11 already there" in site.ok("sync", folder=own).out


def test_a_job_with_only_an_end_is_held_until_then(site, server):
    serve(server, record(employment=[post("Fellow", end="2999"), post("Tutor", end="2012")]))
    assert read_people(init(site)[1])[0][0].role == "Fellow"


def test_orcids_own_sample(site, server):
    serve(server, recording("orcid-record-sample.json"))
    server.on("/v3.0/0000-0002-7319-2192/works", recording("orcid-works-empty.json"))
    result, own = init(site)
    assert result.status == 0
    built = build(own)
    assert built.problems == []
    page = built.text("cv.html")
    for fact in ("Wellcome Trust", "No. 1234", "Giant Rocket Award", "1 review ", "Feb 1949"):
        assert fact in page
    assert page.count("Grant title") == 1  # two sources give it
    assert (own / "cv.md").read_text().count("{position}") == 1  # filed under two headings


def test_grants_have_their_amounts(site, server):
    career, groups = record(), []
    for code, value in enumerate(["250000.0", "1234.5", "1.000.000", "0", None, Reply("", 500)]):
        summary = {"put-code": code, "title": {"title": {"value": f"Grant {code}"}}}
        groups.append({"funding-summary": [summary]})
        whole = summary | {"amount": value and {"value": value, "currency-code": "EUR"}}
        server.on(f"/v3.0/{OTHER}/funding/{code}", value if isinstance(value, Reply) else whole)
    career["activities-summary"]["fundings"] = {"group": groups}
    serve(server, career)
    result, own = init(site)
    assert result.status == 0
    assert result.out.count("the amount of") == 1 and 'the amount of "Grant 5"' in result.out
    built = build(own)
    assert built.problems == []
    page = built.text("cv.html")
    assert (page.count("Grant "), page.count("EUR")) == (6, 3)
    for fact in ("0 EUR 250,000 ", "1 EUR 1,234.50", "2 EUR 1.000.000"):
        assert f"Grant {fact}" in page


def test_a_grants_details_and_a_membership_become_fields(site, server):
    career = record(membership=[post("Fellow", end="2016", at="Tide Society")])
    ids = [{"external-id-type": "grant_number", "external-id-value": "T-12"}]
    summary = {"put-code": 1, "title": {"title": {"value": "Waves"}}, "type": "salary-award"}
    summary["external-ids"] = {"external-id": ids}
    own = {"contributor-orcid": {"path": OTHER}, "credit-name": {"value": "Noor Haddad"}}
    own["contributor-attributes"] = {"contributor-role": "co-lead"}
    people = [{"credit-name": {"value": "Wen, Li"}}, own, {"credit-name": {"value": "Jo Moss"}}]
    server.on(f"/v3.0/{OTHER}/funding/1", summary | {"contributors": {"contributor": people}})
    career["activities-summary"]["fundings"] = {"group": [{"funding-summary": [summary]}]}
    serve(server, career)
    built = build(init(site)[1])
    assert built.problems == []
    assert built.texts("cv.html", ".sf-kind-grant") == [
        "Waves salary award · Co-lead · No. T-12 Co-investigators Li Wen, Jo Moss"
    ]
    assert built.texts("cv.html", "#memberships .sf-kind-membership") == [
        "until 2016 Fellow Tide Society"
    ]


def test_the_records_text_stays_text(site, server):
    bits = [
        *"\\`*_[]<>{}$#~&%|:=+-!()@^",
        *(" ", " ", "x", "1.", "$x^2$", "\\(x\\)", "\\[a=b\\]", "[x_1]", "<b>", "<!--", "&amp;"),
        *("{ref}`a`", ":::", " :at: ", " :smile: ", "(a)=", "[^1]", "\\begin{align}", "\\ref{a}"),
        *(" https://example.org/~a_b_ ", " www.example.org/~a ", " a_b@example.org ", "[ ] "),
    ]
    pick = random.Random(0).choices
    texts = [" ".join(("".join(pick(bits, k=6)) + "Z").split()) for _ in range(200)]
    lines = [text for text in texts if text[:2] not in ("- ", "* ")]
    awards = [post(text, at=f"At {text}") for text in texts]
    links = [(text, f"https://example.org/{n}") for n, text in enumerate(texts[:20])]
    serve(
        server,
        record("Noor \x1b*Haddad*", "\n\n".join(lines), (), texts, links, distinction=awards),
    )
    _, own = init(site)
    (noor,), _ = read_people(own)
    assert (noor.name, noor.interests) == ("Noor *Haddad*", tuple(texts))
    assert [link.kind for link in noor.links[1:]] == texts[:20]
    built = build(own, smartquotes=False)
    assert built.problems == []
    home, cv = built.page("index.html"), built.page("cv.html")
    paragraphs = {p.get_text() for p in home.select("article p")}
    assert [line for line in lines if line not in paragraphs] == []
    assert [text for text in texts if cv.get_text().count(text) < 2] == []
    assert not home.select("math") and not cv.select("math")


def test_a_member_joins_and_shares_a_paper(site, server):
    site.ok("add", server.doi(csl("10.5555/p0", "Tides of kind 0", ("Noor Haddad", "Ada Okafor"))))
    before = site.bib
    serve(server, record(employment=[post("Postdoc", "2020")]), papers=2)
    assert (
        "Publications: 2" in site.ok("new", "person", "--orcid", f"https://orcid.org/{OTHER}").out
    )
    assert site.bib.startswith(before) and len(site.papers) == 2
    assert not any(ADA in request.path for request in server.requests)
    built = build(site.root)
    assert built.problems == []
    assert "Tides of kind 1" in built.text("people/noor-haddad/index.html")
    assert "Postdoc" in built.text("people/noor-haddad/cv.html")
    assert "already has that iD" in site.run("new", "person", "N", "--orcid", OTHER).err


def test_a_members_own_file_is_never_replaced(site, server):
    site.write({"people/noor-haddad/cv.md": "# Mine\n"})
    serve(server, record(employment=[post("Postdoc")]), papers=1)
    before = site.snapshot()
    assert "cv.md is in the way" in site.run("new", "person", "--orcid", OTHER).err
    assert site.snapshot() == before


WHOLE = json.dumps(record()).encode()


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(b""), "empty reply"),
        (Reply("{}"), "cannot be read"),
        (Reply(WHOLE[:90]), "cannot be read"),
        (Reply(WHOLE[:90], headers={"Content-Length": len(WHOLE)}), "cut off"),
        (Reply("<!DOCTYPE html><title>Sign in</title>"), "a web page"),
        (Reply("Slow down", 429), "limiting requests"),
        (Reply({"error-code": 9016}, 404), "no such record"),
        (Reply({"error-code": 9018}, 409), "locked or deactivated"),
        (Reply({"error-code": 9007}, 301), "merged"),
        ({**record(), "history": {"deactivation-date": {"value": 1}}}, "deactivated"),
        ({"person": {"name": None}}, "keeps its name private"),
    ],
)
def test_a_record_that_cannot_be_used_makes_nothing(site, server, reply, message):
    serve(server, reply)
    before = site.snapshot()
    for result in (init(site)[0], site.run("new", "person", "--orcid", OTHER)):
        assert result.status == 1 and message in result.err
    assert list(site.root.parent.iterdir()) == [site.root] and site.snapshot() == before


def test_a_private_record_with_a_name_given(site, server):
    serve(server, {"person": {"name": None, "biography": None}, "activities-summary": None})
    result, own = init(site, "--name", "Noor Haddad")
    assert "no biography and no positions and no education" in result.out
    assert "no public works" in result.out
    assert {path.stem for path in build(own).out.glob("*.html")} == {"index", "404", "search"}


def test_a_throttled_and_merged_record_is_followed(site, server):
    serve(server, record())
    moved = Reply({"error-code": 9007}, 301, {"Location": server.url + RECORD})
    server.on(f"/v3.0/{ADA}/record", Reply("", 429, {"Retry-After": 5}), moved)
    assert f"merged {ADA} into {OTHER}" in site.ok("init", "../own", "--orcid", ADA).out
    assert read_people(site.root.parent / "own")[0][0].orcid == OTHER


def test_papers_that_fail(site, server):
    serve(server, record(), papers=2)
    server.on("/10.5555/p0", Reply("", 503))
    server.on("/10.5555/p1", Reply("", 503))
    result, own = init(site)
    assert result.status == 1 and "nothing was made" in result.err and not own.exists()
    server.doi(csl("10.5555/p1", "Tides of kind 1", ("Noor Haddad",)))
    result, own = init(site)
    assert result.status == 0 and "10.5555/p0" in result.err and '"sync" later' in result.err
    serve(server, record(), papers=2)
    assert "1 added, 1 already there" in site.ok("sync", folder=own).out


def test_mistakes_ask_nothing_of_orcid(site, server):
    assert "is not an ORCID iD" in site.run("init", "../own", "--orcid", "../1").err
    assert "new person --orcid" in init(site, "--lab")[0].err
    assert "only a person" in site.run("new", "post", "--orcid", OTHER).err
    assert site.run("new", "person").status == 2
    assert server.requests == []
