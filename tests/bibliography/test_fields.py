"""Dates, types, links, al-folio's fields and the BibTeX offered to readers."""

import pytest
from pybtex.database import parse_string

from scholarfolio.bibliography.bibtex_out import bibtex_of
from scholarfolio.model.dates import Date


@pytest.mark.parametrize(
    ("fields", "date", "status"),
    [
        ("year = 2020, month = {Mai}", Date(2020, 5), ""),
        ("year = 2020, month = okt, day = 3", Date(2020, 10, 3), ""),
        ('year = 2020, month = jan # "--" # feb', Date(2020, 1), ""),
        ("year = 2020, month = {Spring}", Date(2020, term="Spring"), ""),
        ("year = {2020a}", Date(2020), ""),
        ("year = {2020-21}", Date(2020), ""),
        ("date = {17 May 2021}", Date(2021, 5, 17), ""),
        ("date = {2021-05-17T10:00:00Z}", Date(2021, 5, 17), ""),
        ("year = {n.d.}", None, ""),
        ("year = {To appear}", None, "forthcoming"),
        ("year = {2025 (in press)}", Date(2025), "in press"),
        ("year = 2025, pubstate = {inpress}", Date(2025), "in press"),
        ("note = {Under review.}", None, "under review"),
        ("year = 2025, note = {In press}", Date(2025), "in press"),
        ("year = 2019, volume = 3, note = {In press}", Date(2019), ""),
        ("year = 2019, note = {Accepted}", Date(2019), ""),
    ],
)
def test_dates(paper, fields, date, status):
    assert (paper(fields).date, paper(fields).status) == (date, status)


@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        ("year = {20021}", "date", '"20021"'),
        ("year = 2020, month = {13}", "date", 'month "13"'),
        ("date = {2021-02-30}", "date", "in no calendar"),
        ("date = {03/04/2025}", "date", "year-month-day"),
        ("url = {javascript:alert(1)}", "link", "no web address"),
        ("url = {see my page}", "link", "no web address"),
        ("pdf = {file:///home/ada/a.pdf}", "link", "no web address"),
        ("pdf = {JavaScript:alert(1)}", "link", "no web address"),
        ("code = {//example.org/x}", "link", "no web address"),
        ("doi = {978-3}", "link", 'starts with "10."'),
        ("arxiv = {soon}", "link", "an id such as"),
        ("selected = {maybe}", "bib", "true or false"),
    ],
)
def test_what_cannot_be_read_is_a_problem_at_its_line(read, fields, kind, words):
    library = read(f"@misc{{k, title = {{T}},\n{fields}}}")
    (problem,) = library.problems
    assert (problem.location.line, problem.kind, words in problem.message) == (2, kind, True)
    assert library.papers[0].links == ()


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("article", "journal = {CoRR}, volume = {abs/2105.99913}", "preprint"),
        ("article", "journal = {bioRxiv : the preprint server for biology}", "preprint"),
        ("article", "journal = {Corrosion}, eprint = {2105.99913}", "journal"),
        ("misc", "url = {https://arxiv.org/pdf/2105.99913v2.pdf}", "preprint"),
        ("misc", "doi = {10.31235/osf.io/abc}", "preprint"),
        ("misc", "type = {Master's Thesis}", "thesis"),
        ("misc", "category = {Dataset}", "dataset"),
        ("unpublished", "", "other"),
    ],
)
def test_types(paper, type, fields, expected):
    assert paper(fields, type).type == expected


def test_links_are_in_order_and_none_repeats_another(paper):
    found = paper(
        """code = {github.com/example/x}, pdf = {my paper.pdf}, hal = {hal-01234567},
        url = {http://dx.doi.org/10.5555/a<b> https://arxiv.org/abs/2101.99901v1
          https://www.example.org},
        html = {https://doi.org/10.5555/A<b>}, doi = {10.5555/a<b>}, file = {/home/ada/x.pdf}"""
    )
    assert [(link.kind, link.target) for link in found.links] == [
        ("doi", "https://doi.org/10.5555/a%3Cb%3E"),
        ("arxiv", "https://arxiv.org/abs/2101.99901"),
        ("url", "https://www.example.org"),
        ("pdf", "my paper.pdf"),
        ("code", "https://github.com/example/x"),
        ("hal", "https://hal.science/hal-01234567"),
    ]


def test_a_classic_inbook_names_its_chapter(paper):
    found = paper("chapter = {On Lime Mortars}", "inbook", title="Walls")
    assert (found.title.plain, found.venue.plain, found.chapter) == ("On Lime Mortars", "Walls", "")


