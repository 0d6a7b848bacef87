"""Walking a page's elements, and writing what a visitor reads into a flow."""

import re
from pathlib import Path
from urllib.parse import urljoin

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import NavigableString

from scholarfolio.cv_import.blocks import Block, Place, Source
from scholarfolio.cv_import.readers.flow import (
    LIST_INDENT,
    Flow,
    Look,
    as_item,
    finished,
    side_by_side,
)
from scholarfolio.cv_import.readers.html import styles
from scholarfolio.cv_import.readers.html.parsing import BLOCKS, parse
from scholarfolio.cv_import.readers.limits import refuse_long_text
from scholarfolio.model.links import has_scheme, is_allowed_url
from scholarfolio.model.problems import UserError
from scholarfolio.model.text import shorten

#: Markdown's renderer gives each block the line of its source in this attribute.
LINE_ATTRIBUTE = "data-source-line"
_NOT_READ = {
    "title", "script", "style", "noscript", "template", "nav", "svg", "canvas", "iframe", "object",
    "video", "audio", "select", "textarea", "dialog", "annotation", "del", "rp",
}  # fmt: skip
_NAVIGATION = re.compile(r"(?:(?:top|main|site)-?)?nav(?:bar|igation)?|toc|breadcrumbs?")
_DATE_CLASS = re.compile(r"(?i)(?:^|[-_])(?:dates?|years?|when|period|time|duration|right)$")
_HEADING = re.compile("^h[1-6]$")
_PARAGRAPHS = {"p", "blockquote", "pre", "table", "article", "section", "hr", "dt", "address"}


def read_page(html: str, path: Path) -> Source:
    try:
        soup = parse(html)
        page = _Page(soup, path)
        blocks = finished(page.box(soup, Look()))
    except (RecursionError, ParserRejectedMarkup):
        raise UserError(
            f"{path} has tags that are damaged or nested too deeply; "
            "open it in a browser, and copy its text into a .txt file"
        ) from None
    language = str(soup.html.get("lang", "")) if soup.html else ""
    return Source(blocks, language.partition("-")[0].lower(), page.notes())


