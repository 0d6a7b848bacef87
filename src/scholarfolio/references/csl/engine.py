"""Running Typst's CSL engine."""

import re
from collections.abc import Sequence
from functools import cache

import typst

from scholarfolio.references.csl.sheet import StyleFault

# What users typed reaches Typst only as data.
_PROGRAM = b"""
#let given = sys.inputs
#set text(lang: given.language, region: if given.region != "" { given.region })
#bibliography(bytes(given.entries), style: bytes(given.style), full: true, title: none)
"""
#: The memory that the engine takes grows with a run's entries, and is not given back.
_AT_ONCE = 250
_ITEM = re.compile(r"<li\b[^>]*>(.*?)</li>", re.DOTALL)


def format_entries(style: str, locale: str, entries: Sequence[str]) -> list[str]:
    """Format entries, which are given as JSON, and return the HTML of each."""
    starts = range(0, len(entries) or 1, _AT_ONCE)
    return [html for at in starts for html in _format(style, locale, entries[at : at + _AT_ONCE])]


def _format(style: str, locale: str, entries: Sequence[str]) -> list[str]:
    language, _, region = locale.partition("-")
    library = ",\n".join(f'"e{n}": {entry}' for n, entry in enumerate(entries))
    inputs = {"language": language, "region": region, "entries": f"{{{library}}}", "style": style}
    try:
        page = typst.compile(_PROGRAM, format="html", font_paths=_no_fonts(), sys_inputs=inputs)
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if not isinstance(error, RuntimeError) and type(error).__name__ != "PanicException":
            raise
        reason = str(error).removeprefix("failed to load CSL style ").strip("()")
        raise StyleFault(f"is not valid CSL 1.0.2 ({reason[:80]})") from None
    assert isinstance(page, bytes)
    items = _ITEM.findall(page.decode())
    if len(items) != len(entries):
        raise StyleFault("does not give one reference for each paper")
    return items


@cache
def _no_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
