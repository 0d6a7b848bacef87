import io
import shutil

import pypdf
import pytest
import typst
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import REPO, run_cli

from scholarfolio.cv_import.readers import read_source
from scholarfolio.cv_import.readers.limits import MAX_PAGES
from scholarfolio.cv_import.readers.pdf.fonts import Capital, small_capitals
from scholarfolio.cv_import.readers.pdf.joining import Joiner
from scholarfolio.model.problems import UserError
from scholarfolio.model.styled_text import StyledText

LONG = (
    "Tidal creek networks reorganise under rising seas in ways that Earlier Models of Coastal "
    "Sediment could not foresee, as shown by Forty Field Sites along the northern coast, 2019."
)
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q "


def drawn(content, encoding="/WinAnsiEncoding"):
    """A PDF of one page with this content."""
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<<"
        f"/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding {encoding}>> >> >> >>endobj\n"
        f"4 0 obj<</Length {len(content)}>>stream\n{content}\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ).encode("cp1252")


def at(x, y, text, state=""):
    return f"q BT /F 10 Tf {state} {x} {y} Td ({text}) Tj ET Q "


@pytest.fixture
def source(tmp_path):
    def make(data):
        (tmp_path / "cv.pdf").write_bytes(data)
        return read_source(tmp_path / "cv.pdf")

    return make


@pytest.fixture(params=["as made", "with no tags or maker"])
def typeset(request, source):
    def make(markup):
        data = typst.compile(markup.encode(), ignore_system_fonts=True)
        if request.param != "as made":
            writer = pypdf.PdfWriter()
            for page in pypdf.PdfReader(io.BytesIO(data)).pages:
                writer.add_page(page)
            writer.write(copy := io.BytesIO())
            data = copy.getvalue()
        return source(data).blocks

    return make


def cells(blocks):
    return [[cell.text.plain for cell in block.cells] for block in blocks]


def test_emphasis_links_and_ligatures(typeset):
    (block,) = typeset(
        '*Office* _fields_ x#super(typographic: false)[2] (#link("https://example.org/")[site]).'
    )
    shown = {text.strip(): style for text, style in block.text.runs()}
    assert block.text.plain == "Office fields x2 (site)."
    assert shown["Office"].bold and shown["fields"].italic and shown["2"].superscript
    assert shown["site"].url == "https://example.org/"


@pytest.mark.parametrize("setting", ["", "justify: true", "hanging-indent: 2em"])
def test_wrapped_lines_are_joined_across_pages_without_headers(typeset, setting):
    page = (
        '#set page(height: 9cm, margin: (x: 3cm, y: 1.3cm), header: [Okonde, CV], numbering: "1")'
    )
    start = (
        f"{page}\n#set par({setting})\n#set text(costs: (widow: 0%, orphan: 0%))\nMaren Okonde\n\n"
    )
    blocks = typeset(start + f"{LONG} {LONG}\n\n" * 9)
    assert cells(blocks) == [["Maren Okonde"]] + [[f"{LONG} {LONG}"]] * 9
    assert blocks[-1].place.number > 2


def test_a_line_that_ends_early_ends_its_block(typeset):
    blocks = typeset(f"{LONG}\n\nLecturer \\ Example University\n\nReader")
    assert [(b.text.plain, b.is_spaced) for b in blocks[1:]] == [
        ("Lecturer", True), ("Example University", False), ("Reader", True),
    ]  # fmt: skip


def test_bullets_and_numbers_are_markers(typeset):
    blocks = typeset(f'- {LONG}\n- Short\n#set enum(numbering: "[1]")\n+ {LONG}\n+ {LONG}')
    assert [b.marker for b in blocks] == ["•", "•", "[1]", "[2]"]
    assert cells(blocks) == [[LONG], ["Short"], [LONG], [LONG]]


