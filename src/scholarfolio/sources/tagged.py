"""What RIS and PubMed's own format share: a tag at the start of each line, names and dates."""

import re
from collections.abc import Iterable
from typing import Any

from scholarfolio.bibliography.fields.name_writing import split_name, team_name, unsplit_name
from scholarfolio.bibliography.fields.names import is_team
from scholarfolio.bibliography.syntax.grammar import MONTH_NAMES

_SUFFIX = re.compile(r"(.*?)(?:[, ]+([JS]r\.?|II|III|IV|2nd|3rd|[4-9]th))?")
_MONTHS = {name[:3].lower(): str(number) for number, name in enumerate(MONTH_NAMES, 1)}


class DamagedRecordError(Exception):
    """Why a record is left out, as the end of a sentence that starts "this record"."""


class Tags(dict[str, Any]):
    """One record's values, by their tag: a text or a list of texts for each."""

    def all(self, *tags: str) -> list[str]:
        found = (self.get(tag, []) for tag in tags)
        values = (v.strip() for each in found for v in ([each] if isinstance(each, str) else each))
        return list(filter(None, values))

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")


def write_name(name: str) -> str:
    """Write a BibTeX name from "Okafor, Ada", "Eze, Obi, Jr.", "Okafor AN" or a team's name."""
    family, comma, rest = (part.strip() for part in name.partition(","))
    if is_team(name) or name.endswith(","):  # EndNote ends a team's name with a comma
        return team_name(name.rstrip(", "))
    if not comma or not (parts := _SUFFIX.fullmatch(rest)):
        return unsplit_name(name)
    # RefWorks writes "Dijk, Joris,D.", and "null" for a given name that it lacks.
    given = "" if parts[1] == "null" else re.sub(r",(?=\S)", " ", parts[1])
    return split_name(family, given, parts[2] or "")


def date_parts(dates: Iterable[str]) -> list[str]:
    """Read the first year, and a month from "2024/03/15", "2024 Mar 15" or "MAR 15"."""
    year, months = "", []
    for date in dates:
        found = re.search(r"\b([12]\d{3})(?:[/-](\d\d?)\b)?", date)
        year = year or (found[1] if found else "")
        if not found or found[1] == year:  # another year's is the date of an early version
            if found and found[2]:
                months.append(found[2])
            months += filter(None, map(_MONTHS.get, re.findall(r"\b[a-z]{3}", date.lower())))
    return [year, *months[:1]]
