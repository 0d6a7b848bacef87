"""How much a library may hold. Each limit is far above real use, and is in docs/reference.md."""

from dataclasses import dataclass

MAX_FILE_BYTES = 50_000_000
MAX_ENTRIES = 50_000
MAX_FIELDS = 500
MAX_FIELD_CHARS = 500_000
MAX_BRACE_DEPTH = 50
MAX_CHAIN = 10  #: ``crossref`` to ``crossref``, or ``\newcommand`` inside ``\newcommand``
MAX_EXPANSION_CHARS = 20_000_000
MAX_FORMULA_CHARS = 2_000


class LimitError(Exception):
    """An entry passes a limit. The message follows the entry's key, and gives cause and remedy."""


@dataclass(slots=True)
class Budget:
    """The text that macros and inheritance may still add, so that a small file stays small."""

    left: int = MAX_EXPANSION_CHARS

    def spend(self, chars: int, on: str) -> None:
        if chars > self.left:
            raise LimitError(
                f"takes the text added by {on} past the limit of {MAX_EXPANSION_CHARS:,} "
                "characters; shorten what is repeated"
            )
        self.left -= chars


def check_length(chars: int) -> None:
    if chars > MAX_FIELD_CHARS:
        raise LimitError(
            f"has a field longer than the limit of {MAX_FIELD_CHARS:,} characters; shorten it"
        )
