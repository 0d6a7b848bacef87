"""What ``downloads:`` gives a page: buttons for its PDF and Word files, and a copy to embed."""

from typing import Any

from markupsafe import Markup

from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.copied_files import authors_file
from scholarfolio.outputs.accent import accent_pair

FORMAT_NAMES = {"pdf": "PDF", "docx": "Word"}


def files_of(site: Site, docname: str) -> list[tuple[str, str]]:
    """List the name of each format in which a page was published, with the file's path."""
    found = ((name, f"{docname}.{form}") for form, name in FORMAT_NAMES.items())
    return [(name, path) for name, path in found if path in site.documents]


def draw(canvas: Canvas) -> Nodes:
    files = files_of(canvas.site, canvas.docname)
    return [canvas.html("pages", "downloads", files)] if files else []


def write_embed(edition: Edition, name: str, context: dict[str, Any]) -> None:
    site = edition.site
    if not (edition.documents and (path := f"{name}.embed.html") in site.documents):
        return
    if authors_file(edition.root, path, edition.languages):  # which is published instead
        return
    scripts = (s for s in context["script_files"] if "scholarfolio/site" in str(s.filename))
    assets = [*map(context["css_tag"], context["css_files"]), *map(context["js_tag"], scripts)]
    assets.insert(0, site.fonts.head(site.urls.on(name).up or ""))
    path = site.urls.placed(path)
    base = "../" * path.count("/") + (site.urls.uri(name) or "./")
    title, accent = context["sf"]["title"], accent_pair(site.settings.accent)[0]
    head, body = Markup("\n".join(assets)), Markup(context["body"])
    html = edition.view(name).render("standalone", "embed", base, title, head, accent, body)
    edition.shared.folder.write(path, html)
