"""The four designs, and the font, size and margins that a funder asks for."""

import re
import shutil
import subprocess

import docx
import pytest
import typst
from PIL import Image
from support import CONF, build, run_cli, write_files

from scholarfolio.content.reading.design import read_design
from scholarfolio.model.design import DESIGN_NAMES

needs_liberation = pytest.mark.skipif(
    "Liberation Sans" not in typst.Fonts().families(), reason="install fonts-liberation"
)
PROFILE = "---\nname: Ada Okafor\ncv: false\n---\n"
LONG_TITLE = "Tides, and what else may be seen in a teacup" + ", and then in another" * 4
BIB = "".join(
    f"@article{{p{n}, author={{Okafor, Ada and Wen, Li}}, title={{Ebb {'and flow ' * (n % 9)}{n}}},"
    f" journal={{Tide Notes}}, year={2000 + n}, doi={{10.5555/p{n}}}}}\n"
    for n in range(20)
)
CAREER = (
    "# Career\n\nSee `code`.[^n]\n\n[^n]: A footnote.\n\n## Awards\n\n"
    ":::{award} Cup\n:at: Tea Council\n:when: 2019\n:note: declined\n:url: https://example.org\n:::\n"
    + "".join(
        f"\n## Part {n}\n\n:::{{talk}} {LONG_TITLE if n % 3 else f'Neap {n}'}\n:at: Wave Days\n"
        f":when: Mar 2021\n\n{'Some words. ' * 3 * n}\n:::\n"
        for n in range(18)
    )
    + "\n## Trainees\n\n| Trainee | Years | Thesis |\n|---|---|---|\n"
    + f"| Kit Orrin | 2020 – 2024 | {LONG_TITLE} |\n" * 28
    + "\n## Papers\n\n:::{publications}\n:numbered:\n:::\n"
)
FUNDED = ", font: Arial, size: 11pt, margins: 1in"
PAGES = [f"{name}{ending}" for name in DESIGN_NAMES for ending in ("", "-funded")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One career in each design: as it comes, and as a funder asks for it."""
    if "Liberation Sans" not in typst.Fonts().families():
        pytest.skip("install fonts-liberation")
    pages = {
        f"{name}{ending}.md": f"---\ndownloads: pdf, docx\ndesign: {{name: {name}{more}}}\n---\n{CAREER}"
        for name in DESIGN_NAMES
        for ending, more in (("", ""), ("-funded", FUNDED))
    }
    root = tmp_path_factory.mktemp("designs")
    write_files(root, {"conf.py": CONF, "index.md": PROFILE, "refs.bib": BIB, **pages})
    built = build(root)
    assert built.problems == []
    return built


@pytest.fixture(scope="module")
def from_word(site, tmp_path_factory):
    """The folder of the PDFs that LibreOffice makes of the Word files."""
    if not shutil.which("soffice"):
        pytest.skip("install LibreOffice Writer")
    folder = tmp_path_factory.mktemp("libreoffice")
    options = [f"-env:UserInstallation={folder.as_uri()}/user", "--headless", "--convert-to", "pdf"]
    files = site.out.glob("*.docx")
    subprocess.run(
        ["soffice", *options, "--outdir", folder, *files], check=True, capture_output=True
    )
    return folder


@pytest.fixture(params=["pdf", "word"])
def read(request, site, read_pdf):
    folder = site.out if request.param == "pdf" else request.getfixturevalue("from_word")
    return lambda name: read_pdf(folder / f"{name}.pdf")


def first(pdf, words):
    return next(piece for piece in pdf.pieces if words in piece.text)


@pytest.mark.parametrize("name", PAGES)
def test_word_is_as_long_as_the_pdf_or_a_little_shorter(site, from_word, read_pdf, name):
    ours, words = (read_pdf(folder / f"{name}.pdf").length for folder in (site.out, from_word))
    assert ours > 2
    assert 0.85 * ours < words <= ours


@pytest.mark.parametrize("name", PAGES)
def test_no_page_ends_in_a_heading_and_no_date_is_lost(read, name):
    texts = [text.rpartition("Ada Okafor · Career")[0].strip() for text in read(name).page_texts]
    assert all(texts)
    assert [
        text for text in texts if re.search(r"(?i)(part \d+|trainees|thesis|papers)$", text)
    ] == []
    assert " ".join(texts).count("Mar 2021") == 18


@pytest.mark.parametrize("name", DESIGN_NAMES)
def test_a_tables_header_is_on_each_of_its_pages(read, name):
    pages = [text for text in read(f"{name}-funded").page_texts if "Kit Orrin" in text]
    assert len(pages) > 1
    assert all("Trainee Years Thesis" in text for text in pages)


@pytest.mark.parametrize("name", DESIGN_NAMES)
def test_a_funders_font_size_and_margins_hold_for_all_text(site, read, name):
    pdf = read(f"{name}-funded")
    text = [piece for piece in pdf.pieces if not piece.text.isdigit()]  # a footnote's mark is small
    assert min(piece.size for piece in text) == pytest.approx(11, abs=0.05)
    assert min(piece.x for piece in text) == pytest.approx(72, abs=0.5)
    assert {piece.text for piece in text if not re.search("Arial|LiberationSans", piece.font)} == {
        "code"
    }
    assert docx.Document(site.out / f"{name}-funded.docx").styles["Normal"].font.name == "Arial"


def test_the_designs_differ_as_their_names_say(site, read_pdf):
    classic, compact, margin, plain = (read_pdf(site.out / f"{name}.pdf") for name in DESIGN_NAMES)
    assert "Neap 0 Mar 2021 Wave Days" in classic.text
    assert "Neap 0, Wave Days Mar 2021" in compact.text
    assert (
        first(margin, "2019").x < first(margin, "Cup").x == pytest.approx(first(margin, "Awards").x)
    )
    assert first(classic, "2019").x > 450
    assert first(plain, "Ada Okafor").x > 200
    assert plain.colours == {(0, 0, 0)} < classic.colours


@pytest.mark.parametrize("name", DESIGN_NAMES)
def test_a_short_note_shares_a_line(site, read_pdf, name):
    pdf = read_pdf(site.out / f"{name}.pdf")
    assert first(pdf, "declined").y == pytest.approx(first(pdf, "Tea Council").y)


def test_a_note_that_is_pushed_to_a_new_line_takes_a_fact_with_it(make_cv):
    funder = "The Foundation for the Study of Tides in Teacups, Kettles and Other Small Vessels"
    page = f":::{{grant}} Neap\n:at: {funder}\n:where: Port Ellen\n:amount: $5,000 over three years\n:note: renewed twice\n:::"
    _, pdf = make_cv(f"# CV\n\n{page}")
    assert first(pdf, "Foundation").y > first(pdf, "renewed").y == first(pdf, "$5,000").y


def test_a_date_stays_in_the_margin_when_its_status_does_not_fit(make_cv):
    page = "# CV\n\n:::{grant} Neap\n:at: Tea Council\n:when: Sep 2097 - Aug 2099\n:::"
    _, pdf = make_cv(page, scholarfolio_design="margin")
    assert "Sep 2097 – Aug 2099 Neap Tea Council · Upcoming" in pdf.text


def test_a_cited_work_has_a_hanging_indent(make_cv):
    work = f".. [Oka19] {LONG_TITLE} {LONG_TITLE} *Brine*"
    page = f"---\ndownloads: docx\n---\n# CV\n\n```{{eval-rst}}\nSee [Oka19]_.\n\n{work}\n```"
    site, pdf = make_cv(page)
    starts = {piece.y: piece.x for piece in reversed(pdf.pieces) if "another" in piece.text}
    assert len(starts) > 1 and starts[min(starts)] > first(pdf, "See").x + 30
    last = docx.Document(site.out / "cv.docx").paragraphs[-1]
    assert last.text.startswith("[Oka19]\tTides") and last.paragraph_format.first_line_indent < 0


def test_flags_win_over_cv_md_the_profile_and_the_site_key_by_key(tmp_path):
    files = {
        "conf.py": CONF
        + 'scholarfolio_design = dict(name="plain", font="Georgia", size=9, margins="3cm")',
        "index.md": "---\nname: Ada Okafor\ndesign:\n  font: calibri\n  size: 10\n---\n",
        "cv.md": "---\ndesign:\n  size: 12\n---\n# CV\n",
        "notes.md": "# Notes\n",
    }
    write_files(root := tmp_path / "site", files)

    def exported(*arguments):
        assert run_cli("export", *arguments, tmp_path / "out.docx", cwd=root).returncode == 0
        word = docx.Document(tmp_path / "out.docx")
        font, is_centred = (
            word.styles["Normal"].font,
            word.styles["Title"].paragraph_format.alignment,
        )
        return font.name, font.size.pt, round(word.sections[0].left_margin.mm), bool(is_centred)

    assert exported("cv", "--margins", "20mm") == ("Calibri", 12, 20, True)
    assert exported("notes.md", "--design", "compact") == ("Georgia", 9, 30, False)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *(("size", typed, 11) for typed in ("11", "11pt", "11 PT", "11-point", "10,8", "１１")),
        *(("margins", typed, 72) for typed in ("1in", '1"', "1”", "1″", "1 inch", "2,54 cm", "25.4mm", "72pt")),
        ("margins", ".5in", 36),
        ("name", " Compact", "compact"),
        ("font", "“Times  New Roman”", "Times New Roman"),
    ],
)  # fmt: skip
def test_values_are_read_as_people_type_them(key, typed, value):
    choice, complaints = read_design({key: typed})
    assert (getattr(choice, key), complaints) == (pytest.approx(value), {})


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(("size", typed) for typed in ("0", "110", "-11", "11px", "large", "nan", "1e1", "9" * 5000)),
        *(("margins", typed) for typed in ("1", "1mm", "10in", "1in 2in", "narrow")),
        *(("font", typed) for typed in ("Arial 11", "Arial, sans-serif", "11", "A\x00", "x" * 99)),
    ],
    ids=lambda text: ascii(text[:20]),
)  # fmt: skip
def test_an_absurd_value_is_refused(key, typed):
    choice, complaints = read_design({key: typed})
    assert not getattr(choice, key)
    assert complaints[key].startswith("cannot be ") and len(complaints[key]) < 200


def test_each_mistake_is_a_problem_at_its_line_and_the_rest_applies(make_cv):
    files = {
        "conf.py": CONF + 'scholarfolio_design = {\n  "size": 14,\n  "margins": 1,\n}\n',
        "a.md": "---\ndesign: compcat\n---\n# A",
        "b.md": "---\ndesign:\n  name: plain\n  fontsize: 11\n  margins: [1in, 2in]\n---\n# B",
    }
    site, pdf = make_cv("# CV\n\nWords.", files, problems=4)
    assert sorted(re.sub(r"WARNING: |; write.*| \[.*", "", line) for line in site.problems) == [
        'a.md:2: "design" cannot be "compcat"; did you mean "compact"?',
        'b.md:4: "fontsize" is no part of a design; did you mean "size"?',
        'b.md:5: "margins" cannot be "1in, 2in"',
        'conf.py:4: "margins" in scholarfolio_design cannot be "1"',
    ]
    assert first(pdf, "Words").size == 14


@pytest.mark.parametrize("value", ["None", '["plain"]', '{"size": None}', "{1: 2}"])
def test_a_setting_of_another_shape_is_a_problem(make_cv, value):
    site, pdf = make_cv("# CV", {"conf.py": f"{CONF}scholarfolio_design = {value}"}, problems=1)
    assert site.problems[0].startswith("conf.py:2: WARNING: scholarfolio_design must be a name, or")
    assert pdf


def test_an_absent_font_is_a_problem_for_a_pdf_and_a_note_for_word(make_cv):
    matter = "---\ndownloads: docx\ndesign:\n  font: Ariel\n---\n"
    site, pdf = make_cv(f"{matter}# CV", {"word.md": f"{matter}# Word"}, problems=1)
    assert pdf is None
    assert site.problems[0].startswith('cv.md:4: WARNING: the font "Ariel" is not installed')
    assert 'did you mean "Arial"?' in site.problems[0]
    assert 'word.md:4: the Word file names the font "Ariel"' in site.log


@needs_liberation
def test_a_stand_in_and_a_host_without_it_draw_notes(make_cv):
    font = "Arimo" if "Arimo" not in typst.Fonts().families() else "Arial"
    files = {".readthedocs.yaml": "- fonts-noto-core\n"}
    site, pdf = make_cv(f"---\ndesign:\n  font: {font}\n---\n# CV\n\nWords.", files)
    assert re.search("Arial|LiberationSans", first(pdf, "Words").font)
    assert f"cv.md:3: {font} is not installed, so the PDF has" in site.log
    assert "add fonts-liberation to the packages in .readthedocs.yaml" in site.log


def test_a_changed_design_makes_the_documents_again(make_cv, read_cv):
    site, _ = make_cv("---\ndownloads: docx\n---\n# CV\n\nWords.")
    again = build(site.root, scholarfolio_design={"size": "13pt"})
    assert first(read_cv(again), "Words").size == 13
    assert docx.Document(again.out / "cv.docx").styles["Normal"].font.size.pt == 13


def test_a_template_that_ignores_the_size_draws_a_note(make_cv):
    page, own = "---\ndesign:\n  size: 12\n---\n# CV", {"scholarfolio_cv_template": "cv.typ"}
    note = "cv.typ:1: this layout sets the CV's headings, size and margins"
    assert note in make_cv(page, {"cv.typ": "Mine"}, **own)[0].log
    assert note not in make_cv(page, {"cv.typ": '#include "/_scholarfolio/cv.typ"'}, **own)[0].log


def test_the_letterhead_has_every_way_to_reach_someone(make_cv):
    profile = """
        ---
        name: Ada Okafor
        pronouns: she/her
        email: [ada@example.edu, "ada [at] example.org"]
        phone: +44 (0)20 7946 0000
        address: 1 Quay Street
        downloads: docx
        ---
    """
    site, pdf = make_cv("# CV", {"index.md": profile})
    word = " ".join(
        " ".join(p.text for p in docx.Document(site.out / "cv.docx").paragraphs).split()
    )
    for text in (pdf.text, word):
        assert text.startswith(
            "Ada Okafor (she/her) 1 Quay Street · ada@example.edu · ada [at] example.org · +44 (0)20"
        )
    assert pdf.links == {"mailto:ada@example.edu", "tel:+442079460000"}


def test_a_page_break_leaves_no_empty_page_and_nothing_on_the_web(make_cv):
    page = "---\ndownloads: docx\n---\n# CV\n@One\n@@## Two\n\nText\n\n## Three\n@- a\n- b\n@"
    site, pdf = make_cv(page.replace("@", "\n:::{pagebreak}\n:::\n\n"))
    texts = [text.rpartition(" Ada Okafor · ")[0] for text in pdf.page_texts]
    assert texts == ["Ada Okafor One", "Two Text", "Three • a • b"]
    lines = docx.Document(site.out / "cv.docx").paragraphs
    assert [each.text for each in lines if each.paragraph_format.page_break_before] == [
        "Two",
        "Three",
    ]
    with_breaks = str(site.page("cv.html").main)
    assert str(make_cv(page.replace("@", "\n"))[0].page("cv.html").main) == with_breaks


def test_a_page_break_that_takes_in_text_is_a_problem(make_cv):
    site, _ = make_cv("# CV\n\n:::{pagebreak}\nLost words\n:::\n", problems=1)
    assert site.problems[0].startswith("cv.md:3: WARNING: {pagebreak} holds no text")


def on_the_page(pdf, margin=50):
    """The words that stand above the bottom margin."""
    return " ".join(piece.text for piece in pdf.pieces if piece.y > margin)


def test_a_tall_cell_and_a_long_caption_go_on_to_the_next_page(make_site, tmp_path, read_pdf):
    Image.new("RGB", (1200, 1600), "teal").save(tmp_path / "tall.png")
    talks = "".join(f":::{{talk}} Neap{n}x\n:at: Wave Days\n:when: 2020\n:::\n" for n in range(45))
    page = (
        "---\ndownloads: pdf\n---\n# Tall\n\n::::{list-table}\n* - Talks\n  - :::{entries} talk\n    :::\n::::\n\n"
        f":::{{figure}} tall.png\n:alt: Teal\n\n{'Marshes keep pace with the sea. ' * 40}Lastword\n:::\n"
    )
    picture = (tmp_path / "tall.png").read_bytes()
    site = make_site({"index.md": PROFILE + talks, "page.md": page, "tall.png": picture})
    seen = on_the_page(read_pdf(site.out / "page.pdf"))
    assert len(re.findall(r"Neap\d+x", seen)) == 45 and "Lastword" in seen


@needs_liberation
def test_a_crowded_table_keeps_its_numbers_whole_and_apart(make_site, read_pdf):
    page = (
        f"---\ndownloads: pdf\ndesign: {{name: margin{FUNDED}}}\n---\n# Grants\n\n"
        ":::{grant} Waves\n:when: Sep 2026 - Aug 2029\n:::\n\n"
        "| Period | Agency | Number | Title | Role | Collaborators | Total | Share |\n" + "|-" * 8 + "|\n"
        "| 2020–2023 | NSF | R01GM123456 | Geomorphology | Investigator | Northwestern | $1,250,000 | $1,050,000 |\n"
    )  # fmt: skip
    pdf = read_pdf(make_site({"index.md": PROFILE, "page.md": page}).out / "page.pdf")
    number, title, total, share = (
        first(pdf, w) for w in ("R01GM123456", "Geo", "$1,250,000", "$1,050,000")
    )
    # In Arial 11, the number is 73 points wide, and each sum 55.
    assert title.x - number.x > 75 and share.x - total.x > 57 and share.x + 55 < 595 - 72
    assert first(pdf, "Sep 2026").x < first(pdf, "Waves").x


def test_a_word_files_pages_are_not_counted_in_the_sites_own_layout(tmp_path):
    files = {
        "conf.py": f'{CONF}scholarfolio_cv_template = "cv.typ"\n',
        "cv.typ": "One line.",
        "index.md": PROFILE,
        "cv.md": CAREER,
    }
    write_files(tmp_path, files)
    assert run_cli("export", "cv", "_build/cv.pdf", "--pages", "1", cwd=tmp_path).returncode == 0
    refused = run_cli("export", "cv", "_build/cv.docx", "--pages", "1", cwd=tmp_path)
    assert refused.returncode == 1 and "--pages is 1" in refused.stderr


def test_a_short_cv_that_cannot_be_cut_enough_says_so(tmp_path):
    write_files(
        tmp_path, {"conf.py": CONF, "index.md": PROFILE + f":::{{award}} {LONG_TITLE * 9}\n:::\n"}
    )
    flags = ("--size", "24", "--margins", "2in")
    said = run_cli("export", "short-cv", "_build/s.docx", *flags, cwd=tmp_path).stderr
    assert re.fullmatch(r"the short CV has \d+ pages even with its shortest lists; try .*\n", said)


def test_a_line_after_a_hard_break_is_not_indented(make_cv):
    site, _ = make_cv("---\ndownloads: docx\n---\n# CV\n\nOne\\\nTwo")
    assert "One\nTwo" in [each.text for each in docx.Document(site.out / "cv.docx").paragraphs]
