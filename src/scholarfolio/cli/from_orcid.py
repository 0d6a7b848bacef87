"""``init --orcid`` and ``new person --orcid``: a researcher's pages and papers from their record.

Everything is fetched before anything is saved, so a failure leaves nothing behind.
"""

import datetime
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from scholarfolio import starter
from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.sync import sync_papers
from scholarfolio.bibedit.text_file import TextFile, save_changed
from scholarfolio.cli.progress import connect, say
from scholarfolio.content.authorship import match_papers
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.content.reading.tree import read_people
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, UserError, one_line
from scholarfolio.model.slugs import slugify
from scholarfolio.sources.http import ServiceError
from scholarfolio.sources.orcid_record import fetch_career
from scholarfolio.starter.career import Career, aliases, career_pages
from scholarfolio.starter.pages import free_person_id, site_labels
from scholarfolio.starter.site import files_without_pages
from scholarfolio.starter.templates import tidy_title
from scholarfolio.storage.editing import editing
from scholarfolio.storage.scratch import scratch_folder


def create_own_site(
    folder: Path, orcid: str, name: str | None, bib: bytes | None, language: str
) -> None:
    career = _read_career(orcid)
    if name is None and not career.names:
        raise UserError('the record keeps its name private; add yours, as in --name "Ada Okafor"')
    name = tidy_title(career.names[0] if name is None else name)
    files = files_without_pages(name, bib=bib, language=language)
    with scratch_folder() as scratch:  # papers are added to a site that is on disk
        for file in ("conf.py", "refs.bib"):
            (scratch / file).write_bytes(files[file])
        plan, papers = _plan_files(scratch, career, name, slugify(name) or "me", "", [])
    starter.create_site(folder, files | {f.name: f.text.encode() for f in plan.files if f.text})
    print(f"Created a site in {folder}")
    _report(career, plan, papers)


def create_member(root: Path, orcid: str, name: str) -> None:
    career, (people, _) = _read_career(orcid), read_people(root)
    if holder := next((person for person in people if person.orcid == career.orcid), None):
        raise UserError(
            f'{holder.location.file} already has that iD; the command "sync" adds their papers'
        )
    if not (name or career.names):
        raise UserError('the record keeps its name private; add it, as in new person "Li Wen"')
    name = tidy_title(name or career.names[0])
    id = free_person_id(root, name)
    plan, papers = _plan_files(root, career, name, id, f"people/{id}", people)
    with editing(root):
        free_person_id(root, name)  # the papers may have taken minutes
        for file in plan.files:
            if not file.saved and file.is_edited():
                raise UserError(f"{file.name} is in the way, so nothing was made; move it")
        save_changed(root, plan.files)
    print(f"Created {os.path.relpath(root / 'people' / id)}")
    _report(career, plan, papers)


def _read_career(typed: str) -> Career:
    if not (orcid := read_orcid(typed.strip())):
        raise UserError(
            f'"{one_line(typed)}" is not an ORCID iD; write it like 0000-0002-1825-0097'
        )
    try:
        with connect() as lookup:
            lookup.notify(f"Reading the profile of {orcid} from ORCID")
            career = fetch_career(lookup.orcid, orcid, datetime.date.today())
    except ServiceError as error:
        raise UserError(f"{orcid}: {error}. Nothing was made.") from None
    if career.orcid != orcid:
        say(f"ORCID has merged {orcid} into {career.orcid}, so that iD is used.")
    return career


def _plan_files(
    root: Path, career: Career, name: str, id: str, folder: str, others: Sequence[Person]
) -> tuple[Plan, int]:
    """Plan a researcher's pages, and their papers as ``sync`` would. Also count the papers."""
    spellings = tuple(aliases(career, name))
    person = Person(id, name, Location(""), folder, aliases=spellings, orcid=career.orcid)
    people = [*(replace(other, orcid="") for other in others), person]  # only one is synced
    plan = Plan(root, people, dry_run=True)
    with connect() as lookup:
        sync_papers(plan, lookup)
    if plan.failures and not plan.outcomes:
        raise UserError(f"{one_line(plan.failures[0])}. No paper arrived, so nothing was made.")
    papers = sum(id in ids for ids in match_papers(plan.after.papers, people).people.values())
    pages = career_pages(career, name, site_labels(root), member=bool(folder), papers=papers)
    files = [TextFile(root, person.path(page), "", text.decode()) for page, text in pages.items()]
    return replace(plan, files=[*files, *plan.files]), papers


def _report(career: Career, plan: Plan, papers: int) -> None:
    kinds = [entry.kind for entry in career.entries]
    counts = {kind.heading: kinds.count(name) for name, kind in ENTRY_KINDS.items()}
    for heading, count in (counts | {"Publications": papers}).items():
        if count:
            say(f"{heading}: {count}", indent=True)
    wanted = {"biography": career.biography, "positions": "position" in kinds}
    wanted["education"] = "education" in kinds
    if missing := [what for what, found in wanted.items() if not found]:
        say(
            f"The public record has no {' and no '.join(missing)}. "
            'ORCID shows only what its owner has made visible to "Everyone".'
        )
    for address in career.left_out:
        say(f'Left out the link "{address}", which is not a web address.')
    for title in career.unread_grants:
        say(f'ORCID did not send the amount of "{title}"; add it in cv.md if it has one.')
    for remark in plan.remarks:
        say(remark)
    for failure in plan.failures:
        say(failure, aside=True)
    if plan.failures:
        say('To fetch the skipped papers, run the command "sync" later.', aside=True)
