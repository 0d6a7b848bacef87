"""The links that we know by name: their labels, and the address that an id stands for."""

import re
from typing import NamedTuple
from urllib.parse import quote

from scholarfolio.i18n.labels import Labels


class LinkKind(NamedTuple):
    name: str
    address: str = ""  #: of a profile at this service, with {} for the id
    icon: str = "link"  #: an octicon, or one of outputs/icons.py
    mark: str = ""  #: a few letters that stand for a service whose icon few would know


SERVICES = {
    "scholar": LinkKind(
        "Google Scholar", "https://scholar.google.com/citations?user={}", "mortar-board"
    ),
    "orcid": LinkKind("ORCID", "https://orcid.org/{}", "orcid"),
    "github": LinkKind("GitHub", "https://github.com/{}", "mark-github"),
    "gitlab": LinkKind("GitLab", "https://gitlab.com/{}", "gitlab"),
    "huggingface": LinkKind("Hugging Face", "https://huggingface.co/{}", "smiley"),
    "linkedin": LinkKind("LinkedIn", "https://www.linkedin.com/in/{}", "linkedin"),
    "x": LinkKind("X", "https://x.com/{}", "x-logo"),
    "bluesky": LinkKind("Bluesky", "https://bsky.app/profile/{}", "bluesky"),
    "mastodon": LinkKind("Mastodon", "", "mastodon"),
    "youtube": LinkKind("YouTube", "https://www.youtube.com/@{}", "youtube"),
    "dblp": LinkKind("DBLP", "https://dblp.org/pid/{}", mark="dblp"),
    "semanticscholar": LinkKind(
        "Semantic Scholar", "https://www.semanticscholar.org/author/{}", mark="S2"
    ),
    "researchgate": LinkKind("ResearchGate", "https://www.researchgate.net/profile/{}", mark="RG"),
    "scopus": LinkKind(
        "Scopus", "https://www.scopus.com/authid/detail.uri?authorId={}", mark="Scopus"
    ),
    "arxiv": LinkKind("arXiv", "https://arxiv.org/a/{}", mark="arXiv"),
    "inspirehep": LinkKind("INSPIRE", "https://inspirehep.net/authors/{}", mark="INSPIRE"),
    "hal": LinkKind("HAL", "https://cv.hal.science/{}", mark="HAL"),
}
#: Each kind of link that the site knows. Apart from a service's, its name is a label to translate.
LINK_KINDS = SERVICES | {
    "homepage": LinkKind("Homepage", icon="home"),
    "cv": LinkKind("CV", icon="file"),
    "email": LinkKind("Email", icon="mail"),
    "url": LinkKind("Link"),
    "doi": LinkKind("DOI"),
    "pdf": LinkKind("PDF", icon="file"),
    "html": LinkKind("HTML"),
    "supp": LinkKind("Supplement", icon="paperclip"),
    "code": LinkKind("Code", icon="code"),
    "data": LinkKind("Data", icon="database"),
    "slides": LinkKind("Slides", icon="device-desktop"),
    "poster": LinkKind("Poster", icon="image"),
    "video": LinkKind("Video", icon="play"),
    "website": LinkKind("Website", icon="home"),
    "blog": LinkKind("Blog", icon="pencil"),
    "paper": LinkKind("Paper"),
    "preview": LinkKind("Image"),
}
#: How each service's addresses begin.
_HOSTS = {
    "scholar": r"scholar\.google\.",
    "x": r"(twitter|x)\.com/",
    "bluesky": r"bsky\.app/",
    "dblp": r"dblp\.",
    "inspirehep": r"inspirehep\.net/",
    "hal": r"cv\.(hal\.science|archives-ouvertes\.fr)/",
    **{name: rf"{name}\.\w+/" for name in ("orcid", "github", "gitlab", "linkedin", "youtube")},
    **{name: rf"{name}\.\w+/" for name in ("arxiv", "scopus", "researchgate", "semanticscholar")},
    "huggingface": r"huggingface\.co/",
}
_OTHER_NAMES = {"googlescholar": "scholar", "twitter": "x", "inspire": "inspirehep"}


def link_kind(label: str) -> str:
    """Return the known kind that a label such as ``Google Scholar`` means, or else the label."""
    bare = re.sub(r"[\s_-]", "", label.lower())
    bare = _OTHER_NAMES.get(bare, bare)
    return bare if bare in LINK_KINDS else label


def link_label(kind: str, labels: Labels) -> str:
    if kind in SERVICES:
        return SERVICES[kind].name
    return labels(LINK_KINDS[kind].name) if kind in LINK_KINDS else kind


def link_icon(kind: str) -> str:
    return LINK_KINDS[kind].icon if kind in LINK_KINDS else "link"


def service_address(kind: str, value: str) -> str:
    """Return the address for an id at a service. A value that is no id comes back as it is."""
    if kind == "mastodon" and (account := re.fullmatch(r"@?([\w.-]+)@([\w.-]+)", value)):
        return f"https://{account[2]}/@{account[1]}"
    is_id = not re.search(r":|\.\w+/|^www\.", value)
    if kind in SERVICES and SERVICES[kind].address and is_id:
        return SERVICES[kind].address.format(quote(value.lstrip("@"), safe="/&="))
    return value


def service_at(address: str) -> str:
    """Return the known service that an address leads to, or ""."""
    host = re.sub(r"^https?://(www\.|\w\w\.(?=linkedin))?", "", address)
    return next((name for name, pattern in _HOSTS.items() if re.match(pattern, host)), "")


def host_of(address: str) -> str:
    return re.sub(r"^\w+://(www\.)?|/.*", "", address)
