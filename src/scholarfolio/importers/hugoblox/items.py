"""HugoBlox's talks, projects and posts."""

from scholarfolio.importers.common import entries
from scholarfolio.importers.common.new_site import NewEntry, NewPage, page_name
from scholarfolio.importers.hugoblox.site import Hugo
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.model.focus import FOCUS_POINTS
from scholarfolio.model.slugs import slugify
from scholarfolio.starter.entries import period

#: The date that the template's sample projects carry, and that copies of them keep.
_SAMPLE_DATE = "2016-04-27"


def read_talk(site: Hugo, document: OldPage) -> NewEntry:
    fields = document.fields
    start = entries.without_time(fields.raw("event_start", "time_start", "date"))
    fields.ignore("date")
    address = fields.child("address")
    place = site.markup.field(document, "location")
    places = [place, address.text("city"), address.text("country")]
    address.ignore("postcode", "region", "country_code")
    places = [p for n, p in enumerate(places) if p and p not in ", ".join(places[:n])]
    event = site.markup.inline(fields.text("event_name", "event"), document)
    entry = entries.new_entry(
        "talk",
        site.title(document),
        document,
        at=myst.link(event, fields.text("event_url")) if event else "",
        where=", ".join(places),
        people=", ".join(_members(site, document)),
        note=_byline(site, document),
        when=period(start, entries.without_time(fields.raw("event_end", "time_end", "date_end"))),
    )
    abstract = site.markup.block(fields.text("abstract"), document)
    return _add_details(site, entry, abstract)


def read_course(site: Hugo, document: OldPage) -> NewEntry:
    """Read a project that the owner shows under a heading such as Teaching."""
    fields = document.fields
    entry = entries.new_entry(
        "course",
        site.title(document),
        document,
        when=_date(document)[:4],
        note=myst.escape(", ".join(fields.texts("tags"))),
        url=fields.text("external_link"),
    )
    fields.ignore("authors")
    return _add_details(site, entry)


def _add_details(site: Hugo, entry: NewEntry, abstract: str = "") -> NewEntry:
    """Give an entry its old page's links and text."""
    document = entry.origin
    for label, target in site.links(document):
        entries.add_link(entry, "PDF" if label == "pdf" else label[0].upper() + label[1:], target)
    text = myst.join_blocks(abstract, site.markup.body(document))
    summary = site.markup.block(document.fields.text("summary"), document)
    entries.take_page(site.new, entry, text, summary, site.featured_image(document))
    return entry


def _focus(focal_point: str) -> str:
    """Convert Hugo's anchor. A corner such as TopLeft gives its first side, and Smart none."""
    return next((side for side in FOCUS_POINTS if focal_point.lower().startswith(side)), "")


def add_project_or_post(site: Hugo, document: OldPage, folder: str) -> NewPage:
    fields = document.fields
    page = site.add_page(document, page_name(folder, site.steps(document)[-1]))
    links = [("website", fields.text("external_link")), *site.links(document)]
    page.write(_byline(site, document))
    date = _date(document)
    page.front |= {"date": date[:10]} if folder == "posts" else {"when": date[:7]}
    page.front |= {
        "people": _members(site, document),
        "image": site.featured_image(document),
        "tags": list(dict.fromkeys(fields.texts("tags") + fields.texts("categories"))),
        "links": {label: target for label, target in reversed(links) if target},
    }
    if page.front["image"]:
        page.front["focus"] = _focus(fields.child("image").text("focal_point"))
    if page.front["image"] and (caption := fields.child("image").text("caption")):
        page.write(site.markup.inline(caption, document))
    return page


def _members(site: Hugo, document: OldPage) -> list[str]:
    """List the ids of a page's authors who have a profile, if the site has several profiles."""
    names = [slugify(site.name_of(author)) for author in document.fields.texts("authors")]
    return [site.ids[name] for name in names if name in site.ids] if len(site.ids) > 1 else []


def _byline(site: Hugo, document: OldPage) -> str:
    """Name all of a page's authors, if any of them has no profile."""
    names = [site.name_of(author) for author in document.fields.texts("authors")]
    has_guests = any(slugify(name) not in site.ids for name in names)
    return (
        site.new.translate("By {names}", names=myst.escape(", ".join(names))) if has_guests else ""
    )


def _date(document: OldPage) -> str:
    date = entries.without_time(document.fields.raw("date"))
    return "" if date == _SAMPLE_DATE else date
