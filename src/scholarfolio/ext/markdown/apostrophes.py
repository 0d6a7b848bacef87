"""Telling apostrophes from single quotes, which docutils does only between two letters."""

import re
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxSmartQuotes
from sphinx.util.nodes import is_smartquotable

#: Words that start with an apostrophe: a year, and elisions of English and Dutch.
_ELIDED = re.compile(r"\d\d(?:s|er)?\b(?!')|n'|(?:[st]|tis|twas|em|til)\b(?!')", re.IGNORECASE)


class CurlApostrophes(SphinxSmartQuotes):
    """A transform that curls apostrophes, and leaves Sphinx the single quotes in pairs."""

    default_priority = SphinxSmartQuotes.default_priority - 1

    def apply(self, **kwargs: Any) -> None:
        if not (self.is_available() and "q" in self.config.smartquotes_action):
            return
        for block in self.document.findall(nodes.TextElement):
            if not isinstance(block.parent, nodes.TextElement):
                _curl(list(block.findall(nodes.Text)))


def _curl(texts: list[nodes.Text]) -> None:
    if not any("'" in text for text in texts):
        return
    # Code, a formula or a name counts as a word, and a tag as nothing.
    texts = [text for text in texts if not isinstance(text.parent, nodes.raw)]
    prose = "".join(text if is_smartquotable(text) else "x" * len(text) for text in texts)
    places, start = set(_apostrophes(prose)), 0
    for text in texts:
        curled = "".join("’" if n in places else c for n, c in enumerate(text, start))
        start += len(text)
        if curled != text:
            text.parent.replace(text, nodes.Text(curled))


def _apostrophes(prose: str) -> Iterator[int]:
    """Yield the offset of each straight mark that neither opens nor closes a quotation."""
    opening = None
    for found in re.finditer("(?<!\0)'", prose):  # docutils marks an escaped one with a null
        place = found.start()
        before, after = prose[place - 1 : place], prose[place + 1 : place + 2]
        if before.isalnum() and (after.isalnum() or after in ("«", "“", "[", "(")):
            yield place
        elif not before.strip() or (after.isalnum() and before in '([{"“„«-–—/'):
            if _ELIDED.match(prose, place + 1):
                yield place
            else:
                opening = place
        elif opening is None:
            yield place
        else:
            opening = None
