"""Remarks and hidden papers stay private, and names, years and stages keep their meaning."""

import pytest

from scholarfolio.bibliography.library import parse_library

TO_A_BODY = "Submitted to the Department of Energy"


@pytest.mark.parametrize(
    ("type", "fields", "meant", "status"),
    [
        ("techreport", f"institution={{RAND}}, year=2010, note={{{TO_A_BODY}}}", "report", ""),
        ("techreport", "year=2010, note={Submitted to Acme}", "report", ""),
        ("techreport", "year=2010, note={Under review}", "report", "under review"),
        ("techreport", "note={Under review}", "manuscript", "under review"),
        ("misc", "year=2017, howpublished={Submitted to NIST PQC competition}", "other", ""),
        ("misc", f"year=2017, note={{{TO_A_BODY}}}", "other", ""),
        ("misc", "year=2017, howpublished={Submitted to Polar Notes}", "manuscript", "submitted"),
        ("misc", "note={Submitted to Government Quarterly}", "manuscript", "submitted"),
        ("article", "year=2026, note={Reject and resubmit}", "manuscript", "reject and resubmit"),
        ("article", "journal={J}, note={Not yet accepted}", "manuscript", "not yet accepted"),
        ("article", "journal={Rejected Ideas}, year=2020", "journal", ""),
    ],
)
def test_only_unfinished_work_is_a_manuscript(paper, type, fields, meant, status):
    found = paper(fields, type)
    assert (found.type, found.status) == (meant, status)
    if not status:
        assert ("Submitted" in fields) == ("Submitted" in found.note.plain + found.venue.plain)


@pytest.mark.parametrize("role", ["author", "editor"])
@pytest.mark.parametrize(
    "typed",
    ["Okafor, Ada and % Park, Jo and\n Li, Wen", "Okafor, Ada %and Park, {Jo}\r\n and Li, Wen",
     "Okafor, Ada and%\n Li, Wen % and Park, Jo", "Okafor, Ada and \\todo{Park?} Li, Wen",
     "Ada Okafor PhD and Li, Wen, Ph.D.", "Okafor, Ada PhD and Wen Li MD PhD",
     "Okafor MSc, Ada and Wen Li, M.D., Ph.D.", "Ada Okafor (PhD) and Wen Li, DPhil"],
)  # fmt: skip
def test_a_comment_or_degree_is_no_name(paper, role, typed):
    assert dict(paper(f"{role} = {{{typed}}}").fields)[role] == "Okafor, Ada and Li, Wen"


@pytest.mark.parametrize("team", ["{The 99 % Group}", "100% Wind Team", "The PhD Student Network"])
def test_a_team_keeps_its_whole_name(paper, team):
    assert [a.display for a in paper(f"author = {{{team}}}").authors] == [team.strip("{}")]


@pytest.mark.parametrize("preamble", ["", r"\newcommand{\todo}[1]{TODO: #1}"])
@pytest.mark.parametrize(
    "remark",
    [r"\todo{narwhal}", r"\todo[inline, author={Jo}]{a {\em b} narwhal}", r"\fixme {narwhal}",
     r"\comment{narwhal}", r"\marginpar[narwhal]{narwhal}", r"\TODO{narwhal}", r"\jo{narwhal}"],
)  # fmt: skip
def test_a_remark_is_not_published(read, preamble, remark):
    fields = "".join(
        f"{name} = {{Up {remark} high{remark}}}," for name in ("title", "note", "abstract")
    )
    library = read(rf'@preamble{{"{preamble}\def\jo#1{{\todo{{#1}}}}"}} @misc{{k, {fields}}}')
    (found,) = library.papers
    assert {found.title.plain, found.note.plain, found.abstract.plain} == {"Up high"}
    assert ("narwhal" in repr(found), library.problems) == (False, ())


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("other", "shown", "words"),
    [("K, title={{T}ides}, year=2020", 0, "left out too"), ("k, title={Tides}", 1, "is shown"),
     ("j, title={Tides}, year=2020", 1, "is shown")],
)  # fmt: skip
def test_hiding_an_entry_hides_its_copies_and_names_its_likes(order, other, shown, words):
    texts = ["@misc{k, title={Tides}, year=2020, hidden={true}}", f"@misc{{{other}}}"][::order]
    library = parse_library(dict(zip(["refs.bib", "people/x/refs.bib"], texts, strict=True)))
    assert len(library.papers) == shown
    assert [p.kind for p in library.problems if words in p.message] == ["note"]


@pytest.mark.parametrize(
    "gap",
    [
        "and ... and",
        "and … and",
        r"and \ldots{} and",
        ", . . .",
        ", ... &",
        ", ...,",
        "and others and",
    ],
)
def test_a_gap_among_the_authors_is_a_problem(read, gap):
    (problem,) = read(f"@misc{{k, title={{T}},\nauthor={{Li, W. {gap} Okafor, A.}}}}").problems
    assert (problem.location.line, problem.kind, "middle" in problem.message) == (2, "bib", True)


@pytest.mark.parametrize("end", ["...", r"\ldots", "... and others"])
def test_a_gap_after_the_authors_is_et_al(paper, end):
    found = paper(f"author={{Li, Wen and {end}}}")
    assert (len(found.authors), found.more_authors) == (1, True)


@pytest.mark.parametrize(
    ("fields", "notes"),
    [("year={2007-11}", 1), ("year={2011/12}", 1), ("year={1999-03}", 1), ("year={2019-11}", 0),
     ("date={2007-11}", 0), ("year={2007-11}, month=nov", 0), ("year={2007-11-03}", 0)],
)  # fmt: skip
def test_a_month_that_may_be_a_span_draws_a_note(read, fields, notes):
    assert [p.kind for p in read(f"@misc{{k, title={{T}}, {fields}}}").problems] == ["note"] * notes


@pytest.mark.parametrize("year", ["2019+", "2019...", "2019 onwards"])
def test_a_year_with_a_trailing_mark_is_still_open(paper, year):
    assert paper(f"year={{{year}}}").last_year == 0
