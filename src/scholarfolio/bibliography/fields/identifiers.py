"""DOIs and arXiv ids, in the spellings that people paste."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

_DOI = r"10\.\d{4,9}(?:\.\d+)*/[^\s{}\\]{1,300}"
_BARE_DOI = re.compile(rf"(?:(?:info:)?doi[:/]?\s*)?({_DOI})", re.I | re.A)
_URL = re.compile(r"(?:doi:\s*)?(?:https?://)?([^/\s]+\.[a-z]+)(/[^?#]*)(\?[^#]*)?(#.*)?", re.I)
#: What publishers put after the DOI in the address of a paper's page.
_PAGE_SUFFIX = re.compile(r"(?:\.pdf|/(?:full|abstract|meta|e?pdf|html|fulltext\.html))?/?$")
_RXIV_SUFFIX = re.compile(r"(?:v\d+)?(?:\.[a-z][a-z+.-]*)?/?$")
_ARXIV = re.compile(
    r"(?:arxiv[:.]?\s*|(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/)?"
    r"(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z-]+)?(/\d{7}))"
    r"(?:v\d+)?(?:\.pdf)?/?(?:[?#].*|\s*\[[\w.-]+\])?",
    re.I | re.A,
)
_ARXIV_DOI_PREFIX = "10.48550/"
#: figshare, F1000Research and several preprint servers give each version a DOI of its own.
_VERSION = re.compile(r"(?<=\d)[./]v(\d{1,3})$")


@dataclass(frozen=True, slots=True)
class Identifier:
    #: ``orcid`` is the put-code of one work in an ORCID record.
    kind: Literal["doi", "arxiv", "orcid"]
    value: str  #: in lower case, and an arXiv id without its version

    def __str__(self) -> str:
        return {"doi": "", "arxiv": "arXiv:", "orcid": "orcid:"}[self.kind] + self.value

    @property
    def work(self) -> "Identifier":
        """What all versions of one work share."""
        return Identifier(self.kind, _VERSION.sub("", self.value))

    @property
    def version(self) -> int | None:
        match = _VERSION.search(self.value)
        return int(match[1]) if match else None


def read_identifier(typed: str) -> Identifier | None:
    """A DOI or an arXiv id, bare or in a URL. arXiv's own DOIs count as arXiv ids."""
    text = _unwrap(typed)
    doi = _read_doi(text)
    if match := _ARXIV.fullmatch(doi.removeprefix(_ARXIV_DOI_PREFIX) or text):
        return Identifier("arxiv", (match[1] or match[2] + match[3]).lower())
    return Identifier("doi", doi) if doi and doi.isprintable() else None


def _unwrap(typed: str) -> str:
    """Without the punctuation of the sentence that it was copied from."""
    text = typed.replace("\u200b", "").strip().lstrip("<([\"'“").rstrip(".,;\"'”")
    for opening, closing in ("<>", "()", "[]"):
        if text.endswith(closing) and text.count(closing) > text.count(opening):
            text = text[:-1]
    return text


def _read_doi(text: str) -> str:
    if match := _BARE_DOI.fullmatch(text) or _BARE_DOI.fullmatch(unquote(text)):
        return match[1].lower()
    if not (url := _URL.fullmatch(text)):
        return ""
    host, path = url[1].lower(), unquote(url[2])
    if host.endswith(("biorxiv.org", "medrxiv.org")):
        path = _RXIV_SUFFIX.sub("", path, count=1)
    elif not host.endswith("doi.org"):
        path = _PAGE_SUFFIX.sub("", path, count=1)
    places = [path.rstrip("/"), *map(unquote, (url[3] or "").split("&"))]
    found = (re.search(rf"[/=]({_DOI})$", place, re.A) for place in places)
    return next((match[1].lower() for match in found if match), "")
