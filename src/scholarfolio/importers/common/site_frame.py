"""What stood around every old page: the menu, the footer and the site's icon."""

import re
from collections.abc import Iterable

from scholarfolio.importers.common.list_pages import require_lists
from scholarfolio.importers.common.new_site import NewSite, Prose
from scholarfolio.importers.common.profiles import Contacts
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate

_COPYRIGHT = re.compile(r"(?i)(?:copyright\s*)?(?:©|\(c\))\s*(?:copyright\s*)?|copyright\s+")


def follow_menu(new: NewSite, items: Iterable[tuple[str, str]], shown: Iterable[str] = ()) -> None:
    """Order the pages by the menu's labels and addresses. Hide other pages unless in ``shown``.

    Navigation holds only pages, so a link to a file or another site moves to the profile.
    """
    require_lists(new)
    by_url = {url.strip("/"): new.pages.get(names[0]) for url, names in new.stand_ins.items()}
    by_url |= {url.strip("/"): page for page in new.pages.values() for url in page.old_urls}
    listed = []
    for label, url in items:
        if page := by_url.get(url.removeprefix(new.address).strip("/")):
            listed.append(page)
        elif "//" in url or re.search(r"\.(?!html)\w+$", url):
            add_home_link(new, label, url)
    listed = [page for page in listed if page.name != "index"]
    for order, page in enumerate(listed, 1):
        page.front["order"] = page.front.get("order") or order
    for name, page in new.pages.items():
        if listed and "/" not in name and name not in ("index", *shown) and page not in listed:
            page.front["nav"] = False


def add_home_link(new: NewSite, label: str, target: str) -> None:
    home = new.pages["index"]
    if "name" in home.front:
        Contacts(links=home.front.setdefault("links", {})).add(label, target)
    else:  # a lab's home page has no profile
        home.write(myst.text_link(label, target))


def add_to_footer(new: NewSite, markup: MarkupConverter, text: str, origin: OldPage) -> None:
    """Add a line to the footer.

    A copyright notice becomes Sphinx's, which keeps its ``{year}`` current but has no links.
    """
    line = markup.inline(text.replace("{year}", "%Y"), origin)
    if (sign := _COPYRIGHT.match(line)) or "%Y" in line:
        new.copyright = myst.plain(line[sign.end() :] if sign else line)
        new.footer += [Prose(link[0], origin) for link in myst.LINK.finditer(line)]
    elif line:
        new.footer.append(Prose(line, origin))


def link_in_footer(new: NewSite, url: str, origin: OldPage, label: str = "") -> None:
    """Add a link to the footer. Its default label is the title of the page at that address."""
    pages = (p for p in new.pages.values() if url.strip("/") in (u.strip("/") for u in p.old_urls))
    if label := myst.escape(label) or next((page.title for page in pages if page.parts), ""):
        new.footer.append(Prose(myst.link(label, url), origin))


def report_icon(new: NewSite, *paths: str) -> None:
    """Report the site's icon, which may be the template's own and so is not copied."""
    if path := new.old.existing(*paths):
        message = "the site's icon; if it is your own, copy it over and name it as html_favicon"
        new.old.note(path, Fate.LOST, message)
