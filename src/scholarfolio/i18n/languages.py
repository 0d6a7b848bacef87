"""The languages of a site that has several, and the names of their files and folders."""

import re
from dataclasses import dataclass

from scholarfolio.i18n.labels import is_language_code, locale_of

_CODED = re.compile(r"(.*[^/])\.([a-zA-Z]{2,3}(?:[-_][a-zA-Z\d]{2,4}){0,2})(\.\w+)")


@dataclass(frozen=True, slots=True)
class Languages:
    """The codes in ``scholarfolio_languages``, as typed. False for a site without that setting."""

    codes: tuple[str, ...] = ()
    current: str = ""  #: the one that is being built
    refused: tuple[str, ...] = ()  #: listed, but not built, since their folder is taken

    def __bool__(self) -> bool:
        return bool(self.codes)

    @property
    def first(self) -> str:
        return self.codes[0] if self.codes else ""

    @property
    def later(self) -> tuple[str, ...]:
        return self.codes[1:]

    @property
    def is_later(self) -> bool:
        return self.current != self.first

    def folder(self, code: str = "") -> str:
        """Return the prefix of a language's addresses, by default the current language's."""
        code = code or self.current
        return "" if code == self.first else f"{code}/"

    def listed(self, code: str) -> str:
        """Return a code as the setting spells it, or "" if the setting lacks it."""
        return next((c for c in (*self.codes, *self.refused) if tag_of(c) == tag_of(code)), "")

    def of_file(self, file: str) -> str:
        """Return the language in which a source file is written."""
        return self.listed(split_code(file)[1]) or self.first


ONE_LANGUAGE = Languages()


def split_code(file: str) -> tuple[str, str]:
    """Split ``research.de.md`` into ``research.md`` and ``de``. Any other file has the code ""."""
    found = _CODED.fullmatch(file)
    if found and is_language_code(found[2].replace("-", "_")):
        return found[1] + found[3], found[2]
    return file, ""


def tag_of(code: str) -> str:
    """Spell a language's code as HTML does: ``pt-BR``, ``zh-Hant``."""
    language, *rest = re.split("[-_]", code)
    return "-".join([language.lower(), *(p.title() if len(p) == 4 else p.upper() for p in rest)])


def own_name(code: str) -> str:
    """Return what a language's speakers call it, as the name would start a line."""
    locale = locale_of(code)
    if locale.language == "zh" and tag_of(code) != "zh":
        return "繁體中文" if locale.script == "Hant" else "简体中文"
    name = locale.display_name or code
    return name[:1].upper() + name[1:]


def direction_of(code: str) -> str:
    return "rtl" if locale_of(code).character_order == "right-to-left" else "ltr"


def sphinx_language(code: str) -> str:
    """Spell a language's code as Sphinx names its catalogues."""
    locale = locale_of(code)
    if locale.language == "zh":
        return "zh_TW" if locale.script == "Hant" else "zh_CN"
    return tag_of(code).replace("-", "_")
