"""Keeping settings out of the private folders, and finding those folders' own mistakes."""

import os
from collections.abc import Iterator
from pathlib import Path
from posixpath import basename

from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.content.reading.site_files.private import private_folders
from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.content.reading.unread import unread_private_files
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.private_reader import private_files_of, reads_private
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.file_names import PATH_SETTINGS
from scholarfolio.model.problems import Location, Problem
from scholarfolio.storage.git import tracked_files, would_commit

_ALLOW = "in a private repository, set scholarfolio_private_in_git = True"


def drop_private_paths(app: Sphinx, config: Config) -> None:
    """Take each private file and folder out of the settings that would have Sphinx open it."""
    visibility, folder = Visibility(Path(app.srcdir)), Path(app.confdir)

    def is_kept(name: str, typed: object) -> bool:
        path = Path(os.path.normpath(folder / str(typed)))
        path = path.relative_to(app.srcdir) if path.is_relative_to(app.srcdir) else path
        if not (typed and visibility.is_private(path.as_posix())):
            return True
        message = f'"{typed}" is private, so a build does not open it; remove it from {name}'
        report([Problem(place_in_conf(folder, name), message, "setting")])
        return False

    for name in PATH_SETTINGS:
        typed = config[name] if isinstance(config[name], list | tuple) else None
        if typed is None and not is_kept(name, config[name]):
            config[name] = None
        elif typed and len(kept := [each for each in typed if is_kept(name, each)]) < len(typed):
            config[name] = kept


def private_problems(edition: Edition) -> Iterator[Problem]:
    """Report the mistakes that only a private folder can have. A build looks for none."""
    if reads_private(app := edition.app):
        yield from (private := private_files_of(app)).problems
        yield from unread_private_files(edition.tree, private, (*app.config.source_suffix,))
        if not edition.settings.private_in_git:
            yield from _exposed_by_git(edition)


def _exposed_by_git(edition: Edition) -> Iterator[Problem]:
    folders = private_folders(edition.root)
    for file in tracked_files(edition.root, folders):
        if basename(file) != ".gitignore" and file not in folders:  # a link holds only a path
            message = (
                "git tracks this private file, so whoever can read the repository can read it, "
                f'in its history too; run: git rm --cached "{file}"; or {_ALLOW}'
            )
            yield Problem(Location(file), message, "page")
    for folder in folders:
        if would_commit(edition.root, f"{folder}/a-new-page.md"):
            message = (
                "git does not ignore this folder, so your next commit may publish it; "
                f'run "scholarfolio new private" beside it, which adds a .gitignore; or {_ALLOW}'
            )
            yield Problem(Location(folder), message, "note")
