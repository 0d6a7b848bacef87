"""Names reduced to what matters in telling whether two of them are one person's."""

import re
from functools import lru_cache
from typing import NamedTuple

from scholarfolio.model.accents import PLAIN_LETTERS, without_accents
from scholarfolio.model.paper import Author

_LETTERS = PLAIN_LETTERS | dict.fromkeys(map(ord, "‐‑–−"), "-")
_NOT_NAME = re.compile(
    r"^(?:(?:Prof|Professor|Dr|Mr|Mrs|Ms|Mx|Sir|Dame)\.? )+"
    r"|,? (?:Ph\.?D|[JS]r|II|III|IV)\.?$|, M\.?D\.?$"
)
_NICKNAME = re.compile(r' ?[("“（]([^()"“”（）]+)[)"”）]')


class Spelling(NamedTuple):
    """Folded parts of a name. A given name of one letter is an initial."""

    given: tuple[str, ...]  #: hyphens kept
    family: str  #: letters only
    hyphenated: bool = False  #: its first two initials are those of one name, as in "Y.-H."

    @property
    def exact(self) -> tuple[str, str]:
        """A key that is equal for "Chen-Hsun" and "Chen Hsun", but not for "A. L." and "Al"."""
        pieces = (piece for name in self.given for piece in name.split("-"))
        return "".join(f"{piece}." if is_initial(piece) else piece for piece in pieces), self.family


def is_initial(name: str) -> bool:
    return len(name) == 1 and name < "\u1100"  # One CJK character is a whole name.


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    text = without_accents(text.casefold()).translate(_LETTERS)
    return re.sub(r"[^\w .\u0900-\u0eff-]|[_ʹʻʼ]", "", text)


@lru_cache(maxsize=65536)
def letters(text: str) -> str:
    return re.sub(r"[ .-]", "", fold(text))


def spelling(given: str, family: str) -> Spelling:
    if given and not family.isupper():  # "KC" is two initials, unless the whole name is shouted.
        given = re.sub(r"\b\w{2,3}\b", lambda w: ".".join(w[0]) if w[0].isupper() else w[0], given)
    names = (name.strip("-") for name in re.split(r"[ .]+|(?<=\b\w)-", fold(given)))
    hyphenated = bool(re.match(r"\w\.? ?- ?\w\b", fold(given)))
    return Spelling(tuple(filter(None, names)), letters(family), hyphenated)


def author_spelling(author: Author) -> Spelling:
    if author.display == author.family + author.given:  # CJK, or a name in one piece
        return spelling("", author.display)
    return spelling(_NICKNAME.sub("", author.given), author.family)


def person_spellings(name: str) -> list[Spelling]:
    """Split a profile's name at every place where its family name could start."""
    name = _NOT_NAME.sub("", " ".join(name[:200].split()))
    bare = _NICKNAME.sub("", name)
    family, comma, given = bare.partition(",")
    if comma:
        return [spelling(given, family), spelling("", f"{given} {family}")]
    words = re.sub(r"\.(?=\w\w)", ". ", bare).split()
    found = [spelling(" ".join(words[:n]), " ".join(words[n:])) for n in range(len(words))]
    if len(words) > 1 and re.fullmatch(r"(?:[A-Z]\.?-?){1,3}", words[-1]):  # PubMed's "Okafor AN"
        found.append(spelling(words[-1], " ".join(words[:-1])))
    if nickname := _NICKNAME.search(name):
        found.append(
            spelling(nickname[1], name[nickname.end() :])
            if name[nickname.end() :]
            else spelling("", nickname[1])
        )
    return [each for each in found if each.family]


def family_first_spellings(name: str) -> list[Spelling]:
    """Split a name that has its family name first, and no comma, at every possible place."""
    bare = _NICKNAME.sub("", _NOT_NAME.sub("", " ".join(name[:200].split())))
    words = [] if "," in bare else bare.split()
    return [spelling(" ".join(words[n:]), " ".join(words[:n])) for n in range(1, len(words))]


def agree(one: str, other: str) -> bool:
    """Tell whether two given names can be the same: equal, or one the other's initial."""
    if is_initial(one) or is_initial(other):
        return one[0] == other[0]
    return one.replace("-", "") == other.replace("-", "")


def given_names_agree(one: Spelling, other: Spelling) -> bool:
    """Tell whether two spellings both have given names, which can be one person's."""
    if not (one.given and other.given):
        return False
    return agree(one.given[0], other.given[0]) and middles_agree(one, other)


def middles_agree(one: Spelling, other: Spelling) -> bool:
    """Tell whether the shorter list of middle names is found in the longer one, in order."""
    if _lacks_second_part(one, other) or _lacks_second_part(other, one):
        return False
    fewer, more = sorted((_middles(one, other), _middles(other, one)), key=len)
    remaining = iter(more)
    return all(any(agree(name, candidate) for candidate in remaining) for name in fewer)


def _lacks_second_part(name: Spelling, initials: Spelling) -> bool:
    """Tell whether a given name is too short for hyphenated initials, as Yi is for "Y.-H."."""
    if not initials.hyphenated or len(initials.given) < 2 or is_initial(name.given[0]):
        return False
    second = initials.given[1][0]
    if any(piece[0] == second for piece in _middles(name, initials)):
        return False
    # The parts may be run together: "X.-M." is Xiaoming, and "Y.-A." is Yongan.
    syllable = rf"...{second}." if second in "aeiou" else rf".{re.escape(second)}h?[aeiouwy]"
    return not re.search(syllable, name.given[0])


def _middles(name: Spelling, other: Spelling) -> list[str]:
    # Against initials, the "Pierre" of "Jean-Pierre" has to answer to the "P." of "J.-P.".
    first = name.given[0].split("-")[1:] if is_initial(other.given[0]) else []
    return [piece for middle in (*first, *name.given[1:]) for piece in middle.split("-") if piece]
