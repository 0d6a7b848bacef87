"""The words that the site itself puts on a page, and their translations.

labels.tsv has a row for each label and a column for each language. The translations are
model-translated, and no native speaker has checked them.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.localedata import exists

from scholarfolio.model.slugs import tag_slug

TABLE = Path(__file__).parent / "labels.tsv"


@dataclass(frozen=True, slots=True)
class Labels:
    """The site's own words in one language: ``labels("Edited by {names}", names=...)``."""

    language: str = "en"  #: a locale that Babel knows
    messages: Mapping[str, str] = field(default_factory=dict)
    #: In a later language, for words that were typed in the first, such as a group's name.
    typed_words: Mapping[str, str] = field(default_factory=dict)
    #: In a later language, the site's own labels by their slug, for tags in any spelling.
    tag_words: Mapping[str, str] = field(default_factory=dict)

    def tag(self, name: str) -> str:
        return self.tag_words.get(tag_slug(name)) or self.typed(name)

    def typed(self, words: str) -> str:
        return self.typed_words.get(words, words)

    def __call__(self, label: str, /, **values: object) -> str:
        message = self.messages.get(label, label)
        if not values:
            return message
        # Not str.format: a user's override must not be able to raise or reach attributes.
        return re.sub(r"\{(\w+)\}", lambda slot: str(values.get(slot[1], slot[0])), message)


@cache
def catalogues() -> Mapping[str, Mapping[str, str]]:
    """Return, for each language, each English label with its translation."""
    languages, *rows = (line.split("\t") for line in TABLE.read_text("utf-8").splitlines())
    return {language: {row[0]: row[n] for row in rows} for n, language in enumerate(languages)}


def catalogue(language: str) -> Mapping[str, str]:
    locale = locale_of(language)
    return catalogues().get("zh_TW" if locale.script == "Hant" else locale.language, {})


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
