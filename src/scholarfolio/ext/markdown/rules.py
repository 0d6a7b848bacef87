"""The rules that we add to every Markdown parser."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from scholarfolio.content.reading import cjk_emphasis
from scholarfolio.ext.markdown import headings, nesting, problem_tokens, slips, tables, typed_blocks
from scholarfolio.ext.markdown.audience.hidden_text import before_parsing
from scholarfolio.model.typed_text import without_controls


def plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("normalize", "source", _prepare_source)
    md.use(problem_tokens.plugin).use(nesting.plugin).use(tables.plugin).use(slips.plugin)
    md.use(cjk_emphasis.plugin).use(headings.plugin).use(typed_blocks.plugin)


def _prepare_source(state: StateCore) -> None:
    """Run on each page, included file, directive's content and notebook's cell."""
    state.src = without_controls(state.src)  # a cell holds them as JSON's escapes until now
    if (document := state.md.options.get("document")) is not None:
        state.src = before_parsing(document, state.src)
