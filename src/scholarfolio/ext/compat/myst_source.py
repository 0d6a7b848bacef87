"""Coming between MyST and the Markdown that it reads, for which MyST has no hook."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from myst_parser.mocking import MockIncludeDirective
from myst_parser.parsers import mdit
from sphinx.directives.other import Include

#: Those that MyST adds to Sphinx's {include}.
INCLUDE_OPTIONS = {
    "relative-images": directives.flag,
    "relative-docs": directives.path,
    "heading-offset": directives.nonnegative_int,
}


@contextmanager
def rewriting(rewrite: Callable[[nodes.document, str], str]) -> Iterator[None]:
    """Pass each page, included file, directive's content and notebook cell through ``rewrite``."""
    plugin = vars(mdit)["wordcount_plugin"]  # the one that every parser gets, whatever the settings

    def rule(state: StateCore) -> None:
        if (document := state.md.options.get("document")) is not None:
            state.src = rewrite(document, state.src)

    def with_rule(md: MarkdownIt, **options: Any) -> None:
        plugin(md, **options)
        md.core.ruler.after("normalize", "scholarfolio_source", rule)

    vars(mdit)["wordcount_plugin"] = with_rule
    try:
        yield
    finally:
        vars(mdit)["wordcount_plugin"] = plugin


def run_include(typed: Directive) -> Sequence[nodes.Node]:
    """Run MyST's {include}, or in reStructuredText Sphinx's, with another directive's input."""
    given = (typed.arguments, typed.options)
    if renderer := getattr(typed.state, "_renderer", None):
        return MockIncludeDirective(renderer, typed.name, Include, *given, [], typed.lineno).run()
    return Include(
        *(typed.name, typed.arguments, typed.options, typed.content, typed.lineno),
        *(typed.content_offset, typed.block_text, typed.state, typed.state_machine),
    ).run()
