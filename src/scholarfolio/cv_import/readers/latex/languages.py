"""The names that the packages babel and polyglossia have for languages."""

from functools import cache

_OTHER_NAMES = {
    "ngerman": "de", "naustrian": "de", "austrian": "de", "nswissgerman": "de", "francais": "fr",
    "frenchb": "fr", "brazil": "pt", "brazilian": "pt", "portuges": "pt", "norsk": "nb",
    "magyar": "hu", "british": "en", "american": "en", "usenglish": "en", "ukenglish": "en",
}  # fmt: skip


@cache
def _codes() -> dict[str, str]:
    from babel import Locale  # slow to load

    return {name.lower(): code for code, name in Locale("en").languages.items() if len(code) == 2}


def language_code(name: str) -> str:
    name = name.strip().lower()
    return _OTHER_NAMES.get(name) or _codes().get(name, "")
