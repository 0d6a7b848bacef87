"""A site's pyproject.toml, in which the dependencies are merged by name and the rest by line."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit
from packaging.requirements import InvalidRequirement, Requirement
from tomlkit.items import Array

from scholarfolio.model.problems import Location, UserError, one_line
from scholarfolio.starter.installation import source_table
from scholarfolio.starter.running_copy import without_login
from scholarfolio.upgrade.merging import merge
from scholarfolio.upgrade.pins import OURS, name_of, unmet_need, update_pins

PROJECT = "pyproject.toml"
NOT_INSTALLED_HERE = (
    "so the site has no copy of scholarfolio to upgrade, and nothing was changed; "
    "install the newer scholarfolio in the way that you installed the older one"
)


class ProjectFile:
    """The text of a pyproject.toml that is being upgraded."""

    def __init__(self, text: str) -> None:
        self.text = self._as_saved = text
        self.notes: list[str] = []
        self.has_clash = False  #: both sides changed the same lines outside the dependencies
        self._require_sound()

    @property
    def dependencies(self) -> list[str]:
        return _dependencies(self.text)

    @property
    def requirement(self) -> Requirement:
        """The dependency on scholarfolio."""
        return next(Requirement(line) for line in self.dependencies if name_of(line) == OURS)

    @property
    def has_remote_source(self) -> bool:
        return bool(re.match(r"(git\+)?(https?|git)://", self.requirement.url or ""))

    @property
    def expands_site_uri(self) -> bool:
        """Whether ``pip install .`` knows ``{root:uri}``, as Read the Docs needs."""
        return self._value("build-system", "build-backend") == "hatchling.build"

    @property
    def source(self) -> str:
        """The URL to upgrade from: the remembered one, or else the one that is installed."""
        if remembered := self._value("tool", OURS, "source"):
            return str(remembered)
        found = re.fullmatch(r"(git\+(?!file).+)@[0-9a-f]{40}(#.*)?", self.requirement.url or "")
        return without_login(found[1]) + (found[2] or "") if found else ""

    def merge_with(self, original: str, new: str) -> None:
        """Make this version's changes to the file, but for the source of scholarfolio."""
        ours = next(line for line in self.dependencies if name_of(line) == OURS)
        if self.text == _with_first_dependency(original, ours):
            self.text = _with_first_dependency(new, ours)
            return
        document = tomlkit.parse(self.text)
        left = update_pins(listed := _listed(document), _dependencies(original), _dependencies(new))
        if (rest := _merged_apart_from_dependencies(original, self.text, new)) is None:
            self.has_clash = True
        else:
            document = tomlkit.parse(rest)
            _project(document)["dependencies"] = listed
        self.text = tomlkit.dumps(document)
        self._require_met_needs(new)
        if left:
            self.notes.append(f"your own choice of version stays for {', '.join(left)}")

    def install_from(self, url: str) -> None:
        """Change the source of scholarfolio, and keep the extras and any marker."""
        listed = _listed(document := tomlkit.parse(self.text))
        for index, line in enumerate(list(listed)):
            if name_of(line) == OURS and (was := Requirement(line)).url != url:
                extras = re.match(r"[\s\w]+(\[.*?\])?", line)
                marker = f" ; {was.marker}" if was.marker else ""
                listed[index] = f"{OURS}{(extras and extras[1]) or ''} @ {url}{marker}"
        self.text = tomlkit.dumps(document)

    def remember(self, source: str) -> None:
        if not source or source == self._value("tool", OURS, "source"):
            return
        try:
            tomllib.loads(longer := self.text + source_table(source))
            self.text = longer
        except tomllib.TOMLDecodeError:  # the file has that table, or its `tool` is inline
            document: Any = tomlkit.parse(self.text)
            if OURS not in document["tool"]:
                document["tool"][OURS] = tomlkit.inline_table()
            document["tool"][OURS]["source"] = source
            self.text = tomlkit.dumps(document)

    def _value(self, *keys: str) -> object:
        return dict(_values(tomllib.loads(self.text))).get(keys)

    def _require_sound(self) -> None:
        if stray := re.search("[\0\udc80-\udcff]", self.text):
            raise self._mistake(stray[0], "this is not UTF-8; save the file as UTF-8")
        try:
            listed = self._value("project", "dependencies")
        except tomllib.TOMLDecodeError as error:
            why, _, place = str(error).partition(" (at ")
            line = re.search(r"\d+", place)
            where = Location(PROJECT, int(line[0]) if line else self.text.count("\n"))
            raise UserError(f"{where}: {why}; check the quotes, commas and brackets") from None
        for line in (listed := listed if isinstance(listed, list) else []):
            try:
                marker = Requirement(line).marker
                _ = marker and marker.evaluate()
            except (InvalidRequirement, TypeError, ValueError):
                why = 'this is not a dependency; write one as "name" or "name==1.2"'
                raise self._mistake(str(line), why) from None
        if OURS not in map(name_of, listed):
            raise UserError(f"{PROJECT} does not list scholarfolio, {NOT_INSTALLED_HERE}")

    def _require_met_needs(self, new: str) -> None:
        for line in self.dependencies:
            if need := unmet_need(line, self.requirement.extras):
                tested = [pin for pin in _dependencies(new) if name_of(pin) == name_of(line)]
                remedy = f'"{tested[0]}"' if len(tested) == 1 else f'"{need}"'
                why = f'this version cannot be installed with "{line}"; change that to {remedy}'
                raise self._mistake(line, why)

    def _mistake(self, words: str, why: str) -> UserError:
        lines = enumerate(self._as_saved.split("\n"), 1)
        found = (n for n, line in lines if words in line and not line.lstrip().startswith("#"))
        where = Location(PROJECT, next(found, 1))
        return UserError(f"{where}: {one_line(why)}, and upgrade again. Nothing was changed.")


def _merged_apart_from_dependencies(original: str, users: str, new: str) -> str | None:
    """Merge by line. Return None unless each side's changed values come out as they were meant."""
    texts = [_without_dependencies(each) for each in (original, users, new)]
    if (merged := merge(*texts)) is None:
        return None
    try:
        was, theirs, ours, result = (dict(_values(tomllib.loads(t))) for t in (*texts, merged))
    except tomllib.TOMLDecodeError:
        return None
    meant = {
        key: (ours if theirs.get(key) == was.get(key) else theirs).get(key)
        for key in {*theirs, *ours, *result}
    }
    return merged if all(result.get(key) == value for key, value in meant.items()) else None


def _values(table: Mapping[str, Any], *above: str) -> Iterator[tuple[tuple[str, ...], object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _values(value, *above, key)
        else:
            yield (*above, key), value


def _dependencies(text: str) -> list[str]:
    return list(tomllib.loads(text)["project"]["dependencies"])


def _project(document: tomlkit.TOMLDocument) -> Any:
    return document["project"]


def _listed(document: tomlkit.TOMLDocument) -> Array:
    listed: Array = _project(document)["dependencies"]
    return listed


def _without_dependencies(text: str) -> str:
    _project(document := tomlkit.parse(text))["dependencies"] = []
    return tomlkit.dumps(document)


def _with_first_dependency(text: str, line: str) -> str:
    _listed(document := tomlkit.parse(text))[0] = line
    return tomlkit.dumps(document)
