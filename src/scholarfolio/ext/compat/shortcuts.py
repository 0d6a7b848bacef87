"""Work that Sphinx and pybtex repeat for each page or plugin, done once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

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
        return made[key][1]

    return Patch(docutils, "OptionParser", option_parser)
