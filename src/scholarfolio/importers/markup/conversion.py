"""One piece of old text on its way to MyST: what the converters of each dialect share."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import unquote

from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

_ADMONITIONS = {
    **{name: name for name in ("note", "tip", "warning", "danger", "important", "caution")},
    "success": "tip",
    "error": "danger",
}
#: A player's address, and the page at which people watch the same thing.
_PLAYERS = [
    (r".*youtube(?:-nocookie)?\.com/embed/([\w-]{11})(\?.*)?", r"https://youtu.be/\1"),
    (r".*player\.vimeo\.com/video/(\d+).*", r"https://vimeo.com/\1"),
]


def is_remote(target: str) -> bool:
    return re.match(r"(?i)(https?:)?//", target) is not None


def enclosed(opening: re.Match[str]) -> tuple[str, int]:
    """Return what an HTML element or a shortcode encloses, and where it ends.

    An unclosed one encloses nothing. The match's groups are a closing tag's "/", the name, the
    arguments, and an empty tag's "/".
    """
    text, depth = opening.string, 1
    if not (opening[1] or opening[4]):
        for found in opening.re.finditer(text, opening.end()):
            if found[2].lower() == opening[2].lower() and not found[4]:
                depth += -1 if found[1] else 1
                if not depth:
                    return text[opening.end() : found.start()], found.end()
    return "", opening.end()


@dataclass
class Conversion:
    """The conversion of one text, with the MyST that either dialect's tags turn into."""

    document: OldPage
    #: Converts text that a tag encloses.
    steps: Callable[[str, "Conversion"], str]
    #: Citation keys -> a role that cites them, or "" if no .bib file has them.
    cite: Callable[[list[str]], str]
    translate: Callable[[str], str]
    shield: myst.Shield = field(default_factory=myst.Shield)
    footnotes: list[str] = field(default_factory=list)

    def inner(self, text: str) -> str:
        """Convert the text that a tag encloses."""
        converted = self.steps(textwrap.dedent(text).strip("\n"), self)
        return self.shield.release(converted).strip()

    def note(self, fate: Fate, message: str, excerpt: str) -> None:
        self.document.note(fate, message, self.shield.release(excerpt))

    def drop(self, excerpt: str, why: str = "has no equivalent") -> str:
        """Report an excerpt as left out, and return the nothing that replaces it."""
        self.note(Fate.LOST, f"{quoted(self.shield.release(excerpt))} {why}", excerpt)
        return ""

    def block(self, text: str) -> str:
        """Set finished MyST aside, as a block of its own."""
        return f"\n\n{self.shield.hold(text)}\n\n" if text else ""

    def code(self, code: str, language: str = "") -> str:
        code = textwrap.dedent(self.shield.release(code)).strip("\n")
        fence = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
        return self.block(f"{fence}{language}\n{code.rstrip()}\n{fence}")

    def image(self, source: str, alt: str = "", width: str = "") -> str:
        size = re.fullmatch(r"(\d+)(px|%|em)?", width.strip())
        attributes = f"{{width={size[1]}{size[2] or 'px'}}}" if size and size[2] != "%" else ""
        label = myst.escape(" ".join(alt.split()))
        return self.shield.hold(f"!{myst.link(label, source)}{attributes}") if source else ""

    def figure(self, source: str, caption: str = "", alt: str = "") -> str:
        caption = " ".join(self.inner(caption).split())
        if caption and source and not is_remote(source):
            return self.block(myst.directive("figure", source, {"alt": alt}, caption))
        return self.block(self.image(source, alt)) + self.block(caption)

    def gallery(self, pictures: list[tuple[str, str]], caption: str = "") -> str:
        """Write a gallery, from each picture's source and caption."""
        images = (self.image(source, myst.plain(self.inner(words))) for source, words in pictures)
        body = self.shield.release("\n\n".join(filter(None, images)))
        shown = self.block(myst.directive("gallery", body=body)) if body else ""
        return shown + self.block(self.inner(caption))

    def embed(self, source: str, label: str = "") -> str:
        """Write a link in place of a player or frame, since a page loads nothing from elsewhere."""
        source = f"https:{source}" if source.startswith("//") else source
        for player, page in _PLAYERS:
            if found := re.fullmatch(player, source):
                source, label = found.expand(page), label or "Video"
        name = source.split("/")[2] if is_remote(source) else unquote(source.rpartition("/")[2])
        return self.block(myst.text_link(self.translate(label) or name, source)) if source else ""

    def admonition(self, kind: str, body: str, title: str = "") -> str:
        if not (body := self.inner(body)) and not title:
            return ""
        name = _ADMONITIONS.get(kind.lower(), "note")
        heading = self.inner(title)
        if title and body:
            return self.block(myst.directive("admonition", heading, {"class": name}, body))
        return self.block(myst.directive(name, body=body or heading))

    def dropdown(self, title: str, body: str) -> str:
        title = self.inner(title) or self.translate("Details")
        return self.block(myst.directive("dropdown", title, body=self.inner(body)))

    def citation(self, keys: list[str], excerpt: str) -> str:
        if role := self.cite(keys):
            return self.shield.hold(role)
        self.note(Fate.LOST, f"no .bib file has {quoted(', '.join(keys))} to cite", excerpt)
        return self.shield.hold(myst.escape(f"[{', '.join(keys)}]"))

    def footnote(self, text: str) -> str:
        self.footnotes.append(" ".join(self.inner(text).split()))
        return f"[^note-{len(self.footnotes)}]"
