"""Researchers' own files, read in place."""

import csv
import re
from dataclasses import replace

import pytest
from pybtex.database import parse_string
from support import corpus

from scholarfolio.bibliography.bibtex_out import bibtex_of
from scholarfolio.bibliography.library import parse_library, read_library
from scholarfolio.content.authorship import match_papers, near_misses
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.references.house import details

RESIDUE = re.compile(r"[\\{}$\ue000-\uf8ff]|</?\w+>|&#?\w+;|--|``")
STRAY = re.compile(r"^[\s,.]|[\s,]$|, ?,|\(\)|  ")


@pytest.fixture(scope="module")
def real():
    root = corpus("bib-real")
    rows = csv.DictReader((root / "SOURCES.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    return [(row, read_library(root, [row["file"]])) for row in rows]


@pytest.fixture(scope="module")
def papers(real):
    return [paper for _, library in real for paper in library.papers]


def test_every_entry_is_read(real, papers):
    assert [len(library.papers) for _, library in real] == [int(row["entries"]) for row, _ in real]
    assert len(papers) == 675


def test_the_only_problems_are_real_faults(real):
    messages = [problem.message for _, library in real for problem in library.problems]
    causes = ("has the same DOI", "but a DOI starts", "already the key")
    assert [sum(cause in message for message in messages) for cause in causes] == [5, 3, 1]
    assert sum("is not shown, in this entry" in message for message in messages) == 3
    assert len(messages) == 12


def test_no_residue_or_stray_punctuation(papers):
    for paper in papers:
        reference = details(paper, Labels()).plain
        names = [person.display for person in paper.authors + paper.editors]
        for text in (paper.title.plain, reference, *names):
            assert not RESIDUE.search(text), (paper.key, text)
        assert not STRAY.search(reference), (paper.key, reference)


def test_owners_are_recognised_given_the_suggested_aliases(real):
    # With a second researcher, a paper has to be recognised by name.
    other = Person("other", "Zed Quill", Location("index.md"), "people/other")
    for row, library in real:
        owner = replace(other, id="owner", name=row["owner"], folder="people/owner")
        people = [owner, other]
        misses = near_misses(library.papers, people, match_papers(library.papers, people))
        people[0] = replace(owner, aliases=tuple(miss.name for miss in misses))
        names = match_papers(library.papers, people).names
        found = sum(bool(paper.authors and names[paper.key]) for paper in library.papers)
        assert 0.95 <= found / int(row["entries_by_owner"]) <= 1, row["file"]


def test_the_offered_bibtex_reads_back_as_the_same_reference(papers):
    def reference(paper):
        names = [(a.given, a.family) for a in paper.authors + paper.editors]
        facts = paper.key, paper.type, paper.date, paper.doi, paper.arxiv, paper.more_authors
        return paper.title, names, details(paper, Labels()), facts

    for paper in papers:
        again = parse_library({"offered.bib": bibtex_of(paper)})
        assert (again.problems, reference(again.papers[0])) == ((), reference(paper))
        (entry,) = parse_string(bibtex_of(paper), "bibtex").entries.values()
        assert len(entry.persons.get("author", ())) == len(paper.authors) + paper.more_authors
