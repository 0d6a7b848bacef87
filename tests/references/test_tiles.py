"""The tile of a paper that has no picture."""

import pytest
from support import CONF, build, write_files

LONG = "Very " * 15
#: An entry's type and fields, and the name on its tile.
CASES = [
    ("article", "journal={Nature}", "Nature"),
    ("article", "journal={Phys. Rev. Lett.}", "Phys. Rev. Lett."),
    ("article", "journal={Proceedings of the Royal Society}", "Proceedings of the Royal Society"),
    ("article", "journal={Journal of Tides (JoT)}", "JoT"),
    ("article", "journal={Journal of Tides (SCI)}", "Journal of Tides (SCI)"),
    ("article", f"journal={{Journal of {LONG}Long Names}}", "Journal article"),
    ("article", "journal={Gezeitenvierteljahresschrift}", "Journal article"),
    ("article", "journal={海洋学报}", "海洋学报"),
    ("article", 'journal={"Tides" < \\& Waves}', '"Tides" < & Waves'),
    ("article", "journal={Nature}, pubstate={submitted}", "Manuscript"),
    ("inproceedings", "booktitle={Proceedings of the 12th Tide Meeting 2024}", "Tide Meeting"),
    ("inproceedings", "booktitle={Conference on Tides (CoT 2024)}", "CoT"),
    ("inproceedings", "booktitle={Conference on Tides, ICT 2024, Leeds}", "ICT"),
    ("inproceedings", "booktitle={Conference on Tides}, series={TIDE '24}", "TIDE"),
    ("inproceedings", "booktitle={IEEE 2024 Tide Meeting}", "IEEE Tide Meeting"),
    ("inproceedings", "booktitle={NeurIPS 2024 Workshop on Tides}", "NeurIPS Workshop"),
    ("inproceedings", "booktitle={Findings of the Tide Society (ACT 2024)}", "ACT Findings"),
    ("phdthesis", "school={Example University}", "Thesis"),
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    root = tmp_path_factory.mktemp("tiles")
    entries = [
        f"@{kind}{{p{n}, author={{Ada Okafor}}, title={{Paper {n}}}, year=2024, {fields}}}"
        for n, (kind, fields, _) in enumerate(CASES)
    ]
    entries += [
        "@article{a, author={Ada Okafor}, title={Short}, year=2024, abbr={JT'24}, url={https://example.org}}",
        "@article{b, author={Ada Okafor}, title={Drawn}, year=2024, preview={p.svg}}",
    ]
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>'
    files = {"index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": "\n".join(entries)}
    write_files(root, {"conf.py": CONF, "p.svg": picture, **files})
    found = build(root).page("index.html").select(".sf-paper")
    return {row.select_one(".sf-paper-title").text: row for row in found}


@pytest.mark.parametrize("number", range(len(CASES)))
def test_a_tile_names_the_venue_truly_or_else_the_type(rows, number):
    assert rows[f"Paper {number}"].select_one(".sf-tile")["data-name"] == CASES[number][2]


def test_abbr_wins_and_a_picture_needs_no_tile(rows):
    assert rows["Short"].select_one(".sf-tile").text == "JT'24"
    assert rows["Drawn"].select(".sf-tile") == []


def test_bibtex_is_marked_where_it_is_the_only_button(rows):
    assert rows["Paper 0"].select(".sf-alone")
    assert not rows["Short"].select(".sf-alone")
