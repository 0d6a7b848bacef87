"""The headings and entries of a user's page, beside which something new may stand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin

from scholarfolio.content.reading.frontmatter import read_front_matter
from scholarfolio.content.reading.hiding.comments import find_comments
from scholarfolio.content.reading.hiding.fences import with_mended_passages
from scholarfolio.importers.markup import myst
from scholarfolio.model.entry import Entry
from scholarfolio.model.slugs import slugify
from scholarfolio.page_edit.front_matter import front_matter

_CONTAINER = re.compile(r"(?i)<(/?)(?:div|details|section|aside|template|noscript)\b")
#: A label, attributes or a comment, which belongs to the block below.
_LABEL = re.compile(r"\(.*\)=|\{.*\}\s*$|%|<!--.*-->\s*$")
_TEXT_BLOCKS = ("paragraph_open", "bullet_list_open", "ordered_list_open")
_ENDS_OPENING = ("heading_open", "hr", "fence", "colon_fence")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]{1,40}\1:?\s*")  # it serves as a heading
#: The start of a picture, a table's row or a footnote's text.
_NO_TEXT = re.compile(r"\s*(?:\[?!\[|\||\[\^.*\]:|\{.*\}\s*$)")


class TypedEntry(NamedTuple):
    """An entry that stands outside every other directive."""

    entry: Entry
    start: int  #: the number of lines before it and its label
    end: int


@dataclass(eq=False)
class Stretch:
    """A heading and the lines up to the next heading. A page starts with one of level 0."""

    level: int
    slugs: tuple[str, ...]  #: of the headings that it stands under, and last its own
    start: int
    end: int = 0
    entries: list[TypedEntry] = field(default_factory=list)
    has_list: bool = False  #: it shows entries that are typed elsewhere


def heading_slug(markdown: str) -> str:
    return slugify(myst.plain(markdown).replace("&", " and "))


def read_outline(lines: Sequence[str], entries: Mapping[int, Entry]) -> list[Stretch]:
    """Part a page into stretches. ``entries`` has the page's entries by their line."""
    tokens, end = _top_blocks(_without_hidden_text(lines))
    stretches = [Stretch(0, (), 0)]
    above: list[Stretch] = []
    for token, first, last in tokens:
        start = first
        while start and _LABEL.match(lines[start - 1]):
            start -= 1
        if token.type == "heading_open":
            above = [each for each in above if each.level < int(token.tag[1])]
            slugs = (*(each.slugs[-1] for each in above), heading_slug(token.content))
            stretches[-1].end = start
            above.append(Stretch(int(token.tag[1]), slugs, start))
            stretches.append(above[-1])
        elif first + 1 in entries:
            stretches[-1].entries.append(TypedEntry(entries[first + 1], start, last))
        elif token.info.strip().startswith("{entries}"):
            stretches[-1].has_list = True
    stretches[-1].end = end
    return stretches


def opening_text(lines: Sequence[str]) -> tuple[int, set[int]] | None:
    """Find the paragraphs and lists that stand before a page's first section, rule or directive.

    Return the number of lines before them, and the numbers of their lines, from 0. Comments,
    pictures and HTML among them are passed over. Return None if a comment would lose one end.
    """
    place, numbers = front_matter(lines).length, set[int]()
    before = _without_hidden_text(lines).split("\n")
    shown = [re.sub(r"^(?:%.*|\(.*\)=)$", "", line) for line in before]
    for token, start, end in _top_blocks("\n".join(shown))[0]:
        if token.tag == "h1" and not numbers:
            place = end
        elif token.info.strip().startswith(("{image}", "{figure}")):
            continue
        elif token.type in _ENDS_OPENING or _BOLD_LINE.fullmatch(shown[start]):
            break
        elif token.type in _TEXT_BLOCKS:
            own = (n for n in range(start, min(end, len(shown))) if shown[n].strip())
            numbers |= {n for n in own if not _NO_TEXT.match(shown[n])}
    between = range(min(numbers, default=0), max(numbers, default=0))
    numbers |= {n for n in between if not lines[n].strip() and n + 1 in numbers}
    kept = [n for n in range(len(lines)) if n not in numbers]
    after = _without_hidden_text([lines[n] for n in kept])
    is_safe = after.split() == [
        word for n in kept for each in before[n : n + 1] for word in each.split()
    ]
    return (min(numbers, default=place), numbers) if is_safe else None


def _without_hidden_text(lines: Sequence[str]) -> str:
    """Blank front matter and comments, keeping each line's number. An open comment ends a page."""
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines).removeprefix("\ufeff")
    front = read_front_matter(text, "")
    text = "\n" * front.length + text.split("\n", front.length)[-1]
    pieces, position = [], 0
    for comment in find_comments(text):
        pieces.append(text[position : comment.start])
        pieces.append("\n" * text.count("\n", comment.start, comment.end) * comment.is_closed)
        position = comment.end
    return with_mended_passages("".join([*pieces, text[position:]]))[0]


def _top_blocks(text: str) -> tuple[list[tuple[Token, int, int]], int]:
    """List the blocks outside all others with their lines, and find where the page can go on."""
    count = text.count("\n")
    # A block that is never closed takes in whatever follows it, such as this last paragraph.
    tokens = MarkdownIt().use(colon_fence_plugin).disable("inline").parse(f"{text}\n\nEnd\n")
    blocks, depth, opening = [], 0, 0
    for token, start, end in _with_lines(tokens):
        if not depth:
            opening = start
            blocks += [(token, start, end)] * (end <= count + 2)
        if token.type == "html_block":
            tags = _CONTAINER.findall(token.content)
            depth = max(0, depth + len(tags) - 2 * tags.count("/"))
    return blocks, min(opening, count)


def _with_lines(tokens: Sequence[Token]) -> Iterator[tuple[Token, int, int]]:
    for number, token in enumerate(tokens):
        if token.map and not token.level:
            if token.type == "heading_open":
                token.content = tokens[number + 1].content
            yield token, token.map[0], token.map[1]
