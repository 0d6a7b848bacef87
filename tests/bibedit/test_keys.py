"""Keys that are taken, and exported entries that must not be lost."""

import pytest
from loopback import TITLE, csl
from support import CONF, write_files

from scholarfolio.importers.generators import convert_site

REST = "author = {Ada Okafor}, journal = {J}, year = 2020"
OTHERS = "@book{Okafor2025Late, title = {Late frosts}, author = {Obi Okafor}, year = 2025}"


@pytest.mark.parametrize(
    "setting",
    [
        'bibtex_bibfiles = ["lit/cited.bib", "refs.bib", "gone.bib"]',
        'import glob\nbibtex_bibfiles = glob.glob("lit/*.bib")',
    ],
)
def test_a_new_key_avoids_those_of_cited_works(site, server, setting):
    site.write({"conf.py": f"{CONF}\n{setting}\n", "lit/cited.bib": OTHERS})
    site.ok("add", server.doi(csl()))
    assert [paper.key for paper in site.papers] == ["okafor2025late-2"]


def test_an_export_saved_in_the_site_keeps_its_keys(site):
    site.write({"export.bib": OTHERS})
    site.ok("add", "export.bib")
    assert [paper.key for paper in site.papers] == ["Okafor2025Late"]


def test_a_paper_that_was_only_cited_is_pointed_out(site, server):
    cited = f"@article{{old, title = {{{TITLE}}}, doi = {{10.5555/late}}}}"
    site.write({"conf.py": f'{CONF}\nbibtex_bibfiles = ["cited.bib"]\n', "cited.bib": cited})
    assert 'It is also "old" (cited.bib:1)' in site.ok("add", server.doi(csl())).out


def test_a_new_entrys_old_keys_are_taken_too(site):
    entries = (
        f"@article{{new, title={{A}}, ids={{old}}, {REST}}} @article{{old, title={{Bee}}, {REST}}}"
    )
    site.write({"x.bib": entries})
    site.ok("add", "x.bib")
    assert [paper.key for paper in site.papers] == ["new", "okafor2020bee"]


@pytest.mark.parametrize("head", ["", ",", "two words,", "nocomma\n"])
def test_a_faulty_key_is_no_failure(site, head):
    site.write({"x.bib": f"@article{{{head} title = {{A}}, {REST}}}"})
    site.ok("add", "x.bib")
    assert [paper.title.plain for paper in site.papers] == ["A"]


def test_another_fault_of_an_entry_with_a_faulty_key_is_still_reported(site):
    site.write({"x.bib": f"@article{{two words, title = {{A}}, {REST}, year = 2021}}"})
    assert "a second, different year" in site.run("add", "x.bib").err


@pytest.mark.parametrize(("editor", "keys"), [("Wen, Li", ["ch", "vol"]), ("Roe, Jo", ["ch"])])
def test_a_volume_comes_with_its_chapter_only_if_it_was_edited_here(site, editor, keys):
    chapter = "@incollection{ch, title = {A}, author = {Ada Okafor}, crossref = {vol}}\n"
    site.write({"x.bib": f"{chapter}@book{{vol, title={{B}}, editor={{{editor}}}, year=2020}}"})
    site.ok("add", "x.bib")
    assert [paper.key for paper in site.papers] == keys


def test_a_sites_annotation_survives_biblatex_spellings(site):
    fields = "date = {2020}, selected = {true}, annotation = {* Equal contribution}"
    site.write({"x.bib": f"@misc{{mine, title = {{A}}, author = {{Ada Okafor*}}, {fields}}}"})
    site.ok("add", "x.bib")
    assert "Equal contribution" in site.bib


@pytest.mark.parametrize(
    ("author", "title", "key"),
    [
        ("Ada van der Okafor", "How 3 tides turn", "vanderokafor2025tides"),
        ("The Marsh Consortium", "Towards crabs", "marsh2025crabs"),
    ],
)
def test_import_and_add_give_a_paper_the_same_key(site, tmp_path, author, title, key):
    site.write({"x.bib": f"@misc{{, title = {{{title}}}, author = {{{author}}}, year = 2025}}"})
    site.ok("add", "x.bib")
    page = f"---\ntitle: {title}\nauthors: {author}\ndate: 2025-01-01\n---\n"
    write_files(tmp_path / "old", {"_config.yml": "name: Ada Okafor", "_publications/a.md": page})
    assert [paper.key for paper in site.papers] == [key]
    assert f"{{{key},".encode() in convert_site(tmp_path / "old").files["refs.bib"]
