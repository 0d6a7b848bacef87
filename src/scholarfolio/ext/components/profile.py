"""The head of a researcher's home page."""

from urllib.parse import quote

from docutils import nodes
from markupsafe import Markup

from scholarfolio.ext.components.canvas import Canvas, raw
from scholarfolio.ext.components.templates import HOLE, View
from scholarfolio.model.links import Link
from scholarfolio.model.page import Page
from scholarfolio.model.person import Person


def profile_html(view: View, person: Person, *, named: bool = True) -> list[Markup]:
    """The HTML before and after the page's heading, which may not have ``named`` them."""
    links = [Link("email", f"mailto:{quote(person.email, '@+')}")] if "@" in person.email else []
    links += person.links
    cv = Link("cv", person.path("cv.pdf"))
    own = [link for link in links if link.kind == "cv"]
    # Our PDF is a copy of a CV page, but would be a rival to a CV that is kept anywhere else.
    if cv.target in view.site.documents and all(map(view.site.catalog.page_at, own)):
        links.append(Link(f"{view.labels('CV')} (PDF)", cv.target) if own else cv)
    word = person.path("cv.docx")
    if word in view.site.documents and person.path("cv") not in view.catalog.pages:
        links.append(Link(f"{view.labels('CV')} (Word)", word))  # else cv.md has a button for it
    return view.render("people", "profile", person, links, HOLE, named).split(HOLE)


def draw(section: nodes.section, person: Person, page: Page, canvas: Canvas) -> None:
    title, catalog = next(section.findall(nodes.title)), canvas.catalog
    named = catalog.title(page) == catalog.say(catalog.facts[page.docname].title)
    if person.native_name and person.native_name not in title.astext():
        title += [nodes.Text(" "), nodes.inline("", person.native_name, classes=["sf-native-name"])]
    before, after = profile_html(canvas, person, named=named)
    section[:1] = [raw(before), title, raw(after)]
