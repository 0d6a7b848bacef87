"""The translations: labels.tsv has a row for each label and a column for each language.

They are model-translated, and no native speaker has checked them.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.localedata import exists

from scholarfolio.i18n.labels import Labels

TABLE = Path(__file__).parent / "labels.tsv"


@cache
def catalogues() -> Mapping[str, Mapping[str, str]]:
    """Return, for each language, each English label with its translation."""
    languages, *rows = (line.split("\t") for line in TABLE.read_text("utf-8").splitlines())
    return {language: {row[0]: row[n] for row in rows} for n, language in enumerate(languages)}


def catalogue(language: str) -> Mapping[str, str]:
    locale = locale_of(language)
    return catalogues().get("zh_TW" if locale.script == "Hant" else locale.language, {})


def known_labels() -> list[str]:
    return list(catalogue("en"))


@cache
def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def is_language_code(text: str) -> bool:
    try:
        Locale.parse(text)
    except (UnknownLocaleError, ValueError):
        return False
    return True


def language_code(text: str) -> str | None:
    """Return the code of the language that is meant by "de-DE", "German" or "Deutsch"."""
    typed = text.strip().replace("-", "_").casefold()
    if is_language_code(typed):
        return str(Locale.parse(typed))
    names = {code: name for code, name in Locale("en").languages.items() if exists(code)}
    english = (code for code, name in names.items() if name.casefold() == typed)
    own = (code for code in names if (Locale.parse(code).display_name or "").casefold() == typed)
    return next(english, None) or next(own, None)


def load_labels(language: str, overrides: Mapping[str, str]) -> Labels:
    return Labels(str(locale_of(language)), {**catalogue(language), **overrides})
