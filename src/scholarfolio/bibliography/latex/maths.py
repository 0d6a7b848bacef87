"""What a formula in a field may hold beyond one on a page: bare signs, and the symbols of text."""

import re
from functools import lru_cache

from scholarfolio.bibliography.latex import symbols
from scholarfolio.maths.mathml import complaint
from scholarfolio.maths.respelling import is_command
from scholarfolio.maths.synonyms import in_standard_latex

_COMMAND = re.compile(r"\\(?:([A-Za-z]++)|.)")


@lru_cache(maxsize=4096)
def normalise(source: str) -> str:
    """Spell a field's formula in standard LaTeX. In a field, "%" starts no comment."""
    escaped = re.sub(r"(?<!\\)([%#])", r"\\\1", source)
    return in_standard_latex(_COMMAND.sub(_as_symbol, escaped)).strip()


def unknown_commands(source: str) -> list[str]:
    names = filter(None, _COMMAND.findall(source))
    return [name for name in names if not (is_command(name) or symbols.is_known(name))]


def _as_symbol(command: re.Match[str]) -> str:
    r"""Replace a command of text by its symbol. As in ADS's exports, ``\arcsec`` is one."""
    name = command[1]
    if not name or name in symbols.JOURNALS:
        return command[0]
    is_of_text = name in ("arcsec", "lt", "gt", "AA") or name.startswith(("text", "up"))
    text = symbols.symbol(name) if is_of_text or complaint(f"{command[0]}{{a}}{{a}}") else None
    return text if text and text not in "\\{}^_~$%#&" else command[0]
