"""The syntax of a file: forms that are as good as a clean one, and faults that are named."""

import unicodedata
from dataclasses import replace

import pytest

from scholarfolio.bibliography.bibtex_out import bibtex_of
from scholarfolio.bibliography.keys import slug_for
from scholarfolio.bibliography.library import parse_library, read_library
from scholarfolio.bibliography.syntax.entries import split_entries

CLEAN = """\
@article{a,
  author = {Okafor, Adé},
  title = {Owls in Barns},
  year = {2020}
}
@book{b,
  title = {Bats},
  pages = {1--9},
}
"""
AFTER = "\n@misc{after, title = {After}, year = 2021}\n"


def placeless(library):
    return [replace(paper, location=None) for paper in library.papers]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " "),
        CLEAN.replace("\n", "\n\n\t"),
        CLEAN.replace("\n}", "\n},"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("{a,", "(a,").replace("{b,", " (\n b ,").replace("\n}", "\n)"),
        CLEAN.replace("{Owls in Barns}", "“Owls in Barns”").replace("{2020}", "„2020“"),
        CLEAN.replace("{1--9}", "1--9").replace("{2020}", "2020"),
        CLEAN.replace("Owls", "Ow\x02l\xads\u200b") + "\x1a",
        CLEAN.replace("},\n", "},,\n"),
        CLEAN.replace("{a,", "{a, % the first"),
        CLEAN.replace("year", "% @misc{old, title = {Old}},\n YEAR"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN + "@comment{\n@misc{c, title = {Hidden}}\n}",
        CLEAN + "%@misc{c,\n  title = {Hidden},\n}",
        "Use @article (not @misc), or ask ada@example.org (Ada).\n" + CLEAN,
    ],
)
def test_other_spellings_of_a_clean_file(read, text):
    assert read(text).problems == ()
    assert placeless(read(text)) == placeless(read(CLEAN))


@pytest.mark.parametrize("line", ["@mentions (and tags) count", "@misc{x, title = {X}}"])
def test_an_at_sign_may_start_a_line_of_an_abstract(read, line):
    library = read(f"@misc{{k, title = {{T}}, abstract = {{See\n{line}\n}}, year = 2020}}{AFTER}")
    assert library.problems == ()
    assert [(paper.key, paper.year) for paper in library.papers] == [("k", 2020), ("after", 2021)]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("{Owls in Barns}", "{Owls in {Barns}", 3, "unbalanced braces in its title"),
        ("{Owls in Barns}", "{Owls in Barns}}", 3, "unbalanced braces in its title"),
        ("{Owls in Barns}", "{Owls} in Barns}", 3, "unbalanced braces in its title"),
        ("{Owls in Barns}", '"Owls in Barns', 3, "unbalanced quotes"),
        ("{Owls in Barns}", "Owls in Barns", 3, "no braces around its title"),
        ("Barns},", "Barns}", 3, "no comma after its title"),
        ("Barns},", "Barns};", 3, "its title"),
        ("{2020}\n}", "{2020}\n", 1, "never closed"),
        ("{2020}", "{2020", 1, "never closed"),
        ("{a,", "{a", 1, "no comma after its key"),
        ("{a,", "{,", 1, "no key"),
        ("{a,", "{", 1, "no key"),
        ("  year", "  oops\n  year", 4, '"oops" where a field should be'),
        ("  year", "  title = {Other},\n  year", 4, "second, different title"),
        ("  year", "  jounral = {J},\n  year", 4, 'did you mean "journal"'),
    ],
)
def test_a_fault_is_named_once_and_loses_nothing(read, old, new, line, words):
    library = read(CLEAN.replace(old, new))
    (problem,) = library.problems
    assert (problem.location.line, words in problem.message) == (line, True), problem
    first, second = library.papers
    assert (first.title.plain, first.year, first.authors[0].given) == ("Owls in Barns", 2020, "Adé")
    assert second.title.plain == "Bats"


def test_an_entry_without_its_at_sign_is_reported(read):
    (problem,) = read(CLEAN.replace("@book", "book")).problems
    assert str(problem).startswith("refs.bib:7: this field is outside any entry")


def test_an_entry_without_a_title_is_shown_by_its_key(read):
    library = read("@misc{okafor2024, year = 2024}")
    assert list(map(str, library.problems)) == ['refs.bib:1: "okafor2024" has no title; add one']
    assert library.papers[0].title.plain == "okafor2024"


