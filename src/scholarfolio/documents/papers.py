"""A paper as a document lists it."""

from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Urls
from scholarfolio.documents.content import from_spans, joined, link
from scholarfolio.documents.model import Content, ListedPaper
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Text
from scholarfolio.references.style import Reference, sentence


def listed_paper(paper: Paper, reference: Reference, urls: Urls, labels: Labels) -> ListedPaper:
    title = link(urls.to(paper), from_spans(reference.title.spans, links=False))
    stop = sentence(reference.title).spans[len(reference.title.spans) :]
    return ListedPaper(
        kind=paper.category or paper.type,
        year=paper.year,
        authors=_sentence(reference.authors),
        title=title + from_spans(stop),
        details=_sentence(reference.details),
        note=joined([_sentence(paper.note), _sentence(paper.annotation)], " "),
        award=joined([[paper.award_name], from_spans(paper.award.spans)], ": "),
        links=_links(paper, reference, urls, labels),
    )


def _sentence(text: Text) -> Content:
    return from_spans(sentence(text).spans)


def _links(paper: Paper, reference: Reference, urls: Urls, labels: Labels) -> Content:
    """The identifier is spelt out, since a document is often read on paper."""
    names = {kind: link_label(kind, labels) for kind in ("code", "data")}
    if paper.doi and not paper.doi.lower().startswith("10.48550/arxiv"):
        names["doi"] = f"doi:{paper.doi}"
    elif paper.arxiv and paper.arxiv not in reference.details.plain:
        names["arxiv"] = f"arXiv:{paper.arxiv}"
    found = ((urls.to(each), names[each.kind]) for each in paper.links if each.kind in names)
    return joined((link(url, [name]) for url, name in found if url), " · ")
