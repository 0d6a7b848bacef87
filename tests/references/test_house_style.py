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


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("inbook", "booktitle={B}, bookauthor={Marsh, Edith}", "In B, by Edith Marsh"),
        ("inbook", "author={Li, Wen}, booktitle={B}, bookauthor={Li, Wen}", "In B"),
        ("book", "maintitle={M}, mainsubtitle={N}, volume=2", "vol. 2 of M: N"),
        ("book", "maintitle={M}", "part of M"),
        ("incollection", "booktitle={B}, maintitle={M}, volume={II}", "In B, vol. II of M"),
        ("incollection", "maintitle={M}, volume=2", "In M, vol. 2"),
        ("mvbook", "volumes=4, date={2015/2018}", "4 vols., 2015–2018"),
        ("book", "origyear=1887, year=2019", "2019, first published: 1887"),
        ("book", "origdate={1887-03}, origtitle={O}, origpublisher={P}", "first published: O, P, 1887"),
        ("book", "author={Li, Wen}, editor={Park, Jo}, translator={Park, Jo}", "edited and translated by Jo Park"),
        ("article", "journal={J}, series=3, volume=12, pages={4--6}", "J, 3rd ser., 12, 4–6"),
        ("article", "journal={J}, series={oldseries}, volume=8", "J, o.s., 8"),
        ("article", "journal={J}, series={Fourth Series}, volume=8", "J, Fourth Series, 8"),
        ("article", "journal={J}, series={Advances in Tides and Waves}, volume=8", "J 8"),
        ("article", "journal={J}, volume=8, issuetitle={Ports}", "J 8, special issue: Ports"),
        ("patent", "type={patentde}, number=102", "Patent DE 102"),
        ("patent", "type={patreqeu}, number=102", "Patent application EP 102"),
        ("patent", "type={patentus}, number={US11222333B2}", "Patent US11222333B2"),
        ("patent", "location={countryuk and countryfr}, number=102", "Patent GB 102, FR"),
        ("inbook", "chapter={Mills}", "In T"),
        ("inbook", "chapter={Tidal Mills}", "In T"),
        ("inbook", "chapter={Civil}", "In T"),
        ("inbook", "chapter={3}", "ch. 3"),
        ("inbook", "chapter={Chapter Two}", "Chapter Two"),
        ("inbook", "chapter={3.2 and IV}", "3.2 and IV"),
        ("inproceedings", "pages={EGU22-4051}", "EGU22-4051"),
        ("inproceedings", "pages={EGU2020--11234}", "EGU2020-11234"),
        ("inproceedings", "pages={GT2019-90123}", "GT2019-90123"),
        ("inproceedings", "pages={SM11A-01}", "SM11A-01"),
        ("inproceedings", "pages={2001-0123}", "2001-0123"),
        ("inproceedings", "pages={045001-1}", "045001-1"),
        ("inproceedings", "pages={145-67}", "pp. 145–67"),
        ("inproceedings", "eid={L12-3}", "L12-3"),
        ("book", "origdate={-0379}", "first published: 380 BCE"),
        ("book", "volume=2, part=1", "vol. 2.1"),
        ("patent", "location={Germany}, number=102, holder={{Acme}}", "Patent DE 102, Acme"),
        ("patent", "nationality={United States}, number=102", "Patent US 102"),
        ("inproceedings", "pages={S98-102}", "pp. S98–102"),
        ("inproceedings", "pages={ICP12-ICP15}", "pp. ICP12–ICP15"),
    ],
)  # fmt: skip
def test_no_fact_of_the_humanities_is_lost_or_misread(paper, type, fields, expected):
    assert HouseStyle(Labels()).details(paper(fields, type)).plain == expected


def test_a_part_of_anothers_book_names_that_author(read):
    book = "@book{b, author={Marsh, Edith}, title={B}, year=2020}"
    part = read(f"@inbook{{a, author={{Li, Wen}}, title={{A}}, crossref={{b}}}}\n{book}").papers[0]
    assert details(part, LABELS).plain == "In B, by Edith Marsh, 2020"


def test_a_role_that_no_reference_shows_draws_a_note(read):
    (note,) = read("@book{b, title={B}, commentator={Li, Wen}}").problems
    assert (note.kind, '"commentator" is not shown' in note.message) == ("note", True)
