"""Running MyST's {include} from a directive of our own."""

from collections.abc import Sequence

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from myst_parser.mocking import MockIncludeDirective
from sphinx.directives.other import Include

#: Those that MyST adds to Sphinx's {include}.
INCLUDE_OPTIONS = {
    "relative-images": directives.flag,
    "relative-docs": directives.path,
    "heading-offset": directives.nonnegative_int,
}


def run_include(typed: Directive) -> Sequence[nodes.Node]:
    """Run MyST's {include}, or in reStructuredText Sphinx's, with another directive's input."""
    given = (typed.arguments, typed.options)
    if renderer := getattr(typed.state, "_renderer", None):
        return MockIncludeDirective(renderer, typed.name, Include, *given, [], typed.lineno).run()
    return Include(
        *(typed.name, typed.arguments, typed.options, typed.content, typed.lineno),
        *(typed.content_offset, typed.block_text, typed.state, typed.state_machine),
    ).run()
