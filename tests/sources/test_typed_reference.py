"""Authors and numbers from references that are typed as free text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.sources.typed_reference import read_citation, read_numbers


@pytest.mark.parametrize(
    ("typed", "authors"),
    [
        ('Ada Okafor,  Li Wen, "T." V, 2020.', ["Ada Okafor", "Li Wen"]),
        (
            "Okafor, A. N., Wen, L., & Eze, J.-P. (2020). T.",
            ["Okafor, A. N.", "Wen, L.", "Eze, J.-P."],
        ),
        ("Okafor, Ada, Li Wen, and Obi Eze. “T.”", ["Okafor, Ada", "Li Wen", "Obi Eze"]),
        (
            "Okafor, Ada, Li Wen, Jo Park, Obi Eze. T.",
            ["Okafor, Ada", "Li Wen", "Jo Park", "Obi Eze"],
        ),
        ("Ode Roe, Mary Jo; Wen, Li. T.", ["Ode Roe, Mary Jo", "Wen, Li"]),
        ("Di Roe, Jo, Li Wen, and Obi Eze. T.", ["Di Roe, Jo", "Li Wen", "Obi Eze"]),
        ("Okafor, Ada and Wen, Li (2020). T.", ["Okafor, Ada", "Wen, Li"]),
        ("Okafor, Ada Ngozi; Wen, Li. 2020. T.", ["Okafor, Ada Ngozi", "Wen, Li"]),
        ("Okafor AN, Wen L, et al. T. V.", ["Okafor, A. N.", "Wen, L.", "others"]),
        ("A. Okafor*, L. Wen* and É. Eze: T", ["A. Okafor*", "L. Wen*", "É. Eze"]),
        ("Obi Eze, Jr., and Li Wen. T.", ["Eze, Jr., Obi", "Li Wen"]),
        ("文丽，张三. T.", ["文丽", "张三"]),
    ],
)
def test_citation_styles(typed, authors):
    citation = read_citation(typed.replace("T", "The Title"), "The title")
    assert (citation.authors, citation.doubt) == (authors, "")


def test_a_date_in_a_venue_is_not_a_page_range():
    assert read_numbers(" Search Days, March 12-18, 2016.", "Search Days") == {}


NAMES = st.from_regex(r"[A-Z][a-z]{2,6}a [A-Z][a-z]{2,8}o", fullmatch=True)


@given(st.lists(NAMES, min_size=1, max_size=6), st.sampled_from([", ", " and ", "; "]))
def test_full_names_come_back_whatever_parts_them(names, separator):
    assert read_citation(f'{separator.join(names)}. "A 1 Title."', "A 1 Title").authors == names
