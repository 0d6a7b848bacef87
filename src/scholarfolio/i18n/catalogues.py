"""The translations: labels.tsv has a row for each label and a column for each language.

They are model-translated, and no native speaker has checked them.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError

from scholarfolio.i18n.labels import Labels

TABLE = Path(__file__).parent / "labels.tsv"


@cache
def catalogues() -> Mapping[str, Mapping[str, str]]:
    """By language, each English label with its translation."""
    languages, *rows = (line.split("\t") for line in TABLE.read_text("utf-8").splitlines())
    return {language: {row[0]: row[n] for row in rows} for n, language in enumerate(languages)}


def catalogue(language: str) -> Mapping[str, str]:
    return catalogues().get(locale_of(language).language, {})


def known_labels() -> list[str]:
    return list(catalogue("en"))


@cache
def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def load_labels(language: str, overrides: Mapping[str, str]) -> Labels:
    return Labels(str(locale_of(language)), {**catalogue(language), **overrides})
