"""What every style adds to a paper's names: marks, and the collaboration."""

import re

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import ROLE_SYMBOLS, Author, Paper
from scholarfolio.model.text import Span


def role_symbols(paper: Paper) -> dict[str, str]:
    return ROLE_SYMBOLS | dict(paper.role_symbols)


def marks(person: Author, paper: Paper) -> tuple[Span, ...]:
    """Return the span of marks that follows an author's name, if the name has any."""
    if not (person.symbols or person.roles or paper.marked):
        return ()
    roles = (role_symbols(paper).get(role, "") for role in paper.roles_of(person))
    symbols = person.symbols + "".join(mark for mark in roles if mark not in person.symbols)
    return (Span("marks", symbols),) if symbols else ()


def collaboration(paper: Paper, labels: Labels) -> str:
    """Name a paper's collaboration, unless it is already among the authors."""
    team = paper.collaboration
    if not team or any(team.casefold() in person.display.casefold() for person in paper.byline):
        return ""
    if re.search("collaboration|consortium|team|group", team, re.IGNORECASE):
        return team
    return labels("{name} Collaboration", name=team)
