"""A paper's stage and years, wherever they are typed."""

import pytest

from scholarfolio.i18n.labels import Labels
from scholarfolio.references.house import details


@pytest.mark.parametrize(
    ("fields", "type", "shown", "note"),
    [
        ("journal={J}, year={in revision}", "manuscript", "J, in revision", ""),
        ("journal={J}, year={Revise and Resubmit}", "manuscript", "J, revise and resubmit", ""),
        ("journal={J}, year={2026, major revision}", "manuscript", "J, 2026, major revision", ""),
        ("year={in progress}", "manuscript", "in progress", ""),
        ("year={submitted to J}", "manuscript", "J, submitted", ""),
        ("journal={J}, pubstate={inpreparation}", "manuscript", "J, in preparation", ""),
        ("journal={J}, note={eingereicht}", "manuscript", "J, submitted", ""),
        ("note={under review, J}", "manuscript", "under review", "J"),
        ("note={Under review at J}, year=2026", "manuscript", "J, 2026, under review", ""),
        ("note={J (under review)}", "manuscript", "under review", "J"),
        ("note={Manuscript submitted for publication.}", "manuscript", "submitted", ""),
        ("note={R\\&R at J}, journal={J}", "manuscript", "J, R&R", ""),
        ("note={Submitted to \\emph{J}}", "manuscript", "submitted", "Submitted to J"),
        ("journal={Under Review: J}", "manuscript", "J, under review", ""),
        ("journal={J -- in prep.}", "manuscript", "J, in preparation", ""),
        ("journal={J}, year={under review}, category={journal}", "manuscript", "J, under review", ""),
        ("journal={J}, volume={submitted}", "manuscript", "J, submitted", ""),
        ("journal={J}, pages={In Press}", "journal", "J, in press", ""),
        ("journal={J}, note={Long version, under review}", "journal", "J", "Long version, under review"),
        ("note={To appear in J}", "journal", "J, forthcoming", ""),
        ("journal={Accepted for publication in J}", "journal", "J, accepted", ""),
        ("journal={J}, year={in press}", "journal", "J, in press", ""),
        ("journal={J}, year=2020, volume=3, note={Submitted to J}", "journal", "J 3, 2020", "Submitted to J"),
        ("journal={J}, year=2020, note={Submitted: 3 May 2019}", "journal", "J, 2020", "Submitted: 3 May 2019"),
        ("journal={The Year in Review}, year=2020", "journal", "The Year in Review, 2020", ""),
        ("journal={bioRxiv}, year=2020, note={submitted}", "preprint", "bioRxiv, 2020, submitted", ""),
        ("year={2019-present}", "journal", "2019–present", ""),
        ("year={2019--}", "journal", "2019–present", ""),
        ("year={since 2019}", "journal", "2019–present", ""),
        ("date={2019/..}", "journal", "2019–present", ""),
        ("year={2007--11}", "journal", "2007–2011", ""),
        ("date={2019/2021}", "journal", "2019–2021", ""),
        ("date={2019-11}", "journal", "2019", ""),
    ],
)  # fmt: skip
def test_a_stage_or_span_keeps_its_meaning(paper, fields, type, shown, note):
    found = paper(fields)
    assert (found.type, details(found, Labels()).plain, found.note.plain) == (type, shown, note)


def test_a_thesis_submitted_to_a_faculty_is_finished(paper):
    found = paper("year=2020, note={Submitted to the Faculty of Tides}", "phdthesis")
    assert (found.type, found.status) == ("thesis", "")


@pytest.mark.parametrize(
    "fields", ["year={2027 (expected)}", "pubstate={on ice}", "year=2020, date={2021}"]
)
def test_words_that_are_no_status_draw_a_note(read, fields):
    (problem,) = read(f"@misc{{k, title={{T}},\n{fields}}}").problems
    assert (problem.location.line, problem.kind) == (2, "note")


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ("**Okafor**, Ada", ""), ("**Okafor, Ada**", ""), ("*Ada Okafor*", ""),
        ("__Ada Okafor__", ""), ("***Okafor***, **Ada**", ""), ("**Ada Okafor***", "*"),
        ("Okafor**, Ada", "**"), ("*Okafor, Ada", "*"),
    ],
)  # fmt: skip
def test_markdown_round_a_name_is_no_mark(paper, typed, marks):
    found = paper(f"author={{{typed} and Wen*, Li}}")
    assert [(a.display, a.symbols) for a in found.authors] == [
        ("Ada Okafor", marks),
        ("Li Wen", "*"),
    ]
    assert dict(found.fields)["author"] == "Okafor, Ada and Wen, Li"
