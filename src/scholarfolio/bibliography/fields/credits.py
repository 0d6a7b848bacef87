"""Who is credited with a paper, and in what roles."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scholarfolio.bibliography.fields.names import ELLIPSIS, Names, read_names
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.keys import quoted
from scholarfolio.model.paper import ROLE_SYMBOLS, Paper, distinct_authors

_FURTHER_SYMBOLS = "‡§¶‖#"
#: A mark for names that are left out, with a further name after the mark.
_GAP = re.compile(
    rf"(?:{ELLIPSIS}|\b(?:and others|et al\.?)(?=,? (?:and|\\?&) ))"
    r"(?:\W|and\b){0,20}+(?!others|et al)[^\W\d]"
)
_ANNOTATION = re.compile(r"\s*(\d{1,6})\s*(?::\s*\w+\s*)?=(.+)")


def read_credits(reader: FieldReader, role: str) -> Names:
    """Read the names in the field ``role``, with the roles that its ``+an`` field gives them."""
    names = read_names(reader.raw(role), pubmed=reader.entry.key.startswith(("PMID:", "PPR:")))
    if names.doubtful:
        reader.report(
            role,
            f'has the {role} {quoted(names.doubtful)}, whose commas are unclear; put "and" '
            "between names, and braces around a team",
        )
    if _GAP.search(reader.raw(role)):
        message = (
            f"leaves out names in the middle of its {role}, so the later names are shown too "
            'early; list every name, or stop at the gap with "and others"'
        )
        reader.problems.append(reader.entry.flaw(message, role))
    if not (typed := reader.plain(field := f"{role}+an")):
        return names
    people = list(names.people)
    for item in filter(str.strip, typed.split(";")):
        found = _ANNOTATION.fullmatch(item)
        if not found or not 1 <= int(found[1]) <= len(people):
            reader.report(
                field,
                f'has {quoted(item.strip())} in its {field}; write "1=equal; 2=corresponding", '
                f"counting its names from 1 to {len(people)}",
            )
            continue
        person = people[int(found[1]) - 1]
        words = (word.strip(' "') for word in found[2].split(","))
        roles = (word.lower() if word.lower() in ROLE_SYMBOLS else word for word in words if word)
        people[int(found[1]) - 1] = person._replace(
            roles=tuple(dict.fromkeys((*person.roles, *roles)))[:10]
        )
    return names._replace(people=tuple(people))


def assign_symbols(papers: Sequence[Paper]) -> list[Paper]:
    """Give each role of the user's own one symbol, the same on every paper of the site."""
    typed = {mark for person in distinct_authors(papers) for mark in person.symbols}
    free = [symbol for symbol in _FURTHER_SYMBOLS if symbol not in typed]
    symbols: dict[str, str] = {}
    result = []
    for paper in papers:
        roles = [r for person in paper.creators for r in person.roles if r not in ROLE_SYMBOLS]
        for role in roles:
            count = len(symbols)
            symbols.setdefault(
                role, free[count] if count < len(free) else f"({count - len(free) + 1})"
            )
        own = tuple((role, symbols[role]) for role in dict.fromkeys(roles))
        result.append(replace(paper, role_symbols=own) if own else paper)
    return result
