"""Whose paper it is."""

import pytest

from scholarfolio.bibliography.library import parse_library
from scholarfolio.content.authorship import match_papers, near_misses
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location


def person(id, name, *aliases, **more):
    more = {"folder": f"people/{id}", **more}
    return Person(id, name, Location("index.md"), aliases=aliases, **more)


ADA, ADAM = person("ada", "Ada Okafor"), person("adam", "Adam Okafor")
OTHER = person("other", "Zed Quill")


def papers_by(*authors, fields="", file="refs.bib"):
    entries = (
        f"@misc{{k{n}, title={{T}}, author={{{a}}},\n{fields}}}" for n, a in enumerate(authors)
    )
    return parse_library({file: "\n".join(entries)}).papers


@pytest.mark.parametrize(
    ("names", "author", "is_them"),
    [
        (["Ada Okafor"], "OKAFOR*, Adá", True),
        (["Ada Okafor"], "Okafor AN", True),
        (["Ada Okafor"], "Ada N. Okafor", True),
        (["Ada Okafor"], "{Ada Okafor}", True),
        (["Dr. Ada N. Okafor, PhD"], "Okafor, Ada", True),
        (["Ada Okafor"], "N. Ada Okafor", False),
        (["Ada Okafor", "Ada N. Okafor"], "Ada B. Okafor", False),
        (["Ada Okafor", "A. Okafor"], "Adam Okafor", False),
        (["Ada Okafor", "Eze, Ada"], "A. Eze", True),
        (["Huawei Lin"], "Huan Lin", False),
        (["Yan Gao"], "Yang Ao", False),
        (["Zijian Zhang"], "Zhang, Zi-Jian", True),
        (["Zi Jian Zhang"], "Zhang, Zijian", True),
        (["Zi-Jian Zhang"], "Zhang, Zi", False),
        (["Jean-Pierre Roy"], "Roy, J.-P.", True),
        (["Jean-Pierre Roy"], "Roy, J.-L.", False),
        (["Lukasz van der Sondervik"], r"{\L}ukasz Van Der S{\o}ndervik", True),
        (["Kristof Van Beeck"], "Van Beeck, K.", True),
        (["Ana Prado-Quintal"], "Prado Quintal, Ana", True),
        (["Una O'Dwyer"], "O’Dwyer, U", True),
        (["Chen-Hsun (Jay) Chan"], "Chan, Jay", True),
        (["Wen Li", "李文"], "李, 文", True),
        (["Wen Li", "李 文"], "李文", True),
        (["Wen Li", "李文"], "李文华", False),
    ],
)
def test_names(names, author, is_them):
    matches = match_papers(papers_by(author), [person("me", *names), OTHER])
    assert (matches.people["k0"], matches.problems) == (("me",) * is_them, ())


def test_a_native_name_is_an_alias_and_people_without_pages_are_matched():
    people = [ADA, person("li", "Wen Li", native_name="李文", folder=None)]
    (paper,) = papers = papers_by("李文 and Jo Park")
    matches = match_papers(papers, people)
    assert matches.names["k0"] == {paper.authors[0]: "li"}
    assert matches.people["k0"] == ("li",)


def test_initials_that_fit_two_are_a_problem_naming_both():
    matches = match_papers(papers_by("Okafor, A."), [ADA, ADAM])
    assert matches.people["k0"] == ()
    assert "could be Ada Okafor or Adam Okafor" in matches.problems[0].message


@pytest.mark.parametrize(
    ("papers", "ada", "expected"),
    [
        (papers_by("Okafor, A."), person("ada", "Ada Okafor", "A. Okafor"), ("ada",)),
        (papers_by("Okafor, A.", fields="people={ada}"), ADA, ("ada",)),
        (papers_by("Okafor, A.", fields="people={-adam}"), ADA, ("ada",)),
        (papers_by("Okafor, A.", file="people/ada/refs.bib"), ADA, ("ada",)),
        (papers_by("Okafor, A. and Adam Okafor"), ADA, ("ada", "adam")),
    ],
)
def test_what_settles_them(papers, ada, expected):
    matches = match_papers(papers, [ada, ADAM])
    assert (matches.people["k0"], matches.problems) == (expected, ())
    assert matches.names["k0"][papers[0].authors[0]] == "ada"


def test_people_adds_removes_and_names_the_nearest_id():
    papers = papers_by("Adam Okafor", fields="people={ada, -adam, othr}")
    matches = match_papers(papers, [ADA, ADAM, OTHER])
    assert (matches.people["k0"], matches.names["k0"]) == (("ada",), {})
    assert list(map(str, matches.problems)) == [
        'refs.bib:2: "k0" names the unknown person "othr"; did you mean "other"?'
    ]


@pytest.mark.parametrize(
    ("author", "fields", "expected"),
    [
        ("Jo Park", "editor={Ada Okafor}", ()),
        ("", "editor={Ada Okafor}", ("ada",)),
        ("Jo Park", "translator={Ada Okafor}", ("ada",)),
    ],
)
def test_an_editor_counts_only_without_authors(author, fields, expected):
    assert match_papers(papers_by(author, fields=fields), [ADA, OTHER]).people["k0"] == expected


def test_two_people_read_as_one_are_a_problem():
    (problem,) = match_papers(papers_by("Wen Li, Ada Okafor"), [ADA, OTHER]).problems
    assert problem.message.startswith('"Wen Li, Ada Okafor" in "k0" reads as one person')


def test_near_misses():
    people = [ADA, person("jo", "Jo Müller"), person("lin", "Huawei Lin")]
    papers = papers_by(
        *["Adaeze Okafor"] * 2,
        *["Adaeze N. Okafor", "Okafor Ada", "Jo Mueller", "Ada Okafor-Eze", "Huan Lin"],
        *["Adam Okafor and Ada Okafor", "Adam Okafor"],  # a co-author, so somebody else
    )
    misses = near_misses(papers, people, match_papers(papers, people))
    assert [(miss.person.id, miss.name, len(miss.keys)) for miss in misses] == [
        ("ada", "Adaeze Okafor", 3),
        ("ada", "Ada Okafor-Eze", 1),
        ("ada", "Okafor Ada", 1),
        ("jo", "Jo Mueller", 1),
    ]
