"""Reading front matter as strings with their lines, without converting booleans or dates.

A Jupyter notebook's front matter is its first cell, or else keys of its metadata.
"""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from scholarfolio.content.reading.hiding.comments import find_comments
from scholarfolio.model.problems import Location, Problem, ProblemKind, line_at
from scholarfolio.model.typed_text import without_controls, without_curly_quotes

MAX_CHARACTERS = 100_000
MAX_VALUES = 10_000
MAX_DEPTH = 20
TRUE, FALSE = ("true", "yes", "on"), ("false", "no", "off")

_OPENING = re.compile(r"\s*-{3,}[^\S\n]*\n")
#: Hugo's TOML, too few hyphens, or the dash that an editor makes of them.
_ODD_OPENING = re.compile(r"\s*(\+{3}|[-–—]{1,3})[^\S\n]*\n[\w-]+ *[:=] .*\n(?:.*\n){0,50}?\1")
_CLOSING = re.compile(r"^(?:-{3,}|\.{3})[^\S\n]*$", re.MULTILINE)
_TOP_LEVEL_KEY = re.compile(r"^(?=[^\s#-])", re.MULTILINE)
#: A value or list item with a curly quote at either end, and what stands before it on its line.
_CURLED = re.compile(
    r"""^( *(?:- +)?(?:[\w-][\w -]*: +)?+)([“”„‘‚].*[“”‘’"']|["'].*[“”‘’]) *$""", re.MULTILINE
)
#: What YAML would take for syntax in a value whose quotes it does not know.
_NEEDS_QUOTES = re.compile(r"""^["']|: | #""")

#: Saved plots make a notebook far larger than its text.
MAX_NOTEBOOK_BYTES = 50_000_000

#: Jupyter's own keys, and those of its tools.
_NOT_FRONT_MATTER = ("kernelspec", "language_info", "widgets", "name")
#: myst-nb numbers the first line of the second cell 20002.
_LINES_PER_CELL = 10_000
_SOURCE_KEY = re.compile(r'"source"\s*:\s*')
_KEY_AFTER_RULE = re.compile(r"\s*-{3,}[^\S\n]*\n\s*[\w-]+ ?:")


class InheritedLine(int):
    """The line of a value that a translation shares with its original, and the file that has it."""

    file: str


@dataclass(frozen=True)
class Value:
    """A value of front matter, with its line."""

    data: "str | list[Value] | dict[str, Value]"
    line: int
    node: yaml.Node

    @property
    def items(self) -> "list[Value]":
        """The values of a list, or else just this value."""
        return self.data if isinstance(self.data, list) else [self]

    @property
    def plain(self) -> str:
        """All the text in this value on one line, with commas between its items."""
        if isinstance(self.data, str):
            return " ".join(self.data.split())
        parts = self.data.values() if isinstance(self.data, dict) else self.data
        return ", ".join(part.plain for part in parts)


@dataclass
class FrontMatter:
    file: str
    text: str  #: the whole file
    length: int = 0  #: how many lines come before the body
    values: dict[str, Value] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def body(self) -> str:
        return "".join(self.text.split("\n", self.length)[self.length :])

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    def place(self, line: int) -> Location:
        return Location(line.file if isinstance(line, InheritedLine) else self.file, line)

    def complain(self, line: int, message: str, kind: ProblemKind = "page") -> None:
        self.problems.append(Problem(self.place(line), message, kind))


class _TooLarge(Exception):
    pass


def read_front_matter(text: str, file: str) -> FrontMatter:
    text = without_controls(text)
    if not (opening := _OPENING.match(text)):
        matter = FrontMatter(file, text)
        if odd := _ODD_OPENING.match(text):
            matter.complain(
                line_at(text, odd.start(1)),
                f'this is not read as front matter, since it opens with "{odd[1]}"; '
                'put lines of "key: value" between two lines of three plain hyphens, ---',
            )
        return matter
    first_line = opening[0].count("\n") + 1
    if not (closing := _CLOSING.search(text, opening.end())):
        matter = FrontMatter(file, text, first_line - 1)
        matter.complain(first_line - 1, "the front matter is never closed; end it with a --- line")
        return matter
    matter = FrontMatter(file, text, line_at(text, closing.end()))
    try:
        _Reader(matter).read(text[opening.end() : closing.start()], first_line)
    except (_TooLarge, RecursionError):
        matter.values.clear()
        matter.complain(
            first_line,
            f"the front matter, with its aliases expanded, is over the limit of "
            f"{MAX_CHARACTERS:,} characters, {MAX_VALUES:,} values or {MAX_DEPTH} levels; "
            "move long text into the page",
        )
    return matter


