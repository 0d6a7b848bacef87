"""What a service knows of a researcher, and the first pages that are written from it."""

import re
from dataclasses import dataclass

from scholarfolio.content.link_kinds import SERVICES, host_of, link_kind, service_at
from scholarfolio.content.reading.fields import as_literal
from scholarfolio.content.reading.profiles import is_initials
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import Link
from scholarfolio.model.slugs import slugify, unused
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_paragraphs
from scholarfolio.starter.researcher import researcher_pages

_ADDRESS = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Career:
    """A researcher's record. Outside its entries, all text is plain."""

    orcid: str
    names: tuple[str, ...]  #: their own names, the preferred one first; none if they are private
    other_names: tuple[str, ...]
    role: str  #: the title of their current job
    affiliation: str
    biography: str
    email: str
    interests: tuple[str, ...]
    links: tuple[Link, ...]  #: each with its owner's label, which may be ""
    entries: tuple[EntryDraft, ...]
    left_out: tuple[str, ...]  #: addresses that a page cannot link to
    unread_grants: tuple[str, ...]  #: the titles of the grants whose amount did not arrive


def career_pages(
    career: Career, name: str, labels: Labels, *, member: bool, papers: int
) -> dict[str, bytes]:
    """Write a researcher's pages, by their name in the researcher's folder."""
    facts = {
        "role": career.role,
        "affiliation": career.affiliation,
        "email": career.email,
        "aliases": aliases(career, name),
        "interests": [as_literal(each, has_formulas=False) for each in career.interests],
        "links": _links(career),
    }
    return researcher_pages(
        name,
        labels,
        biography=as_paragraphs(career.biography),
        facts=facts,
        entries=career.entries,
        papers=papers,
        member=member,
    )


def aliases(career: Career, name: str) -> list[str]:
    """Return the spellings of a researcher's name, other than ``name`` and bare initials."""
    names = dict.fromkeys((*career.names, *career.other_names))
    return [each for each in names if each != name and not is_initials(each)]


def _links(career: Career) -> dict[str, str]:
    """Label the profile's links, each with a name of its own."""
    links = {"orcid": career.orcid}
    for link in career.links:
        if link.target in links.values() or service_at(link.target) == "orcid":
            continue
        label = link_kind(link.kind)
        if not slugify(label) or _ADDRESS.fullmatch(label) or label in ("orcid", "email", "cv"):
            # Under one of these labels it would take the place of the iD, the email or cv.pdf.
            label = "Full CV" if label == "cv" else host_of(link.target)
        # "My GitHub" is the service's own button. "My TED talk" on YouTube keeps its label.
        if (service := service_at(link.target)) and service not in links:
            spellings = (service, *slugify(SERVICES[service].name).split("-"))
            label = service if {*spellings} & {*slugify(label).split("-")} else label
        links[unused(label, links)] = link.target
    return links
