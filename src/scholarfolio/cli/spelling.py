"""Spelling the commands in messages and help as the user can type them.

Messages everywhere say ``scholarfolio add``, but a site has no such program on its PATH. Its
``run.py`` says in an environment variable how it was started, and that takes the name's place.
"""

import os
import re
from typing import Any, TextIO

_VARIABLE = "SCHOLARFOLIO_COMMAND"
_NAME = r"(?:scholarfolio|nox -s)(?= (?:add|check|export|import|init|new|serve|sync|upgrade)\b)"
#: A command that a message asks for. Any other quotation is the user's text, and is passed over.
_IN_MESSAGE = re.compile(
    rf'(\b(?:run|by|get|and) "){_NAME}([^"\n]*")|(\b(?:run|with|it): |; ){_NAME}|"[^"\n]*"'
)


def program() -> str:
    """Return what the user types before a command's name."""
    return os.environ.get(_VARIABLE) or "scholarfolio"


def respell(message: str) -> str:
    """Spell each command that a message asks for."""

    def spell(found: re.Match[str]) -> str:
        before = found[1] or found[3]
        return f"{before}{program()}{found[2] or ''}" if before else found[0]

    return _IN_MESSAGE.sub(spell, message) if os.environ.get(_VARIABLE) else message


def respell_examples(help_text: str) -> str:
    """Spell the examples of a ``--help``, each of which starts a line."""
    return re.sub(rf"(?m)^( +){_NAME}", lambda found: found[1] + program(), help_text)


class Respelling:
    """A stream that spells the commands in all that is printed to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(respell(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
