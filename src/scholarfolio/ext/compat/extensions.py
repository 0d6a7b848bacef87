"""Undocumented names of myst-nb and sphinxcontrib-mermaid, which only some sites install."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment

MERMAID = "sphinxcontrib.mermaid"


def set_notebook_folder(env: BuildEnvironment, folder: Path) -> None:
    """Set the folder in which myst-nb writes plots, and a whole copy of each notebook."""
    holder: Any = env
    holder.mystnb_config = holder.mystnb_config.copy(output_folder=str(folder))


def notebook_outputs(
    doctree: nodes.document,
) -> Iterator[tuple[nodes.Element, dict[str, nodes.Element]]]:
    """Yield each output of a cell with its forms by MIME type, the best first."""
    for node in list(doctree.findall(nodes.container)):
        if node.get("nb_element") == "mime_bundle":
            from myst_nb.core.render import get_mime_priority

            forms = {f["mime_type"]: f for f in node.children if isinstance(f, nodes.Element)}
            overrides = doctree.settings.env.config.nb_mime_priority_overrides
            kinds = get_mime_priority("html", overrides)
            yield node, {kind: forms[kind] for kind in kinds if kind in forms}


def is_printed_text(node: nodes.Node) -> bool:
    """Tell whether a node is an output of a cell in plain text, such as a stream or a traceback."""
    return (
        isinstance(node, nodes.literal_block)
        and "output" in node["classes"]
        and (not {"stream", "stderr", "traceback", "text_plain"}.isdisjoint(node["classes"]))
    )


def is_output_html(node: nodes.raw) -> bool:
    return node.parent is not None and node.parent.get("mime_type") == "text/html"


def mermaid_diagram(code: str) -> nodes.Element:
    """Make a diagram's node. The directive would fail on a diagram's own front matter."""
    from sphinxcontrib.mermaid import mermaid  # late, since few sites install it

    node: nodes.Element = mermaid(code=code, options={})
    return node
