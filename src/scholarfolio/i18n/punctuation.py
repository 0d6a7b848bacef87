"""The commas that a language puts between words, and between the thousands of a number."""

import re
from collections.abc import Iterable

from babel.numbers import format_decimal

from scholarfolio.i18n.labels import Labels

_HAN_AND_KANA = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_ARABIC = re.compile("[\u0600-\u06ff]")
#: A language's letters, its comma, and its comma between the items of a list.
_COMMAS = {
    "zh": (_HAN_AND_KANA, "，", "、"),
    "ja": (_HAN_AND_KANA, "、", "、"),
    **dict.fromkeys(("ar", "fa", "ur"), (_ARABIC, "، ", "، ")),
}


def comma_between(parts: Iterable[str], language: str, *, is_list: bool = False) -> str:
    """Return the comma for joining parts: ", ", unless they are in the language's own script."""
    found = _COMMAS.get(re.split("[-_]", language)[0].lower())
    if found and any(map(found[0].search, parts)):
        return found[2] if is_list else found[1]
    return ", "


def format_number(number: int, labels: Labels) -> str:
    return format_decimal(number, locale=labels.language)
