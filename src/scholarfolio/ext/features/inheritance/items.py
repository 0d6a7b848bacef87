"""Making the nodes of an original's blocks and items, with the words of a translation."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.counterparts import changed_facts, with_original_choice
from scholarfolio.ext.compat import bibtex, editions, sphinx_names
from scholarfolio.ext.core.nodes import (
    CardNode,
    EntryNode,
    ListNode,
    Part,
    add_problem,
    body_of,
    part_of,
)
from scholarfolio.ext.core.state import edition_of
from scholarfolio.ext.features.inheritance.sections import (
    holding_item,
    is_prose,
    items_in,
    record_of,
)
from scholarfolio.model.entry import Entry
from scholarfolio.model.outline import Item, Key, Outline, Typed
from scholarfolio.model.problems import Problem

_FOOTNOTE = re.compile(r"\[(\^[^\]\s]+)\]")


class Items:
    """The maker of a translation's items. ``retyped`` has its nodes, by their originals' keys."""

    def __init__(
        self,
        directive: SphinxDirective,
        outline: Outline,
        retyped: Mapping[Key, nodes.Element],
    ) -> None:
        self._directive, self._document = directive, directive.state.document
        self._edition, self.retyped = edition_of(directive.env), retyped
        self._footnotes = {label.lower(): typed for label, typed in outline.footnotes.items()}
        self._links, self._parsed_notes = outline.links, set[str]()
        items = (item for section in outline.sections for item in section.items)
        self._anchors = {item.typed.location: item.anchor for item in items}

    def parse(self, typed: Typed) -> list[nodes.Element]:
        """Parse a piece of the original again, which gives its entries this language's options."""
        text, where = _FOOTNOTE.sub(self._own_label, typed.text), typed.location
        self._edition.reading.skipped.append(text)  # so that no footnote of it is called unused
        is_markdown = not self._edition.current_source.file.endswith(".rst")
        if is_markdown and re.match(r"\s*\.\. [\w-]+::", text):
            text, where = f"````{{eval-rst}}\n{text}\n````", replace(where, line=where.line - 1)
        file = Path(self._edition.root, where.file)
        holder = editions.parse_from_file(
            self._directive, text, file, where.line, self._links, typed.addressing
        )
        for node in items_in(holder):
            node["anchor"] = self._anchors.get(node["typed"].location, "")
        return [node for node in holder.children if isinstance(node, nodes.Element)]

    def _own_label(self, mark: re.Match[str]) -> str:
        """Bring in a footnote, under a label that the translation's own footnote 1 cannot have."""
        if (label := mark[1].lower()) not in self._footnotes:
            return mark[0]
        if label not in self._parsed_notes:
            self._parsed_notes.add(label)
            self._document.extend(self.parse(self._footnotes[label]))
        return f"[^original-{label[1:]}]"

    def is_retyped(self, item: Item) -> bool:
        return any(each.key in self.retyped for each in item.walk())

    def make(self, item: Item) -> nodes.Element:
        """Make an item's node, with the original's facts. A retyped node must have no parent."""
        own = self.retyped.get(item.key)
        if own is None:
            return self._whole(item)
        self._report_changes(own, item)
        if isinstance(own, ListNode):
            own["query"] = with_original_choice(own["query"], item.record)
            return own
        is_retold = any(map(is_prose, body_of(own)))
        if isinstance(own, CardNode) and not is_retold:
            node = self._whole(item)
            node["title"] = own["title"] or node["title"]
            return node
        if isinstance(own, EntryNode) and own["entry"].location != item.typed.location:
            node = self._opening(item) if is_retold else self._whole(item)
            self._take_words(node, own, item.record)
            if not is_retold:
                return node
            node.extend(body_of(own))
            own = node
        own["anchor"] = item.anchor
        for each in filter(lambda each: each.is_visible, item.nested):
            own += self.make(each)
        return own

    def _whole(self, item: Item) -> nodes.Element:
        node = items_in(nodes.container("", *self.parse(item.typed)))[0]
        nested = (each for each in items_in(node) if holding_item(each) is node)
        for parsed, each in zip(list(nested), item.nested, strict=False):
            if self.is_retyped(each):
                parent, place = parsed.parent, parsed.parent.index(parsed)
                self.discard(parsed)
                parent.insert(place, self.make(each))
        return node

    def _opening(self, item: Item) -> nodes.Element:
        opening = item.typed._replace(text=item.opening)
        node = items_in(nodes.container("", *self.parse(opening)))[0]
        node["problems"] = ()  # the file has no closing fence where this text has one
        return node

    def _take_words(self, node: nodes.Element, own: nodes.Element, original: Entry) -> None:
        """Put the words and links that a translated entry gives in place of the original's."""
        theirs: Entry = node["entry"]
        ours: Entry = own["entry"]
        changed = changed_facts(ours, original, self._edition.labels)
        values = {name: value for name, value in ours.values.items() if name not in changed}
        named = ours if ours.names else theirs  # another script may spell them
        is_in_words = ours.when and not (ours.when.periods or theirs.when.periods)
        links = {each[0].kind: each for each in (*theirs.links, *ours.links)}
        node["entry"] = replace(
            theirs,
            values={**theirs.values, **values},
            when=ours.when if is_in_words else theirs.when,
            image=ours.image or theirs.image,
            names=named.names,
            more_names=named.more_names,
            links=tuple(links.values()),
            language=ours.language if part_of(own, "title") or body_of(own) else theirs.language,
        )
        for part in [child for child in own.children if isinstance(child, Part)]:
            if (replaced := part_of(node, part["name"])) is not None:
                self.discard(replaced)
            node.insert(0, part)
        add_problem(node, *own.get("problems", ()))

    def _report_changes(self, own: nodes.Element, item: Item) -> None:
        record, where = record_of(own), item.typed.location
        advice = "make the two agree" if isinstance(own, ListNode) else "remove it here"
        for name in changed_facts(record, item.record, self._edition.labels):
            message = f'":{name}:" differs from the original at {where}, which holds; {advice}'
            add_problem(self._document, Problem(record.location, message, "page"))

    def discard(self, node: nodes.Element) -> None:
        """Remove a node, so that no footnote, label or citation of it is published."""
        marks = node.findall(nodes.footnote_reference)
        self._edition.reading.skipped += (f"[^{mark.get('refname')}]" for mark in marks)
        bibtex.forget_citations(self._directive.env, node)
        sphinx_names.remove_footnote_part(self._document, node)
