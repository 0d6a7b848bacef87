"""Taking the emails, phone numbers and links out of a line of a CV's head."""

import re

from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address, service_at
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.cv_import.outcome import ProfileFact
from scholarfolio.cv_import.steps.phrases import without
from scholarfolio.cv_import.steps.private_words import EMAIL, PHONE, private_fact_in
from scholarfolio.cv_import.steps.words import ORGANIZATION
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import StyledText

_WEB_ADDRESS = re.compile(
    r"(?:https?://|www\.)[^\s,;()]+"
    r"|(?<![\w.@-])(?:[a-z\d-]+\.)+(?:com|org|net|edu|io|me|dev|info|[a-z]{2}(?=/|$))\b(?:/[^\s,;()]*)?"
)
_ORCID = re.compile(r"(?:\S*orcid\.org/)?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])")
#: Such a link holds a phone number or a home.
_PRIVATE_LINK = re.compile(r"wa\.me/|whatsapp\.|\bmaps\b|openstreetmap")


def take_contacts(text: StyledText) -> tuple[list[ProfileFact], StyledText]:
    """Return a line's contacts, and the words that are left."""
    facts = []
    if (orcid := _ORCID.search(text.plain)) and read_orcid(orcid[1]):
        facts.append(ProfileFact("links", orcid[1], "orcid"))
        text = without(text, *orcid.span())
    for key, pattern in (("email", EMAIL), ("phone", PHONE)):
        while found := pattern.search(text.plain):
            is_fax = re.search(r"(?i)\bf(?:ax)?\W+$", text.plain[: found.start()][-9:])
            facts.append(ProfileFact(key, f"{found[0]} (fax)" if is_fax else found[0]))
            text = without(text, *found.span())
    if private_fact_in(text.plain) == "address":
        maps = [style.url for _, style in text.runs() if _PRIVATE_LINK.search(style.url)]
        return [*facts, *(ProfileFact("address", url) for url in maps)], text
    links, text = _take_links(text)
    while found := _WEB_ADDRESS.search(text.plain):
        links.append(_link(found[0] if "://" in found[0] else f"https://{found[0]}", ""))
        text = without(text, *found.span())
    service, _, account = text.plain.partition(": ")
    if link_kind(service) in SERVICES and re.fullmatch(r"@?[\w.-]+", account):
        address = service_address(link_kind(service), account)
        if is_allowed_url(address):
            return [*facts, *links, _link(address, "")], StyledText()
    return [*facts, *links], text


def _take_links(text: StyledText) -> tuple[list[ProfileFact], StyledText]:
    """Take the linked words, unless they name an institution."""
    labels: dict[str, str] = {}
    for words, style in text.runs():
        if is_allowed_url(style.url):
            labels[style.url] = labels.get(style.url, "") + words
    names = {url for url, words in labels.items() if _names_institution(url, words)}
    rest = (StyledText.of(w) for w, style in text.runs() if style.url not in labels.keys() - names)
    return [_link(url, labels[url]) for url in labels if url not in names], StyledText.joined(rest)


def _names_institution(url: str, words: str) -> bool:
    return bool(ORGANIZATION.search(words)) and not (service_at(url) or _WEB_ADDRESS.search(words))


def _link(url: str, words: str) -> ProfileFact:
    url = re.sub(r"^https?://[^?#]*(?=https?://)", "", url)  # a template put its own start first
    if url.lower().startswith("mailto:"):
        return ProfileFact("email", url[7:].partition("?")[0])
    if _PRIVATE_LINK.search(url):
        return ProfileFact("address", url)
    if (service := service_at(url)) == "orcid" and (orcid := read_orcid(url)):
        return ProfileFact("links", orcid, service)
    label = link_kind(words.strip())
    is_label = re.fullmatch(r"[^\W\d][\w ]{2,30}", label) and label not in (
        *SERVICES,
        "cv",
        "email",
    )
    return ProfileFact(
        "links", url.rstrip("."), service.replace("orcid", "") or (label if is_label else "website")
    )
