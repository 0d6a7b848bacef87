"""The tags that a page's head gets, under any theme."""

from html import escape
from urllib.parse import urlsplit

from sphinx.config import Config

from scholarfolio.content.calendar_entries import CALENDAR
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.templates import View
from scholarfolio.ext.features.frame.sharing import shared_picture
from scholarfolio.i18n.languages import tag_of
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import shorten
from scholarfolio.outputs import metadata
from scholarfolio.outputs.accent import accent_pair
from scholarfolio.references.style import citation

FAVICON = "_static/scholarfolio/favicon.svg"
#: A line with fewer characters is likely to be a heading.
_A_SENTENCE = 40
#: The pages that search engines are asked to leave out.
_UNLISTED = ("search", ERROR_PAGE)


def head_of(
    site: Site, name: str, title: str, paper: Paper | None, typed: str, config: Config
) -> str:
    """Write the tags of a page's head, except any that ``typed`` has from ``html_meta``."""
    urls, near = site.urls, site.urls.on(name)
    person = site.catalog.owner_of(name) if _is_profile(site, name) else None
    about, image = _describe(site, name, paper), shared_picture(site, name, paper)
    description = shorten(about) or " · ".join(dict.fromkeys((title, site.title)))
    photo = person and site.pictures.get(person.id)
    tags = [
        ("description", description),
        ("robots", "noindex" if name in _UNLISTED else ""),
        ("og:type", "article" if paper or "posts/" in name else "profile" if person else "website"),
        ("og:title", title),
        ("og:site_name", site.title),
        ("og:description", description),
        ("og:url", "" if name == ERROR_PAGE else urls.page(name)),
        ("og:image", image and urls.file(image)),
        ("twitter:card", "summary" if photo and photo.path == image else "summary_large_image"),
    ]
    is_for_scholar = not urls.languages.is_later  # a paper has one such page
    if paper and is_for_scholar and not paper.is_unpublished:
        tags += metadata.scholar_tags(paper, urls)
    head = metadata.meta_tags(tag for tag in tags if f'="{tag[0]}"' not in typed)
    if not paper:
        head += alternate_links(site, name)
    elif is_for_scholar:
        head += metadata.json_ld(metadata.paper_schema(paper, site.catalog, urls, about))
    if person:
        address = urls.file(photo.path) if photo else ""
        head += metadata.json_ld(metadata.profile_schema(person, urls, address))
    if urls.base:
        head += (
            f'<link rel="alternate" type="application/atom+xml" title="{escape(site.title)}" '
            f'href="{near.file("feed.xml")}">\n'
        )
    if site.has_calendar:
        head += (
            f'<link rel="alternate" type="text/calendar" title="{escape(site.title)}" '
            f'href="{near.file(CALENDAR)}">\n'
        )
    if not config.html_favicon:
        head += f'<link rel="icon" type="image/svg+xml" href="{near.file(FAVICON)}">\n'
    light, dark = accent_pair(site.settings.accent)
    return head + f"<style>:root{{--sf-accent-light:{light};--sf-accent-dark:{dark}}}</style>\n"


def base_of_error_page(view: View) -> str:
    """Write what makes the error page's addresses work at any address that a host shows it at."""
    urls, languages = view.site.urls, view.site.urls.languages
    others = [] if languages.is_later else [languages.folder(code) for code in languages.later]
    top = urlsplit(urls.base).path
    return str(view.render("standalone", "base", top, languages.folder(), others, FAVICON))


def _is_profile(site: Site, name: str) -> bool:
    return name in site.catalog.pages and site.catalog.pages[name].kind == "profile"


def _describe(site: Site, name: str, paper: Paper | None) -> str:
    catalog, page = site.catalog, site.catalog.pages.get(name)
    if paper:
        return (
            (page.summary if page else "")
            or paper.abstract.plain
            or citation(site.style, paper).plain
        )
    if not page:
        return ""
    if text := catalog.summary(page):
        return text
    if page.kind == "profile" and (person := catalog.owner_of(name)):
        return ", ".join(filter(None, (person.name, person.role, person.affiliation)))
    lines = catalog.say(catalog.facts[name].text).split("\n")
    return next((line for line in lines if len(line) >= _A_SENTENCE), "")


def canonical_address(site: Site, name: str, *, is_paper: bool) -> str:
    """Return a page's address for search engines. A paper's is that of the first language."""
    urls = site.urls
    if name == ERROR_PAGE:
        return ""
    return urls.page_in(urls.languages.first, name) if is_paper else urls.page(name)


def alternate_links(site: Site, name: str) -> str:
    urls, languages = site.urls if site.urls.base else site.urls.on(name), site.urls.languages
    if not languages.later or name in _UNLISTED:
        return ""
    codes = {tag_of(code): code for code in languages.codes} | {"x-default": languages.first}
    return "".join(
        f'<link rel="alternate" hreflang="{tag}" href="{escape(urls.page_in(code, name))}">\n'
        for tag, code in codes.items()
    )
