"""YAML, TOML and JSON as plain values."""

import json
import re
import tomllib
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.resolver import BaseResolver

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
        return _Converter(len(text)).plain(_compose(text)) or {}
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


def _compose(text: str) -> yaml.Node | None:
    """Parse YAML with libyaml, which is faster. PyYAML's own parser words any mistake."""
    node: yaml.Node | None
    try:
        node = _Composer(text).get_single_node()
    except (yaml.YAMLError, UnicodeError):
        node = yaml.compose(text, yaml.BaseLoader)
    return node


class _Composer(Composer, BaseResolver):
    """Builds the nodes in Python, since on deep nesting the C code would crash the process."""

    def __init__(self, text: str) -> None:
        Composer.__init__(self)
        BaseResolver.__init__(self)
        parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event = parser.get_event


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
