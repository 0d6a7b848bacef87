"""Publications as a CV lists them."""

from collections.abc import Iterable, Sequence

from scholarfolio.content.link_kinds import link_label
from scholarfolio.documents.content import (
    Content,
    Node,
    find,
    from_spans,
    joined,
    link,
    merged,
    to_json,
    wrap,
)
from scholarfolio.documents.links import Links
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.text import Text
from scholarfolio.references.house_details import Name, byline, details, legend
from scholarfolio.storage.cache import Cache, digest

#: A longer list of authors is folded, as on the site.
_AUTHORS = 20
_STOPS = tuple(".?!。？！")


def mention(paper: Paper, body: Content | None = None) -> Node:
    """Its place in the CV. Its reference is kept apart, under its key."""
    return {"type": "paper", "key": paper.key, "body": body or []}


def legend_of(papers: Sequence[Paper], labels: Labels) -> Content:
    items = [{"mark": mark, "meaning": meaning} for mark, meaning in legend(papers, labels)]
    return [{"type": "legend", "items": items}] if items else []


class References:
    """Formatting these is most of the work of gathering a CV, and most edits leave them alone."""

    def __init__(self, links: Links, labels: Labels, cache: Cache, library_stamp: str) -> None:
        self._links, self._labels, self._cache = links, labels, cache
        self._stamp = digest(library_stamp, repr(labels), links.addresses.base)
        self._shared: dict[str, Node] = {}

    def as_json(self, keys: Iterable[str], owner: Person) -> str:
        catalog = self._links.catalog
        listed = [
            (paper, [name for name, whose in catalog.named_in(paper).items() if whose == owner.id])
            for paper in map(catalog.papers_by_key.__getitem__, keys)
        ]

        def make() -> bytes:
            return to_json({p.key: self._reference(p, theirs) for p, theirs in listed}).encode()

        # What the .bib files alone do not settle: whose names they are, and which files exist.
        linked = repr([(p.key, theirs, [k.target for k in p.links]) for p, theirs in listed])
        return self._cache.fetch(make, "cv papers", self._stamp, linked).decode()

    def _reference(self, paper: Paper, theirs: list[Author]) -> Node:
        if paper.key not in self._shared:  # a lab's paper is on many CVs
            self._shared[paper.key] = self._describe(paper)
        return self._shared[paper.key] | {"authors": self._authors(paper, theirs)}

    def _describe(self, paper: Paper) -> Node:
        title = link(self._links.to(paper), from_spans(paper.title.spans, links=False))
        return {
            "kind": paper.category or paper.type,
            "year": paper.year,
            "title": title + _stop(paper.title.plain),
            "details": _sentence(details(paper, self._labels)),
            "award": joined([[paper.award_name], from_spans(paper.award.spans)], ": "),
            "note": joined([_sentence(paper.note), _sentence(paper.annotation)], " "),
            "links": joined(self._further(paper), " · "),
        }

    def _further(self, paper: Paper) -> list[Content]:
        """The identifier is spelt out, since a CV is often read on paper."""
        names = {kind: link_label(kind, self._labels) for kind in ("code", "data")}
        if paper.doi and not paper.doi.lower().startswith("10.48550/arxiv"):
            names["doi"] = f"doi:{paper.doi}"
        elif paper.arxiv and paper.arxiv not in details(paper, self._labels).plain:
            names["arxiv"] = f"arXiv:{paper.arxiv}"
        found = ((self._links.to(each), names.get(each.kind)) for each in paper.links)
        return [link(url, [name]) for url, name in found if url and name]

    def _authors(self, paper: Paper, theirs: list[Author]) -> Content:
        line = byline(paper, theirs, self._labels, _AUTHORS)
        names: list[Content] = []
        last = ""
        for item in line.items:
            if isinstance(item, Name):
                last = item.author.display
                name: Content = wrap("strong", [last]) if item.author in theirs else [last]
                names.append(name + wrap("marks", [item.marks] if item.marks else []))
            else:
                names.append([f"({self._labels('{count} more', count=item.count)})"])
        return merged(joined([joined(names, ", "), [line.tail]], " ") + _stop(line.tail or last))


def _stop(text: str) -> Content:
    return ["."] if text and not text.endswith(_STOPS) else []


def _sentence(text: Text) -> Content:
    return merged(from_spans(text.spans) + _stop(text.plain))


def number_papers(body: Content) -> dict[str, int]:
    """Count through the CV. A selection that comes before the full list takes its numbers."""
    papers = find(body, "paper")
    last_shown = list(dict.fromkeys(paper["key"] for paper in reversed(papers)))
    numbers = {key: number for number, key in enumerate(reversed(last_shown), 1)}
    for paper in papers:
        paper["number"] = numbers[paper["key"]]
    return numbers
