"""Sums of money, as people type them and as Babel writes them."""

from decimal import Decimal

import pytest
from babel.numbers import format_compact_decimal, format_currency
from hypothesis import given, settings
from hypothesis import strategies as st

from scholarfolio.i18n.amounts import Amount, read_amount, states_same_amounts

LANGUAGES = st.sampled_from("en de fr es pt it ja zh zh_TW ko ar de_CH en_IN ru sv pl".split())  # noqa: SIM905
CURRENCIES = st.sampled_from(["USD", "EUR", "GBP", "JPY", "CNY", "CHF", "CAD", "INR", "SEK"])
SEEDED = settings(derandomize=True, deadline=None, max_examples=400, database=None)


@pytest.mark.parametrize(
    ("text", "language", "value", "currency"),
    [
        ("$1.2M", "en", 1_200_000, "USD"),
        ("$1.2MM", "en", 1_200_000, "USD"),
        ("£250k", "en", 250_000, "GBP"),
        ("1.200.000 €", "en", 1_200_000, "EUR"),
        ("USD 50,000", "de", 50_000, "USD"),
        ("1,2 Mio. €", "de", 1_200_000, "EUR"),
        ("1,2 Mio. €", "en", 1_200_000, "EUR"),
        ("1,250 Mio. Euro", "de", 1_250_000, "EUR"),
        ("125,00 $", "de", 125, "USD"),
        ("5.000,- €", "de", 5_000, "EUR"),
        ("1 Billion €", "de", 10**12, "EUR"),
        ("€1 billion", "en", 10**9, "EUR"),
        ("1,2 million d’euros", "fr", 1_200_000, "EUR"),
        ("250 kEUR", "en", 250_000, "EUR"),
        ("500 kr", "sv", 500, "SEK"),
        ("120万円", "en", 1_200_000, "JPY"),
        ("1億2000万円", "ja", 120_000_000, "JPY"),
        ("$5,000 CAD", "en", 5_000, "CAD"),
        ("AUD $5,000", "en", 5_000, "AUD"),
        ("S$5,000", "en", 5_000, "S$"),
        ("٥٠٬٠٠٠ USD", "ar", 50_000, "USD"),
        ("5000", "en", 5_000, ""),
    ],
)
def test_an_amount_is_read(text, language, value, currency):
    assert read_amount(text, language) == Amount(Decimal(value), currency)


@pytest.mark.parametrize("text", ["", "a lot", "$1,2,3", "$1–2M", "$5k a year", "5 zillion €"])
def test_what_is_not_one_amount_is_not_read(text):
    assert read_amount(text, "en") is None


@pytest.mark.parametrize(
    ("text", "language", "original", "is_same"),
    [
        ("50.000 € pro Jahr", "de", "€50k per year", True),
        ("1,2 Mio. $ (Anteil: 300.000 $)", "de", "$1.2M (share: $300k)", True),
        ("300.000 $ (Anteil: 1,2 Mio. $)", "de", "$1.2M (share: $300k)", False),
        ("1–2 Mio. $", "de", "$1–2M", True),
        ("120万美元", "zh", "$1.2M", True),
        ("¥50万", "zh", "¥500,000", True),
        ("vertraulich", "de", "undisclosed", True),
        ("5 000 $ CA", "fr", "CA$5,000", True),
        ("120万円", "de", "JPY 1.2M", True),
        ("5.000 $ CA", "de", "$5,000", False),
        ("vertraulich", "de", "$5", False),
        ("5.000", "de", "$5,000", False),
        ("5.000 $", "de", "CA$5,000", False),
        ("1 Billion $", "de", "$1 billion", False),
        ("1,2,3 $", "de", "$1,2,3", False),
    ],
)
def test_two_texts_state_the_same_amounts_or_not(text, language, original, is_same):
    assert states_same_amounts(text, language, original, "en") == is_same


@SEEDED
@given(st.integers(1, 10**12), CURRENCIES, LANGUAGES)
def test_what_babel_writes_is_read_back(cents, currency, language):
    value = Decimal(cents) / (1 if currency == "JPY" else 100)
    text = format_currency(value, currency, locale=language)
    assert read_amount(text, language) == Amount(value, currency)
    assert states_same_amounts(text, language, f"{currency} {value:,}", "en")
    assert not states_same_amounts(text, language, f"{currency} {value * 10:,}", "en")
    assert not states_same_amounts(text, language, f"NOK {value:,}", "en")


@SEEDED
@given(st.integers(11, 99), st.integers(3, 10), st.sampled_from(["short", "long"]), LANGUAGES)
def test_what_babel_shortens_is_read_back(digits, power, length, language):
    value = Decimal(digits * 10**power)
    text = format_compact_decimal(value, format_type=length, locale=language, fraction_digits=2)
    assert read_amount(f"{text} EUR", language) == Amount(value, "EUR")


@SEEDED
@given(st.text("0159٥.,' -$€kM万USD", max_size=40), LANGUAGES)
def test_any_text_is_read_as_a_number_or_not_at_all(text, language):
    amount = read_amount(text, language)
    assert amount is None or amount.value >= 0
