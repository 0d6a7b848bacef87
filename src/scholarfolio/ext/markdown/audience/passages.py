"""The {only} directive. A passage that the reading's audience may not see is never parsed."""

import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.directives.other import Only
from sphinx.util.tags import Tags

from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import edition_of
from scholarfolio.ext.markdown.audience.hidden_text import notes_on_included_pages
from scholarfolio.ext.markdown.audience.readings import is_shown
from scholarfolio.model.problems import Problem, ProblemKind

_LEFT_OUT = "this passage is left out"
_MEANT = {"cv": "cv", "pdf": "cv", "html": "html", "web": "html"}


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
        if is_shown(self.env, on_web=on_web, in_print=in_print):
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
