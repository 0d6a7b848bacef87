"""The limits on a page's tables and nesting, and holding any kind of page to them."""

import re
from typing import Any

from docutils import nodes
from sphinx.directives.patches import CSVTable
from sphinx.environment import BuildEnvironment

from scholarfolio.ext.core.nodes import locate
from scholarfolio.model.problems import Problem

MAX_DEPTH = 20
MAX_EMPHASIS_DEPTH = 8
MAX_HTML_DEPTH = 200
MAX_INCLUDES = 1_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5_000, 60, 20_000

TOO_DEEP = (
    f"this is left out, since it is over the limit of {MAX_DEPTH} levels of lists, quotations, "
    "directives and includes; move it out, or close those above it"
)
_PARSED_DEPTH = 50
_MANY_BULLETS = re.compile(rf"^(\s*(?:[-*+] +){{{_PARSED_DEPTH}}})(?:[-*+] +)+")
#: Each is one level in reStructuredText.
_LEVELS = (
    *(nodes.list_item, nodes.block_quote, nodes.definition, nodes.field_body),
    *(nodes.Admonition, nodes.table),
)


def table_refusal(rows: int, columns: int) -> str:
    """Return why a table is left out, or "" if it is within the limits. Headings are no rows."""
    if rows <= MAX_ROWS and columns <= MAX_COLUMNS and rows * columns <= MAX_CELLS:
        return ""
    return (
        f"this table of {rows:,} rows and {columns:,} columns is left out, since the limit is "
        f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_CELLS:,} cells; "
        "split it, or link to it as a file"
    )


def cut_deep_rst(env: BuildEnvironment, docname: str, source: list[str]) -> None:
    """Empty the lines that nest too deeply for docutils to parse. ``apply_limits`` reports them."""
    if env.doc2path(docname).suffix != ".rst":
        return
    lines, indents = source[0].split("\n"), [0]
    for number, line in enumerate(lines):
        if line.strip():
            indent = len(line) - len(line.lstrip())
            indents = [*(each for each in indents if each < indent), indent]
            lines[number] = _MANY_BULLETS.sub(r"\1", line) if len(indents) <= _PARSED_DEPTH else ""
    source[0] = "\n".join(lines)


class LimitedCsvTable(CSVTable):
    """The {csv-table} directive, made to refuse a large file before it parses any cell."""

    def parse_csv_data_into_rows(self, csv_data: Any, dialect: Any, source: Any) -> Any:
        rows, columns = super().parse_csv_data_into_rows(csv_data, dialect, source)  # type: ignore[no-untyped-call]
        if message := table_refusal(len(rows) - self.options.get("header-rows", 0), columns):
            raise self.error(message)
        return rows, columns


def apply_limits(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Limit what Markdown's rules have not seen: reStructuredText, and directives' tables."""
    _limit(env, doctree, 0)


def _limit(env: BuildEnvironment, parent: nodes.Element, depth: int) -> None:
    for node in list(parent.children):
        if not isinstance(node, nodes.Element) or isinstance(node, nodes.TextElement):
            continue
        inner = depth + 1 if isinstance(node, _LEVELS) else depth
        if isinstance(node, nodes.table) and (message := _table_refusal(node)):
            node.replace_self(_refusal(env, node, message))
        elif inner > MAX_DEPTH and not isinstance(node, nodes.table):
            if not any("problems" in each for each in node.findall(nodes.paragraph)):
                node[:] = [_refusal(env, node, TOO_DEEP)]
        else:
            _limit(env, node, inner)


def _refusal(env: BuildEnvironment, node: nodes.Element, message: str) -> nodes.paragraph:
    placed = next((each for each in node.findall(nodes.Element) if each.line), node)
    problem = Problem(locate(env, placed.source, placed.line), message, "page")
    return nodes.paragraph(problems=(problem,))


def _table_refusal(table: nodes.table) -> str:
    group, body = table.next_node(nodes.tgroup), table.next_node(nodes.tbody)
    return table_refusal(len(body or ()), group.get("cols", 0)) if group else ""
