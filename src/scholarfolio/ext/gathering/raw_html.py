"""HTML typed into Markdown, as far as a CV can show it. MyST hands over one tag at a time."""

from collections.abc import Callable
from html.parser import HTMLParser

from scholarfolio.documents.content import BLOCKS, link, merged, words, wrap
from scholarfolio.documents.model import Break, Content

_STYLES = {
    **dict.fromkeys(("b", "strong", "mark"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "var"), "emph"),
    **dict.fromkeys(("code", "kbd", "tt", "samp"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "strike"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("summary", "h1", "h2", "h3", "h4", "h5", "h6"), "label"),
    "sub": "sub",
    "sup": "sup",
    "p": "paragraph",
    "blockquote": "quote",
}
#: Tags that only frame or tint their text.
_PLAIN = {"a", "span", "div", "small", "big", "font", "abbr", "time", "center", "details", "wbr"}
#: Tags whose words are kept but whose layout is lost, which is a problem.
_LAYOUT = {"table", "ul", "ol", "dl", "pre", "figure", "form", "button"}
_PARTS = {"thead", "tbody", "tr", "td", "th", "li", "dt", "dd", "figcaption", "caption"}
_DRAWN = {"iframe", "video", "audio", "object", "svg", "canvas", "math", "picture", "script"}
_DRAWN_ALONE = {"img", "embed", "input"}
#: The tags that style words, and those that draw something.
SHOWN_OR_LOST = {*_STYLES, *_PLAIN, *_DRAWN, *_DRAWN_ALONE, "br", "hr", "style"}
#: Typst can set only so many styles within each other. Those further out are dropped.
_MAX_STYLES = 8


class HtmlGatherer(HTMLParser):
    """A parser that adds to ``content``. A closing tag wraps all that followed its opening tag."""

    def __init__(self, content: Content, address: Callable[[str], str]) -> None:
        super().__init__()
        self._content, self._address = content, address
        self._open: list[tuple[str, int, str]] = []  #: tag, start, address
        self._heights: dict[int, int] = {}  #: by place in ``_open``: how deep styles nest in it
        self._inside = ""  #: the element whose content is not text
        self._lost: list[str] = []

    def read(self, html: str) -> list[str]:
        """Add some HTML to the content, and return the tags that cannot be shown."""
        self._lost = []
        self.feed(html)
        return self._lost

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if self._inside:
            return
        if tag in ("br", "hr"):
            self._content.append(Break("break" if tag == "br" else "rule"))
        elif tag == "input" and given.get("type") == "checkbox":
            self._content.append("☑ " if "checked" in given else "☐ ")
        elif tag in _DRAWN or tag in _DRAWN_ALONE or tag == "style":
            self._inside = "" if tag in _DRAWN_ALONE else tag
            if tag != "style" and given.get("aria-hidden") != "true":  # an icon says nothing
                self._lost.append(tag)
        elif tag in _LAYOUT:
            self._lost.append(tag)
        elif tag in _STYLES or tag in _PLAIN:
            self._open.append((tag, len(self._content), given.get("href") or ""))
        else:  # "List<T>" is text
            self._content.append(" " if tag in _PARTS else self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if self._inside:
            self._inside = "" if tag == self._inside else self._inside
        while any(name == tag for name, *_ in self._open):
            name, start, href = self._open.pop()
            body = merged(self._content[start:])
            body = link(self._address(href), body) if href else body
            place = len(self._open)
            height = self._heights.pop(place, 0) + (1 if name in _STYLES else 0)
            self._heights[place - 1] = max(height, self._heights.get(place - 1, 0))
            is_styled = name in _STYLES and height <= _MAX_STYLES
            self._content[start:] = wrap(_STYLES[name], body) if is_styled else body
            if name == tag:
                break

    def handle_data(self, data: str) -> None:
        if not self._inside and not (data.isspace() and "\n" in data and self._is_at_line_start()):
            self._content.append(words(data))

    def _is_at_line_start(self) -> bool:
        ends = (*BLOCKS, "break")
        return all(not isinstance(last, str) and last.type in ends for last in self._content[-1:])
