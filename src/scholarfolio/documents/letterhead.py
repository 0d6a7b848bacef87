"""The head of a CV: who it is, how to reach them, and how it is to be set."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from scholarfolio.content.link_kinds import link_label
from scholarfolio.documents.content import Node, web_address, words
from scholarfolio.documents.links import Links
from scholarfolio.i18n.catalogues import locale_of
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import Person

#: A longer address is shown by its label.
_SHORT = 40


def profile(person: Person, links: Links, labels: Labels) -> Node:
    locale = locale_of(labels.language)
    region = locale.territory or ""
    return {
        "id": person.id,
        "name": words(person.name),
        "native_name": words(person.native_name),
        "role": words(person.role),
        "affiliation": words(person.affiliation),
        "interests": [words(interest) for interest in person.interests],
        "contacts": list(_contacts(person, links, labels)),
        "language": locale.language,
        "region": region if len(region) == 2 else None,
        "labels": {
            "cv": labels("Curriculum Vitae"),
            "interests": labels("Research interests"),
        },
    }


def _contacts(person: Person, links: Links, labels: Labels) -> Iterator[Node]:
    if person.email:
        url = f"mailto:{quote(person.email, '@+')}" if "@" in person.email else ""
        yield {"kind": "email", "text": person.email, "url": url}
    found = [("homepage", links.addresses.absolute(person.path("index")))]
    found += [(link.kind, links.to(link)) for link in person.links if link.kind != "cv"]
    seen = set()
    for kind, url in found:
        # Spelt out where it can be, since a CV is often read on paper.
        short = unquote(re.sub(r"^(https?://(www\.)?|mailto:)|/$", "", url))
        if web_address(url) and short not in seen:
            seen.add(short)
            is_readable = len(short) <= _SHORT and "?" not in short
            text = short if is_readable else link_label(kind, labels)
            yield {"kind": kind, "text": text, "url": url}
