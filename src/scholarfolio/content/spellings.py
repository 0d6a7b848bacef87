"""Telling whether two spellings are one person's name, and which of the site's people that is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from scholarfolio.model.paper import Author
from scholarfolio.model.person import Person
from scholarfolio.model.slugs import PLAIN_LETTERS, without_accents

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
def _folded(text: str) -> str:
    """Put a name in lower case, with no accents and no punctuation but "." and "-"."""
    text = without_accents(text.casefold()).translate(_LETTERS)
    return re.sub(r"[^\w .\u0900-\u0eff-]|[_ʹʻʼ]", "", text)


@lru_cache(maxsize=65536)
def letters(text: str) -> str:
    """Reduce a name to its bare letters, so that "Chen-Hsun" equals "Chen Hsun"."""
    return re.sub(r"[ .-]", "", _folded(text))


def spelling(given: str, family: str) -> Spelling:
    if given and not family.isupper():  # "KC" is two initials, unless the whole name is shouted.
        given = re.sub(r"\b\w{2,3}\b", lambda w: ".".join(w[0]) if w[0].isupper() else w[0], given)
    names = (name.strip("-") for name in re.split(r"[ .]+|(?<=\b\w)-", _folded(given)))
    hyphenated = bool(re.match(r"\w\.? ?- ?\w\b", _folded(given)))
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


class NameIndex:
    """The site's people by family name, so that ruling out an author takes one look-up."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.names = {person.id: person.name for person in people}
        self._exact: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._families: dict[str, dict[str, list[Spelling]]] = defaultdict(dict)
        self._loose: dict[str, list[tuple[str, Spelling]]] = defaultdict(list)
        self._fits: dict[tuple[str, str], tuple[int, list[str]] | None] = {}
        self._resembled: dict[tuple[str, str], set[str]] = {}
        for person in people:
            for name in filter(None, (person.name, person.native_name, *person.aliases)):
                for each in person_spellings(name):
                    self._add(person.id, each)
        self._known = {family for _, family in self._exact}

    def _add(self, id: str, name: Spelling) -> None:
        self._exact[name.exact][id] = None
        if name.given:
            self._families[name.family].setdefault(id, []).append(name)
            self._loose[_loosely(name.family)].append((id, name))

    def namesakes(self, author: Author) -> set[str]:
        """Return the ids of the people who have an author's family name."""
        return set(self._families.get(letters(author.family), ()))

    def run_together(self, author: Author) -> bool:
        """Tell whether "Ada Okafor, Wen Li" or the like was read as one name, and has ours."""
        halves = author.family, author.given
        if " " not in author.family or " " not in author.given:
            return False
        return not self.fit(author) and any(("", letters(half)) in self._exact for half in halves)

    def fit(self, author: Author) -> tuple[int, list[str]] | None:
        """Return how loosely a name fits, where 0 is exactly, and the ids of the people it fits."""
        is_cjk = author.display == author.family + author.given
        if letters(author.display if is_cjk else author.family) not in self._known:
            return None
        key = author.given, author.family
        if key not in self._fits:
            self._fits[key] = self._fit(author_spelling(author))
        return self._fits[key]

    def _fit(self, name: Spelling) -> tuple[int, list[str]] | None:
        if exact := self._exact.get(name.exact):
            return 0, list(exact)
        namesakes = self._families.get(name.family, {}) if name.given else {}
        ids = [id for id, spellings in namesakes.items() if _fits(name, spellings)]
        if not ids:
            return None
        return 2 if is_initial(name.given[0]) else 1, ids

    def resembled(self, author: Author) -> set[str]:
        """Return the ids of the people whose name is like this one, but too little to match."""
        key = author.given, author.family
        if key not in self._resembled:
            self._resembled[key] = self._resemble(author, author_spelling(author))
        return self._resembled[key]

    def _resemble(self, author: Author, name: Spelling) -> set[str]:
        if not name.given:
            return set()
        halves = {name.family, *map(letters, author.family.replace("-", " ").split())}
        similar = (each for half in halves for each in self._loose.get(_loosely(half), ()))
        reversed_ = self._exact.get((name.family, letters(author.given)), {})
        return {id for id, own in similar if _alike(name, own)}.union(reversed_)


