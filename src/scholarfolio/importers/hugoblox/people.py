"""HugoBlox's author profiles: a folder each in older sites, a data file each in current ones."""

import posixpath
import re
from dataclasses import dataclass, field

from scholarfolio.content.link_kinds import SERVICES, link_kind
from scholarfolio.importers.common.cv_data import CvReader
from scholarfolio.importers.common.entries import new_entry
from scholarfolio.importers.common.new_site import NewPage, page_name
from scholarfolio.importers.common.profiles import Contacts, bare_name
from scholarfolio.importers.hugoblox.site import IMAGES, Hugo
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldFields, OldPage, read_data
from scholarfolio.importers.old.site import DATA_SUFFIXES, Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify


@dataclass
class Profile:
    slug: str
    name: str
    document: OldPage
    other_urls: list[str] = field(default_factory=list)  #: of the same person's other profiles

    @property
    def is_owner(self) -> bool:
        fields = self.document.fields
        return fields.flag("superuser") or fields.flag("is_owner")


def read_profiles(site: Hugo) -> list[Profile]:
    pages = site.take("authors", "author", nested=False)
    documents = {site.steps(document)[1]: document for document in pages}
    folder = f"data/{site.new.language}/authors" if site.first else "data/authors"
    for path in site.old.under(folder, *DATA_SUFFIXES):
        site.new.sources.add(path)
        if data := read_data(site.old, path):
            data.fields.watched()
            data.url = f"/authors/{data.stem}/"
            documents[data.stem] = data
    profiles = []
    for slug, document in documents.items():
        fields, parts = document.fields, document.fields.child("name")
        split = [parts.raw("given") or fields.raw("first_name")]
        split += [parts.raw("family") or fields.raw("last_name")]
        name = parts.raw("display") or fields.raw("name") or fields.raw("title")
        known = site.first.name_of(slug) if site.first else slug
        profile = Profile(slug, name or " ".join(filter(None, split)) or known, document)
        fields.ignore("title", "authors", "slug", "first_name", "last_name")
        is_sample = samples.is_sample_person(profile.name, str(fields.values))
        if is_sample or samples.is_filler(profile.name):
            document.skip(Fate.DEMO, quoted(profile.name))
            site.old.handled.update(site.old.under(f"{site.content}/authors/{slug}"))
        else:
            site.names[slugify(slug)] = bare_name(profile.name)
            profiles.append(profile)
    return profiles


def join_doubles(site: Hugo, profiles: list[Profile], preferred: list[str]) -> list[Profile]:
    """Keep one profile of a person who has several, and report what only the others say."""
    kept: list[Profile] = []
    for profile in sorted(profiles, key=lambda p: (p.slug not in preferred, not p.is_owner)):
        name = slugify(bare_name(profile.name))
        namesakes = [each for each in kept if slugify(bare_name(each.name)) == name]
        if main := next((each for each in namesakes if _is_same_person(each, profile)), None):
            _report_double(profile.document, main.document)
            main.other_urls.append(profile.document.url)
            site.names[slugify(profile.slug)] = bare_name(main.name)
        else:
            kept.append(profile)
            if namesakes:
                message = f"another profile is named {quoted(profile.name)}; they are two people"
                profile.document.note(Fate.DOUBT, message, profile.name)
    return [profile for profile in profiles if profile in kept]


def _is_same_person(main: Profile, other: Profile) -> bool:
    """Tell whether two profiles of one name are one person's. The owner's may be out of date."""
    facts = [
        (each.document.fields.peek("email"), each.document.fields.peek("role"), each.document.body)
        for each in (main, other)
    ]
    email, role, biography = (bool(a and b and a != b) for a, b in zip(*facts, strict=True))
    if main.is_owner or main.slug in ("admin", "me"):
        return not (email and role)
    # A folder such as wei-li-2 or wei-li-bio tells a namesake apart.
    is_numbered = other.slug.startswith(main.slug) or main.slug.startswith(other.slug)
    return not (email or role or biography or is_numbered)


def _report_double(double: OldPage, main: OldPage) -> None:
    fields = double.fields
    fields.ignore("name", *(key for key in fields if fields.peek(key) == main.fields.peek(key)))
    double.note(Fate.DOUBT, "a second profile of one person; its address leads to the first")
    if (text := double.body.strip()) and text not in main.body:
        double.note(Fate.LOST, f"the second profile's text, {quoted(text)}", text)


