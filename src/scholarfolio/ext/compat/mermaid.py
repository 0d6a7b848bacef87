"""What we use of sphinxcontrib-mermaid that it does not document."""

from docutils import nodes

EXTENSION = "sphinxcontrib.mermaid"


def diagram(code: str) -> nodes.Element:
    """Make a diagram's node. The directive would fail on a diagram's own front matter."""
    from sphinxcontrib.mermaid import mermaid  # late, since few sites install it

    node: nodes.Element = mermaid(code=code, options={})
    return node
