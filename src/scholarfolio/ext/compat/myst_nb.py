"""What we use of myst-nb that it does not document. Only a site that lists it imports it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment


def set_work_folder(env: BuildEnvironment, folder: Path) -> None:
    """Set the folder in which myst-nb writes plots, and a whole copy of each notebook."""
    holder: Any = env
    holder.mystnb_config = holder.mystnb_config.copy(output_folder=str(folder))


def outputs(doctree: nodes.document) -> Iterator[tuple[nodes.Element, dict[str, nodes.Element]]]:
    """Yield each output of a cell with its forms by MIME type, the best first."""
    for node in list(doctree.findall(nodes.container)):
        if node.get("nb_element") == "mime_bundle":
            from myst_nb.core.render import get_mime_priority

            forms = {f["mime_type"]: f for f in node.children if isinstance(f, nodes.Element)}
            overrides = doctree.settings.env.config.nb_mime_priority_overrides
            kinds = get_mime_priority("html", overrides)
            yield node, {kind: forms[kind] for kind in kinds if kind in forms}
