"""The components' styles and scripts, each joined into one file to spare a page requests."""

from collections.abc import Iterator

from scholarfolio.ext.core.templates import THEME

STYLES, SCRIPTS = "scholarfolio/components.css", "scholarfolio/components.js"
#: By its path in ``_static``, each bundle's folder in the theme and its parts in their order.
_BUNDLES = {
    STYLES: ("styles/{}.css", "components profile controls filter search articles landing people"),
    SCRIPTS: ("scripts/{}.js", "place match search-index search marks filter media landing"),
}


def bundles() -> Iterator[tuple[str, bytes]]:
    """Yield each bundle's path in the output, and its content."""
    for path, (pattern, names) in _BUNDLES.items():
        parts = (THEME / pattern.format(name) for name in names.split())
        yield f"_static/{path}", b"\n".join(part.read_bytes() for part in parts)
