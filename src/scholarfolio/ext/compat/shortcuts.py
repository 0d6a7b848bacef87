"""Work that Sphinx repeats for each page, done once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from docutils.utils import DependencyList
from sphinx.util import docutils

from scholarfolio.ext.compat.patches import Patch


def reusing_option_parsers() -> Patch:
    """Make docutils' parser of options once. Sphinx makes one for each page, for its defaults."""
    made: dict[object, tuple[Mapping[str, Any], Any]] = {}

    def option_parser(
        own: Callable[..., Any],
        components: Sequence[object],
        defaults: Mapping[str, Any],
        **others: Any,
    ) -> Any:
        kinds = (each if isinstance(each, type) else type(each) for each in components)
        key = (*kinds, *others.items())
        if key not in made or made[key][0] != defaults:
            made[key] = dict(defaults), own(components=components, defaults=defaults, **others)
        parser = made[key][1]
        parser.defaults["record_dependencies"] = DependencyList()  # the one default that is filled
        return parser

    return Patch(docutils, "OptionParser", option_parser)
