"""Matching typed references with Crossref."""

import json
import socket

import pytest
from loopback import TITLE, Reply, csl, recording

from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.http import open_http
from scholarfolio.sources.lookup import Lookup
from scholarfolio.sources.typed_reference import ListContext, read_reference

pytestmark = pytest.mark.usefixtures("clock")
TYPED = f"Okafor, A., & Wen, L. (2025). {TITLE}. Journal of Examples."


def match(*texts, heading="", progress=lambda done, total: None, notify=lambda line: None):
    context = ListContext("Ada Okafor", (heading,))
    drafts = [read_reference(StyledText.of(text), context).draft for text in texts]
    with open_http() as http:
        return Lookup(http, notify).match_references(drafts, progress)


def found(*items):
    return {"message": {"items": list(items)}}


def test_a_match_completes_a_reference_and_keeps_what_its_owner_added(server):
    authors = ("Ada Okafor", "Li Wen", "Obi Eze")
    server.on("/works", found(csl(title=TITLE.upper(), authors=authors, volume="7", page="1-9")))
    typed = f"[JEx 2025] Okafor, A.*, Wen, L.*, et al. {TITLE}. J. Examples 7. (Best Paper Award) Cited by 12. https://example.org/late"
    paper = match(typed).drafts[0].paper
    assert [each.display + each.symbols for each in paper.authors] == [
        "Ada Okafor*",
        "Li Wen*",
        "Obi Eze",
    ]
    assert (paper.title.plain, paper.venue.plain, paper.more_authors) == (
        TITLE,
        "Journal of Examples",
        False,
    )
    assert (paper.doi, paper.volume, paper.pages) == ("10.5555/late", "7", "1–9")
    assert (paper.abbr, paper.award_name, paper.note.plain, paper.url) == (
        "JEx",
        "Best Paper Award",
        "Cited by 12",
        "https://example.org/late",
    )
    assert [request.query for request in server.requests] == [
        {"query.bibliographic": f"{TITLE} Okafor 2025 J. Examples", "rows": "5"}
    ]


def test_names_after_a_gap_go_to_their_places(server):
    server.on("/works", found(csl(authors=("Li Wen", "Obi Eze", "Jo Park", "Ada Okafor"))))
    paper = (
        match(f"Wen, L., Eze, O., … Okafor, A. (2025). {TITLE}. Journal of Examples.")
        .drafts[0]
        .paper
    )
    assert ([each.family for each in paper.authors], paper.note.plain) == (
        ["Wen", "Eze", "Park", "Okafor"],
        "",
    )


@pytest.mark.parametrize(
    "typed", ["Wen, L., Eze, O., … Okafor, A.", "Wen, L., Eze, O., & Okafor, A."]
)
def test_a_name_that_the_record_lacks_is_kept(server, typed):
    server.on("/works", found(csl(authors=("Li Wen", "Obi Eze", "Tide Consortium"))))
    draft = match(f"{typed} (2025). {TITLE}. Journal of Examples.").drafts[0]
    assert "Okafor" in str(draft.fields) and draft.paper.doi


OTHER_WORKS = {
    "title": csl(title=f"{TITLE} II"),
    "first author": csl(authors=("Li Wen", "Ada Okafor")),
    "year": csl(year=2024),
    "preprint": csl(type="posted-content", subtype="preprint", container_title=[]),
    "erratum": csl(update_to=[{"DOI": "10.5555/first", "type": "erratum"}]),
    "referee's report": csl(type="peer-review"),
    "book": csl(type="book"),
}


@pytest.mark.parametrize("doi", ["", " doi:10.5555/late"])
@pytest.mark.parametrize("differs", OTHER_WORKS)
def test_another_work_is_no_match_even_under_the_typed_doi(server, differs, doi):
    server.on("/works", found(OTHER_WORKS[differs]))
    server.on("/works/10.5555/late", {"message": OTHER_WORKS[differs]})
    assert match(TYPED + doi) == ([None], 1, "")