def add_profile(site: Hugo, profile: Profile, is_home: bool) -> NewPage:
    document, fields = profile.document, profile.document.fields
    name = "index" if is_home else page_name("people", profile.name, "index")
    name = site.first.pages_of.get(profile.slug, name) if site.first else name
    page = site.new.add(NewPage(name, "", document))
    site.pages_of[profile.slug] = page.name
    page.old_urls = [document.url, f"/author/{slugify(profile.name)}/", *profile.other_urls]
    short_name = site.name_of(profile.slug)
    # The id of the site's owner is the same in every language.
    known = site.first.ids.get(slugify(site.first.name_of(profile.slug))) if site.first else None
    id = page.name.split("/")[1] if "/" in page.name else known or slugify(profile.name)
    site.ids.setdefault(slugify(short_name), id)
    places, names = fields.each("organizations", "affiliations"), fields.child("name")
    contacts = _contacts(fields, places)
    page.front = {
        "name": profile.name,
        "native_name": names.text("alternate") or fields.text("name_pronunciation"),
        "role": site.markup.field(document, "role"),
        "affiliation": "; ".join(filter(None, (place.text("name") for place in places))),
        "group": "" if is_home else "".join(fields.texts("user_groups")[:1]),
        "photo": _photo(site, profile),
        "pronouns": names.text("pronouns") or fields.text("pronouns"),
        "email": contacts.email,
        "aliases": [short_name] if short_name != profile.name else [],
        "interests": fields.texts("interests"),
        "links": contacts.links,
    }
    fields.ignore("user_groups")
    biography = re.sub(r"(?i)\A## about me\n+", "", site.markup.body(document, profile.name))
    if biography:
        page.front["summary"] = site.markup.field(document, "bio")
    page.write(biography or site.markup.block(fields.raw("bio"), document))
    return page


def _contacts(fields: OldFields, places: list[OldFields]) -> Contacts:
    contacts = Contacts(fields.text("email"))
    for link in fields.each("social", "profiles", "links"):
        icon, target = link.raw("icon").rpartition("/")[2], link.text("link", "url")
        label = link.raw("label", "name") or ("cv" if target.endswith(".pdf") else "")
        if not re.match(r"/?#", target):  # the envelope that scrolls to the contact section
            contacts.add(icon if link_kind(icon) in (*SERVICES, "cv") else label, target)
    for place in places:
        contacts.add(place.raw("name"), place.text("url"))
    return contacts


def _photo(site: Hugo, profile: Profile) -> str:
    if beside := site.old.with_stem(f"{profile.document.folder}/avatar", *IMAGES):
        return posixpath.basename(beside)
    shared = site.old.with_stem(f"assets/media/authors/{profile.slug}", *IMAGES)
    return shared.removeprefix("assets")


def add_career(site: Hugo, profile: Profile, page: NewPage) -> None:
    """Add the profile's CV sections. Its degrees are left out if a block has given them."""
    fields = profile.document.fields
    resume = CvReader(site.new, site.markup, profile.document)
    older = fields.child("education")
    if not any(entry.kind == "education" for entry in page.entries):
        key = "courses" if older else "education"
        resume.add_section(site.new.translate("Education"), older or fields, key, page, "education")
    elif fields.get("education"):
        fields.note("education", Fate.LOST, "degrees are taken from the Education block instead")
        older.discard()
    key = "work" if fields.peek("work") else "experience"
    resume.add_section(site.new.translate("Experience"), fields, key, page, "position")
    resume.add_section(site.new.translate("Awards"), fields, "awards", page, "award")
    if skills := _skills(site, fields):
        page.write(f"## {site.new.translate('Skills')}")
    for title, items in skills.items():
        body = myst.escape(", ".join(items))
        page.parts.append(new_entry("skills", myst.escape(title), profile.document, body=body))


def _skills(site: Hugo, fields: OldFields) -> dict[str, list[str]]:
    skills: dict[str, list[str]] = {}
    for group in fields.each("skills"):
        skills[group.raw("name")] = [item.raw("name", "label") for item in group.each("items")]
        group.discard()  # the rest is the length of each bar
    for language in fields.each("languages"):
        name, level = language.raw("name"), language.raw("label")
        spoken = skills.setdefault(site.new.translate("Languages"), [])
        spoken.append(f"{name} ({level})" if level else name)
        language.discard()
    return skills


def contact_details(site: Hugo, block: OldFields, document: OldPage, page: NewPage) -> str:
    """Write the details from a contact block, or in the oldest sites from the settings."""
    details = block if block.peek("email") or block.peek("address") else site.params
    block.ignore("coordinates", "form", "email_form")
    lines = [_address(details), details.text("directions")]
    for label, key in (("Phone", "phone"), ("Office hours", "office_hours")):
        if values := details.texts(key):
            lines.append(site.new.captioned(label, "; ".join(values)))
    if "name" in page.front and not page.front.get("email"):
        page.front["email"] = details.text("email")
    if (email := details.text("email")) and email != page.front.get("email"):
        lines.append(myst.link(email, f"mailto:{email}"))
    links = [(link.raw("name"), link.text("link")) for link in details.each("contact_links")]
    booking = site.new.translate("Book an appointment"), details.text("appointment_url")
    for label, target in [booking, *links]:
        if target and target not in page.front.get("links", {}).values():
            lines.append(myst.link(label or target, target))
    return site.markup.block("<br>\n".join(filter(None, lines)), document)


def _address(details: OldFields) -> str:
    address = details.child("address")
    town = " ".join(filter(None, map(address.text, ("postcode", "city"))))
    parts = [address.text("street"), town, address.text("region"), address.text("country")]
    address.ignore("country_code")
    if parts[0] == "450 Serra Mall":
        address.note("street", Fate.DEMO, "the sample address")
        return ""
    return ", ".join(filter(None, parts)) or details.text("address")
