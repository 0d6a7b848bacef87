import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scholarfolio.cv_import.readers import read_source
from scholarfolio.cv_import.readers.word.package import MAX_UNPACKED_BYTES
from scholarfolio.model.problems import UserError

KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPACES = f'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{KINDS}"'
LONG = "Tidal creek networks under rising seas"


def r(text, look=""):
    inner = escape(text).replace("\t", "</t><tab/><t>").replace("\n", "</t><br/><t>")
    return f"<r><rPr>{look}</rPr><t>{inner}</t></r>"


def p(text="", layout=""):
    return f"<p><pPr>{layout}</pPr>{text if text.startswith('<') else r(text)}</p>"


def table(*rows, widths=(2000, 7000)):
    grid = "".join(f'<gridCol w="{width}"/>' for width in widths)
    cells = ("".join(f"<tc>{cell}</tc>" for cell in row) for row in rows)
    return f"<tbl><tblGrid>{grid}</tblGrid>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"


def field(code, shown):
    begin, middle, end = (
        f'<r><fldChar fldCharType="{k}"/></r>' for k in ("begin", "separate", "end")
    )
    return f"{begin}<r><instrText>{code}</instrText></r>{middle}{r(shown)}{end}"


def relations(inner):
    return f"<Relationships>{inner}</Relationships>"


