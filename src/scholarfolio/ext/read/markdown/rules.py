"""The rules that we add to every Markdown parser."""

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.ext.compat import myst_rules
from scholarfolio.ext.read.markdown import nesting, slips, tables
from scholarfolio.model.typed_text import without_controls


def add_rules(app: Sphinx, config: Config) -> None:
    myst_rules.add_to_every_parser(_plugin)


def _plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("normalize", "controls", _drop_controls)
    md.use(nesting.plugin).use(tables.plugin).use(slips.plugin)


def _drop_controls(state: StateCore) -> None:
    """A notebook's cells hold them as JSON's escapes until they are parsed."""
    state.src = without_controls(state.src)
