"""What each RIS tag means in each type of record, and papers that are exported and added again."""

import dataclasses

import pytest
from support import corpus

from scholarfolio.bibliography.library import read_library
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.text import Text
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.ris import ris
from scholarfolio.references.style import citation
from scholarfolio.sources.exported_file import read_records

#: What belongs to a site or its .bib file, and not to the paper.
OF_THE_SITE = {"location", "files", "fields", "entry_type", "link_lines"}
EVERY_FIELD = r"""
  author = {Okafor, Ada and Eze, Jr., Obi and van der Roe, Jan and {Marsh Watch, North} and 王小明
    and others},
  editor = {Wen, Li and Group, Ed}, translator = {Park, Jo}, bookauthor = {Vale, Chris and Plato},
  collaboration = {TIDE}, date = {2024-05-06}, maintitle = {Collected Tides}, issuetitle = {Mud},
  origdate = {1901}, origtitle = {Gezeiten}, origpublisher = {Alt}, origlocation = {Kiel},
  volume = {3}, volumes = {5}, number = {7}, pages = {12-1--12-9}, chapter = {4},
  series = {Shore Notes}, edition = {2}, version = {1.2}, publisher = {Example Press},
  address = {Hull}, isbn = {978-0-00-000000-2}, issn = {0000-0000}, pmid = {99000001},
  url = {https://example.org/a?b=1&c=2}, abstract = {Up 5\% \& down.}, note = {Invited},
  keywords = {deep water; mud, wet}, category = {Essays}, langid = {spanish},
"""
ENTRIES = {
    "book": "book{k, type = {Atlas},",
    "journal": "article{k, journal = {Tide Notes}, eprint = {2401.01234}, archiveprefix = {arXiv},",
    "conference": "inproceedings{k, booktitle = {Shore Days}, type = {Poster},",
    "chapter": "incollection{k, booktitle = {Sea Songs},",
    "preprint": "misc{k, journal = {bioRxiv},",
    "report": "techreport{k, institution = {Tide School}, type = {Discussion paper},",
    "thesis": "thesis{k, school = {Tide School}, type = {Habilitation},",
    "review": "review{k, journal = {Tide Notes},",
    "dataset": "dataset{k, journal = {Tide Archive},",
    "software": "software{k, journal = {Tide Forge},",
    "patent": "patent{k, type = {patreqde},",
    "other": "misc{k, journal = {Radio Hull}, type = {Interview},",
    "manuscript": "article{k, journal = {Tide Notes}, pubstate = {submitted},",
}


def facts(paper):
    values = {field.name: getattr(paper, field.name) for field in dataclasses.fields(Paper)}
    return {
        name: value.plain if isinstance(value, Text) else value
        for name, value in values.items()
        if name not in OF_THE_SITE
    }


def exported_and_added(site, bib):
    site.write({"refs.bib": bib})
    before = {paper.key: facts(paper) for paper in site.papers}
    site.ok("export", "publications", "../all.ris", "--person", "all")
    site.write({"refs.bib": ""})
    site.ok("add", "../all.ris")
    return before, {paper.key: facts(paper) for paper in site.papers}


@pytest.mark.parametrize("fields", [EVERY_FIELD, "author = {Ada Okafor}, year = 2024,"])
def test_every_type_survives_with_every_field(site, fields):
    bib = "".join(
        f"@{start.replace('{k,', '{' + type + ',')} title = {{On a {type}, \\$5 <a.}},"
        f"{fields.replace('99000001', str(n))} doi = {{10.5555/{type}}}}}\n"
        for n, (type, start) in enumerate(ENTRIES.items(), 1)
    )
    before, after = exported_and_added(site, bib)
    assert {key: each["type"] for key, each in before.items()} == {t: t for t in PAPER_TYPES}
    for key in before:
        assert after[key] == before[key]


