"""Reading the private folders, which only ``export``, ``check`` and ``add`` do."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from posixpath import splitext
from typing import Any

from scholarfolio.content.reading.fields import Fields
from scholarfolio.content.reading.profiles import PROFILE_KEYS, read_person
from scholarfolio.content.reading.site_files.private import (
    is_beside_profile,
    is_private,
    private_folders,
    public_counterpart,
)
from scholarfolio.content.reading.site_files.visibility import Visibility, is_of_repository
from scholarfolio.model.person import Person, member_folder
from scholarfolio.model.problems import Location, Problem, describe_os_error

#: What says who a person is and where, and so is not a private profile's to change.
_NOT_ADDED = ("id", "location", "folder")


@dataclass(frozen=True)
class PrivateFiles:
    """The files in a site's private folders, from its root, without drafts and litter."""

    files: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def bib_files(self) -> list[str]:
        return [file for file in self.files if is_beside_profile(file, "refs.bib")]


def find_private_files(root: Path) -> PrivateFiles:
    visibility = Visibility(root, opens_private=True)
    files, problems = list[str](), list[Problem]()
    for folder in private_folders(root):
        if not (root / folder).is_dir():
            cause = "a link to a folder that is missing" if (root / folder).is_symlink() else ""
            message = f"this is {cause or 'not a folder'}, so no private fact is read; restore it"
            problems.append(Problem(Location(folder), message, "page"))
        elif not visibility.hides(folder):
            files += _files_in(visibility, folder, problems)
    held = (each for each in visibility.problems if is_private(each.location.file))
    return PrivateFiles(tuple(files), (*problems, *held))


def _files_in(visibility: Visibility, folder: str, problems: list[Problem]) -> Iterator[str]:
    def complain(error: OSError) -> None:
        problems.append(Problem(Location(folder), describe_os_error(error, folder), "page"))

    for top, folders, names in os.walk(visibility.root / folder, onerror=complain):
        above = Path(top).relative_to(visibility.root).as_posix()
        folders[:] = sorted(name for name in folders if not visibility.hides(f"{above}/{name}"))
        files = (f"{above}/{name}" for name in sorted(names))
        yield from (f for f in files if not (is_of_repository(f) or visibility.hides(f)))


def is_private_profile(docname: str) -> bool:
    return is_private(docname) and is_beside_profile(docname, "index")


def add_private_profiles(
    people: dict[str, Person], pages: Mapping[str, Fields]
) -> dict[str, set[str]]:
    """Add each private profile's keys to its person. Return, by id, the words that this adds."""
    added = {}
    for docname in filter(is_private_profile, pages):
        page, folder = pages[docname], member_folder(docname)
        if person := next((each for each in people.values() if each.folder == folder), None):
            people[person.id] = _joined(person, read_person(page, person.id, folder))
            added[person.id] = {*_words_of(people[person.id])} - {*_words_of(person), ""}
        elif keys := [key for key in page.values if key in PROFILE_KEYS]:
            profile = splitext(public_counterpart(docname))[0] + ".md"
            remedy = "move this file to people/<id>/_private/"
            page.reject(
                keys[0], f'"{keys[0]}" is nobody\'s, since {profile} is no profile; {remedy}'
            )
    return added


def _joined(public: Person, private: Person) -> Person:
    """Give a person what their private profile says. Lists grow, and other values are replaced."""
    unsaid, changes = Person("", "", private.location), dict[str, Any]()
    for name in (each.name for each in fields(Person) if each.name not in _NOT_ADDED):
        if (value := getattr(private, name)) != getattr(unsaid, name):
            is_list = isinstance(value, tuple)
            changes[name] = (*dict.fromkeys(getattr(public, name) + value),) if is_list else value
    return replace(public, **changes)


def _words_of(person: Person) -> Iterator[str]:
    """Yield each of a person's facts that a document may show, as it was typed."""
    yield from (person.name, person.native_name, person.role, person.affiliation, person.now)
    yield from (person.phone, person.address, person.pronouns, *person.emails, *person.interests)
    yield from (link.target for link in person.links)
    yield str(person.until.end.year) if person.until.end else ""  # which ends a mentoring entry
