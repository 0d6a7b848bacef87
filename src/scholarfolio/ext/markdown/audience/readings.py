"""Reading a page for the web and for print, so that neither doctree holds the other's passages.

A page is read for print first. Most pages say the same to both audiences, and that one doctree
serves both. Otherwise it is set aside for documents, Sphinx forgets the page, and the page is
read again for the web. So Sphinx and other extensions collect only what the web may show.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.directives.other import Only
from sphinx.util.tags import Tags

from scholarfolio.ext.compat import second_reading, sphinx_names
from scholarfolio.ext.core.domain import PrintedPage
from scholarfolio.ext.core.log import is_report
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.site import makes_website
from scholarfolio.ext.core.state import Edition, Reading, edition_of
from scholarfolio.ext.markdown.audience.hidden_text import notes_on_included_pages
from scholarfolio.model.problems import Problem, ProblemKind

_LEFT_OUT = "this passage is left out"
_MEANT = {"cv": "cv", "pdf": "cv", "html": "html", "web": "html"}


def read_for_each_audience(edition: Edition, builder: Builder) -> None:
    second_reading.wrap_reading(builder, partial(_read, edition))


def _read(edition: Edition, docname: str, read: Callable[[], None]) -> None:
    builder, domain = edition.app.builder, edition.domain
    with second_reading.each_warning_once(edition.env, docname, is_report):
        # Other builders make no documents of ours.
        edition.reading = first = Reading(for_print=makes_website(builder))
        read()
        if first.for_print and first.differs:
            facts = domain.facts[docname]
            names = second_reading.set_aside(builder, docname)
            edition.reading = first.for_web()
            read()
            domain.printed[docname] = PrintedPage(facts, names)


def is_shown(edition: Edition, *, on_web: bool, in_print: bool) -> bool:
    """Tell whether the doctree that is being read gets a passage that has this audience."""
    reading = edition.reading
    reading.differs |= on_web != in_print
    return in_print if reading.for_print else on_web


class OnlyDirective(Only):
    """The {only} directive. Sphinx's own publishes mistyped passages, and MyST's headings."""

    def run(self) -> list[nodes.Node]:
        condition, tags = self.arguments[0], sphinx_names.tags_of(self.env)
        own = [tag for tag in tags if not re.fullmatch(r"(\w+_)?(dir)?html", tag)]
        try:
            on_web, in_print = (Tags(t).eval_condition(condition) for t in (tags, [*own, "cv"]))
        except Exception:  # Jinja's parser and Sphinx's raise several kinds
            first = condition.partition("\n")[0]
            advice = 'write "cv" or "html", and start the text on the next line'
            return self._left_out(f'since "{first}" is not a condition; {advice}', "page")
        if is_shown(edition_of(self.env), on_web=on_web, in_print=in_print):
            return self._parsed(on_web)
        if (meant := _MEANT.get(condition.lower(), condition)) != condition:
            return self._left_out(f'since "{condition}" is unknown; write "{meant}"', "note")
        # A page's macros last to its end, and the web's are no secret from its documents.
        text = "\n".join(self.content)
        pages = () if on_web or in_print else notes_on_included_pages(self.env, text)
        notes = tuple(self._problem(message, "note") for message in pages)
        return [self._skipped(macros=text if on_web else "", problems=notes)]

    def _parsed(self, on_web: bool) -> list[nodes.Node]:
        document, here = self.state.document, self.state_machine.node
        holders = [document, *document.findall(nodes.section)]
        before = {id(child) for holder in holders for child in holder.children}
        included = sphinx_names.included_here(self.env)
        made = super().run()
        # MyST puts a heading, and all under it, beside the page's other sections.
        strays = [
            child
            for holder in holders
            for child in holder.children
            if id(child) not in before and isinstance(child, nodes.section | addnodes.only)
        ]
        for stray in strays:
            if made and stray.parent is here and here is not document:
                here.remove(stray)
                made[0].append(stray)  # type: ignore[attr-defined]
        if on_web:
            return made
        for passage in (*made, *strays):
            for link in passage.findall(addnodes.pending_xref):
                link["only_in_print"] = True  # so no page will report it if it is broken
        for name in sorted(sphinx_names.included_here(self.env) - included):
            if page := edition_of(self.env).tree.pages.get(name):
                advice = 'end its name in ".txt", here too'
                message = f"{page.location.file} is also a page of its own; {advice}"
                made.append(nodes.comment(problems=(self._problem(message, "page"),)))
        return made

    def _skipped(self, **attributes: Any) -> nodes.comment:
        edition_of(self.env).reading.skipped.append(text := "\n".join(self.content))
        marks = text.count("[#]_") - text.count(".. [#]")
        return nodes.comment(unlabelled_marks=marks, **attributes)

    def _left_out(self, cause: str, kind: ProblemKind) -> list[nodes.Node]:
        return [self._skipped(problems=(self._problem(f"{_LEFT_OUT}, {cause}", kind),))]

    def _problem(self, message: str, kind: ProblemKind) -> Problem:
        return Problem(locate(self.env, *self.get_source_info()), message, kind)
