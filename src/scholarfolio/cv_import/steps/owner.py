"""Whose CV it is: finding the name in the CV's head."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps import words
from scholarfolio.model.slugs import without_accents
from scholarfolio.model.styled_text import StyledText

#: What a document calls itself.
DOCUMENT_TITLE = re.compile(
    r"(?i)\b(?:(?:academic|short|full) )?(?:curr[ií]culum[ -]+vit(?:ae|æ|a)|c\.?v\b\.?|r[eé]sum[eé]"
    r"|lebenslauf|vitae?\b|home ?page)(?: (?:of|for|de|von)\b)?"
)
_DATE_OF_FILE = re.compile(
    r"(?i)(?:last |date )?(?:updated?|revised(?! and)|prepared|modified|as of|stand(?=:)"
    r"|copyright|©"
    r"|mise? à jour)(?![a-z])"
)
WIDE_LETTER = r"[\u3040-\u9fff\uac00-\ud7af]"
_AROUND_A_NAME = re.compile(
    r"(?i)^(?:(?:full )?name|nom|nombre) ?: ?|\b(?:prof(?:essor)?|dr\.?-ing|dipl\.?-\w+|habil|dr"
    r"|mrs?|ms|phil|rer|nat)\b\.? ?"
    r"|,.*| (?:ph\.? ?d|m\.?d|m\.?sc?|m\.a|mph)\b.*|\([^()]*\)|[“\"][^“”\"]*[”\"]|['’]s\b"
)
_PARTS_OF_A_LINE = re.compile(r"[\t\n]| [|•·–—-] | {3,}")


@dataclass(frozen=True)
class Owner:
    """What is known of a whole CV while its items are read."""

    name: str
    language: str  #: the CV's own
    site_language: str  #: that of the site which its entries will join

    def is_named_in(self, text: str) -> bool:
        family = _folded(self.name).split()[-1:]
        return bool(family and re.search(rf"\b{re.escape(family[0])}\b", _folded(text)))


def is_date_of_file(line: str) -> bool:
    """Tell whether a line only says when the document was made, as "Updated May 2024" does."""
    label = _DATE_OF_FILE.match(line)
    return bool(label and len(re.findall(r"[^\W\d]+", line[label.end() :])) < 4)


def find_name(head: Sequence[Block], blocks: Sequence[Block]) -> str:
    """Choose the line of the head that is largest, first, and most often named further down."""
    whole = _folded(" ".join(block.text.plain for block in blocks))
    scores: dict[str, float] = {}
    for number, block in enumerate(head[:25]):
        for cell in block.cells:
            if cell.field == "name":
                typed = re.sub(
                    r"^([^\s,]+), ([^.,]+)$", r"\2 \1", " ".join(cell.text.plain.split())
                )
                return name_in(typed) or typed
            for name in filter(None, map(name_in, _names_and_links(cell.text))):
                mentions = min(whole.count(_folded(name).split()[-1]) - 1, 3)
                is_labelled = re.match(r"(?i)(?:full )?name\b", block.text.plain)
                score = 4 * min(block.size, 2) + 2 * bool(block.level or is_labelled) - number / 2
                scores.setdefault(name, score + mentions + cell.text.share("bold"))
    return max(scores, key=scores.__getitem__, default="")


def _names_and_links(text: StyledText) -> list[str]:
    """Split a line at its bars and dashes, and where a link starts."""
    lines = (groupby(line.runs(), lambda run: run[1].url) for line in text.split(_PARTS_OF_A_LINE))
    return ["".join(words for words, _ in runs) for line in lines for _, runs in line]


def name_in(line: str) -> str:
    """Return the name that a line is, without titles and degrees, or ""."""
    name = " ".join(_AROUND_A_NAME.sub("", DOCUMENT_TITLE.sub("", line).strip(" :–—-|(")).split())
    if re.fullmatch(f"(?:{WIDE_LETTER} ?){{2,6}}", name):
        return "" if topics_of(name).is_whole else name
    name = re.sub(f" ?{WIDE_LETTER}+", "", name).strip()
    if not re.fullmatch(r"[^\W\d][\w.'’-]*(?: [^\W\d][\w.'’-]*){1,5}", name) or re.search(
        r"\d", name
    ):
        return ""
    if (
        words.ORGANIZATION.search(name)
        or words.JOB.search(name)
        or topics_of(name).is_whole
        or words.is_region(name, "en")
    ):
        return ""
    if name.islower():
        return name.title() if len(name.split()) < 4 else ""
    if not (name[0].isupper() and name.split()[-1][0].isupper()):
        return ""
    return " ".join(
        word.title() if word.isupper() and (len(word) > 2 or name.isupper()) else word
        for word in name.split()
    )


def _folded(text: str) -> str:
    return without_accents(text.casefold())
