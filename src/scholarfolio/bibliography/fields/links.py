"""A paper's identifiers and link buttons."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from scholarfolio.bibliography import identifiers
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.identifiers import ARXIV_ID, NAMED_ARXIV, resolved_doi
from scholarfolio.model.links import Link, has_scheme, is_allowed_url

#: Fields that hold a web address or a file, in the order of their buttons.
LINK_FIELDS = (
    "html",
    "pdf",
    "supp",
    "code",
    "data",
    "slides",
    "poster",
    "video",
    "website",
    "blog",
)

_MAY_NAME_ARXIV = (
    "arxiv", "arxivid", "eprint", "journal", "journaltitle", "booktitle", "doi", "url", "eid",
    "pages", "number", "volume", "howpublished", "publisher", "note",
)  # fmt: skip
_BARE_ARXIV = re.compile(rf"(?:abs/)?{ARXIV_ID}(?: ?\[[\w.-]+\])?")
_BEFORE_DOI = (
    r"(?:https?://(?:dx\.[^/]+|(?:www\.)?doi\.[^/]+)/+(?:doi:\s*)?)+"
    r"|https?://[^/]+/(?:doi/(?:abs/|full/)?|doifinder/)"
    r"|https?://link\.springer\.com/(?:article/|chapter/|book/)?"
)
_NO_ADDRESS = 'which is no web address; start it with "https://"'
_HOST = re.compile(
    r"www\.\S+|(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|io|ai|co|dev|be|de|fr|uk)(?:/\S*)?"
)


class PaperLinks(NamedTuple):
    doi: str
    arxiv: str
    url: str
    links: tuple[Link, ...]


def read_links(reader: FieldReader) -> PaperLinks:
    urls = _urls(reader)
    doi = _doi(reader) or next(filter(None, map(resolved_doi, urls)), "")
    arxiv = _arxiv(reader)
    links = []
    # arXiv's own DOI leads to the page that the arXiv button does.
    if doi and not (arxiv and doi.lower().startswith(identifiers.ARXIV_DOI_PREFIX)):
        links.append(Link("doi", identifiers.doi_url(doi)))
    if arxiv:
        links.append(Link("arxiv", identifiers.arxiv_url(arxiv)))
    named = [Link(name, target) for name in LINK_FIELDS if (target := _target(reader, name))]
    taken = {link.target for link in named}
    # Mendeley lists every address at which it has seen a paper: one button is enough.
    fresh = [url for url in urls if not (_repeats(url, doi, arxiv) or _is_page_of(doi, url))]
    if fresh and fresh[0] not in taken:
        links.append(Link("url", fresh[0]))
    links += (x for x in named if not (x.kind == "html" and _repeats(x.target, doi, arxiv)))
    if hal := _hal(reader):
        links = [x for x in links if not (x.kind == "url" and hal.rpartition("/")[2] in x.target)]
        links.append(Link("hal", hal))
    return PaperLinks(doi, arxiv, next(iter(fresh or urls), ""), tuple(links))


def is_address(text: str) -> bool:
    return " " not in text and is_allowed_url(text)


def is_only_a_link(note: str) -> bool:
    """Tell whether a note is a bare address, or Zotero's "arXiv:2101.00001 [cs]"."""
    arxiv = NAMED_ARXIV.match(note)
    rest = note[arxiv.end() :] if arxiv else note
    return is_address(note) or bool(arxiv and re.fullmatch(r"(?: \[[\w.:, -]+\])?", rest))


def _is_page_of(doi: str, url: str) -> bool:
    """Tell whether an address is a resolver's for a DOI, or the publisher's page for it."""
    pattern = rf"(?:{_BEFORE_DOI}){re.escape(doi)}[/.]?"
    return bool(doi and re.fullmatch(pattern, unquote(url), re.IGNORECASE))


def _repeats(url: str, doi: str, arxiv: str) -> bool:
    if resolved := resolved_doi(url):
        return resolved.lower() == doi.lower()
    return bool(arxiv) and f"arxiv.org/abs/{arxiv}" in url


def _doi(reader: FieldReader) -> str:
    if not (typed := reader.verbatim("doi")):
        return ""
    if doi := identifiers.field_doi(typed):
        return doi
    if not NAMED_ARXIV.search(typed):
        reader.reject("doi", typed, 'but a DOI starts with "10."; correct or remove it', "link")
    return ""


def _arxiv(reader: FieldReader) -> str:
    archive = reader.raw("archiveprefix", "eprinttype").lower()
    bare = ["arxiv", "arxivid"]
    if not archive or "arxiv" in archive:
        bare.append("eprint")
    if re.search("corr|arxiv", reader.raw("journal", "journaltitle").lower()):
        bare += ["volume", "number", "pages"]
    for name in bare:
        if reader.raw(name) and (found := _BARE_ARXIV.fullmatch(reader.verbatim(name))):
            return found[1]
    for name in filter(reader.entry.fields.get, _MAY_NAME_ARXIV):
        may_name_it = "arxiv" in reader.raw(name).lower()
        if may_name_it and (found := NAMED_ARXIV.search(reader.verbatim(name))):
            return found[1]
    if typed := reader.verbatim("arxiv"):
        reader.reject("arxiv", typed, "write an id such as 2401.01234", "link")
    return ""


def _hal(reader: FieldReader) -> str:
    from_eprint = reader.raw("eprinttype", "archiveprefix").lower() == "hal"
    name = reader.which("hal", "hal_id", "eprint" if from_eprint else "")
    if not (typed := reader.verbatim(name)):
        return ""
    if re.fullmatch(r"[a-z]+[-_]\d+(?:v\d+)?", typed):
        return f"https://hal.science/{typed}"
    if is_address(typed):
        return typed
    reader.reject(name, typed, "write an id such as hal-01234567", "link")
    return ""


def _web_address(typed: str) -> str:
    """Return the web address that text such as "www.example.org" or a DOI stands for, or ""."""
    if _HOST.fullmatch(typed):
        return f"https://{typed}"
    if re.fullmatch(identifiers.DOI, doi := typed.removeprefix("doi:")):
        return f"https://doi.org/{doi}"
    return "%20".join(typed.split()) if is_allowed_url(typed) else ""


def _urls(reader: FieldReader) -> list[str]:
    urls = []
    if typed := reader.verbatim("url"):
        typed = " ".join(re.findall(r'<a href="([^"]+)"', typed)) or typed
        pieces = re.split(r"\s(?=https?://|10\.\d{4})", typed.strip("<>"))
        urls = [url for piece in pieces if (url := _web_address(piece.rstrip(",; ")))]
        if not urls:
            reader.reject("url", typed, _NO_ADDRESS, "link")
    for name in ("howpublished", "note"):
        raw = reader.raw(name)
        if "://" in raw and (name != "note" or is_address(reader.verbatim(name))):
            urls += re.findall(r"https?://[^\s/?#]\S*(?<![.,;])", reader.verbatim(name))
    return urls


def _target(reader: FieldReader, name: str) -> str:
    if not reader.entry.fields.get(name):
        return ""
    typed = reader.verbatim(name)
    if url := _web_address(typed):
        return url
    if has_scheme(typed) or typed.startswith("//"):
        reader.reject(name, typed, f"{_NO_ADDRESS}, or name a file in the site", "link")
        return ""
    return typed