def test_the_paper_is_picked_from_among_its_relatives(server):
    talk = csl("10.5555/talk", type="proceedings-article", container_title="Search Days")
    server.on("/works", found(*OTHER_WORKS.values(), talk, None, {}, csl("10.5555/right")))
    assert match(TYPED).drafts[0].paper.doi == "10.5555/right"


def test_two_records_that_fit_equally_are_no_match(server):
    server.on("/works", found(csl(), csl("10.5555/notice")))
    assert match(TYPED).drafts == [None]


def test_a_book_is_not_its_review(server):
    server.on("/works", found(csl(authors=("Ada Okafor",))))
    assert match(f"Okafor, Ada. 2025. {TITLE}. Oxford: Example University Press.") == (
        [None],
        1,
        "",
    )


def test_the_year_online_agrees_and_stays(server):
    server.on("/works", found(csl(published_print={"date-parts": [[2026, 2]]})))
    fields = match(TYPED).drafts[0].fields
    assert (fields["year"], fields.get("month")) == ("2025", None)


@pytest.mark.parametrize(
    ("ending", "heading"),
    [
        ("Submitted to Journal of Examples.", ""),
        ("Journal of Examples, under review.", ""),
        ("Journal of Examples (in preparation).", ""),
        ("R&R at Journal of Examples.", ""),
        ("Journal of Examples, in press.", ""),
        ("Soumis à Journal of Examples.", ""),
        ("Target journal: Journal of Examples.", ""),
        ("Journal of Examples (2nd round).", ""),
        ("Journal of Examples.", "Manuscripts under review"),
        ("Journal of Examples.", "Manuscripts"),
        ("Journal of Examples.", "In Vorbereitung"),
        ("Journal of Examples.", "Working papers"),
        ("Journal of Examples.", "Published and submitted papers"),
        ("Working paper, Example University.", ""),
        ("Preprint.", ""),
        ("", ""),
    ],
)
def test_nothing_is_sent_of_unpublished_work(server, ending, heading):
    assert match(f"Okafor, A. (2025). {TITLE}. {ending}", heading=heading) == ([None], 0, "")
    assert not server.requests


def test_with_no_network_it_gives_up_at_once(monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv(
            "SCHOLARFOLIO_CROSSREF_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}"
        )
        steps, retries = [], []
        matches = match(
            TYPED, TYPED, TYPED, progress=lambda *step: steps.append(step), notify=retries.append
        )
    assert (matches.drafts, steps, retries) == ([None] * 3, [(0, 3), (3, 3)], [])
    assert matches.failure.startswith("could not connect to Crossref")


def test_one_failure_costs_one_reference_and_an_outage_ends_the_run(server):
    server.on("/works", *[Reply(status=500)] * 3, found(csl()), Reply("<html>Log in</html>"))
    matches = match(*[TYPED] * 9)
    assert [bool(draft) for draft in matches.drafts] == [False, True, *[False] * 7]
    assert (matches.asked, len(server.requests)) == (1, 6)
    assert "web page" in matches.failure


def test_the_announced_rate_is_kept(server):
    limit = {"x-rate-limit-limit": "1", "x-rate-limit-interval": "1s"}
    server.on("/works", Reply(found(), headers=limit))
    match(TYPED, TYPED)
    assert server.requests[1].time - server.requests[0].time >= 1


def test_a_doi_of_another_registrar_is_no_failure(server):
    assert match(f"{TYPED} https://doi.org/10.5281/zenodo.1") == ([None], 1, "")
    assert [(each.path, each.query) for each in server.requests] == [
        ("/works/10.5281/zenodo.1", {})
    ]


@pytest.mark.parametrize("name", ["crossref-work-article.json", "crossref-work-conference.json"])
def test_recorded_records_match_their_own_references(server, name):
    item = json.loads(recording(name))["message"]
    server.on("/works", found(item))
    author, year = item["author"][0], item["issued"]["date-parts"][0][0]
    typed = f"{author['family']}, {author['given'][0]}., et al. ({year}). {item['title'][0]}. {item['container-title'][0]}."
    paper = match(typed).drafts[0].paper
    assert (paper.doi, len(paper.authors)) == (item["DOI"].lower(), len(item["author"]))
