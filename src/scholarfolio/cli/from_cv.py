"""``import FILE``: a researcher's pages and papers from the CV that they have."""

from collections import Counter
from pathlib import Path

from scholarfolio import starter
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cli.plan_report import say
from scholarfolio.cv_import.outcome import ReadCv, Typed
from scholarfolio.cv_import.readers import read_source
from scholarfolio.cv_import.reading import read_cv
from scholarfolio.cv_import.researcher import plan_researcher
from scholarfolio.cv_import.review import REVIEW_PAGE
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, UserError
from scholarfolio.model.slugs import slugify
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.site import files_without_pages
from scholarfolio.starter.templates import tidy_title
from scholarfolio.storage.scratch import scratch_folder


def create_own_site(file: Path, folder: Path, name: str | None, *, offline: bool) -> None:
    cv = read_cv(read_source(file), tidy_title(name) if name is not None else "")
    if not cv.name:
        raise UserError(f'no name was found at the top of {file}; add it as in --name "Ada Okafor"')
    files = files_without_pages(cv.name, bib=None, language=cv.language.removeprefix("en"))
    owner = Person(slugify(cv.name) or "me", cv.name, Location(""), "")
    with scratch_folder() as scratch:  # papers are added to a site that is on disk
        for each in ("conf.py", "refs.bib"):
            (scratch / each).write_bytes(files[each])
        planned = plan_researcher(cv, scratch, owner, file.name)
    starter.create_site(folder, files | {each.name: each.text.encode() for each in planned})
    say(f"Created a site for {cv.name} in {folder}")
    _report(cv, folder)


def _report(cv: ReadCv, folder: Path) -> None:
    """Say what came over, what was kept private, and where the review is."""
    public = [part.result for part in cv.parts if not part.private]
    counts = Counter(
        ENTRY_KINDS[each.kind].heading for each in public if isinstance(each, EntryDraft)
    )
    counts["Publications"] = len({p.line for p in cv.parts if isinstance(p.result, Draft)})
    counts["Kept as typed"] = sum(isinstance(each, Typed) for each in public)
    for heading, count in (+counts).items():
        say(f"{heading}: {count}", indent=True)
    for note in cv.notes:
        say(note)
    if private := dict.fromkeys(part.private for part in cv.parts if part.private):
        say(f"Kept private, in {(folder / REVIEW_PAGE).parent}: {', '.join(private)}.")
    doubts = sum(bool(part.doubts) for part in cv.parts)
    say(f"Open {folder / REVIEW_PAGE} to compare the site with the CV ({doubts} to check).")
