"""Reading a profile's front matter into a Person."""

import re

from scholarfolio.content.link_kinds import LINK_KINDS, SERVICES, link_kind, service_address
from scholarfolio.content.reading.fields import Fields
from scholarfolio.model.contacts import mail_address
from scholarfolio.model.links import Link, has_scheme
from scholarfolio.model.person import Person
from scholarfolio.model.problems import nearest
from scholarfolio.model.typed_text import without_quotes

PROFILE_KEYS = (
    *("name", "id", "native_name", "role", "affiliation", "group", "until", "now", "photo"),
    *("email", "url", "aliases", "interests", "links", "cv", "joined"),
    *("phone", "address", "pronouns", "focus"),
)
#: Sphinx's keys, which count whatever their value.
NO_SEARCH_KEYS = frozenset({"nosearch", "no-search"})

_OTHER_NAMES = {
    "position": "role",
    "institution": "affiliation",
    "avatar": "photo",
    "image": "photo",
}
_BETWEEN_EMAILS = re.compile(r" ?[,;，；、] ?| (?:or|and|/) ")
_AT = re.compile(r"@|(?<![a-z])at(?![a-z])", re.IGNORECASE)
_ORCID = re.compile(r"(?:\S*orcid\.org/)?(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])/?", re.IGNORECASE)


def read_person(fields: Fields, person_id: str, folder: str | None) -> Person:
    _report_misplaced(fields)
    links = _links(fields)
    url = fields.text("url")
    own_page = fields.link("homepage", url, fields.location("url").line) if url else []
    orcid = next((link.target for link in links if link.kind == "orcid"), "")
    return Person(
        id=person_id,
        name=without_quotes(fields.text("name")),
        location=fields.location("name"),
        folder=folder,
        native_name=fields.text("native_name"),
        role=fields.markup("role").plain,
        affiliation=fields.markup("affiliation").plain,
        group=fields.text("group"),
        joined=fields.when("joined"),
        until=fields.when("until"),
        now=fields.markup("now").plain,
        photo=fields.image("photo"),
        focus=fields.focus("photo"),
        emails=_emails(fields),
        phone=", ".join(fields.texts("phone", commas=False)),
        address=", ".join(line.strip(" ,") for line in fields.lines("address")),
        pronouns="/".join(fields.texts("pronouns", commas=False)),
        url=next((link.target for link in own_page if not link.is_file), ""),
        aliases=_aliases(fields),
        interests=tuple(
            fields.markup("interests", each).plain for each in fields.texts("interests")
        ),
        links=(*links, *(link for link in own_page if link not in links)),
        orcid=orcid.rpartition("/")[2],
        order=fields.number("order"),
        cv=fields.flag("cv", default=True),
        nosearch=not NO_SEARCH_KEYS.isdisjoint(fields.values),
    )


def _report_misplaced(fields: Fields) -> None:
    """Report keys that other generators use, whose values would not be shown."""
    for key in fields.values:
        if key in _OTHER_NAMES:
            fields.reject(key, f'"{key}" is not shown; did you mean "{_OTHER_NAMES[key]}"?')
        elif link_kind(key) in (*SERVICES, "homepage", "website"):
            fields.reject(key, f'"{key}" is not shown here; indent it under "links:"')


def _emails(fields: Fields) -> tuple[str, ...]:
    """Read the emails, with one under ``links`` that is spelt out and so cannot be a link."""
    emails: list[str] = []
    for typed in fields.texts("email", commas=False):
        parts = _BETWEEN_EMAILS.split(typed)
        emails += parts if all(map(_AT.search, parts)) else [typed]
    emails += (value for label, value, _ in fields.pairs("links") if _is_spelt_out(label, value))
    return tuple(dict.fromkeys(each.removeprefix("mailto:") for each in emails))


def _is_spelt_out(label: str, value: str) -> bool:
    return link_kind(label) == "email" and not (has_scheme(value) or mail_address(value))


def is_initials(alias: str) -> bool:
    return bool(re.fullmatch(r"(?:[A-Z]\.?[ -]?){1,3}", alias))


def _aliases(fields: Fields) -> tuple[str, ...]:
    for alias, location in fields.items("aliases", commas=False):
        if is_initials(alias):
            fields.complain(
                location.line,
                f'the alias "{alias}" is only initials, as if a comma had split a name; '
                "write each alias on its own line, after a dash",
            )
    return fields.texts("aliases", commas=False)


def _links(fields: Fields) -> list[Link]:
    links = []
    for label, value, line in fields.pairs("links"):
        kind = link_kind(label)
        meant = nearest(kind, SERVICES, cutoff=0.75)
        if kind == "orcid" and (orcid := read_orcid(value)):
            links.append(Link(kind, service_address(kind, orcid)))
        elif kind == "orcid":
            message = f'"{value}" is not an ORCID iD; write it like 0000-0002-1825-0097'
            fields.complain(line, message, "link")
        elif meant and kind not in LINK_KINDS and not has_scheme(value):
            fields.complain(line, f'unknown service "{label}"; did you mean "{meant}"?', "link")
        elif (kind, value) == ("cv", "cv.pdf") or _is_spelt_out(label, value):
            continue  # the profile shows these anyway
        elif kind == "email" and not has_scheme(value):
            links += fields.link(kind, f"mailto:{value}", line)
        else:
            links += fields.link(kind, service_address(kind, value), line)
    return links


def read_orcid(typed: str) -> str:
    """Return the bare iD in an ORCID iD or its address, or ""."""
    match = _ORCID.fullmatch(typed)
    return "-".join(match.groups()).upper() if match else ""
