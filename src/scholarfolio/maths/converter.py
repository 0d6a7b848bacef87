"""The calls to math-core, which turns the LaTeX that it knows into MathML Core."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from scholarfolio.maths.tex import TexError

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_UNKNOWN = re.compile(r'Unknown (command|environment) "(.*)"')


def convert(latex: str, *, block: bool) -> str:
    try:
        return _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    except LatexError as error:
        cause = str(error).partition(": ")[2].rstrip(".")
    if unknown := _UNKNOWN.match(cause):
        remedy = f"define it with \\new{unknown[1]}"
        raise TexError(f'the {unknown[1]} "{unknown[2]}" is unknown; correct it, or {remedy}')
    raise TexError(f"{cause[:1].lower()}{cause[1:]}; correct its LaTeX")


@lru_cache(maxsize=4096)
def refusal(latex: str) -> str:
    """Return the reason why the converter refuses a formula, or "" if it accepts it."""
    try:
        convert(latex, block=False)
    except TexError as error:
        return str(error)
    return ""


def has_command(name: str) -> bool:
    return not refusal(f"\\{name}").startswith(f'the command "\\{name}" is unknown')
