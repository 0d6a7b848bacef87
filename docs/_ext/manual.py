"""Tables that are made from the code's declarations, for this manual alone."""

from dataclasses import fields

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.link_kinds import SERVICES
from scholarfolio.ext.core.settings import PREFIX, Settings
from scholarfolio.i18n.labels import catalogue
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, Field

_TYPES = {
    "markdown": "inline Markdown",
    "text": "text, exactly as typed",
    "date": "a [date](profile.md#dates)",
    "status": "`pending` or `unfunded`",
    "names": "names, as in a `.bib` file or a sentence",
    "people": "ids, separated by commas",
    "papers": "keys, separated by commas",
    "projects": "ids, separated by commas",
    "link": "a web address, or a file or page beside this one",
    "links": "Markdown links",
    "image": "a picture beside this page, or from the site's root",
    "tags": "words, separated by commas",
}


class Declared(SphinxDirective):
    """A directive that lists what the code declares, so that the reference cannot drift."""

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
            "fields": "| Field | Value | Meaning | Kinds | Translated |\n|---|---|---|---|---|\n"
            + "".join(map(_field_row, FIELDS)),
            "kinds": ", ".join(f"`{{{name}}}`" for name in ENTRY_KINDS),
            "services": ", ".join(f"`{name}`" for name in SERVICES),
            "labels": " · ".join(f"`{label}`" for label in catalogue("en")),
        }[self.arguments[0]]
        return self.parse_text_to_nodes(markdown)


def _field_row(field: Field) -> str:
    meaning = f"{field.help} A nested entry inherits it." if field.inherited else field.help
    kinds = ", ".join(f"`{kind}`" for kind in field.kinds) or "all"
    translated = f"`{field.name}-de`" if field.translated else ""
    return f"| `{field.name}` | {_TYPES[field.type]} | {meaning} | {kinds} | {translated} |\n"


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("declared", Declared)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
