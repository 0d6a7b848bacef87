"""Reading sums of money, such as "$1.2M", "1,2 Mio. €" and "120万円"."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import numbers

from scholarfolio.i18n.labels import catalogues, locale_of

#: The words that people type and Babel lacks.
_SCALES = {
    "k": 3,
    "tsd": 3,
    "千": 3,
    "m": 6,
    "mm": 6,
    "mn": 6,
    "百万": 6,
    "千万": 7,
    "천만": 7,
    "bn": 9,
}
_CURRENCIES = {"US$": "USD", "$US": "USD", "円": "JPY", "元": "CNY", "RMB": "CNY", "원": "KRW"}
_DOLLARS = ("dollar", "dollars", "dollari", "dólares", "ドル", "달러")
#: A space or an apostrophe is part of a number only before a group of three digits.
_NUMBER = r"\d+(?:[.,]\d+|[ ']\d{3}(?!\d))*"
_GROUPED = re.compile(r"\d+|\d{1,3}([., '])(?:\d{2,3}\1)*\d{3}")
_SCALED_TRIPLE = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3} ?(?i:k|m|mm|mn|bn)(?![a-z])")
_MARKS = str.maketrans({"٫": ".", "٬": "'", "’": "'", "\u200e": "", "\u200f": "", "\u061c": ""})
_SIGN = r"[$¢-¥\u20a0-\u20c0]"
_ODD_CENTS = re.compile(rf"[.,](?:\d|\d{{4,}})(?: ?(?:{_SIGN}|[A-Z]{{3}}))?$")
_LETTER = "[A-Za-zÀ-ɏЀ-ӿء-ي]"
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal  #: NaN if the digits are no number, and then the amount equals no other
    currency: str  #: a code such as "EUR", a sign that Babel does not know, or ""
    sign: str = field(default="", compare=False)  #: the currency as it was typed


class _Words(NamedTuple):
    """A language's words for amounts."""

    scales: dict[str, int]  #: each word's power of ten
    currencies: dict[str, str]
    term: re.Pattern[str]  #: a number with its scale
    amount: re.Pattern[str]


def read_amount(text: str, language: str) -> Amount | None:
    """Read a text that is one amount and nothing else. Return None if the amount is in doubt.

    Another language's words are read too, if all languages that have those words agree.
    """
    text = _plain(text)
    for languages in ([language], catalogues()):
        matches = ((_words(each).amount.fullmatch(text), each) for each in languages)
        if found := {_amount(match, each) for match, each in matches if match}:
            amount = found.pop()
            return None if found or amount.value.is_nan() else amount
    return None


def is_sum_of_money(text: str, language: str) -> bool:
    """Tell whether a text is an amount with a currency, without loading every language's words."""
    found = _words(language).amount.fullmatch(_plain(text))
    amount = _amount(found, language) if found else None
    return bool(amount and amount.currency and not amount.value.is_nan())


def may_be_misread(text: str, language: str) -> bool:
    """Tell whether an amount may well mean much more or less than ``read_amount`` makes of it."""
    text, locale = _plain(text), locale_of(language)
    large = read_amount(text, language) if re.search(r"\d ?[TtBb]", text) else None
    is_currency_first = not text[:1].isdigit()
    is_foreign = is_currency_first != locale.currency_formats["standard"].pattern.startswith("¤")
    has_points = numbers.get_decimal_symbol(locale) == "."
    return bool(
        _ODD_CENTS.search(text)  # $1,2000, or $1.2 without its M
        or (large and large.value >= 10**12)  # a German billion
        or (is_foreign and _SCALED_TRIPLE.search(text))  # 1,250 M€ in English
        or (is_currency_first and has_points and re.search(r",\d\d$", text))  # $100,00
        or (locale.language == "en" and re.search(r"\d ?[bm]il?\b", text, re.I))  # $5 mil
    )


def format_amount(amount: Amount, language: str) -> str:
    """Write an amount in full, with its cents only if it has any."""
    value, locale = amount.value, locale_of(language)
    if not numbers.is_currency(amount.currency):
        return f"{amount.currency} {numbers.format_decimal(value, locale=locale)}".strip()
    if value != value.to_integral_value():
        return numbers.format_currency(value, amount.currency, locale=locale)
    pattern = re.sub(r"\.0+", "", locale.currency_formats["standard"].pattern)
    text = numbers.format_currency(value, amount.currency, pattern, locale, currency_digits=False)
    return re.sub(r"(?<=[A-Za-z])(?=\d)", "\u00a0", text)


def states_same_amounts(text: str, language: str, other: str, other_language: str) -> bool:
    """Tell whether two texts, such as "$5k a year", surely have the same values and currencies."""
    if _plain(text) == _plain(other):
        return True
    ours, theirs = _amounts_in(text, language), _amounts_in(other, other_language)
    return len(ours) == len(theirs) and all(
        a.value == b.value and (a.currency == b.currency or a.sign == b.sign)
        for a, b in zip(ours, theirs, strict=True)
    )


