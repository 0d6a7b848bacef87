"""A researcher's pages, written from what a service knows of their career."""

import datetime
import re
from collections.abc import Iterator

from scholarfolio.content.link_kinds import SERVICES, host_of, link_kind, service_at
from scholarfolio.content.reading.markup import as_literal
from scholarfolio.content.reading.profiles import is_initials
from scholarfolio.content.reading.when import read_when
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.career import Career, Milestone
from scholarfolio.model.dates import MONTHS, Date
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.slugs import slugify, unused
from scholarfolio.starter.markdown import as_markdown, as_paragraphs, directive
from scholarfolio.starter.site import profile, with_publications_page

#: More papers than this get a page of their own.
_PAPERS_ON_PROFILE = 10
_ADDRESS = re.compile(r"https?://\S+")


def career_pages(
    career: Career, name: str, labels: Labels, *, member: bool, papers: int, today: datetime.date
) -> dict[str, bytes]:
    """The pages by their name in the researcher's folder."""
    milestones = sorted(
        career.milestones, key=lambda m: read_when(_when(m, today))[0].recency, reverse=True
    )
    job = _main_job(milestones, today)
    facts = {
        "role": job and job.title,
        "affiliation": job and job.organization,
        "email": career.email,
        "aliases": aliases(career, name),
        "interests": [as_literal(each, has_formulas=False) for each in career.interests],
        "links": _links(career),
    }
    biography = as_paragraphs(career.biography)
    pages = {"index.md": profile(name, member=member, facts=facts, biography=biography)}
    if papers > _PAPERS_ON_PROFILE:
        pages = with_publications_page(pages["index.md"], labels)
    if milestones:
        pages["cv.md"] = ("\n\n".join(_cv_blocks(milestones, today, labels)) + "\n").encode()
    return pages


def aliases(career: Career, name: str) -> list[str]:
    names = dict.fromkeys((*career.names, *career.other_names))
    return [each for each in names if each != name and not is_initials(each)]


def _main_job(milestones: list[Milestone], today: datetime.date) -> Milestone | None:
    """Of the jobs that are held today, the one that began last."""
    dated = ((m, read_when(_when(m, today))[0]) for m in milestones if m.is_employment)
    held = [
        job
        for job, when in dated
        if not (when.is_over(today) or when.is_upcoming(today) or (job.end and not when.end))
    ]
    return max(held, key=lambda job: job.start.first if job.start else (0, 0, 0), default=None)


def _links(career: Career) -> dict[str, str]:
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


def _cv_blocks(milestones: list[Milestone], today: datetime.date, labels: Labels) -> Iterator[str]:
    yield f"# {labels('CV')}"
    yield "% cv.pdf is made from this page, and lists your papers too."
    for name, kind in ENTRY_KINDS.items():
        if entries := [_entry(m, today) for m in milestones if m.kind == name]:
            yield f"## {labels(kind.heading)}"
            yield from entries


def _entry(milestone: Milestone, today: datetime.date) -> str:
    places = dict.fromkeys(filter(None, (milestone.department, milestone.organization)))
    title = milestone.title or list(places)[-1]
    when, note = _when(milestone, today), milestone.note
    if read_when(when)[1]:  # it runs backwards
        when, note = "", "; ".join(filter(None, (when, note)))
    options = {
        "at": as_markdown(", ".join(place for place in places if place != title)),
        "where": milestone.where,
        "when": when,
        "amount": milestone.amount,
        "note": as_markdown(note),
        "url": milestone.url,
    }
    return directive(milestone.kind, as_markdown(title), options)


def _when(milestone: Milestone, today: datetime.date) -> str:
    start, end = _typed(milestone.start), _typed(milestone.end)
    if start and end:
        return start if start == end else f"{start} - {end}"
    if end:
        return f"until {end}" if milestone.kind in ("position", "service", "grant") else end
    has_begun = milestone.start and milestone.start.first <= (today.year, today.month, today.day)
    return f"{start} - present" if milestone.ongoing and has_begun else start


def _typed(date: Date | None) -> str:
    if date and date.month:
        return f"{MONTHS[date.month - 1]} {date.year}"
    return str(date.year) if date else ""
