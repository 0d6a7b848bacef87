"""The link from a page's events to the site's calendar."""

import re

from docutils import nodes

from scholarfolio.content.calendar_entries import CALENDAR
from scholarfolio.ext.core.canvas import Canvas


def add_calendar_link(canvas: Canvas) -> None:
    """Link to the calendar once, below the page's first timeline or table that has an event."""
    if not canvas.site.has_calendar:
        return
    for node in canvas.document.findall(nodes.Element):
        if node.get("has_events"):
            # A calendar that is opened from a file never changes, and one from webcal: does.
            address = re.sub("^https?:", "webcal:", canvas.site.urls.file(CALENDAR))
            link = canvas.html("entries", "calendar", canvas.urls.file(CALENDAR), address)
            node.parent.insert(node.parent.index(node) + 1, link)
            return
