"""Reading those of an entry's options that are more than text: ``status`` and ``with``."""

import re
from collections.abc import Iterable

from scholarfolio.bibliography.fields.names import Names
from scholarfolio.content.reading.directives import Options
from scholarfolio.content.reading.others import MAX_LENGTH, read_others
from scholarfolio.model.entry import PROPOSALS
from scholarfolio.model.problems import nearest

FUNDED = re.compile(
    r"active|approved|awarded|closed|completed?|current|ended|finished|funded|granted|ongoing|past"
    r"|running|successful|upcoming"
)
_REFUSED = re.compile(r"declined|denied|rejected|unsuccessful|withdrawn|not .*")
_PROPOSED = re.compile(
    r"\b(?:pending|submitted|under review|unfunded|not funded|declined|rejected)\b", re.IGNORECASE
)
_BOTH = re.compile(r"\b(?:current|active|awarded|(?<!not )funded)\b", re.IGNORECASE)


def status_hint(title: str, remarks: Iterable[str]) -> str:
    """Find words that call a grant a proposal, in its ``remarks`` or its title's brackets."""
    for words in (*re.findall(r"[(\[]([^()\[\]]*)[)\]]", title), *remarks):
        if _BOTH.search(words):  # as in "Current and pending support"
            return ""
        if found := _PROPOSED.search(words):
            return found[0]
    return ""


def read_status(options: Options) -> str:
    """Read a grant's status. An unknown one makes it a proposal, unless it plainly is none."""
    typed = " ".join(options.text("status").casefold().split())
    if not typed or typed in PROPOSALS:
        return typed
    if FUNDED.fullmatch(typed):
        status, advice = "", "remove this line, since the dates of a funded grant say that"
    else:
        status = "unfunded" if _REFUSED.fullmatch(typed) else nearest(typed, PROPOSALS, 0.75) or ""
        status = status or "pending"
        advice = "write pending or unfunded, or remove this line if it is funded"
        advice += f" (until then, it is shown as {status})"
    options.complain(options.place("status"), f'":status:" cannot be "{typed}"; {advice}')
    return status


def read_names_in(options: Options) -> Names:
    """Read the names in ``with``, and report a list that is not surely read as it was meant."""
    typed, where = options.text("with"), options.place("with")
    if len(typed) > MAX_LENGTH:
        options.complain(where, f'":with:" is longer than {MAX_LENGTH} characters; shorten it')
        return Names()
    names = read_others(typed)
    if re.search(r"\]\(|\{\w+\}`|://", typed):
        advice = 'write plain names, and put links in ":note:" or ids in ":people:"'
        options.complain(where, f'":with:" cannot hold a link or a role; {advice}')
    elif typed and not names.people:
        options.complain(where, '":with:" has no name; write it like Li Wen and Jo Moss')
    elif names.doubtful:
        read = "; ".join(name.display for name in names.people)
        options.complain(
            where,
            f'":with:" is read as "{read}"; if that is wrong, put ";" between the names',
            "note",
        )
    return names
