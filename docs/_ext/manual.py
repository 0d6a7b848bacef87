"""Tables that are made from the code's declarations, for this manual alone."""

from dataclasses import fields

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.link_kinds import SERVICES
from scholarfolio.ext.settings import PREFIX, Settings
from scholarfolio.i18n.catalogues import known_labels


class Declared(SphinxDirective):
    """The settings, the link services or the labels, so that the reference cannot drift."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        settings = (
            f"| `{PREFIX}{each.name}` | `{getattr(Settings(), each.name)!r}` "
            f"| {each.metadata['help']} |\n"
            for each in fields(Settings)
        )
        markdown = {
            "settings": "| Setting | Default | Meaning |\n|---|---|---|\n" + "".join(settings),
            "services": ", ".join(f"`{name}`" for name in SERVICES),
            "labels": " · ".join(f"`{label}`" for label in known_labels()),
        }[self.arguments[0]]
        return self.parse_text_to_nodes(markdown)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("declared", Declared)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
