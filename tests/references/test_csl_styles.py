"""References in CSL styles, and finding a style by its name."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scholarfolio.content.reading.site_files.files import Unusable
from scholarfolio.i18n.labels import Labels, load_labels
from scholarfolio.model.paper import Author
from scholarfolio.model.text import Text
from scholarfolio.references.csl import style as csl_style
from scholarfolio.references.style import citation
from scholarfolio.references.styles import load_style, style_file
from scholarfolio.storage.cache import Cache

ARTICLE = (
    "author={Okafor, Ada and van der Berg, Jan and Li, Chung-Wai}, journal={Polar Notes}, "
    "volume=12, number=3, pages={145--167}, year=2020, doi={10.1000/a_b}"
)
IN_J = "journal={J}, year=2020"
CSL = '<style xmlns="http://purl.org/net/xbiblio/csl" class="{}" version="1.0">{}</style>'
TITLE_ONLY = '<layout><text variable="title" suffix="."/></layout>'


def listing(layout, before=""):
    return CSL.format("in-text", f"{before}<bibliography><layout>{layout}</layout></bibliography>")


@pytest.fixture
def style(tmp_path):
    return lambda name, language="en": load_style(
        name, tmp_path, Labels(language), Cache(tmp_path / "cache")
    )


def marked(spans):
    """Each span that is not plain text, as <kind:words>."""
    return "".join(
        span.text if span.kind == "text" else f"<{span.kind}:{span.text}{marked(span.children)}>"
        for span in spans
    )


def shown(style, paper, ours=(), **options):
    made = style.reference(paper, dict.fromkeys(ours, "id"), **options)
    assert made.punctuated
    return "|".join(marked(part.spans) for part in (made.authors, made.title, made.details))


@pytest.mark.parametrize(
    ("name", "numbered", "expected"),
    [
        ("APA", False, "Okafor, A., <person:van der Berg, J.>, & Li, C.-W. (2020). |Ice of the north|. <emph:Polar Notes>, <emph:12>(3), 145–167. <link:https://doi.org/10.1000/a_b>"),
        ("ieee", True, "A. Okafor, <person:J. van der Berg>, and C.-W. Li, “|Ice of the north|,” <emph:Polar Notes>, vol. 12, no. 3, pp. 145–167, 2020, doi: <link:10.1000/a_b>."),
        ("Vancouver", True, "Okafor A, <person:van der Berg J>, Li CW. |Ice of the north|. Polar Notes. 2020;12(3):145–67. doi:<link:10.1000/a_b>"),
        ("chicago", False, "Okafor, Ada, <person:Jan van der Berg>, and Chung-Wai Li. 2020. “|Ice of the North|.” <emph:Polar Notes> 12 (3): 145–67. <link:https://doi.org/10.1000/a_b>."),
        ("nature", True, "Okafor, A., <person:van der Berg, J.> & Li, C.-W. |Ice of the north|. <emph:Polar Notes> <strong:12,> 145–167 (2020)."),
    ],
)  # fmt: skip
def test_an_article(style, paper, name, numbered, expected):
    found = paper(ARTICLE, title="Ice of the north")
    assert shown(style(name), found, found.authors[1:2]) == expected
    assert style(name).numbered == numbered


@pytest.mark.parametrize(
    ("name", "type", "fields", "expected"),
    [
        ("apa", "article", "author={Li, Wen}, journal={J}", "Li, W. (n.d.). |T|. <emph:J>."),
        ("apa", "article", "author={Li, Wen}, journal={J}, year={in press}", "Li, W. (in press). |T|. <emph:J>."),
        ("nature", "article", "author={Li, Wen}, journal={Submitted to J}, year=2020", "Li, W. |T|. <emph:J> (2020). Submitted."),
        ("apa", "article", IN_J, "|T|. (2020). <emph:J>."),
        ("apa", "article", f"author={{Li, Wen and Park, Jo and others}}, {IN_J}", "Li, W., Park, J., et al. (2020). |T|. <emph:J>."),
        ("apa", "article", f"author={{王小明 and {{The Ice Team}} and King, Jr., J.R.}}, {IN_J}", "王小明, The Ice Team, & King, J. R., Jr. (2020). |T|. <emph:J>."),
        ("apa", "article", f"collaboration={{Polar}}, {IN_J}", "Polar Collaboration. (2020). |T|. <emph:J>."),
        ("apa", "article", "author={Li, Wen}, journal={arXiv preprint arXiv:2001.01234}, year=2020",
         "Li, W. (2020). |<emph:T>| (arXiv:2001.01234). arXiv. <link:https://doi.org/10.48550/arXiv.2001.01234>"),
        ("american-journal-of-archaeology", "incollection", "author={Li (李), Wen}, booktitle={B}, edition=2, series={S}, year=2020",
         "Li (李), W. 2020. “|T|.” In <emph:B>. 2nd ed. S."),
        ("apa", "article", f"author={{O'Neil, Lee-ann}}, {IN_J}", "O’Neil, L. (2020). |T|. <emph:J>."),
        ("chicago", "book", "author={Lee, Lee-ann}, date={2015/2018}", "Lee, Lee-ann. 2015–2018. |<emph:T>|."),
        ("apa", "book", "author={Li, Wen}, year={2019-present}", "Li, W. (2019–present). |<emph:T>|."),
        ("apa", "techreport", "author={Li, Wen}, number={21--34}, year=2020", "Li, W. (2020). |<emph:T>| (Technical Report No. 21–34)."),
        ("apa", "patent", "author={Li, Wen}, number={10-2020}, year=2020", "Li, W. (2020). |<emph:T>| (Patent No. 10-2020)."),
        ("ieee", "inproceedings", "author={Li, Wen}, booktitle={B}, pages={EGU22--4051}", "W. Li, “|T|,” in <emph:B>, p. EGU22-4051."),
        ("chicago", "review", f"author={{Li, Wen}}, {IN_J}", "Li, Wen. 2020. Review of |<emph:T>|. <emph:J>."),
        ("apa", "phdthesis", "author={Li, Wen}, school={U}, year=2020", "Li, W. (2020). |<emph:T>| [PhD thesis]. U."),
        ("apa", "inproceedings", "author={Li, Wen}, booktitle={Owls}, year=2020", "Li, W. (2020). |T|. <emph:Owls>."),
        ("apa", "software", "author={Li, Wen}, version={1.10}, year=2020", "Li, W. (2020). |<emph:T>| (Version 1.10) [Computer software]."),
        ("ieee", "article", f"author={{Li, Wen}}, pages={{12:1--12:25}}, volume={{07}}, {IN_J}", "W. Li, “|T|,” <emph:J>, vol. 07, pp. 12:1–12:25, 2020."),
        ("chicago", "book", "editor={Di Mauro, Anna and Li, Wen}, edition={Second}, publisher={Q}, year=2020",
         "Di Mauro, Anna, and Wen Li, eds. 2020. |<emph:T>|. 2nd ed. Q."),
    ],
)  # fmt: skip
def test_awkward_papers(style, paper, name, type, fields, expected):
    assert shown(style(name), paper(fields, type)) == expected


def test_a_title_keeps_its_formatting_and_meaningful_case(style, paper):
    title = r"mRNA of \emph{homo naledi} in CO\textsubscript{2}: the $x$ of k-means, and RGB+Depth?"
    assert shown(style("chicago"), paper(IN_J, title=title)).startswith(
        "“|mRNA of <emph:homo naledi> in CO<sub:2>: The <math:x> of k-Means, and RGB+Depth?|” 2020."
    )
    book = paper("year=2020", "book", r"On \emph{Beowulf} today")
    assert shown(style("apa"), book).startswith("|<emph:On >Beowulf<emph: today>|.")
    german = paper(f"langid={{ngerman}}, {IN_J}", title="Eis und mehr")
    assert "|Eis und mehr|" in shown(style("chicago"), german)


@pytest.mark.parametrize(("suffix", "expected"), [(" . ", "|Ice of Old|."), ("", "|Ice of Old|")])
def test_title_case_within_title_case(style, paper, tmp_path, suffix, expected):
    macro = f'<macro name="m"><text variable="title" text-case="title" suffix="{suffix}"/></macro>'
    (tmp_path / "a.csl").write_text(listing('<text macro="m" text-case="title"/>', macro))
    assert shown(style("a.csl"), paper(title="ice of old")) == expected


def test_marks_follow_names_and_are_not_cached(style, paper):
    found = paper(f"author={{Li, Wen and Roe, Jo A.}}, author+an={{1=equal}}, {IN_J}")
    chicago = style("chicago")
    assert shown(chicago, found).startswith("Li, Wen<marks:*>, and Jo A. Roe. 2020.")
    student = found.authors[0]._replace(given="Wen X.", symbols="‡")
    found = replace(found, authors=(student,))
    assert shown(chicago, found, [student]).startswith("<person:Li, Wen X.><marks:‡*> 2020.")
    assert citation(chicago, found).plain.startswith("Li, Wen X. 2020. “T.” J")


def test_our_people_are_named_even_among_thousands(style, paper):
    found = paper("author={" + " and ".join(f"N{n}x, Ada" for n in range(3000)) + "}, " + IN_J)
    ours = found.authors[1500:1501]
    assert shown(style("nature"), found, ours).startswith(
        "N0x, A. <emph:et al.> (including <person:N1500x, A.>). |T|"
    )
    assert "N18x, A., … N2999x, A. (2020)" in shown(style("apa"), found, limit=5)
    every_name = style("elsevier-vancouver-no-et-al")
    assert shown(every_name, found, limit=2).startswith("N0x A, N1x A, et al. |T|")
    assert shown(every_name, found, limit=None).count("x A") == 3000


def test_a_reference_stands_alone_and_is_formatted_once(style, paper, monkeypatch):
    papers = [paper(ARTICLE, title=title) for title in ("B", "A")]
    together = style("chicago-author-date-17th-edition")
    together.prepare(papers)
    made = [shown(together, each) for each in papers]
    assert made[0].replace("|B|", "|A|") == made[1]
    monkeypatch.delattr(csl_style, "format_entries")
    assert [shown(style("chicago-author-date-17th-edition"), each) for each in papers] == made


@pytest.mark.parametrize(
    ("language", "expected"),
    [("de", "(o. J.)"), ("pt_BR", "(s.d.)"), ("zh_CN", "(不详)"), ("sw", "(n.d.)")],
)
def test_the_sites_language_gives_the_terms(style, paper, language, expected):
    made = shown(style("apa", language), paper("author={Li, Wen}, journal={J}"))
    assert expected in " ".join(made.split())


def test_a_review_is_called_one_only_once(style, paper):
    found = paper(f"author={{Li, Wen}}, {IN_J}", "review", "Review of Salt")
    assert shown(style("apa"), found) == "Li, W. (2020). |Review of Salt|. <emph:J>."


def test_a_status_keeps_the_capital_of_its_noun(paper, tmp_path):
    apa = load_style("apa", tmp_path, load_labels("de", {}), Cache(tmp_path / "cache"))
    assert "(im Druck)" in shown(apa, paper("author={Li, Wen}, journal={J}, year={in press}"))


def test_a_style_with_no_place_for_a_years_letter_has_it_after_the_year(style, paper, tmp_path):
    (tmp_path / "a.csl").write_text(listing('<date variable="issued" form="text" suffix="."/>'))
    found = replace(paper("date={2020-05-17}"), year_letter="b")
    assert shown(style("a.csl"), found) == "May 17, 2020b.||"


def test_users_text_stays_text(style, paper):
    apa, found = style("apa"), paper(IN_J)
    tricky = st.sampled_from(
        [*"{}$\\<>&#*_\ue000\ue004\U000f0000\uffff\x85", "</li>", "&lt;", "--"]
    )

    @settings(max_examples=60)
    @given(st.lists(tricky | st.characters(categories=["L", "N", "S"]), max_size=8).map("".join))
    def check(typed):
        words = f"X{typed}x"
        person = Author(f"Wen {words}", words, "Wen")
        changed = replace(found, title=Text.of(words), authors=(person,), volume=words)
        made = apa.reference(changed, {person: "id"})
        assert marked(made.authors.spans) == f"<person:{words}, W.> (2020). "
        assert made.title.plain == words
        assert words in made.details.plain

    check()


@pytest.mark.parametrize(
    "name", ["nature-physics", "Nature Physics", "https://www.zotero.org/styles/nature", "my.CSL"]
)
def test_other_names_for_a_style(style, paper, tmp_path, name):
    (tmp_path / "my.CSL").write_bytes(b"\xef\xbb\xbf" + style_file("nature-physics").read_bytes())
    assert shown(style(name), paper(ARTICLE)) == shown(style("nature"), paper(ARTICLE))


def test_a_style_of_notes_gives_its_first_note(style, paper, tmp_path):
    (tmp_path / "a.csl").write_text(CSL.format("note", f"<citation>{TITLE_ONLY}</citation>"))
    assert shown(style("a.csl"), paper(ARTICLE)) == "|T|."


def test_a_paper_that_the_style_ignores_is_still_shown(style, paper, tmp_path):
    (tmp_path / "a.csl").write_text(listing('<text variable="archive"/>'))
    assert (
        shown(style("a.csl"), paper(f"author={{Li, Wen}}, {IN_J}"))
        == "Wen Li. |T|. <emph:J>, 2020."
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("vancover", None, 'did you mean "vancouver"'),
        ("nature-physic", None, 'did you mean "nature-physics"'),
        ("harvard", None, 'did you mean "harvard-cite-them-right"'),
        ("../apa", None, "apa, ieee, vancouver, chicago, nature"),
        ("", None, "apa, ieee, vancouver, chicago, nature"),
        ("a.csl", None, "is missing"),
        ("a.csl", "", "is not a whole CSL file"),
        ("a.csl", "<html><body/></html>", "is not a CSL style"),
        ("a.csl", CSL.format("in-text", f"<citation>{TITLE_ONLY}</citation>"), "no form for a list"),
        ("a.csl", listing('<text macro="m"/>'), 'lacks its macro "m"'),
        ("a.csl", listing('<text macro="m"/>', '<macro name="m"><text macro="m"/></macro>'), "calls itself"),
        ("a.csl", listing('<text term="nonsense"/>'), "is not valid CSL"),
        ("a.csl", CSL.format("in-text", '<info><link rel="independent-parent" href="x/gone"/></info>'), '"gone"'),
    ],
)  # fmt: skip
def test_a_wrong_style_gets_a_plain_message(style, tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(Unusable, match=message):
        style(name)
