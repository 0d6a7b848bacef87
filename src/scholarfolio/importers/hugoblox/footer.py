"""HugoBlox's footer: the copyright notice, its licence, and the legal pages."""

import re

from scholarfolio.bibliography.keys import quoted
from scholarfolio.importers.common.data_files import OldFields
from scholarfolio.importers.common.old_site import Fate
from scholarfolio.importers.common.site_frame import add_to_footer, link_in_footer, report_icon
from scholarfolio.importers.hugoblox.site import Hugo

#: The pages that the theme's footer links to by itself.
_LEGAL_PAGES = ("privacy", "terms")


def add_footer(site: Hugo) -> None:
    new, params = site.new, site.params
    footer, newest = params.child("footer"), params.child("hugoblox")
    rights = footer.child("copyright") or newest.child("copyright")
    holder, key = (rights, "notice") if rights.raw("notice") else (site.config.fields, "copyright")
    notice = holder.raw(key)
    licence = _licence(rights.child("license") or params.child("copyright_license"))
    if re.match(r"© \{year\} (Me|Your Name)\b", notice):
        holder.note(key, Fate.DEMO, f"{key}: {quoted(notice)}")
    else:
        add_to_footer(new, site.markup, _with_licence(notice, licence), site.config)
    for text in (footer.text("text"), newest.child("footer").text("text")):
        add_to_footer(new, site.markup, text, site.config)
    for page in new.pages.values():
        if page.name in _LEGAL_PAGES and page.old_urls:
            link_in_footer(new, page.old_urls[0], site.config)
    for item in site.menu("footer"):
        link_in_footer(new, item.raw("url"), site.config, item.raw("name"))
    report_icon(new, "assets/media/icon.png", "assets/media/icon.svg", "assets/images/icon.png")
    if logo := site.old.with_stem("assets/media/logo"):
        site.old.note(logo, Fate.LOST, "the site's logo; copy it over and name it as html_logo")


def _with_licence(notice: str, licence: str) -> str:
    if "{license}" not in notice:
        return " ".join(filter(None, [notice, licence]))
    if licence:
        return notice.replace("{license}", licence)
    return re.sub(r"[^.]*\{license\}\.?", "", notice)


def _licence(terms: OldFields) -> str:
    """Write a link to the Creative Commons licence that the settings describe."""
    if not terms.flag("enable"):
        return ""
    code = "by" if terms.flag("allow_commercial") else "by-nc"
    if not terms.flag("allow_derivatives"):
        code += "-nd"
    elif terms.flag("share_alike"):
        code += "-sa"
    return f"[CC {code.upper()} 4.0](https://creativecommons.org/licenses/{code}/4.0/)"
