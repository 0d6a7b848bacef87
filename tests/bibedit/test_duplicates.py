"""Papers that are already there, and upgrading a preprint."""

import pytest
from loopback import TITLE, csl, preprint

AUTHORS = "author = {Okafor, A. and Wen, L.}"
JOURNAL = "journal = {J. Examples}, year = 2025"


def entry(type="article", title=TITLE, rest=JOURNAL, authors=AUTHORS):
    return f"@{type}{{mine, title = {{{title}}}, {authors}, {rest}}}\n"


SAME = {
    "DOI": (entry(title="Typed otherwise", rest="doi = {https://doi.org/10.5555/LATE}"), {}),
    "DOI in a url": (entry(title="Other", rest="url = {https://doi.org/10.5555/late}"), {}),
    "title": (entry(title="{L}ate-Interaction for \\emph{Sparse} Retrieval."), {}),
    "and others": (entry(authors="author = {Ada Okafor and others}"), {}),
    "letters with a stroke": (entry(authors="author = {Økafor, A.}"), {}),
    "online first": (entry(rest="journal = {JEx}, year = 2024"), {}),
    "subtitle": (entry(), {"subtitle": ["A study"]}),
    "Scholar's type": (entry(), {"type": "proceedings-article"}),
    "Springer": (entry("inproceedings", rest="booktitle={EX}, year=2025"), {"type": "chapter"}),
}
DIFFERENT = {
    "conference version": (entry("inproceedings", rest="booktitle = {EX}, year = 2025"), {}),
    "other DOI": (entry(rest=f"{JOURNAL}, doi = {{10.5555/other}}"), {}),
    "parts": (entry(title=f"{TITLE}: Part I"), {"title": f"{TITLE}: Part II"}),
    "part in a subtitle": (entry(), {"subtitle": ["Part II"]}),
    "editorials": (entry(title="Editorial"), {"title": "Editorial", "year": 2024}),
    "editorials in one year": (
        entry(title="Editorial", rest=f"{JOURNAL}, number = 1"),
        {"title": "Editorial", "issue": "2"},
    ),
    "other journal": (entry(rest="journal = {Student Symposium}, year = 2025"), {}),
    "slides": (entry("misc", rest="year = 2025, url = {https://example.org/slides}"), {}),
    "other authors": (entry(authors="author = {Jo Ode}"), {}),
    "thesis": (entry("phdthesis", rest="school = {Example University}, year = 2025"), {}),
    "a preprint's data": (entry("misc", rest="arxiv = {2401.01234}"), {"type": "dataset"}),
    "other scripts": (entry(title="稀疏检索"), {"title": "密集检索"}),
}


@pytest.mark.parametrize(("listed", "facts"), SAME.values(), ids=SAME)
def test_the_same_work_in_any_file_is_not_added(site, server, listed, facts):
    site.write({"people/li-wen/refs.bib": listed})
    before = site.snapshot()
    result = site.ok("add", server.doi(csl(**facts)))
    assert '10.5555/late is already there as "mine" (people/li-wen/refs.bib:1)' in result.out
    assert site.snapshot() == before


@pytest.mark.parametrize(("listed", "facts"), DIFFERENT.values(), ids=DIFFERENT)
def test_another_work_is_added(site, server, listed, facts):
    site.write({"refs.bib": listed})
    site.ok("add", "--update", server.doi(csl(**facts)))
    assert site.bib.startswith(listed)
    assert len(site.papers) == 2


def test_a_listed_id_needs_no_request(site, server):
    site.write({"refs.bib": entry(rest=f"{JOURNAL}, doi={{10.5555/late}}, arxiv={{2401.01234v1}}")})
    assert "2 already there" in site.ok("add", "10.5555/late", "2401.01234").out
    assert server.requests == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_preprint_and_its_paper_in_one_run_make_one_entry(site, server, order):
    server.arxiv(preprint(summary="We look."))
    sources = ["2401.01234", server.doi(csl()), "https://doi.org/10.5555/late"][::order]
    site.ok("add", *sources)
    (paper,) = site.papers
    assert (paper.key, paper.type, paper.doi) == ("okafor2025late", "journal", "10.5555/late")
    assert (paper.arxiv, paper.abstract.plain) == ("2401.01234", "We look.")
    before = site.snapshot()
    site.ok("add", "--update", *sources)
    assert site.snapshot() == before


def test_copies_in_an_export_lose_nothing_and_a_wrongly_pasted_id_hides_nothing(site):
    export = [
        entry("misc", rest="arxiv = {2401.01234}, code = {example.org}"),
        entry(rest=f"{JOURNAL}, selected = {{true}}"),
        entry(rest=f"{JOURNAL}, pages = {{1--9}}"),
        entry(title="Another paper", rest=f"{JOURNAL}, arxiv = {{2401.01234}}"),
    ]
    site.write({"export.bib": "".join(export)})
    site.ok("add", "export.bib")
    late, another = site.papers
    assert (late.type, late.selected, late.pages) == ("journal", True, "1–9")
    assert [link.kind for link in late.links] == ["arxiv", "code"]
    assert another.title.plain == "Another paper"


