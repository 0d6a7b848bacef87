"""Limits, retries and failures."""

import email.utils
import time
from itertools import pairwise

import pytest
from loopback import ADA, Reply, csl, feed, preprint, recording

from scholarfolio.sources import http


def gaps(server):
    return [round(b.time - a.time, 3) for a, b in pairwise(server.requests)]


def test_a_redirect_keeps_the_accept_header(site, server):
    server.on("/10.5555/late", Reply(status=302, headers={"Location": "/registrar"}))
    server.on("/registrar", csl())
    site.ok("add", "10.5555/late")
    accepted = [request.headers["Accept"] for request in server.requests]
    assert accepted == ["application/vnd.citationstyles.csl+json"] * 2
    assert server.requests[0].headers["User-Agent"].startswith("scholarfolio/")


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_honoured(site, server, status):
    server.on("/10.5555/late", Reply("Slow down", status, {"Retry-After": "17"}), csl())
    result = site.ok("add", "10.5555/late")
    assert gaps(server) == [17]
    assert "trying again" in result.err
    assert len(site.papers) == 1


def test_retry_after_may_be_a_date(site, server):
    date = email.utils.formatdate(time.time() + 55, usegmt=True)
    server.on("/10.5555/late", Reply("", 429, {"Retry-After": date}), csl())
    site.ok("add", "10.5555/late")
    assert 10 < gaps(server)[0] <= 55


def test_a_service_that_wants_a_long_pause_is_left_alone(site, server):
    server.on("/10.5555/a", Reply("", 429, {"Retry-After": "86400"}))
    server.arxiv(preprint())
    result = site.run("add", "10.5555/a", server.doi(csl()), "2401.01234")
    assert result.status == 1
    assert [request.path for request in server.requests] == ["/api/query", "/10.5555/a"]
    assert "10.5555/late: not tried" in result.err
    assert [paper.arxiv for paper in site.papers] == ["2401.01234"]


@pytest.mark.parametrize(
    ("reply", "attempts", "cause"),
    [
        (Reply("", 429), 3, "is limiting requests (HTTP 429)"),
        (Reply("", 503, {"Retry-After": "soon"}), 3, "is unavailable (HTTP 503)"),
        (Reply('{"title": "Cut', headers={"Content-Length": "999"}), 3, "was cut off"),
        (Reply("plain", headers={"Content-Encoding": "gzip"}), 3, "was cut off"),
        (Reply('{"title": "Cut'), 1, "cannot be read"),
        (Reply("[]"), 1, "cannot be read"),
        (Reply("{}"), 1, "cannot be read"),
        (Reply("[" * 100_000), 1, "cannot be read"),
        (Reply(""), 1, "empty reply"),
        (Reply("\n<!DOCTYPE html><p>Are you a robot?"), 1, "web page instead of data"),
        (Reply("No", 403), 3, "HTTP 403"),
        (Reply("", 404), 1, "no such DOI"),
        (Reply({"DOI": "10.5555/bad", "title": []}), 1, "no title"),
        (Reply("", 302, {"Location": "/10.5555/bad"}), 6, "in a circle"),
        (Reply("x" * 200_001), 1, "more than 0.2 MB"),
    ],
)
def test_one_bad_reply_does_not_stop_the_others(site, server, monkeypatch, reply, attempts, cause):
    monkeypatch.setattr(http, "REPLY_BYTES", 200_000)
    server.on("/10.5555/bad", reply)
    result = site.run("add", "10.5555/bad", server.doi(csl()))
    assert result.status == 1
    assert result.err.splitlines()[-1].startswith("10.5555/bad: ")
    assert cause in result.err.splitlines()[-1]
    assert len(server.requests) == attempts + 1
    assert [paper.doi for paper in site.papers] == ["10.5555/late"]


def test_silence_is_a_timeout(site, server, monkeypatch):
    monkeypatch.setattr(http, "SILENCE_SECONDS", 0.05)
    server.on("/10.5555/late", Reply(csl(), before=server.closing.wait))
    result = site.run("add", "10.5555/late")
    assert (result.status, site.bib) == (1, "")
    assert "10.5555/late: doi.org did not answer in time" in result.err


