"""A new person, project, post or document: where it goes and what it starts with."""

import datetime
import os
import re
from pathlib import Path

from scholarfolio.content.reading.site_files.private import (
    PRIVATE,
    private_folder_holding,
    private_folders,
)
from scholarfolio.content.reading.tree import read_people, researcher_holding
from scholarfolio.i18n.labels import Labels, load_labels
from scholarfolio.maths.delimiters import change_words
from scholarfolio.model.problems import UserError
from scholarfolio.model.slugs import WINDOWS_DEVICE, slugify
from scholarfolio.starter.markdown import as_markdown
from scholarfolio.starter.researcher import profile
from scholarfolio.starter.templates import DOCUMENTS, document_page, fill, tidy_title, verbatim
from scholarfolio.storage.editing import editing, save_together

PRIVATE_PAGE = f"{PRIVATE}/index.md"


def free_person_id(root: Path, name: str) -> str:
    """Return the id for a new member, or refuse a name whose id is taken."""
    stem = root / "people" / _file_stem("person", name)
    namesakes = [root / p.location.file for p in read_people(root)[0] if p.id == stem.name]
    _require_free(root, stem, namesakes)
    return stem.name


def create_person(root: Path, name: str) -> Path:
    name = tidy_title(name)
    with editing(root):
        page = f"people/{free_person_id(root, name)}/index.md"
        save_together(root, {page: profile(name, member=True)})
    return root / page


def create_page(root: Path, kind: str, title: str, here: Path, today: datetime.date) -> Path:
    """Write a "project" or "post" into the tree that holds the folder ``here``."""
    if private_folder_holding(root, here):
        raise UserError(f"a {kind} is published; to start one, run this outside {PRIVATE}")
    title = tidy_title(title)
    stem = _tree_holding(root, here) / f"{kind}s" / _file_stem(kind, title)
    content = fill(f"{kind}.md", title=change_words(title, as_markdown), today=today.isoformat())
    return _create(root, stem, content)


def create_private(root: Path, here: Path) -> list[Path]:
    """Write what the private folder of the tree that holds ``here`` lacks, and list those files."""
    tree = _tree_holding(root, here)
    existing = (root / each for each in private_folders(root))
    folder = next((each for each in existing if each.parent == tree), tree / PRIVATE)
    templates = {folder / ".gitignore": "private-gitignore", folder / "index.md": "private.md"}
    with editing(root):
        if not (lacking := [path for path in templates if not os.path.lexists(path)]):
            raise UserError(
                f"{folder.relative_to(root).as_posix()} is there already; edit its files"
            )
        files = {path.relative_to(root).as_posix(): verbatim(templates[path]) for path in lacking}
        save_together(root, files)
    return lacking


def _create(root: Path, stem: Path, content: bytes) -> Path:
    path = Path(f"{stem}.md")
    with editing(root):
        _require_free(root, stem, [])
        save_together(root, {path.relative_to(root).as_posix(): content})
    return path


def _require_free(root: Path, stem: Path, namesakes: list[Path]) -> None:
    """Refuse a page that would share its id or URL with another."""
    twins = [Path(f"{page}{end}") for page in (stem, stem / "index") for end in (".md", ".rst")]
    if existing := next(filter(os.path.lexists, namesakes + twins), None):
        raise UserError(
            f'{existing.relative_to(root).as_posix()} already has the id "{stem.name}"; '
            "edit that file, or choose another name"
        )


def _file_stem(kind: str, title: str) -> str:
    slug = slugify(title)
    if len(slug) > 60:  # a title may be a sentence; a URL should not be
        slug = slug[:61].rsplit("-", 1)[0]
    if not slug:
        raise UserError(f'"{title}" has no letter or digit to name a file by; add one')
    # "index" is the folder's own page, and ":people: all" means everyone.
    return f"{slug}-{kind}" if slug in ("index", "all") or WINDOWS_DEVICE.fullmatch(slug) else slug


def create_document(root: Path, name: str, here: Path, today: datetime.date) -> Path:
    """Copy one of the package's documents into the tree that holds ``here``, as a draft."""
    if name not in DOCUMENTS:
        raise UserError(f'there is no document "{name}"; write one of {", ".join(DOCUMENTS)}')
    year = today.year - 1
    # Most sites have a publications.md already.
    stems = {"report": f"report-{year}", "publications": "publication-list"}
    text = document_page(name, site_labels(root), year)
    if private := private_folder_holding(root, here):
        text = text.replace("draft: true\n", "")  # no build reads it there
    folder = root / private if private else _tree_holding(root, here)
    return _create(root, folder / stems.get(name, name), text.encode())


def site_labels(root: Path) -> Labels:
    """Load the labels of the site's first language, as far as conf.py tells it without running."""
    conf = (root / "conf.py").read_text("utf-8", "replace")
    names = ("scholarfolio_languages", "language")
    found = (re.search(rf"""(?m)^{name}\s*=[\s[(]*["']([\w-]+)""", conf) for name in names)
    return load_labels(next((each[1] for each in found if each), "en"), {})


def _tree_holding(root: Path, here: Path) -> Path:
    """Return the folder of the member whose tree holds ``here``, or else the site's root."""
    owner = researcher_holding(here, root, read_people(root)[0])
    return root / owner.folder if owner and owner.folder else root
