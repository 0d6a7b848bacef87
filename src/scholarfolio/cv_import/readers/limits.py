"""How large a CV may be."""

from pathlib import Path

from scholarfolio.model.problems import UserError

MAX_BYTES = 20_000_000
MAX_PAGES = 400
#: Of its text, and so also of what macros, included files and packed parts expand to.
MAX_CHARACTERS = 2_000_000


def refuse_long_text(path: Path, length: int) -> None:
    if length > MAX_CHARACTERS:
        raise UserError(f"{path} has more than {MAX_CHARACTERS:,} characters; give the CV alone")
