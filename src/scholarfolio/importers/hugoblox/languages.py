"""A Hugo site's languages, and which of them each file is in."""

from scholarfolio.importers.common.data_files import OldFields


class HugoLanguages:
    """Hugo keeps a translation beside its page, as ``index.de.md``, or in a folder of its own."""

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
        """The language of a file, or "" if it is not content."""
        holders = [key for key, folder in self.folders.items() if path.startswith(f"{folder}/")]
        if not holders:
            return ""
        typed = "".join(path.rpartition("/")[2].split(".")[1:-1][-1:]).lower()
        named = (key for key in self.settings if key.lower() == typed)
        is_page = path.endswith((".md", ".markdown", ".html"))
        nearest = max(holders, key=lambda key: len(self.folders[key]))
        return next(named, nearest) if is_page else nearest
