"""What one export has made, with all that its summary and its notes are worded from."""

from collections.abc import Sequence
from typing import NamedTuple

from scholarfolio.model.dates import Window
from scholarfolio.model.entry import Entry
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Problem


class Made(NamedTuple):
    data: bytes
    counts: list[str]  #: such as "7 papers"
    window: Window
    problems: list[Problem]
    papers: Sequence[Paper]  #: with ``entries``, what the file is made from
    entries: Sequence[Entry]
    words: str  #: all of the file's text
