"""A paper as a document lists it."""

from scholarfolio.content.link_kinds import link_label
from scholarfolio.content.urls import Urls
from scholarfolio.documents.content import from_spans, joined, link, merged
from scholarfolio.documents.model import Content, ListedPaper
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Span, Text
from scholarfolio.references.style import Reference, capitalized, sentence


def listed_paper(paper: Paper, reference: Reference, urls: Urls, labels: Labels) -> ListedPaper:
    authors, title, details = _parts(reference)
    linked = link(urls.to(paper), from_spans(title[1].spans, links=False))
    return ListedPaper(
        kind=paper.category or paper.type,
        year=paper.year,
        authors=from_spans(authors.spans),
        title=merged([title[0], *linked, title[2]]),
        details=from_spans(details.spans),
        note=joined([_sentence(paper.note), _sentence(paper.annotation)], " "),
        award=joined([[paper.award_name], from_spans(paper.award.spans)], ": "),
        links=[] if reference.punctuated else _links(paper, reference, urls, labels),
    )


def _parts(reference: Reference) -> tuple[Text, tuple[str, Text, str], Text]:
    """Split a reference into authors, title and details, which are to be joined by spaces.

    The title comes with the punctuation that stands before and after it.
    """
    authors, title, details = reference.authors, reference.title, reference.details
    if not reference.punctuated:
        stop = sentence(title).plain.removeprefix(title.plain)
        return sentence(authors), ("", title, stop), sentence(capitalized(details))
    before, after, opening, closing = list(authors.spans), list(details.spans), "", ""
    if before and before[-1].kind == "text":
        rest, _, opening = before[-1].text.rpartition(" ")
        before[-1] = Span("text", rest)
    if after and after[0].kind == "text":
        closing, _, rest = after[0].text.partition(" ")
        after[0] = Span("text", rest)
    return Text(tuple(before)), (opening, title, closing), Text(tuple(after))


def _sentence(text: Text) -> Content:
    return from_spans(sentence(text).spans)


def _links(paper: Paper, reference: Reference, urls: Urls, labels: Labels) -> Content:
    """Make a paper's links. Its identifier is spelt out, since documents are read on paper."""
    names = {kind: link_label(kind, labels) for kind in ("code", "data")}
    if paper.doi and not paper.doi.lower().startswith("10.48550/arxiv"):
        names["doi"] = f"doi:{paper.doi}"
    elif paper.arxiv and paper.arxiv not in reference.details.plain:
        names["arxiv"] = f"arXiv:{paper.arxiv}"
    found = ((urls.to(each), names[each.kind]) for each in paper.links if each.kind in names)
    return joined((link(url, [name]) for url, name in found if url), " · ")