@pytest.fixture
def write(tmp_path):
    def make(body, **parts):
        named = "".join(
            f'<Relationship Id="{k}" Type="{KINDS}/{k}" Target="{k}.xml"/>' for k in parts
        )
        link = '<Relationship Id="link" Target="https://example.org/a" TargetMode="External"/>'
        main = f'<Relationship Id="a" Type="{KINDS}/officeDocument" Target="/word/document.xml"/>'
        with zipfile.ZipFile(path := tmp_path / "cv.docx", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", relations(main))
            archive.writestr("word/_rels/document.xml.rels", relations(named + link))
            archive.writestr(
                "word/document.xml", f"<document {SPACES}><body>{body}</body></document>"
            )
            for kind, inner in parts.items():
                archive.writestr(f"word/{kind}.xml", f"<{kind} {SPACES}>{inner}</{kind}>")
        return path

    return make


@pytest.fixture
def blocks(write):
    return lambda body, **parts: read_source(write(body, **parts)).blocks


@pytest.fixture
def cells(blocks):
    return lambda body, **parts: [[c.text.plain for c in b.cells] for b in blocks(body, **parts)]


def test_tabs_and_long_gaps_part_cells_and_leading_ones_are_indent(blocks):
    first, second = blocks(p("2019\t\tLecturer.  Tides      Leeds") + p("\t\tExample University"))
    assert [cell.text.plain for cell in first.cells] == ["2019", "Lecturer. Tides", "Leeds"]
    assert (second.indent, second.text.plain) == (72, "Example University")


def test_a_line_break_stays_in_a_cell_unless_the_lines_have_cells(cells):
    assert cells(p("One\nTwo\n\nThree")) == [["One\nTwo"], ["Three"]]
    assert cells(p("PhD\t2019\nLeeds")) == [["PhD", "2019"], ["Leeds"]]


def test_words_after_a_date_at_the_right_start_a_line(cells):
    body = p(f"Example Society, Leeds\t\t\t2019 {LONG}")
    assert cells(body) == [["Example Society, Leeds", "2019"], [LONG]]


def test_styles_are_inherited_and_can_be_turned_off(blocks):
    styles = (
        '<style styleId="a"><name val="heading 2"/><basedOn val="b"/><rPr><b/><i/><sz val="40"/></rPr></style>'
        '<style styleId="b"><basedOn val="a"/><pPr><pBdr><bottom val="single"/></pBdr></pPr><rPr><caps/></rPr></style>'
    )
    heading, text = blocks(
        p(r("Talks", '<i val="0"/>'), '<pStyle val="a"/>') + p(LONG), styles=styles
    )
    style = heading.text.styles[0]
    assert (heading.level, heading.size, heading.is_ruled, text.size) == (2, 2, True, 1)
    assert (style.bold, style.italic, style.small_caps) == (True, False, True)


def test_ordinary_text_in_a_headings_style_has_no_level(blocks):
    layout = '<outlineLvl val="0"/>'
    made = blocks(p(r("Awards", "<b/>"), layout) + p("A prize", layout) * 6)
    assert [block.level for block in made] == [1, 0, 0, 0, 0, 0, 0]


def test_lists_are_counted_and_restarted(blocks):
    numbering = (
        '<abstractNum abstractNumId="0"><lvl ilvl="0"><start val="3"/><lvlText val="[%1]"/>'
        '<pPr><ind left="720" hanging="360"/></pPr></lvl>'
        '<lvl ilvl="1"><numFmt val="bullet"/><lvlText val="\uf0b7"/></lvl></abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/>'
        '<lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>'
    )
    items = [(1, 0), (1, 1), (1, 0), (2, 0), (2, 0), (0, 0)]
    body = "".join(p("x", f'<numPr><ilvl val="{d}"/><numId val="{n}"/></numPr>') for n, d in items)
    made = blocks(body, numbering=numbering)
    assert [block.marker for block in made] == ["[3]", "•", "[4]", "[1]", "[2]", ""]
    assert made[0].indent == 18


def test_typed_numbers_are_markers_but_a_day_and_a_legend_are_not(blocks):
    made = blocks("".join(map(p, ["7. One", "8. Two", "•Three", "20. Mai 2020", "* Equal shares"])))
    assert [block.marker for block in made] == ["7.", "8.", "•", "", ""]


def test_space_and_rules(blocks):
    made = blocks(p(r("Talks", "<b/>")) + p("_" * 30) + p("a") + p("b") + p() + p("c"))
    assert [(b.is_ruled, b.is_spaced) for b in made] == [(1, 0), (0, 1), (0, 0), (0, 1)]


def test_links_of_each_kind(blocks):
    body = f'<hyperlink r:id="link">{r("a")}</hyperlink>' + field(
        'HYPERLINK "https://example.org/b"', "b"
    )
    (block,) = blocks(p(body + field('HYPERLINK "javascript:x"', "c") + r("d")))
    assert [(text, style.url) for text, style in block.text.runs()] == [
        ("a", "https://example.org/a"), ("b", "https://example.org/b"), ("cd", ""),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "hidden",
    [
        r("secret", "<vanish/>"),
        r("secret", '<rStyle val="quiet"/>'),
        r("secret", '<color val="FFFFFF"/>'),
        f"<del>{r('secret')}</del>",
        f"<moveFrom>{r('secret')}</moveFrom>",
        field("COMMENTS secret", ""),
    ],
)
def test_hidden_text_stays_out(cells, hidden):
    body = p(
        f"<ins>{r('new ')}</ins>{hidden}<sdt><sdtContent><smartTag>{r('text')}</smartTag></sdtContent></sdt>"
    )
    assert cells(body, styles='<style styleId="quiet"><rPr><vanish/></rPr></style>') == [
        ["new text"]
    ]


def test_white_text_on_a_band_is_read(cells):
    assert cells(p(r("Talks", '<color val="FFFFFF"/>'), '<shd val="clear" fill="003366"/>')) == [
        ["Talks"]
    ]


def test_a_deleted_mark_joins_paragraphs_and_a_deleted_row_is_gone(cells):
    gone = f"<tbl><tr><trPr><del/></trPr><tc>{p('old')}</tc></tr></tbl>"
    assert cells(p("One ", "<rPr><del/></rPr>") + p("line") + gone) == [["One line"]]


def test_a_text_box_is_read_once_and_a_picture_is_noted(write):
    box = f"<txbxContent>{p('m@example.org')}{p('Leeds')}</txbxContent>"
    both = f"<AlternateContent><Choice><drawing>{box}</drawing></Choice><Fallback><pict>{box}</pict></Fallback></AlternateContent>"
    source = read_source(
        write(p(f'{r("Maren")}<r>{both}<drawing><blip r:embed="x"/></drawing></r>'))
    )
    assert [block.text.plain for block in source.blocks] == ["Maren", "m@example.org", "Leeds"]
    assert "a picture" in source.notes[0]


def test_symbols_and_equations(cells):
    formula = f"<oMath><f><num>{r('a+b')}</num><den>{r('2')}</den></f></oMath>"
    body = '<r><sym font="Symbol" char="F061"/></r>' + r("b ", '<rFonts ascii="Symbol"/>') + formula
    assert cells(p(body)) == [["αβ (a+b)/2"]]


def test_a_footnote_follows_its_paragraph(cells):
    body = p(f'{r("Prize")}<r><footnoteReference id="5"/></r>') + p("Next")
    note = f'<footnote id="5">{p("Declined.")}</footnote>'
    assert cells(body, footnotes=note) == [["Prize1"], ["1 Declined."], ["Next"]]


@pytest.mark.parametrize(
    ("header", "opening", "expected"),
    [
        (p("Maren Okonde") + p(r("Page ") + field("PAGE", "1")), "Education", ["Maren Okonde"]),
        (p("Okonde, CV"), "Maren Okonde", []),
        (p("Okonde, CV") + p("m@example.org"), "Maren Okonde", ["m@example.org"]),
    ],
)
def test_a_header_gives_only_what_the_body_lacks(cells, header, opening, expected):
    body = p(opening) + '<sectPr><headerReference type="default" r:id="header"/></sectPr>'
    assert cells(body, header=header) == [[text] for text in [*expected, opening]]


def test_a_merged_cell_is_empty_below_its_first_row(cells):
    rows = [
        ('<tcPr><vMerge val="restart"/></tcPr>' + p("2019"), p("A") + p("at Leeds")),
        ("<tcPr><vMerge/></tcPr>" + p(), p("B")),
    ]
    assert cells(table(*rows)) == [["2019", "A\nat Leeds"], ["", "B"]]


def test_a_column_of_dates_makes_rows_only_where_they_pair_off(cells):
    dates = p("2020") + p() + p("2018")
    assert cells(table((dates, p("A") + p("a") + p() + p("B")))) == [
        ["2020", "A\na"],
        ["2018", "B"],
    ]
    assert cells(table((dates, p("A") + p("B") + p("C")))) == [["2020\n2018", "A\nB\nC"]]
    assert cells(table((p("2018 –") + p("2020"), p("A") + p("B")))) == [["2018 –\n2020", "A\nB"]]


def test_dates_pair_off_with_items_whose_groups_have_undated_labels(cells):
    items = p("Leeds") + p("A") + p("B") + p() + p("York") + p("C") + p("D")
    dates = "".join(p(f"201{n}") for n in range(4))
    assert cells(table((items, dates))) == [
        ["Leeds"], ["A", "2010"], ["B", "2011"], ["York"], ["C", "2012"], ["D", "2013"],
    ]  # fmt: skip


def test_headings_in_a_margin_stand_above_the_dated_items_beside_them(blocks):
    def apart(*texts):
        return p().join(map(p, texts))

    body = table(
        (p("Employment") + p() * 2 + p("Education"), p("2020 -") + apart("2022", "2019"), apart("Lecturer", "PhD")),
        (p("Publications"), apart("3.", "2.", "1."), apart("Tides", "Waves", "Salt")),
        *((p(heading), p("2021"), p("One")) for heading in ("Awards", "Teaching", "Talks")),
        widths=(2000, 1500, 5500),
    )  # fmt: skip
    assert [(b.level, *(c.text.plain for c in b.cells)) for b in blocks(body)][:9] == [
        (1, "Employment"), (0, "2020 - 2022", "Lecturer"), (1, "Education"), (0, "2019", "PhD"),
        (1, "Publications"), (0, "Tides"), (0, "Waves"), (0, "Salt"), (1, "Awards"),
    ]  # fmt: skip


def test_a_table_for_layout_is_unfolded(cells):
    inner = table((p("2019"), p("PhD")))
    body = table((p(r("Talks", "<b/>")), p("One") + p("Two")), (p("Degrees"), inner + p()))
    assert cells(body) == [["Talks"], ["One"], ["Two"], ["Degrees"], ["2019", "PhD"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is locked"),
        (b"\xd0\xcf\x11\xe0 WordDocument", "old format"),
        (b"PK\x03\x04 cut short", "is damaged"),
        (b"", "is damaged"),
    ],
)
def test_other_files_are_refused(tmp_path, data, message):
    (tmp_path / "cv.docx").write_bytes(data)
    with pytest.raises(UserError, match=message):
        read_source(tmp_path / "cv.docx")


def test_files_past_the_limits_are_refused(write):
    with pytest.raises(UserError, match="unpacks to more than"):
        read_source(write(" " * MAX_UNPACKED_BYTES))
    with pytest.raises(UserError, match="is damaged"):
        read_source(write("<sdt>" * 5000 + "</sdt>" * 5000))


WORDS = st.text("abé \t\n", max_size=12).map(p)
BODIES = st.recursive(
    WORDS,
    lambda inner: (
        st.lists(inner, max_size=4).map("".join)
        | st.lists(st.lists(inner, max_size=3), max_size=3).map(lambda rows: table(*rows))
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(BODIES)
def test_no_letter_is_lost_or_doubled_in_any_nest_of_tables(blocks, body):
    assert sum(b.text.plain.count("é") for b in blocks(p("x") + body)) == body.count("é")