def test_offsets_are_those_of_the_text_as_given():
    text = '\ufeff@string{j = "J"}\r\n@misc{k,\r\n A = {x} ,\r\n b = j # "y",\r\n c = 3\r\n}\r\n'
    (entry,), problems = split_entries(text, "refs.bib")
    assert (problems, entry.line, entry.fields) == ([], 2, {"a": "x", "b": "Jy", "c": "3"})
    assert [text[slice(*span)] for span in entry.spans.values()] == ["{x}", 'j # "y"', "3"]
    assert text[entry.start : entry.end] == text[text.index("@misc") : -2]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf8_says_how_to_save_it(tmp_path, encoding):
    (tmp_path / "refs.bib").write_bytes(CLEAN.encode(encoding))
    (tmp_path / "more.bib").write_text(AFTER)
    library = read_library(tmp_path, ["refs.bib", "more.bib"])
    (problem,) = library.problems
    assert problem.location.line == (2 if encoding == "cp1252" else 1)
    assert "not UTF-8" in problem.message
    assert [paper.key for paper in library.papers] == ["after"]


@pytest.mark.parametrize(
    "text", ["TY  - JOUR\nTI  - Owls\nER  -", '[{"title": "Owls"}]', "\0".join(CLEAN)]
)
def test_another_format_is_not_taken_for_an_empty_file(read, text):
    assert any("not BibTeX" in problem.message for problem in read(text).problems)
    assert read("% Paste your entries here.\n").problems == ()


def test_macros_commands_and_inheritance_cross_files():
    library = parse_library(
        {
            "refs.bib": r"""@string{me = "Okafor, Ada"}
                @inproceedings{a, author = me, title = {\sys{2} at \lab}, note = later,
                  crossref = {VOL}, xdata = {press}}""",
            "people/li/refs.bib": r"""@string{me = "Li, Wen"} @string{later = "Late"}
                @preamble{"\newcommand{\sys}[1]{\textsc{Burrow}#1} \def\lab{the Lab}"}
                @xdata{press, publisher = {Quayside}}
                @proceedings{vol, editor = me, title = {Ropes}, year = 2017, doi = {10.5555/v}}""",
        }
    )
    part, volume = library.papers
    assert library.problems == ()
    assert (part.title.plain, part.note.plain) == ("Burrow2 at the Lab", "Late")
    assert (part.authors[0].family, volume.editors[0].family) == ("Okafor", "Li")
    assert (part.venue.plain, part.year, part.publisher, part.doi) == (
        "Ropes",
        2017,
        "Quayside",
        "",
    )
    assert "crossref" not in bibtex_of(part) and "Ropes" in bibtex_of(part)


def test_a_missing_crossref_is_a_problem(read):
    (problem,) = read("@misc{a, title = {T},\n crossref = {gone}}").problems
    assert str(problem).startswith('refs.bib:2: "a" has the crossref "gone"')


def test_one_entry_in_two_files_is_one_paper_with_the_fields_of_both():
    library = parse_library(
        {"refs.bib": "@misc{a, title = {Owls}}", "b.bib": "@misc{A, title = {{O}wls}, abbr = {X}}"}
    )
    (paper,) = library.papers
    assert (library.problems, paper.files, paper.abbr) == ((), ("refs.bib", "b.bib"), "X")


@pytest.mark.parametrize(
    ("second", "keys", "words"),
    [
        ("@misc{A, title = {Bats}} @misc{a-2, title = {C}}", ["a", "A-3", "a-2"], "ignore case"),
        ("@misc{a, title = {Owls}, year = 2021}", ["a", "a-2"], "key of another work"),
        ("@misc{a, title = {Owls}, pages = {21}}", ["a"], "different pages"),
        ("@misc{b, title = {Bats}, doi = {10.5555/X}}", ["a", "b"], 'same DOI as "a"'),
        ("@misc{b, title = {Bats}, ids = {A}}", ["a", "b"], '"A" in its ids'),
    ],
)
def test_clashes(read, second, keys, words):
    library = read("@misc{a, title = {Owls}, pages = {12}, doi = {10.5555/x}}\n" + second)
    (problem,) = library.problems
    assert [paper.key for paper in library.papers] == keys
    assert (problem.location.line, words in problem.message) == (2, True)


def test_old_keys(paper):
    assert paper("ids = {old, Older:1}").old_keys == ("old", "Older:1")


def test_slugs_are_a_promise():
    assert slug_for("Okafor_2024-b") == "okafor_2024-b"
    assert slug_for("DBLP:conf/tide/Orrin19") == "dblp-conf-tide-orrin19-40eced28"
    assert slug_for("lönnqvist2022") == "lonnqvist2022-0d054d8f"
    keys = ["a:b", "a/b", "a-b", "../a-b", "..", "论文", "论", "x" * 300, "x" * 301, "CON"]
    slugs = [slug_for(key) for key in keys]
    assert len(set(slugs)) == len(keys) and max(map(len, slugs)) <= 100 and "con" not in slugs
