"""Keeping the hints of a new page off the site, when their "%" is removed and their words stay."""

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.ext.core.nodes import EntryNode, Part, add_problem, locate
from scholarfolio.model.problems import Problem
from scholarfolio.model.text import shorten
from scholarfolio.starter.templates import hint_in, is_sample_value


def drop_hints(env: BuildEnvironment, doctree: nodes.document) -> None:
    for node in list(doctree.findall(lambda each: isinstance(each, nodes.paragraph | EntryNode))):
        if isinstance(node, EntryNode):
            values = (part.astext() for part in node.children if isinstance(part, Part))
            words, what = next(filter(is_sample_value, values), ""), "entry"
            where = node["entry"].location
        else:
            words, what = hint_in(node.astext()), "paragraph"
            where = None
        if words:
            message = (
                f'this whole {what} is left out, since "{shorten(words, 50)}" is a hint that came '
                "with the page; delete the hint, and your own words are published"
            )
            where = where or locate(env, node.source, node.line)
            add_problem(doctree, Problem(where, message, "page"))
            node.parent.remove(node)
