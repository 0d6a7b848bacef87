"""Adding up amounts: the right sum, or a problem at its line and no sum."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.totals import add_up, total_line
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.entry import Entry, Money
from scholarfolio.model.problems import Location


def grants(*rows, language="en"):
    """Each row is "amount" or "amount | share". Row n's are on lines 10n + 1 and 10n + 2."""
    entries = []
    for n, row in enumerate(rows):
        typed = zip(("amount", "share"), map(str.strip, row.split("|")), strict=False)
        money = {
            name: Money(text, language, Location("cv.md", 10 * n + line))
            for line, (name, text) in enumerate(typed, 1)
            if text
        }
        entries.append(Entry("grant", "cv", str(n), Location("cv.md", 10 * n), money=money))
    return entries


def line_of(total, language="en"):
    return " ".join(total_line(total, load_labels(language, {})).split())


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (["$1.2M", "£250k", "1.200.000 €", "USD 50,000"], "$1,250,000 + £250,000 + €1,200,000"),
        (["1.200 €", "€1,200", "10k€"], "€12,400"),
        (["5 616 SEK", "28 000 SEK"], "SEK 33,616"),
        (["$1.125M", "$1,200K", "$0.50"], "$2,325,000.50"),
        (["$5,000", "$5,000 CAD", "S$100"], "$5,000 + CA$5,000 + S$ 100"),
        (["300 T€", "300 TEUR"], "€600,000"),
        (["5000", "2,500"], "7,500"),
        (["$1M | $300k", "$200k | 25%", "$50k | 10k"], "$1,250,000; share: $360,000"),
        (["$1M | $300k", "$5k"], "$1,005,000; share: $305,000 (in full where none is stated)"),
    ],
)
def test_amounts_are_added_by_currency(rows, line):
    total = add_up(grants(*rows))
    assert line_of(total) == f"Total: {line}"
    assert [each for each in total.problems if each.kind != "note"] == []


@pytest.mark.parametrize(
    "typed",
    ["$5k a year", "$1–2M", "~$5k", "$5k + $2k", "-$5", "TBD", "5000", "1,250 M€", "USD 5 EUR",
     "$5 mil", "$100,00", "$1,2000", "$1.2", "$300T"],
)  # fmt: skip
def test_an_amount_in_doubt_withholds_the_total(typed):
    total = add_up(grants("$1,000 | $10", typed))
    assert line_of(total) == ""
    assert [(each.location.line, each.kind) for each in total.problems] == [(11, "page")]
    assert typed in total.problems[0].message


@pytest.mark.parametrize("share", ["$2,000", "150%", "25", "0.25", "half", "$100 a year"])
def test_a_share_in_doubt_withholds_only_the_share(share):
    total = add_up(grants("$500 | $100", f"$1,000 | {share}"))
    assert line_of(total) == "Total: $1,500"
    assert [each.location.line for each in total.problems] == [12]


def test_a_total_says_what_it_leaves_out():
    entries = grants("$1,000", "", "$5")
    total = add_up(entries[:2], not_shown=entries[2:])
    assert line_of(total) == "Total (1 of 3 entries): $1,000"
    assert total.without_amount == [entries[1]]


def test_an_amount_is_read_in_its_pages_language_and_shown_in_the_readers():
    assert line_of(add_up(grants("1,250 M€", language="de")), "de") == "Summe: 1.250.000 €"
    assert line_of(add_up(grants("$1.250M", language="de"))) == ""


FORMS = st.sampled_from(["${:,}", "{} USD", "USD {:,}", "€{:,}", "{:_} €", "{} EUR"])


@given(st.lists(st.tuples(st.integers(1, 10**9), FORMS), min_size=1, max_size=6))
def test_the_sums_are_those_of_the_numbers(rows):
    expected = {}
    for value, form in rows:
        code = "USD" if "$" in form or "USD" in form else "EUR"
        expected[code] = expected.get(code, 0) + Decimal(value)
    typed = (form.format(value).replace("_", ".") for value, form in rows)
    assert add_up(grants(*typed)).funded.amounts == expected


@given(st.lists(st.text("019.,%$€kM -|", max_size=9), max_size=3))
def test_any_amounts_give_a_total_or_a_problem(rows):
    entries = grants(*rows)
    total = add_up(entries)
    has_amount = any("amount" in entry.money for entry in entries)
    assert bool(line_of(total) or total.problems) == has_amount