class _Page:
    def __init__(self, soup: BeautifulSoup, path: Path) -> None:
        self.path, self.line, self.length = path, 1, 0
        self.styles, self.flow = styles.Styles(soup, path.parent), Flow()
        self.has_source_lines = soup.find(None, {LINE_ATTRIBUTE: True}) is not None
        named = soup.select("base[href], link[rel=canonical][href], meta[property='og:url']")
        addresses = (str(tag.get("href") or tag.get("content")) for tag in named)
        self.base = next(filter(is_allowed_url, addresses), "")
        self.numbers: dict[int, int] = {}  #: of each list's next item
        self.lost_links: dict[str, None] = {}
        self.hidden: list[str] = []
        self.pictures = 0

    @property
    def place(self) -> Place:
        return Place(self.path.name, "line", self.line)

    def notes(self) -> list[str]:
        name, notes = self.path.name, []
        if links := shorten(", ".join(self.lost_links)):
            notes.append(
                f"{name} has links with no web address, which became plain words: {links}."
            )
        if hidden := shorten(", ".join(self.hidden)):
            notes.append(f"{name} has hidden text, which is left out; see line {hidden}.")
        if self.pictures:
            notes.append(f"{name} has pictures, which are left out; add any that you want.")
        return notes

    def box(self, tag: Tag, look: Look) -> list[Block]:
        """Read an element into blocks of its own."""
        outer, self.flow = self.flow, Flow()
        self._element(tag, look._replace(indent=0))
        inner, self.flow = self.flow, outer
        return inner.close()

    def _write(self, text: str, look: Look) -> None:
        self.length += len(text.strip())
        refuse_long_text(self.path, self.length)
        self.flow.write(re.sub(r"[ \t\n]+", " ", text), look, self.place)

    def _children(self, tag: Tag, look: Look) -> None:
        for child in tag.children:
            if isinstance(child, Tag):
                self._element(child, look)
            elif type(child) is NavigableString:  # not a comment
                is_preformatted = "\n" in child and tag.name in ("pre", "code")
                for number, line in enumerate(child.split("\n")):
                    self.line += number > 0
                    if number and is_preformatted:
                        self.flow.break_line()
                    spaced = re.sub(r"\t| {3,}", "\u2003", line) if is_preformatted else line
                    self._write(f" {spaced}" if number else spaced, look)

    def _element(self, tag: Tag, look: Look) -> None:
        line = str(tag.get(LINE_ATTRIBUTE, "") if self.has_source_lines else tag.sourceline)
        self.line = int(line) if re.fullmatch("[0-9]{1,9}", line) else self.line
        css = self.styles.of(tag)
        if _is_furniture(tag):
            return
        if styles.is_hidden(tag, css):
            self.hidden += [str(self.line)] * (len(tag.get_text().split()) > 4)
            return
        look = styles.look_inside(tag, css, look)
        if tag.name == "br":
            self.flow.break_line()
        elif tag.name == "img":
            self.pictures += 1
        elif tag.name in ("td", "th"):
            self._children(tag, look)
        elif css.get("float") in ("left", "right") and len(tag.get_text().strip()) < 60:
            self.flow.end_cell()
            self._inline(tag, look)
            self.flow.end_cell()
        elif (
            css.get("display", "block" * (tag.name in BLOCKS)) in ("block", "flex", "grid")
            or tag.name == "li"
        ):
            self._block(tag, css, look._replace(indent=look.indent + styles.left_margin(css)))
        else:
            self._inline(tag, look, is_apart=tag.name in BLOCKS or _is_date_at_edge(tag))

    def _inline(self, tag: Tag, look: Look, *, is_apart: bool = False) -> None:
        classes, length = tag.get_attribute_list("class"), self.length
        url = self._address(str(tag.get("href", "")).strip()) if tag.name == "a" else ""
        look = look.styled(url=url, underline=False) if url else look
        if is_apart:
            self.flow.end_cell()
        if "math" in classes:
            self._write(
                re.sub(r"^\\[(\[]|\\[)\]]$", "", tag.get_text().strip()), look.styled(math=True)
            )
        else:
            opening, closing = ("“", "”") if tag.name == "q" else ("", "")
            is_button = any(re.match("btn|badge|button", name) for name in classes)
            self._write(opening or " " * is_button, look.styled(url=""))
            self._children(tag, look)
            self._write(closing or " " * is_button, look.styled(url=""))
        if url and length == self.length and not tag.img:  # an icon
            self._write(" ", look.styled(url=""))
            self._write(
                str(tag.get("aria-label") or tag.get("title") or url.removeprefix("mailto:")), look
            )
            self._write(" ", look.styled(url=""))
        if is_apart:
            self.flow.end_cell()

    def _address(self, href: str) -> str:
        if not href or href.startswith(("#", "javascript:", "tel:")):
            return ""
        try:
            url = href if has_scheme(href) else urljoin(self.base or "https:", href)
        except ValueError:
            url = ""
        if is_allowed_url(url):
            return url.replace(" ", "%20")
        self.lost_links[href] = None
        return ""

    def _block(self, tag: Tag, css: styles.Properties, look: Look) -> None:
        is_heading = _HEADING.match(tag.name)
        is_first = tag.parent and tag.parent.name in ("li", "dd") and not _text_before(tag)
        is_spaced = not is_first and (is_heading or tag.name in _PARAGRAPHS or _has_lines(tag))
        is_term = tag.name == "dt" and (after := tag.find_next_sibling()) and after.name == "dd"
        if tag.name == "li":
            marker = "" if "none" in css.get("list-style", "") else self._marker(tag)
            is_year = re.fullmatch(r"[12]\d{3}\.", marker)
            self.flow.start_item("" if is_year else marker)
            self._write(f"{marker} " if is_year else "", look)
        elif is_spaced:
            self.flow.end_paragraph()
        elif tag.name != "dd" and not is_first:
            self.flow.end_line()
        if is_heading:
            look = look._replace(level=int(tag.name[1]))
        elif tag.name in ("ul", "ol", "blockquote"):
            look = look._replace(indent=look.indent + LIST_INDENT)
        if tag.name == "tr" or (styles.has_columns(css) and _has_only_elements(tag)):
            self.flow.add_box(self._row(tag, look), look)
        elif tag.name in ("dt", "dd") and not self.flow.is_line_empty:
            outer, self.flow = self.flow, Flow()
            self._children(tag, look._replace(indent=0))
            inner, self.flow = self.flow, outer
            self.flow.add_box(inner.close(), look)
        else:
            self._inline(tag, look._replace(indent=look.indent + LIST_INDENT * (tag.name == "dd")))
        if tag.name == "hr" or (styles.has_rule(css) and len(tag.get_text().split()) < 6):
            self.flow.add_rule(self.place)
        if tag.name in ("ul", "ol"):
            self.flow.end_list()
        elif is_spaced and not is_heading and not is_term:
            self.flow.end_paragraph()
        elif not is_term:
            self.flow.end_line()

    def _row(self, row: Tag, look: Look) -> list[Block]:
        cells = [(child, self.box(child, look)) for child in row.children if isinstance(child, Tag)]
        columns = [blocks for cell, blocks in cells if blocks or not cell.find(("img", "video"))]
        if len(columns) < len(cells) and sum(map(bool, columns)) == 1:
            return as_item(max(columns, key=len))
        return side_by_side(columns, is_row=row.name == "tr")

    def _marker(self, item: Tag) -> str:
        parent = item.parent
        if not parent or parent.name != "ol":
            return "•"
        if re.fullmatch("[0-9]{1,9}", value := str(item.get("value"))):
            self.numbers[id(parent)] = int(value)
        elif id(parent) not in self.numbers:
            count = (
                len(parent.find_all("li", recursive=False)) if parent.has_attr("reversed") else 1
            )
            start = str(parent.get("start", ""))
            self.numbers[id(parent)] = int(start) if re.fullmatch("[0-9]{1,9}", start) else count
        number = self.numbers[id(parent)]
        self.numbers[id(parent)] += -1 if parent.has_attr("reversed") else 1
        return f"{number}."


