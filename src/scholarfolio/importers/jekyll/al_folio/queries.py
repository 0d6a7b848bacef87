"""jekyll-scholar's queries, such as ``@article[year>=2020 && keywords~=tides]``."""

import re
from collections.abc import Iterable

from scholarfolio.bibliography.syntax.entries import RawEntry

_SELECTOR = re.compile(r"(!?)@(\*|\w+)(?:\[([^\]]*)\])?")
_CONDITION = re.compile(r"(?s)(.*?)(?:\s*([!~/^<>]?=|!~)\s*(.*))?")


def select(entries: Iterable[RawEntry], query: str) -> list[RawEntry]:
    """Return the entries that a query chooses. A pattern that cannot be read raises re.error."""
    if not (selectors := _SELECTOR.findall(query)):
        return [entry for entry in entries if query in ("", entry.key)]
    return [entry for entry in entries if any(_fits(entry, *each) for each in selectors)]


def _fits(entry: RawEntry, negation: str, type: str, conditions: str) -> bool:
    if (type.lower() in ("*", "entry", entry.type)) == bool(negation):
        return False
    choices = (re.split(",|&&", choice) for choice in conditions.split("||"))
    return any(all(_meets(entry, each.strip()) for each in choice) for choice in choices)


def _meets(entry: RawEntry, condition: str) -> bool:
    if not (found := condition and _CONDITION.fullmatch(condition)):
        return True
    name, operator, value = found[1].lower(), found[2], found[3]
    actual = entry.key if name in ("key", "id") else entry.fields.get(name)
    if actual is None:
        return operator in ("!=", "/=", "!~")
    match operator:
        case "=" | "!=" | "/=":
            return (actual == value) == (operator == "=")
        case "^=":
            return re.match(value, actual) is not None
        case "~=" | "!~":
            return (re.search(value, actual) is not None) == (operator == "~=")
        case "<=":
            return _number(actual) <= _number(value)
        case ">=":
            return _number(actual) >= _number(value)
    return True


def _number(text: str) -> int:
    return int(digits[0]) if (digits := re.match(r"\d{1,9}", text)) else 0
