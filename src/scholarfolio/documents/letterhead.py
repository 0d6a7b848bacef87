"""The head of a document: whose it is, and how to reach them."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Urls
from scholarfolio.documents.content import web_address, words
from scholarfolio.documents.model import Contact, Letterhead
from scholarfolio.i18n.formats import comma_between
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.person import Person

#: A longer address is shown by its label.
_SHORT = 40


def letterhead(person: Person, title: str, urls: Urls, labels: Labels) -> Letterhead:
    """Make a document's letterhead. A CV has no ``title``, and alone names the interests."""
    interests = [] if title else [words(interest) for interest in person.interests]
    comma = comma_between(interests, labels.language, is_list=True)
    return Letterhead(
        id=person.id,
        name=words(person.name),
        native_name=words(person.native_name),
        role=words(person.role),
        affiliation=words(person.affiliation),
        comma=comma_between((person.role, person.affiliation), labels.language),
        interests=interests,
        interests_comma="; " if any(comma.strip() in each for each in interests) else comma,
        contacts=list(_contacts(person, urls, labels)),
        labels={
            "cv": words(title) or labels("Curriculum Vitae"),
            "interests": labels("Research interests"),
        },
    )


def _contacts(person: Person, urls: Urls, labels: Labels) -> Iterator[Contact]:
    if person.email:
        url = f"mailto:{quote(person.email, '@+')}" if "@" in person.email else ""
        yield Contact("email", person.email, url)
    found = [("homepage", urls.page(person.path("index")))]
    found += [(link.kind, urls.to(link)) for link in person.links if link.kind != "cv"]
    seen = set()
    for kind, url in found:
        # Spelt out where it can be, since a CV is often read on paper.
        short = unquote(re.sub(r"^(https?://(www\.)?|mailto:)|/$", "", url))
        if web_address(url) and short not in seen:
            seen.add(short)
            is_readable = len(short) <= _SHORT and "?" not in short
            text = short if is_readable else link_label(kind, labels)
            yield Contact(kind, text, url)
