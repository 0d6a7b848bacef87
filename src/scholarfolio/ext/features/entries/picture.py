"""The picture beside an entry, which only the website shows."""

from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.model.entry import Entry
from scholarfolio.model.text import shorten

#: The box that a picture is fitted into, in CSS pixels. No picture is cut, since it may have words.
_WIDTH, _HEIGHT = 176, 176


def draw_picture(entry: Entry, canvas: Canvas) -> Nodes:
    """Draw a small copy of an entry's picture, which leads to the largest copy."""
    media = canvas.site.media.get((entry.image.path, "teaser")) if entry.image else None
    if not media or not canvas.site.is_website:
        return []
    width, height = (media.width, media.height) if media.width else (_WIDTH, _HEIGHT)
    scale = min(_WIDTH / width, _HEIGHT / height, 1)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    title = shorten(canvas.catalog.say(entry.title or entry.body), 80)
    name = ": ".join(filter(None, (canvas.labels("Image"), title)))
    return [canvas.html("entries", "picture", media, *size, name)]
