"""A post's HTML for a feed reader, which has neither our styles and scripts nor our address."""

import re
from collections.abc import Set
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Comment, Tag

from scholarfolio.content.reading.site_files.addresses import change_addresses

#: What needs a script or acts on a whole page, and what only works as a control.
_UNWANTED_TAGS = {
    *("script", "style", "link", "meta", "base", "template", "dialog"),
    *("button", "input", "select", "textarea"),
}
_UNWANTED_CLASSES = {
    *("sf-byline", "sf-tags"),  # the entry has its own date and authors
    *("headerlink", "sf-filter", "sf-downloads", "linenos", "only-dark", "sf-paper-side"),
}
#: The attributes that only our styles and scripts read, and scripts themselves.
_UNWANTED_ATTRIBUTES = re.compile(r"class|loading|fetchpriority|srcdoc|data-.*|on.*")
#: Parts that only our styles set off from the text round them.
_TITLES = {"admonition-title", "sd-card-title", "sd-tab-label", "rubric", "topic-title"}
#: A declaration that may hide something. The tables of pandas come with styles that only align.
_MAY_HIDE = re.compile(r"@import|[{;]\s*(?!(?:text|vertical)-align)[\w-]+\s*:")


def feed_html(body: str, address: str, title: str, hiding: Set[str]) -> str:
    """Convert the visible body of a post's page, or return "" if styles may hide more of it.

    ``address`` is absolute. ``hiding`` has the selectors, such as ".spoiler", that the site's own
    stylesheets use in rules that hide.
    """
    soup = BeautifulSoup(body, "html.parser")
    if any(_may_hide(tag, hiding) for tag in soup.find_all(True)):
        return ""
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    if (heading := soup.find("h1")) and _is_title(heading, title, soup):
        heading.decompose()
    for tag in soup.find_all(True):
        if not tag.decomposed:
            _convert(tag, soup, address)
    html = change_addresses(soup.decode(), lambda each: _absolute(address, each.typed))
    return html.strip()


def _may_hide(tag: Tag, hiding: Set[str]) -> bool:
    if tag.name == "style":
        return bool(_MAY_HIDE.search(tag.string or ""))
    if tag.name == "link":
        return "stylesheet" in tag.get_attribute_list("rel")
    classes = {*tag.get_attribute_list("class")} - _UNWANTED_CLASSES
    return not hiding.isdisjoint([f"#{tag.get('id')}", *(f".{each}" for each in classes)])


def _is_title(heading: Tag, title: str, soup: BeautifulSoup) -> bool:
    """Tell a post's title from a hero's headline, and from a heading after a hidden title."""
    words = "".join(s for s in heading.strings if not s.find_parent(class_="headerlink"))
    return heading.parent is soup.find("section") or words.split() == title.split()


def _convert(tag: Tag, soup: BeautifulSoup, address: str) -> None:
    classes = {*tag.get_attribute_list("class")}
    if tag.name == "input" and tag.get("type") == "checkbox" and tag.has_attr("disabled"):
        tag.replace_with("☑ " if tag.has_attr("checked") else "☐ ")
        return
    if tag.name in _UNWANTED_TAGS or classes & _UNWANTED_CLASSES or _is_icon(tag):
        tag.decompose()
        return
    if classes & _TITLES:
        tag.name, tag.attrs = "strong", {}
        tag.wrap(soup.new_tag("p"))
    tag.attrs = {k: v for k, v in tag.attrs.items() if not _UNWANTED_ATTRIBUTES.fullmatch(k)}
    for name in ("href", "src"):
        typed = str(tag.get(name, "")).strip()
        if typed.lower().startswith("javascript:"):
            del tag[name]
        elif typed.startswith("//") or (tag.name == "a" and typed.startswith(("#", "?"))):
            tag[name] = _absolute(address, typed)
    if (tag.name in ("span", "noscript") and not tag.attrs) or tag.name == "form":
        tag.unwrap()


def _is_icon(tag: Tag) -> bool:
    return tag.get("aria-hidden") == "true" and (tag.name == "svg" or not tag.get_text().strip())


def _absolute(page: str, typed: str) -> str:
    try:
        return urljoin(page, typed)
    except ValueError:  # such as a host with an unclosed bracket
        return typed
