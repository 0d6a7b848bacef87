"""Marking what raw HTML makes invisible, with ``hidden``, a style or ``sd-d-none``.

It stays in the page, where a script may reveal it. The page's ``Facts`` leave it out, and
documents get a doctree without it.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from docutils import nodes

from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.ext.core.nodes import CardNode, EntryNode, is_invisible, unreached_footnotes
from scholarfolio.model.html_syntax import TAG, hides, whole_element

_MAY_HIDE = re.compile(r"(?<!aria-)hidden|display(?!=|style)|sd-d-none", re.I)
_TOKEN = re.compile(f"{whole_element('script|style|textarea')}|{TAG}|[^<]+|<", re.DOTALL | re.I)
_END_TAG = re.compile(r"</([\w:-]+)")
_VOID = re.compile("area|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_BLOCKS = (
    "address article aside blockquote center details div dl fieldset figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section table ul"
)
#: An end tag may be left out. For each start tag, the open elements that it ends.
_ENDS = {
    **dict.fromkeys(_BLOCKS.split(), ("p",)),
    **dict.fromkeys(("dt", "dd"), ("p", "dt", "dd")),
    **dict.fromkeys(("td", "th"), ("p", "td", "th")),
    **dict.fromkeys(("tr", "tbody", "tfoot"), ("p", "td", "th", "tr")),
    "li": ("p", "li"),
    "option": ("option",),
}


class _Open(NamedTuple):
    name: str | nodes.Element  #: a tag's, or the node that Markdown made
    hides: bool = False


def mark_invisible(doctree: nodes.document) -> None:
    if any(_MAY_HIDE.search(raw.astext()) for raw in doctree.findall(nodes.raw)):
        _Reader().read_children(doctree)
        _hide_footnotes(doctree)


def visible_html(html: str) -> str:
    """Return finished HTML without its invisible parts."""
    if not _MAY_HIDE.search(html):
        return html
    return "".join(text for text, is_hidden in _Reader().tokens(html) if not is_hidden)


def _hide_footnotes(doctree: nodes.document) -> None:
    """Hide each footnote whose marks are invisible. MyST has moved it to the end of the page."""
    notes = {note["ids"][0]: note for note in doctree.findall(nodes.footnote) if note["backrefs"]}
    for note in unreached_footnotes(
        doctree, notes, lambda mark: None if is_invisible(mark) else mark.get("refid")
    ):
        ends = [nodes.raw("", html, format="html") for html in ("<div hidden>", "</div>")]
        note.parent.replace(note, [ends[0], note, ends[1]])
        _mark_all(*ends, note)


def _mark_all(*holders: nodes.Element) -> None:
    for holder in holders:
        for node in holder.findall(nodes.Element):
            node["invisible"] = True


def _needs_reading(node: nodes.Node) -> bool:
    return isinstance(node, nodes.raw | EntryNode | CardNode)


class _Reader:
    """A reader that follows which elements are open, as a browser will."""

    def __init__(self) -> None:
        self._open: list[_Open] = []

    @property
    def _is_hiding(self) -> bool:
        return any(each.hides for each in self._open)

    def read_children(self, parent: nodes.Element) -> None:
        for node in list(parent.children):
            if isinstance(node, nodes.raw) and "html" in node["format"].split():
                self._read_html(node)
            elif isinstance(node, nodes.Element):
                self._read_element(node)
            elif self._is_hiding:  # text can hold no mark, and this holder writes no tag
                parent.replace(node, holder := nodes.generated(invisible=True))
                holder += node

    def _read_element(self, node: nodes.Element) -> None:
        if not isinstance(node, nodes.Inline | nodes.Invisible):
            self._end_implied("p")
        was_hiding = self._is_hiding
        if isinstance(node, EntryNode | CardNode):  # other pages show these too
            _Reader().read_children(node)
            if was_hiding:
                _mark_all(node)
        elif isinstance(node, nodes.section) or node.next_node(_needs_reading):
            # A typed end tag may close a section early, and its own then closes the one above.
            name = "section" if isinstance(node, nodes.section) else node
            self._open.append(_Open(name))
            self.read_children(node)
            self._end(name)
            if was_hiding and all(map(is_invisible, node.children)):
                node["invisible"] = True
        elif was_hiding:
            _mark_all(node)

    def _read_html(self, node: nodes.raw) -> None:
        """Split a raw node wherever its HTML turns invisible or visible."""
        parts, line = [], node.line
        for invisible, run in groupby(self.tokens(node.astext()), key=lambda token: token[1]):
            html = "".join(text for text, _ in run)
            parts.append(part := nodes.raw("", html, format=node["format"], invisible=invisible))
            part.source, part.line = node.source, line
            line = line and line + html.count("\n")
        if any(part["invisible"] for part in parts):
            node.replace_self(parts)

    def tokens(self, html: str) -> Iterator[tuple[str, bool]]:
        """Yield each tag and each run of text, with whether it is invisible."""
        for found in _TOKEN.finditer(html):
            if end := _END_TAG.match(found[0]):
                yield found[0], self._end(end[1].lower())
            elif found[0].startswith("<") and (tags := opening_tags(found[0])):
                tag = tags[0]
                self._end_implied(tag.name)
                self._open.append(_Open(tag.name, hides(tag.attributes)))
                yield found[0], self._is_hiding
                in_drawing = any(each.name in ("svg", "math") for each in self._open)
                is_whole = found["element"] and f"</{tag.name}" in found[0].lower()
                if (
                    _VOID.fullmatch(tag.name)
                    or is_whole
                    or (in_drawing and tag.text.endswith("/>"))
                ):
                    self._open.pop()
            else:
                yield found[0], self._is_hiding

    def _end(self, name: str | nodes.Element) -> bool:
        """Close an element and all inside, and return whether the element was invisible."""
        places = [n for n, each in enumerate(self._open) if each.name == name]
        if not places:
            return self._is_hiding
        del self._open[places[-1] + 1 :]
        was_hiding = self._is_hiding
        self._open.pop()
        return was_hiding

    def _end_implied(self, tag: str) -> None:
        while self._open and self._open[-1].name in _ENDS.get(tag, ()):
            self._open.pop()
