"""Finding the characters that a site shows, and publishing fonts that have them.

Only what the web's pages show is looked at, so the glyphs tell nothing of hidden text.
"""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from babel.dates import get_month_names
from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder

from scholarfolio.content.catalog import Catalog
from scholarfolio.ext.core.nodes import latex_of
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import has_our_theme
from scholarfolio.ext.features.frame.footer import footer_html
from scholarfolio.i18n.languages import own_name
from scholarfolio.maths.mathml import to_mathml
from scholarfolio.model.entry import Entry
from scholarfolio.model.paper import Paper
from scholarfolio.model.presets import PRESETS
from scholarfolio.model.text import Span, Text
from scholarfolio.outputs.fonts import maths, text
from scholarfolio.outputs.fonts.head import Fonts

#: The plain and the formatted words that are shown of one paper, page or person.
_Shown = tuple[Iterable[str], Iterable[Text]]

_ASCII = frozenset(map(chr, range(128)))
_MARKED = re.compile(f".{text.MARK.pattern}+")
_ACCENTED = re.compile("[À-ÖØ-öø-ſ]")
_MATH = re.compile(r"<math\b.*?(?:</math>|\Z)", re.DOTALL)
_TAG = re.compile("</?[a-z][^<>]*>")
#: Nodes whose own text is not shown, or not in a text font.
_UNSHOWN = (
    *(nodes.comment, nodes.system_message, nodes.substitution_definition),
    *(nodes.math, nodes.math_block, nodes.literal_block),
)
_SHOWN_ATTRIBUTES = ("alt", "caption", "title")
_PAPER_TEXTS = attrgetter("title", "venue", "main_title", "note", "annotation", "award")
_PAPER_WORDS = attrgetter(
    *("category", "collaboration", "status", "issue_title", "abbr", "genre", "volume", "number"),
    *("pages", "chapter", "series", "edition", "publisher", "place", "award_name"),
)
_MEMBER_WORDS = attrgetter(
    "native_name", "role", "affiliation", "group", "now", "address", "pronouns", "phone"
)


def text_characters(doctree: nodes.document, entries: Iterable[Entry]) -> tuple[str, ...]:
    """Return the characters of a page's body, beyond those of ASCII."""
    words = list(_words_in(doctree))
    for entry in entries:
        words += (
            part for value in entry.values.values() for part in value if isinstance(part, str)
        )
        words += (*entry.tags, *(name.display for name in entry.names))
        words += (link.kind for link, _ in entry.links)
    return _beyond_ascii(map(html.unescape, words))


def formula_characters(doctree: nodes.document, elements: Sequence[nodes.Element]) -> str:
    """Return the characters of the formulas among a page's elements, or "" if there are none."""
    markup = [
        to_mathml(latex_of(node), block=isinstance(node, nodes.math_block))
        for node in elements
        if isinstance(node, nodes.math | nodes.math_block)
    ]
    # Typed MathML may be one node for each tag, with text between them.
    if any(isinstance(node, nodes.raw) and "<math" in node.astext() for node in elements):
        markup += _MATH.findall("".join(_words_in(doctree)))
    return _in_mathml(markup)


def publish_fonts(edition: Edition, builder: Builder) -> Fonts:
    site, cache, folder = edition.site, edition.shared.cache, edition.shared.folder
    uses, in_formulas = _site_characters(edition)
    faces, licences, stacks, maths_face = {}, {}, {}, None
    if has_our_theme(builder):
        preset, language = PRESETS[site.settings.preset], site.labels.language
        faces = text.text_faces(preset, uses, language, cache, with_spares=_has_more(edition))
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


def _has_more(edition: Edition) -> bool:
    """Tell whether pages may show words that we do not read.

    They come from templates, stylesheets, extensions, citation styles and Sphinx's translations,
    which need spare letters only in a language that has accented Latin ones.
    """
    app, site = edition.app, edition.site
    return bool(
        any((app.confdir / folder).is_dir() for folder in app.config.templates_path)
        or app.config.html_css_files
        or app.config.html_js_files
        or {*app.config.extensions} - {"scholarfolio"}
        or site.settings.style
        or any(query.style for facts in site.catalog.facts.values() for query in facts.queries)
        or (
            site.labels.language != "en"
            and _ACCENTED.search("".join(site.labels.messages.values()))
        )
    )


