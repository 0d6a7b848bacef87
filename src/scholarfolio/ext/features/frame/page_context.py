"""The values that page.html is given: a page's title, navigation, contents, footer and head."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from docutils import nodes
from markupsafe import Markup, escape
from sphinx.config import Config

from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.core.plain_text import heading_text
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import View, icon
from scholarfolio.ext.features.frame import menus
from scholarfolio.ext.features.frame.footer import footer_html
from scholarfolio.ext.features.frame.head import base_of_error_page, canonical_address, head_of
from scholarfolio.i18n.languages import direction_of, own_name, tag_of
from scholarfolio.model.page import ERROR_PAGE, Page
from scholarfolio.model.paper import Paper

#: A page with fewer sections needs no list of them.
_CONTENTS_FROM = 3


class PageSlots(NamedTuple):
    """The parts of the frame that differ between papers' pages. All but ``head`` are text."""

    title: str
    address: str
    path: str  #: the part of the address that all languages share
    edit: str
    head: str


def page_slots(site: Site, name: str, context: dict[str, Any], config: Config) -> PageSlots:
    page = site.catalog.pages.get(name)
    paper: Paper | None = context.get("sf_paper") or site.catalog.paper_on(name)
    title = site.catalog.title(page) if page else context.get("sf_title")
    title = title or Markup(context.get("title", "")).striptags()
    typed = context.get("metatags", "")
    font = site.fonts.preload_for(str(context.get("body", "")), site.urls.on(name).up or "")
    return PageSlots(
        title=_full_title(site, name, title),
        address=canonical_address(site, name, is_paper=bool(paper)),
        path=shared_path(site, name),
        edit=edit_address(site, page or paper),
        head=typed + head_of(site, name, title, paper, typed, config) + font,
    )


def edit_address(site: Site, item: Page | Paper | None) -> str:
    if not (site.edit_base and item):
        return ""
    line = f"#L{item.location.line}" if isinstance(item, Paper) else ""
    return site.edit_base + quote(item.location.file) + line


def add_context(
    edition: Edition, name: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    app = edition.app
    if app.builder.name in ("json", "pickle"):  # these save the context, and use no theme
        return
    view = edition.view(name)
    site, page = view.site, view.catalog.pages.get(name)
    own: PageSlots = context.get("sf_own") or page_slots(site, name, context, app.config)

    look = site.navigation.look(name) or site.settings.look.lower()
    has_sidebar, person = look == "sidebar" and site.is_website, menus.person_beside(view)
    has_papers = site.is_website and person and site.catalog.papers_by_person.get(person.id)
    has_search = context.get("sf_has_search")
    context["sf"] = {
        "labels": site.labels,
        "icon": icon,
        "home": view.urls.page(app.config.root_doc) if site.is_website else "#",
        "site_title": site.title,
        "title": own.title,
        "languages": language_context(view, own.path) if site.is_website else {},
        "look": "sidebar" if has_sidebar else "classic",
        "rows": menus.rows(view) if site.is_website and not has_sidebar else {},
        "tree": menus.tree(view, with_card=has_sidebar) if site.is_website else "",
        "is_named_beside": person and not person.folder and person.name == site.title,
        "bibtex": person and has_papers and view.urls.file(person.path("publications.bib")),
        "contents": _contents(doctree, context.get("meta") or {}),
        "search": view.render("search", "box") if site.is_website and not has_search else "",
        "footer": footer_html(view),
        "edit": own.edit,
        "feed": site.urls.base and view.urls.file("feed.xml"),
    }
    context["sf_landing"] = doctree is not None and doctree.get("sf_landing", False)
    # A toctree of the user's own may run from one person's pages into the next one's.
    neighbours = html_builder.toctree_neighbours(app.builder, name)
    for direction, docname in zip(("prev", "next"), neighbours, strict=True):
        if page and (other := site.catalog.pages.get(docname)) and other.owner != page.owner:
            context[direction] = None
    if has_sidebar and app.config.html_theme == "scholarfolio" and not any(neighbours):
        beside = site.navigation.neighbours.get(name, (None, None))
        for direction, item in zip(("prev", "next"), beside, strict=True):
            if item and not context.get(direction):
                link = view.urls.page(item.docname)
                context[direction] = {"link": link, "title": str(escape(item.label))}
    if site.is_website:
        for maker in ("css_tag", "js_tag"):
            context[maker] = partial(_tag, view, context[maker])
        context["pageurl"] = own.address or None
        base = base_of_error_page(view) if name == ERROR_PAGE else ""
        context["metatags"] = base + own.head + site.fonts.head(view.urls.up or "")


def _tag(view: View, make: Callable[[Any], str], asset: Hashable) -> str:
    """Make each stylesheet's and script's tag once: Sphinx reads the file for every page."""
    return view.once(lambda: make(asset), asset)


def _full_title(site: Site, name: str, title: str) -> str:
    owner = site.catalog.member_at(name)
    whose = owner.name if owner and owner.docname != name else site.title
    return site.title if name == "index" or title in ("", whose) else f"{title} · {whose}"


def _contents(doctree: nodes.document | None, meta: dict[str, Any]) -> list[tuple[str, str]]:
    """List a page's sections, including the lists' sections, which Sphinx's contents lack."""
    if doctree is None or "hide-toc" in meta:
        return []
    sections = list(_sections(doctree))
    while len(sections) == 1:
        sections = list(_sections(sections[0]))
    named = ((s["ids"][0], heading_text(t)) for s in sections for t in s.children[:1] if s["ids"])
    found = [(anchor, words) for anchor, words in named if words.strip()]
    return found if len(found) >= _CONTENTS_FROM else []


def _sections(node: nodes.Element) -> Iterator[nodes.section]:
    for child in node.children:
        if isinstance(child, nodes.section):
            yield child
        elif isinstance(child, nodes.container):
            yield from _sections(child)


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