PREPRINT = """\
\ufeff% Mine
@Article{Keep:Me,
\ttitle={{L}ate Interaction for Sparse Retrieval},
\tauthor={Okafor*, Ada and Wen*, Li},
\tjournal={arXiv preprint arXiv:2401.01234},
\tyear=2024,
\tmonth=jan,
\t% for the home page
\tselected={true},
\turl = "https://example.org/late",
\tabstract={My own words.}
}
% The end""".replace("\n", "\r\n")


def test_update_changes_only_what_it_must(site, server):
    site.write({"refs.bib": PREPRINT.encode()})
    item = csl(type="proceedings-article", container_title="EX 2025", abstract="Theirs.")
    doi = server.doi(item)
    assert f'{doi} is the published version of "Keep:Me"' in site.ok("add", doi).out
    assert 'Would update "Keep:Me"' in site.ok("add", doi, "--update", "--dry-run").out
    assert site.bib == PREPRINT
    assert 'Updated "Keep:Me"' in site.ok("add", doi, "--update").out
    added = "booktitle={EX 2025},doi={10.5555/late},eprint={2401.01234},archiveprefix={arXiv}"
    expected = (
        PREPRINT.replace("@Article", "@inproceedings")
        .replace("\tjournal={arXiv preprint arXiv:2401.01234},\r\n", "")
        .replace("2024,\r\n\tmonth=jan,", "{2025},")
        .replace("words.}", "words.}" + f",{added}".replace(",", ",\r\n\t"))
    )
    assert site.bib == expected
    assert "1 already there" in site.ok("add", doi, "--update").out
    assert site.bib == expected


@pytest.mark.parametrize(
    "rest",
    [
        "journal = {CoRR}, volume = {abs/2401.01234}, year = 2024",
        "journal = {CoRR}, volume = {abs/2401.01234}, volume = {abs/2401.01234}",
        "year = 2024, eprint = {2401.01234}, archivePrefix = {arXiv},",
        "date = {2024-01-03}, publisher = {arXiv}, doi = {10.48550/arXiv.2401.01234}",
        "arxiv = {2401.01234}, note = {Under review}, year = 2024, journal = {arXiv}",
    ],
)
def test_update_takes_each_exporters_preprint(site, server, rest):
    site.write({"refs.bib": entry(rest=rest)})
    site.ok("add", "--update", server.doi(csl(authors=["Ada Okafor", "Jo Ode", "Li Wen"])))
    (paper,) = site.papers
    assert (paper.key, paper.type, paper.year, paper.status) == ("mine", "journal", 2025, "")
    assert (paper.arxiv, paper.doi) == ("2401.01234", "10.5555/late")
    assert (paper.volume, paper.publisher, len(paper.authors)) == ("", "", 3)


def test_update_follows_a_stated_relation_and_keeps_the_preprints_link(site, server):
    site.write({"refs.bib": entry(title="Draft", rest="journal={bioRxiv}, doi={10.1101/123}")})
    item = csl(relation={"has-preprint": [{"id": "10.1101/123", "id-type": "doi"}]})
    site.ok("add", "--update", server.doi(item))
    assert [(p.title.plain, p.url) for p in site.papers] == [(TITLE, "https://doi.org/10.1101/123")]


def test_update_keeps_a_field_that_was_left_empty(site, server):
    site.write({"refs.bib": entry("misc", rest="code = {}, doi = {}, arxiv={2401.01234}")})
    site.ok("add", "--update", server.doi(csl()))
    assert "code = {}, doi = {10.5555/late}" in site.bib


def test_update_does_not_move_author_marks(site, server):
    site.write({"refs.bib": entry("misc", rest="arxiv={2401.01234}, author+an={2=equal}")})
    result = site.ok("add", "--update", server.doi(csl(authors=["Li Wen", "Ada Okafor"])))
    assert [author.family for author in site.papers[0].authors if author.roles] == ["Wen"]
    assert "the published ones are: Li Wen, Ada Okafor" in result.out


def test_arxiv_names_the_published_version_whatever_its_title(site, server):
    server.arxiv(preprint(title="A working title", doi=server.doi(csl())))
    assert 'add --update "10.5555/late"' in site.ok("add", "2401.01234").out
    site.ok("add", "--update", "10.5555/late")
    assert [(p.key, p.type, p.title.plain) for p in site.papers] == [
        ("okafor2024working", "journal", TITLE)
    ]
