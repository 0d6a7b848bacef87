"""The site as one page sees it, which every macro is given."""

from collections.abc import Callable, Hashable

from markupsafe import Markup

from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.templates import Templates
from scholarfolio.model.person import Person
from scholarfolio.model.text import Span, Text
from scholarfolio.outputs.text_html import to_html


class View:
    """The site as seen from one page. Every macro is given one, as ``v``."""

    def __init__(self, site: Site, templates: Templates, docname: str) -> None:
        self.site, self.templates, self.docname = site, templates, docname
        self.catalog, self.labels = site.catalog, site.labels
        self.urls = site.urls.on(docname) if site.is_website else site.urls

    def render(self, template: str, macro: str, *arguments: object) -> Markup:
        return self.templates.render(template, macro, self, *arguments)

    def names(self, text: Text) -> Markup:
        """Render a reference's authors, with the site's people linked and members in bold."""
        return to_html(text, person=lambda span: self.once(lambda: self._name(span), span))

    def card_of(self, person: Person) -> Markup:
        """Render a person's card, once for the pages of all their papers."""
        return Markup(self.once(lambda: self.render("people", "card", person), "card", person.id))

    def once(self, draw: Callable[[], str], *key: Hashable) -> str:
        """Draw HTML once under ``key``, for all pages of one depth."""
        shared, key = self.templates.shared, (self.urls.up, *key)
        if key not in shared:
            shared[key] = draw()
        return shared[key]

    def _name(self, span: Span) -> str:
        person = self.catalog.people[span.source]
        name = Markup("<strong>{}</strong>" if person.is_member else "{}").format(span.text)
        address = self.urls.to(person)
        return Markup('<a href="{}">{}</a>').format(address, name) if address else name
