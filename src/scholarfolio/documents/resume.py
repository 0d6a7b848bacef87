"""A researcher's facts in the JSON Resume format."""

import json
import re
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from scholarfolio.content.link_kinds import link_label
from scholarfolio.documents.links import Links
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date, When
from scholarfolio.model.entry import Entry
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person

Json = dict[str, Any]

#: The format has no section for the other kinds, so they are projects with a ``type``.
_SECTIONS = {
    "position": "work",
    "service": "volunteer",
    "education": "education",
    "award": "awards",
    "skills": "skills",
}
#: Not inside brackets: "Python (NumPy, JAX)" is one skill.
_BETWEEN_SKILLS = re.compile(r"\n|[,;，；、](?![^(（]*[)）])")


def resume(person: Person, links: Links, labels: Labels, photo: str) -> str:
    """``photo`` is the published picture's path from the site's root."""
    catalog = links.catalog
    record: Json = {"basics": _basics(person, links, labels, photo)}
    for entry in catalog.entries_by_person.get(person.id, []):
        if entry.kind != "news":
            record.setdefault(_SECTIONS.get(entry.kind, "projects"), []).append(
                _entry(entry, links)
            )
    pages = catalog.pages_by_person.get(person.id, [])
    record.setdefault("projects", []).extend(
        _project(p, links) for p in pages if p.kind == "project"
    )
    record["publications"] = [_paper(p, links) for p in catalog.papers_by_person.get(person.id, [])]
    record["interests"] = [{"name": interest} for interest in person.interests]
    return json.dumps(_filled(record), ensure_ascii=False) + "\n"


def _basics(person: Person, links: Links, labels: Labels, photo: str) -> Json:
    profiles = [(link.kind, _uri(links.to(link))) for link in person.links]
    return _filled(
        {
            "name": person.name,
            "label": ", ".join(filter(None, (person.role, person.affiliation))),
            "image": photo and links.addresses.absolute_file(photo),
            "email": person.email if re.fullmatch(r"[^@\s]+@[^@\s]+", person.email) else "",
            "url": _uri(links.to(person)) or dict(profiles).get("homepage"),
            "summary": links.catalog.say(links.catalog.facts[person.path("index")].lead),
            "profiles": [{"network": link_label(k, labels), "url": u} for k, u in profiles if u],
        }
    )


def _entry(entry: Entry, links: Links) -> Json:
    title, at, note, body = map(links.catalog.say, (entry.title, entry.at, entry.note, entry.body))
    lines = [line.strip() for line in body.split("\n") if line.strip()]
    summary = "; ".join(filter(None, (entry.role, entry.amount, note)))
    url = _uri(next((links.to(link) for link, _ in entry.links if link.kind == "url"), ""))
    common = {"location": entry.where, "url": url, **_dates(entry.when), "highlights": lines}
    match entry.kind:
        case "position":
            record = {"name": at, "position": title, "summary": summary, **common}
        case "service":
            record = {"organization": at, "position": title, "summary": summary, **common}
        case "education":
            degree, _, area = title.partition(" in ")
            record = {"institution": at, "studyType": degree, "area": area, "summary": summary}
            record |= common
            if record.get("startDate") == record.get("endDate"):  # the year of the degree
                record["startDate"] = ""
        case "award":
            text = "\n".join(filter(None, (summary, *lines)))
            record = {
                "title": title,
                "date": _iso(entry.when.start),
                "awarder": at,
                "summary": text,
            }
        case "skills":
            keywords = [word.strip() for word in _BETWEEN_SKILLS.split(body) if word.strip()]
            record = {"name": title, "level": summary, "keywords": keywords}
        case kind:
            text = "; ".join(filter(None, (entry.amount, note)))
            record = {"name": title, "type": kind, "entity": at, "description": text, **common}
            record["roles"] = [entry.role] if entry.role else []
    return _filled(record)


def _project(page: Page, links: Links) -> Json:
    record = {"name": links.catalog.title(page), "type": "project", "description": page.summary}
    more = {"keywords": list(page.tags), "url": _uri(links.to(page))}
    return _filled(record | _dates(page.when) | more)


def _paper(paper: Paper, links: Links) -> Json:
    return _filled(
        {
            "name": paper.title.plain,
            "publisher": paper.venue.plain or paper.publisher,
            "releaseDate": _iso(paper.date),
            "url": _uri(links.to(paper)),
        }
    )


def _dates(when: When) -> Json:
    is_open = any(period.open_start for period in when.periods)
    return {"startDate": "" if is_open else _iso(when.start), "endDate": _iso(when.end)}


def _iso(date: Date | None) -> str:
    """The schema allows no other years."""
    return date.iso if date and 1000 <= date.year < 3000 else ""


@lru_cache(maxsize=4096)
def _uri(address: str) -> str:
    return quote(address, safe="%/:?#@!$&'()*+,;=")


def _filled(record: Json) -> Json:
    return {name: value for name, value in record.items() if value}
