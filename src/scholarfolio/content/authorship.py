"""Matching the names on papers to the site's people, with notes where a match is in doubt.

A paper belongs to the member whose folder holds its file, to each person whom an author's name
fits, and to the ids in its ``people`` field, where ``-id`` removes one. A name fits if it equals a
person's name or alias, ignoring case, accents and hyphens, or else if it fits one person by
initials or but for a middle name (``spellings.py``). Different full given names never fit.

The *owner* is the researcher at the root, or a lab's only one. A paper that does not name the owner
is *presumed* theirs in these cases:

- On a personal site, always, unless it is a *stranger's paper*: all its authors are listed, and
  none is a team or is named like the owner. A stranger's paper is a problem.
- With members too, the same holds for the root refs.bib, unless that is the *group's file*: it has
  another member's paper, with all its authors listed and none named like the owner.
- In the group's file, or in a lab of one, only under a similar name that is on most of the file.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.content.reading.site_files.private import is_private, public_counterpart
from scholarfolio.content.spellings import NameIndex, covers, shares_words, with_turned_aliases
from scholarfolio.model.paper import Author, Paper, distinct_authors
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem, counted, did_you_mean, quoted

_MAX_STRAYS = 20
_MAX_EXAMPLES = 3
_WHOLE_SITE = Location("")


@dataclass(frozen=True, slots=True)
class Matches:
    people: dict[str, tuple[str, ...]]  #: each paper's key, and its people's ids in author order
    names: dict[str, dict[Author, str]]  #: each paper's key, and whom its names stand for
    problems: tuple[Problem, ...] = ()
    #: By a person's id, the keys of papers that are theirs although nothing in the entry says so.
    presumed: dict[str, list[str]] = field(default_factory=dict)
    authors: Sequence[Author] = ()  #: every name that was looked at, once


@dataclass(frozen=True, slots=True)
class NearMiss:
    """A name on some papers that may be one more alias of ``person``."""

    person: Person
    name: str
    keys: frozenset[str]


def match_papers(papers: Sequence[Paper], people: Sequence[Person]) -> Matches:
    stated = _match_stated(papers, people)
    researchers = [person for person in people if person.is_researcher]
    owners = researchers if len(researchers) == 1 else [p for p in researchers if not p.folder]
    if not owners:
        return stated
    owner = owners[0]
    unnamed = [
        paper
        for paper in _candidates(papers, owner, people, stated)
        if owner.id not in stated.people[paper.key] and f"-{owner.id}" not in paper.people
    ]
    index, members = NameIndex([owner]), {person.id for person in people if person.is_member}
    keys, problems = [], list(stated.problems)
    for paper in unnamed:
        if _may_be_owners(owner, index, paper, stated):
            keys.append(paper.key)
        elif members.isdisjoint(stated.people[paper.key]):
            problems.append(_strangers_paper(paper, owner))
    ids = stated.people | {key: (*stated.people[key], owner.id) for key in keys}
    return replace(stated, people=ids, presumed={owner.id: keys}, problems=tuple(problems))


def _may_be_owners(owner: Person, index: NameIndex, paper: Paper, stated: Matches) -> bool:
    """Tell whether a paper that does not name the owner may be theirs all the same."""
    if not paper.creators or paper.more_authors or paper.collaboration:
        return True
    names = [name for name in paper.creators if name not in stated.names[paper.key]]
    scripts = {_script(name) for name in (owner.name, owner.native_name, *owner.aliases) if name}
    if any(_is_team(name) or _script(name.family) not in scripts for name in names):
        return True
    editors = () if paper.type in ("conference", "chapter") else paper.editors
    return any(
        index.fit(name)
        or index.namesakes(name)
        or index.resembled(name)
        or shares_words(name, owner)
        for name in (*names, *editors)
    )


def _is_team(name: Author) -> bool:
    """Tell a team, or anything else that was typed as one name, from a person."""
    return is_team(name.display) or (not name.given and _script(name.family) == "LATIN")


def _script(name: str) -> str:
    """Name the script of a name's first letter. Names in two scripts cannot be compared."""
    return unicodedata.name(next(filter(str.isalpha, name), "a"), "").partition(" ")[0]


def _strangers_paper(paper: Paper, owner: Person) -> Problem:
    message = (
        f"{quoted(paper.key)} has no author named like {owner.name}, so it is left out of their "
        f"lists and CV; if it is theirs, add the name that it uses to their aliases, or add "
        f"people = {{{owner.id}}} to the entry; if not, add people = {{-{owner.id}}}"
    )
    return Problem(paper.location, message, "people")


def _candidates(
    papers: Sequence[Paper], owner: Person, people: Sequence[Person], stated: Matches
) -> Sequence[Paper]:
    """Find the papers that may be the root or only researcher's without naming them."""
    if not owner.folder and sum(person.is_researcher for person in people) == 1:
        return papers
    in_root = [paper for paper in papers if "refs.bib" in paper.files]
    if not owner.folder and not _is_groups_file(in_root, owner, people, stated):
        return in_root
    # A similar name on most of the file is how the owner signs: Christopher, for Chris.
    similar = {key for miss in near_misses(in_root, [owner], stated) for key in miss.keys}
    is_usual = len(similar) > max(1, len(in_root) / 2)
    return [paper for paper in in_root if is_usual and paper.key in similar]


