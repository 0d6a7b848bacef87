"""What a page's frame and head say about languages: its own, and where the others are."""

from html import escape
from typing import Any, NamedTuple

from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.view import View
from scholarfolio.i18n.languages import direction_of, own_name, tag_of


class _Choice(NamedTuple):
    name: str
    tag: str
    address: str
    is_current: bool


def shared_path(site: Site, name: str) -> str:
    """Return the part of a page's address that is the same in every language."""
    return site.urls.uri(name).removeprefix(site.urls.languages.folder())


def language_context(view: View, path: str) -> dict[str, Any]:
    """Give page.html the languages of a page, whose ``shared_path`` is ``path``."""
    languages, page = view.urls.languages, view.catalog.pages.get(view.docname)
    choices = [
        _Choice(
            own_name(code),
            tag_of(code),
            f"{view.urls.up}{languages.folder(code)}{path}" or "./",
            code == languages.current,
        )
        for code in languages.codes
    ]
    text: dict[str, str] = {}
    if page and page.language != languages.current and languages:
        text["lang"] = tag_of(page.language)
        entries = view.catalog.facts[page.docname].entries
        # Entries that are translated in place are laid out as the frame is.
        if all(entry.language == page.language for entry in entries):
            text["dir"] = direction_of(page.language)
    return {
        "tag": tag_of(languages.current),
        "is_rtl": direction_of(view.labels.language) == "rtl",
        "switcher": view.render("frame", "switcher", choices) if languages.later else "",
        "text": text,
    }


def canonical_address(site: Site, name: str, *, is_paper: bool) -> str:
    """Return a page's address for search engines. A paper's is that of the first language."""
    urls = site.urls
    return urls.page_in(urls.languages.first, name) if is_paper else urls.page(name)


def alternate_links(site: Site, name: str) -> str:
    urls, languages = site.urls if site.urls.base else site.urls.on(name), site.urls.languages
    if not languages.later or name == "search":
        return ""
    codes = {tag_of(code): code for code in languages.codes} | {"x-default": languages.first}
    return "".join(
        f'<link rel="alternate" hreflang="{tag}" href="{escape(urls.page_in(code, name))}">\n'
        for tag, code in codes.items()
    )
