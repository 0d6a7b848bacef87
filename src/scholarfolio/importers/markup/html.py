"""HTML typed into a page, as Markdown."""

import html
import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion, enclosed
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.html_syntax import hides
from scholarfolio.model.problems import quoted

_TAG = re.compile(r"""(?<!\\)<(/?)([a-zA-Z][\w-]*)((?:\s(?:"[^"]*"|'[^']*'|[^<>])*?)?)(/?)>""")
_WRAPPERS = {"div", "center", "section", "article", "main", "aside", "header", "footer", "nav"}
_BLOCKS = {"p", "ul", "ol", "dl", "table", "blockquote", "pre", "figure", "hr", "details"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)} | _WRAPPERS
_EMBEDS = {"iframe", "video", "audio", "embed", "object"}
_PROGRAMS = {"script", "style", "form", "svg", "canvas", "noscript", "link", "meta", "select"}
_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "del": "~~", "s": "~~", "strike": "~~"}
_KEPT = {"sub", "sup", "kbd", "u", "mark", "small"}  # Markdown has no spelling for these
_VOID = {"br", "hr", "img", "embed", "link", "meta", "input", "source", "wbr"}
_UNWRAPPED = {"span", "font", "abbr", "cite", "time", "label", "button", "big", "tt", "ins", "q"}
_UNWRAPPED |= {"li", "tr", "td", "th", "tbody", "thead", "picture", "address", "nobr", "summary"}
_UNWRAPPED |= {"html", "head", "body", "dt", "dd", "figcaption", "var", "samp", "dfn"} | _VOID
_UNWRAPPED |= {"marquee", "blink", "caption", "tfoot"}
#: The elements that HTML lets go unclosed, each with the elements whose start ends it.
_ENDED_BY = {"li": {"li"}, "p": {"p"}, "tr": {"tr"}} | {
    name: set(pair) for pair in (("td", "th"), ("dt", "dd")) for name in pair
}
_CONTAINERS = ["ul", "ol", "dl", "table", "div", "blockquote"]
_KNOWN = {"a", "code", *_BLOCKS, *_EMBEDS, *_PROGRAMS, *_MARKS, *_KEPT, *_UNWRAPPED}
_MARKDOWN_BLOCK = re.compile(r"\n\s*\n[ \t]*(?:[-*#]+ |\d+\. |[^<\s].*(?:\]\(|\*\*))")


def convert_html(text: str, job: Conversion) -> str:
    """Convert each element, and leave the Markdown around it as it is."""
    done, position = "", 0
    while found := _TAG.search(text, position):
        done += text[position : found.start()]
        name = found[2].lower()
        inner, position = ("", found.end()) if name in _VOID else enclosed(found)
        if name not in _KNOWN and "-" not in name:
            done += f"\\{found[0]}"  # List<T>, <your name>: text that a browser would swallow
            position = found.end()
        elif not found[1]:  # a closing tag that nothing opened is dropped
            converted = _element(name, found[0], inner, text[found.start() : position], job)
            if name in _MARKS:
                after = text[position : position + 1]
                converted = _emphasize(name, done[-1:], converted, after, job)
            if converted.startswith("\n\n"):
                done = done.rstrip(" \t")
                position += len(text[position:]) - len(text[position:].lstrip(" \t"))
            done += converted
    return done + text[position:]


def _emphasize(name: str, before: str, inner: str, after: str, job: Conversion) -> str:
    """Write emphasis as Markdown, or as HTML where Markdown would not be read: ``**A:**b``."""
    if inner.rstrip().endswith("<br>"):
        return _emphasize(name, before, inner.rstrip().removesuffix("<br>"), "", job) + "<br>"
    if not (words := " ".join(inner.split())):
        return inner
    lead, trail = _outer_spaces(inner)
    edges = ((lead or before, words[0]), (trail or after, words[-1]))
    if any(outer.isalnum() and not edge.isalnum() for outer, edge in edges):
        opening, closing = job.shield.hold(f"<{name}>"), job.shield.hold(f"</{name}>")
    else:
        opening = closing = _MARKS[name]
    return f"{lead}{opening}{words}{closing}{trail}"


def _outer_spaces(text: str) -> tuple[str, str]:
    return " " if text[:1].isspace() else "", " " if text[-1:].isspace() else ""


def _element(name: str, opening: str, inner: str, whole: str, job: Conversion) -> str:
    tag = BeautifulSoup(opening, "html.parser").find()
    attributes = {key: str(value) for key, value in tag.attrs.items()} if tag else {}
    if name in _PROGRAMS:
        return job.drop(opening, "is not carried over, with what it encloses")
    if hides(attributes) and inner.strip():
        job.note(Fate.DOUBT, f"{quoted(opening)} hid its text, which is now shown", opening)
    if name in _EMBEDS:
        source = re.search(r"""\b(?:src|data)=["']?([^"'\s>]+)""", whole)
        return job.embed(html.unescape(source[1]), attributes.get("title", "")) if source else ""
    if name == "details":
        summary = re.search(r"(?s)<summary[^>]*>(.*?)</summary>", inner)
        return job.dropdown(*(summary[1], inner[summary.end() :]) if summary else ("", inner))
    if name in _WRAPPERS and (kind := re.search(r"\b(?:notice|alert)\b(?:--?(\w+))?", opening)):
        return job.admonition(kind[1] or "", inner)
    if name in _WRAPPERS and ("markdown" in attributes or _MARKDOWN_BLOCK.search(inner)):
        return job.block(job.inner(inner))
    if name in _BLOCKS:
        return f"\n\n{_Blocks(job).convert_soup(_parsed(whole)).strip()}\n\n"
    match name:  # Distill's elements
        case "d-cite":
            return job.citation(re.findall(r"[^,\s]+", attributes.get("key", "")), opening)
        case "d-footnote":
            return job.footnote(inner)
        case "d-code":
            return job.code(inner, attributes.get("language", ""))
        case "d-math":
            return job.shield.hold(f"{{math}}`{inner.strip()}`")
    return _inline(name, attributes, inner, job)


