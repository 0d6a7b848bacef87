"""References and CSL-JSON."""

import pytest

from scholarfolio.i18n.labels import Labels
from scholarfolio.references.house import HouseStyle, details, legend

LABELS = Labels()


def names(paper, ours=(), limit=10):
    return HouseStyle(LABELS).reference(paper, dict.fromkeys(ours, "id"), limit).authors.plain


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("article", "", ""),
        ("article", "journal={J}, volume=12, number=3, pages={45 - 67}, year=2020, publisher={P}",
         "*J* 12(3), 45–67, 2020"),
        ("article", "journal={J,}, volume={}, pages={n/a--n/a}, year={in press}", "*J*, in press"),
        ("article", "journal={Submitted to J}", "*J*, submitted"),
        ("article", "journal={arXiv preprint arXiv:2020.01234}, year=2020",
         "*arXiv*:2020.01234, 2020"),
        ("article", "journal={bioRxiv}, pages={2023--08}, year=2023", "*bioRxiv*, 2023"),
        ("inproceedings", "booktitle={Proc. ACM Owls 2020}, publisher={ACM}, pages={7}, year=2020",
         "*Proc. ACM Owls 2020*, p. 7"),
        ("incollection", "author={A B}, booktitle={Walls}, editor={Li, Wen and Park, Jo}, "
         "edition=2, series={S}, volume=4, pages={1--9}, publisher={Q}, address={Cham}, year=2020",
         "In *Walls*, edited by Wen Li and Jo Park, 2nd ed., S 4, pp. 1–9, Q, Cham, 2020"),
        ("book", "author={A B}, translator={Li, Wen}, publisher={Q}, pages={320}",
         "translated by Wen Li, Q"),
        ("phdthesis", "school={Example University}, year=2017",
         "PhD thesis, Example University, 2017"),
        ("phdthesis", "journal={PhD Thesis}", "PhD Thesis"),
        ("thesis", "type={mathesis}, institution={U}, publisher={U}", "Master's thesis, U"),
        ("techreport", "institution={CERN}, number={TR-7}", "Technical report TR-7, CERN"),
        ("software", "version={1.2}, publisher={Zenodo}", "Software, version 1.2, Zenodo"),
        ("patent", "number={US 1,234}", "Patent US 1,234"),
        ("misc", r"howpublished={Available at \url{https://example.org}}, year=2020", "2020"),
    ],
)  # fmt: skip
def test_details(paper, type, fields, expected):
    spans = details(paper(fields, type), LABELS).spans
    assert "".join(f"*{s.plain}*" if s.kind == "emph" else s.plain for s in spans) == expected


def test_words_go_through_labels(paper):
    labels = Labels("de", {"PhD thesis": "Dissertation", "in press": "im Druck"})
    assert details(paper("year={in press}", "phdthesis"), labels).plain == "Dissertation, im Druck"


def test_a_long_list_is_folded_around_our_own(paper):
    found = paper("author = {" + " and ".join(f"N{n}x, Ada" for n in range(3000)) + "}")
    ours = {found.authors[6], found.authors[1500]}
    assert (
        names(found, ours).replace("Ada ", "")
        == "N0x, N1x, N2x, N3x, N4x, N5x, N6x, 1493 more, N1500x, 1498 more, N2999x"
    )
    assert names(found, ours, limit=None).count("Ada") == 3000


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("", ""),
        ("editor = {Li, Wen}", "Wen Li (ed.)"),
        ("editor = {Li, Wen and Park, Jo}", "Wen Li, Jo Park (eds.)"),
        (
            "author = {Li, Wen and others}, collaboration = {OWL}",
            "Wen Li et al. (OWL Collaboration)",
        ),
        ("author = {{OWL Collaboration}}, collaboration = {OWL}", "OWL Collaboration"),
        ("author = {Li*, Wen}, author+an = {1=Equal, corresponding}", "Wen Li*†"),
    ],
)
def test_bylines(paper, fields, expected):
    assert names(paper(fields)) == expected


def test_a_symbol_means_one_thing_on_every_paper(read):
    papers = read(
        """@misc{a, title={A}, author={Li, W and Park‡, J}, author+an={1=student}}
        @misc{b, title={B}, author={Li, W and Park, J}, author+an={1=presenter; 2=student,equal}}"""
    ).papers
    assert [names(paper) for paper in papers] == ["W Li§, J Park‡", "W Li¶, J Park§*"]
    assert legend(papers, LABELS) == [
        ("*", "Equal contribution"),
        ("§", "student"),
        ("¶", "presenter"),
    ]
    assert legend(papers[:1], LABELS) == [("§", "student")]