def _is_groups_file(
    papers: Sequence[Paper], owner: Person, people: Sequence[Person], stated: Matches
) -> bool:
    """Tell whether one of these papers is another member's, and cannot be the owner's too."""
    index = NameIndex([owner])
    members = {person.id for person in people if person.is_member}
    for paper in papers:
        ids, named = stated.people[paper.key], stated.names[paper.key]
        if owner.id in ids or members.isdisjoint(ids) or paper.more_authors or paper.collaboration:
            continue
        strangers = (author for author in paper.creators if author not in named)
        if not any(index.namesakes(author) or index.resembled(author) for author in strangers):
            return True
    return False


def _match_stated(papers: Sequence[Paper], people: Sequence[Person]) -> Matches:
    """Match papers by what each entry says: its names, its ``people``, and whose file holds it."""
    authors = distinct_authors(papers)
    index = NameIndex(with_turned_aliases(authors, people))
    notable = {author for author in authors if index.fit(author) or index.run_together(author)}
    known = {person.id for person in people}
    researchers = [person for person in people if person.is_researcher]
    by_file = {person.path("refs.bib"): person.id for person in researchers if person.folder}
    by_public = {person.path("refs.bib"): person.id for person in researchers}
    private = filter(is_private, {file for paper in papers for file in paper.files})
    by_file |= {file: id for file in private if (id := by_public.get(public_counterpart(file)))}
    ids, names, problems = {}, {}, list[Problem]()
    for paper in papers:
        found = list(filter(notable.__contains__, paper.creators))
        problems += (_run_together(paper, a) for a in found if index.run_together(a))
        added, removed = _overrides(paper, known, problems)
        owners = [by_file[file] for file in paper.files if file in by_file]
        removed.difference_update(owners)
        claimed = {*added, *owners}
        named = names[paper.key] = _name_people(paper, found, index, claimed, removed, problems)
        everyone = dict.fromkeys([*named.values(), *added, *owners])
        ids[paper.key] = tuple(id for id in everyone if id not in removed)
    return Matches(ids, names, tuple(problems), authors=authors)


def _run_together(paper: Paper, author: Author) -> Problem:
    typed = quoted(f"{author.family}, {author.given}")
    message = f'{typed} in {quoted(paper.key)} reads as one person; put "and" between two names'
    return Problem(paper.location, message, "people")


def _overrides(
    paper: Paper, known: set[str], problems: list[Problem]
) -> tuple[list[str], set[str]]:
    """Return the ids that a paper's ``people`` field adds, and the ids that it removes."""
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
    paper: Paper,
    authors: Sequence[Author],
    index: NameIndex,
    claimed: set[str],
    removed: set[str],
    problems: list[Problem],
) -> dict[Author, str]:
    """Return the id for each name on a paper that fits one person. Report any that fits more."""
    fits = [(author, *fit) for author in authors if (fit := index.fit(author))]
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
    """Return the unmatched names that resemble a researcher's, the commonest first."""
    researchers = {person.id: person for person in people if person.is_researcher}
    index = NameIndex(list(researchers.values()))
    keys: dict[tuple[str, str], set[str]] = defaultdict(set)
    authors: dict[str, Author] = {}
    coauthors: set[tuple[str, str]] = set()
    similar = {name for name in matches.authors if index.namesakes(name) or index.resembled(name)}
    for paper in papers:
        named = matches.names[paper.key]
        for author in similar.intersection(paper.creators).difference(named):
            # On a paper known to be theirs, the same family name is enough to suggest it.
            theirs = index.namesakes(author) & set(matches.people[paper.key])
            for id in index.resembled(author) | theirs:
                if id in named.values() or f"-{id}" in paper.people:
                    coauthors.add((id, author.display))
                elif not index.fit(author):
                    keys[id, author.display].add(paper.key)
                    authors[author.display] = author
    # One alias is enough for "Adaeze Okafor" and "Adaeze N. Okafor".
    kept: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for (id, name), found in sorted(keys.items(), key=lambda item: (-len(item[1]), item[0])):
        if (id, name) not in coauthors:
            covering = (alias for alias in kept[id] if covers(authors[alias], authors[name]))
            kept[id].setdefault(next(covering, name), set()).update(found)
    misses = [
        NearMiss(researchers[id], name, frozenset(found))
        for id in kept
        for name, found in kept[id].items()
    ]
    return sorted(misses, key=lambda miss: -len(miss.keys))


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
    if len(researchers) > 1:
        for person in researchers:
            presumed = matches.presumed.get(person.id, ())
            if keys := [key for key in presumed if key not in explained[person.id]]:
                yield _presumed(person, keys)
    reported = {problem.location for problem in matches.problems if problem.kind == "people"}
    strays = [p for p in papers if not matches.people[p.key] and p.location not in reported]
    if strays and not people:
        message = 'No paper belongs to anybody yet: add each member with the command "new person".'
        yield Problem(_WHOLE_SITE, message, "note")
        return
    for paper in strays[:_MAX_STRAYS]:
        cause = f"{quoted(paper.key)} ({paper.location}) belongs to nobody"
        yield Problem(_WHOLE_SITE, f"{cause}: add an alias, or people = {{id}}?", "note")
    if len(strays) > _MAX_STRAYS:
        yield Problem(_WHOLE_SITE, f"In all, {len(strays)} papers belong to nobody.", "note")


def _presumed(person: Person, keys: Sequence[str]) -> Problem:
    examples = ", ".join(map(quoted, keys[:_MAX_EXAMPLES]))
    if len(keys) > _MAX_EXAMPLES:
        examples += ", ..."
    message = (
        f"{person.name} is given {_papers(keys)} without being named there ({examples}): "
        f"add people = {{{person.id}}} to confirm one, or people = {{-{person.id}}} to remove it"
    )
    return Problem(person.location, message, "note")


def _papers(keys: Collection[str]) -> str:
    return counted(len(keys), "paper", "papers")
