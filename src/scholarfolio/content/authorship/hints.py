"""Notes on who has which paper, for every command that reads a site's papers."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from scholarfolio.bibliography.keys import quoted
from scholarfolio.content.authorship.matching import Matches, near_misses
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem

_MAX_STRAYS = 20
_MAX_EXAMPLES = 3
_WHOLE_SITE = Location("")


def authorship_hints(
    papers: Sequence[Paper], people: Sequence[Person], matches: Matches
) -> Iterator[Problem]:
    """Note spellings that could be aliases, and papers that are nobody's or only presumed."""
    explained: dict[str, set[str]] = defaultdict(set)
    for miss in near_misses(papers, people, matches):
        explained[miss.person.id].update(miss.keys)
        message = f"{miss.name} is on {_papers(miss.keys)}: add it to {miss.person.name}'s aliases?"
        yield Problem(miss.person.location, message, "note")
    researchers = [person for person in people if person.is_researcher]
    for person in researchers if len(researchers) > 1 else ():
        presumed = matches.presumed.get(person.id, ())
        if keys := [key for key in presumed if key not in explained[person.id]]:
            yield _presumed(person, keys)
    reported = {problem.location for problem in matches.problems if problem.kind == "people"}
    strays = [p for p in papers if not matches.people[p.key] and p.location not in reported]
    for message in _strays(strays, has_people=bool(people)):
        yield Problem(_WHOLE_SITE, message, "note")


def _presumed(person: Person, keys: Sequence[str]) -> Problem:
    examples = ", ".join(map(quoted, keys[:_MAX_EXAMPLES]))
    if len(keys) > _MAX_EXAMPLES:
        examples += ", ..."
    message = (
        f"{person.name} is given {_papers(keys)} without being named there ({examples}): "
        f"add people = {{{person.id}}} to confirm one, or people = {{-{person.id}}} to remove it"
    )
    return Problem(person.location, message, "note")


def _strays(strays: Sequence[Paper], *, has_people: bool) -> Iterator[str]:
    if strays and not has_people:
        yield 'No paper belongs to anybody yet: add each member with the command "new person".'
        return
    for paper in strays[:_MAX_STRAYS]:
        advice = "add an alias, or people = {id}?"
        yield f"{quoted(paper.key)} ({paper.location}) belongs to nobody: {advice}"
    if len(strays) > _MAX_STRAYS:
        yield f"In all, {len(strays)} papers belong to nobody."


def _papers(keys: Collection[str]) -> str:
    return f"{len(keys)} papers" if len(keys) > 1 else "1 paper"
