"""A second parse with a memo gives what a first parse would."""

from scholarfolio.bibliography.library import PaperMemo, parse_library

KEPT = "@article{kept, title = {Kept}, year = 2020, selected = {maybe}}\n"
PART = "@inproceedings{part, title = {Part}, crossref = {volume}}\n"
VOLUME = "@proceedings{volume, title = {Tides}, year = 2021}\n"


def test_only_an_entry_that_is_unchanged_and_unmoved_is_not_read_again():
    memo = PaperMemo()
    before = parse_library({"refs.bib": KEPT + PART}, memo=memo)
    longer, moved = ({"refs.bib": start + KEPT + PART + VOLUME} for start in ("", "\n"))
    after = parse_library(longer, memo=memo)
    assert after.papers[0] is before.papers[0]
    assert after.problems
    assert after == parse_library(longer)
    assert parse_library(moved, memo=memo) == parse_library(moved)