def test_odd_dates_names_and_pages_survive(site):
    entries = [
        "article{key-a, journal = {J}, year = {in press}, author = {Ada Okafor}",
        "article{key-b, journal = {J}, year = 2027, pubstate = {forthcoming}, author = {Ada Okafor}",
        "software{key-c, year = {2019-present}, author = {{The Tide Team}}",
        "dataset{key-d, year = {2019--2021}, author = {Ada Okafor}",
        "article{key-e, journal = {J}, year = 2020, month = {Spring}, pages = {1--5, 9}, author = {Li}",
        "book{key-f, year = 2020, pages = 300, editor = {Ada Okafor and others}",
        "mastersthesis{key-g, year = 2020, school = {Tide School}, author = {Ada Okafor}",
        "phdthesis{key-h, year = 2020, school = {Tide School}, author = {Ada Okafor}",
        "article{key-i, journal = {J}, year = 2020, pages = {e00920-16}, author = {Ada Okafor}",
        "misc{key-j, year = 2024, eprint = {2401.01234}, archiveprefix = {arXiv}, author = {Li Wen}",
        "patent{key-k, year = 2020, number = {11222333}, type = {patentus}, author = {Li Wen}",
        "unpublished{key-l, note = {In preparation}, author = {Li Wen}",
    ]
    bib = "".join(f"@{each}, title = {{Work {n}}}}}\n" for n, each in enumerate(entries))
    before, after = exported_and_added(site, bib)
    assert len(before) == len(entries)
    assert after == before


def test_real_papers_keep_their_reference():
    folder = corpus("bib-real")
    papers = [p for bib in folder.glob("*.bib") for p in read_library(folder, [bib.name]).papers]
    drafts, problems = read_records(ris(papers), "all.ris")
    assert (len(drafts), problems) == (675, [])
    for paper, draft in zip(papers, drafts, strict=True):
        before, after = (citation(HouseStyle(Labels()), each) for each in (paper, draft.paper))
        assert after.plain == before.plain


@pytest.mark.parametrize(
    ("type", "lines"),
    [
        ("book", "A3 Wen, Li|A4 Park, Jo|T2 Shore Notes|M1 7|NV 5|OP Gezeiten|ET 2"),
        ("chapter", "A2 Wen, Li|C2 Vale, Chris|T2 Sea Songs|T3 Shore Notes|SV 7|SE 4"),
        ("conference", "A2 Wen, Li|C3 Shore Days|T2 Shore Days|N1 Translator: Park, Jo"),
        ("report", "SN 7|T2 Shore Notes|PB Tide School|M3 Discussion paper"),
        ("patent", "SN DE 7"),
        (
            "journal",
            "AU Marsh Watch, North,|AU Eze, Obi, Jr.|SN 0000-0000|LA spanish|IS 7|SP 12-1|EP 12-9",
        ),
    ],
)
def test_each_value_is_written_where_zotero_reads_it(site, type, lines):
    site.write({"refs.bib": f"@{ENTRIES[type]} title = {{T}}, {EVERY_FIELD}}}"})
    written = ris(site.papers).replace("  - ", " ").splitlines()
    assert set(lines.split("|")) <= set(written)


