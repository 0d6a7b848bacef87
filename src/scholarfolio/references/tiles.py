"""The words and tint of the tile that stands in for a paper's picture."""

import re
import zlib
from difflib import SequenceMatcher
from typing import NamedTuple

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import PAPER_TYPES, Paper
from scholarfolio.model.text import is_wide

#: A longer name, or one with a longer word, could not be read on a tile.
_LONGEST_NAME, _LONGEST_WORD = 64, 18
_LONGEST_WITH_YEAR = 32
#: The types whose venue is where they appeared, and not a school, a publisher or a book.
_HAVE_VENUES = ("journal", "conference", "preprint", "review", "dataset", "software")
_SHORT = r"(?P<name>[A-Z][a-z]*[A-Z][A-Za-z0-9&/+-]{0,10}?)"
_YEAR = r"[ '’-]*(?:\d\d|\d{4})"
#: Where a venue may give its short name, as in "(NeurIPS)" or "ICML 2020: Vienna".
_GIVEN = re.compile(rf"(?:^|[,(] ?){_SHORT}(?:(?:{_YEAR})?\)|{_YEAR}\b)")
#: A venue or series that is only a short name and a year, as in "CHI '21".
_ONLY_SHORT = re.compile(_SHORT + _YEAR)
#: A track that a short name alone would pass off as the main conference.
_TRACK = re.compile(
    r"\b(workshop|findings|companion|adjunct|abstracts|poster|demo|tutorial|\w+ track"
    r"|(?:doctoral|student)(?: research)? \w+|(?:tiny|short|late.breaking) \w+)",
    re.IGNORECASE,
)
#: What proceedings put before and after a conference's name.
_EDITION = re.compile(
    r"^(in:? )?(proc(eedings?|\.) (of )?)?(the )?(\d{4} )?(\d+(st|nd|rd|th) (?!century))?"
    r"|,? (19|20)\d\d$",
    re.IGNORECASE,
)
#: How far, in degrees, a tile's hue may be turned from the accent's.
_TURNS = (-60, -30, 0, 30, 60)


class Tile(NamedTuple):
    name: str
    year: str  #: "" if the name holds the year, or leaves no room
    letters: int  #: how many Latin letters wide a line of the name is
    hue: int  #: the same for all papers of one venue


def tile_of(paper: Paper, labels: Labels) -> Tile:
    """Name a paper's venue as it was typed, or else its type. No abbreviation is made up."""
    name = paper.abbr or _venue_name(paper) or labels(PAPER_TYPES[paper.type].name)
    year = "" if paper.is_unpublished else str(paper.year or "")
    stem = re.sub(r"[\W\d]", "", name).casefold()
    turn = _TURNS[zlib.crc32(stem.encode()) % len(_TURNS)]
    capitals = max(sum(map(str.isupper, word)) for word in name.split(" "))  # which are wider
    letters = max(_longest_word(name) + capitals // 2, round(1.9 * _width(name) ** 0.5))
    has_room = year not in name and _width(name) <= _LONGEST_WITH_YEAR
    return Tile(name, year if has_room else "", letters, turn)


def _venue_name(paper: Paper) -> str:
    """Return a short, true name of the venue, or "" if none fits or the paper is not there yet."""
    if paper.is_unpublished or paper.type not in _HAVE_VENUES:
        return ""
    name = paper.venue.plain
    if short := _short_name(paper):
        track = _TRACK.search(name) if paper.type == "conference" else None
        name = f"{short} {track[0].title()}" if track else short
    elif paper.type == "conference":
        name = _EDITION.sub("", name)
    fits = _width(name) <= _LONGEST_NAME and _longest_word(name) <= _LONGEST_WORD
    return name if fits else ""


def _short_name(paper: Paper) -> str:
    """Return the short name that was typed with a venue, and not a publisher's or a state's."""
    venue, series = paper.venue.plain, paper.series if paper.type == "conference" else ""
    if alone := _ONLY_SHORT.fullmatch(venue) or _ONLY_SHORT.fullmatch(series):
        return alone["name"]
    found = (each["name"] for each in _GIVEN.finditer(venue))
    return next((name for name in found if _stands_for(name, venue.replace(name, " "))), "")


def _stands_for(short: str, name: str) -> bool:
    """Tell whether most capitals of a short name start words of the long one, in their order."""
    capitals = re.findall("[A-Z]", short)
    initials = re.findall(r"\b[^\W\d]", name.upper())
    matcher = SequenceMatcher(None, capitals, initials)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    return len(short) > 2 and 4 * shared >= 3 * len(capitals)


def _longest_word(name: str) -> int:
    """Measure the longest run in which no line can break. Wide scripts break anywhere."""
    narrow = "".join(" " if is_wide(letter) else letter for letter in name)
    return max(map(len, re.split(r"[\s-]", narrow)))


def _width(name: str) -> int:
    return len(name) + sum(map(is_wide, name))
