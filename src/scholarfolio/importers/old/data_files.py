"""Front matter and data files, in YAML, TOML or JSON, with a record of which values were used."""

import datetime
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from scholarfolio.importers.old import samples
from scholarfolio.importers.old.loading import FRONT_MATTER, DataError, MappingWithLines, load_data
from scholarfolio.importers.old.site import Fate, OldSite
from scholarfolio.model.problems import UserError, quoted

#: Keys that say how the old theme drew a thing, and hold no fact about it.
_PRESENTATION = re.compile(
    r"layout|collection|design|advanced|view|toc|sidebar|align|weight|order|schema|cascade|_?build"
    r"|.*icon(_pack)?|.*logo|color|focal_point|placement|date_format|count|offset|page_type|sort_.*"
    r"|publishdate|lastmod|modified|last_modified_at|_styles|pagination|status|classes|tabs|chart"
    r"|mermaid|display_categories|years|archive|buttons|default_button_index|filter_.*|headings"
)


class OldFields:
    """A mapping whose values read as text. Keys ignore case, and the first one set wins."""

    def __init__(self, old: OldSite, path: str, values: object = None) -> None:
        self.old, self.path = old, path
        self.values: dict[str, Any] = values if isinstance(values, dict) else {}
        self._keys = {key.lower(): key for key in self.values}
        self._used: set[str] = set()
        self._children: dict[int, OldFields] = {}

    def __bool__(self) -> bool:
        return bool(self.values)

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def peek(self, key: str) -> Any:
        """Return a value without counting it as used."""
        return self.values.get(self._keys.get(key.lower(), key))

    def get(self, *keys: str) -> Any:
        """Return the first value that is not empty, and count it as used."""
        for key in keys:
            self.ignore(key)
            if any(leaves(value := self.peek(key))):
                return value
        return None

    def ignore(self, *keys: str) -> None:
        self._used.update(key.lower() for key in keys)

    def discard(self) -> None:
        """Count every value as used, so that none is reported."""
        self.ignore(*self.values)
        self._children.clear()

    def raw(self, *keys: str) -> str:
        """Return a value as text, even if it is the template's sample."""
        return as_text(self.get(*keys))

    def text(self, *keys: str) -> str:
        """Return the first value that is the owner's, and report any sample before it."""
        for key in keys:
            is_mapping = isinstance(self.peek(key), dict)
            if not is_mapping and (value := self.raw(key)) and self._is_own(key, value):
                return value
        return ""

    def texts(self, *keys: str) -> list[str]:
        """Return a list's items, or a lone value, without the template's samples."""
        for key in keys:
            if value := self.get(key):
                items = map(as_text, value if isinstance(value, list) else [value])
                return [item for item in items if item and self._is_own(key, item)]
        return []

    def _is_own(self, key: str, value: str) -> bool:
        if is_sample := samples.is_filler(value) or (key, value) == ("location", "Earth"):
            self.note(key, Fate.DEMO, f"{key}: {quoted(value)}")
        return not is_sample

    def flag(self, key: str, default: bool = False) -> bool:
        word = self.raw(key).lower()
        return word not in ("false", "no") if default else word in ("true", "yes")

    def number(self, *keys: str) -> int | None:
        value = self.raw(*keys)
        return int(value) if re.fullmatch(r"-?\d{1,9}", value) else None

    def child(self, key: str) -> "OldFields":
        return self.wrap(self.get(key) if isinstance(self.peek(key), dict) else None)

    def each(self, *keys: str) -> list["OldFields"]:
        """Return the mappings in the first list that has any."""
        for key in keys:
            value = self.peek(key)
            if isinstance(value, list) and any(isinstance(item, dict) for item in value):
                return [self.wrap(item) for item in self.get(key) or () if isinstance(item, dict)]
        return []

    def wrap(self, values: object) -> "OldFields":
        """Give a nested mapping as fields, whose unused values are reported with this one's."""
        return self._children.setdefault(id(values), OldFields(self.old, self.path, values))

    def line(self, key: str = "") -> int:
        key = self._keys.get(key.lower()) or next(iter(self.values), "")
        if isinstance(self.values, MappingWithLines):
            return self.values.lines.get(key, 1)
        # The parsers of TOML and JSON keep no lines, so look for the value in the text.
        value = self.values.get(key)
        is_findable = isinstance(value, str) and value.isprintable() and '"' not in value
        return self.old.line_of(self.path, f'"{value}"' if value and is_findable else key)

    def note(self, key: str, fate: Fate, message: str) -> None:
        self.old.note(self.path, fate, message, self.line(key))

    def watched(self) -> "OldFields":
        """Have the unused values reported when the import ends, and return these fields."""
        self.old.final_checks.append(self.report_unused)
        return self

    def report_unused(self) -> None:
        """Report each value that nothing asked for, except for true and false."""
        for key, value in self.values.items():
            if key.lower() in self._used or _PRESENTATION.fullmatch(key.lower()):
                continue
            facts = [v for v in leaves(value) if v.lower() not in ("true", "false")]
            if facts and not samples.is_filler(facts[0]):
                self.note(key, Fate.LOST, f"{key}: {quoted(', '.join(facts))} has no place here")
        for child in self._children.values():
            child.report_unused()