def front_matter_of_text(path: Path) -> FrontMatter | None:
    """Read a file that is no page by its ending. Return None unless it opens with ``---``."""
    if os.path.isfile(path):  # noqa: PTH113 (never raises)
        with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as stream:
            if stream.read(3) == "---":
                return read_front_matter("---" + stream.read(MAX_CHARACTERS), path.name)
    return None


@lru_cache(maxsize=4096)
def _composed(source: str) -> yaml.Node | None:
    """Parse YAML, with a cache: front matter is read once to find drafts, and then again."""
    root: yaml.Node | None = yaml.compose(source, yaml.SafeLoader)
    return root


class _Reader:
    def __init__(self, matter: FrontMatter) -> None:
        self.matter = matter
        self.values = self.characters = 0
        self.source, self.first_line = "", 1  #: the YAML that is being added, and where it starts

    def read(self, source: str, first_line: int) -> None:
        if len(source) > MAX_CHARACTERS:
            raise _TooLarge
        # Word processors put no-break spaces, and editors tabs, where YAML wants spaces.
        source = unicodedata.normalize("NFC", source).replace("\xa0", " ").expandtabs(2)
        source = self._without_comments(source, first_line)
        source = _CURLED.sub(_with_straight_quotes, source)
        try:
            self._add(source, first_line)
        except yaml.YAMLError:
            # Read each key alone, so that a broken line costs only that key.
            for block in _TOP_LEVEL_KEY.split(source):
                try:
                    self._add(block, first_line)
                except yaml.YAMLError as error:
                    self._report(error, block, first_line)
                first_line += block.count("\n")

    def _without_comments(self, source: str, first_line: int) -> str:
        """Remove Markdown's comments, which people type here too but YAML does not know."""
        for comment in reversed(list(find_comments(source))):
            before, typed = source[: comment.start], source[comment.start : comment.end]
            if not comment.is_closed:
                message = 'this comment is not closed; end it, as with "-->", or use "#"'
                self.matter.complain(first_line + before.count("\n"), message)
            source = before + "\n" * typed.count("\n") + source[comment.end :]
        return source

    def _add(self, source: str, first_line: int) -> None:
        root = _composed(source)
        if root is None:
            return
        if not isinstance(root, yaml.MappingNode):
            raise yaml.MarkedYAMLError(problem="expected key: value", problem_mark=root.start_mark)
        self.source, self.first_line = source, first_line
        self._fill(self.matter.values, root, 0)

    def _report(self, error: yaml.YAMLError, block: str, first_line: int) -> None:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line if mark else 0, block.rstrip().count("\n"))
        cause = getattr(error, "problem", None) or "a control character"
        self.matter.complain(
            first_line + line,
            f"the front matter is not valid YAML here ({cause}); write key: value, indent list "
            'items alike, and put "quotes" round a value with a colon or a leading symbol',
        )

    def _fill(self, into: dict[str, Value], node: yaml.Node, depth: int) -> None:
        for key_node, value_node in node.value:
            line = self.first_line + key_node.start_mark.line
            key = _scalar(key_node) if isinstance(key_node, yaml.ScalarNode) else "?"
            value = self._convert(value_node, depth + 1)
            spellings = (key,) if depth else (key, key.lower(), key.title())
            if not into.keys().isdisjoint(spellings):
                self.matter.complain(line, f'"{key}" is given twice; keep one, or make it a list')
            else:
                into[key] = Value(value.data, line, value_node)

    def _convert(self, node: yaml.Node, depth: int) -> Value:
        self.values += 1
        if self.values > MAX_VALUES or self.characters > MAX_CHARACTERS or depth > MAX_DEPTH:
            raise _TooLarge
        line = self.first_line + node.start_mark.line
        if isinstance(node, yaml.SequenceNode):
            return Value([self._convert(item, depth + 1) for item in node.value], line, node)
        if isinstance(node, yaml.MappingNode):
            mapping: dict[str, Value] = {}
            self._fill(mapping, node, depth)
            return Value(mapping, line, node)
        self.characters += len(node.value)
        for lost in _lost_text(node, self.source):
            self.matter.complain(line, f'YAML drops "{lost}" here; put "quotes" round the value')
        return Value("" if node.tag.endswith(":null") else _scalar(node), line, node)


def _with_straight_quotes(found: re.Match[str]) -> str:
    before, typed = found.groups()
    words = without_curly_quotes(typed)
    if words == typed or not before.strip() or not _NEEDS_QUOTES.search(typed):
        return found[0]
    return before + json.dumps(words, ensure_ascii=False)


