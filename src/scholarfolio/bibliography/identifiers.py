"""DOIs, arXiv ids and PubMed's ids, in the spellings that people paste."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from scholarfolio.model.paper import Paper

DOI = r"10\.\d{4,9}(?:\.\d{1,9}){0,3}/\S+"
#: The group is the id without its version: "2401.01234", or "math.GT/0309136" before 2007.
ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Za-z-]{2,12})?/\d{7})(?!\d)(?:v\d+)?"
ARXIV_DOI_PREFIX = "10.48550/"
#: An id after the word "arXiv" or in an arXiv address.
NAMED_ARXIV = re.compile(
    r"(?i:arxiv(?:\.org/(?:abs|pdf|html)/| (?:preprint|e-?prints?),? ?|[:. /] ?)(?:abs/)?)"
    + ARXIV_ID
)
_RESOLVER = re.compile(
    r"https?://(?:(?:dx|www)\.)?doi\.(?:org|acm\.org|wiley\.com)/(10\.\S+)", re.I
)
_BARE_DOI = re.compile(rf"(?:(?:info:)?doi[:/]?\s*)?({DOI})", re.I | re.A)
_SHORT_DOI = re.compile(
    r"(?:(?:doi: ?)?10/|(?:https?://)?(?:dx\.|short)?doi\.org/(?:10/)?)(?=\d*[a-z])([a-z\d]{2,10})",
    re.I | re.A,
)
_URL = re.compile(r"(?:doi:\s*)?(?:https?://)?([^/\s]+\.[a-z]+)(/[^?#]*)(\?[^#]*)?(#.*)?", re.I)
#: What publishers put after the DOI in the address of a paper's page.
_PAGE_SUFFIX = re.compile(r"(?:\.pdf|/(?:full|abstract|meta|e?pdf|html|fulltext\.html))?/?$")
_RXIV_SUFFIX = re.compile(r"(?:v\d+)?(?:\.[a-z][a-z+.-]*)?/?$")
_ARXIV = re.compile(
    r"(?:arxiv[:.]?\s*|(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/)?"
    rf"{ARXIV_ID}(?:\.pdf)?/?(?:[?#].*|\s*\[[\w.-]+\])?",
    re.I | re.A,
)
_NCBI = r"(?:https?://)?(?:www\.)?ncbi\.nlm\.nih\.gov"
_EUROPE_PMC = r"(?:https?://)?(?:www\.)?europepmc\.org/(?:articles?|abstract)"
_PUBMED = {
    "pmid": rf"pmid:?\s*|pubmed:\s*|{_NCBI}/(?:m/)?pubmed/|{_EUROPE_PMC}/med/"
    r"|(?:https?://)?pubmed\.(?:ncbi\.nlm\.nih\.)?gov/",
    "pmcid": rf"(?:pmcid:?\s*|{_NCBI}/(?:labs/)?pmc/articles/|{_EUROPE_PMC}/(?:pmc/)?"
    r"|(?:https?://)?pmc\.ncbi\.nlm\.nih\.gov/articles/)?pmc|pmc(?:id)?:\s*",
}
#: figshare, F1000Research and several preprint servers give each version a DOI of its own.
_VERSION = re.compile(r"(?<=\d)[./]v(\d{1,3})$")


@dataclass(frozen=True, slots=True)
class Identifier:
    #: "doi", "arxiv", "pmid", "pmcid", or "orcid" for the put-code of a work in an ORCID record
    kind: str
    value: str  #: in lower case; an arXiv id without its version, a PMC id without its letters

    def __str__(self) -> str:
        prefixes = {"doi": "", "arxiv": "arXiv:", "pmcid": "PMC"}
        return prefixes.get(self.kind, f"{self.kind}:") + self.value

    @property
    def unversioned(self) -> "Identifier":
        return Identifier(self.kind, _VERSION.sub("", self.value))

    @property
    def version(self) -> int | None:
        match = _VERSION.search(self.value)
        return int(match[1]) if match else None


def read_identifier(typed: str) -> Identifier | None:
    """Read a text that is one DOI or arXiv id, bare or in a URL. arXiv's DOIs become its ids."""
    text = _unwrap(typed)
    doi = _read_doi(text)
    if match := _ARXIV.fullmatch(doi.removeprefix(ARXIV_DOI_PREFIX) or text):
        return Identifier("arxiv", re.sub(r"\.[a-z-]+/", "/", match[1].lower()))
    fits_a_field = doi.isprintable() and re.fullmatch(r"[^{}\\]{1,320}", doi)
    return Identifier("doi", doi) if fits_a_field else None


def read_pubmed_id(typed: str) -> Identifier | None:
    """Read a text that is one PubMed or PubMed Central id, with its label or in a URL."""
    for kind, start in _PUBMED.items():
        pattern = rf"(?:{start})0*([1-9]\d{{0,8}})(?:\.\d)?(?:[/?#]\S*)?"
        if match := re.fullmatch(pattern, _unwrap(typed), re.I | re.A):
            return Identifier(kind, match[1])
    return None


def pubmed_ids(paper: Paper) -> list[Identifier]:
    """Find a paper's PubMed ids in their own fields, ``eprint``, its URL or Zotero's note."""
    fields = dict(paper.fields)
    archive = (fields.get("eprinttype") or fields.get("archiveprefix", "")).lower()
    typed = [
        *(f"{name}:{fields[name]}" for name in _PUBMED if name in fields),
        *([f"{archive}:{fields.get('eprint', '')}"] if archive else []),
        paper.url,
        *re.findall(r"\bPMC?ID: ?\w+", paper.note.plain),
    ]
    ids = (id for text in typed if text and (id := read_pubmed_id(text)))
    return list({id.kind: id for id in reversed(list(ids))}.values())


def citation_ids(paper: Paper) -> list[Identifier]:
    """List the ids under which a paper's citations may be counted: DOI, PubMed, then arXiv."""
    doi, arxiv = (read_identifier(typed) if typed else None for typed in (paper.doi, paper.arxiv))
    pmids = [id for id in pubmed_ids(paper) if id.kind == "pmid"]
    return list(dict.fromkeys(filter(None, (doi, *pmids, arxiv))))


def find_doi(text: str) -> str:
    """Return the first DOI in a field or a sentence, in the case in which it was typed."""
    found = re.search(DOI, unquote(text) if "://" in text else text)
    return found[0].rstrip(".,;") if found else ""


def field_doi(typed: str) -> str:
    """Read the DOI in a ``doi`` field, which may hold a shortDOI such as ``10/abc123``."""
    short = _SHORT_DOI.fullmatch(typed)
    return f"10/{short[1]}" if short else find_doi(typed)


def resolved_doi(url: str) -> str:
    """Return the DOI of an address at doi.org, or "" for any other address."""
    return unquote(found[1]) if (found := _RESOLVER.fullmatch(url)) else ""


def doi_url(doi: str) -> str:
    return "https://doi.org/" + quote(doi, safe="/:;()")


def arxiv_url(id: str) -> str:
    return f"https://arxiv.org/abs/{id}"


def _unwrap(typed: str) -> str:
    """Strip from an id the punctuation of the sentence that it was copied from."""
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
    found = (re.search(rf"[/=]({DOI})$", place, re.A) for place in places)
    return next((match[1].lower() for match in found if match), "")
