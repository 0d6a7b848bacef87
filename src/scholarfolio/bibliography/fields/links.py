"""A paper's identifiers and link buttons."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.keys import quoted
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

_DOI = re.compile(r"10\.\d{4,9}(?:\.\d{1,9}){0,3}/\S+")
_DOI_URL = re.compile(r"https?://(?:(?:dx|www)\.)?doi\.(?:org|acm\.org|wiley\.com)/(10\.\S+)", re.I)
_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Z]{2})?/\d{7})(?!\d)(?:v\d+)?"
_BARE_ARXIV = re.compile(rf"(?:abs/)?{_ARXIV_ID}(?: ?\[[\w.-]+\])?")
_NAMED_ARXIV = re.compile(
    r"(?i:arxiv(?:\.org/(?:abs|pdf|html)/| (?:preprint|e-?prints?),? ?|[:. /] ?)(?:abs/)?)"
    + _ARXIV_ID
)
_HOST = re.compile(
    r"www\.\S+|(?:[a-z0-9-]+\.)+(?:com|org|net|edu|gov|io|ai|co|dev|be|de|fr|uk)(?:/\S*)?"
)


class PaperLinks(NamedTuple):
    doi: str
    arxiv: str
    url: str
    links: tuple[Link, ...]


def read_links(record: FieldReader) -> PaperLinks:
    urls = _urls(record)
    doi = _doi(record) or next((unquote(m[1]) for m in map(_DOI_URL.fullmatch, urls) if m), "")
    arxiv = _arxiv(record)
    links = []
    # arXiv's own DOI leads to the page that the arXiv button does.
    if doi and not (arxiv and doi.lower().startswith("10.48550/")):
        links.append(Link("doi", "https://doi.org/" + quote(doi, safe="/:;()")))
    if arxiv:
        links.append(Link("arxiv", f"https://arxiv.org/abs/{arxiv}"))
    named = [Link(name, target) for name in LINK_FIELDS if (target := _target(record, name))]
    taken = {link.target for link in named}
    # Mendeley lists every address at which it has seen a paper: one button is enough.
    fresh = [url for url in urls if not _repeats(url, doi, arxiv)]
    if fresh and fresh[0] not in taken:
        links.append(Link("url", fresh[0]))
    links += (x for x in named if not (x.kind == "html" and _repeats(x.target, doi, arxiv)))
    if hal := _hal(record):
        links = [x for x in links if not (x.kind == "url" and hal.rpartition("/")[2] in x.target)]
        links.append(Link("hal", hal))
    return PaperLinks(doi, arxiv, next(iter(fresh or urls), ""), tuple(links))


def is_address(text: str) -> bool:
    return " " not in text and is_allowed_url(text)


def is_only_a_link(note: str) -> bool:
    """A bare address, or Zotero's "arXiv:2101.00001 [cs]"."""
    arxiv = _NAMED_ARXIV.match(note)
    rest = note[arxiv.end() :] if arxiv else note
    return is_address(note) or bool(arxiv and re.fullmatch(r"(?: \[[\w.:, -]+\])?", rest))


def _repeats(url: str, doi: str, arxiv: str) -> bool:
    if resolver := _DOI_URL.fullmatch(url):
        return unquote(resolver[1]).lower() == doi.lower()
    return bool(arxiv) and f"arxiv.org/abs/{arxiv}" in url


def _doi(record: FieldReader) -> str:
    if not (typed := record.verbatim("doi")):
        return ""
    if found := _DOI.search(unquote(typed) if "://" in typed else typed):
        return found[0].rstrip(".,;")
    if not _NAMED_ARXIV.search(typed):
        message = f'has the doi {quoted(typed)}, but a DOI starts with "10."; correct or remove it'
        record.report("doi", message, "link")
    return ""


def _arxiv(record: FieldReader) -> str:
    archive = record.raw("archiveprefix", "eprinttype").lower()
    bare = ["arxiv", "arxivid"]
    if not archive or "arxiv" in archive:
        bare.append("eprint")
    if re.search("corr|arxiv", record.raw("journal", "journaltitle").lower()):
        bare += ["volume", "number", "pages"]
    for name in bare:
        if record.raw(name) and (found := _BARE_ARXIV.fullmatch(record.verbatim(name))):
            return found[1]
    for name in filter(record.entry.fields.get, _MAY_NAME_ARXIV):
        if "arxiv" in record.raw(name).lower() and (
            found := _NAMED_ARXIV.search(record.verbatim(name))
        ):
            return found[1]
    if typed := record.verbatim("arxiv"):
        record.report(
            "arxiv", f"has the arxiv {quoted(typed)}; write an id such as 2401.01234", "link"
        )
    return ""


_MAY_NAME_ARXIV = (
    "arxiv", "arxivid", "eprint", "journal", "journaltitle", "booktitle", "doi", "url", "eid",
    "pages", "number", "volume", "howpublished", "publisher", "note",
)  # fmt: skip


def _hal(record: FieldReader) -> str:
    from_eprint = record.raw("eprinttype", "archiveprefix").lower() == "hal"
    name = record.which("hal", "hal_id", "eprint" if from_eprint else "")
    if not (typed := record.verbatim(name)):
        return ""
    if re.fullmatch(r"[a-z]+[-_]\d+(?:v\d+)?", typed):
        return f"https://hal.science/{typed}"
    if is_address(typed):
        return typed
    record.report(name, f"has the {name} {quoted(typed)}; write an id such as hal-01234567", "link")
    return ""


def _web(typed: str) -> str:
    """The address that text such as "www.example.org" or a bare DOI stands for, if any."""
    if _HOST.fullmatch(typed):
        return f"https://{typed}"
    if _DOI.fullmatch(doi := typed.removeprefix("doi:")):
        return f"https://doi.org/{doi}"
    return "%20".join(typed.split()) if is_allowed_url(typed) else ""


def _urls(record: FieldReader) -> list[str]:
    urls = []
    if typed := record.verbatim("url"):
        typed = " ".join(re.findall(r'<a href="([^"]+)"', typed)) or typed
        pieces = re.split(r"\s(?=https?://|10\.\d{4})", typed.strip("<>"))
        urls = [url for piece in pieces if (url := _web(piece.rstrip(",; ")))]
        if not urls:
            _refuse(record, "url", typed)
    for name in ("howpublished", "note"):
        raw = record.raw(name)
        if "://" in raw and (name != "note" or is_address(record.verbatim(name))):
            urls += re.findall(r"https?://[^\s/?#]\S*(?<![.,;])", record.verbatim(name))
    return urls


def _target(record: FieldReader, name: str) -> str:
    if not record.entry.fields.get(name):
        return ""
    typed = record.verbatim(name)
    if url := _web(typed):
        return url
    if has_scheme(typed) or typed.startswith("//"):
        _refuse(record, name, typed)
        return ""
    return typed


def _refuse(record: FieldReader, name: str, typed: str) -> None:
    remedy = 'start it with "https://"' + ", or name a file in the site" * (name != "url")
    record.report(
        name, f"has the {name} {quoted(typed)}, which is no web address; {remedy}", "link"
    )
