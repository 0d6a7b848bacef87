"""CVs kept as data: JSON Resume, RenderCV, al-folio's and HugoBlox's, which differ in names."""

import re
from dataclasses import dataclass
from textwrap import dedent

from scholarfolio.content.heading_topics import kind_for
from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address
from scholarfolio.importers.common import cv_keys
from scholarfolio.importers.common.entries import new_entry, without_day, without_headings
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, Part, Prose
from scholarfolio.importers.common.profiles import Contacts
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldFields, OldPage, as_text, leaves
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import humanize, slugify
from scholarfolio.starter.entries import period

#: Sections that repeat what the site already holds, and the list that shows it.
_ELSEWHERE = {
    "publication": myst.directive("publications", options={"group-by": "none"}),
    "talk": myst.directive("entries", "talk"),
    "teaching": myst.directive("entries", "course"),
    "portfolio": myst.directive("projects"),
    "project": myst.directive("projects"),
}


@dataclass
class CvReader:
    """The reader of one data file's CV, which adds its sections to a page as entries."""

    new: NewSite
    markup: MarkupConverter
    document: OldPage

    def add_person(self, person: OldFields, page: NewPage) -> None:
        """Put the summary at the top of the CV, and fill the profile's gaps from the rest."""
        profile = self.new.pages["index"].front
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

    def add_sections(self, sections: OldFields, page: NewPage) -> None:
        """Add each list in a mapping of headings to lists, as JSON Resume and RenderCV have."""
        for key in sections:
            if isinstance(sections.peek(key), list) and key != "social_networks":
                self.add_section(
                    cv_keys.HEADINGS.get(key, humanize(key)), sections, key, page, is_label=True
                )

    def add_section(
        self,
        title: str,
        holder: OldFields,
        key: str,
        page: NewPage,
        kind: str = "",
        *,
        is_label: bool = False,
    ) -> None:
        """Add the list under ``key``. Items that the site already has are shown by a directive.

        A title that ``is_label`` comes from the file's format, and is put into the site's language.
        """
        parts: list[Part] = []
        known = self._known_titles()
        listing = next((text for word, text in _ELSEWHERE.items() if word in title.lower()), "")
        items = typed if isinstance(typed := holder.get(key), list) else []
        for item in items:
            if not isinstance(item, dict):
                self._add_bullet(parts, as_text(item))
            elif listing and slugify((fields := holder.wrap(item)).raw("title", "name")) in known:
                fields.discard()
                if not any(isinstance(part, Prose) and part.text == listing for part in parts):
                    parts.append(Prose(listing, self.document))
            elif (fields := holder.wrap(item)).peek("value") or fields.peek("bullet"):
                label, value = fields.text("name"), fields.text("value", "bullet")
                self._add_bullet(parts, f"{label}: {value}" if label else value)
            else:
                parts += self.entries(fields, kind or kind_for(title))
        if parts:
            heading = self._inline(self.new.translate(title) if is_label else title)
            page.write(f"## {heading}" if title else "", self.document)
            page.parts += parts

    def _known_titles(self) -> set[str]:
        shown = [entry.title for entry in self.new.entries if entry.kind in ("talk", "course")]
        shown += [p.title for p in self.new.pages.values() if p.name.startswith("projects/")]
        return (self.new.titles | {slugify(myst.plain(title)) for title in shown}) - {""}

    def _add_bullet(self, parts: list[Part], text: str) -> None:
        if not (text := self._inline(text)):
            return
        if parts and isinstance(last := parts[-1], Prose) and last.text.startswith("- "):
            last.text += f"\n- {text}"
        else:
            parts.append(Prose(f"- {text}", self.document))

    def entries(self, fields: OldFields, kind: str) -> list[NewEntry]:
        """Make the entries for one item: as a rule one, and none for a template's sample."""
        if samples.is_sample_record(values := list(leaves(fields.values))):
            fields.note(
                "", Fate.DEMO, quoted(fields.raw(*cv_keys.TITLE, *cv_keys.PLACE) or values[0])
            )
            fields.discard()
            return []
        when, degree = self._when(fields, kind), fields.text("degree", "studyType")
        area = fields.text("area")
        both = self.new.translate("{degree} in {subject}", degree=degree, subject=area)
        title = both if degree and area else degree or area
        title = self._inline(title or fields.text(*cv_keys.TITLE))
        if not title and fields.peek("items"):  # al-folio's awards: a year, and what it brought
            titles = [self._inline(item) for item in fields.texts("items")]
            return [new_entry(kind, title, self.document, when=when) for title in titles]
        places = (self._inline(fields.text(key)) for key in cv_keys.PLACE)
        place = next((place for place in places if place and place != title), "")
        title, place = (title, place) if title else (place, "")
        url = fields.text("url", "website", "certificate_url")
        place_url = fields.text("company_url", "organization_url")
        if place and not place_url and kind in cv_keys.HELD:
            place_url, url = url, ""
        place = place if "](" in place or not place else myst.link(place, place_url)
        at = ", ".join(filter(None, [fields.text("department"), place]))
        where = self.markup.plain(fields.text("location"), self.document)
        grade, authors = fields.text("score", "gpa"), ", ".join(fields.texts("authors"))
        notes = [fields.text("fluency", "level"), self.new.captioned("Grade", grade), authors]
        note = self._inline("; ".join(filter(None, notes)))
        options = {"at": at, "where": where, "when": when, "note": note, "url": url}
        entry = new_entry(kind, title, self.document, self._body(fields), **options)
        return [entry] if title or entry.body else []

    def _when(self, fields: OldFields, kind: str) -> str:
        start, end = (
            without_day(fields.text(*cv_keys.START)),
            without_day(fields.text(*cv_keys.END)),
        )
        if start and not end and kind in cv_keys.HELD:
            end = "present"
        return period(start, end) or without_day(fields.text("year", "date", "releaseDate"))

    def _body(self, fields: OldFields) -> str:
        blocks = []
        for key in (*cv_keys.TEXT, *cv_keys.LISTS):
            value = fields.get(key)
            blocks.append(_bullets(value) if isinstance(value, list) else dedent(str(value or "")))
        blocks.append(", ".join(fields.texts("keywords")))
        blocks.append(self.new.captioned("Courses", ", ".join(fields.texts("courses"))))
        return without_headings(self.markup.block(myst.join_blocks(*blocks), self.document))

    def _inline(self, text: str) -> str:
        return self.markup.inline(text, self.document)


def _bullets(items: list[object]) -> str:
    lines = []
    for item in items:
        if isinstance(item, dict):
            inner = next((value for value in item.values() if isinstance(value, list)), [])
            words = [as_text(v) for k, v in item.items() if v is not inner and k != "icon"]
            lines.append(f"- {': '.join(filter(None, words))}")
            if inner:
                lines.append(re.sub(r"(?m)^", "  ", _bullets(inner)))
        elif text := " ".join(as_text(item).split()):
            lines.append(f"- {text}")
    return "\n".join(lines)
