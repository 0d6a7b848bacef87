"""A post's HTML for a feed reader, which has neither our styles and scripts nor our address."""

import re
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Comment, Tag

from scholarfolio.content.reading.site_files.addresses import change_addresses

#: What needs a script or acts on a whole page, and what only works as a control.
_UNWANTED_TAGS = {
    *("script", "style", "link", "meta", "base", "template", "dialog"),
    *("form", "button", "input", "select", "textarea"),
}
_UNWANTED_CLASSES = {
    *("sf-byline", "sf-tags"),  # the entry has its own date and authors
    *("headerlink", "sf-filter", "sf-downloads", "linenos", "only-dark", "sf-paper-side"),
}
#: The attributes that only our styles and scripts read, and scripts themselves.
_UNWANTED_ATTRIBUTES = re.compile(r"class|loading|fetchpriority|srcdoc|data-.*|on.*")
#: Parts that only our styles set off from the text round them.
_TITLES = {"admonition-title", "sd-card-title", "sd-tab-label", "rubric", "topic-title"}


def feed_html(body: str, address: str) -> str:
    """Convert the visible body of the post's page at ``address``, which is absolute."""
    soup = BeautifulSoup(body, "html.parser")
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    if title := soup.find("h1"):
        title.decompose()
    for tag in soup.find_all(True):
        if not tag.decomposed:
            _convert(tag, soup, address)
    html = change_addresses(soup.decode(), lambda each: _absolute(address, each.typed))
    return html.strip()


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
    if tag.name in ("span", "noscript") and not tag.attrs:
        tag.unwrap()


def _is_icon(tag: Tag) -> bool:
    return tag.get("aria-hidden") == "true" and (tag.name == "svg" or not tag.get_text().strip())


def _absolute(page: str, typed: str) -> str:
    try:
        return urljoin(page, typed)
    except ValueError:  # such as a host with an unclosed bracket
        return typed
