"""A site's own Typst file."""

import pytest
from support import build

from scholarfolio.documents.pdf.stage import LIBRARY, Refused, refuse_packages

PAGE = "# CV\n\n## Prizes\n\n:::{award} Cup\n:when: 2020\n:::\n"
IMPORT = '#import "/_scholarfolio/body.typ": cv, render\n'
OWN = {"scholarfolio_cv_template": "layout/cv.typ"}


def test_a_copy_of_ours_gives_the_same_cv(make_cv):
    _, ours = make_cv(PAGE)
    _, copy = make_cv(PAGE, {"layout/cv.typ": (LIBRARY / "cv.typ").read_bytes()}, **OWN)
    assert copy.text == ours.text


def test_it_gets_the_data_and_can_replace_a_rule(make_cv):
    template = IMPORT + "#cv.name: #render(cv.body, entry: (it, render) => [#it.when/#it.kind])"
    _, pdf = make_cv(PAGE, {"layout/cv.typ": template}, **OWN)
    assert pdf.text == "Ada Okafor: Prizes 2020/award"
    assert pdf.metadata.creation_date is None


def test_it_is_compiled_again_only_when_something_it_reads_changes(make_cv, read_cv, compiled):
    files = {
        "layout/cv.typ": IMPORT + '#include "part.typ"\n#read("/notes/" + cv.id + ".txt")',
        "layout/part.typ": "Part",
        "notes/ada-okafor.txt": "first",
    }
    site, pdf = make_cv(PAGE, files, **OWN)
    assert pdf.text == "Partfirst"
    (site.root / "notes/unread.txt").write_text("new")
    build(site.root, **OWN)
    assert len(compiled) == 1
    for name, text in (("notes/ada-okafor.txt", "second"), ("layout/part.typ", "Piece")):
        (site.root / name).write_text(text)
        assert text in read_cv(build(site.root, **OWN)).text


def test_today_is_the_builds_date(make_cv, read_cv, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    site, pdf = make_cv(PAGE, {"layout/cv.typ": "#datetime.today().display()"}, **OWN)
    assert pdf.text == "1970-01-01"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert read_cv(build(site.root, **OWN)).text == "1970-01-02"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("#cv.nmae", 'does not contain key "nmae"'),
        ("#let x = (", "unclosed delimiter"),
        ('#render((type: "unheard-of"))', "unheard-of"),
        ('#image("logo.png")', 'the file "layout/logo.png" is missing'),
        ('#read("../../outside.txt")', "copy the file into the site's folder"),
        ('#read("/.hidden.txt")', '".hidden.txt" is missing, hidden or elsewhere'),
        ('#read("/linked.txt")', '"linked.txt" is missing, hidden or elsewhere'),
        ('#import "@local/thing:1.0.0"', "a build uses no network"),
    ],
)
def test_a_fault_is_one_problem_at_its_line(make_cv, tmp_path, line, cause):
    (tmp_path / "outside.txt").write_text("not the site's")
    (tmp_path / "site").mkdir()
    (tmp_path / "site/linked.txt").symlink_to(tmp_path / "outside.txt")
    files = {
        "layout/cv.typ": f"{IMPORT}\n{line}\n",
        ".hidden.txt": "private",
        "people/li/index.md": "---\nname: Li Wen\n---\n:::{award} Cup\n:::\n",
    }
    site, pdf = make_cv(PAGE, files, problems=1, **OWN)
    assert site.problems[0].startswith("layout/cv.typ:3: ")
    assert cause in site.problems[0]
    assert "scholarfolio-" not in site.problems[0]
    assert pdf is None
    assert build(site.root, **OWN).problems == site.problems


def test_a_missing_file_is_found_once_it_is_added(make_cv, read_cv):
    site, _ = make_cv(PAGE, {"layout/cv.typ": '#read("a.txt")'}, problems=1, **OWN)
    (site.root / "layout/a.txt").write_text("here")
    assert read_cv(build(site.root, **OWN)).text == "here"


def test_packages_are_refused_before_typst_sees_them():
    refuse_packages("cv.typ", '// #import "@preview/a:1.0.0"\n/* "@preview/a" */ "@ada"')
    with pytest.raises(Refused) as refusal:
        refuse_packages("cv.typ", 'https://example.org\n#import "@preview/a:1.0.0": b')
    assert str(refusal.value.problem).startswith('cv.typ:2: the package "@preview/a:1.0.0"')


def test_a_missing_template_is_a_problem_and_ours_serves(make_cv):
    conf = 'extensions = ["scholarfolio"]\nscholarfolio_cv_template = "mine.typ"\n'
    site, pdf = make_cv(PAGE, {"conf.py": conf}, problems=1)
    assert site.problems[0].startswith('conf.py:2: WARNING: the file "mine.typ" is missing')
    assert "Cup" in pdf.text


def test_an_unknown_font_is_a_problem_but_the_cv_is_made(make_cv):
    site, pdf = make_cv(
        PAGE, {"layout/cv.typ": '#set text(font: "Nonesuch")\nHi'}, problems=1, **OWN
    )
    assert site.problems[0].startswith("layout/cv.typ:1: WARNING: unknown font family: nonesuch")
    assert pdf.text == "Hi"


def test_the_templates_own_characters_never_become_boxes(make_cv):
    site, pdf = make_cv(PAGE, {"layout/cv.typ": "\\u{10FFF0}"}, problems=1, **OWN)
    assert pdf is None
    assert site.problems[0].startswith("layout/cv.typ:1: WARNING: no font has U+10FFF0")
