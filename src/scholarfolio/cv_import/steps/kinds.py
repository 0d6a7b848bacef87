"""Choosing an item's kind of entry, by its headings and then by its own words."""

import re
from collections import Counter
from collections.abc import Sequence

from scholarfolio.cv_import.outcome import Section
from scholarfolio.cv_import.steps.items import Item
from scholarfolio.cv_import.steps.words import CUES, DEGREE, JOB
from scholarfolio.model.entry import ENTRY_KINDS


def kind_of(item: Item, section: Section, topics: Sequence[str]) -> str:
    """Choose among the kinds that an item's heading allows. Return "" if the kind is not clear."""
    kinds = [topic for topic in topics if topic in ENTRY_KINDS]
    title = " ".join(section.titles[-1:])
    first = item.blocks[0].text.plain[:200]
    opening = " ".join(block.text.plain[:200] for block in item.blocks[:3])
    if kinds[:1] == ["position"] and _opens_with(DEGREE, first) and not JOB.search(first):
        return "education"
    if kinds == ["education"] and re.search(r"(?i)post-?doc", first) and not DEGREE.search(first):
        return "position"
    if kinds[:1] == ["entry"] and re.search(r"(?i)pro[jy]e[ckt]|progett", title):
        kinds.append("grant")
    if {*kinds} == {"grant", "award"} and re.match(r"(?i)[^,;:]*\b(?:award|prize|medal)\b", first):
        return "award"
    is_open = not topics or len(kinds) > 2 or (kinds == ["entry"] and "activit" in title.lower())
    allowed = [kind for kind in CUES if kind in kinds or is_open]
    cued = (k for text in (first, opening) for k in allowed if re.search(CUES[k], text, re.I))
    return next(cued, "award" if {*kinds} == {"grant", "award"} else next(iter(kinds), ""))


def usual_kind(items: Sequence[Item], section: Section) -> tuple[str, ...]:
    """Return the kind that most items under an unknown heading have by their words, if any."""
    counts = Counter(kind_of(item, section, ()) for item in items)
    return tuple(kind for kind, count in counts.items() if kind and count > max(1, len(items) / 2))


def _opens_with(words: re.Pattern[str], line: str) -> bool:
    return any(words.match(cell.strip()) for cell in re.split(r"\t|(?<=\d): ", line)[:2])
