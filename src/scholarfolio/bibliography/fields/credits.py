"""Who is credited with a paper, in what roles, and what the marks on their names mean."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from scholarfolio.bibliography.fields.names import ELLIPSIS, Names, read_names
from scholarfolio.bibliography.fields.reader import FieldReader
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.syntax.exporters import ZOTERO_EXTRA
from scholarfolio.model.paper import ROLE_SYMBOLS, Author, Paper, distinct_authors
from scholarfolio.model.problems import Problem, quoted
from scholarfolio.model.text import Text

_FURTHER_SYMBOLS = "‡§¶‖#"
#: A mark for names that are left out, with a further name after the mark.
_GAP = re.compile(
    rf"(?:{ELLIPSIS}|\b(?:and others|et al\.?)(?=,? (?:and|\\?&) ))"
    r"(?:\W|and\b){0,20}+(?!others|et al)[^\W\d]"
)
_ANNOTATION = re.compile(r"\s*(\d{1,6})\s*(?::\s*\w+\s*)?=(.+)")
_ON_AUTHORS = re.compile(
    r"equal(ly)? contrib|contributed? equally|(joint|shared|co)[- ]?(first|senior|last|lead)\b"
    r"|corresponding author|\b(marked|denotes?|indicates?) ",
    re.IGNORECASE,
)
_NEW_LINE = re.compile(r"\n\n|<br ?/?>|\\\\|\\par\b")
_NEW_SENTENCE = re.compile(r"(?<=\w{3}[.!?]) ")


def read_credits(reader: FieldReader, role: str) -> Names:
    """Read the names in the field ``role``, with the roles that its ``+an`` field gives them."""
    names = read_names(reader.raw(role), pubmed=reader.entry.key.startswith(("PMID:", "PPR:")))
    if names.doubtful:
        remedy = 'put "and" between names, and braces around a team'
        reader.reject(role, names.doubtful, f"whose commas are unclear; {remedy}")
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
        person = people[index := int(found[1]) - 1]
        words = (word.strip(' "') for word in found[2].split(","))
        roles = (word.lower() if word.lower() in ROLE_SYMBOLS else word for word in words if word)
        people[index] = person._replace(roles=tuple(dict.fromkeys((*person.roles, *roles)))[:10])
    return names._replace(people=tuple(people))


def assign_symbols(papers: Sequence[Paper]) -> list[Paper]:
    """Give each role of the user's own one symbol, the same on every paper of the site."""
    typed = {mark for person in distinct_authors(papers) for mark in person.symbols}
    untyped = (symbol for symbol in _FURTHER_SYMBOLS if symbol not in typed)
    free = chain(untyped, (f"({number})" for number in count(1)))
    symbols: dict[str, str] = {}
    result = []
    for paper in papers:
        roles = [r for person in paper.creators for r in person.roles if r not in ROLE_SYMBOLS]
        for role in roles:
            symbols[role] = symbols.get(role) or next(free)
        own = tuple((role, symbols[role]) for role in dict.fromkeys(roles))
        result.append(replace(paper, role_symbols=own) if own else paper)
    return result


def read_annotation(reader: FieldReader, authors: Sequence[Author]) -> Text:
    """Read ``annotation`` if it explains an author's mark, and so is no private note."""
    if not (typed := reader.raw("annotation")):
        return Text()
    if _explains_marks(typed, authors):
        return reader.text("annotation", links=True)
    message = (
        'an "annotation" that does more than explain an author\'s mark, such as *, is not shown, '
        'in this entry or any other; to show one, rename the field to "addendum"'
    )
    reader.problems.append(Problem(reader.entry.location("annotation"), message, "note"))
    return Text()


def _explains_marks(typed: str, authors: Sequence[Author]) -> bool:
    """Tell whether each sentence starts with an author's mark, or says what such marks mean."""
    marks = {mark for author in authors for mark in author.symbols if mark not in " ,()"}
    marks.update(ROLE_SYMBOLS.get(role, "") for author in authors for role in author.roles)
    if not marks or ZOTERO_EXTRA.search(typed):
        return False
    lines = (re.sub("[∗⁎]", "*", plain_text(line)) for line in _NEW_LINE.split(typed))
    return all(
        sentence.lstrip("([^ ")[:1] in marks or _ON_AUTHORS.search(sentence)
        for line in lines
        for sentence in _NEW_SENTENCE.split(line)
        if sentence.strip()
    )
