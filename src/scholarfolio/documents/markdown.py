"""A Document as Markdown, made from its HTML."""

from html import escape
from textwrap import indent
from typing import Any

from markdownify import MarkdownConverter

from scholarfolio.documents.html import HtmlWriter
from scholarfolio.documents.model import Document, Formula


def write(document: Document) -> bytes:
    converter = _Converter(
        heading_style="atx", bullets="-", escape_misc=True, newline_style="backslash",
        sub_symbol="<sub>", sup_symbol="<sup>", table_infer_header=True,
        keep_inline_images_in=["td", "th"],
    )  # fmt: skip
    return (converter.convert(_Html(document).body()).strip() + "\n").encode(errors="replace")


class _Html(HtmlWriter):
    def formula(self, node: Formula) -> str:
        latex = " ".join(node.latex.split())
        number = f" ({node.number})" if node.number else ""
        if node.block:
            return f"<p><var>$${escape(f'{latex}$${number}')}</var></p>"
        return f"<var>${escape(latex)}$</var>"

    def footnote_mark(self, number: int) -> str:
        return f"<var>[^{number}]</var>"

    def footnotes(self, notes: dict[int, str]) -> str:
        return "".join(f'<aside id="{n}">{note}</aside>' for n, note in sorted(notes.items()))


class _Converter(MarkdownConverter):
    def convert_var(self, element: Any, text: str, parent_tags: set[str]) -> str:
        """Write a formula or a footnote's mark, escaping nothing but a bar in a table."""
        typed = str(element.get_text())
        return typed.replace("|", r"\|") if "table" in parent_tags else typed

    def convert_aside(self, element: Any, text: str, parent_tags: set[str]) -> str:
        """Write a footnote."""
        return f"\n\n[^{element['id']}]: {indent(text, '    ').strip()}\n\n"

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return str(super().escape(text, parent_tags)).replace("$", r"\$")  # type: ignore[misc]
