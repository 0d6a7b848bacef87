"""The names in ``with``."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.others import read_others

LI, JO, KIT = ("Wen", "Li"), ("Moss", "Jo"), ("Orrin", "Kit")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Li Wen, Jo Moss, and Kit Orrin", [LI, JO, KIT]),
        ("Li Wen, Jo Moss", [LI, JO]),
        ("Li\xa0Wen\xa0and\xa0Jo\xa0Moss", [LI, JO]),
        ("Wen, Li; Moss, Jo", [LI, JO]),
        ("Li Wen und Jo Moss", [LI, JO]),
        ("Li Wen / Jo Moss", [LI, JO]),
        ("Drs. Li Wen (Leeds, UK; 50%) & Prof. Dr. Jo Moss (co-PI (acting))", [LI, JO]),
        ("Wen, Moss and Orrin", [("Wen", ""), ("Moss", ""), ("Orrin", "")]),
        ("Ruiz Sol, Ana María and Wen, Li", [("Ruiz Sol", "Ana María"), LI]),
        ("Principal Investigator: Li Wen; Co-PIs: Jo Moss and Kit Orrin, MD", [LI, JO, KIT]),
        ("Prof. Dr. Dr. h.c. Li Wen", [LI]),
        ("{Rivers and Lakes Trust}", [("Rivers and Lakes Trust", "")]),
        (r"M{\"u}ller, Jan", [("Müller", "Jan")]),
    ],
)
def test_names_are_read_as_people_type_them(typed, names):
    assert [(each.family, each.given) for each in read_others(typed).people] == names


def test_titles_and_remarks_are_still_shown():
    typed = ["Dr. Li Wen (Leeds, UK; 50%)", "Jo Moss* (co-PI)", "Ana Sol y Mar", "PI: Kit Orrin"]
    assert [each.display for each in read_others(", ".join(typed)).people] == typed


@given(
    st.lists(st.sampled_from([LI, JO, KIT, ("van der Berg", "A. M.")]), min_size=1, max_size=5),
    st.sampled_from([", ", "; ", " and ", " & "]),
    st.sampled_from(["", " (chair)", " (Leeds, UK)"]),
)
def test_a_written_list_is_read_back(names, between, remark):
    typed = between.join(f"{given} {family}{remark}" for family, given in names)
    assert [(each.family, each.given) for each in read_others(typed).people] == names


@given(st.lists(st.sampled_from([*"(){}\\$%,;&<>0^ ", "and", "Li", r"\textsuperscript{<7>}"])))
def test_any_text_gives_names_or_none(bits):
    assert all(each.display for each in read_others("".join(bits)).people)