def _is_furniture(tag: Tag) -> bool:
    names = [*tag.get_attribute_list("class"), str(tag.get("id", "")), str(tag.get("role", ""))]
    is_navigation = any(_NAVIGATION.fullmatch(name.lower()) for name in names) and not tag.h1
    is_jump = (
        tag.name == "a" and str(tag.get("href")).startswith("#") and not _has_words_beside(tag)
    )
    is_control = tag.name == "button" and not tag.find_parent(_HEADING)
    return tag.name in _NOT_READ or is_control or is_navigation or is_jump


def _has_words_beside(link: Tag) -> bool:
    """Tell whether a link to a part of the page is a heading or in a sentence, not in a menu."""
    beside = (link.previous_sibling, link.next_sibling)
    has_words = any(isinstance(each, str) and re.search(r"\w", each) for each in beside)
    is_heading = link.parent and _HEADING.match(link.parent.name) and not any(beside)
    return bool(has_words or is_heading or len(link.get_text().split()) > 3)


def _text_before(tag: Tag) -> bool:
    return any(isinstance(each, Tag) or str(each).strip() for each in tag.previous_siblings)


def _has_only_elements(tag: Tag) -> bool:
    return not any(type(child) is NavigableString and child.strip() for child in tag.children)


def _has_lines(tag: Tag) -> bool:
    """Tell whether a division holds several lines together, as one round an item does."""
    lines = (
        child
        for child in tag.children
        if isinstance(child, Tag) and child.name in ("div", "p", "br")
    )
    return tag.name == "div" and sum(1 for _ in lines) > 1


def _is_date_at_edge(tag: Tag) -> bool:
    """Tell whether an element is named as a date, and opens or ends its line."""
    is_date = tag.name == "time" or any(map(_DATE_CLASS.search, tag.get_attribute_list("class")))
    beside = (tag.previous_sibling, tag.next_sibling)
    return is_date and not all(isinstance(each, str) and each.strip() for each in beside)
