"""The copies that a picture needs for each use, kept between builds."""

from typing import Literal, NamedTuple

from scholarfolio.outputs import pictures
from scholarfolio.outputs.pictures import Original, Picture
from scholarfolio.storage.cache import Cache

#: A person's photo, cropped; an ``image:`` or ``preview``; a picture in a page's text.
Use = Literal["portrait", "teaser", "text"]
#: A picture in the text that is smaller than this is shown as it is, and loses no sharpness.
LIGHT = 100_000


class Resized(NamedTuple):
    copies: list[Picture]  #: narrowest first
    original: Original
    needs_ground: bool


class Resizer(NamedTuple):
    cache: Cache
    is_trial: bool  #: one tiny copy is enough, which shows whether the picture can be read

    def resize(self, source: bytes, use: Use, focus: str) -> Resized:
        def make() -> Resized:
            copies = self._copies(source, original := pictures.describe(source), use, focus)
            return Resized(copies, original, pictures.needs_white_ground(copies[0]))

        return self.cache.remember(make, source, *(() if self.is_trial else (use, focus)))

    def _copies(self, source: bytes, original: Original, use: Use, focus: str) -> list[Picture]:
        if self.is_trial:
            return [pictures.tiny(source)]
        if use == "text":
            is_light = original.suits_browsers and not original.moves and len(source) < LIGHT
            return pictures.widths(source, keeps_source=is_light)
        return pictures.teasers(source) if use == "teaser" else pictures.portraits(source, focus)
