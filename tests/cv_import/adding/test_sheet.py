import csv
import datetime

import openpyxl
import pytest
from added_files import ADA, add, entry, outline, page, save
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.when import read_when
from scholarfolio.cv_import.adding.sheet import read_sheet
from scholarfolio.cv_import.adding.sheet_dates import as_typed_date
from scholarfolio.model.problems import UserError


def entries(path):
    return [(p.result.kind, p.result.title, p.result.options) for p in read_sheet(path, "en").parts]


@pytest.fixture
def from_csv(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return entries(tmp_path / "a.csv")

    return read


@pytest.fixture
def workbook(tmp_path):
    """Save rows, or for a pair a value and its format, after ``change`` has had the sheet."""

    def make(*rows, change=lambda sheet: None):
        book = openpyxl.Workbook()
        book.active.title = "Talks"
        for y, row in enumerate(rows, 1):
            for x, cell in enumerate(row, 1):
                value, form = cell if isinstance(cell, tuple) else (cell, "General")
                book.active.cell(y, x, value).number_format = form
        change(book.active)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return make


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('kind,title,when\ntalk,"Été, à, la, mer, x",2024\n', "utf-8-sig"),
        ("sep=;\r\nKind;Title;Year\r\nTalk;Été, à, la, mer, x;2024.0\r\n;;\r\n", "cp1252"),
        ("My talks\n\nKIND\tTitle (short)\tDate\ntalks\tÉté, à, la, mer, x\t2024", "utf-16"),
    ],
)
def test_text_as_spreadsheets_save_it(from_csv, text, encoding):
    assert from_csv(text, encoding) == [("talk", "Été, à, la, mer, x", {"when": "2024"})]


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["Oct-19", "1-Mar-24"], ["Oct 2019", "1 Mar 2024"]),
        (["1/2/24", "13/2/24"], ["2024-02-01", "2024-02-13"]),
        (["1/2/2024", "2/13/2024 0:00"], ["2024-01-02", "2024-02-13"]),
    ],
)
def test_dates_that_a_spreadsheet_rewrote(from_csv, cells, dates):
    found = from_csv("kind,title,when\n" + "".join(f"talk,T,{cell}\n" for cell in cells))
    assert [options["when"] for *_, options in found] == dates


@given(st.dates(datetime.date(1950, 1, 1), datetime.date(2049, 12, 31)), st.booleans())
def test_a_date_in_figures_keeps_its_day(date, day_first):
    typed = as_typed_date(
        f"{date:%d.%m.%y}" if day_first else f"{date:%m/%d/%Y}", day_first=day_first
    )
    assert read_when(typed)[0].start.iso == date.isoformat()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("talk,T,01/02/2024", 'a.csv:3: "01/02/2024" could be day/month or month/day'),
        ("talk,T,45123", "a.csv:3: .* count of days; format its cell as a date"),
        ("tlak,T,2024", 'a.csv:3: "tlak" is no kind of entry; did you mean'),
        ("talk,Salt, silt,2024,,x", "a.csv:3: this row has more cells than headings"),
        ("talk,#REF!,2024", 'a.csv:3: the formula under "title" has no result'),
        ("grant,T,2024,maybe", 'a.csv:3: the status "maybe" is unclear'),
        ('talk,"T,2024', "a.csv:3: a quotation mark is not closed"),
    ],
)
def test_a_mistake_names_its_row(from_csv, row, message):
    with pytest.raises(UserError, match=message):
        from_csv(f"kind,title,when,status\ntalk,Fine,2020\n{row}\n")


@pytest.mark.parametrize(
    ("cell", "when"),
    [
        (2019, "2019"),
        ((2019, "dd/mm/yyyy"), "2019"),
        ((datetime.date(2019, 10, 1), "mmm-yy"), "Oct 2019"),
        ((datetime.datetime(2019, 10, 2, 9), "m/d/yy h:mm"), "2019-10-02 09:00"),
        ((datetime.datetime(2019, 10, 2), "m/d/yy h:mm"), "2019-10-02"),
    ],
)
def test_excels_dates_and_numbers(workbook, cell, when):
    file = workbook(["Report"], [], ["Title", "Date", "Amount"], ["T", cell, (5000, '"$"#,##0')])
    assert entries(file) == [("talk", "T", {"when": when, "amount": "$5,000"})]


def test_an_academic_year_that_became_a_month_is_in_doubt(workbook):
    file = workbook(
        ["kind", "title", "when"], ["course", "T", (datetime.date(2009, 10, 1), "mmm-yy")]
    )
    (part,) = read_sheet(file, "en").parts
    assert str(part.blocks[0].place) == "a.xlsx, row 2"
    assert '"2009-10" is ambiguous' in part.doubts[0]


