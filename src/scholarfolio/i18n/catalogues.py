"""The message catalogues: one TOML file a language, from English label to translation."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError

from scholarfolio.i18n.labels import Labels

CATALOGUES = Path(__file__).parent / "locale"


@cache
def catalogue(language: str) -> Mapping[str, str]:
    path = CATALOGUES / f"{locale_of(language).language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def known_labels() -> list[str]:
    """Every label, in English. Each catalogue holds them all."""
    return list(catalogue("fr"))


@cache
def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def load_labels(language: str, overrides: Mapping[str, str]) -> Labels:
    return Labels(str(locale_of(language)), {**catalogue(language), **overrides})
