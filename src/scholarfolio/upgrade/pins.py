"""The list of dependencies in a site's pyproject.toml: our pins, and the user's own lines."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, product, zip_longest

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from tomlkit.items import Array

from scholarfolio.starter import running_copy

OURS = "scholarfolio"
_PINS_COMMENT = "The versions that this scholarfolio was tested with."
#: The machines on which two requirements' markers are compared.
_MACHINES = [
    {"python_full_version": python, "python_version": python[:4], "sys_platform": system}
    for python, system in product(
        ("3.11.0", "3.11.9", "3.12.0", "3.13.0", "3.14.0"), ("win32", "darwin", "linux")
    )
]


def name_of(line: str) -> str:
    return canonicalize_name(Requirement(line).name)


def update_pins(listed: Array, original: Sequence[str], new: Sequence[str]) -> list[str]:
    """Replace the pins that the user has not changed. Return the packages whose pins are left."""
    was, now, has = _by_name(original), _by_name(new), _by_name(listed)
    left, added = [], []
    for name in sorted({*now, *was} - {OURS}):
        old, wanted, lines = (each.get(name, []) for each in (was, now, has))
        if not _parsed(old) <= _parsed(lines):  # the user has changed or deleted a pin
            left += [name] if lines and not _parsed(wanted) <= _parsed(lines) else []
            continue
        if any(_excludes(*pair) for pair in product(_without(lines, old), wanted)):
            left.append(name)
            wanted = []
        stale = _without(lines, [*wanted, *_without(lines, old)])
        for line, pin in zip_longest(stale, _without(wanted, lines)):
            if line and pin:
                listed[listed.index(line)] = pin  # in place, which keeps a comment on the line
            elif line:
                del listed[listed.index(line)]
            elif pin:
                added.append(pin)
    if was.keys() - {OURS}:
        _insert(listed, added, new)
    else:
        _start_pins(listed, added)
    return left


def unmet_need(line: str, extras: Iterable[str]) -> Requirement | None:
    """Find a requirement of this version that a user's line leaves no version for."""
    own = Requirement(line)
    for need in needs(extras):
        is_same = canonicalize_name(need.name) == name_of(line) and _apply_together(own, need)
        if is_same and not _allows_a_version(own.specifier & need.specifier):
            return need
    return None


def _allows_a_version(bounds: SpecifierSet) -> bool:
    """Try each version that the bounds name, and one just above each."""
    named = ["0", *(each.version.removesuffix(".*") for each in bounds)]
    above = (re.sub(r"[\d.]*\d", r"\g<0>.0.0.1", each, count=1) for each in named)
    return any(bounds.contains(each, prereleases=True) for each in chain(named, above))


def needs(extras: Iterable[str]) -> list[Requirement]:
    """List what this version requires on this machine, with these extras."""
    chosen = [{"extra": extra} for extra in ("", *extras)]
    required = running_copy.requirements()
    found = (each for each in required if not each.marker or any(map(each.marker.evaluate, chosen)))
    return [Requirement(f"{each.name}{each.specifier}") for each in found]


def _insert(listed: Array, pins: Iterable[str], order: Sequence[str]) -> None:
    """Put each pin before the next one in ``order`` that the list has, or else at the end."""
    for pin in pins:
        places = {Requirement(line): index for index, line in enumerate(listed)}
        later = map(Requirement, order[order.index(pin) + 1 :])
        listed.insert(next((places[each] for each in later if each in places), len(listed)), pin)


def _start_pins(listed: Array, pins: Iterable[str]) -> None:
    listed.add_line(indent="")
    listed.add_line(comment=_PINS_COMMENT, indent="  ")
    for pin in pins:
        listed.add_line(pin, indent="  ")


def _excludes(line: str, pin: str) -> bool:
    """Tell whether a user's line asks for another version of a package than our pin does."""
    own, ours = Requirement(line), Requirement(pin)
    (version,) = (each.version for each in ours.specifier)
    fits = not own.url and own.specifier.contains(version, prereleases=True)
    return not fits and _apply_together(own, ours)


def _apply_together(*requirements: Requirement) -> bool:
    markers = [each.marker for each in requirements if each.marker]
    return any(all(marker.evaluate(machine) for marker in markers) for machine in _MACHINES)


def _by_name(lines: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in map(str, lines):
        found.setdefault(name_of(line), []).append(line)
    return found


def _parsed(lines: Iterable[str]) -> set[Requirement]:
    return set(map(Requirement, lines))


def _without(lines: Iterable[str], others: Iterable[str]) -> list[str]:
    """List the lines that are not among the others, however they are spelt."""
    unwanted = _parsed(others)
    return [line for line in lines if Requirement(line) not in unwanted]
