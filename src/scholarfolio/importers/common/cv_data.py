"""CVs kept as data: JSON Resume, RenderCV, al-folio's and HugoBlox's, which differ in names."""

import re
from dataclasses import dataclass
from textwrap import dedent

from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address
from scholarfolio.importers.common import samples
from scholarfolio.importers.common.data_files import Fields, OldPage, as_text, leaves
from scholarfolio.importers.common.entries import (
    kind_for,
    month,
    new_entry,
    period,
    without_headings,
)
from scholarfolio.importers.common.new_site import Entry, NewSite, Page, Part, Prose
from scholarfolio.importers.common.old_site import Fate, quoted
from scholarfolio.importers.common.profiles import Contacts
from scholarfolio.importers.markup import Markup, myst
from scholarfolio.model.slugs import humanize, slugify

_TITLE = ("position", "role", "title", "course", "label", "language", "name", "bullet")
_PLACE = (
    "institution",
    "company",
    "company_name",
    "organization",
    "org",
    "awarder",
    "issuer",
    "event",
    "venue",
    "publisher",
    "journal",
    "name",
)
_START = ("date_start", "start_date", "startDate", "start")
_END = ("date_end", "end_date", "endDate", "end")
_TEXT = ("summary", "description", "details", "maindescription", "reference")
_LISTS = ("highlights", "items", "contents")
_HEADINGS = {"work": "Experience", "volunteer": "Volunteering", "presentations": "Talks"}
#: Sections that repeat what the site already holds, and the list that shows it.
_ELSEWHERE = {
    "publication": myst.directive("publications", options={"group-by": "none"}),
    "talk": myst.directive("entries", "talk"),
    "teaching": myst.directive("entries", "course"),
    "portfolio": myst.directive("projects"),
    "project": myst.directive("projects"),
}


