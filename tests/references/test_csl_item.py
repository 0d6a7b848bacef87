"""A paper as CSL-JSON, in the variables that the CSL specification gives its facts."""

import pytest

from scholarfolio.references.csl.item import csl_item


def test_csl(paper):
    found = paper(
        """author = {van Li, Jr., Wen and {Owl Team}}, journal = {J}, number = 3, pages = {1--9},
        date = {2020-05}, arxiv = {2001.99901}, doi = {10.5555/x}""",
        title=r"\emph{Owls} at $\alpha$",
    )
    assert csl_item(found, "papers/k/", ("li",)) == {
        "id": "k",
        "type": "article-journal",
        "title": "Owls at α",
        "author": [{"family": "van Li", "given": "Wen", "suffix": "Jr."}, {"literal": "Owl Team"}],
        "issued": {"date-parts": [[2020, 5]]},
        "container-title": "J",
        "issue": "3",
        "page": "1-9",
        "DOI": "10.5555/x",
        "custom": {"page": "papers/k/", "people": ["li"], "arxiv": "2001.99901"},
    }
    thesis = csl_item(paper("school = {U}", "phdthesis"), "", ())
    assert (thesis["publisher"], thesis["genre"]) == ("U", "PhD thesis")


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        (
            "article",
            "journal = {arXiv preprint arXiv:2001.99901}",
            {
                "publisher": "arXiv",
                "number": "arXiv:2001.99901",
                "DOI": "10.48550/arXiv.2001.99901",
            },
        ),
        ("article", "journal = {bioRxiv}", {"publisher": "bioRxiv", "container-title": None}),
        ("article", "journal = {J}, pages = {2259--65}", {"page": "2259-2265"}),
        ("book", "pages = 300", {"number-of-pages": "300", "page": None}),
        ("book", "edition = {Second edition}", {"edition": "2"}),
        ("book", "series = {S}, number = 7", {"collection-title": "S", "collection-number": "7"}),
        ("inproceedings", "booktitle = {B}, number = 7", {"number": "7", "issue": None}),
        ("inproceedings", "booktitle = {B}, volume = 2, number = 7", {"issue": "7"}),
        ("dataset", "howpublished = {Zenodo}", {"publisher": "Zenodo", "genre": None}),
        ("misc", "howpublished = {A Blog}", {"container-title": None, "publisher": "A Blog"}),
        ("misc", "collaboration = {Owl}", {"author": [{"literal": "Owl Collaboration"}]}),
        ("article", "author = {Li, JC}", {"author": [{"family": "Li", "given": "J. C."}]}),
        ("book", "date = {2015/2018}", {"issued": {"date-parts": [[2015], [2018]]}}),
        (
            "book",
            "origdate = {1887-03-01/1889}",
            {"original-date": {"date-parts": [[1887], [1889]]}},
        ),
        ("book", "origyear = {ca. 1600}", {"original-date": {"literal": "ca. 1600"}}),
        ("book", "maintitle = {M}", {"title": "T", "container-title": "M"}),
        (
            "inbook",
            "booktitle = {B}, bookauthor = {{Team}}",
            {"container-author": [{"literal": "Team"}]},
        ),
        ("misc", "year = {Fall 2020}", {"issued": {"date-parts": [[2020]], "season": 3}}),
    ],
)
def test_each_fact_is_in_its_variable(paper, type, fields, expected):
    item = csl_item(paper(fields, type), "", ())
    assert {name: item.get(name) for name in expected} == expected
