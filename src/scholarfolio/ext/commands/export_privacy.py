"""How many private facts an exported file holds, and where such a file may be saved."""

import re
from pathlib import Path
from posixpath import dirname, relpath
from urllib.parse import quote

from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.ext.commands.export_request import in_site
from scholarfolio.ext.commands.export_result import Made
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.copied_files import linked_files, setting_that_copies
from scholarfolio.model.page import Page
from scholarfolio.model.problems import Location, Problem, UserError
from scholarfolio.model.slugs import fold
from scholarfolio.storage.git import would_commit


def count_private_facts(edition: Edition, made: Made, page: Page | None) -> int:
    """Count a file's private entries, papers and facts of profiles, and its page if private."""
    words = " ".join(made.words.split())
    return sum((
        sum(is_private(entry.docname) for entry in made.entries),
        sum(any(map(is_private, paper.files)) for paper in made.papers),
        sum(" ".join(each.split()) in words for each in edition.tree.private_words),
        bool(page and is_private(page.docname)),
    ))  # fmt: skip


def refuse_published_place(edition: Edition, file: Path, *, is_private_file: bool) -> None:
    """Refuse a place that a setting publishes, or for a private file, one that a page names."""
    if setting := setting_that_copies(edition, file):
        raise UserError(
            f"{file} would become part of the site, through {setting} in conf.py; "
            f'save it outside the site, or in _build/, as in "_build/{file.name}"'
        )
    path = in_site(edition.root, file)
    if is_private_file and path and not is_private(path) and (page := _naming(edition, path)):
        raise UserError(
            f"{path} would publish private facts, since {page} names it; add --public, "
            f'or save it as "_private/{file.name}"'
        )


def _naming(edition: Edition, path: str) -> str:
    """Find a public page or a paper that names a file, even one that does not exist yet."""
    for source in edition.tree.sources.values():
        folder = dirname(source.file)
        names = (relpath(f"/{path}", f"/{folder}"), f"/{path}")
        spellings = "|".join(re.escape(each) for name in names for each in (name, quote(name)))
        is_named = re.search(rf"(?<![\w./-])(\./)?({spellings})(?![\w-])", source.text, re.I)
        if is_named and not is_private(source.file):
            return source.file
    copies = linked_files(edition.site, ())
    return next((each.location.file for each in copies if fold(each.source) == fold(path)), "")


def exposure_notes(edition: Edition, file: Path) -> list[Problem]:
    """Note a file of private facts that the site's next commit would take along."""
    path, root = in_site(edition.root, file), edition.root
    if not path or edition.settings.private_in_git or not would_commit(root, path):
        return []
    message = (
        f"{path} holds private facts, and git does not ignore it; "
        "move it out of the site or into _private/ before you commit"
    )
    return [Problem(Location(""), message, "note")]
