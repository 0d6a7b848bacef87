"""Making and walking a document's content, and giving a CV its numbers and further sections."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scholarfolio.documents import model
from scholarfolio.documents.model import Content, Node
from scholarfolio.i18n.labels import Labels
from scholarfolio.maths.tree import formula
from scholarfolio.model.entry import PUBLICATIONS_RANK, SECTIONS
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span

HAN_AND_KANA = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
#: The types of node that stand on lines of their own.
BLOCKS = {
    *("paragraph", "section", "label", "list", "definition", "table", "quote", "listing"),
    *("figure", "rule", "entries", "paper", "reference", "legend", "pagebreak"),
}
#: Typst refuses a longer address.
_LONGEST_URL = 8000
_UNSPACED_BREAK = re.compile(rf"(?<=[{HAN_AND_KANA}])\n(?=[{HAN_AND_KANA}])")
_SPACE = re.compile(r"[\x00-\x20\x7f-\x9f\ud800-\udfff]+")

PAPERS = "publications"
_RANKS = {name: kind.cv_rank for name, kind in SECTIONS.items() if kind.cv_rank}
#: The kinds of a CV's sections, in the customary order.
ORDER = sorted([*_RANKS, PAPERS], key=lambda name: _RANKS.get(name, PUBLICATIONS_RANK))


@dataclass
class EntryTable(model.Table):
    """A table of entries, by which a CV knows which of its sections it has."""

    sections: list[str] = field(default_factory=list)


def words(text: str) -> str:
    """Return the text with single spaces, as a browser shows it."""
    if text.isprintable() and "  " not in text:
        return text
    return _SPACE.sub(" ", _UNSPACED_BREAK.sub("", text))


def wrap(style: str, body: Content) -> Content:
    return [model.Styled(style, body)] if body else []


def web_address(url: str) -> str:
    return url if is_allowed_url(url) and len(url.encode()) < _LONGEST_URL else ""


def link(url: str, body: Content) -> Content:
    return [model.Hyperlink(url, body)] if body and web_address(url) else body


def under(heading: str, body: Content) -> Content:
    """Put content in a section, or return it as it is if the heading is empty."""
    return [model.Section([heading], body)] if heading else body


def merged(content: Iterable[str | Node]) -> Content:
    """Join neighbouring strings, and neighbouring lists of entries."""
    result: Content = []
    for item in content:
        last = result[-1] if result else None
        if isinstance(item, str) and isinstance(last, str):
            result[-1] = last + item
        elif isinstance(item, model.Entries) and isinstance(last, model.Entries):
            last.items += item.items
        elif item:
            result.append(item)
    return result


def joined(parts: Iterable[Content], separator: str | Node) -> Content:
    """Join the parts that are not empty with a separator."""
    return merged([item for part in parts if any(part) for item in (separator, *part)][1:])


def from_spans(spans: Iterable[Span], *, links: bool = True) -> Content:
    content: Content = []
    for span in spans:
        inner = from_spans(span.children, links=links and span.kind != "link")
        if span.kind == "text":
            content.append(words(span.text))
        elif span.kind == "math":
            parts = formula(span.source, block=False)
            content.append(span.text if parts is None else model.Formula(span.source, False, parts))
        elif span.kind == "link":
            content += link(span.source if links else "", inner)
        elif span.kind == "gap":
            content.append(f"({span.text})")
        else:
            content += wrap("strong" if span.kind == "person" else span.kind, inner or [span.text])
    return merged(content)


def outline(content: Iterable[str | Node]) -> Iterator[Node]:
    """Yield the nodes in bodies, lists and tables at any depth, in reading order."""
    for node in content:
        if isinstance(node, str):
            continue
        yield node
        if isinstance(node, model.Entries):
            yield from outline(node.items)
        elif isinstance(node, model.ItemList):
            yield from outline(each for item in node.items for each in item)
        elif isinstance(node, model.Table):
            yield from outline(n for row in node.head + node.rows for c in row for n in c.body)
        else:
            yield from outline(getattr(node, "body", None) or ())


def set_levels(content: Content, level: int = 1) -> None:
    """Tell each section how deep it is."""
    for node in outline(content):
        if isinstance(node, model.Section) and not node.level:
            node.level = level
            set_levels(node.body, level + 1)


def number_papers(body: Content) -> dict[str, int]:
    """Give a CV's running numbers, and return by key the numbers that stand for one paper only.

    A selection that comes before the full list takes that list's numbers.
    """
    papers = [node for node in outline(body) if isinstance(node, model.PaperItem)]
    numbers = {paper.bib_key: paper.number for paper in papers if paper.number}
    running = [paper for paper in papers if paper.runs_on]
    last_shown = dict.fromkeys(p.bib_key for p in reversed(running) if p.bib_key not in numbers)
    start = max(numbers.values(), default=0) + 1
    numbers |= {key: number for number, key in enumerate(reversed(last_shown), start)}
    for paper in running:
        paper.number = numbers[paper.bib_key]
    uses = Counter(number for _, number in {(paper.bib_key, paper.number) for paper in papers})
    return {key: number for key, number in numbers.items() if uses[number] == 1}


def complete(typed: Content, rest: dict[str, Content], labels: Labels) -> Content:
    """Add a section to a typed CV for each kind in ``rest``, which holds what the CV left out."""
    body, shown = list(typed), [_kinds_in([item]) for item in typed]
    # Text before the first heading stays before every heading.
    opening = next(
        (n for n, item in enumerate(typed) if isinstance(item, model.Section)), len(typed)
    )
    for kind in ORDER:
        if content := rest.get(kind):
            title = labels("Publications") if kind == PAPERS else labels(SECTIONS[kind].heading)
            if any(kind in kinds for kinds in shown):
                title = labels("{heading} (continued)", heading=title)
            place = max(opening, _place(kind, shown))
            body.insert(place, model.Section([title], content, added=True))
            shown.insert(place, {kind})
    return body


def _kinds_in(content: Content) -> set[str]:
    kinds: set[object] = set()
    for node in outline(content):
        if isinstance(node, model.EntryItem):
            kinds.update(node.fields.get("status", [node.kind]))
        elif isinstance(node, model.PaperItem):
            kinds.add(PAPERS)
        elif isinstance(node, EntryTable):
            kinds.update(node.sections)
    return {kind for kind in ORDER if kind in kinds}


def _place(kind: str, shown: list[set[str]]) -> int:
    """Place a section after its own kind, or else after the last that customarily precedes it."""
    for wanted in ({kind}, set(ORDER[: ORDER.index(kind)])):
        if places := [n for n, kinds in enumerate(shown) if kinds & wanted]:
            return places[-1] + 1
    return next((n for n, kinds in enumerate(shown) if kinds), len(shown))
