"""What is left of a reference as its fields are taken out, so that no word can be lost."""

import re
from collections.abc import Iterator
from itertools import groupby

from scholarfolio.bibliography.drafts import url_field
from scholarfolio.bibliography.latex.escaping import without_dollar_pairs
from scholarfolio.bibliography.latex.writing import formula, from_plain
from scholarfolio.model.styled_text import PLAIN, Style, StyledText

#: Stands for each character that was taken. It is white space, so it ends a word.
TAKEN = "\x1f"
_JOINTS = " \t\n.,;:|/·•–—-，。、；：" + TAKEN
_BRACKETS = {"(": ")", "[": "]", "<": ">"}
_COMMANDS = {
    "italic": "emph", "bold": "textbf", "small_caps": "textsc",
    "superscript": "textsuperscript", "subscript": "textsubscript",
}  # fmt: skip


class Remainder:
    """A text whose characters keep their places while others are taken."""

    def __init__(self, text: StyledText) -> None:
        #: What patterns search. A formula is one word in it, so that none is cut.
        self.plain = "".join("x" * len(run) if style.math else run for run, style in text.runs())
        self.styles = text.styles
        self._typed = text.plain

    def peek(self, start: int = 0, end: int | None = None) -> StyledText:
        return StyledText(self._typed[start:end], self.styles[start:end])

    def take(self, start: int, end: int) -> StyledText:
        taken = self.peek(start, end)
        self.plain = self.plain[:start] + TAKEN * (end - start) + self.plain[end:]
        self._typed = self._typed[:start] + TAKEN * (end - start) + self._typed[end:]
        return taken

    def take_match(self, pattern: re.Pattern[str], start: int, end: int) -> re.Match[str] | None:
        if found := pattern.search(self.plain, start, end):
            self.take(*found.span())
        return found

    def pieces(self) -> Iterator[StyledText]:
        """Give each stretch that is left and has a word, or a sign that is no punctuation."""
        for piece in self.peek().split(f"[{TAKEN}\n\t]+"):
            if re.search(r"[\w*†‡§¶]", piece.plain):
                yield trimmed(piece)


def trimmed(text: StyledText) -> StyledText:
    """Put a text on one line, without outer punctuation or a bracket that lacks its pair."""
    text = text.replace(r"\s{2,}|[^\S ]", " ")
    for _ in range(4):
        text = text.strip(_JOINTS)
        plain = text.plain
        for opening, closing in _BRACKETS.items():
            surplus = plain.count(opening) - plain.count(closing)
            if plain[:1] == opening and plain.find(closing) == len(plain) - 1:
                text = text[1:-1]
            elif plain[:1] == closing or (plain[:1] == opening and surplus > 0):
                text = text[1:]
            elif plain[-1:] == opening or (plain[-1:] == closing and surplus < 0):
                text = text[:-1]
            else:
                continue
            break
        else:
            break
    return text


def unstyled(text: StyledText) -> StyledText:
    """Leave out the italics and bold with which a CV sets a venue off."""
    styles = (style._replace(italic=False, bold=False) for style in text.styles)
    return StyledText(text.plain, tuple(styles))


def to_latex(text: StyledText, *, links: bool = False) -> str:
    """Write a field's value. Emphasis that covers all of it is the CV's style, and is left out."""
    whole = {name for name in ("italic", "bold", "small_caps") if text.share(name) > 0.9}

    def shown(run: tuple[str, Style]) -> Style:
        url = url_field(run[1].url) if links else ""
        return run[1]._replace(underline=False, url=url, **dict.fromkeys(whole, False))

    runs = (
        groupby(text.runs(), shown) if any(set(text.styles) - {PLAIN}) else [(PLAIN, text.runs())]
    )
    written = (_write("".join(words for words, _ in same), style) for style, same in runs)
    return without_dollar_pairs("".join(written)).strip()


def _write(words: str, style: Style) -> str:
    if style.math:
        return formula(words) or from_plain(words)
    written = from_plain(words)
    if not any(map(str.isalnum, words)) and not (style.superscript or style.subscript):
        return written
    core = inner = written.strip()
    for name, command in _COMMANDS.items():
        inner = f"\\{command}{{{inner}}}" if getattr(style, name) else inner
    if style.url:
        inner = f"\\href{{{style.url}}}{{{inner}}}"
    return written.replace(core, inner, 1) if core else written