def _amounts_in(text: str, language: str) -> list[Amount]:
    """List a text's amounts. A bare number, as in "$1–2M", takes the text's first currency."""
    if len(text) > _LONGEST:
        return [Amount(Decimal("NaN"), "")]
    found = [_amount(each, language) for each in _words(language).amount.finditer(_plain(text))]
    named = [each for each in found if each.currency]
    if found and not named and (whole := read_amount(text, language)):
        return [whole]
    return [replace(named[0], value=a.value) if named and not a.currency else a for a in found]


def _plain(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).split())
    text = re.sub(r"(?<=\d) ?T(?=€|EUR|CHF)", "k ", text)  # German for thousands
    return re.sub(r"\$ (?=[A-Z]{2}\b)", "$", text)  # as in "5 000 $ CA"


def _amount(match: re.Match[str], language: str) -> Amount:
    words, signs = _words(language), [*filter(None, match.group("code", "before", "after"))]
    known = words.currencies
    codes = [known.get(sign) or known.get(sign.lower(), sign) for sign in signs]
    # In "$5,000 CAD", the code says which dollar is meant.
    named = {code for code, sign in zip(codes, signs, strict=True) if sign not in "$¥£"}
    currency = " ".join(sorted(named or {*codes}))
    value = Decimal(0)
    for digits, scale in words.term.findall(match["terms"]):
        has_thousandths = bool(scale) or numbers.get_currency_precision(currency) > 2
        number = _number(digits, language, has_thousandths=has_thousandths)
        value += number * 10 ** words.scales.get(scale.lower(), 0)
    return Amount(value, currency, " ".join(signs))


def _number(digits: str, language: str, *, has_thousandths: bool) -> Decimal:
    """Read digits with any language's marks. Only "1,200" and "1.200" depend on the language."""
    whole, fraction = digits, "0"
    if parts := re.fullmatch(r"(.+)([.,])(\d+)", digits):
        head, mark, tail = parts.groups()
        is_point = has_thousandths and mark == numbers.get_decimal_symbol(locale_of(language))
        is_group = _GROUPED.fullmatch(digits) and int(digits[0]) and not is_point
        if mark not in head and not is_group:
            whole, fraction = head, tail
    if not _GROUPED.fullmatch(whole):
        return Decimal("NaN")
    return Decimal(re.sub(r"\D", "", whole) + "." + fraction)


@cache
def _words(language: str) -> _Words:
    scales, currencies = dict(_SCALES), dict(_CURRENCIES)
    for locale in (locale_of("en"), locale_of(language)):
        for forms in locale.compact_decimal_formats.values():
            for size, form in (each for sizes in forms.values() for each in sizes.items()):
                pattern = _plain(form.pattern.partition(";")[0].replace("'", "")).lower()
                if found := re.fullmatch(r"(0+) ?(\D+?)\.?", pattern):
                    scales[found[2]] = len(size) - len(found[1])
        for code in sorted(locale.currencies, key=lambda code: code in locale.currency_symbols):
            names = (numbers.get_currency_name(code, count, locale) for count in (None, 1, 2))
            currencies |= {_plain(name).lower(): code for name in names if name != code}
        currencies |= {_plain(sign): code for code, sign in locale.currency_symbols.items()}
    currencies |= dict.fromkeys(_DOLLARS, currencies["$"])
    currencies |= {code: code for code in numbers.list_currencies()}
    # Codes and signs keep their case, since "all" and "top" are no currencies.
    spelt = sorted(currencies, key=len, reverse=True)
    known = "|".join(f"(?i:{re.escape(n)})" if n.islower() else re.escape(n) for n in spelt)
    money = rf"[A-Z]{{1,2}}\$(?!{_LETTER})|\$[A-Z]{{2}}\b|{known}|{_SIGN}"
    ends = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    scale = "(?i:{})".format("|".join(map(re.escape, sorted(scales, key=len, reverse=True))))
    term = rf"({_NUMBER})(?: ?({scale})(?:{ends}|(?=[A-Z]{{3}}\b))\.?)?"
    amount = (
        rf"(?:{ends}(?:(?P<code>[A-Z]{{3}}) ?(?={_SIGN}))?(?P<before>{money}) ?)?"
        rf"(?P<terms>(?>{term})(?:(?<=[^\x00-\u2fff]) ?(?>{term}))*)"  # as in 1億2000万
        rf"(?:,-)?(?: ?(?:d[ei] |d')?(?P<after>{money}){ends}(?!\d))?"
    )
    return _Words(scales, currencies, re.compile(term), re.compile(amount))
