"""Reading those of an entry's options that are more than text: ``status`` and ``with``."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from scholarfolio.bibliography.fields.names import Names
from scholarfolio.content.reading.directives import Options
from scholarfolio.content.reading.others import MAX_LENGTH, read_others
from scholarfolio.model.entry import PROPOSALS
from scholarfolio.model.problems import ProblemKind, nearest

Value = TypeVar("Value")

FUNDED = re.compile(
    r"active|approved|awarded|closed|completed?|current|ended|finished|funded|granted|ongoing|past"
    r"|running|successful|upcoming"
)
_REFUSED = re.compile(r"declined|denied|rejected|unsuccessful|withdrawn|not .*")
_PROPOSED = re.compile(
    r"\b(?:pending|submitted|under review|unfunded|not funded|declined|rejected)\b", re.IGNORECASE
)
_BOTH = re.compile(r"\b(?:current|active|awarded|(?<!not )funded)\b", re.IGNORECASE)


class Complaint(NamedTuple):
    """What is wrong with a value. A page, a command and a form each name the field their way."""

    message: str  #: a sentence without its subject, such as "has no name; ..."
    on_a_page: str = ""  #: further advice, which names a directive's options
    kind: ProblemKind = "page"


def status_hint(title: str, remarks: Iterable[str]) -> str:
    """Find words that call a grant a proposal, in its ``remarks`` or its title's brackets."""
    for words in (*re.findall(r"[(\[]([^()\[\]]*)[)\]]", title), *remarks):
        if _BOTH.search(words):  # as in "Current and pending support"
            return ""
        if found := _PROPOSED.search(words):
            return found[0]
    return ""


def read_status(typed: str) -> tuple[str, Complaint | None]:
    """Read a grant's status. An unknown one makes it a proposal, unless it plainly is none."""
    typed = " ".join(typed.casefold().split())
    if not typed or typed in PROPOSALS:
        return typed, None
    if FUNDED.fullmatch(typed):
        status, advice = "", "remove this line, since the dates of a funded grant say that"
    else:
        status = "unfunded" if _REFUSED.fullmatch(typed) else nearest(typed, PROPOSALS, 0.75) or ""
        status = status or "pending"
        advice = "write pending or unfunded, or remove this line if it is funded"
        advice += f" (until then, it is shown as {status})"
    return status, Complaint(f'cannot be "{typed}"; {advice}')


def read_with(typed: str) -> tuple[Names, Complaint | None]:
    """Read the names in ``with``, and complain if the list may not be read as it was meant."""
    if len(typed) > MAX_LENGTH:
        return Names(), Complaint(f"is longer than {MAX_LENGTH} characters; shorten it")
    names = read_others(typed)
    if re.search(r"\]\(|\{\w+\}`|://", typed):
        on_a_page = ', and put links in ":note:" or ids in ":people:"'
        return names, Complaint("cannot hold a link or a role; write plain names", on_a_page)
    if typed and not names.people:
        return names, Complaint("has no name; write it like Li Wen and Jo Moss")
    if names.doubtful:
        read = "; ".join(name.display for name in names.people)
        message = f'is read as "{read}"; if that is wrong, put ";" between the names'
        return names, Complaint(message, kind="note")
    return names, None


def read_option(
    options: Options, name: str, read: Callable[[str], tuple[Value, Complaint | None]]
) -> Value:
    """Read a directive's option with one of the functions above, and report any complaint."""
    value, complaint = read(options.text(name))
    if complaint:
        message = f'":{name}:" {complaint.message}{complaint.on_a_page}'
        options.complain(options.place(name), message, complaint.kind)
    return value
