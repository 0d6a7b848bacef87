"""Looking up which of the site's people a name on a paper could be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import groupby

from scholarfolio.content.authorship.spellings import (
    Spelling,
    agree,
    author_spelling,
    fold,
    is_initial,
    letters,
    middles_agree,
    person_spellings,
)
from scholarfolio.model.paper import Author
from scholarfolio.model.person import Person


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
    return set(re.findall(r"\w+", fold(name)))


def covers(alias: Spelling, name: Spelling) -> bool:
    """Tell whether adding ``alias`` would make ``name`` match too."""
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
