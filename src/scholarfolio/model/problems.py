"""A user's mistakes, and where they are."""

import difflib
import errno
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

#: The subtype in ``suppress_warnings = ["scholarfolio.<kind>"]``.
#: A "note" is worth knowing, but is no warning, and so fails neither ``check`` nor ``-W``.
ProblemKind = Literal["bib", "page", "date", "id", "link", "people", "setting", "cv", "note"]


@dataclass(frozen=True, slots=True, order=True)
class Location:
    file: str  #: from the site's root, with forward slashes; "" for a note on the whole site
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    """Something to fix that does not stop the build. The message gives cause and remedy."""

    location: Location
    message: str
    kind: ProblemKind

    def __str__(self) -> str:
        message = one_line(self.message)
        return f"{self.location}: {message}" if self.location.file else message


class FileMissing(str):
    """The message that a file is missing, which conf.py can excuse by the file's ``name``."""

    name: str  #: as typed

    def __str__(self) -> str:
        return self  # so that ``str`` of an exception with this message keeps the name


class UserError(Exception):
    """A mistake that stops a command: shown as a sentence, never as a traceback."""


def describe_os_error(error: OSError, folder: object) -> str:
    """Describe an error's file, cause and remedy. ``folder`` stands in if it names no file."""
    advice = {
        errno.ENOSPC: "; free some space on that disk, and try again",
        errno.EDQUOT: "; free some space on that disk, and try again",
        errno.EACCES: "; check its permissions, and close any program that has it open",
        errno.EPERM: "; check its permissions, and close any program that has it open",
        errno.EROFS: "; use a folder on a disk that can be written to",
    }.get(error.errno or 0, "")
    return f"{error.filename2 or error.filename or folder}: {error.strerror or error}{advice}"


def line_at(text: str, offset: int) -> int:
    """Return the number, from 1, of the line that holds a text's character."""
    return text.count("\n", 0, offset) + 1


def one_line(text: str) -> str:
    """Make text safe for one terminal line, whatever a user's file put into it."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(text.split()))


def quoted(typed: str, limit: int = 80) -> str:
    """Put what a user typed in quotes, and cut it short enough for a one-line message."""
    typed = " ".join(typed.split())
    return f'"{typed}"' if len(typed) <= limit else f'"{typed[: limit - 3]}..."'


def counted(number: int, one: str, several: str) -> str:
    """Word a count, as in "1 paper" or "7 papers"."""
    return f"{number} {one if number == 1 else several}"


def either(choices: Iterable[str]) -> str:
    """Word choices as "a, b or c"."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {name.casefold(): name for name in sorted(known)}
    matches = difflib.get_close_matches(word[:200].casefold(), by_folded, 1, cutoff)
    return by_folded[matches[0]] if matches else None


def likely_meant(word: str, known: Iterable[str]) -> str | None:
    """Find a known name that is a slip or two from a word, or else one that starts as it does."""
    names, typed = sorted(known), word.casefold()
    if match := nearest(word, names, 0.75):
        return match
    for name in names:
        shorter, longer = sorted((typed, name.casefold()), key=len)
        is_start = len(shorter) >= 3 and longer.startswith(shorter)
        if is_start or (len(longer) <= 3 and sorted(shorter) == sorted(longer)):
            return name
    return None


def did_you_mean(
    word: str, known: Iterable[str], otherwise: str, cutoff: float | None = None
) -> str:
    """Write the remedy for a misspelt name: a known name that is close, or else ``otherwise``."""
    match = nearest(word, known, cutoff) if cutoff else likely_meant(word, known)
    return f'did you mean "{match}"?' if match else otherwise
