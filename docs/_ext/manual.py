"""Directives for this manual alone: the gallery, and tables made from the code's declarations."""

import datetime
from base64 import b64encode
from dataclasses import fields
from pathlib import Path

from docutils import nodes
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from scholarfolio.bibliography.library import read_library
from scholarfolio.content.link_kinds import SERVICES
from scholarfolio.content.linking import link_site
from scholarfolio.content.reading.tree import read_tree
from scholarfolio.content.urls import Urls
from scholarfolio.ext.components.templates import Views
from scholarfolio.ext.settings import PREFIX, Settings
from scholarfolio.i18n.catalogues import known_labels
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import Facts
from scholarfolio.outputs.pictures import THUMBNAIL, Picture

GALLERY = Path(__file__).parent.parent / "_gallery"


class _FictionalViews(Views):
    """The fictional lab has no pages, so its links stay where they are."""

    def page(self, docname: str) -> str:
        return "#gallery"

    def file(self, path: str) -> str:
        return path


class Gallery(SphinxDirective):
    """One component, drawn by the real templates from the fictional lab in _gallery/."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        views = self._views()
        catalog, ada = views.catalog, views.catalog.people["ada-okafor"]
        papers = catalog.papers
        html = {
            "profile": Markup('<p class="sf-title">{}</p>')
            .format(ada.name)
            .join(views.profile(ada)),
            "people": views.people(list(catalog.people.values())),
            "cards": views.page_cards(catalog.projects_and_posts),
            "paper": Markup('<div class="sf-paper-card sd-card">{}</div>').format(
                Markup("<p>A card holds its writer's own summary.</p>").join(
                    views.card(papers[0], "")
                )
            ),
            "publications": Markup('<div class="sf-publications">{}{}{}</div>').format(
                views.filter(papers, "", []),
                views.papers(papers, views.style_of(papers)),
                views.legend(papers),
            ),
        }[self.arguments[0]]
        return [nodes.raw("", str(html), format="html")]

    def _views(self) -> Views:
        files = [path.relative_to(GALLERY).as_posix() for path in GALLERY.rglob("*.md")]
        tree = read_tree(GALLERY, {file.removesuffix(".md"): file for file in files})
        facts = {name: Facts(title=(page.label,)) for name, page in tree.pages.items()}
        papers = read_library(GALLERY, ["refs.bib"]).papers
        catalog, _ = link_site(tree, facts, papers, ["refs.bib"], datetime.date.today())
        drawing = b64encode((GALLERY / "waves.svg").read_bytes()).decode()
        picture = Picture(f"data:image/svg+xml;base64,{drawing}", 320, 200, b"")
        return _FictionalViews(
            catalog, Labels(), Urls(str), {("waves.svg", THUMBNAIL): picture}, {}
        )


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
    app.add_directive("gallery", Gallery)
    app.add_directive("declared", Declared)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
