"""Small pieces of MyST: finding them, reading them as plain text, and shielding them from change.

The writers of ``starter.markdown`` are offered here too, so that an importer needs one name.
"""

import re
import textwrap
from collections.abc import Callable

from markdown_it import MarkdownIt

from scholarfolio.maths.delimiters import rewrite
from scholarfolio.starter.markdown import FLAG as FLAG
from scholarfolio.starter.markdown import directive as directive
from scholarfolio.starter.markdown import escape as escape
from scholarfolio.starter.markdown import join_blocks as join_blocks
from scholarfolio.starter.markdown import link as link
from scholarfolio.starter.markdown import text_link as text_link

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
#: It finds a text's blocks, and leaves their words unparsed.
BLOCK_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
#: A text that means the same in every dialect, unless it starts a block. Most names are such.
ONLY_WORDS = re.compile(r"(?:[^\W_]|[ ,.'’-])*+")

_LABEL = r"(?:\\.|[^\[\]\\]|\[(?:\\.|[^\[\]\\])*\])*"
LINK = re.compile(
    rf"(?<!\\)(?P<image>!?)\[(?P<label>{_LABEL})\]"
    r"\(\s*(?:<(?P<enclosed>[^<>\n]*)>|(?P<bare>(?:[^()\n]|\([^()\n]*\))*?))"
    r"""(?P<title>\s+(?:"[^"\n]*"|'[^'\n]*'))?\s*\)(?P<size>\{width=\w+%?\})?"""
)
# Unicode reserves these two for a program's internal use.
_TOKEN = re.compile("\ufdd0(\\d+)\ufdd1")
_MARGIN = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_FENCED = re.compile(
    r"^(?P<margin>[ \t]*)(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?P<info>[^\n]*)\n"
    r"(?P<code>.*?)(?:^[ \t]*(?P=fence)[`~]*[ \t]*$|\Z)",
    re.S | re.M,
)
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\1(?!`)")


class Shield:
    """A store of finished text, each piece of which a token stands in for until it is released."""

    def __init__(self) -> None:
        self._held: list[str] = []

    def hold(self, text: str) -> str:
        self._held.append(self.release(text))
        return f"\ufdd0{len(self._held) - 1}\ufdd1"

    def hold_all(self, pattern: re.Pattern[str], text: str) -> str:
        return pattern.sub(lambda found: self.hold(found[0]), text)

    def hold_formulas(self, text: str) -> str:
        """Set aside each formula that the built site will find."""
        return rewrite(text, str, lambda typed, _: self.hold(typed))

    def hold_code(self, text: str, language: Callable[[str], str] = str) -> str:
        def fenced(found: re.Match[str]) -> str:
            margin, fence = found["margin"], found["fence"]
            code = re.sub(rf"(?m)^{margin}", "", found["code"]).rstrip("\n")
            return margin + self.hold(f"{fence}{language(found['info'].strip())}\n{code}\n{fence}")

        return self.hold_all(_CODE_SPAN, _FENCED.sub(fenced, text))

    def release(self, text: str) -> str:
        def restore(found: re.Match[str]) -> str:
            if int(found[1]) >= len(self._held):
                return ""
            first, newline, rest = self._held[int(found[1])].partition("\n")
            margin = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if rest and _MARGIN.fullmatch(margin):  # stay inside a list item or a quotation
                margin = re.sub(r"[^>\s]", " ", margin)
                rest = textwrap.indent(rest, margin, (lambda _: True) if ">" in margin else None)
            return first + newline + rest

        return _TOKEN.sub(restore, text)


def target_of(found: re.Match[str]) -> str:
    return unescape(found["enclosed"] or found["bare"] or "").strip()


def unescape(text: str) -> str:
    return re.sub(r"\\([^\w\s]|_)", r"\1", text)


def plain(markdown: str) -> str:
    """Return the words alone, on one line. Formulas stay as typed."""
    if ONLY_WORDS.fullmatch(markdown):
        return " ".join(markdown.split())
    shield = Shield()
    markdown = re.sub(r"\{math\}`([^`]*)`", r"$\1$", markdown)
    words = []
    for token in _PARSER.parseInline(shield.hold_formulas(markdown))[0].children or ():
        if token.type in ("text", "code_inline"):
            words.append(token.content)
        elif token.type.endswith("break") or token.content.startswith("<br"):
            words.append(" ")
    return " ".join(shield.release("".join(words)).split())


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Change a text everywhere but in its code and formulas."""
    shield = Shield()
    return shield.release(change(shield.hold_formulas(shield.hold_code(text))))


def headings(text: str) -> list[tuple[int, str]]:
    """List the level and the words of each heading that is not inside another block."""
    tokens = BLOCK_PARSER.parse(text)
    return [
        (int(token.tag[1]), tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0
    ]


def split_links(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Take out the lines that hold nothing but links, as (label, target) pairs."""
    links: list[tuple[str, str]] = []

    def take(line: re.Match[str]) -> str:
        found = list(LINK.finditer(line[0]))
        if not found or any("![" in item[0] for item in found):
            return line[0]
        if LINK.sub("", line[0]).strip(" \\|/,.;·•[]()*\n") or re.match(r"\s*\* ", line[0]):
            return line[0]
        links.extend((plain(item["label"]).strip("[] "), target_of(item)) for item in found)
        return ""

    # Whole paragraphs only: a sentence may wrap so that a link stands alone on its line.
    rest = outside_code(text, lambda prose: re.sub(r"(?:[^\n]+\n?)+", take, prose))
    return re.sub(r"\n{3,}", "\n\n", rest).strip("\n") if links else text, links
