"""What stood around every old page: the footer, its copyright notice and the site's icon."""

import re

from scholarfolio.importers.common.data_files import OldPage
from scholarfolio.importers.common.new_site import NewSite, Prose
from scholarfolio.importers.common.old_site import Fate
from scholarfolio.importers.markup import MarkupConverter, myst

_COPYRIGHT = re.compile(r"(?i)(?:copyright\s*)?(?:©|\(c\))\s*(?:copyright\s*)?|copyright\s+")


def add_to_footer(new: NewSite, markup: MarkupConverter, text: str, origin: OldPage) -> None:
    """A copyright notice becomes Sphinx's, which keeps its ``{year}`` current but has no links."""
    line = markup.inline(text.replace("{year}", "%Y"), origin)
    if (sign := _COPYRIGHT.match(line)) or "%Y" in line:
        new.copyright = myst.plain(line[sign.end() :] if sign else line)
        new.footer += [Prose(link[0], origin) for link in myst.LINK.finditer(line)]
    elif line:
        new.footer.append(Prose(line, origin))


def link_in_footer(new: NewSite, url: str, origin: OldPage, label: str = "") -> None:
    """With no label, only if a page came over from that address, and under its title."""
    pages = (p for p in new.pages.values() if url.strip("/") in (u.strip("/") for u in p.old_urls))
    if label := myst.escape(label) or next((page.title for page in pages if page.parts), ""):
        new.footer.append(Prose(myst.link(label, url), origin))


def report_icon(new: NewSite, *paths: str) -> None:
    """For an icon that the template ships under the same name, so it may not be the owner's."""
    if path := new.old.first(*paths):
        message = "the site's icon; if it is your own, copy it over and name it as html_favicon"
        new.old.note(path, Fate.LOST, message)
