"""A Document as Markdown, made from its HTML."""

from html import escape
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
        return f"<var>{escape(f'$${latex}$${number}' if node.block else f'${latex}$')}</var>"


class _Converter(MarkdownConverter):
    def convert_var(self, element: Any, text: str, parent_tags: set[str]) -> str:
        """A formula, whose backslashes must not be escaped."""
        return str(element.get_text())

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return str(super().escape(text, parent_tags)).replace("$", r"\$")  # type: ignore[misc]
