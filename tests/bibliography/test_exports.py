"""Files laid out as Zotero, Scopus, Web of Science and ORCID export them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CONF, build, corpus, write_files

from scholarfolio.bibliography.library import paper_of, parse_library, read_library

SCOPUS = """Scopus
EXPORT DATE: 10 November 2023

@CONFERENCE{De Luca2017,
\tauthor = {De Luca, Mara and Okafor, Ada},
\ttitle = {Tides in a Teacup},
\tyear = {2017},
\tjournal = {Workshop on Small Waves},
\tpages = {92 – 99},
\tnote = {Cited by: 6; Conference name: Small Waves; Conference code: 1; All Open Access, Gold Open Access}
}

@ARTICLE{De Luca2017,
author={De Luca, M. and Okafor, A.},
title={Tides in a Saucer},
journal={Night Birds},
year={2017},
art_number={126210},
note={cited By 0},
abstract={We measure \\tidal ranges.},
funding_details={Owl Trust},
funding_details={Bat Trust},
funding_text\xa01={Thanks.},
funding_text 2={More thanks.},
source={Scopus},
}
"""
WEB_OF_SCIENCE = """\ufeff
@article{ WOS:01,
Author = {Okafor, Ada and Li,
   Wen},
Title = {Tides in a Bowl},
Journal = {NIGHT BIRDS \\& BATS},
Type = {Article; Early Access},
DOI = {10.5555/owl\\_12},
EarlyAccessDate = {MAR 2021},
Unique-ID = {WOS:01},
}

@article{ ISI:02,
Author = {Okafor, Ada},
Title = {{Tides in a Jug}},
Early Access Date = {{DEC 2019}},
Usage-Count-(Last-180-days) = {{3}},
Unique-ID = {{ISI:02}},
}

@article{ WOS:03,
Author = {Okafor, Ada},
Title = {Tides in a Pot},
Year = {2022},
Month = {FAL},
EarlyAccessDate = {MAR 2021},
Unique-ID = {WOS:03},
}
"""
ORCID = """@article{Okafor2019,title = {Owls},year = {2019},doi = {10.5555/a},author = {Okafor, A.}},
@article{Okafor2019,title = {Bats},year = {2019},author = {Okafor, A.}}

