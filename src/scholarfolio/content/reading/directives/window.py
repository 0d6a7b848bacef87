"""Reading ``since`` and ``until``, from a list's options or from the command line."""

from collections.abc import Mapping

from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import Date, Window


def read_window(typed: Mapping[str, str], language: str) -> tuple[Window, dict[str, str]]:
    """The window, and by name, what is wrong with an end that had to be left open."""
    ends: dict[str, Date | None] = {}
    complaints = {}
    for name, text in typed.items():
        when, complaint = read_when(text, language)
        if when.periods:
            ends[name] = when.start if name == "since" else when.end
        elif text.casefold() not in ("present", "now") or name == "since":
            complaints[name] = complaint or "needs a date; write it like 2021 or Apr 2025"
    window = Window(**ends)
    if window.since and window.until and window.since.first > window.until.last:
        complaints["until"] = f'"{typed["until"]}" is before "{typed["since"]}"; swap the two'
    return window, complaints


def doubts_in(typed: Mapping[str, str], language: str) -> dict[str, str]:
    """By name, the note for an end that could also mean another date."""
    doubts = {name: read_when(text, language)[0].doubt for name, text in typed.items()}
    return {name: doubt for name, doubt in doubts.items() if doubt}
