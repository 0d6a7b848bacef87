"""Small pieces of MyST: finding them, and reading them as plain text.

The writers of ``starter.markdown`` are offered here too, so that an importer needs one name.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt

from scholarfolio.importers.markup.shield import Shield
from scholarfolio.starter.markdown import FLAG as FLAG
from scholarfolio.starter.markdown import directive as directive
from scholarfolio.starter.markdown import escape as escape
from scholarfolio.starter.markdown import join_blocks as join_blocks
from scholarfolio.starter.markdown import link as link
from scholarfolio.starter.markdown import text_link as text_link

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])

_LABEL = r"(?:\\.|[^\[\]\\]|\[(?:\\.|[^\[\]\\])*\])*"
LINK = re.compile(
    rf"(?<!\\)(?P<image>!?)\[(?P<label>{_LABEL})\]"
    r"\(\s*(?:<(?P<enclosed>[^<>\n]*)>|(?P<bare>(?:[^()\n]|\([^()\n]*\))*?))"
    r"""(?P<title>\s+(?:"[^"\n]*"|'[^'\n]*'))?\s*\)(?P<size>\{width=\w+%?\})?"""
)


def target_of(found: re.Match[str]) -> str:
    return unescape(found["enclosed"] or found["bare"] or "").strip()


def unescape(text: str) -> str:
    return re.sub(r"\\([^\w\s]|_)", r"\1", text)


def plain(markdown: str) -> str:
    """Return the words alone, on one line. Formulas stay as typed."""
    shield = Shield()
    markdown = re.sub(r"\{math\}`([^`]*)`", r"$\1$", markdown)
    words = []
    for token in PARSER.parseInline(shield.hold_formulas(markdown))[0].children or ():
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
    tokens = PARSER.parse(text)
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