@pytest.mark.parametrize("alignment", ["top", "horizon"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_date_beside_a_wrapped_paragraph_is_its_own_cell(typeset, alignment, order):
    rows = [[f"201{n}", " ".join([LONG] * n)][::order] for n in (1, 2, 3)]
    inner = ", ".join(f"[{cell}]" for row in rows for cell in row)
    columns = ", ".join(["auto", "1fr"][::order])
    assert (
        cells(typeset(f"#grid(columns: ({columns}), gutter: 14pt, align: {alignment}, {inner})"))
        == rows
    )


def test_a_table_with_wrapped_cells_has_a_block_for_each_row(typeset):
    rows = [["2019", LONG, "Example University of the northern coast"], ["2020", "Prize", LONG]]
    inner = ", ".join(f"[{cell}]" for row in rows for cell in row)
    blocks = typeset(f"#table(columns: (auto, 1fr, 1fr), inset: 8pt, {inner})")
    assert cells(blocks) == rows and all(block.is_row for block in blocks)


def test_a_heading_in_the_margin_comes_before_its_first_item(typeset):
    headings = ["Professional experience", "Talks", "Awards"]
    inner = ", ".join(f"[*{heading}*], [{LONG}]" for heading in headings)
    blocks = typeset(f"#grid(columns: (2.5cm, 1fr), gutter: 14pt, {inner})")
    assert cells(blocks) == [[text] for heading in headings for text in (heading, LONG)]


def test_a_sidebar_is_not_mixed_with_the_main_column(typeset):
    skills = [f"Skill {letter}" for letter in "ABCDEFGHIJ"]
    side, main = "\n\n".join(skills), "#text(20pt)[Maren Okonde] #v(1cm)\n\n" + f"{LONG}\n\n" * 5
    blocks = typeset(f"#grid(columns: (3cm, 1fr), gutter: 1cm, [{side}], [{main}])")
    assert [b.text.plain for b in blocks] == ["Maren Okonde", *skills, *[LONG] * 5]


def lines_at(x, name, pitch=14, count=12, top=650):
    """Lines that are drawn from top to bottom, and their words."""
    words = [f"{name} {chr(65 + n)}" for n in range(count)]
    return [at(x, top - pitch * n, each) for n, each in enumerate(words)], words


def words_of(read):
    return " ".join(block.text.plain for block in read.blocks).replace("\n", " ")


def test_a_head_with_two_sides_comes_before_the_columns(source):
    head = at(50, 740, "Okonde", "/F 24 Tf") + at(50, 720, "Ecologist")
    head += at(350, 748, "m@example.org") + at(350, 728, "Lisbon")
    (left, first), (right, second) = lines_at(50, "Degree"), lines_at(350, "Award")
    read = source(drawn(head + "".join(left[:-2] + left[-1:] + right + left[-2:-1])))
    assert words_of(read) == " ".join(["Okonde Ecologist m@example.org Lisbon", *first, *second])


def test_a_word_that_sticks_out_does_not_end_a_sidebar(source):
    (side, facts), (main, items) = (
        lines_at(50, "Fact", 28),
        lines_at(150, "A long item of the main column", 28, top=643),
    )
    side[6] = at(122, 650 - 28 * 6, "Fact G")
    read = source(drawn(at(150, 700, "Okonde", "/F 24 Tf") + "".join(main + side)))
    assert words_of(read) == " ".join(["Okonde", *facts, *items])


def test_a_note_in_the_right_margin_interrupts_no_item(source):
    main, items = lines_at(50, "A long item of the main column", count=20)
    side, note = lines_at(450, "Note", count=4, top=573)
    read = source(drawn(at(50, 700, "Okonde", "/F 24 Tf") + "".join(main + side)))
    assert words_of(read) == " ".join(["Okonde", *note, *items])


def test_small_steps_within_an_item_are_no_space(typeset):
    item = "#block(above: 26pt, text(13pt)[Lecturer]) #block(above: 10pt)[*Example University*]"
    blocks = typeset(f"{LONG} {item * 3}")
    assert [block.is_spaced for block in blocks[1:]] == [True, False] * 3


def test_a_short_sidebar_is_known_by_its_ground(source):
    (side, facts), (main, items) = lines_at(50, "Fact", count=4), lines_at(200, "Long item")
    read = source(drawn("q 0.9 g 0 0 180 800 re f Q " + "".join(side + main)))
    assert words_of(read) == " ".join(facts + items)


def test_columns_that_are_drawn_in_no_order_are_known_by_their_headings(source):
    (left, first), (right, second) = lines_at(50, "Degree"), lines_at(350, "Awards", top=643)
    lines = [line for pair in zip(left, right, strict=True) for line in pair]
    for n in (0, 1, 10, 15):
        lines[n] = lines[n].replace("/F 10", "/F 13")
    assert words_of(source(drawn("".join(lines)))) == " ".join(first + second)


def test_lists_side_by_side_come_one_after_the_other(typeset):
    inner = f"[- {LONG.title()}\n- Prize], [- {LONG}\n- Medal]"
    blocks = typeset(f"#grid(columns: (1fr, 1fr), gutter: 14pt, {inner})")
    assert cells(blocks) == [[LONG.title()], ["Prize"], [LONG], ["Medal"]]


def test_a_cell_at_the_end_of_a_paragraphs_last_line(typeset):
    text = LONG.lower()[:140]
    blocks = typeset(f"#set par(justify: true)\n{text} #h(1fr) Coastal Letters")
    assert cells(blocks) == [[text, "Coastal Letters"]]


def test_a_title_wraps_beside_a_place_and_a_date(source):
    title = "Tidal creek networks reorganise under rising seas along the coast with"
    content = at(50, 700, title) + at(400, 700, "Coastal Workshop")
    content += at(50, 688, "forty field sites") + at(459, 688, "2019")
    assert cells(source(drawn(content)).blocks) == [
        [f"{title} forty field sites", "Coastal Workshop\n2019"]
    ]


def test_small_capitals_that_are_named_as_true_ones():
    heights = {"É": 0.88, "C": 0.67, "o": 0.53, "t": 0.53, "é": 0.76, "U": 0.66}
    capitals = {n: Capital(c.upper(), "Sans", h) for n, (c, h) in enumerate(heights.items())}
    assert small_capitals(capitals | {9: Capital("A", "Typewriter", 0.56)}) == {2, 3, 4}


def test_a_narrow_space_parts_words_and_a_covered_bullet_is_dropped(source):
    content = "BT /F 10 Tf 50 700 Td [(Wetlands) -160 (matter)] TJ ET " + at(60, 700, "•")
    assert cells(source(drawn(content)).blocks) == [["Wetlands matter"]]


def test_underscores_after_a_heading_are_its_rule(source):
    (block,) = source(drawn(at(50, 700, "Talks" + "_" * 30))).blocks
    assert (block.text.plain, block.is_ruled) == ("Talks", True)


@pytest.mark.parametrize(
    ("footer", "kept"),
    [
        ("Made in May from www.example.org/cv", "www.example.org/cv"),
        ("Mobile: +44 7700 900123", "Mobile: +44 7700 900123"),
    ],
)
def test_a_running_footer_gives_only_its_contacts(typeset, footer, kept):
    blocks = typeset(f'#set page(footer: "{footer}")\n#text(20pt)[Okonde] #pagebreak() Talks')
    assert cells(blocks) == [[kept], ["Okonde"], ["Talks"]]


def test_a_rule_belongs_to_its_heading(typeset):
    heading, text = typeset(
        f"#block(width: 100%, inset: (bottom: 4pt), stroke: (bottom: 1pt), text(22pt)[*Talks*])\n{LONG}"
    )
    assert (heading.is_ruled, heading.size, text.is_ruled) == (True, 2, False)


def test_bookmarks_give_levels(source):
    blocks = source(typst.compile(b"= Papers\n== Books\nText")).blocks
    assert [block.level for block in blocks] == [1, 2, 0]


def test_an_accent_that_is_drawn_apart_from_its_letter(source):
    line = (
        "BT /F 10 Tf 50 700 Td (Jos) Tj 16.7 0 Td (´) Tj -1.1 0 Td (e went to the far coast) Tj ET"
    )
    assert source(drawn(line)).blocks[0].text.plain == "José went to the far coast"


def test_loose_accents_and_capitals_of_two_sizes(source):
    accent = "BT /F 10 Tf 50 700 Td [(Jos) -110 (´) 445 (e)] TJ ET "
    capitals = "BT /F 10 Tf 50 650 Td (T) Tj /F 8 Tf (ALKS) Tj ET"
    name, heading = source(drawn(accent + capitals)).blocks
    assert (name.text.plain, heading.text.plain, heading.text.share("small_caps")) == (
        "José",
        "Talks",
        1,
    )


@pytest.mark.parametrize(
    "hidden",
    [
        at(50, 600, "secret", "3 Tr"),
        at(50, 600, "secret", "1 g"),
        at(700, 600, "secret"),
        at(50, 600, "secret") + "40 595 90 15 re f",
        "40 595 90 15 re f " + at(50, 600, "secret"),
    ],
)
def test_text_that_the_page_does_not_show_stays_out(source, hidden):
    read = source(drawn("40 695 400 15 re f " + at(50, 700, "On a band", "1 g") + hidden))
    assert cells(read.blocks) == [["On a band"]]
    assert "do not show" in read.notes[0]


@pytest.mark.parametrize(
    ("lines", "is_by_tex", "expected"),
    [
        (["coastal sedi-", "ment"], True, "coastal sediment"),
        (["a wave-", "driven flow"], False, "a wave-driven flow"),
        (["sediment and sedi-", "ment"], False, "sediment and sediment"),
        (["sea-ice and sea-", "ice"], True, "sea-ice and sea-ice"),
        (["Núñez-", "Lark"], True, "Núñez-Lark"),
        (["short-", "and long-term"], True, "short- and long-term"),
        (["pages 10–", "20"], True, "pages 10–20"),
        (["doi:10.5555/", "coast.7"], True, "doi:10.5555/coast.7"),
        (["https://doi.org/10.", "5555/a-", "b.7"], True, "https://doi.org/10.5555/a-b.7"),
        (["at https://example.org/a.", "Best paper"], True, "at https://example.org/a. Best paper"),
        (["at www.example.org/", "m@example.org"], True, "at www.example.org/ m@example.org"),
    ],
)
def test_broken_words_and_addresses(lines, is_by_tex, expected):
    assert (
        Joiner(lines, is_by_tex).joined([StyledText.of(line) for line in lines]).plain == expected
    )


def blank(pages, password=None):
    writer = pypdf.PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: drawn(PICTURE), "is a scan"),
        (lambda: drawn(PICTURE + at(50, 700, LONG, "3 Tr")), "is a scan"),
        (lambda: drawn(at(50, 700, "\\001\\003 " * 30), "<</Differences[1/g7/g8/g9]>>"), "garbled"),
        (lambda: blank(1, "word"), "is locked"),
        (lambda: blank(MAX_PAGES + 1), f"more than {MAX_PAGES} pages"),
        (lambda: b"%PDF-1.4 cut short", "is damaged"),
        (lambda: b"", "is damaged"),
    ],
)
def test_refusals(source, make, message):
    with pytest.raises(UserError, match=message):
        source(make())