def test_merged_cells_hold_for_each_row_and_hidden_ones_stay_out(workbook):
    def change(sheet):
        sheet.merge_cells("B2:B3")
        sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
        awards = sheet.parent.create_sheet("Awards")
        for row in (["Title", "Year", "Month", "Fee"], ["Medal", 2020, 5, 100]):
            awards.append(row)

    rows = ["title", "year", "note"], ["A", 2024, "dull"], ["B"], ["Hidden", 2023]
    file = workbook(*rows, change=change)
    assert entries(file) == [
        ("talk", "A", {"when": "2024"}),
        ("talk", "B", {"when": "2024"}),
        ("award", "Medal", {"when": "May 2020"}),
    ]
    hidden, unknown = read_sheet(file, "en").notes
    assert "hidden rows or columns" in hidden
    assert unknown.endswith('left out: "Fee".')


def test_a_formula_with_no_result_and_a_damaged_file_are_refused(workbook):
    file = workbook(["title", "year"], ["A", "=2000+24"])
    with pytest.raises(UserError, match='row 2: the formula under "year" has no result'):
        entries(file)
    file.write_bytes(file.read_bytes()[:900])
    with pytest.raises(UserError, match="is damaged or has a password"):
        entries(file)


def test_a_vast_merged_range_is_refused(workbook):
    file = workbook(["title"], change=lambda sheet: sheet.merged_cells.add("A2:XFD900000"))
    with pytest.raises(UserError, match="is too large"):
        entries(file)


RECORDS = [
    entry("education", "PhD in *Tides*", "2012 - 2016", thesis="=1+1", **{"with": "Jo Moss"}),
    entry("grant", "Ice", "2020 - present", amount="$5,000", number="007", people="li-wen"),
    entry("talk", r"Salt \& \*silt\*", "Spring 2024", slides="a.pdf", papers="k", projects="tides"),
    entry("course", "Knots", "2023/24", links="[Notes](a.pdf), [Site](https://example.org)"),
    entry("skills", "Rowing", tags="sea, oars"),
    ":::{news}\n:when: 2024-03-01\n\nWe have moved.\n:::\n",
]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_an_exported_sheet_adds_nothing_to_its_site_and_everything_to_another(site, name):
    def exported():
        site.ok("export", "entries", site.root.parent / "rows.csv", folder=ADA)
        rows = csv.DictReader(page(site, "rows.csv", "..").lstrip("\ufeff").splitlines())
        return {row["kind"]: row for row in rows}

    own = {
        f"{ADA}/cv.md": "# CV\n\n" + "\n".join(RECORDS),
        f"{ADA}/a.pdf": b"%PDF-1.4",
        "projects/tides.md": "# Tides\n",
        f"{ADA}/refs.bib": "@misc{k, title={Tides}, author={Ada Okafor}, year=2024}",
    }
    site.write(own)
    site.ok("export", "entries", site.root.parent / name, folder=ADA)
    assert "Nothing to add" in add(site, name).out
    before = exported()
    for file in (*own, "people/li-wen/index.md"):
        (site.root / file).unlink()
    assert 'The site lacks "k", "tides", "people/ada-okafor/a.pdf"' in add(site, name).err
    site.ok("check")
    before["grant"] |= {"people": "", "with": "Li Wen"}
    before["talk"] |= {"papers": "", "projects": "", "slides": ""}
    before["course"] |= {"links": "[Site](https://example.org)"}
    assert exported() == before


def test_what_the_site_has_stays_linked(site):
    bib = "@misc{k, title={Tides}, author={Ada Okafor}, year=2024}"
    site.write({f"{ADA}/a.pdf": b"%PDF-1.4", "projects/tides.md": "# Tides\n", "refs.bib": bib})
    row = f"talk,T,2024,Li Wen; Jo Moss,k,tides,{ADA}/a.pdf#page=2,[Notes](a.pdf),projects/tides.md"
    assert not add(
        site, "a.csv", f"kind,title,when,people,papers,projects,slides,links,url\n{row}"
    ).err
    assert ":people: li-wen\n:with: Jo Moss\n:papers: k\n:projects: tides\n" in page(site)
    assert f":slides: /{ADA}/a.pdf#page=2\n:links: [Notes](/{ADA}/a.pdf)\n" in page(site)
    site.ok("check")


def test_proposals_and_marked_rows_are_private(site):
    rows = "grant,Hope,2027,under review,\naward,Quiet,2020,,yes\naward,Loud,2020,,no\n"
    add(site, "a.csv", f"kind,title,when,status,private\n{rows}")
    assert outline(page(site)) == ["# CV", "## Awards", "Loud"]
    assert outline(page(site, "_private/index.md"))[1::2] == ["Hope", "Quiet"]
    site.ok("check")


def test_a_sheet_with_a_mistake_adds_nothing(site):
    file, before = save(site, "a.csv", "kind,title\ntalk,Fine\ntalk,,\n"), site.snapshot()
    result = site.run("add", file, folder=ADA)
    assert (result.status, site.snapshot()) == (1, before)
    assert "a.csv:3: this row has no title" in result.err
