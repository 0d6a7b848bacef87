"""Where each section of an original stands in its translation."""

from collections.abc import Callable

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import add_problem, give_anchor
from scholarfolio.ext.core.state import edition_of
from scholarfolio.ext.features.inheritance.pairing import Pairing, name_of
from scholarfolio.ext.features.inheritance.sections import (
    UNSEEN,
    is_prose,
    items_in,
)
from scholarfolio.i18n.languages import tag_of
from scholarfolio.model.outline import Heading
from scholarfolio.model.problems import Problem


class Homes:
    """A translation's sections. ``nodes`` has them by the numbers of their originals."""

    def __init__(
        self, directive: SphinxDirective, pairing: Pairing, discard: Callable[[nodes.Element], None]
    ) -> None:
        self.directive, self.document = directive, directive.state.document
        self.edition, self.pairing, self._discard = edition_of(directive.env), pairing, discard
        self.original_file, self.own = self.edition.current_page.files[0], pairing.own_sections
        self.nodes = {their: self.own[own].node for own, their in pairing.sections.items()}

    def _say(self, heading: Heading, message: str) -> None:
        add_problem(self.document, Problem(heading.location, message, "page"))

    def is_untranslated(self, their: int) -> bool:
        """Tell whether the translation has nothing but headings where this section would be."""
        pairs = {their: own for own, their in self.pairing.sections.items()}
        if their in pairs:
            return self._is_bare(pairs[their])
        parent = pairs.get(self.pairing.their_headings[their].parent, 0)
        return not self._has_prose(parent) or any(map(self._is_bare, self._below(parent)))

    def _is_bare(self, own: int) -> bool:
        is_empty = all(isinstance(node, UNSEEN) for node in self.own[own].content)
        return is_empty and not self._has_prose(own)

    def _below(self, own: int) -> list[int]:
        return [n for n, each in enumerate(self.own) if n and each.heading.parent == own]

    def _has_prose(self, own: int) -> bool:
        return any(map(is_prose, self.own[own].content)) or any(
            map(self._has_prose, self._below(own))
        )

    def home(self, number: int) -> nodes.Element:
        """Return the node of an original's section, and add the section if the page lacks it."""
        if number not in self.nodes:
            headings = self.pairing.their_headings
            parent = self.home(headings[number].parent)
            siblings = {id(child): place for place, child in enumerate(parent.children)}
            earlier = [siblings.get(id(node)) for n, node in self.nodes.items() if n < number]
            later = [siblings.get(id(node)) for n, node in self.nodes.items() if n > number]
            place = max((n + 1 for n in earlier if n is not None), default=None)
            if place is None:
                place = min((n for n in later if n is not None), default=len(parent))
            self.nodes[number] = self._new_section(headings[number])
            parent.insert(place, self.nodes[number])
        return self.nodes[number]

    def _new_section(self, heading: Heading) -> nodes.section:
        words, line = self.edition.labels.typed(heading.words), self.directive.lineno
        title = nodes.title(words, words)
        if words == heading.words:
            title[:] = self.directive.state.inline_text(heading.markup, line)[0]
            title["classes"].append(f"language-{tag_of(self.edition.languages.first)}")
        section = nodes.section("", title, original_anchors=heading.anchors)
        section.source, section.line = (
            str(self.edition.root / heading.location.file),
            heading.location.line,
        )
        give_anchor(section, heading.anchors[0], self.document)
        return section

    def settle(self) -> None:
        """Remove the headings that have nothing to show, and report each that is in doubt."""
        pairing, file = self.pairing, self.original_file
        added = [n for n in self.nodes if n not in pairing.sections.values()]
        reported = {problem.location for problem in pairing.problems}
        for own, section in reversed([*enumerate(self.own)][1:]):
            heading, their = section.heading, pairing.sections.get(own)
            is_empty = all(isinstance(node, UNSEEN) for node in section.node[1:])
            if their is None:
                parent = pairing.sections.get(heading.parent)
                rivals = [n for n in added if pairing.their_headings[n].parent == parent]
                if (rivals or is_empty) and heading.location not in reported:
                    self._say(heading, self._doubt(heading, rivals))
                if is_empty:
                    self._remove(section.node)
            elif their not in pairing.shown:
                if section.node.next_node(nodes.paragraph) and not heading.named:
                    words = pairing.their_headings[their].words
                    message = f'this section is hidden wherever {file} hides "{words}"'
                    self._say(heading, f"{message}; put it in the same {{only}}")
                self._remove(section.node)

    def _remove(self, section: nodes.Element) -> None:
        """Remove a section, but keep what any other section of the original has put inside."""
        shown = {id(node) for n, node in self.nodes.items() if n in self.pairing.shown}
        kept = [
            node
            for node in section.children[1:]
            if id(node) in shown
            or isinstance(node, nodes.footnote)
            or (isinstance(node, nodes.Element) and items_in(node))
        ]
        for node in kept:
            section.remove(node)
        section.parent.insert(section.parent.index(section), kept)
        myst_names.forget_heading(self.directive, section)
        self._discard(section)

    def _doubt(self, heading: Heading, rivals: list[int]) -> str:
        if not rivals:
            return (
                f"this heading is left out, since {self.original_file} has none left for it; "
                "remove it, or end it with its original's name, as in {#education}"
            )
        theirs = [self.pairing.their_headings[n] for n in rivals]
        names = " or ".join(map(name_of, theirs))
        return (
            f'it is not clear which heading of {self.original_file} "{heading.words}" translates; '
            f"end this line with {names}, or add the headings that this page lacks"
        )