def test_a_page_with_no_text_is_noted(source):
    assert "no text on page 2" in source(typst.compile(b"A #pagebreak() #pagebreak() B")).notes[0]


PLACED = st.tuples(st.integers(0, 7), st.integers(0, 60))
WORDS = st.sampled_from(["Q", "2019 - Q", "1. Q", "• Q", "Q sedi-", "and Q,", "Q www.a.org/", "Q:"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.dictionaries(PLACED, WORDS, min_size=1, max_size=50))
def test_no_word_is_lost_or_doubled_wherever_it_stands(source, words):
    content = "".join(at(20 + 70 * x, 650 - 7 * y, word) for (x, y), word in words.items())
    assert sum(block.text.plain.count("Q") for block in source(drawn(content)).blocks) == len(words)


@pytest.mark.parametrize("design", ["classic", "compact", "margin", "plain"])
def test_our_own_pdf_and_word_file_read_alike(tmp_path, design):
    site = shutil.copytree(REPO / "docs/_gallery/researcher", tmp_path / "site")
    read = []
    for name in ("cv.docx", "cv.pdf"):
        assert (
            run_cli("export", "cv", tmp_path / name, "--design", design, cwd=site).returncode == 0
        )
        blocks = read_source(tmp_path / name).blocks
        lines = [line for block in blocks for line in (block.marker + block.text.plain).split("\n")]
        read.append((lines, [(block.level, block.text.plain) for block in blocks if block.level]))
    assert read[0] == read[1]
    assert (1, "Education") in read[0][1] and len(read[0][0]) > 60
