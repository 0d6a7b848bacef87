"""A researcher's facts in the JSON Resume format."""

import json
import re
from collections import defaultdict
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from scholarfolio.content.entry_lines import plain_names, plain_values
from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Urls
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.contacts import mail_address
from scholarfolio.model.dates import Date, When
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.references.csl.item import filled

Json = dict[str, Any]

#: Not inside brackets: "Python (NumPy, JAX)" is one skill.
_BETWEEN_SKILLS = re.compile(r"\n|[,;，；、](?![^(（]*[)）])")


def resume(person: Person, urls: Urls, labels: Labels, photo: str) -> str:
    """Write a person's resume.json. ``photo`` is the published picture's path from the root."""
    catalog = urls.catalog
    sections: dict[str, list[Json]] = defaultdict(list)
    for entry in catalog.entries_by_person.get(person.id, []):
        # The format has no way to say that a grant is only a proposal.
        if (kind := ENTRY_KINDS[entry.kind]).cv_rank and not entry.status:
            sections[kind.resume].append(_entry(entry, urls, labels))
    pages = catalog.pages_by_person.get(person.id, [])
    sections["projects"] += (_project(page, urls) for page in pages if page.kind == "project")
    papers = catalog.papers_by_person.get(person.id, [])
    sections["publications"] = [_paper(paper, urls) for paper in papers if not paper.is_unpublished]
    record: Json = {"basics": filled(_basics(person, urls, labels, photo))}
    record |= {name: list(map(filled, items)) for name, items in sections.items()}
    record["interests"] = [{"name": interest} for interest in person.interests]
    return json.dumps(filled(record), ensure_ascii=False) + "\n"


def _basics(person: Person, urls: Urls, labels: Labels, photo: str) -> Json:
    profiles = [(link.kind, _uri(urls.to(link))) for link in person.links]
    email = next(filter(None, map(mail_address, person.emails)), "")
    # The format has room for one email, and none for one that is spelt out against spam.
    accounts = [{"network": link_label(k, labels), "url": u} for k, u in profiles if u]
    accounts += (
        {"network": labels("Email"), "username": typed}
        for typed in person.emails
        if not email or mail_address(typed) != email
    )
    return {
        "name": person.name,
        "label": ", ".join(filter(None, (person.role, person.affiliation))),
        "image": urls.file(photo) if photo else "",
        "email": email,
        "phone": person.phone,
        "location": filled({"address": person.address}),
        "pronouns": person.pronouns,
        "url": _uri(urls.to(person)) or dict(profiles).get("homepage"),
        "summary": urls.catalog.say(urls.catalog.facts[person.path("index")].lead),
        "profiles": accounts,
    }


def _entry(entry: Entry, urls: Urls, labels: Labels) -> Json:
    """Describe an entry. Its summary holds each field that the format has no key for."""
    values, body = plain_values(entry, urls.catalog, labels), urls.catalog.say(entry.body)
    title, at, where = (values.pop(name, "") for name in ("title", "at", "where"))
    lines = [line.strip() for line in body.split("\n") if line.strip()]
    if names := plain_names(entry, urls.catalog, labels):
        values["with"] = names
    summary = "; ".join(values.values())
    url = _uri(next((urls.to(link) for link, _ in entry.links if link.kind == "url"), ""))
    common = {"location": where, "url": url, **_dates(entry.when), "highlights": lines}
    match ENTRY_KINDS[entry.kind].resume:
        case "work":
            record = {"name": at, "position": title, "summary": summary, **common}
        case "volunteer":
            record = {"organization": at, "position": title, "summary": summary, **common}
        case "education":
            degree, _, area = title.partition(" in ")
            record = {"institution": at, "studyType": degree, "area": area, "summary": summary}
            record |= common
            if record.get("startDate") == record.get("endDate"):  # the year of the degree
                record["startDate"] = ""
        case "awards":
            date, text = _iso(entry.when.start), "\n".join(filter(None, (summary, *lines)))
            record = {"title": title, "date": date, "awarder": at, "summary": text}
        case "skills":
            keywords = [word.strip() for word in _BETWEEN_SKILLS.split(body) if word.strip()]
            record = {"name": title, "level": summary, "keywords": keywords}
        case _:
            roles = [values.pop("role")] if "role" in values else []
            text = "; ".join(values.values())
            record = {
                "name": title,
                "type": entry.kind,
                "entity": at,
                "description": text,
                **common,
            }
            record["roles"] = roles
    return record


def _project(page: Page, urls: Urls) -> Json:
    record = {"name": urls.catalog.title(page), "type": "project", "description": page.summary}
    more = {"keywords": list(page.tags), "url": _uri(urls.to(page))}
    return record | _dates(page.when) | more


def _paper(paper: Paper, urls: Urls) -> Json:
    return {
        "name": paper.title.plain,
        "publisher": paper.venue.plain or paper.publisher,
        "releaseDate": _iso(paper.date),
        "summary": paper.status,
        "url": _uri(urls.to(paper)),
    }


def _dates(when: When) -> Json:
    return {"startDate": _iso(when.known_start), "endDate": _iso(when.end)}


def _iso(date: Date | None) -> str:
    """Format a date, or return "" for a year that the schema does not allow."""
    return date.iso if date and 1000 <= date.year < 3000 else ""


@lru_cache(maxsize=4096)
def _uri(address: str) -> str:
    return quote(address, safe="%/:?#@!$&'()*+,;=")
