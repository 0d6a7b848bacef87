"""Reporting what ``add`` or ``sync`` has done."""

from collections import Counter
from collections.abc import Iterator

import typer

from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.shelf import OfferResult
from scholarfolio.bibedit.upgrade import authors_changed
from scholarfolio.bibliography.identifiers import ARXIV_DOI_PREFIX
from scholarfolio.cli.progress import say
from scholarfolio.content.authorship import match_papers
from scholarfolio.model.paper import Paper

_PROBLEMS_SHOWN = 10


def conclude(plan: Plan, *, name_listed: bool) -> None:
    """Report a plan, and exit with 1 if anything failed."""
    changed = {file.name for file in plan.files if file.text != file.saved}
    papers = {paper.key: paper for paper in plan.after.papers}
    matches = match_papers(plan.after.papers, plan.people)
    names = {person.id: person.name for person in plan.people}
    for outcome in plan.outcomes:
        paper = papers.get(outcome.item.key, outcome.item.paper)  # a private one is not among them
        if outcome.kind in ("added", "updated"):
            owners = [names[id] for id in matches.people[paper.key]]
            _report_change(outcome, paper, owners, dry_run=plan.dry_run)
        elif outcome.kind == "published":
            say(
                f'{outcome.source} is the published version of "{paper.key}" ({paper.location}); '
                "run again with --update to upgrade that entry"
            )
        elif name_listed:
            where = "the same work as" if outcome.item.draft else "already there as"
            say(f'{outcome.source or "An entry"} is {where} "{paper.key}" ({paper.location})')
    for remark in plan.remarks:
        say(remark)
    problems = [p for p in (*plan.after.problems, *matches.problems) if p.location.file in changed]
    # The last few are shown, since new entries are at the end of a file.
    if (earlier := len(problems) - _PROBLEMS_SHOWN) > 0:
        say(f'{earlier} more problems are listed by "scholarfolio check".', aside=True)
    for trouble in (*sorted(problems)[-_PROBLEMS_SHOWN:], *plan.failures):
        say(str(trouble), aside=True)
    say(_summary(plan))
    if plan.failures:
        raise typer.Exit(1)


def _report_change(outcome: OfferResult, paper: Paper, owners: list[str], *, dry_run: bool) -> None:
    verb = {"added": "add", "updated": "update"}[outcome.kind]
    done = f"Would {verb}" if dry_run else outcome.kind.capitalize()
    say(f'{done} "{paper.key}" ({paper.location})')
    where = ", ".join(filter(None, (paper.venue.plain or paper.publisher, str(paper.year or ""))))
    say(f"{paper.title.plain} ({where})" if where else paper.title.plain, indent=True)
    nobody = "nobody's on this site; add an alias to a profile, or people = {id} to the entry"
    say(f"Whose: {', '.join(owners) or nobody}", indent=True)
    for advice in _advice(outcome, paper):
        say(advice, indent=True)


def _advice(outcome: OfferResult, paper: Paper) -> Iterator[str]:
    if not paper.date and not paper.status:
        yield "It has no year; add one to sort it."
    if not paper.creators:
        yield "It has no authors; add them."
    if paper.type == "preprint" and paper.arxiv and paper.doi and ARXIV_DOI_PREFIX not in paper.doi:
        yield f'It has been published; to upgrade it: scholarfolio add --update "{paper.doi}"'
    if cited := outcome.elsewhere:
        yield (
            f'It is also "{cited.key}" ({cited.location}); delete that entry, and add '
            f"ids = {{{cited.key}}} to this one so that its citations still work."
        )
    if outcome.offered and authors_changed(paper, outcome.offered):
        published = ", ".join(author.display for author in outcome.offered.authors)
        yield f"Its authors were kept for their marks, but the published ones are: {published}"
    if outcome.offered and "xiv" in paper.abbr.lower():
        yield f'Its abbr is still "{paper.abbr}"; change that to the new venue.'


def _summary(plan: Plan) -> str:
    counts = Counter(outcome.kind for outcome in plan.outcomes)
    parts = {
        "to add" if plan.dry_run else "added": counts["added"],
        "to update" if plan.dry_run else "updated": counts["updated"],
        "already there": counts["listed"],
        "waiting for --update": counts["published"],
        "in sync-ignore.txt": plan.passed_over,
        "counted at OpenAlex": plan.counted,
        "skipped": plan.skipped,
        "failed": len(plan.failures),
    }
    told = ", ".join(f"{count} {what}" for what, count in parts.items() if count)
    summary = f"{told or 'Nothing to add'}."
    return f"{summary} This was a dry run: nothing was saved." if plan.dry_run else summary
