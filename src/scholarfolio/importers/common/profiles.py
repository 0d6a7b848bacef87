"""A person's links and name, from the many ways in which the templates spell them."""

import re
from dataclasses import dataclass, field

from scholarfolio.content.link_kinds import SERVICES, host_of, link_kind, service_at
from scholarfolio.importers.old.data_files import OldFields, OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.slugs import unused

_OTHER_NAMES = {"semantic": "semanticscholar", "uri": "homepage", "work": "homepage"}
#: The services that the templates know by id and we do not, with the address of an id.
_ADDRESSES = {
    "ACM": "https://dl.acm.org/profile/{}",
    "Bitbucket": "https://bitbucket.org/{}",
    "Facebook": "https://www.facebook.com/{}",
    "Flickr": "https://www.flickr.com/people/{}",
    "IEEE": "https://ieeexplore.ieee.org/author/{}",
    "Instagram": "https://www.instagram.com/{}",
    "Kaggle": "https://www.kaggle.com/{}",
    "Keybase": "https://keybase.io/{}",
    "Lattes": "http://lattes.cnpq.br/{}",
    "Medium": "https://medium.com/@{}",
    "OSF": "https://osf.io/{}",
    "Stack Overflow": "https://stackoverflow.com/users/{}",
    "Telegram": "https://t.me/{}",
    "Wikidata": "https://www.wikidata.org/wiki/{}",
    "Wikipedia": "https://en.wikipedia.org/wiki/User:{}",
    "Zotero": "https://www.zotero.org/{}",
}
_LABELS = {label.lower().replace(" ", ""): label for label in [*_ADDRESSES, "PubMed"]}


class Handle(str):
    """An id at a known service. The writer keeps it as it is, where it would resolve a link."""


@dataclass
class Contacts:
    """A person's email and labelled links, as they are gathered from several settings."""

    email: str = ""
    links: dict[str, str] = field(default_factory=dict)

    def add(self, label: str, target: str) -> None:
        """Add a link by its address. A link to a known service takes that service's name."""
        if target.startswith("mailto:"):
            self.email = self.email or target.removeprefix("mailto:")
        elif target and target.strip("/") not in [t.strip("/") for t in self.links.values()]:
            known = service_at(target)
            if known and known not in self.links and link_kind(label) != "cv":
                label = known
            self.links[unused(link_kind(label) or host_of(target) or "Link", self.links)] = target

    def add_account(self, fields: OldFields, key: str) -> None:
        """Add a setting such as ``github_username`` or ``orcid``, which holds an id or address."""
        if not (value := fields.text(key)):
            return
        name = re.sub(r"_(username|userid|id|url|profile)$|_", "", key.lower())
        kind = link_kind(_OTHER_NAMES.get(name, name))
        label = _LABELS.get(name, kind if kind in SERVICES or kind == "homepage" else name.title())
        if kind == "email":
            self.email = value
        elif "://" in value or kind == "homepage":
            self.add(label, value)
        elif kind == "mastodon" and "/" in value:
            self.add(kind, f"https://{value}")
        elif kind in SERVICES:
            self.links[kind] = Handle(value)
        elif label in _ADDRESSES:
            self.add(label, _ADDRESSES[label].format(value.lstrip("@")))
        else:
            fields.note(key, Fate.LOST, f'{key}: add its full address to "links" in index.md')


def owner_name(name: str, config: OldPage) -> str:
    """Return the name, or report that there is none and return a placeholder."""
    if not name:
        config.fields.note("", Fate.DOUBT, "the old site does not name you; type it in index.md")
    return name or "Your Name"


def bare_name(name: str) -> str:
    """Strip a name of titles, degrees and any other name in brackets, as papers have it."""
    return re.sub(r"^(?:(?:Dr|Prof)\.? )+|,.*| ?[(（][^()（）]*[)）]", "", name).strip() or name
