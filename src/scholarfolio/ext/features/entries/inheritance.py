"""A translation that holds no entries is given the original's, each in its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.footnote import footnote_plugin
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.frontmatter import FrontMatter
from scholarfolio.ext.compat import editions
from scholarfolio.ext.core.nodes import (
    EntryNode,
    ListNode,
    ancestors,
    holding_entry,
    is_invisible,
    new_section,
)
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.ext.markdown.audience.readings import is_shown
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.facts import TypedEntry

DIRECTIVE = "scholarfolio-original-entries"


def keep_typed_entries(edition: Edition, doctree: nodes.document) -> None:
    """Record the text of the original's outermost entries, for its translations."""
    docname = edition.env.docname
    if edition.original or not edition.current_page.files[1:]:
        return
    sections = list(doctree.findall(nodes.section))
    numbers = {id(section): number for number, section in enumerate(sections)}
    typed = tuple(
        TypedEntry(
            text=node["typed"],
            location=node["entry"].location,
            section=next((numbers[id(n)] for n in ancestors(node) if id(n) in numbers), 0),
            sections=len(sections),
        )
        for node in doctree.findall(EntryNode)
        if not (holding_entry(node) or is_invisible(node))
    )
    edition.domain.facts[docname] = replace(edition.domain.facts[docname], typed_entries=typed)


def original_entries(edition: Edition) -> Sequence[TypedEntry]:
    """Return the original's entries for this reading's audience. Only a translation has any."""
    if not edition.original or edition.current_source.file == edition.current_page.files[0]:
        return ()
    first, docname = edition.original.domain, edition.env.docname
    on_web = first.facts[docname].typed_entries
    if docname not in first.printed:
        return on_web
    is_for_print = is_shown(edition, on_web=False, in_print=True)
    return first.printed[docname].facts.typed_entries if is_for_print else on_web


def ask_for_entries(edition: Edition, source: list[str]) -> None:
    """Append to a translation's text the directive that brings in the original's entries."""
    if original_entries(edition):
        file = edition.current_source.file
        if file.endswith(".rst"):
            source[0] += f"\n\n.. {DIRECTIVE}::\n"
        elif file.endswith((".md", ".markdown")):
            source[0] += f"\n\n```{{{DIRECTIVE}}}\n```\n"


class OriginalEntries(SphinxDirective):
    """A directive that parses the original's entries again, inside a translation.

    That gives the entries this language's options, and tells Sphinx of their images.
    """

    def run(self) -> list[nodes.Node]:
        typed = original_entries(edition := edition_of(self.env))
        if not typed or self.state.document.next_node(EntryNode):
            return []
        assert edition.original
        original, own = edition.original.tree.sources[self.env.docname], edition.current_source
        is_markdown = not own.file.endswith(".rst")
        used = "\n".join(entry.text for entry in typed).lower()
        has_own = {label.lower() for label, _, _ in _definitions(own) if label[0] != "^"}
        wanted = [d for d in _definitions(original) if f"[{d[0].lower()}]" in used]
        footnotes = [label for label, _, _ in wanted if label[0] == "^"]

        def parse(text: str, file: str, line: int) -> nodes.Element:
            for label in footnotes:  # the translation may have a footnote 1 of its own
                text = text.replace(f"[{label}]", f"[^original-{label[1:]}]")
            return editions.parse_from_file(self, text, Path(self.env.srcdir, file), line)

        made: list[nodes.Node] = []
        for label, text, line in wanted:
            if label.lower() not in has_own:
                made += parse(text, original.file, line).children
        for entry in typed:
            text, where = entry.text, entry.location
            if is_markdown and text.lstrip().startswith(".."):
                text, where = f"````{{eval-rst}}\n{text}\n````", replace(where, line=where.line - 1)
            for node in parse(text, where.file, where.line).children:
                if isinstance(node, EntryNode):
                    node["original"] = entry
                    made.append(node)
        return made


def _definitions(page: FrontMatter) -> Iterator[tuple[str, str, int]]:
    """Yield the label, text and line of each footnote and link that a page defines."""
    if page.file.endswith(".rst") or "]:" not in page.body:
        return
    parser = MarkdownIt("commonmark", {"inline_definitions": True})
    parser.use(colon_fence_plugin).use(footnote_plugin, inline=False, move_to_end=False)
    lines = page.body.split("\n")
    for token in parser.parse(page.body):
        if token.type in ("definition", "footnote_reference_open") and token.map:
            text = "\n".join(lines[token.map[0] : token.map[1]])
            if label := re.match(r"\s*\[(.+?)\]:", text):
                yield label[1], text, page.length + token.map[0] + 1


def place_entries(edition: Edition, doctree: nodes.document) -> None:
    """Move the original's entries to their places in a translation.

    Each goes under the matching heading, else at an {entries} of its kind, else at the page's end.
    """
    if not original_entries(edition):
        return
    inherited = [node for node in doctree.findall(EntryNode) if "original" in node]
    sections, left = list(doctree.findall(nodes.section)), []
    lists = [n for n in doctree.findall(ListNode) if n["query"].name == "entries"]
    for node in inherited:
        typed, kind = node.attributes.pop("original"), node["entry"].kind
        node.parent.remove(node)
        if typed.sections == len(sections):
            _add_to(sections[typed.section], node)
        elif beside := next((each for each in lists if kind in each["query"].types), None):
            beside.parent.insert(beside.parent.index(beside), node)
        else:
            left.append((kind, node))
    _add_by_kind(edition.labels, doctree, sections[0], left)


def _add_to(section: nodes.Element, node: nodes.Element) -> None:
    inner = (n for n, child in enumerate(section.children) if isinstance(child, nodes.section))
    section.insert(next(inner, len(section)), node)


def _add_by_kind(
    labels: Labels, doctree: nodes.document, top: nodes.Element, left: list[tuple[str, EntryNode]]
) -> None:
    """Add entries at the page's end, with a heading for each kind.

    One kind on a page that has no other headings needs none.
    """
    kinds = list(dict.fromkeys(kind for kind, _ in left))
    if len(kinds) < 2 and not top.next_node(nodes.section):
        top.extend(node for _, node in left)
        return
    for kind, run in groupby(sorted(left, key=lambda e: kinds.index(e[0])), key=lambda e: e[0]):
        heading, found = labels(ENTRY_KINDS[kind].heading), [node for _, node in run]
        top += new_section(doctree, heading, kind, *found)
