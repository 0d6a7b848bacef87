"""Whose paper it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from scholarfolio.bibliography.keys import quoted
from scholarfolio.content.spellings import (
    Spelling,
    agree,
    author_spelling,
    is_initial,
    letters,
    middles_agree,
    person_spellings,
)
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem, did_you_mean


@dataclass(frozen=True, slots=True)
class Matches:
    people: dict[str, tuple[str, ...]]  #: each paper's key, and its people's ids in author order
    names: dict[str, dict[Author, str]]  #: each paper's key, and whom its names stand for
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True, slots=True)
class NearMiss:
    """A name on ``count`` papers that may be one more alias of ``person``."""

    person: Person
    name: str
    count: int


def match_papers(papers: Sequence[Paper], people: Sequence[Person]) -> Matches:
    index = _Index(people)
    known = {person.id for person in people}
    researchers = [person for person in people if person.is_researcher]
    by_file = {person.path("refs.bib"): person.id for person in researchers if person.folder}
    sole = [researchers[0].id] if len(researchers) == 1 else []
    ids, names, problems = {}, {}, list[Problem]()
    for paper in papers:
        added, removed = _overrides(paper, known, problems)
        owners = [by_file[file] for file in paper.files if file in by_file]
        removed.difference_update(owners)
        named = names[paper.key] = _name_people(paper, index, {*added, *owners}, removed, problems)
        everyone = dict.fromkeys([*named.values(), *added, *owners, *sole])
        ids[paper.key] = tuple(id for id in everyone if id not in removed)
    return Matches(ids, names, tuple(problems))


def _overrides(
    paper: Paper, known: set[str], problems: list[Problem]
) -> tuple[list[str], set[str]]:
    added, removed = [], set()
    for typed in paper.people:
        id = typed.removeprefix("-")
        if id not in known:
            remedy = did_you_mean(id, known, "use the name of a folder or file in people/")
            where = Location(paper.location.file, paper.people_line or paper.location.line)
            message = f"{quoted(paper.key)} names the unknown person {quoted(id)}; {remedy}"
            problems.append(Problem(where, message, "id"))
        elif id == typed:
            added.append(id)
        else:
            removed.add(id)
    return added, removed


def _name_people(
    paper: Paper, index: "_Index", claimed: set[str], removed: set[str], problems: list[Problem]
) -> dict[Author, str]:
    fits = [(author, *fit) for author in paper.creators if (fit := index.fit(author))]
    named: dict[Author, str] = {}
    # The surest names go first: nobody is on a paper twice, so they narrow down the others.
    for author, _, candidates in sorted(fits, key=lambda fit: (fit[1], len(fit[2]))):
        free = [id for id in candidates if id not in removed and id not in named.values()]
        chosen = [id for id in free if id in claimed] or free
        if len(chosen) == 1:
            named.setdefault(author, chosen[0])
        elif chosen and claimed.isdisjoint(chosen):
            message = (
                f"{quoted(author.display)} in {quoted(paper.key)} could be "
                f"{' or '.join(index.names[id] for id in chosen)}; add people = {{{chosen[0]}}} "
                "or the like to the entry, or make the name an alias of one of them"
            )
            problems.append(Problem(paper.location, message, "people"))
    return {author: named[author] for author, _, _ in fits if author in named}


class _Index:
    """People by family name, so that most authors are dismissed with one look-up."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.names = {person.id: person.name for person in people}
        self.families: dict[str, dict[str, list[Spelling]]] = {}
        self._exact: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._fits: dict[tuple[str, str], tuple[int, list[str]] | None] = {}
        for person in people:
            for name in filter(None, (person.name, person.native_name, *person.aliases)):
                for each in person_spellings(name):
                    self._exact[each.exact][person.id] = None
                    if each.given:
                        namesakes = self.families.setdefault(each.family, {})
                        namesakes.setdefault(person.id, []).append(each)
        self._known = {family for _, family in self._exact}

    def fit(self, author: Author) -> tuple[int, list[str]] | None:
        """How loose the fit is (0 is exact), and who fits."""
        if letters(author.family) not in self._known and letters(author.display) not in self._known:
            return None
        key = author.given, author.family
        if key not in self._fits:
            self._fits[key] = self._fit(author_spelling(author))
        return self._fits[key]

    def _fit(self, name: Spelling) -> tuple[int, list[str]] | None:
        if exact := self._exact.get(name.exact):
            return 0, list(exact)
        namesakes = self.families.get(name.family, {}) if name.given else {}
        ids = [id for id, spellings in namesakes.items() if _fits(name, spellings)]
        return (1 + is_initial(name.given[0]), ids) if ids else None


def _fits(name: Spelling, spellings: list[Spelling]) -> bool:
    """By initials, or but for a middle name. What one spelling says, a vaguer one cannot unsay."""
    first = name.given[0]
    alike = [each for each in spellings if each.given[0][0] == first[0]]
    if not is_initial(first):  # The alias "A. Okafor" does not make Adam Okafor into Ada.
        alike = [each for each in alike if not is_initial(each.given[0])] or alike
    alike = [each for each in alike if agree(first, each.given[0])]
    if not alike:
        return False
    fullest = [each for each in alike if len(each.given) > 1] or alike
    return any(middles_agree(name, each) for each in fullest)


def near_misses(
    papers: Sequence[Paper], people: Sequence[Person], matches: Matches
) -> list[NearMiss]:
    """Unmatched names that resemble a researcher's, the commonest first."""
    researchers = {person.id: person for person in people if person.is_researcher}
    index = _Index(list(researchers.values()))
    by_family: dict[str, list[tuple[str, Spelling]]] = defaultdict(list)
    for family, namesakes in index.families.items():
        for id, spellings in namesakes.items():
            by_family[_loosely(family)] += [(id, each) for each in spellings]
    counts: Counter[tuple[str, str]] = Counter()
    others: set[tuple[str, str]] = set()
    resembled: dict[Author, set[str]] = {}
    for paper in papers:
        named = matches.names[paper.key]
        for author in set(paper.creators).difference(named):
            if author not in resembled:
                resembled[author] = _resembled(author, by_family)
            # On a paper known to be theirs, a family name is hint enough.
            theirs = (
                index.families.get(letters(author.family), {}).keys() & matches.people[paper.key]
            )
            for id in resembled[author] | theirs:
                if id in named.values() or f"-{id}" in paper.people:
                    others.add((id, author.display))  # A co-author is somebody else.
                elif not index.fit(author):
                    counts[id, author.display] += 1
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [
        NearMiss(researchers[id], name, n) for (id, name), n in ranked if (id, name) not in others
    ]


def _loosely(family: str) -> str:
    """Equal for Müller, Mueller and Muler."""
    for spelt, plain in (("ae", "a"), ("oe", "o"), ("ue", "u"), ("y", "i")):
        family = family.replace(spelt, plain)
    return "".join(
        char for char, after in zip(family, family[1:] + " ", strict=True) if char != after
    )


def _resembled(author: Author, by_family: dict[str, list[tuple[str, Spelling]]]) -> set[str]:
    name = author_spelling(author)
    if not name.given:
        return set()
    given = letters(author.given)
    # Either half of a double family name, or the two names the wrong way round.
    halves = {name.family, *map(letters, author.family.replace("-", " ").split())}
    return {
        id for half in halves for id, own in by_family.get(_loosely(half), ()) if _alike(name, own)
    } | {id for id, own in by_family.get(_loosely(given), ()) if "".join(own.given) == name.family}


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