def _scalar(node: yaml.Node) -> str:
    """Return a value's text. Curly quotes inside straight ones are meant, and stay."""
    is_quoted = getattr(node, "style", None) is not None
    return without_controls(node.value) if is_quoted else without_curly_quotes(node.value)


def _lost_text(node: yaml.Node, source: str) -> Iterator[str]:
    """Yield the words that YAML takes for syntax in unquoted text: ``Ranked #1``, ``!Kung``."""
    if getattr(node, "style", None) is None:
        if cut := re.compile(r" +(#[^\s#].*)").match(source, node.end_mark.index):
            yield cut[1]
        if not node.tag.startswith("tag:"):
            yield node.tag


class NotANotebook(Exception):
    """A file cannot be read as a notebook. The message says what to do."""


@dataclass
class Notebook(FrontMatter):
    """A notebook's front matter and cells. ``length`` counts lines of the first cell."""

    cells: list[str] = field(default_factory=list)
    code_cells: frozenset[int] = frozenset()  #: their places in ``cells``

    @property
    def body(self) -> str:
        """The cells as Markdown, with the code indented."""
        cells = (indent(c, "    ") if n in self.code_cells else c for n, c in enumerate(self.cells))
        return "".join("\n\n".join(cells).split("\n", self.length)[self.length :])

    def line(self, number: int) -> str:
        cell, line = _cell_and_line(number)
        lines = "".join(self.cells[cell:][:1]).split("\n")
        return lines[line] if 0 <= line < len(lines) else ""

    def place_in_cell(self, number: int) -> tuple[int, int] | None:
        """Return the cell and line, both from 0, that myst-nb gives this number, if any."""
        cell, line = _cell_and_line(number)
        is_metadata = self.length < number < _LINES_PER_CELL
        return None if is_metadata or cell >= len(self.cells) else (cell, max(line, 0))

    def line_in_file(self, cell: int, line: int) -> int:
        """Return the number of the file's line that holds a cell's line, or else its last."""
        first, count = self._sources_in_file[cell]
        return first + min(line, count - 1)

    @cached_property
    def _sources_in_file(self) -> list[tuple[int, int]]:
        """List the file's line at which each cell's source starts, and how many lines it takes."""
        found: list[tuple[int, int]] = []
        line, counted = 1, 0
        for key in _SOURCE_KEY.finditer(self.text):
            with suppress(ValueError, TypeError):  # an output's data may have such a key too
                source, end = json.JSONDecoder().raw_decode(self.text, key.end())
                if ["".join(source)] == self.cells[len(found) : len(found) + 1]:
                    line, counted = line + self.text.count("\n", counted, key.end()), key.end()
                    inner = self.text.count("\n", counted, end) - 1  # without the brackets' lines
                    found.append((line + 1, inner) if inner > 0 else (line, 1))
        return found + [(1, 1)] * (len(self.cells) - len(found))


def _cell_and_line(number: int) -> tuple[int, int]:
    """Split one of myst-nb's numbers, or a line of the front matter, into a cell and its line."""
    cell, line = divmod(number, _LINES_PER_CELL)
    return (cell - 1, line - 2) if cell else (0, line - 1)


def load_notebook(text: str) -> dict[str, Any]:
    """Return a notebook's JSON, with each cell's source as one text."""
    with suppress(ValueError, KeyError, TypeError, AttributeError, RecursionError):
        notebook: dict[str, Any] = json.loads(text)
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        for cell in notebook["cells"]:
            cell["source"], cell["metadata"] = "".join(cell["source"]), cell.get("metadata", {})
        if notebook["nbformat"] == 4 and all(cell["cell_type"] for cell in notebook["cells"]):
            return notebook
    raise NotANotebook("this notebook is damaged or very old; open it in Jupyter and save it again")


def read_notebook(text: str, file: str) -> Notebook:
    notebook = load_notebook(text)
    cells = [cell["source"] for cell in notebook["cells"]]
    # In a Markdown cell, "---" may also be a rule.
    first = next((cell for cell in cells[:1] if _KEY_AFTER_RULE.match(cell)), "")
    matter = read_front_matter(first, file)
    values = dict(matter.values)
    for key, value in notebook["metadata"].items():
        if key not in _NOT_FRONT_MATTER:
            typed = json.dumps({key: value}, ensure_ascii=False)
            values = read_front_matter(f"---\n{typed}\n---", file).values | values
    code = frozenset(n for n, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code")
    return Notebook(file, text, matter.length, values, matter.problems, cells, code)
