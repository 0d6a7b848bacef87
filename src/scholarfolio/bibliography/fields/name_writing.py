"""Writing names as BibTeX reads them."""

import re
from collections.abc import Iterable

from scholarfolio.bibliography.fields.names import is_team, read_names
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.latex.writing import from_plain, from_tex
from scholarfolio.model.paper import Author

#: What a reader of BibTeX would take for the end of a name, or of a part of one.
_SEPARATOR = re.compile(r"[,;&=；、，]|\band\b|^others$", re.I)


def join_names(names: Iterable[str]) -> str:
    return " and ".join(name for name in names if name)


def team_name(name: str) -> str:
    return f"{{{from_plain(name).strip()}}}" if _has_letters(name) else ""


def split_name(family: str, given: str, suffix: str = "") -> str:
    if not (_has_letters(family) and _has_letters(given)):
        return team_name(" ".join(filter(_has_letters, (given, family, suffix))))
    parts = (from_plain(part).strip(" ,") for part in (family, suffix, given) if _has_letters(part))
    return ", ".join(f"{{{part}}}" if _SEPARATOR.search(part) else part for part in parts)


def marked_name(person: Author) -> str:
    """Write a name with its marks, such as "*"."""
    marks = from_plain(person.symbols)
    if marks.strip("*†‡§¶"):
        marks = f"\\textsuperscript{{{marks}}}"
    if not person.given:
        return team_name(person.display) + marks
    return split_name(person.family, person.given, person.suffix) + marks


def unsplit_name(name: str) -> str:
    """Write a name that a service gives in one piece: "Ada Okafor", "Okafor AN" or a team's."""
    written = from_tex(name)
    if is_team(name):
        return team_name(plain_text(written))
    names = read_names(written)
    return name_list(names.people, more=names.more)


def name_as_typed(name: str) -> str:
    """Write one name with its order and marks kept, in braces if BibTeX would split it."""
    return team_name(name) if is_team(name) or name.count(",") > 2 else from_plain(name)


def name_list(people: Iterable[Author], *, more: bool) -> str:
    names = (split_name(each.family, each.given, each.suffix) for each in people)
    return join_names([*names, "others" if more else ""])


def _has_letters(name: str) -> bool:
    """Tell a name from mere punctuation, such as the ":" that arXiv lists after a team."""
    return any(c.isalnum() for c in name)
