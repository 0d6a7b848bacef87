"""What our directives and roles leave in a doctree. All are replaced before a page is written."""

import os
import posixpath
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.site_files.files import page_name_at
from scholarfolio.model.entry import Entry
from scholarfolio.model.links import Ref
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.slugs import slugify, unused


class EntryNode(nodes.General, nodes.Element):
    """An entry. ``entry`` holds its record; its children are Parts, then the body."""


class CardNode(nodes.General, nodes.Element):
    """A ``{paper}`` card. ``ref`` names the paper, ``title`` overrides; it holds the body."""


class ListNode(nodes.General, nodes.Element):
    """The place of a list such as {publications}. ``query`` holds its options."""


class PageBreakNode(nodes.General, nodes.Element):
    """A ``{pagebreak}``, which only a doctree for print has."""


class Part(nodes.Inline, nodes.TextElement):
    """The inline Markdown of one field of an entry. ``name`` is the field's."""


def part_of(entry: nodes.Element, name: str) -> Part | None:
    parts = (child for child in entry.children if isinstance(child, Part))
    return next((part for part in parts if part["name"] == name), None)


def body_of(node: nodes.Element) -> list[nodes.Node]:
    return [child for child in node.children if not isinstance(child, Part)]


def ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    """Yield the nodes that hold a node, the nearest first."""
    while (node := node.parent) is not None:
        yield node


def blocks_in(node: nodes.Element, name: str) -> list[nodes.container]:
    """List the landing blocks of one kind, such as "hero"."""
    return [n for n in node.findall(nodes.container) if n.get("block") == name]


def holding_entry(node: nodes.Node) -> Entry | None:
    return next((each["entry"] for each in ancestors(node) if isinstance(each, EntryNode)), None)


def is_invisible(node: nodes.Node) -> bool:
    """Tell whether a page holds a node without showing it, as ``invisible_html.py`` has marked."""
    marked = node if isinstance(node, nodes.Element) else node.parent
    return marked is not None and bool(marked.get("invisible"))


def latex_of(formula: nodes.Element) -> str:
    """Return a formula's LaTeX, with the page's macros expanded and references resolved."""
    return str(formula.get("latex", formula.astext()))


def retype(node: nodes.Element, old: str, new: str) -> None:
    """Change the source that a paragraph keeps of this node, which the gettext builder writes."""
    if new != old and isinstance(node.parent, nodes.TextElement):
        for holder in ancestors(node):
            holder.rawsource = holder.rawsource.replace(old, new)


def set_text(node: nodes.Element, text: str) -> None:
    if text != node.astext():
        retype(node, node.astext(), text)
        node[:], node.rawsource = [nodes.Text(text)], ""


def locate(env: BuildEnvironment, source: object, line: int | None) -> Location:
    path = Path(str(source)) if source else Path(env.doc2path(env.docname))
    if not path.is_absolute() and os.path.isfile(path):  # noqa: PTH113 (never raises)
        path = Path(os.path.abspath(path))  # noqa: PTH100 (docutils names includes from the cwd)
    file = path.relative_to(env.srcdir) if path.is_relative_to(env.srcdir) else path
    return Location(file.as_posix(), line or 1)


def ref_of(node: nodes.Node) -> Ref | None:
    ref = node.get("scholarfolio_ref") if isinstance(node, pending_xref) else None
    return ref if isinstance(ref, Ref) else None


def linked_page(link: pending_xref, docname: str) -> str:
    """Return the name of the page that a link on the page ``docname`` may lead to, or ""."""
    target = str(link["reftarget"]).partition("#")[0]
    if link["reftype"] == "myst" and link["refdomain"] == "doc":
        return target
    if link["reftype"] not in ("myst", "doc", "any"):
        return ""
    return page_name_at(posixpath.dirname(docname), target)


def give_anchor(node: nodes.Element, name: str, document: nodes.document) -> str:
    """Give a node this id, or a numbered one if the page has that already. Return the id."""
    anchor = unused(name, document.ids)
    node["ids"].insert(0, anchor)
    document.ids[anchor] = node
    return anchor


def new_section(
    document: nodes.document, heading: str, fallback: str, *content: nodes.Node
) -> nodes.section:
    """Make a section. ``fallback`` is its anchor if the heading has no letters for one."""
    section = nodes.section("", nodes.title(heading, heading), *content)
    give_anchor(section, slugify(heading) or fallback, document)
    return section


def add_problem(node: nodes.Element, *problems: Problem) -> None:
    """Leave problems on a node, for the page's ``Facts`` to take up."""
    node["problems"] = (*node.get("problems", ()), *problems)


def unreached_footnotes(
    document: nodes.document,
    notes: Mapping[str, nodes.footnote],
    target_of: Callable[[nodes.footnote_reference], str | None],
) -> list[nodes.footnote]:
    """Find the notes that no mark in the text leads to, even through another of the notes."""
    left, kind = dict(notes), nodes.footnote_reference
    in_notes = {id(mark) for note in left.values() for mark in note.findall(kind)}
    marks = [mark for mark in document.findall(kind) if id(mark) not in in_notes]
    for mark in marks:
        if (note := left.pop(target_of(mark) or "", None)) is not None:
            marks += note.findall(kind)
    return list(left.values())
