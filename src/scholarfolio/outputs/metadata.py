"""What machines read in a page's head: Google Scholar's tags, schema.org and Open Graph."""

import json
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.urls import Urls, paper_page
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper, chief_authors
from scholarfolio.model.person import Person
from scholarfolio.model.text import shorten
from scholarfolio.references.csl.item import filled

Tags = Iterable[tuple[str, str]]


def meta_tags(tags: Tags) -> str:
    return "".join(
        f'<meta {"property" if name.startswith("og:") else "name"}="{name}" '
        f'content="{escape(value)}">\n'
        for name, value in tags
        if value
    )


def json_ld(data: Mapping[str, Any]) -> str:
    text = json.dumps({"@context": "https://schema.org", **data}, ensure_ascii=False)
    # With no "<" in it, nothing can end the script element.
    return '<script type="application/ld+json">{}</script>\n'.format(text.replace("<", "\\u003c"))


def pdf_beside_page(paper: Paper) -> tuple[str, str] | None:
    """Return a paper's local PDF and its copy beside the page, where Google Scholar looks."""
    pdf = paper.own_pdf
    return (pdf, f"papers/{paper.slug}/{posixpath.basename(pdf)}") if pdf else None


def scholar_tags(paper: Paper, urls: Urls) -> Iterator[tuple[str, str]]:
    """Yield Google Scholar's tags. It ignores them all without a date, so then there are none."""
    if not (date := paper.date):
        return
    yield "citation_title", paper.title.plain
    yield from (("citation_author", _inverted(author)) for author in paper.authors)
    yield "citation_author", "" if paper.authors else paper.collaboration
    # Scholar wants only authors as authors. Zotero reads this tag.
    yield from (("citation_editor", _inverted(editor)) for editor in paper.editors)
    parts = date.parts if date.day else (date.year,)  # Scholar takes a whole date or a bare year
    yield "citation_publication_date", "/".join(map(str, parts))
    if venue := PAPER_TYPES[paper.type].scholar:
        yield f"citation_{venue}", paper.venue.plain
    number = "citation_technical_report_number" if paper.type == "report" else "citation_issue"
    first, last = _page_range(paper)
    yield from [
        ("citation_volume", paper.volume),
        (number, paper.number),
        ("citation_firstpage", first),
        ("citation_lastpage", last),
        ("citation_publisher", paper.publisher),
        ("citation_issn", paper.issn),
        ("citation_isbn", paper.isbn),
        ("citation_doi", paper.doi),
        ("citation_arxiv_id", paper.arxiv),
    ]
    if pdf := pdf_beside_page(paper):
        relative = quote(posixpath.basename(pdf[1]))
        yield "citation_pdf_url", urls.file(pdf[1]) or relative


def _inverted(name: Author) -> str:
    has_parts = name.given and name.display.endswith((name.family, name.suffix or "\0"))
    return f"{name.family}, {name.given}" if has_parts else name.display


def _page_range(paper: Paper) -> tuple[str, str]:
    first, *rest = paper.pages.split("–")  # A hyphen is part of a number, as in EGU22-4051.
    return first, rest[-1] if rest else ""


def paper_schema(paper: Paper, catalog: Catalog, urls: Urls, about: str) -> dict[str, Any]:
    ours = catalog.named_in(paper)

    def agent(author: Author) -> dict[str, Any]:
        person = catalog.people.get(ours.get(author, ""))
        is_team = not author.given and not person and " " in author.display
        return filled({
            "@type": "Organization" if is_team else "Person",
            "name": author.display,
            "url": urls.to(person),
            "sameAs": f"https://orcid.org/{person.orcid}" if person and person.orcid else "",
        })  # fmt: skip

    kind = PAPER_TYPES[paper.type].schema
    first, last = _page_range(paper) if kind in ("ScholarlyArticle", "Chapter") else ("", "")
    pdf = pdf_beside_page(paper)
    pdf_url = urls.file(pdf[1]) if pdf else ""
    media = {"@type": "MediaObject", "contentUrl": pdf_url, "encodingFormat": "application/pdf"}
    doi = {"@type": "PropertyValue", "propertyID": "DOI", "value": paper.doi}
    elsewhere = [link for link in paper.links if link.kind in ("doi", "arxiv", "url")]
    return filled({
        "@type": kind,
        "name": paper.title.plain,
        "headline": paper.title.plain,
        "url": urls.page(paper_page(paper)),
        "author": [agent(author) for author in chief_authors(paper.authors, ours)],
        "editor": [agent(editor) for editor in paper.editors],
        "translator": [agent(translator) for translator in paper.translators],
        "datePublished": paper.date.iso if paper.date and not paper.is_unpublished else "",
        "creativeWorkStatus": paper.status,
        "description": shorten(about, 5000) if kind == "Dataset" else "",  # Google requires one
        "abstract": paper.abstract.plain,
        "isPartOf": _container(paper),
        "pageStart": first,
        "pageEnd": last,
        "publisher": _organization(paper.publisher),
        "identifier": doi if paper.doi else None,
        "sameAs": [k.target for k in elsewhere if not k.is_file],
        "keywords": list(paper.tags),
        "award": paper.award_name,
        "encoding": media if pdf_url else None,
    })  # fmt: skip


def _organization(name: str) -> dict[str, str]:
    return {"@type": "Organization", "name": name} if name else {}


def _container(paper: Paper) -> dict[str, Any] | None:
    if not paper.venue or paper.type not in ("journal", "review", "conference", "chapter"):
        return None
    if paper.type in ("conference", "chapter"):
        return {"@type": "Book", "name": paper.venue.plain}
    whole: dict[str, Any] = {"@type": "Periodical", "name": paper.venue.plain}
    if paper.volume:
        whole = {"@type": "PublicationVolume", "volumeNumber": paper.volume, "isPartOf": whole}
    if paper.number:
        whole = {"@type": "PublicationIssue", "issueNumber": paper.number, "isPartOf": whole}
    return whole


def profile_schema(person: Person, urls: Urls, photo: str) -> dict[str, Any]:
    about = {
        "@type": "Person",
        "name": person.name,
        "alternateName": [name for name in (person.native_name, *person.aliases) if name],
        "url": urls.to(person),
        "image": photo,
        "jobTitle": person.role,
        "affiliation": _organization(person.affiliation),
        "knowsAbout": list(person.interests),
        "sameAs": [
            k.target for k in person.links if k.target.startswith("http") and k.kind != "cv"
        ],
    }
    return {"@type": "ProfilePage", "mainEntity": filled(about)}
