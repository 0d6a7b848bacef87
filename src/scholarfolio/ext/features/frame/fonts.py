"""Finding the characters that a site shows, and publishing fonts that have them.

Only what the web's pages show is looked at, so the glyphs tell nothing of hidden text.
"""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from babel.dates import get_month_names
from docutils import nodes
from sphinx.builders import Builder

from scholarfolio.ext.core.nodes import latex_of
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import has_our_theme
from scholarfolio.i18n.languages import own_name
from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.presets import PRESETS
from scholarfolio.model.problems import Location
from scholarfolio.model.text import Span
from scholarfolio.outputs.fonts import maths, text
from scholarfolio.outputs.fonts.head import Fonts

_ASCII = frozenset(map(chr, range(128)))
_MATH = re.compile(r"<math\b.*?(?:</math>|\Z)", re.DOTALL)
_TAG = re.compile("<[^>]*>")
#: The fields of papers and pages that no page shows in a text font.
_UNSHOWN = {"fields", "files", "citations", "link_lines", "redirects", "old_keys"}


def text_characters(doctree: nodes.document) -> str:
    """Return the characters of a page's body, beyond those of ASCII."""
    words = (
        html.unescape(leaf) if isinstance(leaf.parent, nodes.raw) else leaf
        for leaf in doctree.findall(nodes.Text)
        if not isinstance(leaf.parent, nodes.comment)
    )
    return _beyond_ascii(words)


def formula_characters(doctree: nodes.document) -> str:
    """Return the characters of a page's formulas, or "" if it has none."""
    markup = []
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.raw):
            markup += _MATH.findall(node.astext())
        elif isinstance(node, nodes.math | nodes.math_block):
            markup.append(to_mathml(latex_of(node), block=isinstance(node, nodes.math_block)) or "")
    return _in_mathml(markup)


def publish_fonts(edition: Edition, builder: Builder) -> Fonts:
    site, cache, folder = edition.site, edition.shared.cache, edition.shared.folder
    uses, in_formulas = _site_characters(edition)
    faces, licences, stacks, maths_face = {}, {}, {}, None
    if has_our_theme(builder):
        preset, language = PRESETS[site.settings.preset], site.labels.language
        faces = text.text_faces(preset, uses, language, cache)
        licences, stacks = text.licences(preset), text.stacks(preset, language)
    for face, data in faces.items():
        folder.write(face.path, data)
    if in_formulas:
        maths_face, data = maths.maths_face(in_formulas, cache)
        folder.write(maths_face.path, data)
        licences |= maths.LICENCE
    for path, licence in licences.items():
        folder.copy(licence, path)
    return Fonts(tuple(faces), stacks, maths_face)


def _site_characters(edition: Edition) -> tuple[Counter[str], set[str]]:
    """Count the pages and papers that show each character, and list those of formulas."""
    site, catalog = edition.site, edition.site.catalog
    cited = {paper.key: paper for papers in site.cited.values() for paper in papers}
    papers = {**cited, **catalog.papers_by_key}
    uses, in_formulas = edition.shared.cache.remember(
        lambda: _characters_of(papers.values()),
        "papers' characters",
        edition.shared.library.stamp,
        *papers,
    )
    in_front_matter, in_summaries = _characters_of(
        (*catalog.pages.values(), *catalog.people.values())
    )
    uses.update(in_front_matter)
    in_formulas |= in_summaries
    for facts in catalog.facts.values():
        uses.update(facts.characters)
        in_formulas.update(facts.formula_characters)
    uses.update(dict.fromkeys(_beyond_ascii(_frame_words(site, edition)), len(site.page_names)))
    return uses, in_formulas


def _frame_words(site: Site, edition: Edition) -> Iterator[str]:
    """Yield the words that no page or paper holds: labels, months and settings."""
    yield from (site.title, site.settings.footer, *site.labels.messages.values())
    yield from map(own_name, site.urls.languages.codes)
    yield from get_month_names(locale=site.labels.language).values()
    config = edition.app.config
    yield from _strings((config.copyright, config.html_theme_options.get("announcement")), [])


def _characters_of(records: Iterable[object]) -> tuple[Counter[str], set[str]]:
    uses: Counter[str] = Counter()
    formulas: list[str] = []
    for record in records:
        uses.update(_beyond_ascii(_strings(record, formulas)))
    return uses, {*_in_mathml(to_mathml(latex) or "" for latex in formulas)}


def _strings(value: Any, formulas: list[str]) -> Iterator[str]:
    """Yield the texts in a record, and add the LaTeX of its formulas to ``formulas``."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Span) and value.kind == "math":
        formulas.append(value.source)
        yield value.text
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _strings(each, formulas)
    elif is_dataclass(value) and not isinstance(value, Location):
        for each in fields(value):
            if each.name not in _UNSHOWN:
                yield from _strings(getattr(value, each.name), formulas)


def _beyond_ascii(texts: Iterable[str]) -> str:
    """List the characters that may be drawn for some texts: also in capitals, and composed."""
    words = " ".join(each for each in texts if not each.isascii())
    typed = "".join({*words, *unicodedata.normalize("NFC", words)})
    return "".join(sorted({*typed, *typed.upper()} - _ASCII))


def _in_mathml(markup: Iterable[str]) -> str:
    # A formula with no character, such as an empty fraction, still needs the font's measures.
    texts = (html.unescape(_TAG.sub("", each)) + " " for each in markup if each)
    return "".join(sorted({*"".join(texts)}))
