"""A lab's members: their profiles, and the groups in which the team's page showed them."""

import re
from collections import Counter, defaultdict

from scholarfolio.content.link_kinds import SERVICES, link_kind
from scholarfolio.content.reading.profiles import is_initials, read_orcid
from scholarfolio.importers.common.new_site import NewPage, page_name
from scholarfolio.importers.common.profiles import Contacts, bare_name
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent
from scholarfolio.importers.jekyll.lab_template.layouts import add_layout_values
from scholarfolio.importers.jekyll.lab_template.links import typed_link
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import lab_samples
from scholarfolio.importers.old.data_files import OldFields, as_text, leaves
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify

_NATIVE = re.compile(r"[(（]?((?:[\u3040-\u9fff\uac00-\ud7af] ?)+)[)）]?")


def add_members(content: LabContent) -> dict[Item, NewPage]:
    """Add a profile for each person. Of one person's two files, the first is used."""
    pages: dict[Item, NewPage] = {}
    by_name: dict[str, list[Item]] = defaultdict(list)
    for member in content.members:
        name = _split_name(content.site.markup.plain(member.title, member.page))[0]
        namesakes = by_name[slugify(bare_name(name))]
        if first := next((each for each in namesakes if _facts(each) & _facts(member)), None):
            pages[first].old_urls += member.page.old_urls
            content.doubles[member] = first
            member.leave_out(Fate.LOST, f"a second profile; its address leads to {first.page.path}")
        else:
            pages[member] = _add_profile(content, member)
            namesakes.append(member)
    _drop_shared_aliases(list(pages.values()))
    return pages


def _facts(member: Item) -> set[str]:
    """List what would tell that two profiles of one name are one person's."""
    description = as_text(member.values.get("description"))
    years = description if re.search(r"\d{4}", description) else ""
    return {*leaves(member.values.get("links")), member.page.body.strip(), years} - {""}


def _add_profile(content: LabContent, member: Item) -> NewPage:
    site, document, fields = content.site, member.page, member.page.fields
    name, native_name = _split_name(site.markup.plain(member.title, document))
    fields.ignore("name", "title")
    page = site.new.add(NewPage(page_name("people", bare_name(name), "index"), "", document))
    aliases = [
        part.strip() for each in fields.texts("aliases", "search") for part in _split_aliases(each)
    ]
    aliases = [a for a in aliases if not is_initials(a) and _is_own(a, name, fields, "aliases")]
    page.front = {
        "name": name,
        "native_name": native_name,
        "role": _role(content, member),
        "affiliation": site.markup.field(document, "affiliation"),
        "photo": content.picture(fields.raw("image"), document),
        "aliases": [a for a in dict.fromkeys([bare_name(name), *aliases]) if a and a != name],
    }
    if not content.has_pages(member.source):
        member.leave_out(Fate.HIDDEN, "who had no page; only what a list showed is kept")
        return page
    page.old_urls = document.old_urls
    page.write(site.markup.body(document, name))
    _add_contacts(content, page)
    add_layout_values(content, member, page, "member")
    return page


def _split_name(typed: str) -> tuple[str, str]:
    """Part a name in Latin letters from the same name in Chinese, Japanese or Korean."""
    native = _NATIVE.search(typed)
    rest = _NATIVE.sub(" ", typed, count=1).strip(" ,/")
    if native and re.search(r"[A-Za-z]+\W+[A-Za-z]", rest) and not _NATIVE.search(rest):
        return " ".join(rest.split()), native[1].strip()
    return typed, ""


def _split_aliases(typed: str) -> list[str]:
    """Split a line of several names. "Okafor, Ada" is one."""
    parts = typed.split(",")
    return parts if all(len(part.split()) > 1 for part in parts) else [typed]


def _is_own(value: str, name: str, fields: OldFields, key: str) -> bool:
    if is_sample := lab_samples.is_sample_detail(value, [name]):
        fields.note(key, Fate.DEMO, f"{key}: {quoted(value)}")
    return not is_sample


def _role(content: LabContent, member: Item) -> str:
    """Return the words under a member's name: their own, or else those for their role."""
    key = member.page.fields.raw("role")
    known = content.types.get(key)
    known = known if isinstance(known, dict) else {}
    own = content.site.markup.field(member.page, "description")
    if text := as_text(known.get("text")):  # older versions show both
        return own if slugify(text) in slugify(own) else ", ".join(filter(None, [text, own]))
    return own or content.site.markup.plain(as_text(known.get("description")), member.page)


def accounts(fields: OldFields) -> list[tuple[OldFields, str]]:
    """List the keys that hold links. The oldest versions have them outside ``links``."""
    links = fields.child("links")
    if mappings := [links] if links else fields.each("links"):
        return [(mapping, key) for mapping in mappings for key in mapping]
    kinds = (*SERVICES, "email", "website", "instagram", "google", "cv")
    return [(fields, key) for key in fields if link_kind(key) in kinds]


def _add_contacts(content: LabContent, page: NewPage) -> None:
    contacts, name = Contacts(), page.front["name"]
    if isinstance(typed := page.origin.fields.peek("links"), str):  # with no kinds
        for address in re.findall(r"https?://[^\s()<>]+", typed):
            contacts.add("", address)
            page.origin.fields.ignore("links")
    for fields, key in accounts(page.origin.fields):
        if not ((value := fields.text(key)) and _is_own(value, name, fields, key)):
            continue
        is_scholar = key == "google" and key not in content.types  # as the first versions named it
        label, target = typed_link(content.types, "google-scholar" if is_scholar else key, value)
        if key == "email":
            contacts.email = value.removeprefix("mailto:")
        elif key in ("phone", "address") and not is_allowed_url(value):
            page.front[key] = value
        elif key == "orcid" and not read_orcid(value):
            fields.note(key, Fate.LOST, f"{quoted(value)} is not an ORCID iD")
        elif target == f"/{value}" and not re.search(r"[./]", value):
            fields.note(key, Fate.LOST, f'{key}: add its full address to "links" in {page.name}.md')
        elif not target:
            page.write(f"{myst.escape(label)}: {myst.escape(value)}")
        else:
            contacts.add("homepage" if key in ("home-page", "website") else label, target)
    page.front |= {"email": contacts.email, "links": contacts.links}


def _drop_shared_aliases(pages: list[NewPage]) -> None:
    """Drop an alias that two members have, as when one's file began as a copy of the other's."""
    names = {page: slugify(bare_name(page.front["name"])) for page in pages}
    counts = Counter(s for p in pages for s in {names[p], *map(slugify, p.front["aliases"])})
    for page in pages:
        for alias in list(page.front["aliases"]):
            if counts[slugify(alias)] > 1 and not _fits_only(alias, page, names):
                page.front["aliases"].remove(alias)
                message = f"the alias {quoted(alias)} is left out, since another member has it"
                page.origin.note(Fate.DOUBT, message, alias)


def _fits_only(alias: str, page: NewPage, names: dict[NewPage, str]) -> bool:
    """Tell whether an alias could be one member's name, and no other's."""
    words = slugify(alias).split("-")
    if slugify(alias) == names[page]:
        return True
    pattern = rf"{re.escape(words[0])}.*-{re.escape(words[-1])}"
    return [each for each, name in names.items() if re.fullmatch(pattern, name)] == [page]
