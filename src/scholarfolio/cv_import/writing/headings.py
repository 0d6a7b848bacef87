"""Writing a CV's headings above those of its sections that have something to show."""

import re
from collections.abc import Callable, Iterator, Sequence

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.outcome import ReadSection
from scholarfolio.starter.markdown import as_markdown

_SMALL_WORDS = re.compile(
    r"(?i)and|of|in|for|the|to|at|on|as|an?|et|de|des|du|und|y|e|en|with|work"
)


def under_headings(
    sections: Sequence[ReadSection], content: Callable[[ReadSection], list[str]], language: str
) -> Iterator[str]:
    """Give each section's blocks of Markdown, after its headings that were not yet given."""
    shown: tuple[str, ...] = ()
    for section in sections:
        titles = section.section.titles
        if not (blocks := content(section)):
            continue
        for depth, title in enumerate(titles, 1):
            if titles[:depth] != shown[:depth]:
                yield f"{'#' * min(depth + 1, 6)} {as_markdown(in_usual_case(title, language))}"
        shown = titles
        yield from blocks


def in_usual_case(title: str, language: str) -> str:
    """Undo the capitals or small letters that only styled a heading. An acronym keeps its own."""
    if title.replace(" and ", "").isupper():
        title = re.sub(r"[^\W\d_]+", lambda word: _in_small_letters(word[0], language), title)
    return title[:1].upper() + title[1:]


def _in_small_letters(word: str, language: str) -> str:
    if _SMALL_WORDS.fullmatch(word):
        return word.lower()
    if len(word) < 5 and not topics_of(f"{word} talks").is_whole:
        return "PhD" if word == "PHD" else word
    return word.title() if language in ("de", "en") else word.lower()
