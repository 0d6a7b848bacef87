"""What ``init --orcid`` and ``new person --orcid`` share: asking for a record and its papers.

Nothing is saved here, so a failure or an interruption leaves nothing behind.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.sync import sync_papers
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.cli.plan_report import connect, say
from scholarfolio.content.authorship.matching import match_papers
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, UserError, one_line
from scholarfolio.sources.http import ServiceError
from scholarfolio.sources.orcid_record import fetch_career
from scholarfolio.starter.career import Career, aliases, career_pages
from scholarfolio.starter.pages import site_labels


@dataclass(frozen=True, slots=True)
class Newcomer:
    career: Career
    plan: Plan
    papers: int
    files: list[TextFile]  #: their pages, and the site's files with their papers added


def read_career(typed: str) -> Career:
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


def prepare_newcomer(
    root: Path, career: Career, name: str, id: str, folder: str, others: Sequence[Person]
) -> Newcomer:
    """Their papers are fetched as by ``sync``, and checked against those of the site."""
    spellings = tuple(aliases(career, name))
    person = Person(id, name, Location(""), folder, aliases=spellings, orcid=career.orcid)
    people = [*(replace(other, orcid="") for other in others), person]  # only one is synced
    with connect() as lookup:
        plan = sync_papers(root, people, lookup, update=False, dry_run=True)
    if plan.failures and not plan.outcomes:
        raise UserError(f"{one_line(plan.failures[0])}. No paper arrived, so nothing was made.")
    papers = sum(id in ids for ids in match_papers(plan.after.papers, people).people.values())
    pages = career_pages(career, name, site_labels(root), member=bool(folder), papers=papers)
    files = [TextFile(root, person.path(page), "", text.decode()) for page, text in pages.items()]
    return Newcomer(career, plan, papers, [*files, *plan.files])


def report_newcomer(newcomer: Newcomer) -> None:
    career, plan = newcomer.career, newcomer.plan
    kinds = [entry.kind for entry in career.entries]
    counts = {kind.heading: kinds.count(name) for name, kind in ENTRY_KINDS.items()}
    counts["Publications"] = newcomer.papers
    for heading, count in counts.items():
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
