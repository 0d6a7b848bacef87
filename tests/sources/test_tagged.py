""".ris and .nbib files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loopback import invented

from scholarfolio.sources.exported_file import read_records


def names(people):
    return [person.display for person in people]


def test_ris(site, server):
    site.write({"export.ris": invented("export.ris")})
    site.ok("add", "export.ris")
    article, chapter, thesis, talk, preprint = site.papers
    assert article.title.plain == "Tides in Spartina marshes: a ten-year record"
    assert names(article.authors) == ["AN Okafor", "Obi Eze Jr.", "Marsh Watch"]
    assert (article.venue.plain, article.editors) == ("Examples & Counterexamples", ())
    assert (article.date.iso, article.volume, article.pages) == ("2024-09", "7", "101–118")
    assert (article.doi, article.url, article.tags) == ("10.5555/tides.2024.7", "", ())
    assert article.abstract.plain == "Uptake rose. Then it fell."
    assert dict(article.fields)["pmid"] == "99000001"
    assert (chapter.type, chapter.venue.plain) == ("chapter", "Handbook of Shores")
    assert (names(chapter.editors), chapter.isbn) == (["Jan Roe"], "978-0-00-000000-2")
    assert (thesis.genre, thesis.venue.plain) == ("Master's thesis", "Example University")
    assert (thesis.date.iso, thesis.pages) == ("2019-06", "")
    assert thesis.url == "https://example.org/mud?a=1;b=2"
    assert (talk.type, talk.venue.plain) == ("conference", "Proceedings of Shore Days")
    assert (preprint.type, preprint.arxiv) == ("preprint", "2401.01234")
    assert "private" not in site.bib
    assert server.requests == []


def test_the_habits_of_refworks_and_publishers(site):
    records = [
        "JOUR\nT1  - Ebb\nA1  - van Roe, null\nA1  - Eze, Obi,D.\nJF  - Examples\nEP  - e0144\n"
        "UR  - https://example.org/ebb https://pubmed.ncbi.nlm.nih.gov/99000001/",
        "CONF\nTI  - Flow\nID  - 10.1007/000-0_28",
        "JOUR\nTI  - Foam\nL3  - 10.5555/foam",
        "CONF\nTI  - Mud\nID  - 10.5555/1.2",
    ]
    site.write({"a.ris": "".join(f"TY  - {record}\nER  - \n" for record in records)})
    site.write({"a.nbib": "PMID- 9\nTI  - Sand.\nLID - S00-1 [pii]\nLID - e123 [pii]\n"})
    site.ok("add", "a.ris", "a.nbib")
    ebb, *others, sand = site.papers
    assert names(ebb.authors) == ["van Roe", "Obi D. Eze"]
    assert (ebb.pages, ebb.url) == ("e0144", "https://example.org/ebb")
    assert dict(ebb.fields)["pmid"] == "99000001"
    assert [paper.doi for paper in others] == ["10.1007/000-0_28", "10.5555/foam", ""]
    assert sand.pages == "e123"


def test_nbib(site):
    site.write({"pubmed-set.txt": invented("export.nbib")})
    site.ok("add", "pubmed-set.txt")
    article, chapter = site.papers
    assert article.title.plain == "Tides of CO2 in marshes at p < 0.05 & 100%: a ten-year record"
    team = "Marsh Watchers of the North, South and West"
    assert [a.family for a in article.authors] == ["Okafor", team, "Eze", "van der Roe"]
    assert (article.authors[0].given, article.authors[2].suffix) == ("Ada N", "Jr")
    assert (article.venue.plain, article.date.iso) == ("Examples", "2024-03")
    assert (article.pages, article.doi) == ("1101–1118", "10.5555/tides.2024.7")
    assert article.abstract.plain == "BACKGROUND: Uptake rose. RESULTS: It fell."
    assert (chapter.type, chapter.venue.plain) == ("chapter", "Handbook of Shores")
    assert (names(chapter.authors), names(chapter.editors)) == (["Li Wen"], ["Jan Roe"])
    assert "2 already there" in site.ok("add", "pmid:99000003", "PMC9900002").out


@pytest.mark.parametrize("name", ["export.ris", "export.nbib"])
@pytest.mark.parametrize("end", [b"\r\n", b"\r", b"\r\r\n"])
def test_line_ends_and_a_byte_order_mark_change_nothing(site, name, end):
    site.write({name: invented(name)})
    site.ok("add", name)
    clean = site.bib
    site.write({"refs.bib": "", name: b"\xef\xbb\xbf" + invented(name).replace(b"\n", end)})
    site.ok("add", name)
    assert site.bib == clean


def test_a_damaged_record_is_named_and_never_merges_with_the_next(site):
    records = ["TI  - No end", "TI  - Whole\nER  -", "AU  - Wen, Li\nER  -", "TI  - Cut o"]
    site.write({"a.ris": "\n".join(f"TY  - JOUR\n{record}" for record in records)})
    result = site.run("add", "a.ris")
    assert result.status == 1
    assert [line.split(" ")[0] for line in result.err.splitlines()[-3:]] == [
        "a.ris:1:",
        "a.ris:6:",
        "a.ris:9:",
    ]
    assert [paper.title.plain for paper in site.papers] == ["Whole"]


@pytest.mark.parametrize(
    ("name", "first_line"), [("export.ris", b"TY  - CHAP"), ("export.nbib", b"PMID- 99000003")]
)
def test_a_record_without_its_first_line_is_not_lost_in_silence(site, name, first_line):
    site.write({name: invented(name).replace(first_line, b"")})
    assert "runs into one that lacks its first line" in site.run("add", name).err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ris", b"", "holds no RIS entry"),
        ("a.nbib", b"<!DOCTYPE html><p>Sign in", "holds no PubMed entry"),
        (
            "a.ris",
            "TY  - JOUR\nTI  - Zoë\nER  -".encode("cp1252"),
            "a.ris:2: this file is not UTF-8",
        ),
    ],
)
def test_a_file_without_records(site, name, content, cause):
    site.write({name: content})
    result = site.run("add", name)
    assert (result.status, site.bib) == (1, "")
    assert cause in result.err


TAGS = "TY ER PMID END TI AU FAU CN A2 DO AID UR PY DP SN SP PG DB C2 XX".split()  # noqa: SIM905
LINES = st.lists(
    st.builds("{:<4}- {}".format, st.sampled_from(TAGS), st.text("ab1 ,-/{}\\%", max_size=8))
    | st.text(" ab-", max_size=8)
)


@pytest.mark.parametrize("start", ["TY  - ", "PMID- "])
@given(LINES)
def test_every_record_gives_an_entry_or_a_problem(start, lines):
    if start == "PMID- ":  # A file with any RIS in it is read as RIS.
        lines = [line for line in lines if not line.startswith("TY")]
    lines = [f"{start}1", *lines]
    drafts, problems = read_records("\n".join(lines), "a")
    assert len(drafts) + len(problems) == sum(line.startswith(start) for line in lines)
