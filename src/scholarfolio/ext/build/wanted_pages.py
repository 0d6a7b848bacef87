"""Finding the pages that something leads to, which are published even if they are empty."""

from collections.abc import Iterator
from posixpath import dirname

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.emptiness import linked_pages
from scholarfolio.content.reading.site_files.addresses import is_local, links_in
from scholarfolio.content.reading.site_files.files import page_name_at
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.frame.footer import footer_addresses


def wanted_pages(edition: Edition, catalog: Catalog) -> Iterator[str]:
    """Yield the pages that links, labels, addresses and settings name, and some other names."""
    read = [(edition, catalog)]
    if original := edition.original:  # whose links may lead into this language
        read.append((original, original.site.catalog))
    for each, whole in read:
        labels = each.env.domains.standard_domain.anonlabels
        for shown in (whole, whole.for_print):
            for name in linked_pages(shown, each.labels):
                yield from _spellings(edition, name)
            for docname, facts in shown.facts.items():
                yield from (labels[name][0] for name in facts.linked_labels if name in labels)
                for address in facts.addresses:
                    yield from _pages_at(edition, dirname(docname), address)
    settings = edition.settings
    announcement = str(edition.app.config.html_theme_options.get("announcement") or "")
    in_bar = links_in(announcement)
    for address in (*footer_addresses(settings.footer), *settings.redirects.values(), *in_bar):
        yield from _pages_at(edition, "", address)


def _pages_at(edition: Edition, folder: str, address: str) -> Iterator[str]:
    base = edition.app.config.html_baseurl
    if base and address.startswith(base):
        address = "/" + address.removeprefix(base).lstrip("/")
    if is_local(address):
        yield from _spellings(edition, page_name_at(folder, address))


def _spellings(edition: Edition, name: str) -> tuple[str, ...]:
    """List the pages that a name may mean, since it may have a language's code or be a folder."""
    for code in edition.languages.later:
        name = name.removeprefix(f"{code}/").removesuffix(f".{code}")
    return name, f"{name}/index", name.removesuffix("/index")
