"""The old site's menu, as the order of the new site's navigation."""

import re
from collections.abc import Iterable

from scholarfolio.importers.common.list_pages import require_lists
from scholarfolio.importers.common.new_site import NewSite
from scholarfolio.importers.common.profiles import Contacts
from scholarfolio.importers.markup import myst


def follow_menu(new: NewSite, items: Iterable[tuple[str, str]], shown: Iterable[str] = ()) -> None:
    """Order the pages as ``items``, labels and addresses, do. Hide others unless in ``shown``.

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
