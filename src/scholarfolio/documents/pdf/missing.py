"""The messages for a document with characters that no font has."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import emoji

from scholarfolio.documents.pdf import fonts
from scholarfolio.model.problems import Location, Problem


class _Package(NamedTuple):
    name: str  #: on Debian and Ubuntu
    title: str
    family: str  #: a machine that has this font has the package


_CJK = _Package("fonts-noto-cjk", "Noto CJK", "Noto Serif CJK SC")
_EMOJI = _Package("fonts-noto-color-emoji", "Noto Color Emoji", "Noto Color Emoji")
_CORE = _Package("fonts-noto-core", "a Noto font that has them", "Noto Serif Bengali")
_HOSTING_FILES = (".github/workflows/pages.yml", ".readthedocs.yaml")


def problems_of(
    missing: Sequence[str], root: Path, sources: Sequence[Location], installed: Collection[str]
) -> list[Problem]:
    """Report the characters that the site's host could not show either, once for each line.

    ``sources`` say where to start looking for a character. The last serves if none has it.
    """
    texts = {file: _read(root / file) for file in {source.file for source in sources}}
    found: dict[tuple[Location, str], list[str]] = {}
    for characters in missing:
        if remedy := _remedy(characters, root, installed):
            found.setdefault((_place(characters, sources, texts), remedy), []).append(characters)
    return [
        Problem(where, f"no font has {_shown(each)}, so no PDF was made; {remedy}", "cv")
        for (where, remedy), each in found.items()
    ]


def notice(lacking: Mapping[str, Sequence[str]]) -> str:
    """Say what to install, given the missing characters of each document by its name."""
    whose = ", ".join(f"{name} ({_shown(found)})" for name, found in sorted(lacking.items()))
    packages = {_package_for(each) for found in lacking.values() for each in found}
    wanted = sorted(
        f"{each.title} (on Debian and Ubuntu: sudo apt install {each.name})"
        for each in filter(None, packages)
    )
    return (
        f"no CV was made for {whose}, since no font on this machine has those characters; "
        f"install {' and '.join(wanted)}"
    )


def _remedy(characters: str, root: Path, installed: Collection[str]) -> str:
    """Return the advice for missing characters, or "" if the site's host will have their font."""
    package = _package_for(characters)
    if not package or package.family in installed:
        return "delete it, or type another character in its place"
    installs = re.compile(rf"{package.name}|fonts-noto(?![\w-])")
    files = [f for f in _HOSTING_FILES if (text := _read(root / f)) and not installs.search(text)]
    if not files:
        return ""
    return f"install {package.name}, and add it to the packages in {' and '.join(files)}"


def _package_for(characters: str) -> _Package | None:
    if emoji.emoji_count(characters):
        return _EMOJI
    if any(unicodedata.category(each) in ("Co", "Cn") for each in characters):
        return None
    return _CJK if fonts.CJK.search(characters) else _CORE


def _place(characters: str, sources: Sequence[Location], texts: Mapping[str, str]) -> Location:
    for source in (each for each in sources if characters in texts[each.file]):
        lines = texts[source.file].split("\n")[source.line - 1 :]
        for number, line in enumerate(lines, source.line):
            if characters in line:
                return Location(source.file, number)
    return sources[-1]


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8", "replace")
    except OSError:
        return ""


def _shown(found: Iterable[str]) -> str:
    first = "".join([*dict.fromkeys(found)][:6])
    return " ".join("".join(c if c.isprintable() else f" U+{ord(c):04X} " for c in first).split())
