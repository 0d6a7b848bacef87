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
    ("article", "journal={Sensors (MDPI)}", "Sensors (MDPI)"),
    *(
        ("inproceedings", f"booktitle={{{typed}}}", shown or typed)
        for typed, shown in [
            ("Proceedings of the 12th Tide Meeting 2024", "Tide Meeting"),
            ("Proc. SPIE 11203", "SPIE 11203"),
            ("Conference on Tides (CoT 2024)", "CoT"),
            ("International Conference on Tides, ICT 2024, Leeds", "ICT"),
            ("TIDE 2024", "TIDE"),
            ("Workshop on Small Waves (WSW)", "WSW Workshop"),
            ("Findings of the Association for Coastal Tides (ACT 2024)", "ACT Findings"),
            ("Association for Coastal Tides (ACT): Industry Track", "ACT Industry Track"),
            ("NeurIPS 2024 Workshop on Tides", ""),
            ("ICSE 2024 Doctoral Symposium", ""),
            ("Conference on Tides (Tiny Papers)", ""),
            ("IEEE 2024 Tide Meeting", ""),
            ("Meeting of the Association, Boston (MA)", ""),
            ("Tide Meeting (ORAL)", ""),
            ("20th Century Tides", ""),
        ]
    ),
    ("inproceedings", "booktitle={Conference on Tides}, series={TIDE '24}", "TIDE"),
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
        "@article{c, author={Ada Okafor}, title={Written}, year=2024}",
    ]
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>'
    files = {"index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": "\n".join(entries)}
    files["papers/c.md"] = "---\nimage: /p.svg\n---\nWords."
    write_files(root, {"conf.py": CONF, "p.svg": picture, **files})
    found = build(root).page("index.html").select(".sf-paper")
    return {row.select_one(".sf-paper-title").text: row for row in found}


@pytest.mark.parametrize("number", range(len(CASES)))
def test_a_tile_names_the_venue_truly_or_else_the_type(rows, number):
    assert rows[f"Paper {number}"].select_one(".sf-tile")["data-name"] == CASES[number][2]


def test_abbr_wins_and_a_picture_needs_no_tile(rows):
    assert rows["Short"].select_one(".sf-tile").text == "JT'24"
    for title in ("Drawn", "Written"):
        assert [each.name for each in rows[title].select(".sf-tile, img")] == ["img"]


def test_bibtex_is_marked_where_it_is_the_only_button(rows):
    assert rows["Paper 0"].select(".sf-alone")
    assert not rows["Short"].select(".sf-alone")
