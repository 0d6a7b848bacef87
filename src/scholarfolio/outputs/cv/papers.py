"""Publications as a CV lists them."""

from collections.abc import Sequence

from scholarfolio.content.link_kinds import link_label
from scholarfolio.model.labels import Labels
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.text import Text
from scholarfolio.outputs.cv.links import Links
from scholarfolio.outputs.cv.tree import Content, Node, find, from_spans, joined, link, merged, wrap
from scholarfolio.outputs.reference import Name, byline, details, legend

#: A longer list of authors is folded, as on the site.
_AUTHORS = 20
_STOPS = tuple(".?!。？！")


class References:
    """One for the whole build: a lab's paper is on many CVs, and only its byline differs."""

    def __init__(self, links: Links, labels: Labels) -> None:
        self._links, self._labels = links, labels
        self._shared: dict[str, Node] = {}

    def paper(self, paper: Paper, owner: Person, body: Content | None = None) -> Node:
        if paper.key not in self._shared:
            self._shared[paper.key] = self._describe(paper)
        return {
            **self._shared[paper.key],
            "authors": self._authors(paper, owner),
            "body": body or [],
        }

    def legend(self, papers: Sequence[Paper]) -> Content:
        marks = legend(papers, self._labels)
        items = [{"mark": mark, "meaning": meaning} for mark, meaning in marks]
        return [{"type": "legend", "items": items}] if items else []

    def _describe(self, paper: Paper) -> Node:
        title = link(self._links.to(paper), from_spans(paper.title.spans, links=False))
        return {
            "type": "paper",
            "key": paper.key,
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

    def _authors(self, paper: Paper, owner: Person) -> Content:
        named = self._links.catalog.named_in(paper)
        theirs = [author for author, person in named.items() if person == owner.id]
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
    papers = list(find(body, "paper"))
    last_shown = list(dict.fromkeys(paper["key"] for paper in reversed(papers)))
    numbers = {key: number for number, key in enumerate(reversed(last_shown), 1)}
    for paper in papers:
        paper["number"] = numbers[paper["key"]]
    return numbers