def _parsed(source: str) -> BeautifulSoup:
    """Parse HTML as a browser would. Python's parser nests an unclosed item in the one before."""
    soup = BeautifulSoup(source, "html.parser")
    for tag in soup.find_all(list(_ENDED_BY)):
        before = tag.find_parent([*_ENDED_BY[tag.name], *_CONTAINERS])
        if before and before.name not in _CONTAINERS:
            before.insert_after(tag, *tag.next_siblings)
    return soup


def _inline(name: str, attributes: dict[str, str], inner: str, job: Conversion) -> str:
    if name == "br":
        return "<br>"  # whether it can be a backslash depends on the lines around it
    if name == "img":
        styled = re.search(r"(?<![\w-])width:\s*(\w+%?)", attributes.get("style", ""))
        width = attributes.get("width", styled[1] if styled else "")
        alt = attributes.get("alt") or attributes.get("title", "")
        return job.image(attributes.get("src", ""), alt, width)
    if name == "code":
        code = html.unescape(job.shield.release(inner))
        return job.shield.hold(f"`` {code} ``" if "`" in code else f"`{code}`") if code else ""
    if (name in _MARKS or name in _KEPT) and len(re.findall(r"(?<!\\)\*+", inner)) == 1:
        inner = re.sub(r"(?<!\\)\*", r"\\*", inner)  # an author's mark, which two could pair up
    inner = convert_html(inner, job)
    words = " ".join(inner.split())
    before, after = _outer_spaces(inner)
    if name == "a" and (target := attributes.get("href", "").strip()).strip("#"):
        label = words or attributes.get("title") or re.sub(r"^\w+:/*(www\.)?|/$", "", target)
        if label.count("[") != label.count("]"):
            label = re.sub(r"(?<!\\)[][]", r"\\\g<0>", label)
        return before + myst.link(label, target) + after
    if name in _KEPT and words:
        return job.shield.hold(f"<{name}>") + inner + job.shield.hold(f"</{name}>")
    return inner


class _Blocks(MarkdownConverter):
    """The converter of block elements: markdownify, but for what it would drop or leave remote."""

    def __init__(self, job: Conversion) -> None:
        super().__init__(heading_style="atx", bullets="-", table_infer_header=True)
        self.job = job

    def escape(self, text: str, parent_tags: Any) -> str:
        """Escape HTML's text, but leave the formulas and links that earlier steps put into it."""
        text = re.sub(r"[\\`*<]|(?<![^\W_])_|_(?![^\W_])|~(?=~)", r"\\\g<0>", text)
        text = re.sub(r"\](?=\([^./:\ufdd0)]*\))", r"\\]", text)  # but template tags leave links
        if {"td", "th"} & set(parent_tags):
            text = text.replace("|", r"\|")
        return re.sub(r"&(?=#?\w+;)", "&amp;", text)

    def process_text(self, el: Any, parent_tags: Any = None) -> str:
        """Escape text that would start a list, a heading or a quotation."""
        text = str(super().process_text(el, parent_tags))  # type: ignore[misc]
        if {"_noformat", "_inline"} & set(parent_tags or ()):
            return text
        starts_line = not el.previous_sibling or el.previous_sibling.name in {"br", *_BLOCKS}
        start = r"(?m)^" if starts_line else r"(?m)(?<=\n)"
        marker = r"(?=[#>]|[-+]\s|[-=]+$)|\d{1,9}(?=[.)]\s)"
        return re.sub(rf"{start} *(?:{marker})", r"\g<0>\\", text)

    def process_tag(self, node: Tag, parent_tags: Any = None) -> str:
        image, caption = node.find("img"), node.find("figcaption")
        if node.name == "figure" and image and len(node.find_all("img")) == 1:
            words = caption.decode_contents() if caption else ""
            return self.job.figure(str(image.get("src", "")), words, str(image.get("alt", "")))
        if node.name == "table" and not node.find("th") and node.find(["img", "p", "ul", "div"]):
            for part in [node, *node.find_all(["tbody", "tr", "td"])]:
                part.name = "div"  # a table that only lays out a picture beside its text
        if node.name in _MARKS and "_noformat" not in (parent_tags or ()):
            name, node.name = node.name, "span"
            siblings = (node.previous_sibling, node.next_sibling)
            before, after = (each if isinstance(each, str) else "" for each in siblings)
            inner = self.process_tag(node, parent_tags)
            return _emphasize(name, before[-1:], inner, after[:1], self.job)
        if node.name == "li" and not node.find_parent(["ul", "ol"]):  # it still starts a line
            lead = "" if node.find_previous_sibling("li") else "\n\n"
            return lead + str(super().process_tag(node, parent_tags))  # type: ignore[misc]
        if node.name == "pre":
            return self.job.code(node.get_text())
        if node.name in {"img", "br", "details", *_EMBEDS, *_PROGRAMS, *_KEPT} or "-" in node.name:
            return convert_html(str(node), self.job)
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]
