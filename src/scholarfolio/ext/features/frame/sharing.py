"""The picture of each page in a link's preview: its own, or a card for its person or the site."""

from collections.abc import Iterator, Mapping

from scholarfolio.documents.pdf.card import Card
from scholarfolio.ext.core.site import Site
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten
from scholarfolio.outputs.accent import accent_pair
from scholarfolio.outputs.media import Media
from scholarfolio.outputs.pictures import FIGURE

#: A narrower picture in the text is likely to be a logo or a badge.
_WIDE_ENOUGH = 500


def cards_of(site: Site) -> Mapping[str, Card]:
    """Return each card that a page needs, by its person's id, or by "" for the site's card."""
    if not site.urls.base:  # a preview needs an absolute address
        return {}
    bare = (name for name in site.page_names if name.startswith("people/"))
    members = (site.catalog.member_at(name) for name in bare if not own_picture(site, name, None))
    people = {"": None} | {member.id: member for member in members if member}
    return {whose: _card(site, people[whose]) for whose in sorted(people)}


def card_path(card: Card) -> str:
    """Name a card's file after its content, since pages need the name before it is drawn."""
    return f"_images/{card.stamp[:16]}.png"


def _card(site: Site, member: Person | None) -> Card:
    catalog, accent = site.catalog, accent_pair(site.settings.accent)[0]
    name, photo = member.name if member else site.title, None
    if person := member or catalog.root_researcher:
        lines = [person.name if person.name != name else "", person.role, person.affiliation]
        photo = site.pictures.get(person.id)
    else:
        lines = [catalog.summary(home) if (home := catalog.pages.get("index")) else ""]
    return Card(
        shorten(name, 120),
        tuple(shorten(line, 140) for line in lines if line),
        accent,
        site.labels.language,
        photo.data if photo and _suits_preview(photo.path) else b"",
    )


def shared_picture(site: Site, name: str, paper: Paper | None) -> str:
    """Return the picture for a link to a page, as a path from the site's root."""
    member = site.catalog.member_at(name)
    card = site.cards.get(member.id if member else "") or site.cards.get("", "")
    return own_picture(site, name, paper) or card


def own_picture(site: Site, name: str, paper: Paper | None) -> str:
    page, person = site.catalog.pages.get(name), site.catalog.owner_of(name)
    if page and page.kind == "profile" and person:
        photo = site.pictures.get(person.id)
        return photo.path if photo and _suits_preview(photo.path) else ""
    for media in _candidates(site, name, paper):
        stills = [still for still in media.stills if still.width <= FIGURE] if media else []
        if stills and _suits_preview(stills[-1].path):
            return stills[-1].path
    return ""


def _candidates(site: Site, name: str, paper: Paper | None) -> Iterator[Media | None]:
    page = site.catalog.pages.get(name)
    yield site.media.get((page.image if page else "", "teaser"))
    yield site.media.get((paper.preview if paper else "", "teaser"))
    if not page:
        return
    for file in site.catalog.facts[name].images:
        if (media := site.media.get((file, "text"))) and media.width >= _WIDE_ENOUGH:
            yield media


def _suits_preview(path: str) -> bool:
    """Tell whether services show this file in a link's preview. None shows a drawing."""
    return not path.lower().endswith(".svg")
