"""Matching the names on papers to the site's people."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scholarfolio.bibliography.keys import quoted
from scholarfolio.content.authorship.name_index import NameIndex, covers
from scholarfolio.content.authorship.spellings import Spelling, author_spelling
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
    index = NameIndex(people)
    known = {person.id for person in people}
    researchers = [person for person in people if person.is_researcher]
    by_file = {person.path("refs.bib"): person.id for person in researchers if person.folder}
    sole = [researchers[0].id] if len(researchers) == 1 else []
    ids, names, problems = {}, {}, list[Problem]()
    for paper in papers:
        problems += (_run_together(paper, a) for a in paper.creators if index.run_together(a))
        added, removed = _overrides(paper, known, problems)
        owners = [by_file[file] for file in paper.files if file in by_file]
        removed.difference_update(owners)
        named = names[paper.key] = _name_people(paper, index, {*added, *owners}, removed, problems)
        everyone = dict.fromkeys([*named.values(), *added, *owners, *sole])
        ids[paper.key] = tuple(id for id in everyone if id not in removed)
    return Matches(ids, names, tuple(problems))


def _run_together(paper: Paper, author: Author) -> Problem:
    typed = quoted(f"{author.family}, {author.given}")
    message = f'{typed} in {quoted(paper.key)} reads as one person; put "and" between two names'
    return Problem(paper.location, message, "people")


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
    paper: Paper, index: NameIndex, claimed: set[str], removed: set[str], problems: list[Problem]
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


def near_misses(
    papers: Sequence[Paper], people: Sequence[Person], matches: Matches
) -> list[NearMiss]:
    """Unmatched names that resemble a researcher's, the commonest first."""
    researchers = {person.id: person for person in people if person.is_researcher}
    index = NameIndex(list(researchers.values()))
    counts: Counter[tuple[str, str]] = Counter()
    spellings: dict[str, Spelling] = {}
    coauthors: set[tuple[str, str]] = set()
    for paper in papers:
        named = matches.names[paper.key]
        for author in set(paper.creators).difference(named):
            # On a paper known to be theirs, the same family name is enough to suggest it.
            theirs = index.namesakes(author) & set(matches.people[paper.key])
            for id in index.resembled(author) | theirs:
                if id in named.values() or f"-{id}" in paper.people:
                    coauthors.add((id, author.display))
                elif not index.fit(author):
                    counts[id, author.display] += 1
                    spellings[author.display] = author_spelling(author)
    # One alias is enough for "Adaeze Okafor" and "Adaeze N. Okafor".
    kept: dict[str, Counter[str]] = defaultdict(Counter)
    for (id, name), count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        if (id, name) not in coauthors:
            covering = (alias for alias in kept[id] if covers(spellings[alias], spellings[name]))
            kept[id][next(covering, name)] += count
    misses = [NearMiss(researchers[id], *item) for id in kept for item in kept[id].items()]
    return sorted(misses, key=lambda miss: -miss.count)
