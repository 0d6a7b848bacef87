"""Merging by line loses no change of either side."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.upgrade.merging import merge
from scholarfolio.upgrade.saved_form import saved_like, text_of

TEXTS = st.lists(st.sampled_from(["a\n", "b\n", "  c\n", "\n"]), max_size=8).map("".join)
EDITS = st.lists(st.sampled_from(["keep", "keep", "drop", "change", "add"]), min_size=8, max_size=8)


@given(TEXTS, TEXTS)
def test_one_sides_text_is_the_result_if_the_other_did_nothing_or_the_same(original, changed):
    assert merge(original, original, changed) == changed
    assert merge(original, changed, original) == changed
    assert merge(original, changed, changed) == changed


def edited(edits, mark):
    lines = {"keep": "{0}\n", "drop": "", "change": "{1}{0}\n", "add": "{0}\n{1}{0}\n"}
    return "".join(lines[edit].format(number, mark) for number, edit in enumerate(edits))


@given(EDITS, EDITS)
def test_a_merge_has_each_added_line_once_and_no_dropped_line(users, ours):
    original, sides = edited(["keep"] * 8, ""), [edited(users, "user"), edited(ours, "our")]
    if (merged := merge(original, *sides)) is not None:
        was, a, b = (set(text.split()) for text in (original, *sides))
        assert sorted(merged.split()) == sorted((a & b) | (a - was) | (b - was))


@pytest.mark.parametrize(
    ("users", "new", "merged"),
    [
        ("a\n  B\n  c\n", "a\n  b\n  C\n", "a\n  B\n  C\n"),
        ("a\n  b\n  c\nmine\n", "a\n  b\n  c\nours\n", "a\n  b\n  c\nours\nmine\n"),
        ("a\n  mine\n  c\n", "a\n  ours\n  c\n", None),
        ("a\n  b\n    under b\n  c\n", "a\n  c\n", None),
        ("a\n  b\n  c\n  mine\n", "a\n  b\n  c\nours\n", None),
    ],
)
def test_changes_side_by_side(users, new, merged):
    assert merge("a\n  b\n  c\n", users, new) == merged


@given(
    st.lists(st.sampled_from([b"a", b"\xe9", "é".encode(), b"\x0c"])),
    st.sampled_from([b"\n", b"\r\n"]),
)
def test_a_changed_file_keeps_its_other_bytes(lines, end):
    before = b"\xef\xbb\xbf" + end.join([*lines, b"x", b""])
    assert saved_like(before, text_of(before) + "y\n") == before + b"y" + end