,
@article{PMID:1,
\ttitle = {Owls.},
\tauthor = {Okafor AN and Li W and Brandt HA},
\tdoi = {10.5555/a},
\tyear = {2019}
},
@misc{, title={Moths}, author={Ada Okafor}, url={ftp://example.org/m}, year={2018}}
"""
ZOTERO = """
@article{okafor_gulls_2020,
\ttitle = {Gulls},
\tdoi = {10/abc123},
\tauthor = {Okafor, Ada},
\tyear = {2020},
\tpages = {e00920--16},
\tannote = {One note},
\tannote = {Another},
}

@article{okafor_gulls_2020-1,
\ttitle = {Gulls again},
\tdoi = {10/abc123},
\tauthor = {Okafor, Ada},
\tyear = {2020},
}
"""
EXPORTS = [SCOPUS, WEB_OF_SCIENCE, ORCID, ZOTERO]


def papers(text):
    return parse_library({"refs.bib": text}).papers


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("exports")
    bib = "\n".join(EXPORTS).encode()
    write_files(
        root, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": bib}
    )
    return build(root)


def test_exports_build_with_notes_but_no_problem(site):
    assert site.problems == []
    assert len(json.loads(site.read("publications.json"))) == 11
    for words in ("already the key", "same DOI", "has no key", "no web address", "\\tidal"):
        assert words in site.log


def test_exports_keep_their_addresses(site):
    for slug in ("de-luca2017", "de-luca2017-2", "okafor2019", "okafor2019-2", "moths"):
        assert (site.out / "papers" / slug / "index.html").is_file()


def test_a_short_doi_is_a_link(site):
    assert site.page("papers/okafor_gulls_2020/index.html").find(href="https://doi.org/10/abc123")


def test_scopus_bookkeeping_is_not_shown(site):
    assert "cited by" not in (site.read("index.html") + site.read("publications.bib")).lower()
    assert [paper.pages for paper in papers(SCOPUS)] == ["92–99", "126210"]
    assert paper_of("misc", {"note": "Cited by: 6; Best paper"}).note


def test_early_access_dates_a_paper_that_has_no_year():
    bowl, jug, pot = papers(WEB_OF_SCIENCE)
    assert (bowl.date.parts, bowl.genre, dict(bowl.fields)["year"]) == ((2021, 3), "", "2021")
    assert (jug.date.parts, pot.year, pot.date.term) == ((2019, 12), 2022, "Fall")


@pytest.mark.parametrize(
    "second",
    ["{a_b_2020, title={B}}", "{b, title={B}, doi={10.5555/a}}", "{b, title={B}, doi={none}}"],
)
def test_the_same_faults_typed_by_hand_are_problems(second):
    text = "@misc{a_b_2020, title={A}, doi={10.5555/a}}\n@misc" + second
    (problem,) = parse_library({"refs.bib": text}).problems
    assert problem.kind != "note"


def test_a_sites_own_field_in_an_export_is_still_checked():
    text = ZOTERO.replace("\tyear", "\tselected = {maybe},\n\tyear", 1)
    kinds = [problem.kind for problem in parse_library({"refs.bib": text}).problems]
    assert kinds == ["bib", "note"]


@pytest.mark.parametrize("name", ["castillo", "oa-datenpraxis"])
def test_real_zotero_files_have_only_notes(name):
    problems = read_library(corpus("bib-real"), [f"{name}.bib"]).problems
    assert {problem.kind for problem in problems} == {"note"}


@pytest.mark.parametrize(
    ("key", "typed", "families"),
    [
        ("a", "Okafor NG and Li W and Brandt HA and Moss LE and Carver JRI", "Okafor Li Brandt Moss Carver"),
        ("a", "Okafor NG and Li W and {Owl Study Group}", "Okafor Li Owl Study Group"),
        ("PMID:1", "Okafor NG and Brandt HA", "Okafor Brandt"),
        ("a", "Wen LI and Jo NG and Min KIM", "LI NG KIM"),
        ("a", "Wen LI and Ada Okafor and Park SG", "LI Okafor Park"),
    ],
)  # fmt: skip
def test_capitals_are_initials_in_a_pubmed_list(key, typed, families):
    (paper,) = papers(f"@misc{{{key}, title={{T}}, author={{{typed}}}}}")
    assert " ".join(author.family for author in paper.authors) == families


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("P4-11-07", "P4-11-07"),
        ("P4--11--07", "P4-11-07"),
        ("12-1--12-9", "12-1–12-9"),
        ("12-1-12-9", "12-1–12-9"),
        ("1-5, 7--9", "1–5, 7–9"),
        ("1-5 and 7-9", "1–5 and 7–9"),
        ("10,964-10,979", "10,964–10,979"),
        ("987-1,004", "987–1,004"),
        ("10,964 -- 979", "10,964–979"),
        ("1-5,100-110", "1–5,100–110"),
        ("e00920--16", "e00920-16"),
        ("e120--e128", "e120–e128"),
        ("A2372 - A2382", "A2372–A2382"),
    ],
)
def test_only_a_range_gets_a_dash(typed, shown):
    assert paper_of("article", {"pages": typed}).pages == shown


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123Pe-– ,", max_size=12))
def test_pages_gain_no_character_but_a_dash(typed):
    assert set(paper_of("article", {"pages": typed}).pages) <= set(typed + "-–")


def test_a_missing_file_is_reported_once_at_its_field(tmp_path):
    entry = "@misc{{{},\n  title = {{T}},\n  preview = {{owl.png}},\n  pdf = {{{}.pdf}},\n}}\n"
    bib = entry.format("a", "a") + entry.format("b", "b")
    write_files(tmp_path, {"conf.py": CONF, "index.md": "# Lab\n", "refs.bib": bib})
    told = [(line.partition(": ")[0], line.split('"')[1]) for line in build(tmp_path).problems]
    assert told == [("refs.bib:3", "owl.png"), ("refs.bib:4", "a.pdf"), ("refs.bib:9", "b.pdf")]


def test_zoteros_extra_is_no_note():
    entry = "@article{%s,\n\ttitle = {Gulls},\n\tyear = {2020},\n\tnote = {%s},\n}\n"
    extra = "Publisher: Owl Press\n\\_eprint: https://example.org/a.pdf"
    notes = {"okafor_gulls_2020": extra, "okafor_terns_2020": "In Welsh", "own": "Publisher: me"}
    library = parse_library({"refs.bib": "".join(entry % each for each in notes.items())})
    assert [paper.note.plain for paper in library.papers] == ["", "In Welsh", "Publisher: me"]
    assert "note" not in dict(library.papers[0].fields)
    assert [each.kind for each in library.problems if '"Extra"' in each.message] == ["note"]
