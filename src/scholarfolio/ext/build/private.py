"""The mistakes that only a private folder can have. A build looks for none of them."""

from collections.abc import Iterator
from posixpath import basename

from scholarfolio.content.reading.site_files.private import private_folders
from scholarfolio.content.reading.unread import unread_private_files
from scholarfolio.ext.core.private_reader import private_files_of, reads_private
from scholarfolio.ext.core.state import Edition
from scholarfolio.model.problems import Location, Problem
from scholarfolio.storage.git import tracked_files, would_commit

_ALLOW = "in a private repository, set scholarfolio_private_in_git = True"


def private_problems(edition: Edition) -> Iterator[Problem]:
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
