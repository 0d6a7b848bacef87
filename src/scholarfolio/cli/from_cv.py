"""``import FILE``, ``new person --cv`` and ``add FILE``: bringing a CV into a site.

Crossref is asked before anything is saved, so a command that is stopped leaves nothing behind.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from scholarfolio import starter
from scholarfolio.bibedit.shelf import Shelf
from scholarfolio.bibedit.text_file import save_changed
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cli.cv_report import report_additions, report_counts, report_review
from scholarfolio.cli.progress import connect, progress_bar, say
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import private_folder_holding
from scholarfolio.content.reading.tree import read_people, researcher_holding
from scholarfolio.content.spellings import NameIndex
from scholarfolio.cv_import.outcome import Part, ReadCv
from scholarfolio.cv_import.readers import SHEET_ENDINGS, read_source
from scholarfolio.cv_import.steps.reading import read_cv
from scholarfolio.cv_import.writing.researcher import plan_researcher
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, UserError
from scholarfolio.model.slugs import slugify
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.installation import installation_files
from scholarfolio.starter.pages import free_person_id, site_labels
from scholarfolio.starter.site import own_files
from scholarfolio.starter.templates import tidy_title
from scholarfolio.storage.editing import editing
from scholarfolio.storage.scratch import scratch_folder


def create_own_site(
    file: Path,
    folder: Path,
    name: str | None,
    *,
    offline: bool,
    installation: Callable[[], dict[str, bytes] | None] = installation_files,
) -> None:
    """Make a site. ``installation`` gives the files that the site installs, if it made them."""
    cv = read_cv(read_source(file), "" if name is None else tidy_title(name))
    _require_name(cv, file, '--name "Ada Okafor"')
    if not offline:
        _ask_crossref(cv.parts)
    files = own_files(cv.name, bib=None, language=cv.language.removeprefix("en"))
    owner = Person(slugify(cv.name) or "me", cv.name, Location(""), "")
    with scratch_folder() as scratch:  # papers are added to a site that is on disk
        for each in ("conf.py", "refs.bib"):
            (scratch / each).write_bytes(files[each])
        planned = plan_researcher(cv, scratch, owner, file.name)
    files |= installation() or installation_files()
    starter.create_site(folder, files | {each.name: each.text.encode() for each in planned})
    say(f"Created a site for {cv.name} in {folder}")
    report_counts(cv.parts)
    report_review(cv, cv.parts, folder)


def create_member(root: Path, file: Path, name: str, *, offline: bool) -> None:
    cv = read_cv(read_source(file), name and tidy_title(name), site_labels(root).language)
    _require_name(cv, file, 'new person "Li Wen" --cv FILE')
    id = free_person_id(root, cv.name)
    if not offline:
        _ask_crossref(_lacking(cv, root))
    owner = Person(id, cv.name, Location(""), f"people/{id}")
    with editing(root):
        free_person_id(root, cv.name)  # Crossref may have taken minutes
        files = plan_researcher(cv, root, owner, file.name)
        if held := next((each for each in files if not each.saved and each.is_edited()), None):
            raise UserError(f"{held.name} is in the way, so nothing was made; move it")
        save_changed(root, files)
    folder = Path(os.path.relpath(root / "people" / id))
    say(f"Created {folder}")
    report_counts(cv.parts)
    report_review(cv, cv.parts, folder)


def add_file(root: Path, file: Path, *, offline: bool, dry_run: bool) -> None:
    from scholarfolio.cv_import.adding.additions import Additions

    private = private_folder_holding(root, Path.cwd())
    cv, owner = _read_for_site(root, file, root / private if private else Path.cwd())
    if not (offline or private):
        _ask_crossref(_lacking(cv, root))
    with editing(root):
        additions = Additions(cv, root, _read_catalog, owner)
        files = additions.plan(file.name, is_private=bool(private))
        if not dry_run:
            save_changed(root, files)
    folder = Path(os.path.relpath(root / ((owner and owner.folder) or "")))
    report_additions(cv, additions.added, len(additions.known), file.name, dry_run=dry_run)
    if additions.added and not dry_run:
        report_review(cv, additions.added, folder)
    else:
        for note in cv.notes:
            say(note)


def _read_catalog(root: Path) -> Catalog:
    from scholarfolio.ext.commands.runner import read_catalog  # it loads Sphinx

    return read_catalog(root)


def _read_for_site(root: Path, file: Path, here: Path) -> tuple[ReadCv, Person | None]:
    """Read a file, and find whose it is: by the CV's own name, or else by the current folder."""
    from scholarfolio.cv_import.adding.sheet import read_sheet

    researchers = [person for person in read_people(root)[0] if person.is_researcher]
    owner = researcher_holding(here, root, researchers)
    language = site_labels(root).language
    if file.suffix.lower() in SHEET_ENDINGS and file.is_file():
        return read_sheet(file, language), owner
    cv = read_cv(source := read_source(file), "", language)
    owner = _owner_of(cv, file, researchers, owner)
    if owner and owner.name != cv.name:
        cv = read_cv(source, owner.name, language)
    return cv, owner


def _owner_of(
    cv: ReadCv, file: Path, researchers: Sequence[Person], usual: Person | None
) -> Person | None:
    """Find whose CV it is. ``usual`` is the one in whose folder the command was run."""
    named = [person for person in researchers if cv.name and _is_called(person, cv.name)]
    if usual in named:
        return usual
    if named and usual and usual.folder:
        raise UserError(f"{file} is {cv.name}'s CV; run this in {named[0].folder or 'the root'}")
    if len(named) == 1:
        return named[0]
    has_entries = any(isinstance(part.result, EntryDraft) for part in cv.parts)
    if not usual and has_entries and any(each.section.titles for each in cv.sections):
        raise UserError(
            f"{file} names no one member of this site; run this in its owner's folder, "
            f"or add the member with: scholarfolio new person --cv {file}"
        )
    if usual and cv.name and has_entries:
        say(f'{file.name} opens with "{cv.name}", and is taken for {usual.name}\'s.', aside=True)
    return usual


def _is_called(person: Person, name: str) -> bool:
    from scholarfolio.bibliography.fields.names import read_names

    return any(NameIndex([person]).fit(author) for author in read_names(name).people)


def _require_name(cv: ReadCv, file: Path, example: str) -> None:
    if not cv.name:
        raise UserError(f"no name was found at the top of {file}; add it, as in {example}")


def _lacking(cv: ReadCv, root: Path) -> list[Part]:
    shelf = Shelf(root)
    return [
        p for p in cv.parts if isinstance(p.result, Draft) and not shelf.find(p.result.identity)
    ]


def _ask_crossref(parts: Sequence[Part]) -> None:
    """Complete the published references. A record of the owner's own .bib file stays as it is."""
    public = (part for part in parts if not (part.private or part.blocks[0].paper))
    typed = {part: part.result for part in public if isinstance(part.result, Draft)}
    if not typed:
        return
    with connect(shows_steps=False) as lookup, progress_bar("Asking Crossref") as progress:
        matches = lookup.match_references(list(typed.values()), progress)
    for part, draft in zip(typed, matches.drafts, strict=True):
        if draft:
            part.result, part.doubts = draft, []
    if matches.asked:
        found = sum(map(bool, matches.drafts))
        say(f"Crossref confirmed {found} of {matches.asked} published references.")
    if matches.failure:
        say(f"Some references stay as they were typed, since {matches.failure}.", aside=True)