def _site_characters(edition: Edition) -> tuple[Counter[str], set[str]]:
    """Count the pages and papers that show each character, and list those of formulas."""
    site, catalog, shared = edition.site, edition.site.catalog, edition.shared
    cited = {paper.key: paper for papers in site.cited.values() for paper in papers}
    uses, in_formulas = shared.cache.remember(
        lambda: _characters_of(_of_papers(catalog.papers, cited.values())),
        *("papers' characters", shared.library.stamp, repr([[*catalog.papers_by_key], [*cited]])),
    )
    in_front_matter, in_front_formulas = _characters_of(_of_pages_and_people(catalog))
    uses.update(in_front_matter)
    in_formulas |= in_front_formulas
    for facts in catalog.facts.values():
        uses.update(facts.characters)
        in_formulas.update(facts.formula_characters)
    uses.update(dict.fromkeys(_beyond_ascii(_of_frame(edition)), len(site.page_names)))
    return uses, in_formulas


def _characters_of(items: Iterable[_Shown]) -> tuple[Counter[str], set[str]]:
    uses: Counter[str] = Counter()
    formulas: set[str] = set()
    for words, texts in items:
        spans = [span for each in texts for span in each.spans]
        uses.update(_beyond_ascii((*words, *(span.plain for span in spans))))
        formulas.update(_formulas_in(spans))
    return uses, {*_in_mathml(map(to_mathml, formulas))}


def _of_papers(listed: Sequence[Paper], cited: Iterable[Paper]) -> Iterator[_Shown]:
    for paper in listed:
        yield (*paper.tags, *(link.kind for link in paper.links)), [paper.abstract]
    for paper in (*listed, *cited):
        names = (*paper.authors, *paper.editors, *paper.translators, *paper.book_authors)
        words = (*_PAPER_WORDS(paper), *paper.original, *(name.display for name in names))
        yield words, _PAPER_TEXTS(paper)


def _of_pages_and_people(catalog: Catalog) -> Iterator[_Shown]:
    for page in catalog.pages.values():
        places, links = (each.name for each in page.affiliations), (k.kind for k in page.links)
        words = (catalog.title(page), page.label, catalog.summary(page), *page.tags)
        yield (*words, *places, *links), [page.rich_label, page.rich_summary]
    for person in catalog.people.values():
        about = (*_MEMBER_WORDS(person), *person.emails, *person.interests)
        about += tuple(link.kind for link in person.links)
        yield (person.name, *(about if person.is_member else ())), []


def _of_frame(edition: Edition) -> Iterator[str]:
    """Yield the words that no page or paper holds: labels, months and settings."""
    site, config = edition.site, edition.app.config
    yield from (site.title, *site.labels.messages.values())
    yield from map(own_name, site.urls.languages.codes)
    yield from get_month_names(locale=site.labels.language).values()
    announcement = config.html_theme_options.get("announcement")
    yield html.unescape(f"{config.copyright} {announcement} {footer_html(edition.view('index'))}")


def _words_in(element: nodes.Element) -> Iterator[str]:
    """Yield the text and the raw HTML that an element shows."""
    for child in element.children:
        if isinstance(child, nodes.Text):
            yield child
        elif isinstance(child, nodes.raw):
            if "html" in child.get("format", ""):
                yield child.astext()
        elif isinstance(child, nodes.Element) and not isinstance(child, _UNSHOWN):
            yield from (str(child[name]) for name in _SHOWN_ATTRIBUTES if child.get(name))
            if isinstance(child, addnodes.toctree):
                yield from (title for title, _ in child["entries"] if title)
            yield from _words_in(child)


def _formulas_in(spans: Iterable[Span]) -> Iterator[str]:
    for span in spans:
        if span.kind == "math":
            yield span.source
        elif span.children:
            yield from _formulas_in(span.children)


def _beyond_ascii(texts: Iterable[str]) -> tuple[str, ...]:
    """List the characters drawn for some texts, and each letter with its combining marks."""
    if not (words := " ".join([each for each in texts if not each.isascii()])):
        return ()
    composed = unicodedata.normalize("NFC", words)  # as a browser draws them
    return tuple(sorted({*words, *composed, *_MARKED.findall(words)} - _ASCII))


def _in_mathml(markup: Iterable[str | None]) -> str:
    # A formula with no character, such as an empty fraction, still needs the font's measures.
    texts = (html.unescape(_TAG.sub("", each)) + " " for each in markup if each)
    return "".join(sorted({*"".join(texts)}))
