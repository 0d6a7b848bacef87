"""Keeping control characters out of what Sphinx reads."""

from typing import Any

from docutils import nodes
from sphinx.config import Config

from scholarfolio.ext.compat.sphinx_names import names_in_conf
from scholarfolio.model.typed_text import without_controls

#: In a notebook's output, myst-nb makes colours of the escape sequences.
_COLOURED = ("myst-ansi", "ipythontb")


def clean_settings(config: Config) -> None:
    for name in names_in_conf(config):
        if name in config and (cleaned := _cleaned(config[name])) != config[name]:
            config[name] = cleaned


def _cleaned(value: Any) -> Any:
    if type(value) is dict:
        return {_cleaned(key): _cleaned(each) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_cleaned, value))
    return without_controls(value) if type(value) is str else value


def clean_source(source: list[str]) -> None:
    source[0] = without_controls(source[0])


def clean_text(doctree: nodes.document) -> None:
    """Clean the text from other sources: notebooks' cells, .csv files and quoted code."""
    for text in list(doctree.findall(nodes.Text)):
        typed, parent = text.astext(), text.parent
        if (cleaned := without_controls(typed)) == typed or parent.get("language") in _COLOURED:
            continue
        parent.replace(text, nodes.Text(cleaned))
        # Sphinx colours code only while the two are the same.
        parent.rawsource = without_controls(parent.rawsource)
