"""The template's components that hold their own words and pictures, as MyST."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from scholarfolio.importers.common.entries import without_headings
from scholarfolio.importers.jekyll.lab_template.content import LabContent, from_root
from scholarfolio.importers.jekyll.lab_template.links import typed_link
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.markup.tidy import level_headings
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

#: Characters that Unicode reserves, which stand round each button and card until neighbours join.
_BUTTON, _CARD = "\ufdd4", "\ufdd5"
_CARDS = re.compile(rf"(?:{_CARD}[^{_CARD}]*{_CARD}\s*)+")
_TEMPLATE_ITSELF = re.compile(r"greene-?lab[/.].*lab-website-template")
_HTML_IMAGE = re.compile(r"(?:<a [^<>]*>\s*)?<img [^<>]*>(?:\s*</a>)?")
_FIGURE = re.compile(r"(?m)^:::\{figure\} (.+)\n(?::\w+:.*\n)*\n?(.*)\n:::$")


def join_neighbours(text: str, job: Conversion) -> str:
    """Put neighbouring buttons on one line, and neighbouring cards into one grid."""

    def grid(run: re.Match[str]) -> str:
        cards = [job.shield.release(card) for card in run[0].split(_CARD)[1::2]]
        body = myst.join_blocks(*cards)
        return job.block(myst.directive("grid", "1 2 2 3", {"gutter": "3"}, body))

    text = re.sub(rf"{_BUTTON}\s*{_BUTTON}", " · ", text).replace(_BUTTON, "")
    return _CARDS.sub(grid, text)


@dataclass
class Blocks:
    """The writer of one component, from its parameters."""

    content: LabContent
    job: Conversion
    given: Mapping[str, str]

    def _text(self, *keys: str) -> str:
        """Return the first parameter that is given, unless it is one of the template's samples."""
        value = next(filter(None, map(self.given.get, keys)), "")
        if "\n" not in value and samples.is_filler(value):
            self.job.note(Fate.DEMO, quoted(value), value)
            return ""
        return value

    def _line(self, *keys: str) -> str:
        return " ".join(self.job.inner(self._text(*keys)).replace("\\\n", " ").split())

    def _picture(self, key: str = "image") -> str:
        return self.content.picture(self.given.get(key, ""), self.job.document)

    def button(self) -> str:
        kind, value = self.given.get("type", ""), self._text("link")
        if _TEMPLATE_ITSELF.search(value):
            self.job.note(Fate.DEMO, f"the button that leads to {quoted(value)}", value)
            return ""
        if self.given.get("link") and not value:
            return ""
        usual, target = typed_link(self.content.types, kind, self.job.shield.release(value))
        is_contact = kind in ("email", "phone")
        label = self._line("text") or myst.escape(value if is_contact else usual)
        label = label or self._line("tooltip") or myst.escape(value)
        if value and not target and myst.plain(label) != value and not re.search(r"\d{3}", label):
            label = f"{label}: {myst.escape(value)}"
        shown = self.job.shield.hold(myst.link(label, target))
        return f"{_BUTTON}{shown}{_BUTTON}" if label and (value or "text" in self.given) else ""

    def figure(self) -> str:
        source, caption, job = self._picture(), self._text("caption"), self.job
        link, width = from_root(self.given.get("link", "")), self.given.get("width", "")
        if not source:
            return "" if self.given.get("image") else job.block(job.inner(caption))
        if link and link != source:
            image = job.shield.release(job.image(source, myst.plain(self._line("caption")), width))
            return job.block(myst.link(image, link)) + job.block(self._line("caption"))
        return job.figure(source, caption) if caption else job.block(job.image(source, "", width))

    def feature(self) -> str:
        title, picture = self._line("title", "headline", "heading"), self._picture()
        text = without_headings(level_headings(self.job.inner(self.given.get("text", "")), 2))
        link = from_root(self.given.get("link", ""))
        if link and not myst.LINK.search(text):  # only the old picture led there
            text = myst.join_blocks(text, myst.link(title or myst.escape(link), link))
        if not (title or picture or text):
            return ""
        return self.job.block(myst.directive("band", title, {"image": picture}, text))

    def card(self) -> str:
        job, link = self.job, from_root(self.given.get("link") or self.given.get("url", ""))
        title, subtitle = self._line("title", "heading", "name"), self._line("subtitle")
        texts = [self._text("description", "text", "excerpt"), *self._numbered("row")]
        body = myst.join_blocks(
            job.shield.release(job.image(self._picture())),
            f"**{myst.link(title, link)}**" if title else myst.text_link(link, link),
            subtitle,
            *(without_headings(job.inner(text)) for text in texts),
            myst.escape(self.given.get("tags", "")),
        )
        card = job.shield.hold(myst.directive("grid-item-card", body=body))
        return f"\n\n{_CARD}{card}{_CARD}\n\n" if body else ""

    def _numbered(self, name: str) -> list[str]:
        return [value for key, value in self.given.items() if re.fullmatch(rf"{name}\d+", key)]

    def alert(self) -> str:
        return self.job.admonition(self.given.get("type", ""), self.given.get("content", ""))

    def gallery(self) -> str:
        """Write the gallery of older versions, whose parameters are numbered."""
        pictures = []
        for number in (key[5:] for key in self.given if re.fullmatch(r"image\d+", key)):
            if source := self._picture(f"image{number}"):
                image = self.job.image(source, myst.plain(self._line(f"tooltip{number}")))
                link = from_root(self.given.get(f"link{number}", ""))
                pictures.append(myst.link(self.job.shield.release(image), link))
        return self._gallery_of(pictures)

    def _gallery_of(self, pictures: list[str]) -> str:
        body = myst.join_blocks(*pictures)
        return self.job.block(myst.directive("gallery", body=body)) if body else ""

    def layout(self) -> str:
        """Write pictures as a gallery, plain columns as columns, and anything else in turn."""
        keys = [key for key in self.given if key not in ("style", "flip", "clear", "spaced")]
        text = myst.join_blocks(*(textwrap.dedent(self.given[key]) for key in keys))
        finished = _FIGURE.sub(
            lambda found: f"!{myst.link('', found[1])} {found[2]}", self.job.shield.release(text)
        )
        parts = [part.strip() for part in re.split(r"\n\s*\n", finished) if part.strip()]
        if all(map(_HTML_IMAGE.fullmatch, parts)):
            parts = [self.job.inner(part) for part in parts]
        if len(parts) > 1 and all(re.match(r"\[?!\[[^\n]*$", part) for part in parts):
            return self._gallery_of(parts)
        if len(keys) > 1 and not re.search(rf"(?m)^\s*#|<h\d|:::|{_CARD}", finished):
            return self._columns([self.job.inner(self.given[key]) for key in keys])
        return f"\n\n{text}\n\n"

    def _columns(self, texts: list[str]) -> str:
        columns = [myst.directive("grid-item", body=text) for text in texts if text]
        if len(columns) < 2:
            return self.job.block("".join(texts))
        widths, body = (
            f"1 1 {min(len(columns), 4)} {min(len(columns), 4)}",
            myst.join_blocks(*columns),
        )
        return self.job.block(myst.directive("grid", widths, {"gutter": "3"}, body))
