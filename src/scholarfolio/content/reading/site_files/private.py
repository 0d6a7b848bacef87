"""Where private facts are kept. Nothing here looks inside a private folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from posixpath import join

from scholarfolio.model.person import member_folder

PRIVATE = "_private"

_ANYWHERE = re.compile(rf"(?:^|/){PRIVATE}(?:/|$)", re.IGNORECASE)
_IN_PLACE = re.compile(rf"(?P<owner>people/[^/]+/)?(?i:{PRIVATE})/(?P<name>.+)")


def is_private(path: str) -> bool:
    """Tell by its name whether a path from the site's root is a private folder or lies in one."""
    return bool(_ANYWHERE.search(path))


def public_counterpart(file: str) -> str:
    """Return ``refs.bib`` for ``_private/refs.bib``, and any file that is not private as it is."""
    found = _IN_PLACE.fullmatch(file)
    return f"{found['owner'] or ''}{found['name']}" if found else file


def is_beside_profile(file: str, name: str) -> bool:
    """Tell whether a file has this name at the root or in a member's folder, private or not."""
    public = public_counterpart(file)
    return public == join(member_folder(public), name)


def private_folders(root: Path) -> list[str]:
    """List the private folders at the root and in members' folders, broken links included."""
    members = [f"people/{name}" for name in _names_in(root / "people") if not is_private(name)]
    found = (join(each, name) for each in ("", *members) for name in _names_in(root / each))
    return list(filter(is_private, found))


def private_folder_holding(root: Path, folder: Path) -> str:
    """Return the private folder that is or holds a folder, or "" if there is none."""
    real = {name: (root / name).resolve() for name in private_folders(root)}
    return next((name for name in real if folder.resolve().is_relative_to(real[name])), "")


def _names_in(folder: Path) -> Iterator[str]:
    for _, folders, files in os.walk(folder):  # which passes over a file, or a closed folder
        yield from sorted(folders + files)
        return
