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
from scholarfolio.ext.components.list_filter import filter_html
from scholarfolio.ext.components.profile import profile_html
from scholarfolio.ext.components.publications import rows_html
from scholarfolio.ext.components.templates import Templates, View
from scholarfolio.ext.settings import PREFIX, Settings
from scholarfolio.ext.site import Site
from scholarfolio.i18n.catalogues import known_labels
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import Facts
from scholarfolio.outputs.pictures import THUMBNAIL, Picture
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.listing import Listing

GALLERY = Path(__file__).parent.parent / "_gallery"
SUMMARY = "<p>A card holds its writer's own summary.</p>"


class _FictionalUrls(Urls):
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
        view = self._view()
        catalog, ada = view.catalog, view.catalog.people["ada-okafor"]
        papers = catalog.papers
        html = {
            "profile": Markup('<p class="sf-title">{}</p>')
            .format(ada.name)
            .join(profile_html(view, ada)),
            "people": view.render("people", "cards", list(catalog.people.values())),
            "cards": view.render("pages", "cards", catalog.projects_and_posts),
            "paper": Markup('<div class="sf-paper-card sd-card">{}</div>').format(
                view.render("papers", "card", papers[0], "", Markup(SUMMARY))
            ),
            "publications": Markup('<div class="sf-publications">{}{}{}</div>').format(
                filter_html(view, papers, "", []),
                rows_html(view, papers, Listing(view.site.style, [("", list(papers))], {})),
                view.render("papers", "marks", papers),
            ),
        }[self.arguments[0]]
        return [nodes.raw("", str(html), format="html")]

    def _view(self) -> View:
        files = [path.relative_to(GALLERY).as_posix() for path in GALLERY.rglob("*.md")]
        tree = read_tree(GALLERY, {file.removesuffix(".md"): file for file in files})
        facts = {name: Facts(title=(page.label,)) for name, page in tree.pages.items()}
        papers = read_library(GALLERY, ["refs.bib"]).papers
        catalog, _ = link_site(tree, facts, papers, ["refs.bib"], datetime.date.today())
        drawing = b64encode((GALLERY / "waves.svg").read_bytes()).decode()
        picture = Picture(f"data:image/svg+xml;base64,{drawing}", 320, 200, b"")
        urls, pictures = _FictionalUrls(catalog, str), {("waves.svg", THUMBNAIL): picture}
        site = Site(
            True, "", catalog, Settings(), Labels(), HouseStyle(Labels()), urls, "", pictures
        )
        return View(site, Templates(GALLERY, []), "gallery")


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