@dataclass
class Resume:
    draft: NewSite
    markup: Markup
    document: OldPage

    def add_person(self, person: Fields, page: Page) -> None:
        """The summary opens the CV. The rest fills what the profile lacks."""
        profile = self.draft.pages["index"].front
        profile["role"] = profile["role"] or person.text("label", "headline")
        profile["email"] = profile["email"] or person.text("email")
        contacts = Contacts(links=profile["links"])
        for account in person.each("profiles", "social_networks"):
            service = link_kind(account.raw("network"))
            url, username = account.text("url"), account.text("username")
            if service not in contacts.links and (url or service in SERVICES):
                contacts.add(service, url or service_address(service, username))
        person.ignore("name", "image", "photo", "url", "website", "label", "headline", "email")
        page.write(self.markup.block(person.text("summary"), self.document), self.document)

    def add_sections(self, sections: Fields, page: Page) -> None:
        """From a mapping of headings to lists, as in JSON Resume and RenderCV."""
        for key in sections:
            if isinstance(sections.peek(key), list) and key != "social_networks":
                self.add_section(_HEADINGS.get(key, humanize(key)), sections, key, page)

    def add_section(self, title: str, holder: Fields, key: str, page: Page, kind: str = "") -> None:
        parts: list[Part] = []
        known = self._known_titles()
        listing = next((text for word, text in _ELSEWHERE.items() if word in title.lower()), "")
        items = holder.get(key)
        for item in items if isinstance(items, list) else ():
            if not isinstance(item, dict):
                self._add_bullet(parts, self._inline(as_text(item)))
            elif listing and slugify((record := holder.wrap(item)).raw("title", "name")) in known:
                record.discard()
                if not any(isinstance(part, Prose) and part.text == listing for part in parts):
                    parts.append(Prose(listing, self.document))
            elif (record := holder.wrap(item)).peek("value") or record.peek("bullet"):
                label, value = record.text("name"), record.text("value", "bullet")
                self._add_bullet(parts, self._inline(f"{label}: {value}" if label else value))
            else:
                parts += self.entries(record, kind or kind_for(title))
        if parts:
            page.write(f"## {self._inline(title)}" if title else "", self.document)
            page.parts += parts

    def _known_titles(self) -> set[str]:
        shown = [entry.title for entry in self.draft.entries if entry.kind in ("talk", "course")]
        shown += [p.title for p in self.draft.pages.values() if p.name.startswith("projects/")]
        return (self.draft.titles | {slugify(myst.plain(title)) for title in shown}) - {""}

    def _add_bullet(self, parts: list[Part], text: str) -> None:
        if parts and isinstance(last := parts[-1], Prose) and last.text.startswith("- "):
            last.text += f"\n- {text}" * bool(text)
        elif text:
            parts.append(Prose(f"- {text}", self.document))

    def entries(self, record: Fields, kind: str) -> list[Entry]:
        values = list(leaves(record.values))
        if not values or samples.is_sample_record(values):
            if values:
                record.note("", Fate.DEMO, quoted(record.raw(*_TITLE, *_PLACE) or values[0]))
            record.discard()
            return []
        when, title = self._when(record, kind), self._title(record)
        if not title and record.peek("items"):  # al-folio's awards: a year, and what it brought
            titles = [self._inline(item) for item in record.texts("items")]
            return [new_entry(kind, title, self.document, when=when) for title in titles]
        places = (self._inline(record.text(key)) for key in _PLACE)
        place = next((place for place in places if place and place != title), "")
        title, place = (title, place) if title else (place, "")
        url = record.text("url", "website", "certificate_url")
        place_url = record.text("company_url", "organization_url")
        if place and not place_url and kind in ("position", "education", "service"):
            place_url, url = url, ""
        place = place if "](" in place or not place else myst.link(place, place_url)
        entry = new_entry(kind, title, self.document, when=when, url=url, note=self._note(record))
        entry.options["at"] = ", ".join(filter(None, [record.text("department"), place]))
        entry.options["where"] = self.markup.plain(record.text("location"), self.document)
        entry.body = self._body(record)
        return [entry] if title or entry.body else []

    def _title(self, record: Fields) -> str:
        degree, area = record.text("degree", "studyType"), record.text("area")
        title = f"{degree} in {area}" if degree and area else degree or area
        return self._inline(title or record.text(*_TITLE))

    def _when(self, record: Fields, kind: str) -> str:
        start, end = month(record.text(*_START)), month(record.text(*_END))
        if start and not end and kind in ("position", "education", "service"):
            end = "present"
        return period(start, end) or month(record.text("year", "date", "releaseDate"))

    def _note(self, record: Fields) -> str:
        grade = record.text("score", "gpa")
        notes = [record.text("fluency", "level"), grade and f"Grade: {grade}"]
        notes += [", ".join(record.texts("authors"))]
        return self._inline("; ".join(filter(None, notes)))

    def _body(self, record: Fields) -> str:
        blocks = []
        for key in (*_TEXT, *_LISTS):
            value = record.get(key)
            blocks.append(_bullets(value) if isinstance(value, list) else dedent(str(value or "")))
        blocks.append(", ".join(record.texts("keywords")))
        if courses := record.texts("courses"):
            blocks.append(f"Courses: {', '.join(courses)}")
        text = "\n\n".join(filter(None, blocks))
        return without_headings(self.markup.block(text, self.document))

    def _inline(self, text: str) -> str:
        return self.markup.inline(text, self.document)


def _bullets(items: list[object]) -> str:
    lines = []
    for item in items:
        if isinstance(item, dict):
            inner = next((value for value in item.values() if isinstance(value, list)), [])
            words = [as_text(v) for k, v in item.items() if v is not inner and k != "icon"]
            lines.append(f"- {': '.join(filter(None, words))}")
            lines += [re.sub(r"(?m)^", "  ", _bullets(inner))] if inner else []
        elif text := " ".join(as_text(item).split()):
            lines.append(f"- {text}")
    return "\n".join(lines)
