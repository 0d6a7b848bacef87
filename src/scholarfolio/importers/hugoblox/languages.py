"""A Hugo site's languages, and which of them each file is in."""

from scholarfolio.importers.common.data_files import OldFields
from scholarfolio.importers.common.old_site import PAGE_SUFFIXES


class HugoLanguages:
    """The site's languages. A translation is beside its page, or in a folder of its own."""

    def __init__(self, config: OldFields, languages: OldFields) -> None:
        self.default = config.raw("defaultContentLanguage") or "en"
        self.settings = {key: languages.child(key) for key in (self.default, *languages)}
        self.folders = {
            key: each.raw("contentDir").strip("/") or "content"
            for key, each in self.settings.items()
        }
        self.disabled = {*config.texts("disableLanguages")}
        self.disabled |= {key for key, each in self.settings.items() if each.flag("disabled")}

    def of(self, path: str) -> str:
        """Return the language of a file, or "" if the file is not content."""
        holders = [key for key, folder in self.folders.items() if path.startswith(f"{folder}/")]
        if not holders:
            return ""
        typed = "".join(path.rpartition("/")[2].split(".")[1:-1][-1:]).lower()
        named = (key for key in self.settings if key.lower() == typed)
        is_page = path.endswith(PAGE_SUFFIXES)
        nearest = max(holders, key=lambda key: len(self.folders[key]))
        return next(named, nearest) if is_page else nearest