def added(site, lines, gap="  - "):
    record = f"TY {lines}|TI Tides|ER ".split("|")
    site.write({"a.ris": "".join(line.replace(" ", gap, 1) + "\n" for line in record)})
    site.ok("add", "a.ris")
    (paper,) = site.papers
    names = ("authors", "editors", "translators", "book_authors")
    return facts(paper) | {n: "; ".join(a.display for a in getattr(paper, n)) for n in names}


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        ("THES|M3 Bachelor's thesis", {"genre": "Bachelor's thesis"}),
        ("THES|M3 D.Phil.", {"genre": "D.Phil. thesis"}),
        ("THES|M3 Habilitationsschrift", {"genre": "Habilitationsschrift"}),
        ("THES|M3 Ph.D.|A3 Roe, Jan", {"genre": "PhD thesis", "editors": ""}),
        ("THES|M3 Thesis|VL M.Sc.", {"genre": "Master's thesis", "volume": ""}),
        ("THES|PB Tide School|T2 Physics", {"genre": "Thesis", "venue": "Tide School"}),
        ("JOUR|AU van der Roe J H K|AU Li W Jr", {"authors": "J. H. K. van der Roe; W. Li Jr"}),
        ("CHAP|A2 Roe, Ed|A2 Wen, Li, Ed.|A2 Jo Park [Hrsg.]", {"editors": "Ed Roe; Li Wen; Jo Park"}),
        ("BOOK|AU Wen, Li (eds.)|AU Park, Jo, trans.", {"editors": "Li Wen", "translators": "Jo Park"}),
        ("BOOK|AU Wen, Li|A2 Roe, Jan|A3 Park, Jo", {"editors": "Jo Park"}),
        ("JOUR|A1 Roe, Li|AU Roe, Jan|A1 Roe, J.", {"authors": "Li Roe; Jan Roe"}),
        ("BOOK|A2 Roe, Jan", {"editors": "Jan Roe"}),
        ("EBOOK|AU Wen, Li|A2 Roe, Jan|A3 Park, Jo", {"editors": "Jan Roe"}),
        ("EDBOOK|AU Wen, Li|A2 Roe, Jan", {"authors": "", "editors": "Li Wen"}),
        ("BOOK|T2 Shores|M1 4|NV 2|SP 300", {"series": "Shores", "number": "4", "volumes": "2", "pages": ""}),
        ("BOOK|OP 1901", {"original": ("1901", "", "", "")}),
        ("CHAP|A3 Roe, Jan|C2 Wen, Li|IS 3", {"editors": "", "book_authors": "Li Wen", "volumes": "3"}),
        ("CHAP|DB Scopus|C2 99000001|IS 3", {"book_authors": "", "volumes": "", "number": "3"}),
        ("CONF|T2 Shore Days|C3 Proc. Shore|A4 Roe, Jan", {"venue": "Proc. Shore", "translators": ""}),
        ("RPRT|AU Wen, Li|A2 Roe, Jan|A4 Department of Mud", {"editors": "", "translators": ""}),
        ("RPRT|SN 2020-0017|T2 Mud Papers", {"number": "2020-0017", "series": "Mud Papers"}),
        ("RPRT|SN 1234-5678|IS 17", {"number": "17"}),
        ("RPRT|SN 978-0-00-000000-2", {"number": ""}),
        ("PAT|AU Wen, Li|A2 USPTO|SN 11222333|C3 US", {"number": "US 11222333", "editors": ""}),
        ("PAT|IS EP1234567|M1 20/123", {"number": "EP1234567"}),
        ("PAT|A2 USPTO", {"editors": ""}),
        ("DATA|ET 2.1|A4 Roe, Jan", {"version": "2.1", "translators": ""}),
        ("JOUR|T2 J|PY Forthcoming", {"status": "forthcoming"}),
        ("JOUR|T2 J|PY 2026 (in press)", {"status": "in press", "type": "journal"}),
        ("JOUR|T2 J|PY 2026|M3 Article in Press", {"status": "in press"}),
        ("JOUR|T2 J|N1 In press", {"status": "in press"}),
        ("JOUR|T2 J|N1 In press|VL 4|PY 2020", {"status": ""}),
        ("JOUR|T2 J|M3 Book Review", {"type": "review"}),
        ("JOUR|T2 J|M3 Review|ET 2020/01/02", {"type": "journal", "edition": "", "genre": ""}),
        ("UNPB|M3 Preprint|PY 2020", {"type": "preprint"}),
    ],
)  # fmt: skip
def test_a_tag_means_what_its_type_says(site, lines, wanted):
    found = added(site, lines)
    assert {name: found[name] for name in wanted} == wanted


@pytest.mark.parametrize("gap", [" - ", "\t- ", "   - ", "\xa0\xa0-\xa0"])
def test_any_spacing_of_a_tag(site, gap):
    found = added(site, "JOUR|AU Wen, Li|N1 private|U1 private|JO J|XY private|SP 4", gap)
    assert (found["authors"], found["venue"], found["pages"]) == ("Li Wen", "J", "4")
    assert "private" not in site.bib


def test_a_line_that_only_looks_like_a_tag_continues_the_text(site):
    assert added(site, "JOUR|AB Tides and\nUS - UK trade")["abstract"] == "Tides and US - UK trade"


def test_what_a_reference_manager_added_to_our_record_stays_private(site):
    added(site, "JOUR|T2 J|DP scholarfolio|N1 Note: private|KW private|ID 12")
    assert "private" not in site.bib
