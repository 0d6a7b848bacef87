"""The links that we know by name: their labels, and the address that an id stands for."""

import re
from typing import NamedTuple
from urllib.parse import quote

from scholarfolio.i18n.labels import Labels


class ProfileSite(NamedTuple):
    name: str
    address: str  #: with {} for the id
    icon: str = "link"  #: an octicon


SERVICES = {
    "scholar": ProfileSite(
        "Google Scholar", "https://scholar.google.com/citations?user={}", "mortar-board"
    ),
    "orcid": ProfileSite("ORCID", "https://orcid.org/{}", "id-badge"),
    "github": ProfileSite("GitHub", "https://github.com/{}", "mark-github"),
    "gitlab": ProfileSite("GitLab", "https://gitlab.com/{}", "git-branch"),
    "huggingface": ProfileSite("Hugging Face", "https://huggingface.co/{}", "smiley"),
    "linkedin": ProfileSite("LinkedIn", "https://www.linkedin.com/in/{}", "briefcase"),
    "x": ProfileSite("X", "https://x.com/{}", "mention"),
    "bluesky": ProfileSite("Bluesky", "https://bsky.app/profile/{}", "mention"),
    "mastodon": ProfileSite("Mastodon", "", "mention"),
    "youtube": ProfileSite("YouTube", "https://www.youtube.com/@{}", "video"),
    "dblp": ProfileSite("DBLP", "https://dblp.org/pid/{}", "book"),
    "semanticscholar": ProfileSite(
        "Semantic Scholar", "https://www.semanticscholar.org/author/{}", "book"
    ),
    "researchgate": ProfileSite("ResearchGate", "https://www.researchgate.net/profile/{}", "book"),
    "scopus": ProfileSite("Scopus", "https://www.scopus.com/authid/detail.uri?authorId={}", "book"),
    "arxiv": ProfileSite("arXiv", "https://arxiv.org/a/{}", "book"),
    "inspirehep": ProfileSite("INSPIRE", "https://inspirehep.net/authors/{}", "book"),
    "hal": ProfileSite("HAL", "https://cv.hal.science/{}", "book"),
}
#: Kinds of link whose label is a word, and so is translated.
LINK_LABELS = {
    "homepage": "Homepage",
    "cv": "CV",
    "email": "Email",
    "url": "Link",
    "doi": "DOI",
    "pdf": "PDF",
    "html": "HTML",
    "supp": "Supplement",
    "code": "Code",
    "data": "Data",
    "slides": "Slides",
    "poster": "Poster",
    "video": "Video",
    "website": "Website",
    "blog": "Blog",
    "paper": "Paper",
    "preview": "Image",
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
_ICONS = {
    "email": "mail",
    "homepage": "home",
    "website": "home",
    "cv": "file",
    "pdf": "file",
    "supp": "paperclip",
    "code": "code",
    "data": "database",
    "video": "play",
    "slides": "device-desktop",
    "poster": "image",
    "blog": "pencil",
}
_OTHER_NAMES = {"googlescholar": "scholar", "twitter": "x", "inspire": "inspirehep"}


def link_kind(label: str) -> str:
    """Return the known kind that a label such as ``Google Scholar`` means, or else the label."""
    bare = re.sub(r"[\s_-]", "", label.lower())
    bare = _OTHER_NAMES.get(bare, bare)
    return bare if bare in SERVICES or bare in LINK_LABELS else label


def link_label(kind: str, labels: Labels) -> str:
    if kind in SERVICES:
        return SERVICES[kind].name
    return labels(LINK_LABELS[kind]) if kind in LINK_LABELS else kind


def link_icon(kind: str) -> str:
    return SERVICES[kind].icon if kind in SERVICES else _ICONS.get(kind, "link")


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
