"""Old pages' text, with its template tags and HTML, as MyST."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from scholarfolio.importers.markup import flavours, myst, tidy
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.markup.html import convert_html
from scholarfolio.importers.markup.jekyll_tags import JekyllTags
from scholarfolio.importers.markup.shortcodes import Shortcodes
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.samples import has_filler

#: A link's target as in ``[a](<my file.pdf>)``, which would pass for an HTML tag.
_ENCLOSED_TARGET = re.compile(r"(?<=\]\()<[^<>\n]+>(?=[) ])")
_TEX_QUOTES = re.compile(r"(?<!`)``(?=\S)([^`]+?)(?:''|\")(?!``)")
_PARAGRAPH_BREAK = re.compile(r"(?i)</?br\s*/?>|</?p>|\n\s*\n")


@dataclass
class MarkupConverter:
    """The converter of one site's text, which reports whatever it cannot carry over."""

    #: The generator's template tags. ``protect`` converts those round code, ``expand`` the others.
    dialect: JekyllTags | Shortcodes
    translate: Callable[[str], str] = str  #: puts words that are added into the site's language
    cite: Callable[[list[str]], str] = lambda keys: ""

    def block(self, text: str, document: OldPage, top: int = 2, title: str = "") -> str:
        """Convert paragraphs, with headings from level ``top`` and none that repeats ``title``."""
        job = Conversion(document, self._steps, self.cite, self.translate)
        text = tidy.level_headings(self._steps(text, job), top, title)
        notes = [f"[^note-{number}]: {note}" for number, note in enumerate(job.footnotes, 1)]
        text = "\n\n".join([job.shield.release(text), *notes])
        if "{footcite}`" in text:
            text += "\n\n" + myst.directive("footbibliography")
        return text

    def body(self, document: OldPage, title: str = "") -> str:
        text = f"<div>{document.body}</div>" if document.path.endswith(".html") else document.body
        return self.block(text, document, title=title)

    def inline(self, text: str, document: OldPage) -> str:
        """Convert a title or an option, where "1. " or "# " starts no list or heading."""
        text = _TEX_QUOTES.sub(r"“\1”", " ".join(text.split()))
        if myst.ONLY_WORDS.fullmatch(text) and not has_filler(text):
            return text
        converted = self.block(f"\ufdd2{text}", document).replace("\ufdd2", "")
        converted = re.sub(r"(?<=[.,;:!?]) *\\\n", " ", converted)  # such a break needs no comma
        return " ".join(re.sub(r" *\\\n", ", ", converted).split())

    def plain(self, text: str, document: OldPage) -> str:
        return myst.plain(self.inline(text, document)).rstrip(",")

    def field(self, document: OldPage, *keys: str) -> str:
        """Convert a value of a page's front matter to plain text."""
        return self.plain(document.fields.text(*keys), document)

    def paragraphs(self, document: OldPage, key: str) -> list[str]:
        """Convert a value of a page's front matter to paragraphs of plain text."""
        parts = _PARAGRAPH_BREAK.split(document.fields.text(key))
        return [words for part in parts if (words := self.plain(part, document))]

    def _steps(self, text: str, job: Conversion) -> str:
        text = self.dialect.protect(text, job)
        text = job.shield.hold_code(text, lambda info: flavours.language(info, job))
        text = flavours.drop_comments(text, job)
        if isinstance(self.dialect, JekyllTags):
            text = self.dialect.hide_dollars(text)
        text = flavours.hold_mathematics(text, job)
        text = self.dialect.expand(text, job)
        text = flavours.inline_references(flavours.convert_callouts(text, job))
        text = flavours.drop_attributes(tidy.hold_indented_code(text, job.shield))
        text = job.shield.hold_all(_ENCLOSED_TARGET, text)
        text = convert_html(flavours.drop_abbreviations(text, job), job)
        text = tidy.hold_indented_code(re.sub(r"\A\s*\n", "", text), job.shield)
        text = flavours.convert_text(flavours.drop_filler(text, job), job)
        return tidy.tidy_lines(flavours.convert_tables(text))