def test_a_bare_address_and_a_note_that_is_only_a_link(paper):
    found = paper("url = https://example.org/?a=b%20c, note = {arXiv:2101.99901 [cs]}")
    assert (found.url, found.arxiv) == ("https://example.org/?a=b%20c", "2101.99901")
    assert not found.note


def test_al_folio_fields(paper):
    found = paper(
        """selected = true, award = {Best Paper}, note = {Oral}, additional_info = {. Also a talk},
        keywords = {b; a, c; b}, category = {Workshop papers}, people = {ada, -li}"""
    )
    assert (found.selected, found.award_name, found.award.plain) == (True, "Best Paper", "")
    assert (found.note.plain, found.tags) == ("Oral. Also a talk", ("b", "a, c"))
    assert (found.category, found.people) == ("Workshop papers", ("ada", "-li"))


def test_the_offered_bibtex_is_tidy_fit_for_latex_and_has_nothing_private(paper):
    found = paper(
        r"""author = {Okafor AN*, Li W}, journal = {\aap}, year = 2020, month = {06},
        doi = {https://doi.org/10.5555/a\_b}, arxiv = {2101.99901}, note = {<i>In</i> &amp; out},
        file = {/home/ada/x.pdf}, annote = {weak}, pdf = {x.pdf}, selected = true, my_own = {x}""",
        title=r"30% of {R&D} in $x_1$ for $5",
    )
    assert bibtex_of(found).splitlines() == [
        "@article{k,",
        r"  title         = {30\% of {R\&D} in $x_1$ for \$5},",
        "  author        = {Okafor, A. N. and Li, W.},",
        r"  journal       = {Astronomy \& Astrophysics},",
        "  year          = {2020},",
        "  month         = jun,",
        "  doi           = {10.5555/a_b},",
        r"  note          = {\emph{In} \& out},",
        "  eprint        = {2101.99901},",
        "  archiveprefix = {arXiv},",
        "}",
    ]
    assert len(parse_string(bibtex_of(found), "bibtex").entries["k"].persons["author"]) == 2


STARRED = "author = {Okafor*, Ada and Li, Wen}"


@pytest.mark.parametrize(
    ("fields", "annotation", "is_shown"),
    [
        (f"{STARRED}, langid = {{english}}", "* Led the work", True),
        (STARRED, "(*) Led the work", True),
        (STARRED, "Equal contribution", True),
        (r"author = {Okafor*, A. and Li$^\dagger$, W.}", "* Led it. † Paid for it.", True),
        ("author = {Okafor, Ada}, author+an = {1=corresponding}", "† Write to her", True),
        (STARRED, "† Reviewer 2 was wrong", False),
        (STARRED, "Weak, 2* at best", False),
        (STARRED, "* Led the work. Reviewer 2 was wrong", False),
        (STARRED, "* Led the work<br>Reviewer 2 was wrong", False),
        ("author = {Okafor, Ada}, author+an = {1=equal}", "Reviewer 2 was wrong", False),
        ("author = {Okafor, Ada}", "Ada Okafor: never again", False),
        ("author = {Okafor, Ada}", "I deserved to be co-first author", False),
        ("year = 2020", "Accepted: 2021-03-02T10:00:00Z", False),
        ("selected = {true}", "* Reviewer 2 was wrong", False),
    ],
)
def test_an_annotation_is_shown_only_if_it_explains_a_mark(read, fields, annotation, is_shown):
    entries = (
        f"@misc{{{key}, title={{{key}}}, {fields}, annotation={{{annotation}}}}}\n" for key in "ab"
    )
    library = read("".join(entries))
    assert library.papers[0].annotation.plain == annotation * is_shown
    assert [problem.kind for problem in library.problems] == ["note"] * (not is_shown)


@pytest.mark.parametrize(
    ("url", "kinds"),
    [
        ("https://doi.org/10.5555/AB/", ["doi"]),
        ("https://doi.org/https://doi.org/10.5555/ab", ["doi"]),
        ("http://dx.doi.org/doi:10.5555%2Fab", ["doi"]),
        ("https://dx.plos.org/10.5555/ab", ["doi"]),
        ("https://press.example.org/doi/full/10.5555/ab", ["doi"]),
        ("https://press.example.org/doi/pdf/10.5555/ab", ["doi", "url"]),
        ("https://archive.example.org/10.5555/ab", ["doi", "url"]),
        ("https://doi.org/10.5555/abc", ["doi", "url"]),
    ],
)
def test_a_url_that_is_the_dois_own_page_gets_no_button(read, url, kinds):
    [paper] = read(f"@misc{{k, title={{T}}, doi={{10.5555/ab}}, url={{{url}}}}}").papers
    assert [link.kind for link in paper.links] == kinds
