"""Finding referees who have no heading, or one that is not known, by their contacts."""

import re
from collections.abc import Sequence

from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps.owner import Owner
from scholarfolio.cv_import.steps.private_words import EMAIL, PHONE
from scholarfolio.cv_import.steps.words import JOB, names_institution
from scholarfolio.sources.years import MODERN_YEAR

#: The most lines from a referee's name to an email address or a phone number.
_LONGEST_CARD = 7
_TITLE = re.compile(r"(?:(?:Assoc\w*|Asst|A|Prof\w*|Dr|Rev|Mr|Mr?s|Sir|Dame)[./ ]{1,2})+(?=[A-Z])")
_NAME = re.compile(r"[^\W\d_a-z][\w.'’-]{0,30}(?: (?:[a-z]{2,3} ){0,2}[^\W\d_a-z][\w.'’-]*){1,3}")
#: Not the postcode of "Sydney NSW 2006" or the number of "2011 Campus Drive".
_YEAR = re.compile(rf"(?<![A-Z]{{3}} )(?<![\w-]){MODERN_YEAR}\b(?! \w+ (?:Street|Road|Drive|Ave))")


def split_referees(blocks: Sequence[Block], owner: Owner) -> tuple[list[Block], list[Block]]:
    """Part a section's own blocks from the undated lines that name people and how to reach them."""
    cards: set[int] = set()
    start, is_reached = None, False
    for number, block in enumerate(blocks):
        text, contacts = PHONE.subn("", EMAIL.sub("+1 555 555 5555", block.text.plain))
        is_far = start is not None and number - start > _LONGEST_CARD
        if block.paper or _YEAR.search(text) or is_far or (is_reached and block.is_spaced):
            start, is_reached = None, False
        is_name = _opens_with_name(text, owner) and not (block.paper or _YEAR.search(text))
        if is_name and (start is None or block.is_spaced or _TITLE.match(text)):
            start, is_reached = number, False
        is_reached = start is not None and (is_reached or contacts > 0)
        if start is not None and is_reached:
            cards.update(range(start, number + 1))
    return [b for n, b in enumerate(blocks) if n not in cards], [blocks[n] for n in sorted(cards)]


def _opens_with_name(text: str, owner: Owner) -> bool:
    opening = re.split(r"[,\t\n(|]| [–—-] ", text[:100])[0].strip()
    if owner.name and owner.is_named_in(opening):
        return False
    title = _TITLE.match(opening)
    name = opening[title.end() :] if title else opening
    return bool(title or _NAME.fullmatch(name)) and not (
        names_institution(name) or JOB.search(name)
    )
