"""Moving and dropping page breaks, so that none leaves a page empty or a heading alone."""

from scholarfolio.documents import model
from scholarfolio.documents.model import Content, Node


def is_page_break(node: str | Node) -> bool:
    return isinstance(node, model.Break) and node.type == "pagebreak"


def settle_page_breaks(body: Content) -> Content:
    """Return a document's body with its page breaks only between things that are shown."""
    settled = _lifted(body)
    start = 1 if settled and is_page_break(settled[0]) else 0
    end = -1 if settled and is_page_break(settled[-1]) else None
    return settled[start:end]


def _lifted(content: Content) -> Content:
    """Move each break at a section's start or end out of it, and keep one of several in a row."""
    made: Content = []
    for node in content:
        parts: Content = [node]
        if isinstance(node, model.Section):
            node.body = _lifted(node.body)
            if node.body and is_page_break(node.body[-1]):
                parts.append(node.body.pop())
            if node.body and is_page_break(node.body[0]):
                parts.insert(0, node.body.pop(0))
        for part in parts:
            if not (made and is_page_break(part) and is_page_break(made[-1])):
                made.append(part)
    return made
