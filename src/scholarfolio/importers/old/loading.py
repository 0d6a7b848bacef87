"""YAML, TOML and JSON as plain values."""

import json
import re
import tomllib
from typing import Any

import yaml

FRONT_MATTER = re.compile(r"\s*?(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$\n?", re.S | re.M)
#: How many characters a YAML file's aliases may add to it.
_MAX_REPEATED = 2_000_000


class MappingWithLines(dict[str, Any]):
    """A YAML mapping, with the line of each key."""

    lines: dict[str, int]


class ListWithLines(list[Any]):
    """A YAML list, with the line of each item."""

    lines: list[int]


class DataError(Exception):
    def __init__(self, cause: object, line: int) -> None:
        super().__init__(f"cannot be read ({cause}); correct it and import again")
        self.line = line


def load_data(text: str, suffix: str) -> object:
    try:
        if suffix == ".toml":
            return tomllib.loads(text)
        if suffix == ".json":
            return json.loads(text) or {}
        return _Converter(len(text)).plain(yaml.compose(text, yaml.BaseLoader)) or {}
    except yaml.MarkedYAMLError as error:
        # Ruby's and Go's parsers take a tab for a space anywhere but in an indent.
        spaced = re.sub(r"(?m)(?<=\S)[ \t]+|^[ \t]+$", lambda gap: gap[0].replace("\t", " "), text)
        if spaced != text:
            return load_data(spaced, suffix)
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise DataError(error.problem, line) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        where = re.search(r"line (\d+)", str(error))
        raise DataError(error, int(where[1]) if where else 1) from None


class _Converter:
    def __init__(self, length: int) -> None:
        self.room = 10 * length + _MAX_REPEATED

    def plain(self, node: yaml.Node | None) -> object:
        """Convert YAML, keeping values as text: ``no`` is not false, nor ``2022.10`` a number."""
        self.room -= 10 + (len(node.value) if node else 0)
        if node and self.room < 0:
            raise DataError("its aliases repeat too much", node.start_mark.line + 1)
        if isinstance(node, yaml.MappingNode):
            pairs = [(key, value) for key, value in node.value if isinstance(key.value, str)]
            mapping = MappingWithLines((key.value, self.plain(value)) for key, value in pairs)
            mapping.lines = {key.value: key.start_mark.line + 1 for key, _ in pairs}
            merged = mapping.pop("<<", [])
            for base in merged if isinstance(merged, list) else [merged]:
                mapping |= base | mapping if isinstance(base, dict) else {}
            return mapping
        if isinstance(node, yaml.SequenceNode):
            items = ListWithLines(map(self.plain, node.value))
            items.lines = [item.start_mark.line + 1 for item in node.value]
            return items
        if isinstance(node, yaml.ScalarNode) and (node.style or node.value not in ("~", "null")):
            return node.value
        return None