def test_a_reply_that_takes_too_long_in_all_is_a_timeout(site, server):
    server.on("/10.5555/late", Reply(csl(), before=lambda: time.sleep(http.REPLY_SECONDS + 1)))
    assert "did not answer in time; try again later" in site.run("add", "10.5555/late").err


def test_a_service_that_is_down_is_not_asked_for_every_id(site, server):
    dois = [f"10.5555/{n}" for n in range(20)]
    for doi in dois:
        server.on(f"/{doi}", Reply("", 503))
    assert "20 failed" in site.run("add", *dois).out
    assert len(server.requests) == http.FAILURES_IN_A_ROW * http.ATTEMPTS


def test_dois_are_paced_as_crossref_announces(site, server):
    limit = {"x-rate-limit-limit": "1", "x-rate-limit-interval": "2s"}
    dois = [server.doi(csl(f"10.5555/{n}")) for n in range(3)]
    server.on("/10.5555/1", Reply(csl("10.5555/1"), headers=limit))
    site.ok("add", *dois)
    assert gaps(server) == [0.34, 2]


def test_dois_stay_within_datacites_thousand_in_five_minutes(site, server):
    site.ok("add", *(server.doi(csl(f"10.5555/{n}", f"Data {n}")) for n in range(4)))
    assert min(gaps(server)) * 1000 > 300


def test_arxiv_is_asked_in_batches_three_seconds_apart(site, server):
    def answer(request):
        ids = request.query["id_list"].split(",")[: int(request.query.get("max_results", 10))]
        return feed(*(preprint(id, f"Paper {id}") for id in ids))

    server.on("/api/query", answer)
    site.ok("add", *(f"2401.{n:05}" for n in range(60)))
    assert (len(site.papers), gaps(server)) == (60, [3])


def test_recorded_doi_not_found(site, server):
    server.on("/10.1126/foo", Reply(recording("doi-not-found.html"), 404))
    result = site.run("add", "10.1126/foo")
    assert (result.status, site.bib) == (1, "")
    assert "10.1126/foo: doi.org has no such DOI" in result.err


def test_recorded_arxiv_not_found(site, server):
    server.on("/api/query", recording("arxiv-not-found.xml"))
    assert "arXiv:0000.0000: arXiv has no such paper" in site.run("add", "0000.0000").err


def test_recorded_missing_id_in_a_list(site, server):
    server.on("/api/query", recording("arxiv-two-ids-one-missing.xml"))
    result = site.run("add", "0808.05394", "1707.08567")
    assert result.status == 1
    assert "arXiv:0808.05394: arXiv has no such paper" in result.err
    assert [paper.arxiv for paper in site.papers] == ["1707.08567"]


@pytest.mark.parametrize("status", [200, 400])
def test_recorded_error_entry_costs_only_its_own_id(site, server, status):
    error = Reply(recording("arxiv-malformed-id.xml"), status)
    server.on("/api/query", lambda r: error if "9999" in r.query["id_list"] else feed(preprint()))
    result = site.run("add", "9999.99999", "2401.01234")
    assert result.status == 1
    assert "arXiv:9999.99999: arXiv says: incorrect id format" in result.err
    assert [paper.arxiv for paper in site.papers] == ["2401.01234"]


@pytest.mark.parametrize("body", ["", "<html><p>Wait</p></html>", "<other/>", "<feed", "{}"])
def test_a_reply_that_is_not_data_never_means_no_papers(site, server, body):
    server.on("/api/query", body)
    server.on(f"/v3.0/{ADA}/works", body)
    for result in (site.run("add", "2401.01234"), site.run("sync")):
        assert result.status == 1
        assert result.err.endswith("try again later\n")


@pytest.mark.parametrize("tail", ["", "/", "/api/query", "/api/query/"])
def test_a_base_url_may_end_in_the_path(site, server, monkeypatch, tail):
    monkeypatch.setenv("SCHOLARFOLIO_ARXIV_URL", f"{server.url}/mirror{tail}")
    server.on("/mirror/api/query", feed(preprint()))
    assert "1 added" in site.ok("add", "2401.01234").out


def test_a_base_url_that_is_none_is_a_plain_message(site, monkeypatch):
    monkeypatch.setenv("SCHOLARFOLIO_DOI_URL", "/mirror")
    assert "SCHOLARFOLIO_DOI_URL is not a web address" in site.run("add", "10.5555/late").err
