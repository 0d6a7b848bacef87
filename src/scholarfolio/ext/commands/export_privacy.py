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
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem, UserError
from scholarfolio.model.slugs import fold
from scholarfolio.outputs.folder import MANIFEST
from scholarfolio.storage.git import would_commit


def count_private_facts(
    edition: Edition, made: Made, page: Page | None, owner: Person | None
) -> int:
    """Count a file's private entries, papers and facts of profiles, and its page if private."""
    catalog, text = edition.site.catalog, _letters(made.words)
    listed = {paper.key for paper in made.papers}
    papers = [paper for paper in catalog.papers if any(map(is_private, paper.files))]
    cited = (p for p in papers if (title := _letters(p.title.plain)) and title in text)
    people = {each.id for entry in made.entries for each in catalog.people_in(entry.people)}
    people |= {p.id for p in catalog.people.values() if p is owner or _is_named(p, text)}
    facts = (each for whose in people for each in edition.tree.private_words.get(whose, ()))
    return sum((
        sum(is_private(entry.docname) for entry in made.entries),
        len({p.key for p in papers if p.key in listed} | {p.key for p in cited}),
        sum(_letters(fact) in text for fact in facts),
        bool(page and is_private(page.docname)),
    ))  # fmt: skip


def _letters(text: str) -> str:
    """Reduce text to what no style or layout changes."""
    return re.sub(r"[\W_]", "", fold(text))


def _is_named(person: Person, letters: str) -> bool:
    return all(_letters(word) in letters for word in person.name.split())


def refuse_published_place(edition: Edition, file: Path, *, holds_private: bool) -> None:
    """Refuse a place that a setting publishes, and for private facts any place that may be."""
    if setting := setting_that_copies(edition, file):
        raise UserError(
            f"{file} would become part of the site, through {setting} in conf.py; "
            f'save it outside the site, or in _build/, as in "_build/{file.name}"'
        )
    if not holds_private or is_private(path := in_site(edition.root, file)):
        return
    is_built = any((folder / MANIFEST).exists() for folder in file.resolve().parents)
    cause = "it is in a built site" if is_built or fold(path).startswith("_build/html/") else ""
    if page := path and _naming(edition, path):
        cause = f"{page} names it"
    if cause:
        raise UserError(
            f"{path or file} would publish private facts, since {cause}; add --public, "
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
