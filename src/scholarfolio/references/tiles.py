"""The words and tint of the tile that stands in for a paper's picture."""

import re
import unicodedata
import zlib
from typing import NamedTuple

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import PAPER_TYPES, Paper

#: A longer name, or one with a longer word, could not be read on a tile.
_LONGEST_NAME, _LONGEST_WORD = 64, 18
#: The types whose venue is where they appeared, and not a school, a publisher or a book.
_HAVE_VENUES = ("journal", "conference", "preprint", "review", "dataset", "software")
_SHORT = r"(?P<name>[A-Z][a-z]*[A-Z][A-Za-z0-9&/+-]{0,10}?)"
_YEAR = r"[ '’-]*(?:\d\d|\d{4})"
#: A short name that the venue itself gives, as in "(NeurIPS)", "CHI '21" or "ICML 2020: Vienna".
_GIVEN = (re.compile(rf"\({_SHORT}(?:{_YEAR})?\)"), re.compile(rf"(?:^|[,(] ?){_SHORT}{_YEAR}\b"))
#: Names in capitals that are those of a publisher, a ranking or a country, and not of a venue.
_OTHER_NAMES = re.compile(
    r"(?:IEEE|ACM|CVF|SIAM|IET|LNCS|CEUR|PMLR|/)+|CCF\b.*|S?SCIE?|EI|JCR|IF|CORE|USA?|UK"
)
#: A track that a short name alone would pass off as the main conference.
_TRACK = re.compile(r"\b(workshop|findings|companion|abstracts|poster|demo)s?\b", re.IGNORECASE)
#: What a conference's proceedings add to its name.
_EDITION = re.compile(
    r"^(in:? )?proc(eedings?|\.)?( of)?( the)?\b|\b\d+ ?(st|nd|rd|th)\b|\b(19|20)\d\d\b|\(.*?\)",
    re.IGNORECASE,
)
#: How far, in degrees, a tile's hue may be turned from the accent's.
_TURNS = (-60, -30, 0, 30, 60)


class Tile(NamedTuple):
    name: str
    year: str  #: "" if the name holds the year
    letters: int  #: how many Latin letters wide a line of the name is
    hue: int  #: the same for all papers of one venue


def tile_of(paper: Paper, labels: Labels) -> Tile:
    """Name a paper's venue as it was typed, or else its type. No abbreviation is made up."""
    name = paper.abbr or _venue_name(paper) or labels(PAPER_TYPES[paper.type].name)
    year = "" if paper.is_unpublished else str(paper.year or "")
    stem = re.sub(r"[\W\d]", "", name).casefold()
    turn = _TURNS[zlib.crc32(stem.encode()) % len(_TURNS)]
    letters = max(_longest_word(name), round(1.9 * _width(name) ** 0.5))
    return Tile(name, "" if year in name else year, letters, turn)


def _venue_name(paper: Paper) -> str:
    """Return a short, true name of the venue, or "" if none fits or the paper is not there yet."""
    if paper.is_unpublished or paper.type not in _HAVE_VENUES:
        return ""
    name, is_meeting = paper.venue.plain, paper.type == "conference"
    typed = (name, paper.series) if is_meeting else (name,)
    found = (each for text in typed for pattern in _GIVEN for each in pattern.finditer(text))
    if given := next((f["name"] for f in found if not _OTHER_NAMES.fullmatch(f["name"])), ""):
        track = _TRACK.search(name)
        return f"{given} {track[1].capitalize()}" if track else given
    name = " ".join((_EDITION.sub(" ", name) if is_meeting else name).split()).strip(" ,:-–")
    fits = _width(name) <= _LONGEST_NAME and _longest_word(name) <= _LONGEST_WORD
    return name if fits else ""


def _longest_word(name: str) -> int:
    """Measure the longest run in which no line can break. Wide scripts break anywhere."""
    narrow = "".join(" " if _is_wide(letter) else letter for letter in name)
    return max(map(len, re.split(r"[\s-]", narrow)))


def _width(name: str) -> int:
    return len(name) + sum(map(_is_wide, name))


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"
