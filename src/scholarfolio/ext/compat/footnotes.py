"""Taking a footnote or its mark out of a doctree, and out of docutils' lists of them."""

from typing import Any

from docutils import nodes


def remove(document: nodes.document, removed: nodes.Element) -> None:
    """Call this before docutils numbers the footnotes."""
    removed.parent.remove(removed)
    gone = {id(node) for node in removed.findall()}
    lists: tuple[Any, ...] = (
        *(document.footnotes, document.autofootnotes, document.autofootnote_refs),
        *document.footnote_refs.values(),
        *document.refnames.values(),
    )
    for known in lists:
        known[:] = [node for node in known if id(node) not in gone]
    for node in removed.findall(nodes.Element):
        for name in node["names"]:
            document.nameids.pop(name, None)
            document.nametypes.pop(name, None)
