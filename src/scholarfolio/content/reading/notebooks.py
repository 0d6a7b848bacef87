"""A Jupyter notebook's front matter: its first cell, or else keys of its metadata."""

import json
import re
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

from scholarfolio.content.reading.frontmatter import FrontMatter, read_front_matter

#: Saved plots make a notebook far larger than its text.
MAX_NOTEBOOK_BYTES = 50_000_000

#: Jupyter's own keys, and those of its tools.
_NOT_FRONT_MATTER = ("kernelspec", "language_info", "widgets", "name")
#: myst-nb numbers the first line of the second cell 20002.
_LINES_PER_CELL = 10_000
_KEY_AFTER_RULE = re.compile(r"\s*-{3,}[^\S\n]*\n\s*[\w-]+ ?:")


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
        cell, line = divmod(number, _LINES_PER_CELL)
        if cell:
            line -= 1
        lines = "".join(self.cells[max(cell, 1) - 1 :][:1]).split("\n")
        return lines[line - 1] if 0 < line <= len(lines) else ""


def load_notebook(text: str) -> dict[str, Any]:
    """Return a notebook's JSON, with each cell's source as one text."""
    try:
        notebook: dict[str, Any] = json.loads(text)
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        for cell in notebook["cells"]:
            cell["source"], cell["metadata"] = "".join(cell["source"]), cell.get("metadata", {})
        if notebook["nbformat"] == 4 and all(cell["cell_type"] for cell in notebook["cells"]):
            return notebook
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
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
