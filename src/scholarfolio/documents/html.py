"""A Document as one HTML file that needs no other."""

import mimetypes
from base64 import b64encode
from html import escape
from pathlib import Path

from scholarfolio.documents import model
from scholarfolio.documents.layout import (
    entry_lines,
    head_lines,
    legend_line,
    paper_line,
    reference_line,
)
from scholarfolio.documents.model import Content, Document, Node
from scholarfolio.i18n.languages import direction_of
from scholarfolio.maths.mathml import to_mathml

_STYLES = Path(__file__).with_name("document.css")
_TAGS = {
    "emph": "<em>{}</em>",
    "strong": "<strong>{}</strong>",
    "title": "<strong>{}</strong>",
    "sub": "<sub>{}</sub>",
    "sup": "<sup>{}</sup>",
    "marks": "<sup>{}</sup>",
    "smallcaps": '<span class="smallcaps">{}</span>',
    "underline": "<u>{}</u>",
    "strike": "<del>{}</del>",
    "code": "<code>{}</code>",
    "muted": '<span class="muted">{}</span>',
    "paragraph": "<p>{}</p>\n",
    "label": "<p><strong>{}</strong></p>\n",
    "quote": "<blockquote>{}</blockquote>\n",
    "figure": "<figure>{}</figure>\n",
}
_BREAKS = {"break": "<br>", "rule": "<hr>\n", "pagebreak": '<div class="pagebreak"></div>\n'}


def write(document: Document) -> bytes:
    head = document.letterhead
    direction = ' dir="rtl"' if direction_of(document.language) == "rtl" else ""
    return (
        f'<!doctype html>\n<html lang="{escape(document.language.replace("_", "-"))}"{direction}>\n'
        "<head>\n"
        '<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>{escape(head.name)} – {escape(head.labels['cv'])}</title>\n"
        f"<style>\n:root {{ --accent: {document.accent}; }}\n{_STYLES.read_text('utf-8')}</style>\n"
        f"</head>\n<body>\n<main>\n{HtmlWriter(document).body()}</main>\n</body>\n</html>\n"
    ).encode(errors="replace")


class HtmlWriter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._footnotes: dict[int, str] = {}

    def body(self) -> str:
        name, *lines = map(self.html, head_lines(self.document.letterhead))
        title = self.html(self.document.title)
        paragraphs = "".join(f"<p>{line}</p>\n" for line in lines)
        head = f'<p class="name"><strong>{name}</strong></p>' if title else f"<h1>{name}</h1>"
        heading = f"<h1>{title}</h1>\n" if title else ""
        html = f"<header>\n{head}\n{paragraphs}</header>\n{heading}{self.html(self.document.body)}"
        return html + (self.footnotes(self._footnotes) if self._footnotes else "")

    def html(self, content: Content) -> str:
        return "".join(escape(n) if isinstance(n, str) else self._node(n) for n in content)

    def _node(self, node: Node) -> str:
        match node:
            case model.Styled():
                return _TAGS[node.type].format(self.html(node.body))
            case model.Break():
                return _BREAKS[node.type]
            case model.Hyperlink():
                return f'<a href="{escape(node.url)}">{self.html(node.body)}</a>'
            case model.Formula():
                return self.formula(node)
            case model.Image():
                return self._image(node)
            case model.Footnote():
                if node.body is not None:
                    self._footnotes[node.number] = self.html(node.body)
                return self.footnote_mark(node.number)
            case model.Section():
                tag = f"h{min(node.level + 1, 6)}"
                return f"<{tag}>{self.html(node.title)}</{tag}>\n{self.html(node.body)}"
            case model.ItemList():
                items = "".join(f"<li>{self.html(item)}</li>\n" for item in node.items)
                if node.start is None:
                    return f"<ul>\n{items}</ul>\n"
                return f'<ol start="{node.start}" type="{node.numbering[0]}">\n{items}</ol>\n'
            case model.Definition():
                return f"<dl><dt>{self.html(node.title)}</dt><dd>{self.html(node.body)}</dd></dl>\n"
            case model.Table():
                return self._table(node)
            case model.Listing():
                return f"<pre><code>{escape(node.text)}</code></pre>\n"
            case model.Entries():
                return f'<ul class="entries">\n{self.html([*node.items])}</ul>\n'
            case model.EntryItem():
                return self._entry(node)
            case model.PaperItem():
                number = f'<span class="muted">{node.label}</span> ' if node.number else ""
                line = self.html(paper_line(self.document.papers[node.key]))
                return f'<p class="paper">{number}{line}</p>\n{self.html(node.body)}'
            case model.Reference():
                return f'<p class="paper">{self.html(reference_line(node))}</p>\n'
            case model.Legend():
                return f'<p class="muted">{self.html(legend_line(node))}</p>\n'

    def footnote_mark(self, number: int) -> str:
        return f'<sup><a href="#note-{number}">{number}</a></sup>'

    def footnotes(self, notes: dict[int, str]) -> str:
        items = "".join(f'<li id="note-{n}">{note}</li>\n' for n, note in sorted(notes.items()))
        return f'<hr>\n<ol class="footnotes">\n{items}</ol>\n'

    def formula(self, node: model.Formula) -> str:
        mathml = to_mathml(node.latex, block=node.block) or escape(node.latex)
        number = f"<span>({escape(str(node.number))})</span>" if node.number else ""
        return f'<span class="equation">{mathml}{number}</span>' if node.block else mathml

    def _entry(self, entry: model.EntryItem) -> str:
        lines, body, related = entry_lines(entry)
        when = f'<span class="when">{escape(entry.when)}</span> ' if entry.when else ""
        opening = "<br>".join(map(self.html, lines))
        rest = self.html(body)
        if related:
            rest += f'<p class="muted">{self.html(related)}</p>'
        return f"<li><p>{when}{opening}</p>\n{rest}</li>\n"

    def _image(self, image: model.Image) -> str:
        data, kind = self.document.files[image.path], mimetypes.guess_type(image.path)[0]
        sizes = (("width", image.width), ("height", image.height))
        style = next((f"{side}:{points}pt" for side, points in sizes if points), "")
        style = f"width:{image.share:.0%}" if image.share else style
        source = f"data:{kind};base64,{b64encode(data).decode()}"
        return f'<img src="{source}" alt="{escape(image.alt or "")}" style="{style}">'

    def _table(self, table: model.Table) -> str:
        def cell(tag: str, each: model.Cell) -> str:
            spans = f'colspan="{each.columns}" rowspan="{each.rows}"'
            align = f' style="text-align:{escape(each.align)}"' if each.align else ""
            return f"<{tag} {spans}{align}>{self.html(each.body)}</{tag}>"

        caption = f"<caption>{self.html(table.caption)}</caption>" if table.caption else ""
        rows = (
            f"<tr>{''.join(cell(tag, each) for each in row)}</tr>\n"
            for tag, part in (("th", table.head), ("td", table.rows))
            for row in part
        )
        return f"<table>{caption}\n{''.join(rows)}</table>\n"