def with_turned_aliases(authors: Sequence[Author], people: Sequence[Person]) -> list[Person]:
    """Give people an alias such as "Wang, Xiaoming", if their name has the family name first.

    The papers show that order. Li Yang and Yang Li are two people, so a name that any paper has as
    typed is not turned round.
    """
    as_typed = NameIndex([replace(person, aliases=(), native_name="") for person in people])
    found = {id for author in authors if (fit := as_typed.fit(author)) for id in fit[1]}
    turned = {
        each.exact: person.id
        for person in people
        if person.id not in found
        for each in family_first_spellings(person.name)
    }
    index, aliases = NameIndex(people), defaultdict(list)
    if turned:
        for author in authors:
            if (id := turned.get(author_spelling(author).exact)) and not index.fit(author):
                aliases[id].append(f"{author.family}, {author.given}")
    return [replace(person, aliases=(*person.aliases, *aliases[person.id])) for person in people]


def shares_words(author: Author, person: Person) -> bool:
    """Tell whether a name is a person's, split wrongly, mistyped or with half a family name."""
    own = {word for name in (person.name, *person.aliases) for word in _words(name)}
    if sum(not is_initial(word) for word in own & _words(author.display)) > 1:
        return True
    shares_initial = letters(author.given)[:1] in {word[0] for word in own}
    # The first of two family names is often filed as a middle name.
    misfiled = _words(author.given.partition(" ")[2]) & _words(person.name.rpartition(" ")[2])
    family = (word for word in _words(author.family) | misfiled if len(word) > 3)
    return shares_initial and any(get_close_matches(word, own, 1, 0.8) for word in family)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", _folded(name)))


def covers(one: Author, other: Author) -> bool:
    """Tell whether adding one name as an alias would make the other match too."""
    alias, name = author_spelling(one), author_spelling(other)
    if not (alias.given and name.given) or alias.family != name.family:
        return False
    return not is_initial(alias.given[0]) and _fits(name, [alias])


def _fits(name: Spelling, spellings: list[Spelling]) -> bool:
    """Tell whether a name matches a spelling by its initials, or apart from a middle name.

    Only the fullest spellings count: with "Ada N. Okafor" known, "Ada B. Okafor" does not match.
    """
    first = name.given[0]
    alike = [each for each in spellings if each.given[0][0] == first[0]]
    # The alias "A. Okafor" does not make Adam Okafor, or A.-M. Okafor, into Ada.
    if not is_initial(first) or name.hyphenated:
        alike = [each for each in alike if not is_initial(each.given[0])] or alike
    alike = [each for each in alike if agree(first, each.given[0])]
    if not alike:
        return False
    fullest = [each for each in alike if len(each.given) > 1] or alike
    return any(middles_agree(name, each) for each in fullest)


@lru_cache(maxsize=65536)
def _loosely(family: str) -> str:
    """Spell a family name so that Müller, Mueller and Muler are equal."""
    for spelt, plain in (("ae", "a"), ("oe", "o"), ("ue", "u"), ("y", "i")):
        family = family.replace(spelt, plain)
    return "".join(char for char, _ in groupby(family))


def _alike(name: Spelling, own: Spelling) -> bool:
    one, other = name.given[0].replace("-", ""), own.given[0].replace("-", "")
    if is_initial(one) or is_initial(other):
        return one[0] == other[0] and name.family != own.family
    return (
        one.startswith(other)
        or other.startswith(one)
        or other in name.given  # known by a middle name
        or one in own.given
        or (min(len(one), len(other)) > 4 and SequenceMatcher(None, one, other).ratio() >= 0.8)
    )