@dataclass(eq=False)
class OldPage:
    """A page or a data file of the old site."""

    path: str
    fields: OldFields
    body: str = ""
    #: The old address, from the site's root; relative links start here. A list's item has "".
    url: str = "/"
    shared_name: str = ""  #: the name that the page shares with its translations
    redirects_key: str = ""  #: the key under which the generator lists further addresses

    @property
    def old_urls(self) -> list[str]:
        return [*filter(None, [self.url]), *self.fields.texts(self.redirects_key)]

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def stem(self) -> str:
        stem = posixpath.splitext(posixpath.basename(self.path))[0]
        return re.sub(r"^(_?index)\.[\w-]+$", r"\1", stem)  # Hugo's index.en.md

    def note(self, fate: Fate, message: str, at: int | str = 1) -> None:
        self.fields.old.note(self.path, fate, message, at)

    def skip(self, fate: Fate, message: str, key: str = "") -> None:
        """Report the whole page as left out, at the line of ``key``."""
        self.note(fate, message, self.fields.line(key) if key else 1)
        self.fields.discard()


def as_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, list):
        return ", ".join(leaves(value))
    return "" if value is None or isinstance(value, dict) else str(value).strip()


def leaves(value: object) -> Iterator[str]:
    """Yield every value inside nested lists and mappings, as text."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif (text := as_text(value)) not in ("", "#"):
        yield text


def read_document(old: OldSite, path: str) -> OldPage | None:
    """Read a page with its front matter. Report one that cannot be read, and return None."""
    if (text := old.text(path)) is None:
        return None
    if not (found := FRONT_MATTER.match(text)):
        return OldPage(path, OldFields(old, path), text)
    padded = "\n" * text.count("\n", 0, found.start(2)) + found[2]
    if (values := _parse(old, path, padded, ".toml" if found[1] == "+++" else ".yaml")) is None:
        return None
    return OldPage(path, OldFields(old, path, values).watched(), text[found.end() :])


def read_data(old: OldSite, path: str) -> OldPage | None:
    """Read a data file, if it exists. A file that is a list has it under the key ``items``."""
    if path not in old.files or (text := old.text(path)) is None:
        return None
    if (values := _parse(old, path, text, posixpath.splitext(path)[1])) is None:
        return None
    mapping = {"items": values} if isinstance(values, list) else values
    return OldPage(path, OldFields(old, path, mapping))


def _parse(old: OldSite, path: str, text: str, suffix: str) -> object:
    try:
        return load_data(text, suffix)
    except DataError as error:
        old.note(path, Fate.LOST, str(error), error.line)
        return None


def read_config(old: OldSite, path: str) -> OldPage:
    """Read a file of settings, without which the import cannot go on."""
    if not (config := read_data(old, path)):
        raise UserError(str(old.notes[-1]))
    return config
