"""Writing refs.bib, reading exported files, and the command itself."""

import os

import pytest
from loopback import Reply, csl
from support import corpus, run_cli

from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.bibliography.library import read_library

OLD = "@misc{old, title = {Old}}"


@pytest.mark.parametrize(
    ("old", "joint"),
    [
        ("\ufeff", "@article{okafor2025late,\n"),
        (f"\ufeff% Mine\r\n{OLD}\r\n", "\r\n@article{okafor2025late,\r\n"),
        (f"{OLD}\n% no final newline", "\n\n@article{okafor2025late,\n"),
        (f"{OLD}\n\n\n", "@article{okafor2025late,\n"),
    ],
)
def test_every_earlier_byte_stays(site, server, old, joint):
    site.write({"refs.bib": old.encode()})
    site.ok("add", server.doi(csl()))
    assert site.bib.startswith(old + joint)
    assert site.bib.count("\r") == site.bib.count("\n") * ("\r" in old)
    assert site.papers[-1].doi == "10.5555/late"


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le"])
def test_a_file_that_is_not_utf8_is_refused_before_any_request(site, server, encoding):
    site.write({"refs.bib": "@misc{old, title = {Café}}".encode(encoding)})
    before = site.snapshot()
    result = site.run("add", server.doi(csl()))
    assert (result.status, server.requests, site.snapshot()) == (1, [], before)
    assert "refs.bib:1: this file is not UTF-8" in result.err


@pytest.mark.parametrize("tail", ["title = {Old}", "title = {Old", 'title = "Old', "title ="])
def test_an_unclosed_entry_does_not_swallow_the_new_one(site, server, tail):
    site.write({"refs.bib": f"@misc{{old, year = 2020, {tail}"})
    result = site.ok("add", server.doi(csl()))
    assert 'refs.bib:1: "old"' in result.err
    assert read_library(site.root, ["refs.bib"]).papers[-1].doi == "10.5555/late"


def test_an_edit_made_during_the_wait_is_kept(site, server):
    edit = "@misc{okafor2025late, title = {Typed meanwhile}}\n"
    server.on("/10.5555/late", Reply(csl(), before=lambda: site.write({"refs.bib": edit})))
    site.ok("add", "10.5555/late")
    assert site.bib.startswith(edit)
    assert [paper.key for paper in site.papers] == ["okafor2025late", "okafor2025late-2"]


def test_an_interrupted_write_leaves_the_file_whole(site, server, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    site.write({"refs.bib": OLD})
    before = site.snapshot()
    monkeypatch.setattr(os, "fsync", interrupt)
    result = site.run("add", server.doi(csl()))
    assert result.status != 0
    assert "Added" not in result.out
    assert site.snapshot() == before


def test_a_dry_run_saves_nothing(site, server):
    before = site.snapshot()
    assert 'Would add "okafor2025late"' in site.ok("add", "--dry-run", server.doi(csl())).out
    assert site.snapshot() == before


@pytest.mark.parametrize(
    ("folder", "file"),
    [
        (".", "refs.bib"),
        ("people/ada-okafor", "refs.bib"),
        ("people/li-wen", "people/li-wen/refs.bib"),
        ("people/li-wen/posts", "people/li-wen/refs.bib"),
    ],
)
def test_where_entries_go(site, server, folder, file):
    site.write({"people/li-wen/refs.bib": "", "people/li-wen/posts/a.md": "# A"})
    (site.root / "refs.bib").unlink()
    site.ok("add", server.doi(csl()), folder=folder)
    assert [paper.location.file for paper in site.papers] == [file]


def test_an_export_keeps_its_content_but_nothing_private(site):
    export = r"""
        @string{ex = "Example Press"}
        @preamble{"\newcommand{\ours}{Late}"}
        @inproceedings{DBLP:conf/ex/Okafor25,
          title = {{\ours} work}, author = {Ada Okafor}, crossref = {DBLP:conf/ex/2025},
          file = {:/home/ada/late.pdf:PDF}, annote = {Reviewer 2 was wrong}, code = {example.org},
        }
        @proceedings{DBLP:conf/ex/2025, title = {EX 2025}, publisher = ex, year = 2025}
        @article{wen_notes_2020, title = {Notes}, author = {Wen, Li}, date = {2020-05},
          annotation = {Reviewer 2 again}}
        @article{wen_notes_2020, title = {Other notes}, author = {Wen, Li}, year = 2020}
    """
    site.write({"export.bib": export})
    site.ok("add", "export.bib")
    late, *notes = site.papers
    assert (late.key, late.title.plain, late.year) == ("okafor2025late", "Late work", 2025)
    assert (late.venue.plain, late.publisher) == ("EX 2025", "Example Press")
    assert [link.kind for link in late.links] == ["code"]
    assert [paper.key for paper in notes] == ["wen_notes_2020", "wen2020other"]
    assert "/home" not in site.bib
    assert "Reviewer" not in site.bib


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "export.bib:1: this file cannot be read"),
        (b"", "export.bib:1: this file holds no BibTeX entry"),
        (b"@misc{a, title={Caf\xe9}}", "export.bib:1: this file is not UTF-8"),
        (b"\n@misc{a, year=2020}", 'export.bib:2: "a" has no title'),
        (b"@misc{a, title={Cut", 'export.bib:1: "a"'),
    ],
)
def test_a_bad_export_does_not_stop_the_others(site, server, content, cause):
    site.write({"export.bib": content} if content is not None else {})
    result = site.run("add", "export.bib", "nonsense", server.doi(csl()))
    assert result.status == 1
    assert cause in result.err
    assert '"nonsense" is not a DOI' in result.err
    assert [paper.doi for paper in site.papers] == ["10.5555/late"]


@pytest.mark.parametrize("name", ["ferat", "hu", "kluever", "venticinque", "zhang-yichi"])
def test_real_exports_lose_no_title_and_add_nothing_twice(site, name):
    folder = corpus("bib-real")
    site.run("add", folder / f"{name}.bib")
    original = read_library(folder, [f"{name}.bib"]).papers
    added = read_library(site.root, ["refs.bib"]).papers
    assert {squeezed(p.title.plain) for p in added} == {squeezed(p.title.plain) for p in original}
    before = site.snapshot()
    site.run("add", folder / f"{name}.bib")
    assert site.snapshot() == before


def test_the_real_command_on_a_terminal_that_lacks_the_characters(site, server):
    doi = server.doi(csl(title="稀疏检索"))
    result = run_cli("add", doi, cwd=site.root, env={"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (0, f"Looking up {doi}\n")
    assert site.papers[0].title.plain == "稀疏检索"


@pytest.mark.parametrize("command", [["add", "10.5555/late"], ["sync"]])
def test_help_and_the_message_outside_a_site(site, command):
    assert f"scholarfolio {command[0]} --" in site.ok(command[0], "--help").out
    assert "is not inside a scholarfolio site" in site.run(*command, folder="..").err
