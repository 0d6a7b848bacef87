"""Who has a paper that does not name them, on personal sites and in labs."""

import csv

import pytest
from support import corpus

from scholarfolio.bibliography.library import parse_library
from scholarfolio.content.authorship import authorship_hints, match_papers
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location


def member(id, name):
    return Person(id, name, Location(f"people/{id}/index.md"), f"people/{id}")


def root(name):
    return Person("me", name, Location("index.md"), "")


LI = member("li", "Li Wen")


def lists(people, *authors, more=None):
    """Each person's papers by their numbers, and the notes."""
    text = "\n".join(f"@misc{{{n}, title={{T{n}}}, author={{{a}}}}}" for n, a in enumerate(authors))
    papers = parse_library({"refs.bib": text, **(more or {})}).papers
    matches = match_papers(papers, people)
    found = {p.id: "".join(k for k, ids in matches.people.items() if p.id in ids) for p in people}
    return found, [note.message for note in authorship_hints(papers, people, matches)]


def test_a_labs_only_member_has_only_his_own():
    found, notes = lists([LI], "Li Wen", "Jo Park")
    assert found == {"li": "0"}
    assert notes == ['"1" (refs.bib:2) belongs to nobody: add an alias, or people = {id}?']


def test_a_student_takes_nothing_from_the_owner():
    authors = "Bill Okafor", "William Okafor and Li Wen", "{Tide Team}", "Li Wen and others"
    assert lists([root("Bill Okafor")], *authors)[0] == {"me": "0123"}
    own = {"people/li/refs.bib": "@misc{x, title={X}, author={Li Wen}}"}
    found, (alias, presumed) = lists([root("Bill Okafor"), LI], *authors, more=own)
    assert found == {"me": "0123", "li": "13x"}
    assert alias == "William Okafor is on 1 paper: add it to Bill Okafor's aliases?"
    assert presumed.startswith('Bill Okafor is given 2 papers without being named there ("2", "3")')


def test_people_confirms_or_removes_a_presumed_paper():
    authors = "Jo Park}, people={me", "Jo Park}, people={-me"
    found, (note,) = lists([root("Ada Okafor"), LI], *authors)
    assert found["me"] == "0" and note.startswith('"1" (refs.bib:2) belongs to nobody')


def test_in_a_groups_file_the_professor_has_those_that_name_her():
    found, _ = lists([root("Ada Okafor"), LI], "Ada Okafor", "Li Wen", "Jo Park", "Adam Okafor")
    assert found == {"me": "0", "li": "1"}


@pytest.mark.parametrize("people", [[root("Chris Vale"), LI], [member("me", "Chris Vale")]])
def test_a_similar_name_on_most_of_the_file_is_the_owners(people):
    found, notes = lists(people, *["Christopher Vale"] * 3, "Chris Vale", "Li Wen")
    assert found["me"] == "0123"
    assert "Christopher Vale is on 3 papers: add it to Chris Vale's aliases?" in notes


@pytest.mark.parametrize(
    ("authors", "is_hers"),
    [
        ("Brandt, Ilse and Moreau, Luc", False),
        ("Ada Brandt", False),
        ("Brandt, Ilse}, type={x}, editor={Jo Park", False),
        ("Brandt, Ilse}, editor={Ada Okafor-Lind", True),
        ("Brandt, Ilse}, people={me", True),
        ("Brandt, Ilse and others", True),
        ("Brandt, Ilse and {The Tide Consortium}", True),
        ("Brandt, Ilse}, collaboration={Tides", True),
        ("Okafor, A.", True),
        ("Okafro, Ada", True),
        ("Lind, Ada Okafor", True),
        ("Brandt, A. Okafor", True),
        ("Окафор, Ада", True),
        ("", True),
    ],
)
def test_a_strangers_paper_is_kept_out_with_a_problem(read, authors, is_hers):
    papers = read(f"@misc{{k, title={{T}}, author={{{authors}}}}}").papers
    matches = match_papers(papers, [root("Ada Okafor-Lind")])
    assert matches.people["k"] == (("me",) if is_hers else ())
    offers = ["aliases" in p.message and "people = {me}" in p.message for p in matches.problems]
    assert offers == ([] if is_hers else [True])


def test_disowning_a_strangers_paper_ends_the_problem(read):
    papers = read("@misc{k, title={T}, author={Ilse Brandt}, people={-me}}").papers
    assert match_papers(papers, [root("Ada Okafor")]).problems == ()


@pytest.mark.parametrize(
    ("name", "authors", "expected"),
    [
        ("Yi Lan", ["Lan, Y.-H.", "Lan Y-H", "Y.-h. Lan", "Lan, Y.‐H.", "Lan, Y.", "Lan, Y. H."], "45"),
        ("Yi-Hsuan Lan", ["Lan, Y.-H.", "Lan, Y.", "Lan, Y.-C."], "01"),
        ("Yi Hsuan Lan", ["Lan, Y.-H.", "Lan, Y.-C."], "0"),
        ("Xiaoming Lan", ["Lan, X.-M.", "Lan, X.-L."], "0"),
        ("Jean Roux", ["Roux, J.-P.", "Roux, J.-A.", "Roux, J."], "2"),
        ("J.-P. Roux", ["Roux, Jean", "Roux, Jean-Pierre"], "1"),
    ],
)  # fmt: skip
def test_hyphenated_initials_need_a_name_of_two_parts(name, authors, expected):
    assert lists([member("me", name), LI], *authors)[0]["me"] == expected


def test_a_lab_with_no_members_gets_one_note():
    assert len(lists([], "Li Wen", "Jo Park")[1]) == 1


@pytest.mark.parametrize(
    ("name", "authors", "expected"),
    [
        ("Wang Xiaoming", ["Wang, Xiaoming", "Xiao-Ming Wang", "Wang, X.", "Wang, Xin"], "012"),
        ("Dr. Kovács Éva", ["Kovacs, Eva"], "0"),
        ("Nguyen Van An", ["Nguyen, Van An"], "0"),
        ("Li Yang", ["Yang, Li", "Li, Yang"], "0"),
        ("Li Yang", ["Li, Y."], ""),
        ("Wen Li", ["Wen, Li"], ""),  # that is the other member
    ],
)
def test_a_name_written_family_first(name, authors, expected):
    assert lists([member("me", name), LI], *authors)[0]["me"] == expected


def test_real_lists_survive_a_student_and_a_lab_of_one_goes_by_name():
    folder = corpus("bib-real")
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        text = (folder / row["file"]).read_text("utf-8-sig")
        papers = parse_library({"refs.bib": text}).papers

        def count(*people, papers=papers):
            return sum("me" in ids for ids in match_papers(papers, people).people.values())

        # These two are a project's lists, with papers by other members alone.
        others = {"oa-datenpraxis.bib": 13, "oa-datenpraxis-prior.bib": 5}.get(row["file"], 0)
        theirs = count(root(row["owner"]), member("zed", "Zed Quill"))
        assert theirs == len(papers) - others, row["file"]
        assert count(member("me", "Zed Quill")) == 0, row["file"]
