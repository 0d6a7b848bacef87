"""Names from a service -> a BibTeX name list."""

import re
from collections.abc import Iterable

from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.latex import reading as latex
from scholarfolio.bibliography.latex.writing import from_plain, from_tex
from scholarfolio.model.paper import Author

#: Words that no person's name holds, and that would split a team's into several.
_TEAM = re.compile(
    r"\b(?i:and|for|of|collaboration|consortium|team|group|project|university)\b(?!-)|^The |&"
)
#: What a reader of BibTeX would take for the end of a name, or of a part of one.
_SEPARATOR = re.compile(r"[,;&=；、，]|\band\b|^others$", re.I)


def join_names(names: Iterable[str]) -> str:
    return " and ".join(name for name in names if name)


def team_name(name: str) -> str:
    return f"{{{from_plain(name).strip()}}}" if _has_letters(name) else ""


def split_name(family: str, given: str, suffix: str = "") -> str:
    if not (_has_letters(family) and _has_letters(given)):
        return team_name(" ".join(filter(_has_letters, (given, family))))
    parts = (from_plain(part).strip(" ,") for part in (family, suffix, given) if _has_letters(part))
    return ", ".join(f"{{{part}}}" if _SEPARATOR.search(part) else part for part in parts)


def unsplit_name(name: str) -> str:
    """A person in any order, such as "Okafor AN", or a team, with nothing to say which."""
    written = from_tex(name)
    if is_team(name):
        return team_name(latex.plain(written))
    names = read_names(written)
    return name_list(names.people, more=names.more)


def name_list(people: Iterable[Author], *, more: bool) -> str:
    names = (split_name(each.family, each.given, each.suffix) for each in people)
    return join_names([*names, "others" * more])


def is_team(name: str) -> bool:
    return _TEAM.search(name) is not None


def _has_letters(name: str) -> bool:
    """arXiv sets a team off from its members with an author named ":"."""
    return any(c.isalnum() for c in name)
